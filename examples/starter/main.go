// This program is a game with all of Isotick's commands. Try "go run . --help".
package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/examples/starter/internal/rules"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

var game = &isotick.Game{
	Rules:     rules.Rules,
	Summary:   "Get to the coin first",
	View:      &view.View{New: newView},
	Keys:      view.KeyMap{Sticks: []view.Stick{{Label: "Move", X: "x", Y: "y", Reach: 100}}},
	Autopilot: newPilot,
}

func main() { cli.Main(game) }

// newView says what there is to see. A view only reads, so it may use floats.
func newView(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	players, coin := rules.Players.In(r.World), rules.Coin.In(r.World)
	colors, size := []view.Color{0x4fc3f7ff, 0xf06292ff, 0x81c784ff, 0xba68c8ff}, view.XY(rules.Width, rules.Height)
	return func(f *view.Frame) {
		f.Camera = view.Camera{Center: size.Scale(0.5), Size: size.Scale(1.1)}
		f.Show(view.Item{Layer: -1, Shape: view.Rect, At: f.Camera.Center, Size: size, Fill: 0x1c2430ff})
		f.Show(view.Item{At: view.At(coin.Get()), Radius: rules.Radius / 2, Fill: 0xffd54fff, Jump: true})
		for e, p := range players.All() {
			item := view.Item{Entity: e, At: view.At(p.At), Radius: rules.Radius, Fill: colors[p.Seat-1]}
			if p.Seat == viewpoint.Seat {
				item.Stroke, item.Width = 0xffffffff, 2
			}
			f.Show(item)
			f.HUD(viewpoint.Name(p.Seat), p.Coins)
			if r.Over() && int(p.Coins) == rules.Goal.In(r.Options()) {
				f.Verdict(viewpoint.Name(p.Seat)+" wins", p.Seat == viewpoint.Seat)
			}
		}
	}
}

// newPilot plays a seat when nobody else does. It is easily distracted.
func newPilot(r sim.Reader, seat sim.Seat) isotick.Pilot {
	players, coin := rules.Players.In(r.World), rules.Coin.In(r.World)
	return func(c *isotick.Controls) {
		for _, p := range players.All() {
			if way := coin.Get().Sub(p.At); p.Seat == seat && c.Rand.IntN(15) == 0 {
				c.Input(rules.Input{X: int8(way.X.Sign()), Y: int8(way.Y.Sign())})
			}
		}
	}
}
