package main

import (
	"math"

	"github.com/isotick/isotick/examples/flocking/internal/model"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

var arrow = []view.Point{view.XY(1.2, 0), view.XY(-0.8, 0.7), view.XY(-0.4, 0), view.XY(-0.8, -0.7)}

// colours tells headings apart, so that each flock has its own.
var colours = []view.Color{0xff8a80ff, 0xffc46bff, 0xe6ee7aff, 0x8ee6a0ff, 0x7ae0eeff, 0x8fb4ffff, 0xc7a0ffff, 0xff9ad5ff}

func newView(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	positions, headings, sky := model.Positions.In(r.World), model.Headings.In(r.World), model.Sky.In(r.World).Get()
	size := view.At(sky.Size)
	return func(f *view.Frame) {
		middle := view.XY(size.X/2, size.Y/2)
		f.Background, f.Camera = 0x0b111cff, view.Camera{Center: middle, Size: view.XY(size.X*1.04, size.Y*1.04)}
		f.Show(view.Item{Shape: view.Rect, At: middle, Size: size, Fill: 0x16233aff})
		for e, at := range positions.All() {
			heading, _ := headings.Get(e)
			angle, before := math.Atan2(heading.Y.Float64(), heading.X.Float64()), at.Sub(heading)
			f.Show(view.Item{
				Entity: e, Layer: 1, Shape: view.Polygon, Points: arrow, At: view.At(at), Angle: angle,
				Jump: sky.Wrap(before) != before, // it has just crossed an edge
				Fill: colours[int((angle/(2*math.Pi)+1)*float64(len(colours)))%len(colours)],
			})
		}
		f.HUD("Birds", positions.Count())
	}
}
