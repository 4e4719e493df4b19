package sim_test

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

type Position struct{ fixed.Vec2 }
type Velocity struct{ fixed.Vec2 }

func Example() {
	s := sim.New(42)
	position := ecs.Register[Position](s.World, "position")
	velocity := ecs.Register[Velocity](s.World, "velocity")
	ship := ecs.NewSpawner2(position, velocity).Spawn(Position{}, Velocity{fixed.Vec2{X: fixed.Ratio(1, 4)}})

	movers := ecs.NewQuery2(position, velocity)
	s.AddSystem(sim.Func("move", 10, func(*sim.Step) {
		for _, row := range movers.All() {
			pos, vel := row.Get()
			pos.Vec2 = pos.Add(vel.Vec2)
		}
	}))

	if err := s.Start(); err != nil {
		panic(err)
	}
	if err := s.Advance(100); err != nil {
		panic(err)
	}
	fmt.Println(s.Tick(), position.Get(ship).X, s.Hash())
	// Output: 100 25 b4c8ecf55e7e0075
}

func ExampleSimulation_Time() {
	const year = 31_557_600 // seconds
	rules := &sim.Rules{
		Name:  "forest",
		Rate:  sim.Rate{Ticks: 1, Seconds: year},
		Setup: func(*sim.Simulation, sim.Config) error { return nil },
	}
	s, err := rules.New(sim.Config{})
	if err == nil {
		err = s.Advance(5000)
	}
	if err != nil {
		panic(err)
	}
	fmt.Println(s.Time().Seconds/year, "years")
	// Output: 5000 years
}
