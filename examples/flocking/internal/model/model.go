// Package model is a flock of birds in a sky that wraps around. Each bird flies toward
// those that it sees, matches their heading, and keeps away from the closest.
//
//isotick:deterministic
package model

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

// The parts that the view reads.
const (
	Positions ecs.ComponentKey[fixed.Vec2]   = "position"
	Headings  ecs.ComponentKey[fixed.Vec2]   = "heading" // a unit vector
	Sky       ecs.ResourceKey[spatial.Torus] = "sky"
)

// A bird has the traits that steer it.
type bird struct {
	Speed, Sight, Separation fixed.Num
	Cohere, Separate, Match  fixed.Num // the weights of the three urges
}

var (
	side  = sim.IntOption("side", 100, 1, 4000, "the width and height of the sky")
	birds = sim.IntOption("birds", 200, 1, 1_000_000, "how many birds there are")
	sight = sim.NumOption("sight", fixed.Int(5), fixed.Int(1), fixed.Int(100), "how far a bird sees")
)

// Rules builds the model.
var Rules = &sim.Rules{
	Name: "flocking", Rate: sim.Rate{Ticks: 20, Seconds: 1}, Setup: setUp,
	Options: []sim.AnyOption{side, birds, sight},
}

type flock struct {
	heading *ecs.Component[fixed.Vec2]
	birds   *ecs.Query3[fixed.Vec2, fixed.Vec2, bird]
	sky     *spatial.Index
	seen    []spatial.Entry // scratch space
}

func setUp(s *sim.Simulation, c sim.Config) error {
	length := fixed.Int(side.In(c.Options))
	sky := spatial.Torus{Size: fixed.Vec2{X: length, Y: length}}
	Sky.Register(s.World, sky)
	position, heading, traits := Positions.Register(s.World), Headings.Register(s.World), ecs.Register[bird](s.World, "bird")

	usual := bird{
		Speed: fixed.Int(1), Sight: sight.In(c.Options), Separation: fixed.Int(1),
		Cohere: fixed.Ratio(3, 100), Separate: fixed.Ratio(15, 1000), Match: fixed.Ratio(5, 100),
	}
	ecs.NewSpawner3(position, heading, traits).SpawnMany(birds.In(c.Options), func(int) (fixed.Vec2, fixed.Vec2, bird) {
		at := fixed.Vec2{X: s.Rand.Num(), Y: s.Rand.Num()}.Scale(length)
		toward := fixed.Vec2{X: s.Rand.Normal(fixed.Int(0), fixed.Int(1)), Y: s.Rand.Normal(fixed.Int(0), fixed.Int(1))}
		return at, toward.Normalize(), usual
	})

	f := &flock{
		heading: heading,
		birds:   ecs.NewQuery3(position, heading, traits, ecs.ReadOnly(position, traits)),
		sky:     spatial.NewTorusIndex(position, sky, usual.Sight),
	}
	s.AddSystem(sim.Func("fly", 0, f.fly))
	sim.RegisterStatistic(s, "alignment", "the length of the mean heading, which is 1 if all fly the same way", f.alignment)
	return nil
}

func (f *flock) fly(step *sim.Step) {
	for e, row := range f.birds.Shuffled(step.Rand) {
		at, heading, b := row.Get()
		*heading = heading.Add(f.urge(*at, *heading, b)).Normalize()
		f.sky.Move(e, at.Add(heading.Scale(b.Speed)))
	}
}

// urge returns the mean pull of the birds in sight. The bird itself is among those found.
func (f *flock) urge(at, heading fixed.Vec2, b *bird) fixed.Vec2 {
	f.seen = f.sky.InRadiusUnsorted(f.seen[:0], at, b.Sight)
	others := len(f.seen) - 1
	if others == 0 {
		return fixed.Vec2{}
	}
	cohere := spatial.SumOffsets(f.seen, at).Scale(b.Cohere)
	match := spatial.SumVecs(f.seen, f.heading).Sub(heading).Scale(b.Match)
	crowding := spatial.SumOffsets(spatial.KeepCloser(f.seen, at, b.Separation), at).Scale(b.Separate)
	return cohere.Add(match).Sub(crowding).Div(fixed.Int(others))
}

func (f *flock) alignment() fixed.Num {
	var sum fixed.Vec2
	for _, row := range f.birds.All() {
		_, heading, _ := row.Get()
		sum = sum.Add(*heading)
	}
	return sum.Length().Div(fixed.Int(f.birds.Count()))
}
