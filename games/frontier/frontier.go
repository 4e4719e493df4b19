// Package frontier is a territory strategy game for hundreds of players on maps
// of millions of tiles. Its rules follow those of OpenFront; docs/reference/frontier.md
// is its manual.
package frontier

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier/internal/computer"
	"github.com/isotick/isotick/games/frontier/internal/display"
	"github.com/isotick/isotick/games/frontier/internal/page"
	"github.com/isotick/isotick/games/frontier/internal/pilot"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/rules"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// Game is Frontier.
var Game = &isotick.Game{
	Rules: &sim.Rules{
		Name:     "frontier",
		Versions: rules.Versions,
		Rate:     sim.Rate{Ticks: rulebook.TicksPerSecond, Seconds: 1},
		Seats:    rules.SeatsOption,
		Options:  rules.Options,
		Setup:    setUp,
	},
	Summary:   "Territory strategy for hundreds of players: land, sea, rail, bombs and diplomacy",
	Assets:    []isotick.Asset{{Name: state.MapAsset, BuiltIn: builtInMap, Load: loadMap}},
	Autopilot: pilot.New,
	View:      display.View,
	Page:      page.Files,
	Terms:     display.Terms,
	Labels:    labels,
}

func setUp(s *sim.Simulation, config sim.Config) error {
	match, err := rules.New(s, config)
	if err == nil {
		computer.Register(s, match)
	}
	return err
}
