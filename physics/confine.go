package physics

//isotick:allow-floats see package geom

import (
	"math"
	"slices"

	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// confining is the stepper's second guard against tunnelling. Contacts are made for free
// flight, so a body that the solver has deflected may meet something that it has none
// with. Such a body is swept along the path that it really took, and meets that now.
type confining struct {
	queue        []int32 // movers
	yielding     []int32 // more movers to hold out, in any order
	nearby       []*proxy
	plates       []*proxy
	grazed       []lateImpact // those of the present mover that changed nothing
	lateContacts []contact
	lateHits     []Hit
	rerouted     part
}

const (
	maxStrikes = 12   // of one body in one step
	leastDepth = 2e-3 // m: what a shape with no area is taken to have
)

// stride returns a bound on how far a change of position moves any point of a body.
func (s *slot) stride(shift geom.Vec, turn float64) float64 {
	return shift.Stride() + geom.Mul(math.Abs(turn), s.reach)
}

// strayed reports whether a mover has left its free flight by enough to pass into
// something, or has turned too far for the normals of its contacts to hold.
func (t *stepper) strayed(i int32) bool {
	m, travel := &t.movers[i], &t.knots[t.subSteps][i]
	turn := math.Abs(float64(travel.Turn))
	const bend = 0.5 // of the angle, which is the share of an arc that is off its tangent
	off := math.Abs(float64(travel.Turn)-m.turn) + geom.Mul(turn, geom.Min(geom.Mul(turn, bend), 1))
	return t.starts[i].unguarded || m.slot.motion == Dynamic && m.slot.stride(linear(travel).Sub(m.shift), off) > geom.Max(m.slot.depth, leastDepth)/2
}

// pressedHard reports whether a mover might be forced through something that cannot give way.
func (t *stepper) pressedHard(i int32) bool {
	from, slot, travel := &t.starts[i], t.movers[i].slot, &t.knots[t.subSteps][i]
	return from.sunk || from.pressed && slot.stride(linear(travel), float64(travel.Turn)) > slot.depth/4
}

func (t *stepper) confine() {
	t.lateContacts, t.lateHits = t.lateContacts[:0], t.lateHits[:0]
	if len(t.queue) == 0 {
		return
	}
	t.index.mend()
	for _, i := range t.queue {
		t.starts[i].queued = true
	}
	for n := 0; n < len(t.queue); n++ {
		i := t.queue[n]
		t.grazed = t.grazed[:0]
		for (t.starts[i].since > 0 || t.strayed(i)) && t.strikeLate(i) {
		}
		t.starts[i].queued = false
	}
	slices.Sort(t.yielding)
	t.queue, t.yielding = append(t.queue, t.yielding...), t.yielding[:0]
	for _, i := range t.queue {
		if from := &t.starts[i]; !from.held {
			from.held = true
			if pinned := t.holdOut(i); pinned || from.strikes > 0 || from.since > 0 {
				t.keepSides(i, pinned)
			}
		}
	}
}

// A lateImpact is where a shape begins to sink into an obstacle.
type lateImpact struct {
	shape, obstacle *proxy
	// If they had sunk into each other already, the smaller is cored: only its middle meets the other.
	cored          *proxy
	when, legStart float64
}

// strikeLate solves the first impact along a mover's path, and reports whether to look for more.
func (t *stepper) strikeLate(i int32) bool {
	from := &t.starts[i]
	first := lateImpact{when: math.Inf(1)}
	for _, p := range t.movers[i].slot.proxies {
		for _, q := range t.obstacles(p) {
			if from.since == 0 && t.starts[q.mover].cleared || !mayMeet(p, q) {
				continue
			}
			// In the end, it is for what is lighter to get out of the way.
			if from.strikes >= maxStrikes && t.env.Traits[q.mover].InverseMass >= t.env.Traits[i].InverseMass {
				if t.isLopsided(i, q.mover) {
					t.yielding = append(t.yielding, t.outweigh(p, q).mover)
				}
				continue
			}
			if hit, ok := t.sinks(p, q); ok && (hit.when < first.when || hit.when == first.when && p == first.shape && q.key < first.obstacle.key) {
				first = hit
			}
		}
	}
	switch {
	case first.shape == nil:
		from.cleared = from.strikes < maxStrikes
		return false
	case from.strikes >= 2*maxStrikes || first.obstacle.mover == 0 && first.obstacle.motion == Dynamic:
		// It stays with the obstacle, and has its impact in the next step.
		with := t.env.Velocities[first.obstacle.mover]
		t.reroute(i, first.when, kernel.Motion{X: with.X, Y: with.Y})
		return false
	}
	from.strikes++
	t.collideLate(first)
	return true
}

// obstacles returns the solid shapes whose swept boxes overlap that of one, in any order.
func (t *stepper) obstacles(p *proxy) []*proxy {
	if p.sensor {
		return nil
	}
	x := &t.index
	w := t.workers[0]
	w.ids = w.pairs.Within(w.pairs.Within(w.ids[:0], &x.solids.moving, p.swept), &x.solids.still, p.swept)
	t.nearby = resized(t.nearby, len(w.ids))
	n := 0
	for _, id := range w.ids {
		q := x.proxies[id]
		t.nearby[n] = q
		n += bit[int](q.swept.Overlaps(&p.swept))
	}
	return t.nearby[:n]
}

// collideLate solves an impact between two bodies alone.
func (t *stepper) collideLate(hit lateImpact) {
	w := t.workers[0]
	m, p, q := &w.meeting, hit.shape, hit.obstacle
	legEnd := t.lookAlong(m, &hit, hit.legStart)
	seconds := geom.Mul(legEnd-hit.legStart, t.h)
	m.Look((hit.when-hit.legStart)/(legEnd-hit.legStart), 0)
	m.Touch(&m.HullA, &m.HullB, math.Inf(1))
	if q = t.smoothLate(p, q, hit.legStart, legEnd); m.Count == 0 {
		m.Corner()
	}
	velocity := func(leg *geom.Sweep) kernel.Motion {
		return kernel.Motion{X: float32(leg.Shift.X / seconds), Y: float32(leg.Shift.Y / seconds), Turn: float32(leg.Turn / seconds)}
	}
	w.before = [2]kernel.Motion{velocity(&m.A), velocity(&m.B)}
	w.after = w.before
	ends := t.couple(q.mover, p.mover)
	ends.a, ends.b = &w.after[0], &w.after[1]

	s, normal, deepest := &w.rows, m.Normal, m.Deepest()
	centerA, centerB, speed := m.A.Center(m.Share), m.B.Center(m.Share), float32(0)
	s.rows = s.rows[:0]
	for _, spot := range m.Points[:m.Count] {
		if spot.Gap < geom.Max(deepest.Gap, 0)+grazing {
			r := s.add(&ends, float32(normal.X), float32(normal.Y), float32(spot.At.Sub(centerA).Cross(normal)), float32(spot.At.Sub(centerB).Cross(normal)))
			if speed = max(speed, -r.speed()); -r.speed() > hitSpeed && t.starts[p.mover].strikes < maxStrikes {
				r.restitution = max(p.restitution, q.restitution)
			}
		}
	}
	if speed < leastBounce {
		t.grazed = append(t.grazed, hit)
		return
	}
	s.addFriction(0, float32(-deepest.At.Sub(centerA).Dot(normal)), float32(-deepest.At.Sub(centerB).Dot(normal)),
		mul32(p.friction, q.friction), float32(p.conveyor()+q.conveyor()))
	s.collide(minSweeps, speed)

	if t.lateContacts = append(t.lateContacts, newContact(p, q)); speed > hitSpeed {
		t.lateHits = append(t.lateHits, newHit(q, p, deepest.At, normal, float64(speed)))
	}
	limit := sinkLimit(p, q)
	if q.motion == Dynamic && t.isLopsided(p.mover, q.mover) {
		t.outweigh(p, q)
	}
	if q.motion == Dynamic && t.deflect(q.mover, hit.when, &w.before[0], &w.after[0], limit) {
		t.deflect(p.mover, hit.when, &w.before[1], &w.after[1], limit)
	} else {
		t.deflect(p.mover, hit.when, &w.before[1], &w.after[1], 0)
	}
}

// smoothLate corrects the meeting of a shape and a still obstacle by the neighbours of
// that. It returns the obstacle, or the neighbour that hides it.
func (t *stepper) smoothLate(p, q *proxy, from, to float64) *proxy {
	if q.motion == Dynamic {
		return q
	}
	x, m, on := &t.index, &t.workers[0].meeting, &t.workers[0].other
	t.nearby = t.nearby[:0]
	x.search(q.tree, gridBox(m.HullB.Bounds()), func(n *proxy) {
		if q.flushWith(n) && mayMeet(p, n) && !n.isOneWay() {
			t.nearby = append(t.nearby, n)
		}
	})
	sortProxies(t.nearby)
	for _, n := range t.nearby {
		on.A, on.B = t.leg(n, from, to), m.B
		on.Look(m.Share, 0)
		if on.Touch(&on.HullA, &on.HullB, grazing); m.Smooth(on, p.depth) && m.Count == 0 {
			*m, *on, q = *on, *m, n
		}
	}
	return q
}

// deflect changes a mover's velocity from some moment on. If that takes it off its path by
// much less than some distance, it keeps the path; otherwise it reports true.
func (t *stepper) deflect(i int32, when float64, before, after *kernel.Motion, distance float64) bool {
	v, left := &t.env.Velocities[i], float64(t.subSteps)-when
	change := t.movers[i].slot.stride(linear(after).Sub(linear(before)), float64(after.Turn-before.Turn))
	if geom.Mul(change, geom.Mul(left, t.h)) < distance/8 {
		v.X, v.Y, v.Turn = v.X+(after.X-before.X), v.Y+(after.Y-before.Y), v.Turn+(after.Turn-before.Turn)
		t.placeAgain(i)
		return false
	}
	traits, gains := &t.env.Traits[i], float32(math.Floor(left))
	t.limit(i, after)
	*v = *after
	v.X, v.Y = v.X+mul32(traits.GainX, gains), v.Y+mul32(traits.GainY, gains)
	t.reroute(i, when, *after)
	if from := &t.starts[i]; !from.queued {
		from.queued, t.queue = true, append(t.queue, i)
	}
	return true
}
