package rev1

import (
	"github.com/isotick/isotick/fixed"
)

// maxJolt bounds the speeds and impulses of joints. Only joints that fight each
// other come near it, and times the longest lever it is still well within a Num.
const maxJolt = 100_000

// An axis is one way in which two bodies can move against each other.
type axis struct {
	along      fixed.Vec2 // zero for pure turning
	armA, armB fixed.Num  // speed along it per unit of each body's turning
	value      fixed.Num  // how far they have moved that way
	give       fixed.Num  // change of speed per unit of impulse
}

// A jointSolver sees every kind of joint as two locked axes and a free one.
type jointSolver struct {
	joined
	velocityA, velocityB *triple
	shareA, shareB       fixed.Num
	locked               [2]axis
	coupling             fixed.Num // how an impulse on one locked axis changes the other's speed
	free                 axis
	rigid                bool // the free axis is held too
	stiff, soft          softness
	stops                limit
	motorLimit           fixed.Num
}

func (s *solver) addJoints(all []joined) {
	stiff := newSoftness(s.stiffest(jointHertz, 4), fixed.Int(jointDamping), s.h)
	for _, j := range all {
		if !j.moving() {
			continue
		}
		js := jointSolver{joined: j, velocityA: &s.velocities[j.a.mover], velocityB: &s.velocities[j.b.mover], stiff: stiff, stops: j.limit}
		js.shareA, js.shareB = shares(j.a, j.b)
		if j.kind == prismatic && j.limit == (limit{}) {
			js.stops = j.span(j.a.body)
		}
		if j.spring.Hertz != zero {
			js.soft = newSoftness(j.spring.Hertz, j.spring.DampingRatio, s.h)
		}
		js.rigid = j.kind == weld || j.kind == distance && j.limit == limit{} && j.motor.MaxForce == zero
		js.motorLimit = j.motor.MaxForce.SaturatingMulDiv(s.h, js.reducedMass())
		s.locate(&js)
		c := s.colourFor(j.a, j.b)
		c.joints = append(c.joints, js)
	}
}

// reducedMass turns a force into the units of an impulse. It takes the greater
// share, since the other may have few bits.
func (j *jointSolver) reducedMass() fixed.Num {
	if j.shareA.Less(j.shareB) {
		return j.b.mass.WrappingMul(j.shareB)
	}
	return j.a.mass.WrappingMul(j.shareA)
}

// locate works out the axes where the bodies are now.
func (s *solver) locate(j *jointSolver) {
	bodyA, bodyB := j.a.body, j.b.body
	shiftA, turnA := s.moved(j.a)
	shiftB, turnB := s.moved(j.b)
	angleA, angleB := bodyA.angle.WrappingAdd(turnA), bodyB.angle.WrappingAdd(turnB)
	rotA := fixed.NewRot(angleA)
	armA, armB := rotA.WrappingApply(j.anchorA.WrappingSub(bodyA.offset)), fixed.NewRot(angleB).WrappingApply(j.anchorB.WrappingSub(bodyB.offset))
	apart := bodyB.center.WrappingAdd(shiftB).WrappingAdd(armB).WrappingSub(bodyA.center.WrappingAdd(shiftA).WrappingAdd(armA))

	turning := j.weighed(axis{armA: j.a.lever, armB: j.b.lever, value: angleB.WrappingSub(angleA).WrappingSub(j.angle)})
	linear := func(along, armA fixed.Vec2) axis {
		return j.weighed(axis{along: along, armA: armA.Cross(along).WrappingMul(j.a.lever), armB: armB.Cross(along).WrappingMul(j.b.lever), value: apart.Dot(along)})
	}
	switch {
	case j.kind == revolute || j.kind == weld:
		j.locked, j.free = [2]axis{linear(fixed.Vec2{X: one}, armA), linear(fixed.Vec2{Y: one}, armA)}, turning
	case j.kind == prismatic && j.span(bodyA).High.WrappingMulInt(2).Less(apart.Length()):
		// Placed so far off that the lever would overflow, it is drawn in as by a rope.
		j.locked, j.free = [2]axis{1: turning}, linear(apart.Normalize(), armA)
		j.impulses.locked[0] = zero
	case j.kind == prismatic:
		along, toB := rotA.WrappingApply(j.axis), armA.WrappingAdd(apart)
		j.locked, j.free = [2]axis{linear(along.WrappingPerp(), toB), turning}, linear(along, toB)
	default:
		j.free = linear(apart.Normalize(), armA)
	}
	j.coupling = j.couple(&j.locked[0], &j.locked[1])
}

func (j *jointSolver) couple(x, y *axis) fixed.Num {
	return x.along.Dot(y.along).WrappingAdd(x.armA.WrappingMul(j.shareA).WrappingMul(y.armA)).WrappingAdd(x.armB.WrappingMul(j.shareB).WrappingMul(y.armB))
}

func (j *jointSolver) weighed(x axis) axis {
	x.give = j.couple(&x, &x)
	return x
}

func (j *jointSolver) speed(x *axis) fixed.Num {
	a, b := j.velocityA, j.velocityB
	return within(x.along.Dot(fixed.Vec2{X: b.x.WrappingSub(a.x), Y: b.y.WrappingSub(a.y)}).WrappingAdd(b.turn.WrappingMul(x.armB)).WrappingSub(a.turn.WrappingMul(x.armA)), 10*maxJolt)
}

func (j *jointSolver) apply(x *axis, impulse fixed.Num) {
	if impulse != zero {
		j.velocityA.push(mulNearest(impulse, j.shareA).WrappingNeg(), x.along, x.armA)
		j.velocityB.push(mulNearest(impulse, j.shareB), x.along, x.armB)
	}
}

func (v *triple) push(speed fixed.Num, along fixed.Vec2, arm fixed.Num) {
	v.add(&triple{x: mulNearest(speed, along.X), y: mulNearest(speed, along.Y), turn: mulNearest(speed, arm)})
	v.x, v.y, v.turn = within(v.x, maxJolt), within(v.y, maxJolt), within(v.turn, maxJolt)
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
	if j.kind != distance {
		j.solveLocked(stiff)
	}
}

func (j *jointSolver) warm() {
	sum := &j.impulses
	j.apply(&j.locked[0], sum.locked[0])
	j.apply(&j.locked[1], sum.locked[1])
	j.apply(&j.free, sum.motor.WrappingAdd(sum.spring).WrappingAdd(sum.low).WrappingSub(sum.high))
}

// step returns an accumulated impulse after one more solve, given the impulse
// that would be needed without softness.
func (soft softness) step(sum, needed fixed.Num) fixed.Num {
	return sum.WrappingSub(needed).WrappingMul(one.WrappingSub(soft.leak))
}

// bias returns the speed at which an error is corrected, which is bounded so that
// a body placed far from its joint stays within the arithmetic.
func (soft softness) bias(err fixed.Num) fixed.Num {
	return within(err.SaturatingMulDiv(soft.rate, one), maxSpeed)
}

// spring is step for a real spring. Its bias can be far beyond any speed, so it
// is softened before it is bounded.
func (soft softness) spring(sum, speed, err, give fixed.Num) fixed.Num {
	keep := one.WrappingSub(soft.leak)
	return mulNearest(sum, keep).WrappingSub(needed(mulNearest(speed, keep).WrappingAdd(within(err.SaturatingMulDiv(soft.pull, one), maxSpeed)), give))
}

// needed returns the impulse that makes up a speed, or zero if none could.
func needed(speed, give fixed.Num) fixed.Num {
	if give.Sign() <= 0 {
		return zero
	}
	return within(speed.SaturatingDiv(give), 2*maxJolt)
}

// set changes an accumulated impulse, and applies the difference.
func (j *jointSolver) set(x *axis, sum *fixed.Num, to fixed.Num) {
	to = within(to, maxJolt)
	j.apply(x, to.WrappingSub(*sum))
	*sum = to
}

func (j *jointSolver) solveFree(stiff softness, h fixed.Num) {
	x, sum := &j.free, &j.impulses
	switch err := x.value.WrappingSub(j.length); {
	case j.spring.Hertz != zero:
		j.set(x, &sum.spring, j.soft.spring(sum.spring, j.speed(x), err.WrappingSub(j.spring.Offset), x.give))
	case j.rigid:
		j.set(x, &sum.spring, stiff.step(sum.spring, needed(j.speed(x).WrappingAdd(stiff.bias(err)), x.give)))
	default:
		j.set(x, &sum.spring, zero)
	}
	if j.motorLimit != zero || sum.motor != zero {
		to := sum.motor.WrappingSub(needed(j.speed(x).WrappingSub(j.motor.Speed), x.give))
		j.set(x, &sum.motor, to.Clamp(j.motorLimit.WrappingNeg(), j.motorLimit))
	}
	if j.stops != (limit{}) {
		j.solveStop(*x, x.value.WrappingSub(j.stops.Low), &sum.low, stiff, h)
		j.solveStop(axis{along: x.along.WrappingNeg(), armA: x.armA.WrappingNeg(), armB: x.armB.WrappingNeg(), give: x.give}, j.stops.High.WrappingSub(x.value), &sum.high, stiff, h)
	}
}

// solveStop treats one end of a limit as a contact.
func (j *jointSolver) solveStop(x axis, gap fixed.Num, sum *fixed.Num, soft softness, h fixed.Num) {
	bias := soft.bias(gap)
	if gap.Sign() > 0 {
		bias, soft = gap.SaturatingDiv(h).Min(fixed.Int(2*maxSpeed)), softness{}
	}
	j.set(&x, sum, soft.step(*sum, needed(j.speed(&x).WrappingAdd(bias), x.give)).Max(zero))
}

// solveLocked solves both axes at once, by elimination, since a determinant
// could leave the range.
func (j *jointSolver) solveLocked(soft softness) {
	x, y, sum := &j.locked[0], &j.locked[1], &j.impulses.locked
	speedX, speedY := j.speed(x).WrappingAdd(soft.bias(x.value)), j.speed(y).WrappingAdd(soft.bias(y.value))
	lean := needed(j.coupling, x.give)
	second := needed(speedY.WrappingSub(lean.WrappingMul(speedX)), y.give.WrappingSub(j.coupling.SaturatingMulDiv(j.coupling, x.give)))
	first := needed(speedX, x.give).WrappingSub(lean.WrappingMul(second))
	j.set(x, &sum[0], soft.step(sum[0], first))
	j.set(y, &sum[1], soft.step(sum[1], second))
}

// span returns the widest limit that the joint may have. A slider's travel is a
// lever on its body A.
func (j *Joint) span(a *Body) limit {
	end := fixed.Int(maxExtent)
	if j.kind == prismatic && a.motion == dynamic {
		end = end.Min(a.gyration.WrappingMulInt(maxAnchor))
	}
	return limit{end.WrappingNeg(), end}
}

// A joined is a joint with its bodies, for one step.
type joined struct {
	*Joint
	a, b *slot
}

func (j joined) moving() bool { return j.a.mover != 0 || j.b.mover != 0 }

func bodiesKey(a, b *slot) uint64 {
	i, j := uint64(a.entity.Index()), uint64(b.entity.Index())
	return min(i, j)<<32 | max(i, j)
}

func (s *space) keptApart(a, b *slot) bool {
	return a.joints > 0 && b.joints > 0 && holds(s.apart, bodiesKey(a, b))
}
