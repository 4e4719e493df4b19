package player

import "github.com/isotick/isotick/view"

// The least and the most that a player can magnify.
const leastZoom, mostZoom = 0.5, 64

// A Camera is a view's camera with the player's zoom and pan on top. The zero Camera has neither.
type Camera struct {
	// Set these in each frame: the scene's camera, and the size of the screen in pixels.
	Framing view.Camera
	Screen  view.Point

	magnification float64    // zero means 1
	pan           view.Point // from the view's centre, in the world
}

// Shown returns exactly what the screen shows.
func (c *Camera) Shown() view.Camera {
	shown := c.fit(c.home().Add(c.pan))
	shown.Center = shown.Center.Add(c.Framing.Offset)
	return shown
}

// fit returns what the screen shows around a place, within the bounds and without a shake.
func (c *Camera) fit(center view.Point) view.Camera {
	size := c.Framing.Size
	if c.magnification != 0 {
		size = size.Scale(1 / c.magnification)
	}
	return view.Camera{Center: center, Size: size, Bounds: c.Framing.Bounds}.Fit(view.XY(max(c.Screen.X, 1), max(c.Screen.Y, 1)))
}

func (c *Camera) home() view.Point { return c.fit(c.Framing.Center).Center }

// Scale returns the pixels to a unit of the world.
func (c *Camera) Scale() float64 { return max(c.Screen.X, 1) / c.fit(view.Point{}).Size.X }

// ToWorld returns the place under a point of the screen.
func (c *Camera) ToWorld(point view.Point) view.Point {
	return c.Shown().Center.Add(point.Sub(c.Screen.Scale(0.5)).Scale(1 / c.Scale()))
}

// ToScreen returns where a place lies on the screen.
func (c *Camera) ToScreen(place view.Point) view.Point {
	return place.Sub(c.Shown().Center).Scale(c.Scale()).Add(c.Screen.Scale(0.5))
}

// LookAt centres a place, as far as the view's bounds allow, or without any as the
// view's rectangle stays in reach.
func (c *Camera) LookAt(place view.Point) {
	c.pan = c.fit(place.Sub(c.Framing.Offset)).Center.Sub(c.home())
	if reach := c.Framing.Size.Scale(0.5); c.Framing.Bounds == (view.Area{}) {
		c.pan = view.XY(min(max(c.pan.X, -reach.X), reach.X), min(max(c.pan.Y, -reach.Y), reach.Y))
	}
}

// Drag moves the picture by some pixels.
func (c *Camera) Drag(by view.Point) { c.LookAt(c.ToWorld(c.Screen.Scale(0.5).Sub(by))) }

// Zoom magnifies by a factor, and keeps a point of the screen over its place.
func (c *Camera) Zoom(factor float64, point view.Point) {
	place := c.ToWorld(point)
	if c.magnification != 0 {
		factor *= c.magnification
	}
	c.magnification = min(max(factor, leastZoom), mostZoom)
	if point != c.Screen.Scale(0.5) { // a camera that follows something must go on doing so
		c.Drag(point.Sub(c.ToScreen(place)))
	}
}

// Reset takes the zoom and the pan away.
func (c *Camera) Reset() { c.magnification, c.pan = 0, view.Point{} }
