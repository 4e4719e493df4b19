package physics

import (
	"iter"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A storedShape is a Shape as the world keeps it. Most have four points or fewer,
// and room for the rest would be an eighth of a snapshot.
type storedShape struct {
	density, friction, restitution, radius fixed.Num

	points [4]fixed.Vec2
	// more has the rest of the points. If the shape is one-way or a conveyor, the
	// direction and then the speed follow.
	more   ecs.List[storedPoint]
	filter Filter
	sensor bool
	kind   shapeKind
	count  uint16
}

// A storedPoint leaves lists of plain points to the game.
type storedPoint fixed.Vec2

func (s *Shape) hasSurface() bool { return s.OneWay != fixed.Vec2{} || s.Conveyor != zero }

// storeShapes replaces the shapes of an entity's body.
func (s *Space) storeShapes(e ecs.Entity, b *Body, shapes []Shape) {
	s.noteShapes(e, shapes)
	s.noteEdit(e)
	for _, old := range s.shapes.All(b.shapes) {
		s.points.Free(old.more)
	}
	s.shapes.Free(b.shapes)
	b.shapes = s.shapes.New(e)
	for _, shape := range shapes {
		stored := storedShape{
			density: shape.Density, friction: shape.Friction, restitution: shape.Restitution, radius: shape.radius,
			filter: shape.Filter, sensor: shape.Sensor, kind: shape.kind, count: shape.count,
		}
		points := shape.stored()
		if points = points[copy(stored.points[:], points):]; len(points) > 0 || shape.hasSurface() {
			stored.more = s.points.New(e)
		}
		for _, p := range points {
			s.points.Append(stored.more, storedPoint(p))
		}
		if shape.hasSurface() {
			s.points.Append(stored.more, storedPoint(shape.OneWay), storedPoint{X: shape.Conveyor})
		}
		s.shapes.Append(b.shapes, stored)
	}
}

// A shapeReader puts stored shapes together again.
type shapeReader struct {
	shapes ecs.ListsReader[storedShape]
	points ecs.ListsReader[storedPoint]
}

func newShapeReader(r ecs.Reader) shapeReader {
	return shapeReader{ecs.ReadLists[storedShape](r, shapesName), ecs.ReadLists[storedPoint](r, pointsName)}
}

func (r *shapeReader) count(b *Body) int { return r.shapes.Len(b.shapes) }

func (r *shapeReader) at(b *Body, number int) Shape {
	stored := r.shapes.At(b.shapes, number)
	shape := Shape{
		Density: stored.density, Friction: stored.friction, Restitution: stored.restitution, radius: stored.radius,
		Filter: stored.filter, Sensor: stored.sensor, kind: stored.kind, count: stored.count,
	}
	rest := shape.points[copy(shape.points[:], stored.points[:]):]
	more, points := r.points.Len(stored.more), max(len(shape.stored())-len(stored.points), 0)
	for i := range min(more, points) {
		rest[i] = fixed.Vec2(r.points.At(stored.more, i))
	}
	if more == points+2 {
		shape.OneWay, shape.Conveyor = fixed.Vec2(r.points.At(stored.more, points)), r.points.At(stored.more, points+1).X
	}
	return shape
}

func (r *shapeReader) all(b *Body) iter.Seq2[int, Shape] {
	return func(yield func(int, Shape) bool) {
		for i := range r.count(b) {
			if !yield(i, r.at(b, i)) {
				return
			}
		}
	}
}
