package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/physics/internal/geom"
)

// This file follows two shapes along the paths that they really took, to find a late impact.

// sinkLimit returns how deep two shapes may get into each other, for contacts to undo.
func sinkLimit(p, q *proxy) float64 {
	if thinner := geom.Min(p.depth, q.depth); q.motion == Dynamic && thinner > 0 {
		return geom.Mul(thinner, 1.2)
	}
	return geom.Max(p.depth, leastDepth) / 2
}

// safeDistance returns how near the centres of two bodies may come with no harm done. Their
// shapes overlap by no more than the circles that hold them, and two stout ones cannot pass
// through each other unless a centre gets into the other's circle.
func safeDistance(p, q *proxy, limit float64) float64 {
	distance := p.outerRadius() + q.outerRadius() - limit
	if areStout(p, q) {
		return min(distance, max(p.outerRadius(), q.outerRadius()))
	}
	return distance
}

// areStout reports whether two shapes are both about as thick as either is long.
func areStout(p, q *proxy) bool {
	return max(p.outerRadius(), q.outerRadius()) <= geom.Mul(min(p.depth, q.depth), 2.5)
}

// sinks reports whether a shape's path takes it too deep into an obstacle, and if so,
// when it starts to enter.
func (t *stepper) sinks(p, q *proxy) (hit lateImpact, ok bool) {
	from, limit, end := t.starts[p.mover].since, sinkLimit(p, q), float64(t.subSteps)
	for _, graze := range t.grazed {
		const pause = 0.25 // sub-steps
		if graze.shape == p && graze.obstacle == q {
			from = geom.Max(from, graze.when+pause)
		}
	}
	if from >= end {
		return hit, false
	}
	if q.motion == Dynamic && q.mover != 0 && t.staysApart(p, q, int(from), safeDistance(p, q, limit)) {
		return hit, false
	}
	startP, startQ := &t.starts[p.mover], &t.starts[q.mover]
	apart := linear(&t.knots[t.subSteps][p.mover]).Sub(linear(&t.knots[t.subSteps][q.mover]))
	wander := float64(startP.wander + startQ.wander)
	if apart.Stride()+geom.Mul(wander, 2) < limit/2 {
		return hit, false
	}
	shift := gridShift(apart.Neg())
	if back := p.tight.Swept(shift[0], shift[1]).Grown(p.margin(0, wander)); !back.Overlaps(&q.tight) {
		return hit, false
	}
	// Where the shape is from the obstacle at the end of each leg, against where it is at first.
	var room [2 * maxCornersOfPath]geom.Vec
	parted, stride, swing := room[:0], 0.0, 0.0
	a0, b0 := t.travelAt(q.mover, from), t.travelAt(p.mover, from)
	for when := from; when < end; {
		when = t.legEnd(p, q, when)
		a, b := t.travelAt(q.mover, when), t.travelAt(p.mover, when)
		by := linear(&b).Sub(linear(&b0)).Sub(linear(&a).Sub(linear(&a0)))
		parted, stride = append(parted, by), max(stride, by.Stride())
		swing = max(swing, q.swing(float64(a.Turn-a0.Turn))+p.swing(float64(b.Turn-b0.Turn)))
	}
	if stride+swing < limit/2 {
		return hit, false
	}
	m := &t.workers[0].meeting
	hit = lateImpact{shape: p, obstacle: q}
	to := t.lookAlong(m, &hit, from)
	switch sunk := m.Gap < -limit/2; {
	case sunk && q.motion != Dynamic && !q.hull.Link && !q.isOneWay() && !p.isOneWay() && m.Gap > -limit:
		limit = slop - m.Gap // it may get no deeper
	case m.HullA.Beneath(&m.HullB) || sunk && (q.motion != Dynamic || p.isOneWay() || q.isOneWay()):
		return hit, false
	case sunk && from == 0 && areStout(p, q):
		return hit, false // they have a contact, which holds however they turn
	case sunk:
		// The middle may get halfway from where it is to that of the other.
		solid := q
		if hit.cored = p; q.outerRadius() < p.outerRadius() {
			hit.cored, solid = q, p
		}
		t.lookAlong(m, &hit, from)
		limit = (hit.cored.middle.Radius + solid.depth - geom.Min(m.Gap, 0)) / 2
	case q.motion != Dynamic:
		limit = geom.Min(limit, slop-geom.Min(m.Gap, 0))
	}
	closing := 0.0
	for _, by := range parted {
		closing = max(closing, -by.Dot(m.Normal))
	}
	if hit.cored != nil {
		swing = geom.Min(swing, m.A.Bulge+m.B.Bulge)
	}
	ok = m.Gap > -limit && m.Gap-closing-swing <= -limit && t.follow(m, &hit, from, to, limit)
	return hit, ok
}

// follow goes on with a meeting from its first leg, and reports whether the shapes sink in
// by some depth. If so, it sets the time at which they start to.
func (t *stepper) follow(m *geom.Meeting, hit *lateImpact, from, to, depth float64) bool {
	entry, tolerance := geom.Min(m.Gap, 0)-geom.Min(depth/16, grazing), (depth+geom.Min(m.Gap, 0))/4
	// Most never get that deep, and a rough search shows it.
	for until := to; !m.Reach(-depth, tolerance); until = t.lookAlong(m, hit, until) {
		if until == float64(t.subSteps) {
			return false
		}
	}
	t.lookAlong(m, hit, from)
	for entered := false; ; from, to = to, t.lookAlong(m, hit, to) {
		if entered = entered && m.Gap < 0; !entered && m.Reach(entry, geom.Min(depth/32, closed)) {
			if !hit.obstacle.stops(m.Normal) || !hit.shape.stops(m.Normal.Neg()) || m.HullA.Behind(&m.HullB) {
				return false
			}
			hit.when, hit.legStart, entered = from+geom.Mul(m.Share, to-from), from, true
		}
		if sunk := entered && m.Reach(-depth, tolerance); sunk || to == float64(t.subSteps) {
			return sunk
		}
	}
}

// lookAlong starts a meeting of an obstacle and a shape on their legs from some time, and
// returns when those end.
func (t *stepper) lookAlong(m *geom.Meeting, of *lateImpact, from float64) (to float64) {
	to = t.legEnd(of.shape, of.obstacle, from)
	m.A, m.B = t.leg(of.obstacle, from, to), t.leg(of.shape, from, to)
	switch of.cored {
	case of.obstacle:
		t.core(&m.A, of.obstacle)
	case of.shape:
		t.core(&m.B, of.shape)
	}
	m.Look(0, 0)
	return to
}

// core narrows a shape's sweep to its middle.
func (t *stepper) core(w *geom.Sweep, p *proxy) {
	if p.mover == 0 {
		w.From, w.Facing = p.slot.center, p.slot.facing
	}
	w.Local, w.Reach = &p.middle, p.middle.Corners[0].At.Length()
	w.Bulge = w.Reach + w.Reach
}
