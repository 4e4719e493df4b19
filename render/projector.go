package render

import (
	"cmp"
	"io/fs"

	"github.com/isotick/isotick/view"
)

// The screen whose pixels a view counts in.
const screenWidth, screenHeight = 1280, 720

// A Projector turns scenes into the shapes of a [Painter]. It works the camera, lays
// text and the head-up display out, and reads the sprites.
type Projector struct {
	// LeastPixel keeps the overlays of a small picture readable; see [Projector.Pixel].
	LeastPixel float64

	painter Painter
	sprites sprites
	fonts   fonts

	bare     bool // too small for overlays
	pixelArt bool
	lens     lens
	item     view.Item    // that is being drawn
	points   []view.Point // its points
}

// A lens takes the world to the picture.
type lens struct {
	zoom   float64
	origin view.Point // where the world's (0, 0) lies
}

func (l lens) project(p view.Point) view.Point { return p.Scale(l.zoom).Add(l.origin) }

// NewProjector returns a projector for a view's files. The painter may change its size.
func NewProjector(painter Painter, files fs.FS) *Projector {
	return &Projector{painter: painter, sprites: sprites{files: files, sheets: map[string]sheet{}}}
}

// Pixel returns the size of a view's pixel, in those of the painter.
func (p *Projector) Pixel() float64 {
	size := p.painter.Size()
	return max(min(size.X/screenWidth, size.Y/screenHeight), p.LeastPixel)
}

// Draw draws a scene at a blend from 0, a tick ago, to 1, its own tick. It leaves out
// the sprites whose images cannot be read, and returns the first such error.
func (p *Projector) Draw(scene *view.Scene, blend float64, camera view.Camera) (err error) {
	size := p.painter.Size()
	shown := camera.Fit(size)
	zoom := size.X / shown.Size.X
	p.lens, p.pixelArt = lens{zoom, size.Scale(0.5).Sub(shown.Center.Scale(zoom))}, scene.PixelArt
	p.painter.Clear(scene.Background)
	for item, tiles := range scene.Picture(blend, shown) {
		if tiles != nil {
			p.painter.Tiles(tiles, p.lens.project(item.At), zoom*tiles.CellSize)
		} else {
			err = cmp.Or(err, p.DrawItem(item))
		}
	}
	p.drawHUD(scene.HUD)
	return err
}

// DrawItem draws one more item, through the camera of the latest scene.
func (p *Projector) DrawItem(item view.Item) error {
	if p.bare && item.Space >= view.TopLeft {
		return nil
	}
	it := &p.item
	*it = item
	p.place(it)
	switch it.Shape {
	case view.Circle:
		it.Size, it.Angle = view.XY(2*it.Radius, 2*it.Radius), 0
		p.painter.Box(it)
	case view.Rect:
		p.painter.Box(it)
	case view.Line:
		p.painter.Stroke(it.Points, false, it.Width, it.Stroke)
	case view.Polygon:
		p.painter.Fill(it.Points, it.Fill)
		p.painter.Stroke(it.Points, true, it.Width, it.Stroke)
	case view.Sprite:
		return p.drawSprite(it)
	case view.Text:
		p.drawText(it)
	case view.Glow:
		p.painter.Glow(it)
	}
	return nil
}

// place turns an item's numbers into the picture's pixels.
func (p *Projector) place(it *view.Item) {
	scale := p.Pixel()
	switch it.Space {
	case view.World:
		it.At, scale = p.lens.project(it.At), p.lens.zoom
	case view.Marker:
		it.At = p.lens.project(it.At)
	default:
		anchor, size := int(it.Space-view.TopLeft), p.painter.Size()
		it.At = it.At.Scale(scale).Add(view.XY(size.X*float64(anchor%3)/2, size.Y*float64(anchor/3)/2))
	}
	it.Radius, it.Width, it.Size = it.Radius*scale, it.Width*scale, it.Size.Scale(scale)
	if len(it.Points) > 0 {
		turn := rotation(it.Angle)
		p.points = p.points[:0]
		for _, point := range it.Points {
			p.points = append(p.points, turn.apply(point).Scale(scale).Add(it.At))
		}
		it.Points = p.points
	}
}
