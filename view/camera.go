package view

import (
	"math"
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

// A Camera is the part of the world that must be on the screen. A screen of
// another shape shows more.
type Camera struct {
	Center, Size Point
	// Bounds, unless it is zero, is what the screen stays within. Along an axis on
	// which the screen shows more than that, the bounds lie in its middle.
	Bounds Area
	// Offset moves the picture after Bounds has had its say. [Frame.Shake] adds to it.
	Offset Point
}

// An Area is an upright rectangle, from its top left corner to its bottom right.
type Area struct{ Min, Max Point }

// Fit returns exactly what a screen of some size shows: a camera of the screen's
// shape, with Bounds and Offset worked into its centre.
func (c Camera) Fit(screen Point) Camera {
	zoom := min(screen.X/max(c.Size.X, fromSteps(1)), screen.Y/max(c.Size.Y, fromSteps(1)))
	size := Point{screen.X / zoom, screen.Y / zoom}
	if b := c.Bounds; b != (Area{}) {
		c.Center = Point{confine(c.Center.X, size.X, b.Min.X, b.Max.X), confine(c.Center.Y, size.Y, b.Min.Y, b.Max.Y)}
	}
	return Camera{Center: c.Center.Add(c.Offset), Size: size}
}

// confine returns the nearest centre at which a length lies between two ends.
func confine(center, length, low, high float64) float64 {
	if length >= high-low {
		return (low + high) / 2
	}
	return min(max(center, low+length/2), high-length/2)
}

func (c Camera) rounded() Camera {
	return Camera{c.Center.rounded(), c.Size.rounded(), Area{c.Bounds.Min.rounded(), c.Bounds.Max.rounded()}, c.Offset.rounded()}
}

// CameraAt returns the camera at a blend from 0, a tick ago, to 1, this tick.
func (s *Scene) CameraAt(blend float64) Camera {
	from, to := s.fromCamera, s.Camera
	return Camera{from.Center.toward(to.Center, blend), from.Size.toward(to.Size, blend), to.Bounds, from.Offset.toward(to.Offset, blend)}
}

// A rigging is what moves a frame's camera from tick to tick.
type rigging struct {
	following bool
	followed  sim.Tick // the latest tick in which the camera eased
	shakes    []shake
}

type shake struct {
	born  sim.Tick
	reach float64
	life  time.Duration
}

// Follow eases the camera's centre toward a target. Call it in every frame, after
// setting Camera.Size. The camera covers about two thirds of the way in the time
// of the lag, and always keeps the target in the middle half of its rectangle.
// It starts on the target, also after a seek.
func (f *Frame) Follow(target Point, lag time.Duration) {
	r, center := &f.rigging, &f.Camera.Center
	target = target.rounded()
	if !r.following || lag <= 0 {
		*center, r.following, r.followed = target, true, f.tick
	} else if f.tick > r.followed { // ticks that a rollback shows again take no time
		*center = center.toward(target, 1-math.Exp(-seconds(float64(f.tick-r.followed), f.rate)/lag.Seconds()))
		r.followed = f.tick
	}
	reach := f.Camera.Size.Scale(0.25)
	center.X = min(max(center.X, target.X-reach.X), target.X+reach.X)
	center.Y = min(max(center.Y, target.Y-reach.Y), target.Y+reach.Y)
}

// Shake makes the camera tremble by up to a distance in the world, dying down over
// its life. Of several shakes the strongest counts. None moves the picture by more
// than an eighth of the camera's shorter side.
func (f *Frame) Shake(distance float64, life time.Duration) {
	if len(f.rigging.shakes) < maxNews {
		f.rigging.shakes = append(f.rigging.shakes, shake{f.tick, rounded(distance), life})
	}
}

// strength returns how far a shake reaches in the frame's tick.
func (f *Frame) strength(s shake) float64 {
	left := s.life.Seconds() - seconds(float64(f.tick-s.born), f.rate)
	if left <= 0 {
		return 0
	}
	return s.reach * left / s.life.Seconds()
}

// endShakes drops those that are over, and those of a tick that is shown again.
func (f *Frame) endShakes() {
	f.rigging.shakes = slices.DeleteFunc(f.rigging.shakes, func(s shake) bool { return s.born >= f.tick || f.strength(s) <= 0 })
}

// shaken returns the frame's camera as a scene has it.
func (f *Frame) shaken() Camera {
	camera, reach := f.Camera, 0.0
	for _, s := range f.rigging.shakes {
		reach = max(reach, f.strength(s))
	}
	if reach > 0 {
		// Each tick turns the direction by the golden angle, so that it never settles into a pattern.
		sin, cos := math.Sincos(float64(f.tick) * math.Pi * (3 - math.Sqrt(5)))
		camera.Offset = camera.Offset.Add(Point{cos, sin}.Scale(min(reach, camera.Size.X/8, camera.Size.Y/8)))
	}
	return camera.rounded()
}
