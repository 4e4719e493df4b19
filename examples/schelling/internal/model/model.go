// Package model is Schelling's model of segregation. Households of two groups live on a
// grid, and each moves to a random empty cell until enough of its neighbours are like it.
//
//isotick:deterministic
package model

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/lattice"
	"github.com/isotick/isotick/sim"
)

var (
	side    = sim.IntOption("side", 40, 1, 2000, "the width and height of the town")
	density = sim.NumOption("density", fixed.Ratio(5, 8), fixed.Int(0), fixed.Int(1), "the share of cells with a household")
	radius  = sim.IntOption("radius", 1, 1, 100, "how far away a neighbour may live")
	wanted  = sim.IntOption("wanted", 3, 0, 1000, "how many like neighbours make a household happy")
)

// Rules builds the model.
var Rules = &sim.Rules{
	Name: "schelling", Rate: sim.Rate{Ticks: 4, Seconds: 1}, Setup: setUp,
	Options: []sim.AnyOption{side, density, radius, wanted},
}

func setUp(s *sim.Simulation, c sim.Config) error {
	town := lattice.Key("town").RegisterExclusive(s.World, lattice.Square(side.In(c.Options)))
	group, happy := ecs.Register[uint8](s.World, "group"), ecs.Register[bool](s.World, "happy")
	households, newcomers := ecs.NewQuery2(group, happy), ecs.NewSpawner2(group, happy)
	for i := range density.In(c.Options).MulInt(int64(town.Cells())).Round() {
		town.PutAnywhere(s.Rand, newcomers.Spawn(uint8(1+i%2), false))
	}

	nearby, enough := lattice.Moore(radius.In(c.Options)), wanted.In(c.Options)
	s.AddSystem(sim.Func("move", 0, func(step *sim.Step) {
		for e, row := range households.Shuffled(step.Rand) {
			own, isHappy := row.Get()
			*isHappy = lattice.CountNeighbours(town, e, nearby, group, *own) >= enough
			if !*isHappy {
				town.PutAnywhere(step.Rand, e)
			}
		}
	}))
	sim.RegisterStatistic(s, "happy", "happy households", func() int { return happy.CountFunc(func(h bool) bool { return h }) })
	return nil
}
