package main

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/lattice"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// colours has each group's colour when it is unhappy, and when it is happy.
var colours = map[bool][]view.Color{false: {1: 0x9cc8ecff, 2: 0xf8cf9cff}, true: {1: 0x1f6fb4ff, 2: 0xe8820cff}}

func newView(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	town := lattice.Key("town").In(r.World)
	groups, happy := ecs.ReadComponent[uint8](r.World, "group"), ecs.ReadComponent[bool](r.World, "happy")
	width, height := float64(town.Width), float64(town.Height)
	return func(f *view.Frame) {
		middle := view.XY(width/2, height/2)
		f.Background, f.Camera = 0x20242aff, view.Camera{Center: middle, Size: view.XY(width*1.04, height*1.04)}
		f.Show(view.Item{Shape: view.Rect, At: middle, Size: view.XY(width, height), Fill: 0xf6f4eeff})
		unhappy := 0
		for e, group := range groups.All() {
			x, y, _ := town.XY(e)
			isHappy, _ := happy.Get(e)
			if !isHappy {
				unhappy++
			}
			f.Show(view.Item{
				Entity: e, Layer: 1, Shape: view.Rect, Jump: true,
				At: view.XY(float64(x)+0.5, float64(y)+0.5), Size: view.XY(0.88, 0.88), Radius: 0.2, Fill: colours[isHappy][group],
			})
		}
		f.HUD("Households", groups.Count())
		f.HUD("Unhappy", unhappy)
	}
}
