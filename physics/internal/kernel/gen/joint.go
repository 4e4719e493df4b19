package main

import "fmt"

const free = "Free"

var locked = [2]string{"Locked[0]", "Locked[1]"}

// A turn is a rotation, with its cosine less one, which keeps a small one precise.
type turn struct{ sin, cosLessOne *node }

// newTurn sums the series for a small part of an angle, and doubles that. It is good
// for the 30 radians that a body can turn in a step.
func newTurn(angle *node) turn {
	const doublings = 5
	x := angle.times(1.0 / (1 << doublings))
	xx := x.square()
	sin := xx.times(-1.0 / 5040).plus(1.0 / 120).mul(xx).plus(-1.0 / 6).mul(xx).plus(1).mul(x)
	cos := xx.times(1.0 / 40320).plus(-1.0 / 720).mul(xx).plus(1.0 / 24).mul(xx).plus(-1.0 / 2).mul(xx)
	for range doublings {
		twice := sin.add(sin)
		sin, cos = twice.mul(cos).add(twice), twice.mul(sin).neg()
	}
	return turn{sin, cos}
}

// change returns how far the turn moves the tip of a vector.
func (t turn) change(v vector) vector {
	return vector{v.x.mul(t.cosLessOne).sub(v.y.mul(t.sin)), v.x.mul(t.sin).add(v.y.mul(t.cosLessOne))}
}

func (p *program) storeAxis(name string, along vector, armA, armB, value *node) {
	p.store(name+".X", along.x)
	p.store(name+".Y", along.y)
	p.store(name+".ArmA", armA)
	p.store(name+".ArmB", armB)
	p.store(name+".Value", value)
}

func locateJoints(p *program) {
	travel, zero, one := p.gatherEnds("Travels"), p.number(0), p.number(1)
	turnA, turnB := newTurn(travel.a.turn), newTurn(travel.b.turn)
	anchorA, anchorB := p.loadVector("AnchorA."), p.loadVector("AnchorB.")
	swingA, swingB := turnA.change(anchorA), turnB.change(anchorB)
	apart := p.loadVector("Apart.").add(travel.relative().add(swingB.sub(swingA)))
	slides, u := p.load("Slides"), p.loadVector("Direction.")
	armA, armB := anchorA.add(swingA).add(apart.scale(slides)), anchorB.add(swingB)
	u = u.add(turnA.change(u).scale(slides))
	distance := apart.length()
	u = distance.mul(p.load("Aims")).chooseVector(apart.scale(distance.inverse()), u)

	p.storeAxis(locked[0], vector{u.y.neg(), u.x}, armA.dot(u), armB.dot(u), u.cross(apart))
	linear, turned := p.load("Linear"), travel.b.turn.sub(travel.a.turn)
	alongA, alongB, along := armA.cross(u), armB.cross(u), apart.dot(u)
	none := vector{zero, zero}
	p.storeAxis(locked[1], linear.chooseVector(none, u), linear.choose(one, alongA), linear.choose(one, alongB), linear.choose(turned.add(p.load("Angle")), along))
	p.storeAxis(free, linear.chooseVector(u, none), linear.choose(alongA, one), linear.choose(alongB, one), linear.choose(along, turned))
	weighJoints(p)
}

// weighJoints inverts the matrix of the locked axes. Its determinant is written as a
// sum of positive terms, so that long levers cancel nothing.
func weighJoints(p *program) {
	zero, linear := p.number(0), p.load("Linear")
	massOf := func(give *node) *node { return give.choose(give.inverse(), zero) }
	direct := p.number(1).sub(linear)
	first, second := p.turning(locked[0], locked[0]).plus(1), p.turning(locked[1], locked[1])
	arms := func(axis string) vector { return vector{p.load(axis + ".ArmA"), p.load(axis + ".ArmB")} }
	skew := arms(locked[0]).cross(arms(locked[1])).square().mul(p.load("LeverA")).mul(p.load("LeverB"))
	determinant := first.mul(direct).add(second).add(skew)
	second = second.add(direct)

	hasFirst, hasSecond := p.load("HasFirst"), p.load("HasSecond")
	both, perDeterminant, secondMass := hasFirst.mul(hasSecond).mul(second), determinant.inverse(), massOf(second)
	p.store("Inverse[0]", both.choose(second.mul(perDeterminant), hasFirst.div(first)))
	p.store("Inverse[1]", both.choose(first.mul(perDeterminant), hasSecond.mul(secondMass)))
	p.store("Inverse[2]", both.choose(p.turning(locked[0], locked[1]).mul(perDeterminant).neg(), zero))
	freeMass := p.store("FreeMass", massOf(p.turning(free, free).add(linear)))
	p.store("MotorMass", p.load("Rolls").choose(secondMass, freeMass))
}

func (e *ends) speed(axis string) *node {
	return e.relative().dot(e.p.loadVector(axis + ".")).add(e.swing(axis))
}

// apply applies impulses along axes.
func (e *ends) apply(loads ...load) {
	e.twist(loads...)
	sum := e.p.loadVector(loads[0].row + ".").scale(loads[0].impulse)
	for _, l := range loads[1:] {
		sum = sum.add(e.p.loadVector(l.row + ".").scale(l.impulse))
	}
	e.shift(sum)
}

func warmJoints(p *program) {
	v, motor := p.gatherEnds("Velocities"), p.load("Impulses.Motor")
	rolling := motor.mul(p.load("Rolls"))
	onFree := motor.sub(rolling).add(p.load("Impulses.Spring")).add(p.load("Impulses.Low")).sub(p.load("Impulses.High"))
	v.apply(load{locked[0], p.load("Impulses.Locked[0]")}, load{locked[1], p.load("Impulses.Locked[1]").add(rolling)}, load{free, onFree})
	v.scatter()
}

// springs returns the softness of some springs in a pass.
func (p *program) springs(name string, pass int) (keep, pull *node) {
	return p.load(fmt.Sprintf("%s.Keep[%d]", name, pass)), p.load(fmt.Sprintf("%s.Pull[%d]", name, pass))
}

// excess returns the speed that a soft constraint takes away. Its bias is bounded, so
// that a body placed far from its joint comes back within the speed limit.
func excess(speed, err, keep, pull *node) *node {
	return speed.mul(keep).add(err.mul(pull).within(speed.p.number(speed.p.constant("MaxSpeed"))))
}

func solveJoints(p *program, pass int) {
	if pass == relaxing {
		locateJoints(p)
	}
	v := p.gatherEnds("Velocities")
	solveMotor(v)
	solveFree(v, pass)
	solveLocked(v, pass)
	v.scatter()
}

func solveMotor(v *ends) {
	p := v.p
	rolls := p.load("Rolls")
	slip := rolls.choose(v.b.turn.sub(v.a.turn), v.speed(free)).sub(p.load("MotorSpeed"))
	change := p.settle("Impulses.Motor", p.load("Impulses.Motor").sub(slip.mul(p.load("MotorMass"))).within(p.load("MaxMotor")))
	rolling := change.mul(rolls)
	v.apply(load{free, change.sub(rolling)}, load{locked[1], rolling})
}

// solveFree solves the spring, and then each end of the limit as if it were a contact.
// It follows the impulse that would stop the axis, and applies the total once.
func solveFree(v *ends, pass int) {
	p := v.p
	zero, mass, value := p.number(0), p.load("FreeMass"), p.load(free+".Value")
	speed := v.speed(free)
	keep, pull := p.springs("Spring", pass)
	spring := p.load("Impulses.Spring").mul(keep).sub(mass.mul(excess(speed, value.sub(p.load("Rest")), keep, pull)))
	total := p.settle("Impulses.Spring", spring.within(p.load("MaxSpring")))

	stop := func(field string, gap, stopping *node) *node {
		want := p.load(field).sub(stopping)
		impulse := want.sub(mass.mul(gap.max(zero).mul(p.shared("PerH"))))
		if pass == pushing {
			bias := gap.mul(p.shared("Stop.Pull")).atLeast(-p.constant("MaxSpeed"))
			impulse = gap.choose(impulse, want.mul(p.shared("Stop.Keep")).sub(mass.mul(bias)))
		}
		return p.settle(field, impulse.max(zero).min(p.number(p.constant("MaxJolt"))))
	}
	stopping := speed.mul(mass)
	total = total.add(stop("Impulses.Low", value.sub(p.load("Low")), stopping.add(total)))
	total = total.sub(stop("Impulses.High", p.load("High").sub(value), stopping.add(total).neg()))
	v.apply(load{free, total})
}

func solveLocked(v *ends, pass int) {
	p := v.p
	keep, pull := p.springs("Hold", pass)
	var e [2]*node
	for i, axis := range locked {
		e[i] = excess(v.speed(axis), p.load(axis+".Value"), keep, pull)
	}
	between := p.load("Inverse[2]")
	needed := vector{e[0].mul(p.load("Inverse[0]")).add(e[1].mul(between)), e[1].mul(p.load("Inverse[1]")).add(e[0].mul(between))}
	sum := vector{p.load("Impulses.Locked[0]"), p.load("Impulses.Locked[1]")}.scale(keep).sub(needed)
	sum = sum.scale(sum.shrinkage(p.load("MaxHold")))
	v.apply(load{locked[0], p.settle("Impulses.Locked[0]", sum.x)}, load{locked[1], p.settle("Impulses.Locked[1]", sum.y)})
}
