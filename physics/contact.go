package physics

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// A Part is one shape of one body.
type Part struct {
	Body  ecs.Entity
	Shape uint16 // its number among the body's
}

// A Touch is two shapes that meet. A's body has the lower entity index.
type Touch struct {
	A, B   Part
	Sensor bool // one of them is
}

// Other returns what a body touches, or false if it is neither of the two.
func (t Touch) Other(body ecs.Entity) (Part, bool) {
	switch body {
	case t.A.Body:
		return t.B, true
	case t.B.Body:
		return t.A, true
	}
	return Part{}, false
}

// A Hit is two shapes meeting at more than 1 m/s.
type Hit struct {
	Touch
	Point  fixed.Vec2
	Normal fixed.Vec2 // from A to B
	Speed  fixed.Num  // of their approach along it
}

// A contact is the state of two shapes that touch. The world keeps them in one
// list, in the order of their keys.
type contact struct {
	a, b           ecs.Entity
	shapeA, shapeB uint16
	edges          uint16 // as in the manifold
	sensor         uint16 // 0 or 1, as wide as leaves no padding
	impulses       contactImpulses
}

// contactImpulses are those of the last sub-step, in the units of a [row].
type contactImpulses struct {
	normal   [2]fixed.Num
	friction fixed.Num
}

func (c *contact) key() pairKey { return pairKey{shapeKey(c.a, c.shapeA), shapeKey(c.b, c.shapeB)} }
func (c *contact) touch() Touch {
	return Touch{Part{c.a, c.shapeA}, Part{c.b, c.shapeB}, c.sensor != 0}
}

// pairsPerJob is enough work to be worth handing to another worker.
const pairsPerJob = 512

// collide finds the manifolds of the pairs in which something is awake. What
// they touch wakes, which brings in more pairs.
func (s *Space) collide() {
	s.constraints = slices.Grow(s.constraints[:0], len(s.pairs))[:len(s.pairs)]
	for sleepers, woke := s.wakeIslands(), true; woke; {
		s.workers.Run(s.world.Workers(), (len(s.pairs)+pairsPerJob-1)/pairsPerJob, s.collideJob)
		if sleepers == 0 {
			return
		}
		s.disturbSleepers()
		before := sleepers
		sleepers = s.wakeIslands()
		woke = sleepers < before
	}
}

func (s *Space) collideSome(job int) {
	for i := job * pairsPerJob; i < min((job+1)*pairsPerJob, len(s.pairs)); i++ {
		a, b, c := s.pairs[i].a, s.pairs[i].b, &s.constraints[i]
		switch c.present = 0; {
		case !a.tight.overlaps(&b.tight) || !a.slot.awake && !b.slot.awake || s.keptApart(a.slot, b.slot):
			continue
		case !a.sensor && !b.sensor:
			c.collide(&a.hull, &b.hull)
		case overlap(&a.hull, &b.hull):
			c.present, c.edges = 1, 0
		}
		c.a, c.b, c.sensor = a.slot, b.slot, a.sensor || b.sensor
		c.friction, c.restitution = a.friction.WrappingMul(b.friction), a.restitution.Max(b.restitution)
	}
}

// matchContacts makes this step's contacts from its manifolds. Those that go on
// keep their impulses, and the others are reported.
func (s *Space) matchContacts(step *sim.Step) {
	old := s.contacts.Items(s.state.Get().contacts)
	s.touching = s.touching[:0]
	for i := range s.pairs {
		p, now := &s.pairs[i], &s.constraints[i]
		if now.present == 0 {
			continue
		}
		for ; len(old) > 0 && old[0].key().before(p.key); old = old[1:] {
			s.keepOrEnd(step, &old[0])
		}
		s.touching = append(s.touching, contact{})
		c := &s.touching[len(s.touching)-1]
		c.a, c.b, c.shapeA, c.shapeB, c.edges = now.a.entity, now.b.entity, uint16(p.key.a), uint16(p.key.b), uint16(now.edges)
		if now.sensor {
			c.sensor = 1
		}
		began := true
		if len(old) > 0 && old[0].key() == p.key {
			if began = old[0].a != c.a || old[0].b != c.b || old[0].sensor != c.sensor; began {
				s.end(step, &old[0])
			} else if old[0].edges == c.edges {
				c.impulses = old[0].impulses
			}
			old = old[1:]
		}
		if began {
			s.Began.Emit(step, c.touch())
		}
		if !now.sensor {
			s.solver.addContact(now, len(s.touching)-1)
		}
	}
	for i := range old {
		s.keepOrEnd(step, &old[i])
	}
}

// keepOrEnd deals with a contact that has no manifold in this step.
func (s *Space) keepOrEnd(step *sim.Step, c *contact) {
	if a, b := s.index.find(c.a), s.index.find(c.b); a != nil && b != nil && !a.awake && !b.awake {
		s.touching = append(s.touching, *c)
	} else {
		s.end(step, c)
	}
}

func (s *Space) end(step *sim.Step, c *contact) {
	if s.Ended.Emit(step, c.touch()); c.sensor == 0 {
		s.index.find(c.a).disturb()
		s.index.find(c.b).disturb()
	}
}
