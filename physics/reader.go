package physics

//isotick:allow-floats see package geom

import (
	"iter"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
)

// A Reader reads a space and cannot change it. It is for views and autopilots.
type Reader struct {
	Bodies ecs.ComponentReader[Body]
	Joints ecs.ComponentReader[Joint]

	state     ecs.ResourceReader[spaceState]
	shapes    shapeReader
	contacts  ecs.ListsReader[contact]
	world     ecs.Reader
	revision2 bool // or later
}

// NewReader looks the space up. It panics if the world has none.
func NewReader(r ecs.Reader) *Reader {
	return &Reader{
		ecs.ReadComponent[Body](r, bodiesName), ecs.ReadComponent[Joint](r, jointsName),
		ecs.ReadResource[spaceState](r, stateName), newShapeReader(r), ecs.ReadLists[contact](r, contactsName), r,
		slices.ContainsFunc(r.Parts(), func(p ecs.Part) bool { return p.Name == restName }),
	}
}

// Shapes yields a body's shapes with their numbers.
func (r *Reader) Shapes(b *Body) iter.Seq2[int, Shape] { return r.shapes.all(b) }

// Anchors returns where a joint holds each of its bodies, or false if one is gone.
func (r *Reader) Anchors(j *Joint) (onA, onB fixed.Vec2, ok bool) {
	a, okA := r.Bodies.Get(j.a)
	b, okB := r.Bodies.Get(j.b)
	if j.kind == Mouse {
		return j.anchorA, b.toWorld(j.anchorB), okB
	}
	return a.toWorld(j.anchorA), b.toWorld(j.anchorB), okA && okB
}

// Character returns the character that an entity is, if it is one.
func (r *Reader) Character(e ecs.Entity) (Character, bool) {
	if !r.revision2 {
		return Character{}, false
	}
	return ecs.ReadComponent[Character](r.world, charactersName).Get(e)
}

// Touches yields the shapes that touched in the last step, or when they fell asleep.
func (r *Reader) Touches() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		lists := []ecs.List[contact]{r.state.Get().contacts}
		if r.revision2 {
			rest := ecs.ReadResource[restState](r.world, restName).Get()
			lists = append(lists, rest.sensed)
			for _, island := range ecs.ReadLists[island](r.world, islandsName).All(rest.islands) {
				lists = append(lists, island.contacts)
			}
		}
		for _, list := range lists {
			for _, c := range r.contacts.All(list) {
				if !yield(c.touch()) {
					return
				}
			}
		}
	}
}

// Points yields where two shapes touch now, each with the normal from A to B.
func (r *Reader) Points(t Touch) iter.Seq2[fixed.Vec2, fixed.Vec2] {
	return func(yield func(point, normal fixed.Vec2) bool) {
		var a, b geom.Hull
		var m geom.Manifold
		if r.pose(&a, t.A) && r.pose(&b, t.B) {
			m.Touch(&a, &b, foresee)
		}
		for _, p := range m.Points[:m.Count] {
			if p.Gap <= foresee && !yield(p.At.Fixed(), m.Normal.Fixed()) {
				return
			}
		}
	}
}

func (r *Reader) pose(h *geom.Hull, part Part) bool {
	b, ok := r.Bodies.Get(part.Body)
	if !ok || int(part.Shape) >= r.shapes.count(&b) {
		return false
	}
	shape := r.shapes.at(&b, int(part.Shape))
	var local geom.Hull
	shape.setHull(&local, b.offset)
	h.Pose(&local, geom.NewVec(b.center), geom.Direction(geom.Float(b.angle)))
	return true
}
