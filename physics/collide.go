package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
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
	partial  bool // it leaves a point to confining
	edges    uint8
	hitPoint uint8

	hitSpeed    float32
	impactSpeed float32 // the least at which its closing is an impact
	restitution float32
	when        float64       // the share of the tick for which the manifold was made
	entities    [2]ecs.Entity // in the order of the key
}

const (
	pairsPerPart = 256
	allowance    = 0.8        // of an impact's speed, since some is gained during the tick
	wide         = 4 * closed // a miss by less would be taken for an impact
)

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
		t.prefetchPairs(t.pairs[i:work.to])
		p, c := &t.pairs[i], &t.constraints[i]
		a, b := p.a, p.b
		if c.present = false; !mayTouch(a, b) || p.hasSleeper() {
			continue
		}
		first, second := a.entity, b.entity
		if a.key != p.key.a {
			first, second = second, first
		}
		for len(old) > 0 && old[0].key().before(p.key) {
			old = old[1:]
		}
		var last *contact
		if len(old) > 0 && old[0].key() == p.key && old[0].a == first && old[0].b == second {
			last = &old[0]
		}
		c.a, c.b, c.firm, c.missed, c.partial, c.when = a.mover, b.mover, a.motion != Dynamic, false, false, 0
		c.restitution, c.hitSpeed, c.entities[0], c.entities[1] = a.restitution, 0, first, second
		if b.restitution > a.restitution {
			c.restitution = b.restitution
		}
		if last == nil || last.edges == 0 || !t.resume(p, c, &t.env.Records[i+1], last) {
			clearance, ok := t.meet(m, a, b)
			if !ok {
				continue
			}
			if c.present, c.missed, c.when = true, clearance > 0, m.Share; t.record(i, &m.Manifold, clearance, last) {
				work.impacts = append(work.impacts, int32(i))
			}
		}
		if c.present && (a.scenery || b.scenery) {
			work.seams = append(work.seams, int32(i))
		}
	}
}

// prefetchPairs readies the next few. Their first shapes are in order, but the second may be anywhere.
func (t *stepper) prefetchPairs(pairs []pair) {
	const near, far = 3, 6
	const scattered = 256 << 16 // between two keys
	if len(pairs) > far && pairs[far].key.b-pairs[far].key.a > scattered {
		kernel.Prefetch(pairs[far].b)
		kernel.Prefetch(&t.movers[pairs[near].b.mover])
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
	case m.Count > 0 && m.Gap <= closed, a.swing(moverA.turn)+b.swing(moverB.turn)-shift.Dot(m.Normal) < m.Gap:
		return 0, m.Count > 0
	case stride < slop && stride < geom.Mul(a.depth+b.depth, fineness/2):
		return 0, m.Count > 0
	case a.hull.Beneath(&b.hull) || b.hull.Beneath(&a.hull):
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

// resume is a short way to the record of two edges that still lie flat against each other,
// as in a stack. It reports false if they have parted, or are due an impact or a near miss.
func (t *stepper) resume(p *pair, c *constraint, r *kernel.Record, last *contact) bool {
	f, ok := geom.Resume(&p.a.hull, &p.b.hull, uint8(last.edges), p.b.depth)
	if !ok || p.a.special || p.b.special {
		return false
	}
	moverA, moverB, normal := &t.movers[c.a], &t.movers[c.b], f.Normal
	fromA, fromB := moverA.center.Sub(f.Origin), moverB.center.Sub(f.Origin)
	if c.a == 0 {
		fromA = fromB
	}
	armA, armB := normal.Cross(fromA), normal.Cross(fromB)
	closing := geom.Mul(armA, moverA.turn) - geom.Mul(armB, moverB.turn) - moverB.shift.Sub(moverA.shift).Dot(normal)
	turn := moverB.turn - moverA.turn
	first, second := closing+geom.Mul(f.First.Along, turn), closing+geom.Mul(f.Second.Along, turn)
	least, fastest := min(f.First.Gap, f.Second.Gap), -min(-first, -second)
	bounces := c.restitution > 0 && last.impulses.normal == [2]fixed.Num{}
	if least > slop || bounces || fastest > geom.Mul(t.dt, allowance*hitSpeed) || fastest > wide && -min(-f.First.Gap, -f.Second.Gap) > closed {
		return false
	}
	r.NormalX, r.NormalY, r.Friction, r.Belt, r.Give = float32(normal.X), float32(normal.Y), mul32(p.a.friction, p.b.friction), 0, 1
	r.First.ArmA, r.First.ArmB, r.First.Gap = float32(armA-f.First.Along), float32(armB-f.First.Along), float32(f.First.Gap)
	r.Second.ArmA, r.Second.ArmB, r.Second.Gap = float32(armA-f.Second.Along), float32(armB-f.Second.Along), float32(f.Second.Gap)
	r.TangentArmA, r.TangentArmB = float32(fromA.Dot(normal)), float32(fromB.Dot(normal))
	t.warm(r, &last.impulses)
	c.present, c.touching, c.edges, c.impactSpeed = true, true, uint8(last.edges), hitSpeed
	return true
}

// warm starts a record from the impulses of the last step.
func (t *stepper) warm(r *kernel.Record, last *contactImpulses) {
	r.Impulses[0], r.Impulses[1], r.Impulses[2] = t.impulse(last.normal[0]), t.impulse(last.normal[1]), t.impulse(last.friction)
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
	parting, least, fastest := moverB.shift.Sub(moverA.shift).Dot(normal), kernel.Never, geom.Mul(t.dt, allowance*leastBounce/2)
	r.Second.ArmA, r.Second.ArmB, r.Second.Gap = 0, 0, kernel.Never
	spinning, to := math.Abs(moverB.turn-moverA.turn) > straightTurn, &r.First
	for k := range m.Points[:m.Count] {
		spot := &m.Points[k]
		armA, armB := spot.At.Sub(centerA).Cross(normal), spot.At.Sub(centerB).Cross(normal)
		if spinning && spot.Gap > m.Deepest().Gap+foresee {
			spot.Gap, c.partial = kernel.Never, true
		}
		closing, gap := geom.Mul(armA, moverA.turn)-geom.Mul(armB, moverB.turn)-parting, spot.Gap
		if c.when > 0 {
			gap = geom.Max(gap+geom.Mul(closing, c.when), 0)
		} else if clearance > 0 || closing > wide && closing < gap {
			gap = geom.Max(gap, closing+geom.Max(clearance, wide))
		}
		if least = min(least, gap); closing > fastest && closing > gap-2*closed {
			fastest = closing
		}
		to.ArmA, to.ArmB, to.Gap = float32(armA), float32(armB), float32(gap)
		to = &r.Second
	}
	at := m.Points[0].At // both lie on one tangent
	if m.Count == 2 && math.Abs(m.Points[0].Gap-m.Points[1].Gap) > slop {
		at = m.Deepest().At
	}
	r.TangentArmA, r.TangentArmB = float32(-at.Sub(centerA).Dot(normal)), float32(-at.Sub(centerB).Dot(normal))
	r.NormalX, r.NormalY, r.Friction, r.Belt = float32(normal.X), float32(normal.Y), mul32(p.a.friction, p.b.friction), 0
	if p.a.special || p.b.special {
		r.Belt = float32(p.a.conveyor() + p.b.conveyor())
		passing := last == nil && least < -2*slop && (p.a.isOneWay() || p.b.isOneWay())
		c.present = !passing && p.a.stops(normal) && p.b.stops(normal.Neg())
	}
	r.Impulses, r.Give = [3]float32{}, 1
	if c.edges = m.Edges; last != nil && geom.SameEdges(uint8(last.edges), m.Edges) {
		t.warm(r, &last.impulses)
	}
	c.touching = least <= grazing || last != nil && least <= slop
	if c.impactSpeed = hitSpeed; c.restitution > 0 && r.Impulses[0]+r.Impulses[1] == 0 {
		c.impactSpeed = t.bounceSpeed(c, r)
	}
	return c.present && fastest > geom.Mul(geom.Mul(t.dt, allowance), float64(c.impactSpeed))
}
