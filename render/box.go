package render

import (
	"math"

	"github.com/isotick/isotick/view"
)

// Box draws a rectangle with round corners, of which a circle is one. A
// pixel's distance from the outline says how much of it is covered.
func (c *canvas) Box(it *view.Item) {
	if it.Size.X <= 0 || it.Size.Y <= 0 {
		return
	}
	fill := premultiplied(it.Fill.Fade(min(it.Size.X, 1) * min(it.Size.Y, 1)))
	halfStroke, ink := pen(it.Width, it.Stroke)
	half := view.XY(max(it.Size.X, 1)/2, max(it.Size.Y, 1)/2)
	radius := clamp(it.Radius, 0, min(half.X, half.Y))
	core, back := half.Sub(view.XY(radius, radius)), rotation(-it.Angle)
	edge := halfStroke + 0.5
	area := c.around(it.At, back.reach(half).Add(view.XY(edge, edge)))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := y * c.width
		for x := area.Min.X; x < area.Max.X; x++ {
			distance := distanceFromBox(back.apply(offset(x, y, it.At)), core) - radius
			if math.Abs(distance) < edge {
				c.cover(row+x, fill, 0.5-distance)
				if ink != 0 {
					c.cover(row+x, ink, edge-math.Abs(distance))
				}
				continue
			}
			// The outline is too far away to touch the next pixels either.
			last := x + int(clamp(math.Abs(distance)-edge, 0, float64(area.Max.X-1-x)))
			for i := x; distance < 0 && fill != 0 && i <= last; i++ {
				c.put(row+i, fill)
			}
			x = last
		}
	}
}

// distanceFromBox is negative inside a box about the origin.
func distanceFromBox(p, half view.Point) float64 {
	x, y := math.Abs(p.X)-half.X, math.Abs(p.Y)-half.Y
	switch {
	case x > 0 && y > 0:
		return math.Sqrt(x*x + y*y)
	case x > y:
		return x
	}
	return y
}

func (c *canvas) Glow(it *view.Item) {
	color, perArea := premultiplied(it.Fill), 1/(it.Radius*it.Radius)
	area := c.around(it.At, view.XY(it.Radius, it.Radius))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := offset(x, y, it.At)
			if light := 1 - (p.X*p.X+p.Y*p.Y)*perArea; light > 0 {
				c.cover(y*c.width+x, color, light*light)
			}
		}
	}
}
