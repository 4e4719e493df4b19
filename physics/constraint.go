package physics

import (
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

const leverBits = 30

// A constraint is a contact that the solver works on.
type constraint struct {
	pair     *pair
	manifold *manifold
	contact  int32
	batch    *batch
	lane     int
	approach [2]int32 // the speed at which each point was closing
	bounce   int32    // its restitution, once it has struck
}

func (s *solver) addContact(p *pair, m *manifold, contact int) {
	c := s.colourFor(p.a.slot, p.b.slot)
	c.contacts = append(c.contacts, int32(len(s.constraints)))
	s.constraints = append(s.constraints, constraint{pair: p, manifold: m, contact: int32(contact)})
}

// A cushion is a contact's softness in the units of a batch.
type cushion struct{ rate, leak, floor int32 }

func (s *solver) cushion(hertz fixed.Num) cushion {
	soft := newSoftness(hertz, fixed.Int(contactDamping), s.h)
	rate := soft.rate.Mul(s.h.MulInt(1 << travelBits))
	floor := fixed.Int(-pushSpeed).Div(rate.Mul(one.Sub(soft.leak))).Max(fixed.Int(-maxSpeed))
	return cushion{int32(toRatio(rate)), int32(toRatio(soft.leak)), int32(toLength(floor))}
}

// prepareContacts lays each colour's contacts out in batches.
func (s *solver) prepareContacts(contacts []contact) {
	hertz := s.stiffest(contactHertz, 8)
	yielding, firm := s.cushion(hertz), s.cushion(hertz.MulInt(2))
	perGap := one.Div(s.h.MulInt(1 << travelBits))
	for n := range s.colours {
		set, width := &s.colours[n], lanes
		if n == colours {
			width = 1
		}
		count := (len(set.contacts) + width - 1) / width
		set.batches = slices.Grow(set.batches[:0], count)[:count]
		clear(set.batches)
		for place, i := range set.contacts {
			c, soft := &s.constraints[i], firm
			if c.pair.a.slot.motion == Dynamic && c.pair.b.slot.motion == Dynamic {
				soft = yielding
			}
			c.batch, c.lane = &set.batches[place/width], place%width
			s.prepare(c, &contacts[c.contact], soft, perGap)
		}
	}
}

// shares returns how much of a change in their relative velocity each body takes.
func shares(a, b *slot) (shareA, shareB fixed.Num) {
	switch {
	case a.motion != Dynamic:
		return zero, one
	case b.motion != Dynamic:
		return one, zero
	case a.mass == b.mass:
		return fixed.Raw(1 << (numBits - 1)), fixed.Raw(1 << (numBits - 1))
	}
	shareA = b.mass.Div(a.mass.Add(b.mass))
	return shareA, one.Sub(shareA)
}

func (s *solver) prepare(c *constraint, state *contact, soft cushion, perGap fixed.Num) {
	t, l := c.batch, c.lane
	a, b, m := c.pair.a.slot, c.pair.b.slot, c.manifold
	exactA, exactB := shares(a, b)
	shareA, shareB, normal := toRatio(exactA), toRatio(exactB), m.normal
	t.a[l], t.b[l] = a.mover, b.mover
	t.normal.set(l, normal)
	t.pushA.set(l, normal.scale(shareA).neg())
	t.pushB.set(l, normal.scale(shareB))
	t.friction[l] = int32(int64(c.pair.a.friction) * int64(c.pair.b.friction) >> ratioBits)
	t.rate[l], t.leak[l], t.floor[l] = soft.rate, soft.leak, soft.floor
	for i := range m.points {
		if !m.has(i) {
			continue
		}
		p, spot := &t.points[i], &m.points[i]
		armA, armB := spot.at.sub(a.at), spot.at.sub(b.at)
		p.normal.set(l, -a.leverage(armA, normal), b.leverage(armB, normal), shareA, shareB)
		p.tangent.set(l, -a.leverage(armA, normal.right()), b.leverage(armB, normal.right()), shareA, shareB)
		p.normal.impulse[l], p.tangent.impulse[l] = state.impulses[i].normal, state.impulses[i].friction
		p.softMass[l] = int32(int64(p.normal.mass[l]) * int64(whole-soft.leak) >> ratioBits)
		p.start[l] = int32(clamp(times(spot.gap, perGap), -maxSpeed*metre, maxSpeed*metre))
		p.gap[l] = p.start[l]
		c.approach[i] = -narrow(p.normal.speed(l, normal, &s.velocities[a.mover], &s.velocities[b.mover]))
	}
}

// leverage returns the moment of a direction at the end of an arm, in radii of
// gyration.
func (s *slot) leverage(arm, direction vec) int64 {
	const limit = 15 * whole // the greatest whole ratio in 32 bits
	return clamp(arm.cross(direction)*s.lever>>(lengthBits+leverBits-ratioBits), -limit, limit)
}

func (r *row) set(l int, armA, armB, shareA, shareB int64) {
	l &= lanes - 1
	turnA, turnB := armA*shareA>>ratioBits, armB*shareB>>ratioBits
	r.armA[l], r.armB[l], r.turnA[l], r.turnB[l] = int32(armA), int32(armB), int32(turnA), int32(turnB)
	r.mass[l] = int32(whole * whole / uint64(whole+(armA*turnA+armB*turnB)>>ratioBits))
}

// finishContacts bounces and reports the impacts, and keeps the impulses.
func (s *Space) finishContacts(step *sim.Step) {
	for i := range s.solver.constraints {
		c := &s.solver.constraints[i]
		t, l := c.batch, c.lane
		state := &s.touching[c.contact]
		for j := range t.points {
			state.impulses[j] = impulse{t.points[j].normal.impulse[l], t.points[j].tangent.impulse[l]}
		}
		if max(c.approach[0], c.approach[1]) > impactSpeed*metre {
			s.impact(step, c, state)
		}
	}
	for n := range s.solver.colours {
		for _, i := range s.solver.colours[n].contacts {
			if c := &s.solver.constraints[i]; c.bounce > 0 {
				s.solver.bounce(c, c.bounce)
			}
		}
	}
}

func (s *Space) impact(step *sim.Step, c *constraint, state *contact) {
	t, l := c.batch, c.lane
	for i := range t.points {
		if c.approach[i] <= impactSpeed*metre || t.points[i].peak[l] == 0 { // slow, or they never met
			c.approach[i] = 0
		}
	}
	hardest := 0
	if c.approach[1] > c.approach[0] {
		hardest = 1
	}
	if c.approach[hardest] == 0 {
		return
	}
	s.Hits.Emit(step, Hit{state.touch(), c.manifold.points[hardest].at.point(), c.manifold.normal.direction(), fromLength(int64(c.approach[hardest]))})
	c.bounce = max(c.pair.a.restitution, c.pair.b.restitution)
}

// bounce makes the points that struck part at a share of the speed they met at.
// It goes round several times, so that a face which lands flat leaves flat.
func (s *solver) bounce(c *constraint, restitution int32) {
	const rounds = 4
	t, l := c.batch, c.lane
	a, b := &s.velocities[t.a[l]], &s.velocities[t.b[l]]
	for turn := range rounds * len(t.points) {
		i := turn % len(t.points)
		if r := &t.points[i].normal; c.approach[i] != 0 {
			excess := narrow(r.speed(l, t.normal.at(l), a, b) - wide(c.approach[i], restitution))
			change := max(-narrow(wide(excess, r.mass[l])), -r.impulse[l])
			r.impulse[l] = int32(min(int64(r.impulse[l])+int64(change), maxImpulse))
			r.apply(l, change, t.pushA.at(l), t.pushB.at(l), a, b)
		}
	}
}
