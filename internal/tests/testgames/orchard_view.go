package testgames

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// newView shows the field, with the cells that the viewpoint has trodden.
func newView(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	positions, score := ecs.ReadComponent[position](r.World, "position"), ecs.ReadResource[tally](r.World, "tally")
	field := view.GridTiles(ecs.ReadGrid[uint8](r.World, "trodden"), func(_ int, seat uint8) uint16 { return uint16(seat) })
	field.Palette = make([]view.Color, r.Seats()+1)
	field.Palette[viewpoint.Seat] = 0x406020ff
	return func(f *view.Frame) {
		f.Camera = view.Camera{Center: view.XY(Side/2, Side/2), Size: view.XY(Side, Side)}
		f.ShowTiles(field)
		f.HUD("Score", score.Get().Score)
		for e, at := range positions.All() {
			f.Show(view.Item{Entity: e, At: view.XY(float64(at.X)+0.5, float64(at.Y)+0.5), Radius: 0.4, Fill: 0xff3020ff})
		}
	}
}
