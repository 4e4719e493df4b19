// Package rules is the game itself: players race for a coin. The line below has
// "isotick vet" keep floats, clocks, map order and I/O out of it.
//
//isotick:deterministic
package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

// Sizes in the world's units, and the speed in those a second.
const (
	Width  = 640
	Height = 360
	Radius = 12
	Speed  = 200
)

// An Input is what a player holds down in one tick: a direction.
type Input struct{ X, Y int8 }

// A Player is a component. State is plain data, so Isotick saves and hashes it.
type Player struct {
	At    fixed.Vec2
	Coins int32
	Seat  sim.Seat
}

// Keys name the parts of the world that the view and the autopilot read too.
const (
	Players ecs.ComponentKey[Player]    = "player"
	Coin    ecs.ResourceKey[fixed.Vec2] = "coin"
)

// The options, which "--set goal=3" and the start screen can change.
var (
	Seats = sim.IntOption("players", 2, 1, 4, "how many play")
	Goal  = sim.IntOption("goal", 10, 1, 1000, "coins to win")
)

// Rules is the recipe for a match.
var Rules = &sim.Rules{Name: "starter", Seats: Seats, Options: []sim.AnyOption{Goal}, Setup: setUp}

func setUp(s *sim.Simulation, config sim.Config) error {
	anywhere := func() fixed.Vec2 { // s.Rand is state too
		return fixed.Vec2{X: fixed.Int(s.Rand.IntN(Width)), Y: fixed.Int(s.Rand.IntN(Height))}
	}
	player := Players.Register(s.World)
	coin := Coin.Register(s.World, anywhere()).Get()
	taken := ecs.RegisterResource(s.World, "taken", int64(0)).Get()
	sim.RegisterStatistic(s, "coins", "coins taken", func() int64 { return *taken })

	inputs := sim.RegisterInputs[Input](s)
	ecs.NewSpawner1(player).SpawnMany(s.Seats(), func(i int) Player {
		return Player{At: anywhere(), Seat: sim.Seat(i + 1)}
	})

	// Systems run every tick, lowest priority first.
	players, enough := ecs.NewQuery1(player), int32(Goal.In(config.Options))
	s.AddSystem(sim.Func("move", 10, func(step *sim.Step) {
		for _, row := range players.All() {
			p := row.Get()
			in := inputs.Of(p.Seat)
			heading := fixed.Vec2{X: fixed.Int(in.X), Y: fixed.Int(in.Y)}.Normalize()
			to := p.At.Add(heading.Scale(step.DT.MulInt(Speed)))
			p.At = fixed.Vec2{X: to.X.Clamp(fixed.Num{}, fixed.Int(Width)), Y: to.Y.Clamp(fixed.Num{}, fixed.Int(Height))}
		}
	}))
	s.AddSystem(sim.Func("collect", 20, func(step *sim.Step) {
		for _, row := range players.All() {
			if p := row.Get(); p.At.Distance(*coin).Less(fixed.Int(2 * Radius)) {
				*coin, *taken = anywhere(), *taken+1
				if p.Coins++; p.Coins == enough {
					step.End()
				}
			}
		}
	}))
	return nil
}
