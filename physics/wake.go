package physics

//isotick:allow-floats see package geom

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/physics/internal/geom"
)

// waker is the stepper's room for waking bodies and putting them to sleep.
type waker struct {
	known []island // a copy of the world's, as of epoch
	epoch uint64
	begun bool

	woken    []*slot
	opened   []int     // the places of the islands that have been woken
	revived  []contact // their contacts
	orphans  []*jointLink
	restless []bool   // by mover
	shelves  []uint32 // the island of each root that falls asleep
}

// checkDoubts wakes what has lost a support or a joint, or lies with a body that was woken.
func (t *stepper) checkDoubts() {
	x, d := &t.index, &t.index.doubts
	t.revived = t.revived[:0]
	if !t.begun || t.epoch != t.world.Epoch() {
		t.begun, t.epoch = true, t.world.Epoch()
		t.recognize()
	}
	t.dropOrphans()
	for _, slot := range d.counts {
		if b, ok := t.Bodies.Read(slot.entity); ok && b.joints != uint8(len(slot.links)) {
			t.Bodies.Get(slot.entity).joints = uint8(len(slot.links))
			t.wake(slot)
		}
		slot.doubted = false
	}
	if len(d.places) > 0 {
		x.solids.still.Mend()
	}
	for _, place := range d.places {
		x.search(&x.solids.still, place, func(p *proxy) { d.islands = append(d.islands, p.slot.seen.island) })
	}
	if d.everything {
		for place := range t.known {
			d.islands = append(d.islands, firstIsland+uint32(place))
		}
	}
	slices.Sort(d.islands)
	// All are judged before any is woken, so that what is doubted makes no difference.
	for _, id := range slices.DeleteFunc(slices.Compact(d.islands), t.isSound) {
		t.open(id)
	}
	d.everything, d.islands, d.places, d.counts = false, d.islands[:0], d.places[:0], d.counts[:0]
	t.spread()
}

// recognize doubts the islands that a restore has changed.
func (t *stepper) recognize() {
	islands := t.islands.View(t.rest.Get().islands)
	for place := range islands {
		if place >= len(t.known) || t.known[place] != islands[place] {
			t.index.doubts.islands = append(t.index.doubts.islands, firstIsland+uint32(place))
		}
	}
	t.known = append(t.known[:0], islands...)
}

// dropOrphans destroys the joints that have lost a body.
func (t *stepper) dropOrphans() {
	x := &t.index
	t.orphans = t.orphans[:0]
	for _, l := range x.doubts.joints {
		if l.doubted = false; !l.entity.IsZero() && (x.find(l.a) == nil || x.find(l.b) == nil) {
			t.orphans = append(t.orphans, l)
		}
	}
	x.doubts.joints = x.doubts.joints[:0]
	slices.SortStableFunc(t.orphans, compareLinks)
	for _, l := range t.orphans {
		t.world.Destroy(l.entity)
	}
	if len(t.orphans) > 0 {
		t.refresh()
	}
}

// contactsOf returns those of an island, or none if there is no such island.
func (t *stepper) contactsOf(id uint32) []contact {
	if id < firstIsland || id-firstIsland >= uint32(len(t.known)) {
		return nil
	}
	return t.contacts.View(t.known[id-firstIsland].contacts)
}

// isSound reports whether all that an island's contacts touch is still there and still.
func (t *stepper) isSound(id uint32) bool {
	return !slices.ContainsFunc(t.contactsOf(id), func(c contact) bool { return !t.isStill(c.a) || !t.isStill(c.b) })
}

// open wakes an island. Its list stays until spread has finished.
func (t *stepper) open(id uint32) {
	contacts := t.contactsOf(id)
	if len(contacts) == 0 {
		return
	}
	place := int(id - firstIsland)
	t.opened, t.revived, t.known[place].contacts = append(t.opened, place), append(t.revived, contacts...), ecs.List[contact]{}
	for i := range contacts {
		t.wake(t.index.find(contacts[i].a))
		t.wake(t.index.find(contacts[i].b))
	}
}

// wake wakes a sleeping dynamic body, and leaves its neighbours to spread. It accepts nil.
func (t *stepper) wake(slot *slot) {
	if slot != nil && slot.motion == Dynamic && !slot.awake && slot.seen.island != switchedOff {
		t.Bodies.Get(slot.entity).wake()
		slot.awake, t.woken = true, append(t.woken, slot)
	}
}

// spread wakes all that the woken bodies touch or are joined to, and reports whether
// there were any. The order in which it does so changes nothing.
func (t *stepper) spread() bool {
	x := &t.index
	if len(t.woken) > 0 {
		x.solids.still.Mend()
	}
	for n := 0; n < len(t.woken); n++ {
		slot := t.woken[n]
		t.open(slot.seen.island)
		for _, l := range slot.links {
			t.wake(l.other(slot))
		}
		for _, p := range slot.proxies {
			x.search(&x.solids.still, p.swept, func(q *proxy) {
				if q.motion == Dynamic && !q.slot.awake && !p.sensor && mayMeet(p, q) {
					if a, b := ordered(p, q); geom.Near(&a.hull, &b.hull, grazing) {
						t.wake(q.slot)
					}
				}
			})
		}
	}
	for _, slot := range t.woken {
		x.setAwake(slot, true)
	}
	slices.Sort(t.opened)
	rest := t.rest.Get()
	for _, place := range t.opened {
		t.contacts.Free(t.islands.At(rest.islands, place).contacts)
		t.setIsland(place, island{mark: rest.vacant})
		rest.vacant = uint64(place + 1)
	}
	woke := len(t.woken) > 0
	t.woken, t.opened = t.woken[:0], t.opened[:0]
	return woke
}

func ordered(p, q *proxy) (first, second *proxy) {
	if q.key < p.key {
		return q, p
	}
	return p, q
}

// wakeJoinedSleepers wakes what is joined to a body that is awake.
func (t *stepper) wakeJoinedSleepers() {
	if t.index.joints == 0 || !t.index.rejoin {
		return
	}
	t.index.rejoin = false
	for _, slot := range t.index.awake {
		for _, l := range slot.links {
			if other := l.other(slot); slot.awake && !other.awake {
				t.wake(other)
			}
		}
	}
	t.spread()
}

// wakeTouched wakes what a body that is awake touches or is about to, and reports
// whether there was any.
func (t *stepper) wakeTouched() bool {
	m := &t.workers[0].meeting
	if !t.withSleepers {
		return false
	}
	t.withSleepers = false
	for i := range t.pairs {
		p := &t.pairs[i]
		if !p.hasSleeper() {
			continue
		}
		if t.withSleepers = true; p.a.slot.awake && p.b.slot.awake || !mayTouch(p.a, p.b) {
			continue
		}
		if clearance, ok := t.meet(m, p.a, p.b); ok && clearance == 0 && t.disturbs(p, m) {
			t.wake(p.a.slot)
			t.wake(p.b.slot)
		}
	}
	return t.spread()
}

// disturbs reports whether a meeting with a sleeper is reason to wake it. Scenery that has
// just been made or placed is one only if it overlaps.
func (t *stepper) disturbs(p *pair, m *geom.Meeting) bool {
	a, b := &t.movers[p.a.mover], &t.movers[p.b.mover]
	if p.a.motion != Dynamic && a.shift == (geom.Vec{}) && a.turn == 0 {
		return m.Gap < -slop
	}
	return m.Share > 0 || m.Gap+geom.Min(b.shift.Sub(a.shift).Dot(m.Normal), 0) <= grazing
}
