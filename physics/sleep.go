package physics

//isotick:allow-floats see package geom

import (
	"math"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
)

// restState holds the contacts that a step need not look at. Its lists are made when
// they are first needed.
type restState struct {
	sensed  ecs.List[contact] // the overlaps with sensors, in the order of their keys
	islands ecs.List[island]
	vacant  uint64 // the place of an island that is not in use, plus one
	shapes  uint64 // a digest of all that bodies have been given, by which a cache knows them again
}

// An island is the contacts of bodies that fell asleep together.
type island struct {
	contacts ecs.List[contact]
	// mark is a digest of who touches whom, by which a cache knows the island again. In one
	// that is not in use, it is the place of the next such, plus one.
	mark uint64
}

// A body's island is a place in the list plus firstIsland, so that zero is none.
const firstIsland = 1

// countIdle returns for how long a mover has been coming to rest. A slow body that keeps
// its speed, or gains some, would go on moving, and so loses time from its count.
func (t *stepper) countIdle(i int32, b *Body) fixed.Num {
	from, v, travel, reach := &t.starts[i], &t.env.Velocities[i], &t.knots[t.subSteps][i], geom.Float(b.reach)
	speed := linear(v).Stride() + geom.Mul(math.Abs(float64(v.Turn)), reach)
	// Being pushed out of an overlap leaves no velocity behind, and counts half.
	moved := (linear(travel).Stride() + geom.Mul(math.Abs(float64(travel.Turn)), reach)) / t.dt
	if speed > settleSpeed || moved > 2*settleSpeed {
		return zero
	}
	before := linear(&from.velocity).Stride() + geom.Mul(math.Abs(float64(from.velocity.Turn)), reach)
	idle, still := geom.Float(from.idle), 0.0
	if t.taken[i] != 0 && !from.driven {
		still = stillSpeed
	}
	if speed <= still || geom.Mul(before-speed, settleTime) > geom.Mul(speed, t.dt) {
		return geom.Fixed(geom.Min(idle+t.dt, 2*sleepDelay))
	}
	return geom.Fixed(geom.Max(idle-t.dt/4, 0))
}

// fallAsleep stops each island whose bodies have all been idle for long enough, and
// takes its contacts out of the step's.
func (t *stepper) fallAsleep() {
	t.restless = resized(t.restless, len(t.movers))
	drowsy := false
	for i := 1; i < len(t.movers); i++ {
		t.restless[i] = !t.starts[i].drowsy
		drowsy = drowsy || !t.restless[i]
	}
	if drowsy {
		if drowsy = t.findRestless(); drowsy {
			t.shelveContacts()
		}
	}
	for i := int32(1); i < int32(len(t.movers)); i++ {
		if t.isDynamic(i) && (!drowsy || t.restless[t.islandsOf.root(i)]) {
			continue
		}
		slot := t.movers[i].slot
		switch b := slot.body; {
		case b.motion == Dynamic:
			b.velocity, b.spin, b.island = fixed.Vec2{}, zero, t.shelves[t.islandsOf.root(i)]
		case b.velocity != fixed.Vec2{} || b.spin != zero || t.starts[i].walked:
			continue
		}
		// One that is not dynamic has had this step to wake what it touches.
		slot.body.asleep, slot.seen.island = true, slot.body.island
		t.index.setAwake(slot, false)
	}
}

// findRestless marks the root of each island that has a restless body, or touches one.
// It reports whether any island is left.
func (t *stepper) findRestless() bool {
	t.islandsOf.reset(len(t.movers))
	link := func(a, b int32) {
		switch {
		case t.isDynamic(a) && t.isDynamic(b):
			t.islandsOf.unite(a, b)
		case a != 0 && b != 0:
			t.restless[a], t.restless[b] = true, true
		}
	}
	for i := range t.touching {
		link(t.moversOf(&t.touching[i]))
	}
	for i := range t.joined {
		link(t.joined[i].a, t.joined[i].b)
	}
	for i := int32(1); i < int32(len(t.movers)); i++ {
		if t.restless[i] {
			t.restless[t.islandsOf.root(i)] = true
		}
	}
	for i := int32(1); i < int32(len(t.movers)); i++ {
		if t.islandsOf[i] == i && !t.restless[i] {
			return true
		}
	}
	return false
}

func (t *stepper) moversOf(c *contact) (a, b int32) {
	return t.index.slots[c.a.Index()].mover, t.index.slots[c.b.Index()].mover
}

func (t *stepper) shelveContacts() {
	t.shelves = resized(t.shelves, len(t.movers))
	clear(t.shelves)
	t.touching = slices.DeleteFunc(t.touching, func(c contact) bool {
		a, b := t.moversOf(&c)
		if !t.isDynamic(a) {
			a = b
		}
		root := t.islandsOf.root(a)
		if t.restless[root] {
			return false
		}
		if t.shelves[root] == 0 {
			t.shelves[root] = t.newIsland()
		}
		place := int(t.shelves[root] - firstIsland)
		shelf := t.known[place]
		shelf.mark = fold(shelf.mark, c.a.ID(), c.b.ID())
		t.contacts.Append(shelf.contacts, c)
		t.setIsland(place, shelf)
		return true
	})
}

func (t *stepper) newIsland() uint32 {
	rest := t.rest.Get()
	if rest.islands.IsZero() {
		rest.islands = t.islands.New(ecs.Entity{})
	}
	place := len(t.known)
	if rest.vacant != 0 {
		place = int(rest.vacant - 1)
		rest.vacant = t.known[place].mark
	} else {
		t.islands.Append(rest.islands, island{})
		t.known = append(t.known, island{})
	}
	t.setIsland(place, island{contacts: t.contacts.New(ecs.Entity{})})
	return firstIsland + uint32(place)
}

func (t *stepper) setIsland(place int, to island) {
	t.known[place] = to
	t.islands.Set(t.rest.Get().islands, place, to)
}
