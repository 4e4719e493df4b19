package main

const tangent = "Tangent"

var points = [2]string{"Points[0]", "Points[1]"}

func inRecord(fields ...string) access {
	return access{table: "Records", index: "Record", fields: [4]string(fields)}
}

var recordImpulses = inRecord("Impulses[0]", "Impulses[1]", "Impulses[2]", "Give")

func loadContacts(p *program) {
	yields := p.shareMass()
	unpack := func(from access, to ...string) [4]*node {
		parts := p.gather(from)
		for i, field := range to {
			p.store(field, parts[i])
		}
		return parts
	}
	unpack(inRecord("NormalX", "NormalY", "Friction", "Belt"), "NormalX", "NormalY", "Friction", "Belt")
	for i, spot := range []string{"First", "Second"} {
		arm := []string{"ArmA", "ArmB"}[i]
		from := inRecord(spot+".ArmA", spot+".ArmB", spot+".Gap", tangent+arm)
		parts := unpack(from, points[i]+".ArmA", points[i]+".ArmB", points[i]+".Gap", tangent+"."+arm)
		p.store(points[i]+".Start", parts[2])
	}
	scale := unpack(recordImpulses, points[0]+".Impulse", points[1]+".Impulse", tangent+".Impulse")[3]

	for _, row := range []string{points[0], points[1], tangent} {
		p.store(row+".Mass", p.turning(row, row).plus(1).inverse())
	}
	p.store("Coupling", p.turning(points[0], points[1]).plus(1))
	p.store("Rate", yields.choose(p.shared("Yielding.Rate"), p.shared("Firm.Rate")))
	p.store("Keep", yields.choose(p.shared("Yielding.Give"), p.shared("Firm.Give")).mul(scale).plus(1).inverse())
	p.store("Peak", p.number(0))
}

func storeContacts(p *program) {
	p.scatter(recordImpulses, p.load(points[0]+".Impulse"), p.load(points[1]+".Impulse"), p.load(tangent+".Impulse"), p.load("Peak"))
}

// compose makes a vector of parts along the normal and the tangent, which is to the
// right of the normal.
func (p *program) compose(along, across *node) vector {
	n := p.loadVector("Normal")
	return vector{along.mul(n.x).add(across.mul(n.y)), along.mul(n.y).sub(across.mul(n.x))}
}

func warmContacts(p *program) {
	v := p.gatherEnds("Velocities")
	first, second, friction := p.load(points[0]+".Impulse"), p.load(points[1]+".Impulse"), p.load(tangent+".Impulse")
	v.twist(load{points[0], first}, load{points[1], second}, load{tangent, friction})
	v.shift(p.compose(first.add(second), friction))
	v.scatter()
}

func measureGaps(p *program) {
	travel := p.gatherEnds("Travels")
	parted := travel.relative().dot(p.loadVector("Normal"))
	for _, point := range points {
		p.store(point+".Gap", p.load(point+".Start").add(parted.add(travel.swing(point))))
	}
}

// solveContacts lets points that are apart close their gap and no more, stops those
// that touch, and then applies friction.
func solveContacts(p *program, pass int) {
	if pass == relaxing {
		measureGaps(p)
	}
	v, zero := p.gatherEnds("Velocities"), p.number(0)
	relative, normal := v.relative(), p.loadVector("Normal")
	parting, sliding := relative.dot(normal), relative.cross(normal)

	// Each point alone would want some impulse, less lean times the other's change.
	var want, lean [2]*node
	for i, point := range points {
		gap, mass, impulse := p.load(point+".Gap"), p.load(point+".Mass"), p.load(point+".Impulse")
		bias := gap.max(zero).mul(p.shared("PerH"))
		if pass == pushing {
			keep := zero.ifLess(gap, p.number(1), p.load("Keep"))
			bias = bias.sub(p.load("Rate").mul(zero.sub(gap).max(zero)).min(p.shared("PushSpeed")))
			mass, impulse = mass.mul(keep), impulse.mul(keep)
		} else {
			bias = impulse.choose(bias, gap.ifLess(p.number(p.constant("Closed")), bias, p.number(p.constant("Never"))))
		}
		want[i] = impulse.sub(mass.mul(parting.add(v.swing(point)).add(bias)))
		lean[i] = mass.mul(p.load("Coupling"))
	}

	// Starting from the second point's part of the joint solution, one round over the
	// two is exact, so a face that lands flat stays flat. If the points are all but
	// one, the guess is merely a start.
	const leastDeterminant = 1e-3
	old := [2]*node{p.load(points[0] + ".Impulse"), p.load(points[1] + ".Impulse")}
	determinant := p.number(1).sub(lean[0].mul(lean[1])).atLeast(leastDeterminant)
	guess := want[1].sub(old[1]).sub(lean[1].mul(want[0].sub(old[0]))).div(determinant).max(old[1].neg())
	most := p.number(p.constant("MaxJolt"))
	first := want[0].sub(lean[0].mul(guess)).max(zero).min(most)
	firstChange := p.settle(points[0]+".Impulse", first)
	second := want[1].sub(lean[1].mul(firstChange)).max(zero).min(most)
	secondChange := p.settle(points[1]+".Impulse", second)
	v.twist(load{points[0], firstChange}, load{points[1], secondChange})

	pressure := first.add(second)
	if pass == pushing {
		p.store("Peak", pressure.max(p.load("Peak")))
	}
	slip := sliding.sub(p.load("Belt")).add(v.swing(tangent))
	friction := p.load(tangent + ".Impulse").sub(slip.mul(p.load(tangent + ".Mass"))).within(pressure.mul(p.load("Friction")))
	frictionChange := p.settle(tangent+".Impulse", friction)
	v.twist(load{tangent, frictionChange})
	v.shift(p.compose(firstChange.add(secondChange), frictionChange))
	v.scatter()
}
