//go:build !js

package main

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/cmd/isotick/internal/starter"
	"github.com/isotick/isotick/internal/source"
)

func newCommand() cli.Command {
	return cli.Command{
		Name: "new", Args: "DIR", Task: &newGame{},
		Summary:  "Write a small working game, to make your own from",
		Help:     "It is a Go module with rules, a view, an autopilot and a test of determinism. Unless this\nprogram is a published release, the module carries Isotick's source, so that anyone can\nclone and build it.",
		Examples: []string{"coins", "coins --window", "games/coins --module example.com/coins"},
	}
}

type newGame struct{ starter.Project }

func (n *newGame) Flags(f *cli.Flags) {
	f.StringVar(&n.Game, "name", "", "the game's `NAME` (default: the folder's)")
	f.StringVar(&n.Module, "module", "", "the Go module's `PATH` (default: the game's name)")
	f.BoolVar(&n.Window, "window", false, "also play in a desktop window, with Ebitengine")
	f.StringVar(&n.Source, "source", "", "copy Isotick's source from the clone in this `DIR` (default: this program's own)")
}

type newReport struct {
	Dir     string   `json:"dir"`
	Game    string   `json:"game"`
	Module  string   `json:"module"`
	Source  string   `json:"source"`
	Files   []string `json:"files"` // without the carried source
	Carries bool     `json:"carries_source"`
	Window  bool     `json:"window"`
}

func (n *newGame) Run(s *cli.Shell, args []string) (cli.Report, error) {
	dir, err := filepath.Abs(args[0])
	if err != nil {
		return nil, err
	}
	n.Game = cmp.Or(n.Game, strings.Join(strings.Fields(strings.ToLower(filepath.Base(dir))), "-"))
	n.Module = cmp.Or(n.Module, n.Game)
	if err := n.Check(s.Context); err != nil {
		return nil, cli.WithStatus(cli.BadUsage, err)
	}
	if err := n.findSource(s); err != nil {
		return nil, err
	}
	files, err := n.Files(s.Context)
	if err == nil {
		err = starter.Write(args[0], files)
	}
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return strings.HasPrefix(name, starter.Carried) })
	return newReport{args[0], n.Game, n.Module, n.Source, own, n.Release == nil, n.Window}, nil
}

func (n *newGame) findSource(s *cli.Shell) (err error) {
	if n.Source == "" {
		main, err := source.Main(s.Context)
		if err != nil {
			return fmt.Errorf("a new game is made from the source of this program, but %w; name a clone of Isotick with --source DIR", err)
		}
		n.Source, n.Release = filepath.Join(main, "..", ".."), starter.OwnRelease() // from cmd/isotick
	}
	n.Source, err = filepath.Abs(n.Source)
	return err
}

func (r newReport) Print(p *cli.Page) {
	if r.Carries {
		p.Line("Wrote the game %s, with a copy of Isotick in %s; commit that too. Next:", r.Game, starter.Carried)
	} else {
		p.Line("Wrote the game %s. Next:", r.Game)
	}
	p.Line("")
	p.Line("  cd %s", cli.ShellWord(filepath.Clean(r.Dir)))
	if r.Window {
		p.Line("  go run .")
	}
	p.Line("  go run . play")
	p.Line("  go test ./...")
}
