//go:build !js

package cli

import (
	"errors"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/web"
)

func webBuildCommand() Command {
	return Command{
		Name: "web build", Args: "DIR", Task: &webBuild{},
		Summary: "Write a static site that plays offline",
		Help: `The site holds the page and this program as wasm. Any file server can serve it.
DIR must be new, empty or an earlier site.`,
		Examples: []string{"site", "site --games GAME --wasm game.wasm"},
	}
}

// A wasmFlag is the setting of a command whose pages simulate for themselves.
type wasmFlag string

func (w *wasmFlag) bind(f *Flags) {
	f.Input((*string)(w), "wasm", "take this program's wasm from `FILE` (default: build it once, with the Go toolchain)")
}

var errNoViews = errors.New("no game has a View, so there is nothing to show; docs/guide/views.md says how to write one")

type webBuild struct {
	wasm  wasmFlag
	games []string
}

func (b *webBuild) Flags(f *Flags) {
	b.wasm.bind(f)
	f.List(&b.games, "games", "offer only the games `A,B`")
}

type siteReport struct {
	Dir   string   `json:"dir"`
	Games []string `json:"games"`
	Files int      `json:"files"`
	Bytes int      `json:"bytes"` // of all files: the most that a visitor downloads
}

func (b *webBuild) Run(s *Shell, args []string) (Report, error) {
	site := web.Site{}
	report := &siteReport{Dir: args[0]}
	for _, name := range b.games {
		if _, err := s.Game(name); err != nil {
			return nil, err
		}
	}
	site.Games = slices.DeleteFunc(web.WithViews(s.Games), func(game *isotick.Game) bool {
		return b.games != nil && !slices.Contains(b.games, game.Rules.Name)
	})
	if len(site.Games) == 0 {
		return nil, errNoViews
	}
	_, err := web.EarlierSite(report.Dir) // before the slow part
	if err != nil {
		return nil, err
	}
	if site.Wasm, err = web.LoadWasm(s.Context, s.Games, string(b.wasm), s.Note); err != nil {
		return nil, err
	}
	files, err := site.Static()
	if err != nil {
		return nil, err
	}
	if err := files.Write(report.Dir, s.force); err != nil {
		return nil, err
	}
	for _, game := range site.Games {
		report.Games = append(report.Games, game.Rules.Name)
	}
	for _, data := range files {
		report.Files, report.Bytes = report.Files+1, report.Bytes+len(data)
	}
	return report, nil
}

func (r *siteReport) Print(p *Page) {
	p.Line("%s: %s, %.2f MB", r.Dir, Plural(r.Files, "file"), float64(r.Bytes)/1e6)
	p.Line("Serve the folder with any file server; a browser will not run it from a file.")
}
