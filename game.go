// Package isotick is the front door of a deterministic simulation runtime. A
// [Game] bundles rules with what surrounds them, and is all that the command
// line and the other tools need.
//
// Write the rules with packages sim, ecs, fixed and rng, and hand the game to
// cli.Main.
package isotick

import (
	"fmt"
	"io/fs"

	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A Game is a set of rules, and what stands outside them. Only Rules is needed.
type Game struct {
	Rules *sim.Rules
	// Summary says in one line what the game is.
	Summary string
	// Assets are the constants that setup needs from outside, such as a map.
	Assets []Asset
	// Autopilot makes a bot for one seat, which plays when nobody else does.
	Autopilot func(r sim.Reader, seat sim.Seat) Pilot
	// View says what there is to see and hear.
	View *view.View
	// Keys says how a player at the browser page makes inputs and commands.
	Keys view.KeyMap
	// Page adds to that page, for a richer display: "page.js" is an ES module,
	// and "page.css", if there is one, its styles. See docs/guide/browser.md.
	Page fs.FS
	// Terms gives statistics and options their labels, units and names for values, which
	// the page, the lobby, the debugger and the command line all show.
	Terms view.Terms
	// Labels gives things the names that the debugger shows and finds.
	Labels func(r sim.Reader) Labels
}

// Prepare completes a config for a new run: it settles the version, checks and
// fills in the options, and gets the assets. It also returns those assets that
// are not built in, which a recording must carry.
func (g *Game) Prepare(config sim.Config) (prepared sim.Config, carried map[string][]byte, err error) {
	return g.prepare(config, true)
}

// PrepareWithoutFiles is Prepare for a config whose assets are all given or built in.
func (g *Game) PrepareWithoutFiles(config sim.Config) (prepared sim.Config, carried map[string][]byte, err error) {
	return g.prepare(config, false)
}

// New makes a bare simulation of the game. [Game.Start] also lets you record and save it.
func (g *Game) New(config sim.Config) (*sim.Simulation, error) {
	config, _, err := g.Prepare(config)
	if err != nil {
		return nil, err
	}
	return g.Rules.New(config)
}

// Reopen is New for a config that came from a file or from the network. It
// loads no files: each asset must be in the config or built in.
func (g *Game) Reopen(config sim.Config) (*sim.Simulation, error) {
	config, _, err := g.prepare(config, false)
	if err != nil {
		return nil, err
	}
	return g.Rules.New(config)
}

func (g *Game) prepare(config sim.Config, mayLoad bool) (_ sim.Config, carried map[string][]byte, err error) {
	version, err := g.Rules.VersionFor(config)
	if err != nil {
		return config, nil, err
	}
	if config.Options, err = g.Rules.OptionsFor(config); err != nil {
		return config, nil, err
	}
	config.Version, config.Engine = version.Rules, version.Engine
	assets, carried := map[string][]byte{}, map[string][]byte{}
	for _, asset := range g.Assets {
		if asset.Since > config.Version {
			continue
		}
		data, builtIn, err := asset.get(config, mayLoad)
		if err != nil {
			return config, nil, err
		}
		if assets[asset.Name] = data; !builtIn {
			carried[asset.Name] = data
		}
	}
	config.Assets = assets
	return config, carried, nil
}

// FindGame returns the game with a name, or an error that suggests another.
func FindGame(games []*Game, name string) (*Game, error) {
	var names []string
	for _, game := range games {
		if game.Rules.Name == name {
			return game, nil
		}
		names = append(names, game.Rules.Name)
	}
	return nil, fmt.Errorf("this program has no game %.64q; %s", name, suggest.Hint(name, names))
}
