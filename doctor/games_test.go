package doctor_test

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/sim"
)

func tenMinutes(game *isotick.Game) sim.Tick {
	if rate := game.Rules.Rate; rate.Ticks > 0 {
		return sim.Tick(600 * rate.Ticks / rate.Seconds)
	}
	return 600 * 60
}

// withFault returns a copy of a game with two more systems, which go wrong late
// in a way that the role chooses.
func withFault(game *isotick.Game, role string) *isotick.Game {
	copied, rules, late := *game, *game.Rules, tenMinutes(game)-5
	copied.Rules = &rules
	rules.Setup = func(s *sim.Simulation, config sim.Config) error {
		first, second := ecs.RegisterResource(s.World, "test.first", int64(0)), ecs.RegisterResource(s.World, "test.second", int64(0))
		s.AddSystem(sim.System{Name: "first", Writes: []sim.Access{first}, Run: func(*sim.Step) { *first.Get()++ }})
		s.AddSystem(sim.System{Name: "second", Writes: []sim.Access{second, sim.Random}, Run: func(step *sim.Step) {
			switch {
			case step.Tick != late:
			case role == "changed":
				step.Rand.Uint32()
			case role == "racing":
				*second.Get() = *first.Get()
			case role == "unordered":
				*second.Get() = faulty.FoldMap(64)
			}
		}})
		return game.Rules.Setup(s, config)
	}
	return &copied
}
