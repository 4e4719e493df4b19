package rev1

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A World is what a step reads, changes and reports to.
type World struct {
	DT       fixed.Num
	Gravity  fixed.Vec2
	SubSteps int
	Sleep    bool
	// Bodies and Joints are in the order of a query. Each joint has both its bodies.
	Bodies   []Entry
	Joints   []*Joint
	Contacts []Contact

	Began, Ended func(*Contact)
	Hit          func(c *Contact, point, normal fixed.Vec2, speed fixed.Num)
}

// An Entry is one body.
type Entry struct {
	Entity ecs.Entity
	Body   *Body
	Shapes []Shape
}

type space struct {
	*World
	slots       []*slot
	byEntity    map[ecs.Entity]*slot
	statics     []*proxy
	joined      []joined
	apart       []uint64 // sorted keys of bodies that a joint keeps from colliding
	constraints []constraint
	touching    []Contact
	solver      solver
}

// A slot is what is known of one body.
type slot struct {
	body          *Body
	entity        ecs.Entity
	motion        uint8
	awake         bool
	mover, joints int32
	colours       uint32
	center        fixed.Vec2 // when the step began
	angle, mass   fixed.Num
	lever         fixed.Num // 1/gyration, or zero if it cannot turn
	depth         fixed.Num // of its thinnest solid shape
	proxies       []*proxy
}

// A proxy is what is known of one shape.
type proxy struct {
	*Shape
	slot        *slot
	key         uint64
	local, hull hull // about the body's centre, and in the world
	tight       box
}

func newProxy(b *Body, shape *Shape) *proxy {
	p := &proxy{Shape: shape, local: newHull(shape, b.offset)}
	p.hull.pose(&p.local, b.center, fixed.NewRot(b.angle))
	p.tight = p.hull.bounds().grown(half(foresee))
	return p
}

func shapeKey(e ecs.Entity, number uint16) uint64 { return uint64(e.Index())<<16 | uint64(number) }

// Step advances the world by a tick, and returns its contacts.
func (w *World) Step() []Contact {
	s := &space{World: w, byEntity: map[ecs.Entity]*slot{}}
	proxies := s.gatherBodies()
	s.gatherJoints()
	s.findPairs(proxies)
	s.collide()
	s.solver.begin(w.DT, w.SubSteps, w.Gravity, s.slots)
	s.solver.addJoints(s.joined)
	s.matchContacts()
	s.solver.run()
	s.finishContacts()
	s.moveBodies(w.Sleep)
	s.fallAsleep()
	return s.touching
}

func (s *space) gatherBodies() (all []*proxy) {
	for _, e := range s.Bodies {
		b := e.Body
		slot := &slot{body: b, entity: e.Entity, motion: b.motion, center: b.center, angle: b.angle, mass: b.mass, depth: fixed.Int(maxExtent)}
		for i := range e.Shapes {
			p := newProxy(b, &e.Shapes[i])
			p.slot, p.key = slot, shapeKey(e.Entity, uint16(i))
			if slot.proxies = append(slot.proxies, p); !p.Sensor {
				slot.depth = slot.depth.Min(p.local.depth())
			}
		}
		s.slots, s.byEntity[e.Entity], all = append(s.slots, slot), slot, append(all, slot.proxies...)
		if b.motion == static {
			s.statics = append(s.statics, slot.proxies...)
		}
	}
	return all
}

// gatherJoints also wakes the bodies that have lost one.
func (s *space) gatherJoints() {
	for _, j := range s.Joints {
		a, b := s.byEntity[j.a], s.byEntity[j.b]
		a.joints++
		b.joints++
		if s.joined = append(s.joined, joined{j, a, b}); !j.collide {
			s.apart = append(s.apart, bodiesKey(a, b))
		}
	}
	slices.Sort(s.apart)
	for _, slot := range s.slots {
		if slot.body.joints != uint8(slot.joints) {
			slot.body.joints = uint8(slot.joints)
			slot.disturb()
		}
	}
}

// findPairs sweeps along X for the shapes whose boxes overlap, and puts the pairs in
// the order of their keys.
func (s *space) findPairs(proxies []*proxy) {
	slices.SortStableFunc(proxies, func(p, q *proxy) int { return p.tight.low.X.Cmp(q.tight.low.X) })
	var pairs [][2]*proxy
	for i, p := range proxies {
		for _, q := range proxies[i+1:] {
			if p.tight.high.X.Less(q.tight.low.X) {
				break
			}
			switch {
			case !p.tight.overlaps(&q.tight) || !mayMeet(p, q) || s.keptApart(p.slot, q.slot):
			case p.key < q.key:
				pairs = append(pairs, [2]*proxy{p, q})
			default:
				pairs = append(pairs, [2]*proxy{q, p})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q [2]*proxy) int {
		return cmp.Or(cmp.Compare(p[0].key, q[0].key), cmp.Compare(p[1].key, q[1].key))
	})
	s.constraints = make([]constraint, len(pairs))
	for i, pair := range pairs {
		c := &s.constraints[i]
		c.p, c.q, c.a, c.b, c.sensor = pair[0], pair[1], pair[0].slot, pair[1].slot, pair[0].Sensor || pair[1].Sensor
	}
}

func mayMeet(p, q *proxy) bool {
	a, b := p.slot.motion, q.slot.motion
	switch {
	case p.slot == q.slot || !p.meets(q.Shape):
		return false
	case p.Sensor || q.Sensor:
		return p.Sensor != q.Sensor && (a != static || b != static)
	}
	return a == dynamic || b == dynamic
}

// collide finds the manifolds of the pairs in which something is awake. What they touch
// wakes, which brings in more pairs.
func (s *space) collide() {
	for sleepers, woke := s.wakeIslands(), true; woke; {
		for i := range s.constraints {
			switch c := &s.constraints[i]; {
			case c.present != 0 || !c.a.awake && !c.b.awake:
			case !c.sensor:
				c.collide(&c.p.hull, &c.q.hull)
			case overlap(&c.p.hull, &c.q.hull):
				c.present = 1
			}
		}
		s.disturbSleepers()
		before := sleepers
		sleepers = s.wakeIslands()
		woke = sleepers < before
	}
}

func (c *Contact) compare(now *constraint) int {
	return cmp.Or(cmp.Compare(shapeKey(c.a, c.shapeA), now.p.key), cmp.Compare(shapeKey(c.b, c.shapeB), now.q.key))
}

// matchContacts makes this step's contacts from its manifolds. Those that go on keep
// their impulses, and the others are reported.
func (s *space) matchContacts() {
	old := s.Contacts
	for i := range s.constraints {
		now := &s.constraints[i]
		if now.present == 0 {
			continue
		}
		for ; len(old) > 0 && old[0].compare(now) < 0; old = old[1:] {
			s.keepOrEnd(&old[0])
		}
		c := Contact{a: now.a.entity, b: now.b.entity, shapeA: uint16(now.p.key), shapeB: uint16(now.q.key), edges: uint16(now.edges)}
		if now.sensor {
			c.sensor = 1
		}
		began := true
		if len(old) > 0 && old[0].compare(now) == 0 {
			if began = old[0].a != c.a || old[0].b != c.b || old[0].sensor != c.sensor; began {
				s.end(&old[0])
			} else if old[0].edges == c.edges {
				c.impulses = old[0].impulses
			}
			old = old[1:]
		}
		if now.contact, s.touching = len(s.touching), append(s.touching, c); began {
			s.Began(&s.touching[now.contact])
		}
		if !now.sensor {
			colour := s.solver.colourFor(now.a, now.b)
			colour.contacts, s.solver.contacts = append(colour.contacts, now), append(s.solver.contacts, now)
			s.solver.prepare(now, &c.impulses)
		}
	}
	for i := range old {
		s.keepOrEnd(&old[i])
	}
}

// keepOrEnd deals with a contact that has no manifold in this step.
func (s *space) keepOrEnd(c *Contact) {
	if a, b := s.byEntity[c.a], s.byEntity[c.b]; a != nil && b != nil && !a.awake && !b.awake {
		s.touching = append(s.touching, *c)
	} else {
		s.end(c)
	}
}

func (s *space) end(c *Contact) {
	if s.Ended(c); c.sensor == 0 {
		s.byEntity[c.a].disturb()
		s.byEntity[c.b].disturb()
	}
}
