package physics_test

import (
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
