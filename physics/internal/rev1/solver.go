package rev1

import (
	"math/bits"

	"github.com/isotick/isotick/fixed"
)

// A solver advances velocities through the sub-steps of one tick.
type solver struct {
	subSteps    int
	dt, h, perH fixed.Num // the tick, a sub-step, and its inverse

	// Mover 0 stands for every body that is still.
	movers     []mover
	velocities []triple
	travels    []triple // the sum of a mover's velocities over the sub-steps so far

	contacts []*constraint // in the order of their keys
	colours  [colours + 1]colour
}

// A pass is one of the three sweeps over the constraints in a sub-step.
type pass uint8

const (
	warming  pass = iota // apply the impulses so far
	pushing              // solve, and push overlapping shapes apart
	relaxing             // measure the gaps again, and solve without pushing
)

// A triple is three speeds. Turning is measured at the radius of gyration,
// where it weighs what moving does, so only ratios of mass and of length reach
// the solver and it is as precise for bodies of every size.
type triple struct{ x, y, turn fixed.Num }

// A mover is a body that is awake and not static.
type mover struct {
	slot           *slot
	gain           triple    // from gravity and forces, each sub-step
	keep, keepTurn fixed.Num // what damping leaves, each sub-step
	turnLimit      fixed.Num
}

// A softness is a damped spring, as an implicit step of it changes a constraint.
type softness struct {
	rate fixed.Num // speed per unit of error
	leak fixed.Num // the share of the impulse that is let go; the rest is solved
	pull fixed.Num // rate × (1 − leak), which is precise however soft it is
}

func newSoftness(hertz, damping, h fixed.Num) softness {
	omega := hertz.WrappingMul(fixed.Pi()).WrappingMulInt(2)
	drag := damping.WrappingMulInt(2).WrappingAdd(omega.WrappingMul(h))
	inertia := one.WrappingAdd(omega.WrappingMul(h).WrappingMul(drag))
	return softness{omega.SaturatingDiv(drag), one.SaturatingDiv(inertia), omega.WrappingMul(h).SaturatingMulDiv(omega, inertia)}
}

// stiffest returns a frequency, lowered until a period spans some sub-steps.
func (s *solver) stiffest(hertz, subSteps int64) fixed.Num {
	return fixed.WrappingInt(hertz).Min(one.SaturatingDiv(s.h.WrappingMulInt(subSteps)))
}

func (s *solver) begin(dt fixed.Num, subSteps int, gravity fixed.Vec2, slots []*slot) {
	s.subSteps, s.dt, s.h = subSteps, dt, dt.SaturatingDivInt(int64(subSteps))
	s.perH = one.SaturatingDiv(s.h)
	s.movers, s.velocities, s.travels = []mover{{}}, []triple{{}}, []triple{{}}
	for _, slot := range slots {
		switch b := slot.body; {
		case !slot.awake:
		case b.motion != dynamic && b.velocity == fixed.Vec2{} && b.spin == zero:
			b.asleep = true // it has had this step to wake what it touches
		default:
			s.addMover(slot, b, gravity)
		}
	}
}

func (s *solver) addMover(slot *slot, b *Body, gravity fixed.Vec2) {
	perSubStep := func(acceleration fixed.Num) fixed.Num { return within(mulNearest(acceleration, s.h), 2*maxSpeed) }
	m := mover{slot: slot, keep: s.keep(b.damping), keepTurn: s.keep(b.spinDamping), turnLimit: b.spinLimit().WrappingMul(b.gyration)}
	if b.motion == dynamic {
		push := gravity.WrappingScale(one.WrappingSub(b.lift)).WrappingAdd(b.push)
		m.gain = triple{x: perSubStep(push.X), y: perSubStep(push.Y), turn: perSubStep(b.twist.WrappingMul(b.gyration))}
	} else {
		m.keep, m.keepTurn = one, one
	}
	if slot.mover = int32(len(s.movers)); !b.upright {
		slot.lever = one.SaturatingDiv(b.gyration)
	}
	s.movers, s.travels = append(s.movers, m), append(s.travels, triple{})
	s.velocities = append(s.velocities, triple{x: b.velocity.X, y: b.velocity.Y, turn: mulNearest(b.spin, b.gyration)})
}

func (s *solver) keep(damping fixed.Num) fixed.Num {
	if damping == zero {
		return one
	}
	return one.SaturatingDiv(one.WrappingAdd(damping.WrappingMul(s.h)))
}

func (s *solver) run() {
	for range s.subSteps {
		s.accelerate()
		s.sweep(warming)
		s.sweep(pushing)
		s.travel()
		s.sweep(relaxing)
	}
}

func (s *solver) accelerate() {
	for i := 1; i < len(s.movers); i++ {
		m, v := &s.movers[i], &s.velocities[i]
		if m.keep != one || m.keepTurn != one {
			v.x, v.y, v.turn = shrink(v.x, m.keep), shrink(v.y, m.keep), shrink(v.turn, m.keepTurn)
		}
		v.add(&m.gain)
	}
}

func (v *triple) add(w *triple) {
	v.x, v.y, v.turn = v.x.WrappingAdd(w.x), v.y.WrappingAdd(w.y), v.turn.WrappingAdd(w.turn)
}

func (s *solver) travel() {
	for i := 1; i < len(s.movers); i++ {
		s.movers[i].restrain(&s.velocities[i])
		s.travels[i].add(&s.velocities[i])
	}
}

// restrain keeps a velocity within the limits.
func (m *mover) restrain(v *triple) {
	if v.turn = v.turn.Clamp(m.turnLimit.WrappingNeg(), m.turnLimit); fixed.Int(maxSpeed).Less(v.x.WrappingAbs().WrappingAdd(v.y.WrappingAbs())) {
		v.slow()
	}
}

func (v *triple) slow() {
	if speed := (fixed.Vec2{X: v.x, Y: v.y}).Length(); fixed.Int(maxSpeed).Less(speed) {
		share := fixed.Int(maxSpeed).SaturatingDiv(speed).WrappingSub(fixed.Raw(1)) // never rounded up
		v.x, v.y = shrink(v.x, share), shrink(v.y, share)
	}
}

// moved returns how far a body has gone and turned in this step.
func (s *solver) moved(slot *slot) (shift fixed.Vec2, turn fixed.Num) {
	t := &s.travels[slot.mover]
	if t.turn != zero {
		turn = t.turn.SaturatingMulDiv(s.h, slot.body.gyration)
	}
	return fixed.Vec2{X: mulNearest(t.x, s.h), Y: mulNearest(t.y, s.h)}, turn
}

// moveBodies writes the solver's result to the world.
func (s *space) moveBodies(sleep bool) {
	for i := 1; i < len(s.solver.movers); i++ {
		m, v := &s.solver.movers[i], &s.solver.velocities[i]
		b := m.slot.body
		m.restrain(v)
		b.velocity, b.spin = fixed.Vec2{X: v.x, Y: v.y}, v.turn.SaturatingDiv(b.gyration)
		b.push, b.twist = fixed.Vec2{}, zero

		shift, turn := s.solver.moved(m.slot)
		if b.motion == dynamic {
			stride := shift.Length().WrappingAdd(turn.WrappingAbs().WrappingMul(b.reach))
			if sleep {
				b.countIdle(stride, s.solver.dt)
			}
			if m.slot.depth.Less(stride.WrappingMulInt(2)) {
				share := s.freeShare(m.slot, shift, turn)
				shift, turn = shift.WrappingScale(share), turn.WrappingMul(share)
			}
		}
		to := b.center.WrappingAdd(shift)
		b.center, b.angle = fixed.Vec2{X: within(to.X, maxPosition), Y: within(to.Y, maxPosition)}, b.angle.WrappingAdd(turn)
	}
}

// countIdle counts a step in which the body's rim went some way. Being pushed
// out of an overlap leaves no velocity behind, and counts half.
func (b *Body) countIdle(stride, dt fixed.Num) {
	speed := b.velocity.Length().WrappingAdd(b.spin.WrappingAbs().WrappingMul(b.reach))
	if b.idle = b.idle.WrappingAdd(dt).Min(sleepDelay); sleepSpeed.Less(speed) || sleepSpeed.WrappingMul(dt).WrappingMulInt(2).Less(stride) {
		b.idle = zero
	}
}

// colours is how many sets of constraints there are in which no two share a
// dynamic body. One that finds none free goes in a last set, solved one by one.
const colours = 32

// A colour is joints and contacts that can be solved in any order, or at once.
type colour struct {
	joints   []jointSolver
	contacts []*constraint
}

// colourFor gives a constraint between two bodies the first colour that is free.
// One with a body that cannot give way takes the last, to have the last word.
func (s *solver) colourFor(a, b *slot) *colour {
	free, n := ^(a.colours | b.colours), colours
	switch {
	case free == 0:
	case a.motion == dynamic && b.motion == dynamic:
		n = bits.TrailingZeros32(free)
	default:
		n = bits.Len32(free) - 1
	}
	if a.motion == dynamic {
		a.colours |= 1 << n
	}
	if b.motion == dynamic {
		b.colours |= 1 << n
	}
	return &s.colours[n]
}

// sweep makes one pass over every constraint, colour after colour.
func (s *solver) sweep(p pass) {
	for i := range s.colours {
		c := &s.colours[i]
		for j := range c.joints {
			s.solveJoint(&c.joints[j], p)
		}
		for _, contact := range c.contacts {
			s.solveContact(contact, p)
		}
	}
}
