package display

import (
	"strconv"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/view"
)

// badgeRadius leaves a gap between structures that stand as close as they may.
const badgeRadius = 5.5

// emblems are drawn on the badges, in tiles.
var emblems = [state.LastingItems][]view.Point{
	state.City:        outline(-3.2, 2.8, -3.2, -0.8, -1.3, -0.8, -1.3, -3.5, 1.1, -3.5, 1.1, 0.3, 1.6, 0.3, 1.6, -1.8, 3.2, -1.8, 3.2, 2.8),
	state.Port:        mirrored(0.6, -3.9, 0.6, -2.5, 1.9, -2.5, 1.9, -1.4, 0.6, -1.4, 0.6, 2.1, 1.9, 1.6, 2.5, 0.2, 3.8, 0.2, 2.9, 2.5, 0, 3.9),
	state.Factory:     outline(-3.3, 2.7, -3.3, -3.2, -1.9, -3.2, -1.9, 0, 0.6, -1.6, 0.6, 0, 3.3, -1.6, 3.3, 2.7),
	state.DefencePost: mirrored(0, -3.6, 2.9, -2.5, 2.7, 0.9, 0, 3.8),
	state.Silo:        mirrored(0, -4.2, 1.2, -2.2, 1.2, 1.1, 2.6, 3.3, 0, 2.6),
	state.SAM:         mirrored(0, -3.7, 3.4, 2.3, 1.6, 2.3, 0, -0.6),
}

// outline makes points of x and y in turn.
func outline(numbers ...float64) (points []view.Point) {
	for i := 0; i < len(numbers); i += 2 {
		points = append(points, view.XY(numbers[i], numbers[i+1]))
	}
	return points
}

// mirrored is outline for the right half of a symmetric shape.
func mirrored(numbers ...float64) []view.Point {
	points := outline(numbers...)
	for i := len(points) - 1; i >= 0; i-- {
		if p := points[i]; p.X != 0 {
			points = append(points, view.XY(-p.X, p.Y))
		}
	}
	return points
}

func (d *display) showStructures() {
	for e, s := range state.StructureKey.In(d.World).All() {
		owner, at, opacity := &d.sides[s.Owner], middle(s.At), 1.0
		if !s.Finished || s.DemolishAt != 0 {
			opacity = 0.45
		}
		d.Show(view.Item{
			Entity: e, Layer: structureLayer, At: at, Radius: badgeRadius,
			Fill: owner.border.Fade(opacity), Stroke: owner.bright.Mix(white, 0.5).Fade(opacity), Width: 0.7,
		}, view.Item{
			Entity: e, Layer: structureLayer, At: at, Shape: view.Polygon, Points: emblems[s.Item], Fill: white.Fade(opacity),
		})
		if s.Level > 1 {
			d.Show(view.Item{
				Entity: e, Layer: structureLayer, At: at.Add(view.XY(badgeRadius, -badgeRadius*0.8)), Shape: view.Text, Bold: true,
				Text: strconv.Itoa(int(s.Level)), Size: view.XY(0, 5.5), Fill: white, Stroke: ink, Width: 0.7,
			})
		}
	}
}
