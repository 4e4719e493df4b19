package render

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/isotick/isotick/view"
)

// Fill fills a polygon.
func (c *canvas) Fill(points []view.Point, color view.Color) {
	if color == 0 {
		return
	}
	if points = c.clip(points); len(points) < 3 {
		return
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = view.XY(min(low.X, p.X), min(low.Y, p.Y)), view.XY(max(high.X, p.X), max(high.Y, p.Y))
	}
	area := c.around(low.Add(high).Scale(0.5), high.Sub(low).Scale(0.5))
	if area.Empty() {
		return
	}
	c.raster.Reset(area.Dx(), area.Dy())
	corner := view.XY(float64(area.Min.X), float64(area.Min.Y))
	for i, p := range points {
		c.addEdge(p.Sub(corner), points[(i+1)%len(points)].Sub(corner))
	}
	bounds, pixels := c.raster.Bounds(), area.Dx()*area.Dy()
	c.mask = image.Alpha{Pix: slices.Grow(c.mask.Pix[:0], pixels)[:pixels], Stride: area.Dx(), Rect: bounds}
	c.raster.DrawOp = draw.Src
	c.raster.Draw(&c.mask, bounds, image.Opaque, image.Point{})
	c.Stamp(&c.mask, area.Min, color)
}

// addEdge hands the rasterizer an edge in pieces, because it strays from a line
// by up to 1/512 of a pixel in each row.
func (c *canvas) addEdge(from, to view.Point) {
	const rows = 16 // in a piece
	along := to.Sub(from)
	pieces := math.Ceil(clamp(math.Abs(along.Y), 1, MaxSide) / rows)
	c.raster.MoveTo(float32(from.X), float32(from.Y))
	for n := pieces - 1; n >= 0; n-- {
		p := to.Sub(along.Scale(n / pieces))
		c.raster.LineTo(float32(p.X), float32(p.Y))
	}
}

// clip cuts a polygon at each side of the picture in turn.
func (c *canvas) clip(points []view.Point) []view.Point {
	size := c.Size()
	for side, s := range [...]struct{ x, y, shift float64 }{{1, 0, 0}, {0, 1, 0}, {-1, 0, size.X}, {0, -1, size.Y}} {
		kept := c.clipped[side%2][:0]
		for i, a := range points {
			b := points[(i+1)%len(points)]
			depthA, depthB := a.X*s.x+a.Y*s.y+s.shift, b.X*s.x+b.Y*s.y+s.shift
			if depthA >= 0 {
				kept = append(kept, a)
			}
			if depthA >= 0 != (depthB >= 0) {
				kept = append(kept, a.Add(b.Sub(a).Scale(depthA/(depthA-depthB))))
			}
		}
		points, c.clipped[side%2] = kept, kept
	}
	return points
}

// Stroke draws a line through points. Where it crosses itself, as at every
// joint, a pixel is still painted only once.
func (c *canvas) Stroke(points []view.Point, closed bool, width float64, color view.Color) {
	half, ink := pen(width, color)
	if ink == 0 || len(points) < 2 {
		return
	}
	for i := 1; i < len(points); i++ {
		c.trace(points[i-1], points[i], half+0.5)
	}
	if closed {
		c.trace(points[len(points)-1], points[0], half+0.5)
	}
	for _, i := range c.touched {
		c.put(i, ink.times(uint32(c.covered[i])))
		c.covered[i] = 0
	}
	c.touched = c.touched[:0]
}

// trace covers the pixels within reach of a segment.
func (c *canvas) trace(a, b view.Point, reach float64) {
	along := b.Sub(a)
	perSquare := 1 / max(along.X*along.X+along.Y*along.Y, 1e-12)
	top, bottom := span(min(a.Y, b.Y)-reach, max(a.Y, b.Y)+reach, c.height)
	for y := top; y < bottom; y++ {
		from, to := a.X, b.X // the part of the segment that can reach this row
		if dy := float64(y) + 0.5 - a.Y; along.Y != 0 {
			from, to = a.X+along.X*clamp((dy-reach)/along.Y, 0, 1), a.X+along.X*clamp((dy+reach)/along.Y, 0, 1)
		}
		left, right := span(min(from, to)-reach, max(from, to)+reach, c.width)
		for x := left; x < right; x++ {
			p := offset(x, y, a)
			p = p.Sub(along.Scale(clamp((p.X*along.X+p.Y*along.Y)*perSquare, 0, 1)))
			share, i := uint8(clamp(reach-math.Sqrt(p.X*p.X+p.Y*p.Y), 0, 1)*255+0.5), y*c.width+x
			if share > 0 && c.covered[i] == 0 {
				c.touched = append(c.touched, i)
			}
			c.covered[i] = max(c.covered[i], share)
		}
	}
}
