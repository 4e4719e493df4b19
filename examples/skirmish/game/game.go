// Package game is Skirmish with its art, keys and autopilot, for any front end to run.
package game

import (
	"cmp"
	"embed"
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/examples/skirmish/rules"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/table"
	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/view"
)

//go:embed data
var files embed.FS

var box = view.Box{Left: "min.x", Top: "min.y", Right: "max.x", Bottom: "max.y"}

// Game is Skirmish.
var Game = &isotick.Game{
	Rules: rules.Rules, Autopilot: newPilot, View: &view.View{New: newView, Result: result, Files: files},
	Summary: "Hold the flags for longer than the other army, or destroy it",
	Assets: []isotick.Asset{
		{Name: "level", Option: rules.Level, Files: files, Read: tiled.Pack},
		{Name: "units", Option: rules.Table, Files: files, Read: table.Pack[rules.Kind]},
	},
	Keys: view.KeyMap{Commands: []view.Command{
		{Label: "Select", Kind: "select", Box: box, Keys: []string{"MouseLeft"}},
		{Label: "Select more", Kind: "select", Box: box, Fields: map[string]any{"add": true}, Keys: []string{"Shift+MouseLeft"}},
		{Label: "Select all", Kind: "select", Fields: map[string]any{"all": true}, Keys: []string{"Space", "PadX"}},
		{Label: "Advance", Kind: "move", X: "to.x", Y: "to.y", Keys: []string{"MouseRight", "PadA"}},
		{Label: "Run", Kind: "move", X: "to.x", Y: "to.y", Fields: map[string]any{"run": true}, Keys: []string{"Shift+MouseRight", "PadB"}},
		{Label: "Load carriers", Kind: "board", Keys: []string{"KeyE", "PadLB"}},
		{Label: "Unload", Kind: "board", Fields: map[string]any{"out": true}, Keys: []string{"KeyR", "PadRB"}},
	}},
}

// seenBy returns what tells whether a team sees a place. A spectator sees all.
func seenBy(r sim.Reader, team uint8) func(fixed.Vec2) bool {
	fog := rules.Fog.In(r.World)
	return func(at fixed.Vec2) bool {
		cell, ok := fog.Index(int(at.X.Floor()), int(at.Y.Floor()))
		return team == rules.Nobody || ok && fog.Get(cell).Visible(int(team))
	}
}

func result(r sim.Reader, viewpoint view.Viewpoint) view.Result {
	armies, team := rules.Armies.In(r.World).Get(), rules.TeamOf(r, viewpoint.Seat)
	lead := cmp.Or(cmp.Compare(min(armies[0].Units, 1), min(armies[1].Units, 1)), cmp.Compare(armies[0].Points, armies[1].Points))
	if !r.Over() {
		return view.Result{}
	} else if team == rules.Nobody {
		return view.Result{Heading: [...]string{"Red wins", "Draw", "Blue wins"}[1+lead]}
	}
	outcome := [...]view.Outcome{view.Lost, view.Drawn, view.Won}[1+lead*(1-2*int(team))]
	detail := fmt.Sprintf("Points: Blue %d, Red %d. Units left: Blue %d, Red %d.", armies[0].Points, armies[1].Points, armies[0].Units, armies[1].Units)
	return view.Result{Outcome: outcome, Detail: detail}
}

// newPilot commands one sixth of the map at a time. It sends its units there against the
// nearest enemy that it can see, or else to the nearest flag that its team does not hold.
func newPilot(r sim.Reader, seat sim.Seat) isotick.Pilot {
	units, positions, flags := rules.Units.In(r.World), rules.Positions.In(r.World), rules.Flags.In(r.World)
	team, size := rules.TeamOf(r, seat), tiled.In(r.World, "level").Size()
	seen, sector := seenBy(r, team), fixed.Vec2{X: size.X.DivInt(2), Y: size.Y.DivInt(3)}
	return func(c *isotick.Controls) {
		if r.Tick()%10 != 0 {
			return
		}
		turn := int64(c.Rand.IntN(6))
		corner := fixed.Vec2{X: sector.X.MulInt(turn % 2), Y: sector.Y.MulInt(turn / 2)}
		var sum, goal fixed.Vec2
		count, best := int64(0), fixed.Highest()
		for e, at := range positions.All() {
			if u, _ := units.Get(e); u.Owner == seat && at.X.Div(sector.X).Floor() == turn%2 && at.Y.Div(sector.Y).Floor() == turn/2 {
				sum, count = sum.Add(at), count+1
			}
		}
		consider := func(at fixed.Vec2, handicap int) {
			if far := at.Distance(sum.Div(fixed.Int(max(count, 1)))).Add(fixed.Int(handicap)); far.Less(best) {
				goal, best = at, far
			}
		}
		for _, flag := range flags.All() {
			consider(flag.At, 25)
			if flag.Team != team {
				consider(flag.At, 0)
			}
		}
		for e, at := range positions.All() {
			if u, _ := units.Get(e); u.Team != team && seen(at) {
				consider(at, 7)
			}
		}
		c.Command(rules.Select{Min: corner, Max: corner.Add(sector)})
		c.Command(rules.Board{Out: best.Less(fixed.Int(12))})
		c.Command(rules.Move{To: goal})
	}
}
