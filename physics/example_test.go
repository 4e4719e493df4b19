package physics_test

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	s := sim.New(1)
	space := must(physics.New(s, physics.Config{Gravity: fixed.Vec2{Y: fixed.Int(-10)}}))
	must(space.NewBody(physics.BodyDef{Motion: physics.Static}, physics.Box(fixed.Int(20), fixed.Int(2))))
	crate := must(space.NewBody(physics.BodyDef{Position: fixed.Vec2{Y: fixed.Int(7)}}, physics.Box(fixed.Int(2), fixed.Int(2))))

	s.AddSystem(sim.Func("thud", 10, func(step *sim.Step) {
		for _, hit := range space.Hits.All() {
			fmt.Println("tick", step.Tick, "hit at", hit.Speed.Round(), "m/s")
		}
	}))
	if err := s.Start(); err != nil {
		panic(err)
	}
	if err := s.Advance(120); err != nil {
		panic(err)
	}
	body := space.Bodies.Get(crate)
	fmt.Println("height", body.Position().Y.Round(), "awake", body.Awake())
	// Output:
	// tick 59 hit at 10 m/s
	// height 2 awake false
}

func ExampleSpace_NewCharacter() {
	at := func(x, y int) fixed.Vec2 { return fixed.Vec2{X: fixed.Int(x), Y: fixed.Int(y)} }
	s := sim.New(1)
	space := must(physics.New(s, physics.Config{Gravity: at(0, -30)}))
	for y, row := range []string{
		"          #",
		"     ##   #",
		"###########",
	} {
		for x, tile := range row {
			if tile == '#' {
				must(space.NewBody(physics.BodyDef{Motion: physics.Static, Position: at(x, 2-y)}, physics.Box(fixed.Int(1), fixed.Int(1))))
			}
		}
	}
	hero := must(space.NewCharacter(physics.CharacterDef{Position: at(0, 1)}, physics.Box(fixed.Ratio(8, 10), fixed.Ratio(9, 10))))

	// The hero runs to the right, and jumps when something has stopped it. These calls
	// fail only for a speed that is out of range.
	s.AddSystem(sim.Func("steer", -10, func(*sim.Step) {
		c := space.Characters.Get(hero)
		if x := space.Bodies.Get(hero).Position().X.Round(); c.OnGround() && c.Velocity().X.Sign() == 0 && x > 0 && x < 9 {
			_ = c.Jump(fixed.Int(10))
			fmt.Println("jumps at", x)
		}
		_ = c.Walk(fixed.Int(5))
	}))
	if err := errors.Join(s.Start(), s.Advance(180)); err != nil {
		panic(err)
	}
	fmt.Println("ends at", space.Bodies.Get(hero).Position().X.Round())
	// Output:
	// jumps at 4
	// ends at 9
}
