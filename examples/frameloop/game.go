//go:build !js

package main

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// The game is a race to paint a floor: two players colour the cells they walk on.
var game = &isotick.Game{
	Rules: &sim.Rules{Name: "paint", Rate: sim.Rate{Ticks: 20, Seconds: 1}, Setup: setUp},
	Autopilot: func(sim.Reader, sim.Seat) isotick.Pilot {
		return func(c *isotick.Controls) {
			if c.Rand.IntN(5) == 0 {
				c.Input(heading{int8(c.Rand.Range(-1, 2)), int8(c.Rand.Range(-1, 2))})
			}
		}
	},
}

const width, height, seats, lastTick = 36, 18, 2, 600

type heading struct{ X, Y int8 }
type cell struct{ X, Y int32 }

func setUp(s *sim.Simulation, _ sim.Config) error {
	s.SetSeats(seats)
	inputs := sim.RegisterInputs[heading](s)
	floor := ecs.RegisterGrid[sim.Seat](s.World, "floor", width, height)
	painters := ecs.RegisterResource(s.World, "painters", [seats]cell{{4, 4}, {width - 5, height - 5}}).Get()

	s.AddSystem(sim.Func("paint", 10, func(step *sim.Step) {
		for i := range painters {
			seat, at := sim.Seat(i+1), &painters[i]
			in := inputs.Of(seat)
			at.X, at.Y = walk(at.X, in.X, width), walk(at.Y, in.Y, height)
			floor.Set(int(at.Y*width+at.X), seat)
		}
		if step.Tick == lastTick {
			step.End()
		}
	}))
	return nil
}

// walk goes one cell at most, whatever a player sends, and wraps around.
func walk(from int32, by int8, size int32) int32 {
	return (from + int32(min(max(by, -1), 1)) + size) % size
}
