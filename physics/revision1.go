package physics

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/rev1"
	"github.com/isotick/isotick/sim"
)

// This file runs the frozen physics of engine revision 1. Its invariant: Body, Joint and
// contact have the layouts of their namesakes in package rev1. Stored files fix those
// layouts anyway, and a test compares them.

func laidOver[To, From any](value *From) *To { return (*To)(unsafe.Pointer(value)) }

func (s *Space) onRevision1() bool { return s.rest == nil }

// needsRevision2 refuses something that is used, if revision 1 lacks it.
func (s *Space) needsRevision2(used bool, what string) error {
	if used && s.onRevision1() {
		return fmt.Errorf("%s needs engine revision 2; add a version of the rules that names it", what)
	}
	return nil
}

func (s *Space) checkShapes(shapes []Shape) error {
	isNew := func(shape Shape) bool { return shape.hasSurface() || shape.kind == polygon && shape.radius != zero }
	return s.needsRevision2(slices.ContainsFunc(shapes, isNew), "a one-way, conveyor or rounded shape")
}

func (s *Shape) frozen() *rev1.Shape {
	return &rev1.Shape{
		Points: s.points, Count: int(s.count), Radius: s.radius, Friction: s.Friction, Restitution: s.Restitution,
		Layers: s.Filter.Layers, Ignores: s.Filter.Ignores, Group: s.Filter.Group, Sensor: s.Sensor, Link: s.kind == link,
	}
}

func (s *Space) stepRevision1(step *sim.Step) {
	for e, row := range s.everyJoint.All() {
		if j := row.Get(); !s.Bodies.Has(j.a) || !s.Bodies.Has(j.b) {
			s.world.Destroy(e)
		}
	}
	state := s.state.Get()
	s.index.watch.edited = nil // queries on this revision always ask the watchers
	touch := func(c *rev1.Contact) Touch { return laidOver[contact](c).touch() }
	w := rev1.World{
		DT: step.DT, Gravity: state.gravity, SubSteps: int(state.subSteps), Sleep: state.sleep,
		Began: func(c *rev1.Contact) { s.Began.Emit(step, touch(c)) },
		Ended: func(c *rev1.Contact) { s.Ended.Emit(step, touch(c)) },
		Hit: func(c *rev1.Contact, point, normal fixed.Vec2, speed fixed.Num) {
			s.Hits.Emit(step, Hit{touch(c), point, normal, speed})
		},
	}
	for e, row := range s.everyBody.All() {
		entry := rev1.Entry{Entity: e, Body: laidOver[rev1.Body](row.Get())}
		for _, shape := range s.shapeReader.all(row.Get()) {
			entry.Shapes = append(entry.Shapes, *shape.frozen())
		}
		w.Bodies = append(w.Bodies, entry)
	}
	for _, row := range s.everyJoint.All() {
		w.Joints = append(w.Joints, laidOver[rev1.Joint](row.Get()))
	}
	for _, c := range s.contacts.All(state.contacts) {
		w.Contacts = append(w.Contacts, *laidOver[rev1.Contact](&c))
	}
	touching := w.Step()
	stored := s.contacts.Resize(state.contacts, len(touching))
	for i := range stored {
		stored[i] = *laidOver[contact](&touching[i])
	}
}

// leaveRevision1 converts a state that was loaded by name. Revision 1 names islands in
// another way, has impulses in other units, and keeps all contacts in one list. So
// everything wakes and finds its impulses again, but no touch begins a second time.
func (s *Space) leaveRevision1(*ecs.Saved) error {
	for _, row := range s.everyBody.All() {
		if b := row.Get(); b.motion == Dynamic {
			b.island, b.asleep, b.idle = 0, false, zero
		}
	}
	for _, row := range s.everyJoint.All() {
		row.Get().impulses = jointImpulses{}
	}
	var bySensor [2][]contact
	list := s.state.Get().contacts
	for _, c := range s.contacts.All(list) {
		c.impulses = contactImpulses{}
		bySensor[min(c.sensor, 1)] = append(bySensor[min(c.sensor, 1)], c)
	}
	copy(s.contacts.Resize(list, len(bySensor[0])), bySensor[0])
	*s.rest.Get() = restState{shapes: uint64(s.world.Hash())}
	s.storeSensed(bySensor[1])
	return nil
}

func (s *Space) frozenBody(p *proxy) *rev1.Body {
	b, _ := s.Bodies.Read(p.slot.entity)
	return laidOver[rev1.Body](&b)
}

// castRevision1 takes a ray as a shape of one point.
func (s *Space) castRevision1(shape *Shape, by fixed.Vec2, candidates []*proxy) (first Cast) {
	for _, p := range candidates {
		share, point, normal, ok := rev1.Cast(shape.frozen(), by, s.frozenBody(p), p.shape.frozen())
		if ok && (first.Body.IsZero() || share.Less(first.Share)) {
			first = Cast{p.part(), point, normal, share}
		}
	}
	return first
}

func (s *Space) overlapsRevision1(shape *Shape, p *proxy) bool {
	return rev1.Overlap(shape.frozen(), s.frozenBody(p), p.shape.frozen())
}
