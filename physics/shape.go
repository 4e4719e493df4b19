package physics

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/fixed"
)

// A Shape is a convex part of a body, in the body's own coordinates. Make one
// with [Circle], [Capsule], [Box], [Polygon], [Segment] or [Chain], and then set
// its fields. It is checked when it is used.
type Shape struct {
	Density     fixed.Num // kg/m²; 1 at first
	Friction    fixed.Num // 0 to 2; 0.6 at first. A contact has the geometric mean.
	Restitution fixed.Num // 0 to 1. A contact has the greater.

	// Conveyor is the speed at which its surface carries things, in m/s. With Y up, a
	// positive one is clockwise, so its top runs toward +X.
	Conveyor fixed.Num
	// OneWay, unless it is zero, points out of the only side that is solid. Things pass
	// through from any other, as through a platform that can be jumped onto from below.
	OneWay fixed.Vec2

	// A chain's link keeps its neighbours' far ends after its own two points.
	points [maxCorners]fixed.Vec2
	radius fixed.Num

	Filter Filter
	// Sensor makes it report what overlaps it, and stop nothing.
	Sensor bool

	kind  shapeKind
	count uint16
}

type shapeKind uint8

const (
	round shapeKind = 1 + iota
	polygon
	segment
	link
)

// A Filter says which shapes meet. The zero Filter meets everything.
type Filter struct {
	// Layers has a bit for each layer that the shape is in; zero means 1. Two
	// shapes meet unless one of them ignores a layer of the other.
	Layers, Ignores uint32
	// Shapes with the same Group, other than zero, never meet.
	Group uint32
}

func (f Filter) meets(g Filter) bool {
	return f.Ignores&max(g.Layers, 1)|g.Ignores&max(f.Layers, 1) == 0 && (f.Group == 0 || f.Group != g.Group)
}

func newShape(kind shapeKind, radius fixed.Num, points ...fixed.Vec2) Shape {
	s := Shape{Density: one, Friction: fixed.Ratio(3, 5), kind: kind, radius: radius, count: uint16(min(len(points), maxCorners+1))}
	copy(s.points[:], points)
	return s
}

// Circle returns a disc.
func Circle(center fixed.Vec2, radius fixed.Num) Shape { return newShape(round, radius, center) }

// Capsule returns all that lies within a radius of the line from a to b.
func Capsule(a, b fixed.Vec2, radius fixed.Num) Shape { return newShape(round, radius, a, b) }

// Segment returns a line that is solid from both sides, and has no mass.
func Segment(a, b fixed.Vec2) Shape { return newShape(segment, zero, a, b) }

// Box returns a rectangle about the origin; [Shape.Moved] puts it elsewhere.
func Box(width, height fixed.Num) Shape {
	x, y := width.Max(zero).DivInt(2), height.Max(zero).DivInt(2)
	a, b := fixed.Vec2{X: x, Y: y.WrappingNeg()}, fixed.Vec2{X: x, Y: y}
	return Polygon(b.WrappingNeg(), a, b, a.WrappingNeg())
}

// Polygon returns a convex polygon of 3 to 8 corners, in either order.
func Polygon(corners ...fixed.Vec2) Shape {
	s := newShape(polygon, zero, corners...)
	if p := &s.points; len(corners) <= maxCorners && p[1].WrappingSub(p[0]).Cross(p[2].WrappingSub(p[0])).Sign() < 0 {
		slices.Reverse(p[:len(corners)])
	}
	return s
}

// Chain returns segments through some points, along which bodies slide without
// catching on the joins. They are solid only from the side that a positive
// quarter turn of their direction points to: with Y up, a chain from left to
// right is a floor. If the last point is the first, the chain is a loop.
func Chain(points ...fixed.Vec2) []Shape {
	n := len(points)
	if n < 2 {
		return []Shape{newShape(link, zero)} // to be refused where it is used
	}
	before, after := points[0], points[n-1]
	if before == after {
		before, after = points[n-2], points[1]
	}
	path := slices.Concat([]fixed.Vec2{before}, points, []fixed.Vec2{after})
	links := make([]Shape, n-1)
	for i := range links {
		// Reversed, since the solid side of a polygon's edge is its right.
		links[i] = newShape(link, zero, path[i+2], path[i+1], path[i+3], path[i])
		links[i].count = 2
	}
	return links
}

// Moved returns the shape turned about the origin and then shifted.
func (s Shape) Moved(by fixed.Vec2, angle fixed.Num) Shape {
	rot := fixed.NewRot(angle)
	s.OneWay = rot.Apply(s.OneWay)
	for i := range s.stored() {
		s.points[i] = rot.WrappingApply(s.points[i]).WrappingAdd(by)
	}
	return s
}

// Rounded returns a polygon grown by a radius all round, so that its corners are round.
// For a circle or a capsule it replaces the radius, and it makes a segment a capsule.
func (s Shape) Rounded(radius fixed.Num) Shape {
	if s.radius = radius; s.kind == segment && radius != zero {
		s.kind = round
	}
	return s
}

// Outline returns the shape as all that lies within a radius of some points: one
// for a circle, two for a capsule or a segment, and more for a polygon.
func (s *Shape) Outline() (points []fixed.Vec2, radius fixed.Num) {
	return s.points[:min(s.count, maxCorners)], s.radius
}

func (s *Shape) stored() []fixed.Vec2 {
	if s.kind == link {
		return s.points[:4]
	}
	return s.points[:min(s.count, maxCorners)]
}

// check accepts a shape whose points lie within a limit of the origin.
func (s *Shape) check(limit int64) error {
	switch {
	case s.kind == 0:
		return errors.New("it is empty; make it with Circle, Capsule, Box, Polygon, Segment or Chain")
	case s.kind == link && s.count < 2:
		return errors.New("a chain needs at least 2 points")
	case s.kind == link && s.radius != zero:
		return errors.New("a chain cannot be rounded; use capsules")
	case s.kind == polygon && (s.count < 3 || s.count > maxCorners):
		return fmt.Errorf("a polygon needs 3 to %d corners; split a larger one", maxCorners)
	}
	for _, p := range s.stored() {
		if err := checkPoint("a point", p, limit); err != nil {
			return err
		}
	}
	return cmp.Or(s.checkSize(), s.checkConvex(), checkUpTo("density", s.Density, maxMass),
		checkUpTo("friction", s.Friction, maxFriction), checkUpTo("restitution", s.Restitution, 1),
		checkSigned("a conveyor's speed", s.Conveyor, maxSpeed), checkPoint("the one-way direction", s.OneWay, maxExtent))
}

func (s *Shape) checkSize() error {
	points, radius := s.Outline()
	if s.kind == round || s.radius != zero {
		if err := checkRange("radius", radius, minRadius, fixed.Int(maxExtent/2)); err != nil {
			return err
		}
	}
	if len(points) == 1 {
		return nil
	}
	for i, p := range points {
		if length := points[(i+1)%len(points)].Distance(p); length.WrappingAdd(leeway).Less(minSize) || fixed.Int(maxExtent).Less(length.WrappingSub(leeway)) {
			return checkRange(fmt.Sprintf("the length of the edge from %v", p), length, minSize, fixed.Int(maxExtent))
		}
	}
	return nil
}

// checkConvex wants every corner well inside every edge that it is not on.
func (s *Shape) checkConvex() error {
	if s.kind != polygon {
		return nil
	}
	points, _ := s.Outline()
	for i, p := range points {
		along, depth := points[(i+1)%len(points)].WrappingSub(p).Normalize(), zero
		for j := 2; j < len(points); j++ {
			corner := points[(i+j)%len(points)]
			inside := along.Cross(corner.WrappingSub(p))
			if inside.Less(leeway) {
				return fmt.Errorf("the polygon is not convex: corner %v is in line with the edge from %v, or beyond it", corner, p)
			}
			depth = depth.Max(inside)
		}
		if depth.Less(minRadius) {
			return fmt.Errorf("the polygon is only %v m thick; use a segment", depth)
		}
	}
	return nil
}
