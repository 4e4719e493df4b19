package physics

import "github.com/isotick/isotick/fixed"

// Joints are solved in Q32.32, since their levers can be far longer
// than their bodies. Impulses are speeds here too, as in a [row].

type jointImpulses struct {
	locked                   [2]fixed.Num
	motor, spring, low, high fixed.Num
}

// An axis is one way in which two bodies can move against each other.
type axis struct {
	along      fixed.Vec2 // zero for pure turning
	armA, armB fixed.Num  // speed along it per rad/s of each body
	value      fixed.Num  // how far they have moved that way
	give       fixed.Num  // change of speed per unit of impulse
}

// A side is one of a joint's bodies.
type side struct {
	velocity *triple
	share    fixed.Num // of a linear impulse
	turning  fixed.Num // rad/s per unit of angular impulse
	perTurn  fixed.Num // rad/s per unit of triple.turn
}

// A jointSolver sees every kind of joint as two locked axes and a free one.
type jointSolver struct {
	joined
	sideA, sideB side
	locked       [2]axis
	coupling     fixed.Num // how an impulse on one locked axis changes the other's speed
	free         axis
	rigid        bool // the free axis is held too
	stiff, soft  softness
	stops        Limit
	motorLimit   fixed.Num
}

func (s *solver) addJoints(all []joined) {
	stiff := newSoftness(s.stiffest(jointHertz, 4), fixed.Int(jointDamping), s.h)
	for _, j := range all {
		if !j.moving() {
			continue
		}
		shareA, shareB := shares(j.a, j.b)
		js := jointSolver{joined: j, sideA: s.side(j.a, shareA), sideB: s.side(j.b, shareB), stiff: stiff, soft: stiff, stops: j.limit}
		if j.kind == Prismatic && j.limit == (Limit{}) {
			js.stops = j.span(j.a.body)
		}
		if j.spring.Hertz != zero {
			js.soft = newSoftness(j.spring.Hertz, j.spring.DampingRatio, s.h)
		}
		js.rigid = j.kind == Weld || j.kind == Distance && j.limit == Limit{} && j.motor.MaxForce == zero
		// The reduced mass, which turns a force into the units of an impulse.
		mass := j.a.mass.Mul(shareA).Max(j.b.mass.Mul(shareB))
		js.motorLimit = j.motor.MaxForce.MulDiv(s.h, mass)
		s.locate(&js)
		c := s.colourFor(j.a, j.b)
		c.joints = append(c.joints, js)
	}
}

func (s *solver) side(slot *slot, share fixed.Num) side {
	d := side{velocity: &s.velocities[slot.mover], share: share}
	if slot.lever != 0 {
		d.perTurn = one.Div(slot.body.gyration)
		d.turning = share.Mul(d.perTurn).Mul(d.perTurn)
	}
	return d
}

// locate works out the axes where the bodies are now.
func (s *solver) locate(j *jointSolver) {
	bodyA, bodyB := j.a.body, j.b.body
	shiftA, turnA := s.moved(j.a)
	shiftB, turnB := s.moved(j.b)
	angleA, angleB := bodyA.angle.Add(turnA), bodyB.angle.Add(turnB)
	rotA := fixed.NewRot(angleA)
	armA, armB := rotA.Apply(j.anchorA.Sub(bodyA.offset)), fixed.NewRot(angleB).Apply(j.anchorB.Sub(bodyB.offset))
	apart := bodyB.center.Add(shiftB).Add(armB).Sub(bodyA.center.Add(shiftA).Add(armA))

	turning := j.weighed(axis{armA: one, armB: one, value: angleB.Sub(angleA).Sub(j.angle)})
	linear := func(along, armA fixed.Vec2) axis {
		return j.weighed(axis{along: along, armA: armA.Cross(along), armB: armB.Cross(along), value: apart.Dot(along)})
	}
	switch {
	case j.kind == Revolute || j.kind == Weld:
		j.locked, j.free = [2]axis{linear(fixed.Vec2{X: one}, armA), linear(fixed.Vec2{Y: one}, armA)}, turning
	case j.kind == Prismatic && j.span(bodyA).High.MulInt(2).Less(apart.Length()):
		// Placed so far off that the lever would overflow, it is drawn in as by a rope.
		j.locked, j.free = [2]axis{1: turning}, linear(apart.Normalize(), armA)
		j.impulses.locked[0] = zero
	case j.kind == Prismatic:
		along, toB := rotA.Apply(j.axis), armA.Add(apart)
		j.locked, j.free = [2]axis{linear(along.Perp(), toB), turning}, linear(along, toB)
	default:
		j.free = linear(apart.Normalize(), armA)
	}
	j.coupling = j.couple(&j.locked[0], &j.locked[1])
}

func (j *jointSolver) couple(x, y *axis) fixed.Num {
	return x.along.Dot(y.along).Add(j.sideA.turning.Mul(x.armA).Mul(y.armA)).Add(j.sideB.turning.Mul(x.armB).Mul(y.armB))
}

func (j *jointSolver) weighed(x axis) axis {
	x.give = j.couple(&x, &x)
	return x
}

func (d *side) speed(along fixed.Vec2, arm fixed.Num) int64 {
	return times(d.velocity.x, along.X) + times(d.velocity.y, along.Y) + times(times(d.velocity.turn, d.perTurn), arm)
}

func (d *side) apply(along fixed.Vec2, arm, impulse fixed.Num) {
	share := impulse.Mul(d.share)
	d.velocity.x += toWide(share.Mul(along.X))
	d.velocity.y += toWide(share.Mul(along.Y))
	d.velocity.turn += toWide(share.Mul(arm.Mul(d.perTurn)))
}

func (j *jointSolver) speed(x *axis) fixed.Num {
	return fromWide(j.sideB.speed(x.along, x.armB) - j.sideA.speed(x.along, x.armA))
}

func (j *jointSolver) apply(x *axis, impulse fixed.Num) {
	if impulse != zero {
		j.sideA.apply(x.along, x.armA, impulse.Neg())
		j.sideB.apply(x.along, x.armB, impulse)
	}
}

// solveJoint corrects errors only while it is pushing. Springs are real, and
// always act.
func (s *solver) solveJoint(j *jointSolver, p pass) {
	var stiff softness
	switch p {
	case warming:
		j.warm()
		return
	case pushing:
		stiff = j.stiff
	case relaxing:
		s.locate(j)
	}
	j.solveFree(stiff, s.h)
	if j.kind != Distance {
		j.solveLocked(stiff)
	}
}

func (j *jointSolver) warm() {
	sum := &j.impulses
	j.apply(&j.locked[0], sum.locked[0])
	j.apply(&j.locked[1], sum.locked[1])
	j.apply(&j.free, sum.motor.Add(sum.spring).Add(sum.low).Sub(sum.high))
}

// step returns an accumulated impulse after one more solve, given the impulse
// that would be needed without softness.
func (soft softness) step(sum, needed fixed.Num) fixed.Num {
	return sum.Sub(needed).Mul(one.Sub(soft.leak))
}

// bias returns the speed at which an error is corrected, which is bounded so that
// a body placed far from its joint stays within the arithmetic.
func (soft softness) bias(err fixed.Num) fixed.Num {
	return err.MulDiv(soft.rate, one).Clamp(fixed.Int(-maxSpeed), fixed.Int(maxSpeed))
}

// needed returns the impulse that makes up a speed, or zero if none could.
func needed(speed, give fixed.Num) fixed.Num {
	if give.Sign() <= 0 {
		return zero
	}
	return speed.Div(give)
}

// set changes an accumulated impulse, and applies the difference.
func (j *jointSolver) set(x *axis, sum *fixed.Num, to fixed.Num) {
	j.apply(x, to.Sub(*sum))
	*sum = to
}

func (j *jointSolver) solveFree(stiff softness, h fixed.Num) {
	x, sum := &j.free, &j.impulses
	hold := func(soft softness, offset fixed.Num) {
		err := x.value.Sub(j.length).Sub(offset)
		j.set(x, &sum.spring, soft.step(sum.spring, needed(j.speed(x).Add(soft.bias(err)), x.give)))
	}
	switch {
	case j.spring.Hertz != zero:
		hold(j.soft, j.spring.Offset)
	case j.rigid:
		hold(stiff, zero)
	default:
		j.set(x, &sum.spring, zero)
	}
	if j.motorLimit != zero || sum.motor != zero {
		to := sum.motor.Sub(needed(j.speed(x).Sub(j.motor.Speed), x.give))
		j.set(x, &sum.motor, to.Clamp(j.motorLimit.Neg(), j.motorLimit))
	}
	if j.stops != (Limit{}) {
		j.solveStop(*x, x.value.Sub(j.stops.Low), &sum.low, stiff, h)
		j.solveStop(axis{along: x.along.Neg(), armA: x.armA.Neg(), armB: x.armB.Neg(), give: x.give}, j.stops.High.Sub(x.value), &sum.high, stiff, h)
	}
}

// solveStop treats one end of a limit as a contact.
func (j *jointSolver) solveStop(x axis, gap fixed.Num, sum *fixed.Num, soft softness, h fixed.Num) {
	bias := soft.bias(gap)
	if gap.Sign() > 0 {
		bias, soft = gap.Div(h).Min(fixed.Int(2*maxSpeed)), softness{}
	}
	j.set(&x, sum, soft.step(*sum, needed(j.speed(&x).Add(bias), x.give)).Max(zero))
}

// solveLocked solves both axes at once, by elimination, since a determinant
// could leave the range.
func (j *jointSolver) solveLocked(soft softness) {
	x, y, sum := &j.locked[0], &j.locked[1], &j.impulses.locked
	speedX, speedY := j.speed(x).Add(soft.bias(x.value)), j.speed(y).Add(soft.bias(y.value))
	lean := needed(j.coupling, x.give)
	second := needed(speedY.Sub(lean.Mul(speedX)), y.give.Sub(j.coupling.MulDiv(j.coupling, x.give)))
	first := needed(speedX, x.give).Sub(lean.Mul(second))
	j.set(x, &sum[0], soft.step(sum[0], first))
	j.set(y, &sum[1], soft.step(sum[1], second))
}
