//go:build !js

// Package gpu is the render.Painter that draws with Ebitengine.
package gpu

import (
	_ "embed" // the shaders
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/view"
)

var (
	//go:embed shapes.kage
	shapesSource []byte
	//go:embed tiles.kage
	tilesSource []byte
)

// The kinds of shape in shapes.kage. For a box's outline it is how far that reaches,
// which is 1 or more. For a sprite, half of its height is subtracted.
const (
	filledBox = -iota
	glow
	polygonSide
	copied
	sprite
)

// A Painter collects triangles, and draws them whenever it needs another image.
type Painter struct {
	shapes, cells *ebiten.Shader
	atlas         atlas
	layers        map[*view.Tiles]*layer
	scratch       *ebiten.Image // for lines that are translucent and have joints

	target   *ebiten.Image
	source   *ebiten.Image // of the triangles so far, or nil if they need none
	vertices []ebiten.Vertex
	indices  []uint32
}

// NewPainter compiles the shaders.
func NewPainter() (*Painter, error) {
	shapes, err := ebiten.NewShader(shapesSource)
	cells, other := ebiten.NewShader(tilesSource)
	return &Painter{shapes: shapes, cells: cells, layers: map[*view.Tiles]*layer{}}, errors.Join(err, other)
}

// Begin has all that follows go to an image, which may be a part of another.
func (p *Painter) Begin(target *ebiten.Image) {
	p.flush()
	p.target = target
}

// End finishes a frame, and frees what that has not used.
func (p *Painter) End() {
	p.flush()
	p.atlas.trim()
	for tiles, l := range p.layers {
		if !l.used {
			l.free()
			delete(p.layers, tiles)
		}
		l.used = false
	}
}

func (p *Painter) flush() { p.draw(p.target, p.shapes, ebiten.BlendSourceOver) }

func (p *Painter) draw(to *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend) {
	if len(p.indices) > 0 {
		to.DrawTrianglesShader32(p.vertices, p.indices, shader, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.source}, Blend: blend})
	}
	p.vertices, p.indices, p.source = p.vertices[:0], p.indices[:0], nil
}

// use makes an image the source of the triangles that follow.
func (p *Painter) use(source *ebiten.Image) {
	if p.source != nil && p.source != source {
		p.flush()
	}
	p.source = source
}

// Size returns that of the target.
func (p *Painter) Size() view.Point { return point(p.target.Bounds().Size()) }

func point(p image.Point) view.Point { return view.XY(float64(p.X), float64(p.Y)) }

// Clear makes the target opaque.
func (p *Painter) Clear(background view.Color) {
	c := premultiplied(background)
	c.A = 0xff
	p.target.Fill(c)
}

func premultiplied(c view.Color) color.RGBA {
	times := func(channel view.Color) uint8 { return uint8((channel&0xff*(c&0xff) + 127) / 255) }
	return color.RGBA{times(c >> 24), times(c >> 16), times(c >> 8), uint8(c)}
}

// A brush is what the corners of a shape have in common.
type brush struct {
	color  view.Color
	custom [4]float64
}

func (p *Painter) vertex(at, source view.Point, b *brush) {
	c, at := premultiplied(b.color), at.Add(point(p.target.Bounds().Min))
	p.vertices = append(p.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(source.X), SrcY: float32(source.Y),
		ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
		Custom0: float32(b.custom[0]), Custom1: float32(b.custom[1]), Custom2: float32(b.custom[2]), Custom3: float32(b.custom[3]),
	})
}

// closeQuad joins the last four vertices, which go round.
func (p *Painter) closeQuad() {
	n := uint32(len(p.vertices)) - 4
	p.indices = append(p.indices, n, n+1, n+2, n, n+2, n+3)
}

var corners = [4]view.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}

// turned covers a turned rectangle, unless that is off the target. It calls corner with
// each of four places and where that lies within the rectangle. The places are whole
// pixels, since Ebitengine moves any others a little.
func (p *Painter) turned(center, half view.Point, angle float64, corner func(at, within view.Point)) {
	sin, cos := math.Sincos(angle)
	half = half.Add(view.XY(0.75, 0.75))
	reach := view.XY(half.X*math.Abs(cos)+half.Y*math.Abs(sin), half.X*math.Abs(sin)+half.Y*math.Abs(cos))
	if size := p.Size(); center.X < -reach.X || center.Y < -reach.Y || center.X > size.X+reach.X || center.Y > size.Y+reach.Y {
		return
	}
	for _, sign := range corners {
		x, y := sign.X*half.X, sign.Y*half.Y
		at := view.XY(math.Round(center.X+x*cos-y*sin), math.Round(center.Y+x*sin+y*cos))
		way := at.Sub(center)
		corner(at, view.XY(way.X*cos+way.Y*sin, way.Y*cos-way.X*sin))
	}
	p.closeQuad()
}

// upright covers the pixels of the target whose middles lie within an area. Source
// gives the place in the source for a place on the target.
func (p *Painter) upright(area view.Area, b *brush, source func(view.Point) view.Point) {
	const half = 0.5 + 1.0/(1<<12) // so that two tiles agree on an edge that lies on a pixel's middle
	size := p.Size()
	snap := func(at view.Point) view.Point {
		return view.XY(math.Ceil(min(max(at.X-half, 0), size.X)), math.Ceil(min(max(at.Y-half, 0), size.Y)))
	}
	low, high := snap(area.Min), snap(area.Max)
	if low.X >= high.X || low.Y >= high.Y {
		return
	}
	for _, at := range [...]view.Point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}} {
		p.vertex(at, source(at), b)
	}
	p.closeQuad()
}

// Box draws a rectangle with round corners.
func (p *Painter) Box(it *view.Item) {
	if it.Size.X <= 0 || it.Size.Y <= 0 {
		return
	}
	half := view.XY(max(it.Size.X, 1)/2, max(it.Size.Y, 1)/2)
	radius := min(max(it.Radius, 0), half.X, half.Y)
	p.box(it.At, half, it.Angle, radius, filledBox, it.Fill.Fade(min(it.Size.X, 1)*min(it.Size.Y, 1)))
	p.box(it.At, half, it.Angle, radius, max(it.Width, 1)/2+0.5, it.Stroke.Fade(it.Width))
}

func (p *Painter) box(center, half view.Point, angle, radius, kind float64, color view.Color) {
	if color&0xff == 0 {
		return
	}
	b, margin := brush{color, [4]float64{half.X - radius, half.Y - radius, radius, kind}}, max(kind, 0.5)
	p.turned(center, half.Add(view.XY(margin, margin)), angle, func(at, within view.Point) { p.vertex(at, within, &b) })
}

// Glow draws a light that fades toward its rim.
func (p *Painter) Glow(it *view.Item) {
	if b, reach := (brush{it.Fill, [4]float64{3: glow}}), view.XY(it.Radius, it.Radius); it.Radius > 0 {
		p.upright(view.Area{Min: it.At.Sub(reach), Max: it.At.Add(reach)}, &b, func(at view.Point) view.Point { return at.Sub(it.At).Scale(1 / it.Radius) })
	}
}

// Sprite draws an image. An upright one has hard edges, so that those of a floor leave no seams.
func (p *Painter) Sprite(it *view.Item, picture *render.Image, sharp bool) {
	half := view.XY(math.Abs(it.Size.X)/2, math.Abs(it.Size.Y)/2)
	place := p.atlas.find(picture.RGBA)
	size := point(place.area.Size())
	middle := point(place.area.Min).Add(size.Scale(0.5))
	source := func(within view.Point) view.Point {
		return middle.Add(view.XY(within.X*size.X/it.Size.X, within.Y*size.Y/it.Size.Y))
	}
	b := brush{it.Fill, [4]float64{0, 0, half.X + 1, sprite - half.Y - 1}}
	if it.Angle != 0 {
		b.custom[2], b.custom[3] = half.X, sprite-half.Y
	}
	if sharp {
		b.custom[2] = -b.custom[2]
	}
	if p.use(place.page); it.Angle == 0 {
		p.upright(view.Area{Min: it.At.Sub(half), Max: it.At.Add(half)}, &b, func(at view.Point) view.Point { return source(at.Sub(it.At)) })
		return
	}
	p.turned(it.At, half.Add(view.XY(0.5, 0.5)), it.Angle, func(at, within view.Point) {
		b.custom[0], b.custom[1] = within.X, within.Y
		p.vertex(at, source(within), &b)
	})
}

// Stamp draws a letter.
func (p *Painter) Stamp(mask *image.Alpha, offset image.Point, color view.Color) {
	if !mask.Rect.Empty() {
		place := p.atlas.find(mask)
		p.copy(place.page, place.area.Min, mask.Rect.Add(offset), color)
	}
}

// copy fills an area of the target from a corner of a source on, pixel for pixel.
func (p *Painter) copy(source *ebiten.Image, from image.Point, to image.Rectangle, tint view.Color) {
	p.use(source)
	shift := point(from.Sub(to.Min))
	p.upright(view.Area{Min: point(to.Min), Max: point(to.Max)}, &brush{tint, [4]float64{3: copied}}, shift.Add)
}
