package rev1

import (
	"github.com/isotick/isotick/fixed"
)

// A constraint is what one step knows of a pair of shapes.
type constraint struct {
	manifold
	p, q    *proxy
	a, b    *slot
	sensor  bool
	contact int // its place among the step's

	friction, restitution, shareA, shareB fixed.Num
	// Overlap is undone at rate × gap, but no faster than floor, by the share keep of
	// the impulse that it takes.
	rate, keep, floor fixed.Num
	rows              [2]point
	tangent           row
}

type point struct {
	row
	// The gap when the step began, and now, as the speed that closes it in one sub-step.
	start, gap fixed.Num
	approach   fixed.Num // if it was fast enough for an impact
	pressed    bool
}

// A row constrains two bodies along one direction.
type row struct{ impulse, turnA, turnB, armA, armB, mass fixed.Num }

// shares returns how much of a change in their relative velocity each body takes.
func shares(a, b *slot) (shareA, shareB fixed.Num) {
	switch {
	case a.motion != dynamic:
		return zero, one
	case b.motion != dynamic:
		return one, zero
	case a.mass == b.mass:
		return half(one), half(one)
	}
	shareA = b.mass.SaturatingDiv(a.mass.WrappingAdd(b.mass))
	return shareA, one.WrappingSub(shareA)
}

func (c *constraint) along(x, y fixed.Num) fixed.Num { return dot(c.normal, fixed.Vec2{X: x, Y: y}) }

func (c *constraint) across(x, y fixed.Num) fixed.Num {
	return c.normal.Y.WrappingMul(x).WrappingSub(c.normal.X.WrappingMul(y))
}

func (c *constraint) parting(a, b *triple) fixed.Num {
	return c.along(b.x.WrappingSub(a.x), b.y.WrappingSub(a.y))
}
func (c *constraint) load() fixed.Num { return c.rows[0].impulse.WrappingAdd(c.rows[1].impulse) }

// shift applies impulses along the normal and the tangent to the centres.
func (c *constraint) shift(normal, tangent fixed.Num, a, b *triple) {
	x, y := c.along(normal, tangent), c.across(normal, tangent)
	a.x, a.y = a.x.WrappingSub(c.shareA.WrappingMul(x)), a.y.WrappingSub(c.shareA.WrappingMul(y))
	b.x, b.y = b.x.WrappingAdd(c.shareB.WrappingMul(x)), b.y.WrappingAdd(c.shareB.WrappingMul(y))
}

func (r *row) swing(a, b *triple) fixed.Num {
	return r.armB.WrappingMul(b.turn).WrappingSub(r.armA.WrappingMul(a.turn))
}

func (r *row) turn(impulse fixed.Num, a, b *triple) {
	a.turn, b.turn = a.turn.WrappingSub(r.turnA.WrappingMul(impulse)), b.turn.WrappingAdd(r.turnB.WrappingMul(impulse))
}

// wanted returns the impulse with which a speed along the row would be gone.
func (r *row) wanted(speed fixed.Num) fixed.Num {
	return r.impulse.WrappingSub(r.mass.WrappingMul(speed))
}

// settle sets the impulse and turns the bodies by the change, which it returns.
func (r *row) settle(impulse fixed.Num, a, b *triple) (change fixed.Num) {
	change, r.impulse = impulse.WrappingSub(r.impulse), impulse
	r.turn(change, a, b)
	return change
}

// newRow takes the moments of a direction about A's centre, at its site and at B's centre.
func (c *constraint) newRow(impulse, atSite, atB fixed.Num) row {
	armA, armB := within(c.a.lever.WrappingMul(atSite), maxArm), within(c.b.lever.WrappingMul(atSite.WrappingSub(atB)), maxArm)
	turnA, turnB := c.shareA.WrappingMul(armA), c.shareB.WrappingMul(armB)
	return row{impulse, turnA, turnB, armA, armB, inverse(one.WrappingAdd(turnA.WrappingMul(armA)).WrappingAdd(turnB.WrappingMul(armB)))}
}

func (s *solver) prepare(c *constraint, last *contactImpulses) {
	hertz := s.stiffest(contactHertz, 8)
	if c.a.motion != dynamic || c.b.motion != dynamic {
		hertz = hertz.WrappingMulInt(2)
	}
	soft := newSoftness(hertz, fixed.Int(contactDamping), s.h)
	c.rate, c.keep = soft.rate.WrappingMul(s.h), one.WrappingSub(soft.leak)
	c.floor = fixed.Int(-pushSpeed).SaturatingDiv(c.keep).Max(fixed.Int(-maxSpeed))
	c.friction = c.p.Friction.SaturatingSqrt().WrappingMul(c.q.Friction.SaturatingSqrt())
	c.restitution = c.p.Restitution.Max(c.q.Restitution)
	c.shareA, c.shareB = shares(c.a, c.b)

	a, b := &s.velocities[c.a.mover], &s.velocities[c.b.mover]
	toB, at := c.b.center.WrappingSub(c.a.center), c.deepest().at.WrappingSub(c.a.center)
	c.tangent = c.newRow(last.friction, c.along(at.X, at.Y).WrappingNeg(), c.along(toB.X, toB.Y).WrappingNeg())
	for i := range c.rows {
		if !c.has(i) {
			continue
		}
		p, at := &c.rows[i], c.points[i].at.WrappingSub(c.a.center)
		p.row = c.newRow(last.normal[i], c.across(at.X, at.Y), c.across(toB.X, toB.Y))
		p.start = c.points[i].gap.Max(fixed.Int(-maxReach)).WrappingMul(s.perH)
		p.gap = p.start
		// A point that struck in the last step has only the speed to close the rest of its gap.
		approach := c.parting(a, b).WrappingAdd(p.swing(a, b)).WrappingNeg()
		arriving := c.restitution == zero && p.impulse != zero && approach.Less(p.start.WrappingAdd(fixed.Int(impactSpeed)))
		if fixed.Int(impactSpeed).Less(approach) && !arriving {
			p.approach = approach
		}
	}
}

func (s *solver) solveContact(c *constraint, p pass) {
	a, b := &s.velocities[c.a.mover], &s.velocities[c.b.mover]
	switch p {
	case warming:
		for _, r := range [...]*row{&c.rows[0].row, &c.rows[1].row, &c.tangent} {
			r.turn(r.impulse, a, b)
		}
		c.shift(c.load(), c.tangent.impulse, a, b)
		return
	case relaxing:
		for i := range c.rows {
			r, wentA, wentB := &c.rows[i], &s.travels[c.a.mover], &s.travels[c.b.mover]
			r.gap = r.start.WrappingAdd(c.parting(wentA, wentB)).WrappingAdd(r.swing(wentA, wentB))
		}
	}
	parting, pushed := c.parting(a, b), zero
	for i := range c.rows {
		r := &c.rows[i]
		speed := parting.WrappingAdd(pushed).WrappingAdd(r.swing(a, b))
		impulse := r.wanted(speed.WrappingAdd(r.gap.Max(zero)))
		if p == pushing && !zero.Less(r.gap) {
			impulse = c.keep.WrappingMul(r.wanted(speed.WrappingAdd(c.rate.WrappingMul(r.gap).Max(c.floor))))
		}
		pushed = pushed.WrappingAdd(r.settle(impulse.Clamp(zero, fixed.Int(maxImpulse)), a, b))
		r.pressed = r.pressed || r.impulse != zero
	}
	grip := c.friction.WrappingMul(c.load())
	impulse := c.tangent.wanted(c.across(b.x.WrappingSub(a.x), b.y.WrappingSub(a.y)).WrappingAdd(c.tangent.swing(a, b)))
	c.shift(pushed, c.tangent.settle(impulse.Clamp(grip.WrappingNeg(), grip), a, b), a, b)
}

// finishContacts keeps the impulses, and reports and bounces the impacts.
func (s *space) finishContacts() {
	for _, c := range s.solver.contacts {
		state, hardest := &s.touching[c.contact], 0
		state.impulses = contactImpulses{[2]fixed.Num{c.rows[0].impulse, c.rows[1].impulse}, c.tangent.impulse}
		for i := range c.rows {
			if !c.rows[i].pressed {
				c.rows[i].approach = zero
			}
			if c.rows[hardest].approach.Less(c.rows[i].approach) {
				hardest = i
			}
		}
		if speed := c.rows[hardest].approach; speed != zero {
			s.Hit(state, c.points[hardest].at, c.normal, speed)
		}
	}
	for _, colour := range s.solver.colours {
		for _, c := range colour.contacts {
			s.solver.bounce(c)
		}
	}
}

// bounce makes the points that struck part at a share of the speed they met at.
func (s *solver) bounce(c *constraint) {
	const rounds = 4
	a, b := &s.velocities[c.a.mover], &s.velocities[c.b.mover]
	for turn := range rounds * len(c.rows) {
		if r := &c.rows[turn%len(c.rows)]; r.approach != zero && c.restitution != zero {
			impulse := r.wanted(c.parting(a, b).WrappingAdd(r.swing(a, b)).WrappingSub(r.approach.WrappingMul(c.restitution)))
			c.shift(r.settle(impulse.Clamp(zero, fixed.Int(2*maxImpulse)), a, b), zero, a, b)
		}
	}
}
