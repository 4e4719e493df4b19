package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// colliding is the stepper's narrow phase.
//
// Shapes that are apart get a speculative contact: the solver lets them close its gap and
// no more. Its normal is taken where their free flight makes them meet, so it stops a fast
// body at any speed, and does nothing to one that only passes near.
type colliding struct {
	old         []contact    // as the step began
	constraints []constraint // one for each pair; the solver's records are one place on
	impacts     []int32      // the pairs that are due to meet fast enough to be hit or bounce
	touching    []contact    // as the step ends
	seams       []seam
	seamed      []*proxy
}

// A constraint is what one step knows of a pair, beside the solver's record.
type constraint struct {
	a, b     int32 // movers
	lane     int32 // its place in its colour
	colour   uint8
	present  bool
	firm     bool // body a is not dynamic
	touching bool
	missed   bool // in free flight they pass each other
	edges    uint8
	hitPoint uint8

	hitSpeed    float32
	restitution float32
	when        float64       // the share of the tick for which the manifold was made
	entities    [2]ecs.Entity // in the order of the key
}

const pairsPerPart = 256

func spots(r *kernel.Record) [2]*kernel.Spot { return [2]*kernel.Spot{&r.First, &r.Second} }

func (t *stepper) collide() {
	t.old = t.contacts.View(t.state.Get().contacts)
	if len(t.revived) > 0 {
		t.old = merge(sortContacts(t.revived), t.old, contactBefore)
		t.revived = t.old
	}
	t.constraints, t.env.Records = resized(t.constraints, len(t.pairs)), resized(t.env.Records, len(t.pairs)+1)
	t.env.Records[0] = kernel.Record{}
	parts := t.each(len(t.pairs), pairsPerPart, (*stepper).collideSome)
	t.impacts = t.impacts[:0]
	for i := range parts {
		t.impacts = append(t.impacts, parts[i].impacts...)
		for _, pair := range parts[i].seams {
			t.noteSeam(pair)
		}
	}
	t.smoothSeams()
}

func (t *stepper) collideSome(work *part) {
	work.seams, work.impacts = work.seams[:0], work.impacts[:0]
	if work.from == work.to {
		return
	}
	old, m := t.old[seek(t.old, t.pairs[work.from].key):], &work.worker.meeting
	for i := work.from; i < work.to; i++ {
		p, c := &t.pairs[i], &t.constraints[i]
		a, b := p.a, p.b
		if c.present = false; !a.swept.Overlaps(&b.swept) || p.hasSleeper() {
			continue
		}
		clearance, ok := t.meet(m, a, b)
		if !ok {
			continue
		}
		*c = constraint{
			a: a.mover, b: b.mover, present: true, firm: a.motion != Dynamic, missed: clearance > 0, when: m.Share,
			restitution: max(a.restitution, b.restitution), entities: [2]ecs.Entity{a.slot.entity, b.slot.entity},
		}
		if a.key != p.key.a {
			c.entities = [2]ecs.Entity{b.slot.entity, a.slot.entity}
		}
		for len(old) > 0 && old[0].key().before(p.key) {
			old = old[1:]
		}
		var last *contact
		if len(old) > 0 && old[0].key() == p.key && old[0].a == c.entities[0] && old[0].b == c.entities[1] {
			last = &old[0]
		}
		if t.record(i, &m.Manifold, clearance, last) {
			work.impacts = append(work.impacts, int32(i))
		}
		if c.present && (a.scenery || b.scenery) {
			work.seams = append(work.seams, int32(i))
		}
	}
}

func (p *pair) hasSleeper() bool { return p.b.mover == 0 || p.a.mover == 0 && p.a.motion == Dynamic }

// meet finds the manifold of two shapes where their free flight brings them together, or
// where they are now if they touch or hardly move. If they are near now but will pass
// each other, it returns by how much.
func (t *stepper) meet(m *geom.Meeting, a, b *proxy) (clearance float64, ok bool) {
	moverA, moverB := &t.movers[a.mover], &t.movers[b.mover]
	shift := moverB.shift.Sub(moverA.shift)
	swing := geom.Mul(a.reach, math.Abs(moverA.turn)) + geom.Mul(b.reach, math.Abs(moverB.turn))
	m.Share = 0
	m.Touch(&a.hull, &b.hull, foresee)
	const fineness = 1.0 / 16 // of the shapes' depth: over a shorter way, a normal holds
	switch stride := shift.Stride() + swing; {
	case m.Count > 0 && m.Gap <= closed, swing-shift.Dot(m.Normal) < m.Gap:
		return 0, m.Count > 0
	case stride < slop && stride < geom.Mul(a.depth+b.depth, fineness/2):
		return 0, m.Count > 0
	case a.hull.Behind(&b.hull) || b.hull.Behind(&a.hull):
		return 0, false
	}

	now := m.Manifold
	m.A, m.B = t.forecast(a), t.forecast(b)
	if m.A.Swing()+m.B.Swing() > 0 || a.hull.Link || b.hull.Link {
		m.Look(0, foresee)
	}
	if m.Advance(0, closed) == geom.Missed {
		clearance = geom.Max(m.Gap-geom.Mul(geom.Max(m.Closing(), 0), 1-m.Share), closed/2)
		m.Manifold, m.Share = now, 0
		return clearance, m.Count > 0
	}
	// Corners that meet exactly have no normal until they have gone a little farther.
	for _, nudge := range [...]float64{0, closed, slop} {
		if m.Share == 0 || nudge > 0 {
			m.Look(geom.Min(m.Share+nudge/(shift.Stride()+swing), 1), foresee)
		}
		if m.Touch(&m.HullA, &m.HullB, math.Inf(1)); m.Count > 0 {
			break
		}
	}
	return 0, m.Count > 0
}

// record writes a pair's record for the solver, and reports whether it is due an impact.
// The gaps are those that lead to the manifold's, if the bodies fly freely until its time.
func (t *stepper) record(i int, m *geom.Manifold, clearance float64, last *contact) (impact bool) {
	p, c, r := &t.pairs[i], &t.constraints[i], &t.env.Records[i+1]
	moverA, moverB, normal := &t.movers[c.a], &t.movers[c.b], m.Normal
	centerA, centerB := moverA.center, moverB.center
	if c.when > 0 {
		centerA, centerB = centerA.Add(moverA.shift.Scale(c.when)), centerB.Add(moverB.shift.Scale(c.when))
	}
	if c.a == 0 {
		centerA = centerB // any arm will do, but a short one stays in range
	}
	parting, least, fastest := moverB.shift.Sub(moverA.shift).Dot(normal), kernel.Never, 0.0
	const wide = 4 * closed // a miss by less would be taken for an impact
	r.Second = kernel.Spot{Gap: kernel.Never}
	for k, spot := range m.Points[:m.Count] {
		armA, armB := spot.At.Sub(centerA).Cross(normal), spot.At.Sub(centerB).Cross(normal)
		if spot.Gap > m.Deepest().Gap+foresee && math.Abs(moverB.turn-moverA.turn) > straightTurn {
			spot.Gap = kernel.Never
		}
		closing, gap := geom.Mul(armA, moverA.turn)-geom.Mul(armB, moverB.turn)-parting, spot.Gap
		if c.when > 0 {
			gap = geom.Max(gap+geom.Mul(closing, c.when), 0)
		} else if clearance > 0 || closing > wide && closing < gap {
			gap = geom.Max(gap, closing+geom.Max(clearance, wide))
		}
		if least = min(least, gap); closing > gap-2*closed {
			fastest = max(fastest, closing)
		}
		*spots(r)[k] = kernel.Spot{ArmA: float32(armA), ArmB: float32(armB), Gap: float32(gap)}
	}
	at := m.Deepest().At
	r.TangentArmA, r.TangentArmB = float32(-at.Sub(centerA).Dot(normal)), float32(-at.Sub(centerB).Dot(normal))
	r.NormalX, r.NormalY, r.Friction, r.Belt = float32(normal.X), float32(normal.Y), mul32(p.a.friction, p.b.friction), 0
	if p.a.special || p.b.special {
		r.Belt = float32(p.a.conveyor() + p.b.conveyor())
		passing := last == nil && least < -2*slop && (p.a.isOneWay() || p.b.isOneWay())
		c.present = !passing && p.a.stops(normal) && p.b.stops(normal.Neg())
	}
	r.Impulses, r.Give = [3]float32{}, 1
	if c.edges = m.Edges; last != nil && last.edges == uint16(m.Edges) {
		impulses := &last.impulses
		r.Impulses[0] = float32(geom.Mul(geom.Float(impulses.normal[0]), t.h))
		r.Impulses[1] = float32(geom.Mul(geom.Float(impulses.normal[1]), t.h))
		r.Impulses[2] = float32(geom.Mul(geom.Float(impulses.friction), t.h))
	}
	c.touching = least <= grazing || last != nil && least <= slop
	const allowance = 0.8 // for speed that is gained during the tick
	return c.present && fastest > geom.Mul(t.dt, allowance*leastBounce) && fastest > geom.Mul(geom.Mul(t.dt, allowance), float64(t.impactSpeed(c, r)))
}
