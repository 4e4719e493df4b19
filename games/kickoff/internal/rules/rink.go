package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
)

// Outline returns the boards as a loop, with the inside on its solid side.
func Outline() []fixed.Vec2 {
	arc := func(center fixed.Vec2, quarter int64) (points []fixed.Vec2) {
		for i := range int64(cornerLinks + 1) {
			angle := fixed.Pi().MulInt(quarter*cornerLinks + i).DivInt(2 * cornerLinks)
			points = append(points, center.Add(fixed.NewRot(angle).Direction().Scale(fixed.Int(cornerRadius))))
		}
		return points
	}
	const x, y, back = HalfLength - cornerRadius, HalfWidth - cornerRadius, HalfLength + GoalDepth
	loop := append(arc(place(x, -y), -1), place(HalfLength, -HalfGoal), place(back, -HalfGoal), place(back, HalfGoal), place(HalfLength, HalfGoal))
	loop = append(loop, arc(place(x, y), 0)...)
	for _, p := range loop {
		loop = append(loop, p.Neg())
	}
	return append(loop, loop[0])
}

// must is for calls whose arguments come from the tables, and so are in range.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (g *game) addProp(prop Prop, def physics.BodyDef, shapes ...physics.Shape) ecs.Entity {
	e, err := g.space.NewBody(def, shapes...)
	must(err)
	g.props.Add(e, prop)
	return e
}

func (g *game) buildRink() {
	boards := g.addProp(Boards, physics.BodyDef{Motion: physics.Static}, physics.Chain(Outline()...)...)
	for team := range Team(2) {
		g.addNet(team)
		g.addGate(boards, team)
		for _, stack := range stacks {
			g.addStack(team, stack)
		}
	}
	puck := physics.Circle(fixed.Vec2{}, PuckRadius)
	puck.Density, puck.Friction, puck.Restitution = puckDensity, slippery, puckBounce
	g.match.Puck = g.addProp(Puck, physics.BodyDef{Damping: puckDamping, SpinDamping: puckDamping}, puck)
	for seat := range g.sim.Seats() {
		g.addCar(sim.Seat(seat + 1))
	}
}

// addNet puts a sensor where the puck reaches it once it is wholly over the line.
func (g *game) addNet(team Team) {
	net := physics.Box(fixed.Int(GoalDepth).Sub(PuckRadius.MulInt(2)).MulInt(2), fixed.Int(2*HalfGoal))
	net.Sensor = true
	g.match.Nets[team] = g.addProp(Net, physics.BodyDef{Motion: physics.Static, Position: team.own(place(-HalfLength-GoalDepth, 0))}, net)
}

func (g *game) addGate(boards ecs.Entity, team Team) {
	bar := physics.Capsule(fixed.Vec2{}, team.own(place(0, gateLength)), gateThickness)
	gate := g.addProp(Gate, physics.BodyDef{Position: team.own(hinge)}, bar)
	_, err := g.space.NewJoint(physics.JointDef{
		Kind: physics.Revolute, A: boards, B: gate, Anchor: team.own(hinge),
		Limit:  physics.Limit{Low: gateSwing.Neg(), High: gateSwing},
		Spring: physics.Spring{Hertz: gateHertz, DampingRatio: gateDamping},
	})
	must(err)
}

// addStack makes a wedge of crates that points at the halfway line.
func (g *game) addStack(team Team, base fixed.Vec2) {
	crate, drag := physics.Box(crateSize, crateSize), fixed.Int(crateDamping)
	crate.Density = crateWeight
	for row := range crateRows {
		for i := range crateRows - row {
			at := base.Add(place(2*row, 2*i+row+1-crateRows).Scale(crateSize.DivInt(2)))
			g.addProp(Crate, physics.BodyDef{Position: team.own(at), Damping: drag, SpinDamping: drag}, crate)
		}
	}
}

func (g *game) addCar(seat sim.Seat) {
	shell := physics.Circle(fixed.Vec2{}, CarRadius)
	shell.Friction, shell.Restitution = slippery, carBounce
	e, err := g.space.NewBody(physics.BodyDef{Damping: fixed.Int(carDamping), Upright: true}, shell)
	must(err)
	g.cars.Add(e, Car{Seat: seat})
}
