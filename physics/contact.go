package physics

//isotick:allow-floats see package geom

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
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

// A contact is the state of two shapes that touch. The world keeps them in lists,
// each in the order of their keys.
type contact struct {
	a, b           ecs.Entity
	shapeA, shapeB uint16
	edges          uint16 // as in the manifold
	sensor         uint16 // 0 or 1, as wide as leaves no padding
	impulses       contactImpulses
}

// contactImpulses are those of the last sub-step, as the acceleration that each gives
// the two bodies' centres against each other.
type contactImpulses struct {
	normal   [2]fixed.Num
	friction fixed.Num
}

func (c *contact) key() pairKey { return pairKey{shapeKey(c.a, c.shapeA), shapeKey(c.b, c.shapeB)} }
func (c *contact) touch() Touch {
	return Touch{Part{c.a, c.shapeA}, Part{c.b, c.shapeB}, c.sensor != 0}
}

func (c *contact) joins(d *contact) bool {
	return c.a == d.a && c.b == d.b && c.shapeA == d.shapeA && c.shapeB == d.shapeB
}

func contactBefore(c, d *contact) bool { return c.key().before(d.key()) }

func newContact(p, q *proxy) contact {
	if q.key < p.key {
		p, q = q, p
	}
	c := contact{a: p.entity, b: q.entity, shapeA: uint16(p.key), shapeB: uint16(q.key)}
	if p.sensor || q.sensor {
		c.sensor = 1
	}
	return c
}

// newHit takes the normal from p to q.
func newHit(p, q *proxy, at, normal geom.Vec, speed float64) Hit {
	if q.key < p.key {
		normal = normal.Neg()
	}
	c := newContact(p, q)
	return Hit{c.touch(), at.Fixed(), normal.Fixed(), geom.Fixed(speed)}
}

// sortContacts also drops any that is there twice.
func sortContacts(contacts []contact) []contact {
	slices.SortStableFunc(contacts, func(c, d contact) int { return c.key().compare(d.key()) })
	return slices.CompactFunc(contacts, func(c, d contact) bool { return c.joins(&d) })
}

// seek returns the place of the first contact whose key is not before one.
func seek(contacts []contact, key pairKey) int {
	at, _ := slices.BinarySearchFunc(contacts, key, func(c contact, key pairKey) int { return c.key().compare(key) })
	return at
}

// includes reports whether a list has a contact between the same shapes.
func includes(contacts []contact, c *contact) bool {
	at := seek(contacts, c.key())
	return at < len(contacts) && contacts[at].joins(c)
}

// finishContacts makes the state of the pairs that touch, and their hits.
func (t *stepper) finishContacts(work *part) {
	work.touching, work.hits = work.touching[:0], work.hits[:0]
	for i := work.from; i < work.to; i++ {
		c, r := &t.constraints[i], &t.env.Records[i+1]
		if !c.present || !c.touching && r.Give == 0 {
			continue
		}
		p := &t.pairs[i]
		work.touching = append(work.touching, contact{})
		state := &work.touching[len(work.touching)-1]
		state.a, state.b, state.shapeA, state.shapeB, state.edges = c.entities[0], c.entities[1], uint16(p.key.a), uint16(p.key.b), uint16(c.edges)
		state.impulses.normal[0] = t.kept(r.Impulses[0])
		state.impulses.normal[1] = t.kept(r.Impulses[1])
		state.impulses.friction = t.kept(r.Impulses[2])
		if c.hitSpeed == 0 {
			continue
		}
		// The arms of the normal and the tangent say where the point is.
		normal, spot := geom.Vec{X: float64(r.NormalX), Y: float64(r.NormalY)}, spots(r)[c.hitPoint]
		lever := normal.Right().Scale(float64(spot.ArmB)).Sub(normal.Scale(float64(r.TangentArmB)))
		center := t.movers[c.b].center.Add(t.movers[c.b].shift.Scale(c.when))
		work.hits = append(work.hits, newHit(p.a, p.b, center.Add(lever), normal, float64(c.hitSpeed)))
	}
}

// reportContacts gathers the contacts that finishContacts and confining have made, and
// emits their events.
func (t *stepper) reportContacts() {
	parts := t.parts[:t.split]
	t.touching, parts[0].touching = parts[0].touching, t.touching[:0]
	for i := range parts {
		t.touching = append(t.touching, parts[i].touching...)
	}
	late := slices.DeleteFunc(sortContacts(t.lateContacts), func(c contact) bool { return includes(t.touching, &c) })
	t.touching = merge(t.touching, late, contactBefore)
	t.reportChanges(t.old, t.touching)
	for i := range parts {
		for _, hit := range parts[i].hits {
			t.Hits.Emit(t.tick, hit)
		}
	}
	for _, hit := range t.lateHits {
		t.Hits.Emit(t.tick, hit)
	}
}

// reportChanges emits the differences between two lists, and reports whether there are any.
func (t *stepper) reportChanges(old, now []contact) (changed bool) {
	for len(old) > 0 || len(now) > 0 {
		switch {
		case len(old) > 0 && len(now) > 0 && old[0].joins(&now[0]):
			old, now = old[1:], now[1:]
			continue
		case len(old) == 0 || len(now) > 0 && contactBefore(&now[0], &old[0]):
			t.Began.Emit(t.tick, now[0].touch())
			now = now[1:]
		default:
			t.Ended.Emit(t.tick, old[0].touch())
			old = old[1:]
		}
		changed = true
	}
	return changed
}

func (t *stepper) storeContacts() {
	if list := t.state.Get().contacts; len(t.touching)+t.contacts.Len(list) > 0 {
		copy(t.contacts.Resize(list, len(t.touching)), t.touching)
	}
}
