package game

import (
	"bytes"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/examples/ledge/rules"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
	"github.com/isotick/isotick/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hero(s *sim.Simulation, seat sim.Seat) (e ecs.Entity, h rules.Hero, at view.Point) {
	for e, h = range rules.Heroes.In(s.Reader().World).All() {
		if h.Seat == seat {
			break
		}
	}
	body, _ := physics.NewReader(s.Reader().World).Bodies.Get(e)
	return e, h, view.At(body.Position())
}

func TestAutopilotsFinishAMatchInSightOfTheCamera(t *testing.T) {
	for seed := range uint64(3) {
		s := must(Game.New(sim.Config{Seed: seed}))
		runner := sim.Runner{Sim: s, Provider: Game.Autopilots(s)}
		stage, renderer := must(view.NewStage(Game.View, s.Reader(), view.Viewpoint{Seat: 2})), must(render.New(195, 360, files))
		stage.Attach(&runner.Layers)
		highest := 99.0
		for !s.Over() && s.Tick() < 90*60 {
			must(runner.Step())
			_, _, at := hero(s, 2)
			shown := stage.Scene().Camera.Fit(view.XY(390, 720))
			if way := at.Sub(shown.Center); max(way.X, -way.X) > shown.Size.X/2 || max(way.Y, -way.Y) > shown.Size.Y/2 {
				t.Fatalf("in tick %d a phone shows %v, and the hero is at %v", s.Tick(), shown, at)
			}
			if highest = min(highest, at.Y); s.Tick()%500 == 0 {
				must(renderer.Draw(stage.Scene(), 1)) // which fails if an image or a region is missing
			}
		}
		_, fox, _ := hero(s, 1)
		_, hare, _ := hero(s, 2)
		if !s.Over() || min(fox.Gems, hare.Gems) < 15 || highest > 8 || len(stage.Scene().Records) != 1 {
			t.Errorf("with seed %d, tick %d has %d and %d gems, and the hare got up to row %.0f", seed, s.Tick(), fox.Gems, hare.Gems, highest)
		}
	}
}

// late hands each tick the inputs that were meant for an earlier one.
type late struct {
	sim.Provider
	waiting []sim.ResolvedTick
}

func (l *late) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	made, status, err := l.Provider.Next(tick)
	if err != nil {
		return nil, status, err
	}
	var kept sim.ResolvedTick
	for _, in := range made.Inputs {
		in.Data = bytes.Clone(in.Data)
		kept.Inputs = append(kept.Inputs, in)
	}
	l.waiting = append(l.waiting, kept)
	due := *made
	due.Inputs, l.waiting = l.waiting[0].Inputs, l.waiting[1:]
	return &due, status, nil
}

func TestAutopilotsAllowForInputDelay(t *testing.T) {
	for _, delay := range []int{6, 18} {
		s := must(Game.New(sim.Config{Seed: 1}))
		runner := sim.Runner{Sim: s, Provider: &late{Game.Autopilots(s), make([]sim.ResolvedTick, delay)}}
		for !s.Over() && s.Tick() < 60*60 {
			must(runner.Step())
		}
		if !s.Over() {
			t.Errorf("with a delay of %d ticks, nobody has won after a minute", delay)
		}
	}
}

func TestAHeldJumpReachesALedgeAndATapDoesNot(t *testing.T) {
	for held, want := range map[int][2]float64{2: {1, 2}, 30: {3.2, 3.8}} {
		simtest.Run(t, Game, sim.Config{}, func(s *simtest.Scenario) {
			s.Advance(10)
			_, _, start := hero(s.Sim, 1)
			height := 0.0
			for tick := range 40 {
				s.Input(1, rules.Input{Jump: tick < held})
				s.Advance(1)
				_, _, at := hero(s.Sim, 1)
				height = max(height, start.Y-at.Y)
			}
			if height < want[0] || height > want[1] {
				t.Errorf("a press of %d ticks jumps %.2f tiles", held, height)
			}
		})
	}
}

func TestAStompTakesGemsOnce(t *testing.T) {
	simtest.Run(t, Game, sim.Config{}, func(s *simtest.Scenario) {
		rival, _, target := hero(s.Sim, 2)
		rules.Heroes.Handle(s.Sim.World).Get(rival).Gems = 7
		for range 200 { // it bounces, and then stands on the hare's head
			_, _, at := hero(s.Sim, 1)
			s.Input(1, rules.Input{X: int8(min(150*(target.X-at.X), 100)), Jump: target.X-at.X < 4})
			s.Advance(1)
		}
		_, fox, _ := hero(s.Sim, 1)
		if _, hare, _ := hero(s.Sim, 2); fox.Gems != 3 || hare.Gems != 4 {
			t.Errorf("they have %d and %d gems", fox.Gems, hare.Gems)
		}
	})
}

func TestDeterminism(t *testing.T) {
	simtest.Check(t, Game, sim.Config{Seed: 1}, func(s *simtest.Scenario) {
		s.Autopilot(400)
		if _, fox, _ := hero(s.Sim, 1); fox.Gems == 0 {
			t.Error("the fox found no gem")
		}
	})
}

func TestAMatchWithRollback(t *testing.T) {
	result := must(netsim.Play(t.Context(), netsim.Plan{
		Game: Game, Config: sim.Config{Seed: 1, Options: sim.Options{"goal": "8"}}, Calm: true,
		Connection: netsim.Connection{RoundTrip: 250 * time.Millisecond},
	}))
	if result.Mode != netplay.Rollback || result.Rollbacks == 0 || result.Ticks > 1800 {
		t.Errorf("it ran %d ticks in the mode %v, with %d rollbacks", result.Ticks, result.Mode, result.Rollbacks)
	}
}
