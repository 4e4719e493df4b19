//go:build !js

package web

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web/internal/host"
)

const indexFile, siteFile = "index.html", "site.json"

//go:embed page
var page embed.FS

// A Site is the page, set up for some games.
type Site struct {
	Games []*isotick.Game
	// Seed and Options are what the start screen shows at first.
	Seed    string
	Options sim.Options
	// Saved, if it has data, is a save that a [Local] page offers first.
	Saved File
	// Wasm, if not nil, makes the page run its host in a Web Worker. Otherwise
	// it connects to the process that serves it.
	Wasm *Wasm

	modules  []string       // further files of the page, whose install(app) it calls
	settings map[string]any // which reach them as app.site.settings
}

// WithViews returns those games that a page can show.
func WithViews(games []*isotick.Game) []*isotick.Game {
	return slices.DeleteFunc(slices.Clone(games), func(game *isotick.Game) bool { return game.View == nil })
}

type gameInfo struct {
	Name    string               `json:"name"`
	Summary string               `json:"summary"`
	Options []sim.OptionInfo     `json:"options"`
	Choices []sim.OptionInfo     `json:"choices"` // of each player
	Seats   string               `json:"seats"`   // the name of the option for their number, if any
	Terms   map[string]view.Term `json:"terms"`   // of both
	Picture string               `json:"picture,omitempty"`
	Keys    view.KeyMap          `json:"keys"`
	Pilot   bool                 `json:"pilot"`
	Script  bool                 `json:"script"`
	Style   bool                 `json:"style"`
}

// Files holds a site's contents by their paths.
type Files map[string][]byte

// Static returns the files of a site that any file server can serve, and that also
// plays offline. It needs a Wasm.
func (s Site) Static() (Files, error) {
	if s.Wasm == nil {
		return nil, errors.New("web: a static site needs the program as wasm; see LoadWasm")
	}
	files, err := s.files()
	// Only a server of matches needs these, and a static site stores all its files in each browser.
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return path.Dir(name) == "lobby" || name == "viewer.js" })
	if err == nil {
		files.stampEdition()
	}
	return files, err
}

// stampEdition has index.html name a digest of the site, and start with the script that
// renews what a browser has of an earlier one.
func (f Files) stampEdition() {
	digest := xxh3.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		_, _ = fmt.Fprintf(digest, "%s %x\n", name, xxh3.Hash(f[name]))
	}
	edition := fmt.Sprintf("?%016x", digest.Sum64())
	f[indexFile] = []byte(strings.NewReplacer(`"main.js"`, `"offline.js`+edition+`"`, `"style.css"`, `"style.css`+edition+`"`).Replace(string(f[indexFile])))
}

// files returns all that the page may ask for.
func (s *Site) files() (Files, error) {
	files, games := Files{}, []gameInfo{}
	if err := files.add("", page, "page"); err != nil {
		return nil, err
	}
	for _, game := range s.Games {
		info, err := files.addGame(game)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", game.Rules.Name, err)
		}
		games = append(games, info)
	}
	var editions map[string]host.Edition
	if s.Wasm != nil {
		if !s.Wasm.Compared {
			editions = host.Editions(s.Games)
		}
		files[wasmFile], files[supportFile] = s.Wasm.Packed, s.Wasm.Support
	}
	var err error
	files[siteFile], err = json.Marshal(map[string]any{
		"games": games, "seed": s.Seed, "options": s.Options, "modules": s.modules, "settings": s.settings,
		"worker": s.Wasm != nil, "editions": editions, "saved": s.Saved.Name,
	})
	return files, err
}

func (f Files) addGame(game *isotick.Game) (gameInfo, error) {
	info := gameInfo{Name: game.Rules.Name, Summary: game.Summary, Options: []sim.OptionInfo{}, Keys: game.Keys, Pilot: game.Autopilot != nil}
	info.Seats, info.Terms = game.Rules.SeatsOption().Name, game.Terms.Options
	for _, option := range game.Rules.AllOptions() {
		info.Options = append(info.Options, option.Describe())
	}
	info.Choices = []sim.OptionInfo{}
	for _, option := range game.Rules.SeatOptions {
		info.Choices = append(info.Choices, option.Describe())
	}
	folder := "games/" + info.Name
	if game.View != nil && game.View.Files != nil {
		if err := f.add(folder+"/files", game.View.Files, "."); err != nil {
			return info, err
		}
	}
	if game.Page == nil {
		return info, nil
	}
	err := f.add(folder, game.Page, ".")
	info.Script, info.Style = f[folder+"/page.js"] != nil, f[folder+"/page.css"] != nil
	for _, kind := range []string{"png", "jpg", "webp", "svg"} {
		if name := folder + "/picture." + kind; f[name] != nil {
			info.Picture = name
		}
	}
	if err == nil && !info.Script && !info.Style && info.Picture == "" {
		err = fmt.Errorf("its Page has no page.js, page.css or picture at the top; fs.Sub can enter a folder")
	}
	return info, err
}

// add copies all below a root into a folder.
func (f Files) add(folder string, from fs.FS, root string) error {
	from, err := fs.Sub(from, root)
	if err != nil {
		return err
	}
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[path.Join(folder, name)], err = fs.ReadFile(from, name)
		}
		return err
	})
}
