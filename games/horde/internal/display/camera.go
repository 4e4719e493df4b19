package display

import (
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/view"
)

const (
	// cameraEase is the share of the way to its goal that the camera goes in a tick.
	cameraEase = 0.15
	// cameraOverhang is how far beyond the arena it looks: enough that the
	// panels do not hide a player at the edge, even on a phone.
	cameraOverhang = 180
)

var cameraSize = view.XY(1024, 576)

// aimCamera leaves it to the bounds to stop at the walls, since only the screen knows its shape.
func (d *display) aimCamera(jump bool) {
	goal := d.framing()
	goal.Bounds = view.Area{Min: square(-cameraOverhang), Max: arenaSize.Add(square(cameraOverhang))}
	if !jump {
		goal.Center, goal.Size = ease(d.Camera.Center, goal.Center), ease(d.Camera.Size, goal.Size)
	}
	d.Camera = goal
}

// framing takes in the fighters of those at this screen, or else all who fight,
// or else all who did.
func (d *display) framing() view.Camera {
	for _, wanted := range [...]func(*state.Player) bool{
		func(p *state.Player) bool { return p.Status == state.Fighting && d.viewpoint.Plays(p.Seat) },
		func(p *state.Player) bool { return p.Status == state.Fighting },
		func(*state.Player) bool { return true },
	} {
		low, high := arenaSize, view.Point{}
		for e, p := range state.PlayerKey.In(d.sim.World).All() {
			if at := d.place(e); wanted(&p) {
				low, high = view.XY(min(low.X, at.X), min(low.Y, at.Y)), view.XY(max(high.X, at.X), max(high.Y, at.Y))
			}
		}
		if need := high.Sub(low).Add(cameraSize.Scale(0.5)); low.X <= high.X {
			return view.Camera{Center: low.Add(high).Scale(0.5), Size: cameraSize.Scale(max(1, need.X/cameraSize.X, need.Y/cameraSize.Y))}
		}
	}
	return view.Camera{Center: arenaCentre, Size: cameraSize}
}

func ease(from, to view.Point) view.Point { return from.Add(to.Sub(from).Scale(cameraEase)) }
