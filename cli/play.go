//go:build !js

package cli

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

func playCommand() Command {
	return Command{
		Name: "play", Args: "GAME", Task: &play{},
		Summary: "Play in the browser",
		Help: `The match runs in this program and shows on a page, which has a start screen for
the options. Each match is recorded. Ctrl-C stops serving and finishes the recordings.`,
		Examples: []string{"GAME", "GAME --seed 7 --set players=2 --no-open", "GAME --watch", "GAME --resume campaign.isr --rules latest"},
	}
}

type play struct {
	page    localPage
	flags   *Flags
	seed    uint64
	options sim.Options
	resume  resumeFlags
}

func (p *play) Flags(f *Flags) {
	p.flags = f
	p.page.flags(f)
	Number(f, &p.seed, "seed", 0, math.MaxUint64, "start the random stream from `N` (default a new one each match)")
	f.Lookup("seed").DefValue = ""
	f.Options(&p.options)
	p.resume.bind(f, migrateHelp)
	f.BoolVar(&p.page.watch, "watch", false, "apply each edit to the source, a table or a level to the running match")
}

func (p *play) Run(s *Shell, args []string) (Report, error) {
	if web.Watched() { // the report is the watcher's
		s.format, s.jsonOut.Name = "human", ""
	}
	game, err := s.Game(args[0])
	if err != nil {
		return nil, err
	}
	if game.View == nil {
		return nil, fmt.Errorf("%s has no View, so there is nothing to show; docs/guide/views.md says how to write one", args[0])
	}
	if _, err := game.Rules.Resolve(p.options); err != nil {
		return nil, WithStatus(BadUsage, err)
	}
	site := web.Site{Games: []*isotick.Game{game}, Options: maps.Clone(p.options)}
	if p.flags.Changed("seed") {
		site.Seed = fmt.Sprint(p.seed)
	}
	if site.Saved.Data, err = p.saved(s, game); err == nil {
		_, site.Saved.Name = filepath.Split(p.resume.path)
	} else if !web.Watched() { // the save need not fit a later build
		return nil, err
	}
	local, err := site.Local(s.Games...)
	if err != nil {
		return nil, err
	}
	return nil, p.page.serve(s, local)
}

// saved returns the match of --resume as a save, so that each page loads it at once.
func (p *play) saved(s *Shell, game *isotick.Game) ([]byte, error) {
	if p.resume.path == "" {
		return nil, p.resume.checkAlone()
	}
	resumed, err := p.resume.openToPlay(s, game, sim.Config{Seed: p.seed, Options: p.options})
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = resumed.Save(&file)
	return file.Bytes(), err
}

// recordIn returns what creates a new file in a folder for each match.
func (s *Shell) recordIn(folder string) func(game string) (io.WriteCloser, string, error) {
	return func(game string) (io.WriteCloser, string, error) {
		out := &outfile.Output{Name: filepath.Join(folder, game+time.Now().Format("-2006-01-02-150405")+".isr"), Numbered: true}
		file, err := out.Start()
		if err != nil {
			return nil, "", err
		}
		s.Note("recording %s", out.Name)
		return file, out.Name, nil
	}
}
