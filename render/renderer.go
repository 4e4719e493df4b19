// Package render draws scenes into pictures, and writes pictures as films. It
// needs no display. A browser draws for itself, so wasm builds leave it out.
package render

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"math"

	"github.com/isotick/isotick/view"
)

// smallestOverlay is the share of a view's screen below which ordinary text cannot be
// read. The HUD and all that is fixed to the screen are then left out.
const smallestOverlay = 0.42

// The fewest and the most pixels on one side of a picture.
const (
	MinSide = 16
	MaxSide = 8192
)

// A Renderer draws one scene after another into the same picture.
type Renderer struct {
	// Camera, unless it is zero, takes the place of the scene's.
	Camera view.Camera

	canvas    canvas
	projector *Projector
}

// New returns a renderer for pictures of a size, with a view's files.
func New(width, height int, files fs.FS) (*Renderer, error) {
	if min(width, height) < MinSide || max(width, height) > MaxSide {
		return nil, fmt.Errorf("a picture of %d by %d pixels cannot be drawn; each side must be from %d to %d", width, height, MinSide, MaxSide)
	}
	r := &Renderer{canvas: newCanvas(width, height)}
	r.projector = NewProjector(&r.canvas, files)
	r.projector.bare = r.projector.Pixel() < smallestOverlay
	return r, nil
}

// Draw draws a scene at a blend from 0, a tick ago, to 1, its own tick. The
// picture is opaque, and good until the next call.
func (r *Renderer) Draw(scene *view.Scene, blend float64) (*image.RGBA, error) {
	if err := r.projector.Draw(scene, blend, cmp.Or(r.Camera, scene.CameraAt(blend))); err != nil {
		return nil, err
	}
	return r.canvas.picture, nil
}

// A turn is a rotation about the origin.
type turn struct{ sin, cos float64 }

func rotation(angle float64) (t turn) {
	t.sin, t.cos = math.Sincos(angle)
	return t
}

func (t turn) apply(p view.Point) view.Point {
	return view.XY(p.X*t.cos-p.Y*t.sin, p.X*t.sin+p.Y*t.cos)
}

// reach returns how far a turned rectangle extends from its centre.
func (t turn) reach(half view.Point) view.Point {
	sin, cos := math.Abs(t.sin), math.Abs(t.cos)
	return view.XY(half.X*cos+half.Y*sin, half.X*sin+half.Y*cos)
}
