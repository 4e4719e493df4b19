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

// The screen whose pixels a view counts in.
const screenWidth, screenHeight = 1280, 720

// smallestOverlay is the share of that screen below which ordinary text cannot be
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

	canvas
	sprites sprites
	fonts   fonts
	tiles   []*tilePicture // of the scene's layers of colours, in order

	pixel    float64 // the size of a view's pixel, in the picture's
	bare     bool    // too small for overlays
	pixelArt bool
	lens     lens
	points   []view.Point // scratch
}

// A lens takes the world to the picture.
type lens struct {
	zoom   float64
	origin view.Point // where the world's (0, 0) lies
}

func (l lens) project(p view.Point) view.Point { return p.Scale(l.zoom).Add(l.origin) }

// New returns a renderer for pictures of a size, with a view's files.
func New(width, height int, files fs.FS) (*Renderer, error) {
	if min(width, height) < MinSide || max(width, height) > MaxSide {
		return nil, fmt.Errorf("a picture of %d by %d pixels cannot be drawn; each side must be from %d to %d", width, height, MinSide, MaxSide)
	}
	pixel := min(float64(width)/screenWidth, float64(height)/screenHeight)
	return &Renderer{
		canvas:  newCanvas(width, height),
		sprites: sprites{files: files, images: map[string]image.Image{}},
		pixel:   pixel,
		bare:    pixel < smallestOverlay,
	}, nil
}

// Draw draws a scene at a blend from 0, a tick ago, to 1, its own tick. The
// picture is opaque, and good until the next call.
func (r *Renderer) Draw(scene *view.Scene, blend float64) (*image.RGBA, error) {
	shown := cmp.Or(r.Camera, scene.CameraAt(blend)).Fit(r.size())
	zoom := r.size().X / shown.Size.X
	r.lens, r.pixelArt = lens{zoom, r.size().Scale(0.5).Sub(shown.Center.Scale(zoom))}, scene.PixelArt
	r.clear(scene.Background)
	layers := 0
	for item, tiles := range scene.Picture(blend, shown) {
		if tiles != nil {
			r.drawTiles(layers, tiles, item.At)
			layers++
		} else if err := r.drawItem(&item); err != nil {
			return nil, err
		}
	}
	r.drawHUD(scene.HUD)
	return r.picture, nil
}

// place turns an item's numbers into the picture's pixels.
func (r *Renderer) place(it *view.Item) {
	scale := r.pixel
	switch it.Space {
	case view.World:
		it.At, scale = r.lens.project(it.At), r.lens.zoom
	case view.Marker:
		it.At = r.lens.project(it.At)
	default:
		anchor, size := int(it.Space-view.TopLeft), r.size()
		it.At = it.At.Scale(scale).Add(view.XY(size.X*float64(anchor%3)/2, size.Y*float64(anchor/3)/2))
	}
	it.Radius, it.Width, it.Size = it.Radius*scale, it.Width*scale, it.Size.Scale(scale)
	if len(it.Points) > 0 {
		turn := rotation(it.Angle)
		r.points = r.points[:0]
		for _, p := range it.Points {
			r.points = append(r.points, turn.apply(p).Scale(scale).Add(it.At))
		}
		it.Points = r.points
	}
}

func (r *Renderer) drawItem(it *view.Item) error {
	if r.bare && it.Space >= view.TopLeft {
		return nil
	}
	r.place(it)
	switch it.Shape {
	case view.Circle:
		it.Size, it.Angle = view.XY(2*it.Radius, 2*it.Radius), 0
		r.drawBox(it)
	case view.Rect:
		r.drawBox(it)
	case view.Line:
		r.stroke(it.Points, false, it.Width, it.Stroke)
	case view.Polygon:
		r.fill(it.Points, it.Fill)
		r.stroke(it.Points, true, it.Width, it.Stroke)
	case view.Sprite:
		return r.drawSprite(it)
	case view.Text:
		r.drawText(it)
	case view.Glow:
		r.drawGlow(it)
	}
	return nil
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
