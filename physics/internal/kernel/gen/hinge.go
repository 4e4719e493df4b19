package main

func loadHinges(p *program) {
	p.shareMass()
	locateHinges(p)
}

// locateHinges inverts each matrix as weighJoints does.
func locateHinges(p *program) {
	travel := p.gatherEnds("Travels")
	anchorA, anchorB := p.loadVector("AnchorA."), p.loadVector("AnchorB.")
	swingA, swingB := newTurn(travel.a.turn).change(anchorA), newTurn(travel.b.turn).change(anchorB)
	apart := p.loadVector("Apart.").add(travel.relative().add(swingB.sub(swingA)))
	a, b := anchorA.add(swingA), anchorB.add(swingB)
	p.store("Error.X", apart.x)
	p.store("Error.Y", apart.y)
	p.store("AlongX.ArmA", a.y.neg())
	p.store("AlongX.ArmB", b.y.neg())
	p.store("AlongY.ArmA", a.x)
	p.store("AlongY.ArmB", b.x)

	x, y := p.turning("AlongX", "AlongX").plus(1), p.turning("AlongY", "AlongY")
	perDeterminant := x.add(y).add(a.cross(b).square().mul(p.load("LeverA")).mul(p.load("LeverB"))).inverse()
	p.store("AlongX.Mass", y.plus(1).mul(perDeterminant))
	p.store("AlongY.Mass", x.mul(perDeterminant))
	p.store("Coupling", p.turning("AlongX", "AlongY").mul(perDeterminant).neg())
}

func (e *ends) pull(impulse vector) {
	e.twist(load{"AlongX", impulse.x}, load{"AlongY", impulse.y})
	e.shift(impulse)
	e.scatter()
}

func warmHinges(p *program) {
	p.gatherEnds("Velocities").pull(vector{p.load("AlongX.Impulse"), p.load("AlongY.Impulse")})
}

func solveHinges(p *program, pass int) {
	if pass == relaxing {
		locateHinges(p)
	}
	v := p.gatherEnds("Velocities")
	e, sum := v.relative().add(vector{v.swing("AlongX"), v.swing("AlongY")}), vector{p.load("AlongX.Impulse"), p.load("AlongY.Impulse")}
	if pass == pushing {
		keep, pull := p.shared("Stop.Keep"), p.shared("Stop.Pull")
		e, sum = vector{excess(e.x, p.load("Error.X"), keep, pull), excess(e.y, p.load("Error.Y"), keep, pull)}, sum.scale(keep)
	}
	between, most := p.load("Coupling"), p.number(p.constant("MaxJolt"))
	sum = sum.sub(vector{e.x.mul(p.load("AlongX.Mass")).add(e.y.mul(between)), e.y.mul(p.load("AlongY.Mass")).add(e.x.mul(between))})
	v.pull(vector{p.settle("AlongX.Impulse", sum.x.within(most)), p.settle("AlongY.Impulse", sum.y.within(most))})
}
