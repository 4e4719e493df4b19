package main

// A motion is a body's velocity or travel.
type motion struct {
	vector
	turn *node
}

var motionFields = [4]string{"X", "Y", "Turn"}

func (p *program) gatherMotion(table, index string) motion {
	parts := p.gather(access{table: table, index: index, fields: motionFields})
	return motion{vector{parts[0], parts[1]}, parts[2]}
}

func (p *program) scatterMotion(table, index, guard string, m motion) {
	p.scatter(access{table, index, motionFields, guard}, m.x, m.y, m.turn)
}

func (p *program) gatherGain(index string) (gain motion, spinLimit *node) {
	parts := p.gather(access{table: "Traits", index: index, fields: [4]string{"GainX", "GainY", "GainTurn", "SpinLimit"}})
	return motion{vector{parts[0], parts[1]}, parts[2]}, parts[3]
}

func (p *program) gatherWeight(index string) (keep, keepTurn, inverseMass, lever *node) {
	parts := p.gather(access{table: "Traits", index: index, fields: [4]string{"Keep", "KeepTurn", "InverseMass", "Lever"}})
	return parts[0], parts[1], parts[2], parts[3]
}

func accelerate(p *program) {
	v := p.gatherMotion("Velocities", "Index")
	gain, _ := p.gatherGain("Index")
	keep, keepTurn, _, _ := p.gatherWeight("Index")
	p.scatterMotion("Velocities", "Index", "", motion{v.scale(keep).add(gain.vector), v.turn.mul(keepTurn).add(gain.turn)})
}

func move(p *program) {
	v := p.gatherMotion("Velocities", "Index")
	_, spinLimit := p.gatherGain("Index")
	v = motion{v.scale(v.shrinkage(p.number(p.constant("MaxSpeed")))), v.turn.within(spinLimit)}
	p.scatterMotion("Velocities", "Index", "", v)
	travel, h := p.gatherMotion("Travels", "Index"), p.shared("H")
	p.scatterMotion("Travels", "Index", "", motion{travel.add(v.scale(h)), travel.turn.add(v.turn.mul(h))})
}

// shareMass fills in the shares and levers of a batch's ends. It returns a number that is
// positive if both are dynamic.
func (p *program) shareMass() (yields *node) {
	_, _, massA, leverA := p.gatherWeight("A")
	_, _, massB, leverB := p.gatherWeight("B")
	sum := massA.add(massB).atLeast(tiny)
	p.store("LeverA", p.store("ShareA", massA.div(sum)).mul(leverA))
	p.store("LeverB", p.store("ShareB", massB.div(sum)).mul(leverB))
	return massA.min(massB)
}

// ends are the velocities of a constraint's two bodies, while a kernel changes them.
type ends struct {
	p    *program
	a, b motion
}

func (p *program) gatherEnds(table string) *ends {
	return &ends{p, p.gatherMotion(table, "A"), p.gatherMotion(table, "B")}
}

func (e *ends) scatter() {
	e.p.scatterMotion("Velocities", "A", "ShareA", e.a)
	e.p.scatterMotion("Velocities", "B", "ShareB", e.b)
}

func (e *ends) relative() vector { return e.b.sub(e.a.vector) }

// swing returns what the bodies' turning adds along a row or an axis.
func (e *ends) swing(row string) *node {
	return e.b.turn.mul(e.p.load(row + ".ArmB")).sub(e.a.turn.mul(e.p.load(row + ".ArmA")))
}

// shift applies an impulse to the centres.
func (e *ends) shift(impulse vector) {
	e.a.vector = e.a.sub(impulse.scale(e.p.load("ShareA")))
	e.b.vector = e.b.add(impulse.scale(e.p.load("ShareB")))
}

// A load is an impulse on a row or an axis.
type load struct {
	row     string
	impulse *node
}

// twist applies impulses to the bodies' turning.
func (e *ends) twist(loads ...load) {
	moment := func(arm string) *node {
		sum := loads[0].impulse.mul(e.p.load(loads[0].row + arm))
		for _, l := range loads[1:] {
			sum = sum.add(l.impulse.mul(e.p.load(l.row + arm)))
		}
		return sum
	}
	e.a.turn = e.a.turn.sub(moment(".ArmA").mul(e.p.load("LeverA")))
	e.b.turn = e.b.turn.add(moment(".ArmB").mul(e.p.load("LeverB")))
}

// turning returns how an impulse on one row changes the speed on another, through
// the bodies' turning.
func (p *program) turning(first, second string) *node {
	through := func(lever, arm string) *node { return p.load(first + arm).mul(p.load(lever)).mul(p.load(second + arm)) }
	return through("LeverA", ".ArmA").add(through("LeverB", ".ArmB"))
}

// settle stores an accumulated impulse, and returns how much it changed.
func (p *program) settle(field string, impulse *node) *node {
	change := impulse.sub(p.load(field))
	p.store(field, impulse)
	return change
}
