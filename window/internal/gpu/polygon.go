//go:build !js

package gpu

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/isotick/isotick/view"
)

// Fill fills a polygon. Most can be seen whole from their middle, and are a fan of
// triangles that each fade at their outer side. The others cost draw calls of their own.
func (p *Painter) Fill(points []view.Point, color view.Color) {
	if color&0xff == 0 || len(points) < 3 {
		return
	}
	var middle view.Point
	for _, at := range points {
		middle = middle.Add(at.Scale(1 / float64(len(points))))
	}
	if !surrounds(points, middle) {
		p.fillPath(points, color)
		return
	}
	n, b := len(points), brush{color, [4]float64{3: polygonSide}}
	depth := func(side int, at view.Point) float64 { // how far a place is inside a side
		from, along := points[side%n], points[(side+1)%n].Sub(points[side%n])
		return cross(along, at.Sub(from)) / math.Copysign(math.Hypot(along.X, along.Y), cross(along, middle.Sub(from)))
	}
	beyond := func(corner int) view.Point { // leaves room for both of its sides to fade
		const longest = 4 // pixels
		way := points[corner%n].Sub(middle)
		return middle.Add(way.Scale(1 + min(1/min(depth(corner, middle), depth(corner+n-1, middle)), longest/math.Hypot(way.X, way.Y))))
	}
	for side := range n {
		for _, at := range [...]view.Point{middle, beyond(side), beyond(side + 1)} {
			p.indices = append(p.indices, uint32(len(p.vertices)))
			p.vertex(at, view.XY(depth(side, at), 0), &b)
		}
	}
}

func cross(a, b view.Point) float64 { return a.X*b.Y - a.Y*b.X }

// surrounds reports whether points go round a place once, and never turn back.
func surrounds(points []view.Point, place view.Point) bool {
	var forward, backward float64
	for i, at := range points {
		a, b := at.Sub(place), points[(i+1)%len(points)].Sub(place)
		angle := math.Atan2(cross(a, b), a.X*b.X+a.Y*b.Y)
		if math.Abs(cross(a, b)) < 1e-6 {
			return false
		}
		forward, backward = forward+max(angle, 0), backward+max(-angle, 0)
	}
	return min(forward, backward) == 0 && forward+backward < 3*math.Pi
}

func (p *Painter) fillPath(points []view.Point, color view.Color) {
	var path vector.Path
	for _, at := range points {
		at = at.Add(point(p.target.Bounds().Min))
		path.LineTo(float32(at.X), float32(at.Y))
	}
	path.Close()
	options := &vector.DrawPathOptions{AntiAlias: true}
	options.ColorScale.ScaleWithColor(premultiplied(color))
	p.flush()
	vector.FillPath(p.target, &path, nil, options)
}

// Stroke draws a line. A translucent one with joints goes through another image, in
// which each pixel keeps the most that any segment covers of it.
func (p *Painter) Stroke(points []view.Point, closed bool, width float64, color view.Color) {
	radius, color := max(width, 1)/2, color.Fade(width)
	if color&0xff == 0 || len(points) < 2 {
		return
	}
	if color&0xff == 0xff || len(points) == 2 {
		p.segments(points, closed && len(points) > 2, radius, color)
		return
	}
	bounds, size, area := p.target.Bounds(), p.Size(), image.Rectangle{}
	for _, at := range points {
		x, y := int(min(max(at.X, -radius-4), size.X+radius+4)), int(min(max(at.Y, -radius-4), size.Y+radius+4))
		area = area.Union(image.Rect(x, y, x+1, y+1).Inset(-int(radius) - 2))
	}
	if area = area.Add(bounds.Min).Intersect(bounds); area.Empty() {
		return
	}
	p.flush()
	if p.scratch == nil || !bounds.In(p.scratch.Bounds()) {
		p.scratch = newImage(bounds.Max)
	}
	part := p.scratch.SubImage(area).(*ebiten.Image)
	part.Clear()
	p.segments(points, closed, radius, 0xffffffff)
	p.draw(part, p.shapes, ebiten.Blend{BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax})
	p.copy(p.scratch, area.Min, area.Sub(bounds.Min), color)
	p.flush()
}

func (p *Painter) segments(points []view.Point, closed bool, radius float64, color view.Color) {
	for i, from := range points {
		if i+1 < len(points) || closed {
			along := points[(i+1)%len(points)].Sub(from)
			half := view.XY(math.Hypot(along.X, along.Y)/2+radius, radius)
			p.box(from.Add(along.Scale(0.5)), half, math.Atan2(along.Y, along.X), radius, filledBox, color)
		}
	}
}
