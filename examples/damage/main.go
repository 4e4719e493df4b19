// Damage is about the least that Isotick does: things move, those in a fire are
// hurt, and the dead are removed. It prints the same on every platform.
package main

import (
	"fmt"
	"log"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

type Position struct{ fixed.Vec2 }
type Velocity struct{ fixed.Vec2 }
type Health struct{ Points int64 }

func main() {
	s := sim.New(42)
	position := ecs.Register[Position](s.World, "position")
	velocity := ecs.Register[Velocity](s.World, "velocity")
	health := ecs.Register[Health](s.World, "health")

	// A hundred things flee from the middle of a fire, each at its own speed.
	fireRadius := fixed.Int(1)
	ecs.NewSpawner3(position, velocity, health).SpawnMany(100, func(int) (Position, Velocity, Health) {
		return Position{}, Velocity{fixed.Vec2{X: s.Rand.Num(), Y: s.Rand.Num()}}, Health{80}
	})

	movers := ecs.NewQuery2(position, velocity)
	s.AddSystem(sim.Func("move", 10, func(step *sim.Step) {
		for _, row := range movers.All() {
			pos, vel := row.Get()
			pos.Vec2 = pos.Add(vel.Scale(step.DT))
		}
	}))

	mortals := ecs.NewQuery2(position, health)
	s.AddSystem(sim.Func("burn", 20, func(*sim.Step) {
		for e, row := range mortals.All() {
			pos, life := row.Get()
			if pos.Length().Less(fireRadius) {
				life.Points--
			}
			if life.Points == 0 {
				s.World.Destroy(e) // takes effect when the loop ends
			}
		}
	}))

	if err := s.Start(); err != nil {
		log.Fatal(err)
	}
	if err := s.Advance(120); err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.World.Count(), "are alive at tick", s.Tick(), "with hash", s.Hash())
}
