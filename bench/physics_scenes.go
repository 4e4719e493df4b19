package main

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
)

// A physicsScene has the bodies, settings and length of a scene in Box2D's benchmark. Its
// width grows with size, which is the root of the scale.
type physicsScene struct {
	name   string
	ticks  int
	config physics.Config
	build  func(space *physics.Space, size float64)
}

var (
	falling  = physics.Config{Gravity: meters(0, -10)}
	restless = physics.Config{Gravity: meters(0, -10), NoSleep: true}

	physicsScenes = []physicsScene{
		{"large_pyramid", 500, restless, largePyramid},
		{"many_pyramids", 200, restless, manyPyramids},
		{"joint_grid", 500, restless, jointGrid},
		{"smash", 300, physics.Config{}, smash},
		{"spinner", 500, falling, spinner},
		{"tumbler", 750, falling, tumbler},
	}
)

func number(x float64) fixed.Num        { return fixed.Raw(int64(math.Round(x * (1 << 32)))) }
func meters(x, y float64) fixed.Vec2    { return fixed.Vec2{X: number(x), Y: number(y)} }
func square(side float64) physics.Shape { return physics.Box(number(side), number(side)) }

func addBody(space *physics.Space, def physics.BodyDef, shapes ...physics.Shape) ecs.Entity {
	e, err := space.NewBody(def, shapes...)
	must(err)
	return e
}

func addGround(space *physics.Space, shapes ...physics.Shape) ecs.Entity {
	return addBody(space, physics.BodyDef{Motion: physics.Static}, shapes...)
}

func addJoint(space *physics.Space, def physics.JointDef) {
	_, err := space.NewJoint(def)
	must(err)
}

// addPyramid stacks unit boxes on a base whose left end is at some point.
func addPyramid(space *physics.Space, rows int, x, y float64) {
	for i := range rows {
		for j := range rows - i {
			addBody(space, physics.BodyDef{Position: meters(x+float64(i+1)/2+float64(j), y+float64(i)+0.5)}, square(1))
		}
	}
}

func largePyramid(space *physics.Space, size float64) {
	rows := int(100 * size)
	addGround(space, physics.Box(fixed.Int(2*rows), fixed.Int(2)).Moved(meters(0, -1), fixed.Num{}))
	addPyramid(space, rows, -float64(rows)/2, 0)
}

func manyPyramids(space *physics.Space, size float64) {
	const rows, pitch = 10, 11
	count := int(20 * size)
	end := float64(count*pitch) / 2
	var shelves []physics.Shape
	for i := range count {
		shelves = append(shelves, physics.Segment(meters(-end, float64(i*pitch)), meters(end, float64(i*pitch))))
	}
	addGround(space, shelves...)
	for i := range count * count {
		addPyramid(space, rows, float64(i%count*pitch)-end+0.5, float64(i/count*pitch))
	}
}

// jointGrid is a net of discs that hangs from the middle of its top row.
func jointGrid(space *physics.Space, size float64) {
	side := int(100 * size)
	disc := physics.Circle(fixed.Vec2{}, number(0.4))
	disc.Filter = physics.Filter{Layers: 2, Ignores: 2}
	var discs []ecs.Entity
	for i := range side * side {
		column, row := i/side, i%side
		x, y := float64(column), -float64(row)
		def := physics.BodyDef{Position: meters(x, y)}
		pinned := func(column int) bool { return row == 0 && column >= side/2-3 && column <= side/2+3 }
		if pinned(column) {
			def.Motion = physics.Static
		}
		if discs = append(discs, addBody(space, def, disc)); row > 0 {
			addJoint(space, physics.JointDef{A: discs[i-1], B: discs[i], Anchor: meters(x, y+0.5)})
		}
		if column > 0 && (!pinned(column) || !pinned(column-1)) {
			addJoint(space, physics.JointDef{A: discs[i-side], B: discs[i], Anchor: meters(x-0.5, y)})
		}
	}
}

// smash is a heavy box that flies into a block of small ones, which are asleep.
func smash(space *physics.Space, size float64) {
	const side = 0.4
	ram := square(8 * size)
	ram.Density = fixed.Int(8)
	addBody(space, physics.BodyDef{Position: meters(-20, 0), Velocity: meters(40, 0)}, ram)
	columns, rows := int(120*size), int(80*size)
	for i := range columns * rows {
		addBody(space, physics.BodyDef{Position: meters(float64(i/rows)*side+30, float64(i%rows-rows/2)*side), Asleep: true}, square(side))
	}
}

// spinner is a blade that a motor turns in a round bowl of mixed shapes, which overlap at first.
func spinner(space *physics.Space, size float64) {
	const links = 360
	var rim []fixed.Vec2
	for i := range links + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%links) / links)
		rim = append(rim, meters(40*cos*size, (40*sin+32)*size))
	}
	bowl := physics.Chain(rim...)
	for i := range bowl {
		bowl[i].Friction = number(0.1)
	}
	blade, hub := physics.Box(number(0.8), number(40*size)).Rounded(number(0.2)), meters(0, 12*size)
	blade.Friction = fixed.Num{}
	addJoint(space, physics.JointDef{
		A: addGround(space, bowl...), B: addBody(space, physics.BodyDef{Position: hub}, blade), Anchor: hub,
		Motor: physics.Motor{Speed: number(5 / size), MaxForce: fixed.Highest()},
	})
	shapes := []physics.Shape{physics.Capsule(meters(-0.25, 0), meters(0.25, 0), number(0.25)), physics.Circle(fixed.Vec2{}, number(0.35)), square(0.7)}
	columns := int(92 * size)
	for i := range int(6076 * size * size) {
		shape := shapes[i%len(shapes)]
		shape.Friction, shape.Restitution, shape.Density = number(0.1), number(0.1), number(0.25)
		addBody(space, physics.BodyDef{Position: meters(float64(i%columns)/2-23*size, float64(i/columns)/2+2*size)}, shape)
	}
}

// tumbler is a square drum that a motor turns, with a grid of small boxes in it.
func tumbler(space *physics.Space, size float64) {
	width, side := 20*size, int(45*size)
	var walls []physics.Shape
	for quarter := range int64(4) {
		wall := physics.Box(fixed.Int(1), number(width)).Moved(meters(width/2, 0), fixed.Num{}).Moved(fixed.Vec2{}, fixed.Pi().MulInt(quarter).DivInt(2))
		wall.Density = fixed.Int(50)
		walls = append(walls, wall)
	}
	addJoint(space, physics.JointDef{
		A: addGround(space), B: addBody(space, physics.BodyDef{}, walls...),
		Motor: physics.Motor{Speed: number(25 * math.Pi / 180), MaxForce: fixed.Int(100_000_000)},
	})
	for i := range side * side {
		addBody(space, physics.BodyDef{Position: meters(0.4*float64(i%side)-0.2*float64(side), 0.4*float64(i/side)-0.2*float64(side))}, square(0.25))
	}
}

// idleCrates has balls that bounce for ever beside some crates, in stacks of five.
func idleCrates(space *physics.Space, crates int) {
	const balls, stack, perFloor = 20, 5, 4000
	ball := physics.Circle(fixed.Vec2{}, number(0.25))
	ball.Restitution = fixed.Int(1)
	addGround(space, physics.Segment(meters(-2*balls, 0), meters(-1, 0)))
	for i := range balls {
		addBody(space, physics.BodyDef{Position: meters(float64(-2-i), 1+float64(i)/10)}, ball)
	}
	for i := range crates {
		x, y := float64(i/stack%perFloor*2), float64(i/stack/perFloor*2*stack)
		if i%(stack*perFloor) == 0 {
			addGround(space, physics.Segment(meters(0, y), meters(2*perFloor, y)))
		}
		addBody(space, physics.BodyDef{Position: meters(x+1, y+float64(i%stack)+0.5)}, square(1))
	}
}
