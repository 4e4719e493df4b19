package display

import (
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/view"
)

// Hulls point along x, and are in tiles.
var (
	traderHull    = outline(3.2, 0, 1.3, 1.3, -2.4, 1.3, -2.4, -1.3, 1.3, -1.3)
	transportHull = outline(4.5, 0, -3.2, 3, -1.6, 0, -3.2, -3)
	warshipHull   = outline(7, 0, 2.8, 2.3, -4.4, 2.3, -5.5, 0, -4.4, -2.3, 2.8, -2.3)
	warshipGun    = outline(-2.2, -1.1, 0.6, -1.1, 0.6, -0.4, 4, -0.4, 4, 0.4, 0.6, 0.4, 0.6, 1.1, -2.2, 1.1)
	missileBody   = outline(4.5, 0, 2, 1.4, -2, 1.4, -4, 2.8, -3.2, 0, -4, -2.8, -2, -1.4, 2, -1.4)
)

const (
	carLength = 3.0 // tiles, with the gap to the next
)

func (d *display) showRailway() {
	for e, track := range state.TrackKey.In(d.World).All() {
		rails := d.voyage(e, &state.Voyage{Path: track.Path, Steps: int32(d.Paths.Len(track.Path) - 1), Speed: 1})
		d.Show(view.Item{Entity: e, Layer: trackLayer, Shape: view.Line, Points: rails.line, Stroke: ink.Fade(0.5), Width: 0.9})
	}
	for e, train := range state.TrainKey.In(d.World).All() {
		car := view.Item{
			Entity: e, Layer: trainLayer, Shape: view.Rect, Path: d.voyage(e, &train.Voyage).path,
			Size: view.XY(0.85*carLength, 2), Radius: 0.5, Fill: ink, Stroke: ink, Width: 0.4,
		}
		for range rulebook.Rail.Cars {
			d.Show(car)
			car.Fill, car.Lag = gold.Mix(white, 0.5), car.Lag+carLength/float64(max(train.Voyage.Speed, 1))
		}
	}
}

func (d *display) showShips() {
	for e, ship := range state.TraderKey.In(d.World).All() {
		d.Show(view.Item{
			Entity: e, Layer: shipLayer, Shape: view.Polygon, Points: traderHull, Path: d.voyage(e, &ship.Voyage).path,
			Fill: d.sides[ship.Owner].bright.Fade(0.9),
		})
	}
	for e, ship := range state.TransportKey.In(d.World).All() {
		course, color := d.voyage(e, &ship.Voyage), d.sides[ship.Owner].bright
		d.Show(view.Item{Entity: e, Layer: trackLayer, Shape: view.Line, Points: course.line, Stroke: color.Fade(0.3), Width: 0.9},
			view.Item{Entity: e, Layer: shipLayer, Shape: view.Polygon, Points: transportHull, Path: course.path, Fill: color, Stroke: white, Width: 0.6})
	}
	for e, ship := range state.WarshipKey.In(d.World).All() {
		hull := view.Item{
			Entity: e, Layer: shipLayer, Shape: view.Polygon, Points: warshipHull, Path: d.voyage(e, &ship.Voyage).path,
			Fill: d.sides[ship.Owner].bright, Stroke: ink, Width: 0.7,
		}
		gun := hull
		gun.Points, gun.Fill, gun.Stroke = warshipGun, ink, 0
		d.Show(hull, gun)
	}
	for e, shell := range state.ShellKey.In(d.World).All() {
		d.Show(view.Item{Entity: e, Layer: missileLayer, Shape: view.Glow, At: view.At(shell.At), Radius: 2.5, Fill: gold})
	}
}

func (d *display) showMissiles() {
	for e, bomb := range state.BombKey.In(d.World).All() {
		course := d.flight(e, &bomb.Trajectory)
		flame := view.Item{Entity: e, Layer: missileLayer, Shape: view.Glow, Path: course.path, Lag: 0.4, Radius: 9, Fill: fire}
		if bomb.Item == state.Warhead {
			flame.Radius, flame.Lag = 4, 0
			d.Show(flame)
			continue
		}
		d.Show(flame,
			view.Item{Entity: e, Layer: missileLayer, Shape: view.Polygon, Points: missileBody, Path: course.path, Fill: white, Stroke: ink, Width: 0.5},
			view.Item{Entity: e, Layer: blastLayer, Shape: view.Line, Points: course.line, Stroke: white.Fade(0.5), Width: 1.2},
			view.Item{Entity: e, Layer: rangeLayer, At: middle(bomb.To), Radius: blastRadius(bomb.Item), Fill: danger.Fade(0.15), Stroke: danger, Width: 1.2})
	}
	for e, missile := range state.InterceptorKey.In(d.World).All() {
		course := d.flight(e, &missile.Trajectory)
		d.Show(view.Item{Entity: e, Layer: missileLayer, Shape: view.Glow, Path: course.path, Radius: 5, Fill: intercept},
			view.Item{Entity: e, Layer: blastLayer, Shape: view.Line, Points: course.line, Stroke: intercept.Fade(0.5), Width: 0.8})
	}
}
