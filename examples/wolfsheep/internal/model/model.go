// Package model is an ecosystem on a grid. Sheep eat grass, which grows back, and wolves
// eat sheep. Both wander, breed and starve.
//
//isotick:deterministic
package model

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/lattice"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// Grass holds, for each cell, the ticks until its grass is fully grown.
const Grass ecs.GridKey[uint16] = "grass"

// An Animal is a sheep or a wolf.
type Animal struct {
	Energy    fixed.Num
	Meal      fixed.Num // the energy that eating gives
	Fertility fixed.Num // the chance to breed in a tick
}

var (
	zero, one = fixed.Int(0), fixed.Int(1)

	side           = sim.IntOption("side", 25, 1, 2000, "the width and height of the land")
	firstSheep     = sim.IntOption("sheep", 60, 0, 1_000_000, "how many sheep there are at the start")
	firstWolves    = sim.IntOption("wolves", 40, 0, 1_000_000, "how many wolves there are at the start")
	sheepFertility = sim.NumOption("sheep_fertility", fixed.Ratio(2, 10), zero, one, "a sheep's chance to breed in a tick")
	wolfFertility  = sim.NumOption("wolf_fertility", fixed.Ratio(1, 10), zero, one, "a wolf's chance to breed in a tick")
	regrowth       = sim.IntOption("regrowth", 20, 1, 10_000, "the ticks that grass takes to grow back")
)

// Rules builds the model.
var Rules = &sim.Rules{
	Name:    "wolfsheep",
	Rate:    sim.Rate{Ticks: 10, Seconds: 1},
	Options: []sim.AnyOption{side, firstSheep, firstWolves, sheepFertility, wolfFertility, regrowth},
	Setup:   setUp,
}

// A species has a component of its name, and a lattice of its name and ".cell".
type species struct {
	world   *ecs.World
	land    *lattice.Lattice
	animals *ecs.Query1[Animal]
	births  *ecs.Spawner1[Animal]
}

func newSpecies(s *sim.Simulation, name string, land lattice.Shape, count, meal int, fertility fixed.Num) *species {
	animal := ecs.Register[Animal](s.World, name)
	kind := &species{s.World, lattice.Key(name+".cell").Register(s.World, land), ecs.NewQuery1(animal), ecs.NewSpawner1(animal)}
	for range count {
		energy := fixed.Int(1 + s.Rand.IntN(2*meal))
		kind.land.Put(kind.births.Spawn(Animal{energy, fixed.Int(meal), fertility}), land.Random(s.Rand))
	}
	sim.RegisterStatistic(s, name, "how many are alive", animal.Count)
	return kind
}

// live has each animal walk and try to eat. It dies below some energy, and otherwise may breed.
func (kind *species) live(r *rng.Rand, starving fixed.Num, eat func(cell int) bool) {
	for e, row := range kind.animals.Shuffled(r) {
		a, cell := row.Get(), kind.land.Walk(r, e, lattice.Moore(1))
		a.Energy = a.Energy.Sub(one)
		if eat(cell) {
			a.Energy = a.Energy.Add(a.Meal)
		}
		if a.Energy.Less(starving) {
			kind.world.Destroy(e)
		} else if r.Chance(a.Fertility) {
			a.Energy = a.Energy.DivInt(2)
			kind.land.Put(kind.births.Spawn(*a), cell)
		}
	}
}

func setUp(s *sim.Simulation, c sim.Config) error {
	land, growing := lattice.Square(side.In(c.Options)), regrowth.In(c.Options)
	sheep := newSpecies(s, "sheep", land, firstSheep.In(c.Options), 5, sheepFertility.In(c.Options))
	wolves := newSpecies(s, "wolves", land, firstWolves.In(c.Options), 13, wolfFertility.In(c.Options))
	grass := Grass.Register(s.World, land.Width, land.Height)
	for cell := range land.Cells() {
		if s.Rand.IntN(2) == 0 {
			grass.Set(cell, uint16(1+s.Rand.IntN(growing)))
		}
	}

	s.AddSystem(sim.Func("sheep", 0, func(step *sim.Step) {
		sheep.live(step.Rand, one, func(cell int) bool {
			grown := grass.Get(cell) == 0
			if grown {
				grass.Set(cell, uint16(growing))
			}
			return grown
		})
	}))
	s.AddSystem(sim.Func("wolves", 1, func(step *sim.Step) {
		wolves.live(step.Rand, zero, func(cell int) bool {
			prey, found := sheep.land.RandomIn(step.Rand, cell)
			return found && s.World.Destroy(prey)
		})
	}))
	s.AddSystem(sim.Func("grass", 2, func(*sim.Step) {
		for cell := range land.Cells() {
			if left := grass.Get(cell); left > 0 {
				grass.Set(cell, left-1)
			}
		}
	}))
	return nil
}
