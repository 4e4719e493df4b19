package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
)

// A prototype is what the index knows of a shape wherever its body is. It never changes, so
// proxies of equal shapes can share one, which keeps it in the processor's cache.
type prototype struct {
	reach, bulge, depth   float64        // as the methods of its local hull say
	friction, restitution float32        // friction is the square root of the shape's
	local                 geom.Hull      // about the body's centre
	middle                geom.Hull      // a disc of half its depth
	corners               [5]geom.Corner // for the two, unless they need more

	shape  Shape
	offset fixed.Vec2 // of the body's centre
}

// A prototypeCache holds the latest prototype for each value of the top bits of a digest.
type prototypeCache [1 << prototypeBits]*prototype

const prototypeBits = 8

func (c *prototypeCache) of(shape *Shape, offset fixed.Vec2) *prototype {
	cached := &c[shape.fold(uint64(offset.X.Raw()^offset.Y.Raw()))>>(64-prototypeBits)]
	if p := *cached; p != nil && p.shape == *shape && p.offset == offset {
		return p
	}
	p := &prototype{shape: *shape, offset: offset, friction: float32(math.Sqrt(geom.Float(shape.Friction))), restitution: float32(geom.Float(shape.Restitution))}
	p.local.Corners, p.middle.Corners = p.corners[:4:4], p.corners[4:]
	shape.setHull(&p.local, offset)
	p.reach, p.bulge, p.depth = p.local.Reach(), p.local.Bulge(), p.local.Depth()
	p.middle.Set(geom.Max(p.depth, leastDepth)/2, p.local.Middle())
	*cached = p
	return p
}

func (p *prototype) outerRadius() float64 { return p.reach + p.local.Radius }

// swing returns the most that a turn adds to the shape's extent in any direction.
func (p *prototype) swing(turn float64) float64 {
	return min(geom.Mul(p.reach, math.Abs(turn)), p.bulge)
}

// setHull makes a hull that of the shape, measured from some point.
func (s *Shape) setHull(h *geom.Hull, from fixed.Vec2) {
	var room [maxCorners]geom.Vec
	points := room[:0]
	for _, p := range s.stored() {
		points = append(points, geom.NewVec(p.Sub(from)))
	}
	if s.kind == link {
		h.SetLink(points[2], points[0], points[1], points[3])
	} else {
		h.Set(geom.Float(s.radius), points...)
	}
}
