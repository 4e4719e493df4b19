package main

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/examples/wolfsheep/internal/model"
	"github.com/isotick/isotick/lattice"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

var wolfHead = []view.Point{view.XY(-0.36, -0.4), view.XY(0, -0.18), view.XY(0.36, -0.4), view.XY(0.3, 0.08), view.XY(0, 0.42), view.XY(-0.3, 0.08)}

func newView(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	grass := view.GridTiles(model.Grass.In(r.World), func(_ int, left uint16) uint16 { return min((left+3)/4, 3) })
	grass.Palette = []view.Color{0x4f9a3cff, 0x8aa04eff, 0xa89a5eff, 0xa98a5cff} // from grown to bare
	columns, rows := grass.Size()
	width, height := float64(columns), float64(rows)
	showSheep := showSpecies(r, "sheep", view.Item{Layer: 1, Shape: view.Circle, Radius: 0.3, Fill: 0xffffffff, Stroke: 0x00000060, Width: 0.05})
	showWolves := showSpecies(r, "wolves", view.Item{Layer: 2, Shape: view.Polygon, Points: wolfHead, Fill: 0x2a2630ff})
	return func(f *view.Frame) {
		f.Background, f.Camera = 0x20242aff, view.Camera{Center: view.XY(width/2, height/2), Size: view.XY(width*1.04, height*1.04)}
		f.ShowTiles(grass)
		f.HUD("Sheep", showSheep(f))
		f.HUD("Wolves", showWolves(f))
	}
}

// showSpecies returns a function that shows each animal as an item, and counts them.
func showSpecies(r sim.Reader, name string, item view.Item) func(*view.Frame) int {
	animals, land := ecs.ReadComponent[model.Animal](r.World, name), lattice.Key(name+".cell").In(r.World)
	return func(f *view.Frame) int {
		for e := range animals.All() {
			x, y, _ := land.XY(e)
			item.Entity, item.At = e, view.XY(float64(x)+0.5, float64(y)+0.5)
			f.Show(item)
		}
		return animals.Count()
	}
}
