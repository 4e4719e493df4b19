package display

import (
	"math"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/view"
)

const (
	// cameraEase is the share of the way to its goal that the camera goes in a tick.
	cameraEase = 0.15
	// cameraOverhang is how far beyond the arena it looks: enough that the
	// panels do not hide a player at the edge.
	cameraOverhang = 90
)

var cameraSize = view.XY(1024, 576)

func (d *display) aimCamera(jump bool) {
	goal := d.framing()
	goal.Center = view.XY(keepIn(goal.Center.X, goal.Size.X, arenaSize.X), keepIn(goal.Center.Y, goal.Size.Y, arenaSize.Y))
	if !jump {
		goal.Center, goal.Size = ease(d.Camera.Center, goal.Center), ease(d.Camera.Size, goal.Size)
	}
	d.Camera = goal
}

// framing follows the viewpoint's own fighter, or else takes in all who fight,
// or else all who did.
func (d *display) framing() view.Camera {
	if e, p, ok := state.PlayerAt(d.sim.World, d.viewpoint.Seat); ok && p.Status == state.Fighting {
		return view.Camera{Center: d.place(e), Size: cameraSize}
	}
	low, high := arenaSize, view.Point{}
	for e, p := range state.PlayerKey.In(d.sim.World).All() {
		if at := d.place(e); p.Status == state.Fighting || d.sim.Over() || d.match.Waiting > 0 {
			low, high = view.XY(min(low.X, at.X), min(low.Y, at.Y)), view.XY(max(high.X, at.X), max(high.Y, at.Y))
		}
	}
	need := high.Sub(low).Add(cameraSize.Scale(0.5))
	return view.Camera{Center: low.Add(high).Scale(0.5), Size: cameraSize.Scale(max(1, need.X/cameraSize.X, need.Y/cameraSize.Y))}
}

func keepIn(centre, span, arena float64) float64 {
	margin := math.Min(span/2-cameraOverhang, arena/2)
	return min(max(centre, margin), arena-margin)
}

func ease(from, to view.Point) view.Point { return from.Add(to.Sub(from).Scale(cameraEase)) }
