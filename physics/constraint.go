package physics

import (
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// A constraint is what one step knows of a pair of shapes. The solver gets it if
// they touch and neither is a sensor.
type constraint struct {
	manifold
	a, b                  *slot
	friction, restitution fixed.Num
	batch                 *batch
	lane                  uint8
	sensor                bool
	contact               int32
	// approach is the speed at which each point was closing, if it was fast enough
	// for an impact.
	approach [2]fixed.Num
}

func (s *solver) addContact(c *constraint, contact int) {
	set := s.colourFor(c.a, c.b)
	c.contact, set.contacts, s.contacts = int32(contact), append(set.contacts, c), append(s.contacts, c)
}

// A cushion is a contact's softness in the units of a batch.
type cushion struct {
	rate, keep factor
	floor      fixed.Num
}

func (s *solver) cushion(hertz fixed.Num) cushion {
	soft := newSoftness(hertz, fixed.Int(contactDamping), s.h)
	keep := one.WrappingSub(soft.leak)
	return cushion{newFactor(soft.rate.WrappingMul(s.h)), newFactor(keep), fixed.Int(-pushSpeed).SaturatingDiv(keep).Max(fixed.Int(-maxSpeed))}
}

// prepareContacts lays each colour's contacts out in batches.
func (s *solver) prepareContacts(state []contact) {
	hertz := s.stiffest(contactHertz, 8)
	s.yielding, s.firm = s.cushion(hertz), s.cushion(hertz.WrappingMulInt(2))
	var y layout
	for n := range s.colours {
		set, width := &s.colours[n], lanes
		if n == colours {
			width = 1
		}
		count := (len(set.contacts) + width - 1) / width
		set.batches = slices.Grow(set.batches[:0], count)[:count]
		for i := range set.batches {
			s.prepareBatch(&set.batches[i], &y, set.contacts[i*width:min((i+1)*width, len(set.contacts))], state)
		}
	}
}

func (s *solver) prepareBatch(t *batch, y *layout, contacts []*constraint, state []contact) {
	*t = batch{}
	for l, c := range contacts {
		c.batch, c.lane = t, uint8(l)
		s.layOut(c, y, &state[c.contact].impulses)
	}
	s.weigh(t, y)
	for _, c := range contacts {
		c.takeWeights(y)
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
		return half(one), half(one)
	}
	shareA = b.mass.SaturatingDiv(a.mass.WrappingAdd(b.mass))
	return shareA, one.WrappingSub(shareA)
}

func (s *solver) layOut(c *constraint, y *layout, last *contactImpulses) {
	t, l, a, b := c.batch, int(c.lane&(lanes-1)), c.a, c.b
	shareA, shareB := shares(a, b)
	soft := &s.firm
	if a.motion == Dynamic && b.motion == Dynamic {
		soft = &s.yielding
	}
	t.a[l], t.b[l], t.shareA[l], t.shareB[l] = a.mover, b.mover, newFactor(shareA), newFactor(shareB)
	t.normalX[l], t.normalY[l], t.friction[l] = newFactor(c.normal.X), newFactor(c.normal.Y), newFactor(c.friction)
	t.rate[l], t.keep[l], t.floor[l], t.tangent.impulse[l] = soft.rate, soft.keep, soft.floor, last.friction
	y.leverA[l], y.leverB[l] = newFactor(a.lever), newFactor(b.lever)
	y.bX[l], y.bY[l] = b.center.X.WrappingSub(a.center.X), b.center.Y.WrappingSub(a.center.Y)
	y.tangent.place(l, c.deepest().at.WrappingSub(a.center))
	for i := range c.points {
		if p := &t.points[i]; c.has(i) {
			y.points[i].place(l, c.points[i].at.WrappingSub(a.center))
			p.start[l] = c.points[i].gap.Max(fixed.Int(-maxReach)).WrappingMul(s.perH)
			p.gap[l], p.normal.impulse[l] = p.start[l], last.normal[i]
		}
	}
}

// takeWeights leaves a point that is absent without mass, so that it does nothing.
func (c *constraint) takeWeights(y *layout) {
	t, l := c.batch, c.lane&(lanes-1)
	t.tangent.mass[l] = newFactor(inverse(y.tangent.give[l]))
	for i := range c.points {
		if c.approach[i] = zero; !c.has(i) {
			continue
		}
		t.points[i].normal.mass[l] = newFactor(inverse(y.points[i].give[l]))
		if approach := y.points[i].parting[l].WrappingNeg(); fixed.Int(impactSpeed).Less(approach) && !c.arriving(i, approach) {
			c.approach[i] = approach
		}
	}
}

// arriving reports whether a point struck in the last step, which left it only the
// speed to close the rest of its gap. That is no second impact.
func (c *constraint) arriving(point int, approach fixed.Num) bool {
	p := &c.batch.points[point]
	return c.restitution == zero && p.normal.impulse[c.lane] != zero && approach.Less(p.start[c.lane].WrappingAdd(fixed.Int(impactSpeed)))
}

// finishContacts keeps the impulses, and reports and bounces the impacts.
func (s *Space) finishContacts(step *sim.Step) {
	bouncy := false
	for _, c := range s.solver.contacts {
		t, l, state := c.batch, c.lane&(lanes-1), &s.touching[c.contact]
		last := &state.impulses
		last.normal[0], last.normal[1], last.friction = t.points[0].normal.impulse[l], t.points[1].normal.impulse[l], t.tangent.impulse[l]
		if point, ok := c.struck(); ok {
			s.Hits.Emit(step, Hit{state.touch(), c.points[point].at, c.normal, c.approach[point]})
			bouncy = bouncy || c.restitution != zero
		}
	}
	if bouncy {
		s.solver.bounceAll()
	}
}

// struck returns the point that struck hardest, if any did. It forgets the
// approach of points that never met.
func (c *constraint) struck() (point int, ok bool) {
	for i := range c.approach {
		if c.approach[i] != zero && c.batch.points[i].pressed[c.lane] == 0 {
			c.approach[i] = zero
		}
	}
	if c.approach[0].Less(c.approach[1]) {
		point = 1
	}
	return point, c.approach[point] != zero
}

func (s *solver) bounceAll() {
	for n := range s.colours {
		for _, c := range s.colours[n].contacts {
			if c.restitution != zero {
				s.bounce(c)
			}
		}
	}
}

// bounce makes the points that struck part at a share of the speed they met at.
// It goes round several times, so that a face which lands flat leaves flat.
func (s *solver) bounce(c *constraint) {
	const rounds = 4
	const most = 2 * maxImpulse // to stop them, and as much again to part them
	t, l := c.batch, int(c.lane)
	a, b := &s.velocities[t.a[l]], &s.velocities[t.b[l]]
	for turn := range rounds * len(t.points) {
		i := turn % len(t.points)
		if r := &t.points[i].normal; c.approach[i] != zero {
			impulse := r.wanted(l, t.parting(l, a, b).WrappingAdd(r.swing(l, a, b)).WrappingSub(c.approach[i].WrappingMul(c.restitution)))
			t.shift(l, r.settle(l, impulse.Clamp(zero, fixed.Int(most)), a, b), zero, a, b)
		}
	}
}
