package physics

import (
	"iter"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A Reader reads a space and cannot change it. It is for views and autopilots.
type Reader struct {
	Bodies ecs.ComponentReader[Body]
	Joints ecs.ComponentReader[Joint]

	state    ecs.ResourceReader[spaceState]
	shapes   shapeReader
	contacts ecs.ListsReader[contact]
}

// NewReader looks the space up. It panics if the world has none.
func NewReader(r ecs.Reader) *Reader {
	return &Reader{
		ecs.ReadComponent[Body](r, bodiesName), ecs.ReadComponent[Joint](r, jointsName),
		ecs.ReadResource[spaceState](r, stateName), newShapeReader(r), ecs.ReadLists[contact](r, contactsName),
	}
}

// Shapes yields a body's shapes with their numbers.
func (r *Reader) Shapes(b *Body) iter.Seq2[int, Shape] { return r.shapes.all(b) }

// Anchors returns where a joint holds each of its bodies, or false if one is gone.
func (r *Reader) Anchors(j *Joint) (onA, onB fixed.Vec2, ok bool) {
	a, okA := r.Bodies.Get(j.a)
	b, okB := r.Bodies.Get(j.b)
	return a.toWorld(j.anchorA), b.toWorld(j.anchorB), okA && okB
}

// Touches yields the shapes that touched in the last step.
func (r *Reader) Touches() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		for _, c := range r.contacts.All(r.state.Get().contacts) {
			if !yield(c.touch()) {
				return
			}
		}
	}
}

// Points yields where two shapes touch now, each with the normal from A to B.
func (r *Reader) Points(t Touch) iter.Seq2[fixed.Vec2, fixed.Vec2] {
	return func(yield func(point, normal fixed.Vec2) bool) {
		var a, b hull
		var m manifold
		if r.pose(&a, t.A) && r.pose(&b, t.B) {
			if near, other := a.bounds().grown(foresee), b.bounds(); near.overlaps(&other) {
				m.collide(&a, &b)
			}
		}
		for i, p := range m.points {
			if m.has(i) && !yield(p.at, m.normal) {
				return
			}
		}
	}
}

func (r *Reader) pose(h *hull, part Part) bool {
	b, ok := r.Bodies.Get(part.Body)
	if !ok || int(part.Shape) >= r.shapes.count(&b) {
		return false
	}
	shape := r.shapes.at(&b, int(part.Shape))
	local := newHull(&shape, b.offset)
	h.pose(&local, b.center, fixed.NewRot(b.angle))
	return true
}
