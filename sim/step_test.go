package sim_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func TestOrderOfAStep(t *testing.T) {
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("tie", 10, func(step *sim.Step) { step.Rand.IntN(6) }))
		g.AddSystem(sim.Func("first", -1, func(*sim.Step) {}))
	})
	var log []string
	stop := g.Observe(sim.Observer{
		After: func(task sim.Task) { log = append(log, task.Name) },
		Draw:  func(task sim.Task, d rng.Draw) { log = append(log, task.Name+"@"+strings.Split(d.Site, ":")[0]) },
	})
	must(t, g.Queue().Command(0, 1, buy{1}), g.Advance(1))
	stop()
	must(t, g.Advance(1))
	want(t, log, "[time-scale:slow sim.inputs command:buy first push tie@sim/step_test.go tie order presentation:bell reaction:buy sim.clock]")
	if system, ok := g.System("order"); !ok || system.Priority != 20 {
		t.Errorf("look-up gave %+v", system)
	}
}

func TestCommandsAreValidatedInOrderAndOnlySuccessHasReactions(t *testing.T) {
	g := newShop(t)
	q := g.Queue()
	must(t, q.Command(0, 2, buy{8}), q.Command(0, 1, &buy{8}), g.Advance(1))
	r := g.Result()
	want(t, r.Refusals, "[{1 buy too dear}]")
	want(t, listed(r.Events()), "[sold{Player: 2, Price: 8} sold for 8]")
	want(t, listed(r.Cues()), "[chime{Pitch: 1}]")
	want(t, listed(r.Reactions()), "[chime{Pitch: 2}]")
	want(t, slices.Collect(sim.ReadEvents[sold](g.Reader(), "sold")), "[sold for 8]")
	want(t, g.Statistics(), "[{gold 2}]")
	must(t, g.Advance(1))
	want(t, listed(g.Result().Events()), "[]")
}

func TestNothingAPlayerSendsBreaksAStep(t *testing.T) {
	g, idle := newShop(t), newShop(t)
	r, err := g.Step(&sim.ResolvedTick{
		Seats:  []sim.SeatChange{{Seat: 9, Present: true}, {Seat: 2}},
		Inputs: []sim.Input{{Seat: 0}, {Seat: 1, Data: []byte{1}}, {Seat: 1, Data: []byte{1, 7}}, {Seat: 2, Data: []byte{1, 1}}},
		Commands: []sim.Command{
			{Seat: 1, Kind: "steal"}, {Seat: 1, Kind: "buy"}, {Seat: 3, Kind: "buy"}, {Seat: 1, Kind: "buy", Data: []byte{99, 0, 0, 0}},
		},
	})
	must(t, err, idle.Queue().SetPresent(0, 2, false), idle.Advance(1))
	if len(r.Refusals) != 9 || r.Hash() != idle.Hash() {
		t.Errorf("hash %s, want %s; refusals: %v", r.Hash(), idle.Hash(), r.Refusals)
	}
}

func TestExecutionsAdvanceFromTheNextTickUntilDoneOrStopped(t *testing.T) {
	var log []string
	s := sim.New(1)
	var jobs *sim.Executions[order]
	var victim ecs.Entity
	jobs = sim.RegisterExecutions(s, sim.ExecutionKind[order]{
		Name: "job",
		Init: func(_ *sim.Step, _ ecs.Entity, o *order) {
			if o.Price == 1 {
				victim = jobs.Start(order{Price: 2})
			}
			o.Left = 2
		},
		Advance: func(step *sim.Step, _ ecs.Entity, o *order) bool {
			log = append(log, fmt.Sprint(step.Tick, ":", o.Price))
			if o.Left--; o.Left == 0 && o.Price == 1 {
				log = append(log, fmt.Sprint(jobs.Stop(victim), jobs.Stop(victim)))
				jobs.Start(order{Price: 3})
			}
			return o.Left == 0
		},
	})
	s.AddSystem(sim.Func("begin", -1, func(step *sim.Step) {
		if step.Tick == 0 {
			jobs.Start(order{Price: 1})
		}
	}))
	s.EnableChecks()
	must(t, s.Start(), s.Advance(7))
	want(t, log, "[1:1 1:2 2:1 true false 3:3 4:3]")
	want(t, s.World.Count(), "0")
}

func TestAnExecutionFromSetUpAdvancesInTickZero(t *testing.T) {
	var ticks []sim.Tick
	s := sim.New(1)
	sim.RegisterExecutions(s, sim.ExecutionKind[order]{
		Name: "job",
		Init: func(step *sim.Step, _ ecs.Entity, _ *order) { ticks = append(ticks, step.Tick) },
		Advance: func(step *sim.Step, _ ecs.Entity, _ *order) bool {
			ticks = append(ticks, step.Tick)
			return step.Tick == 1
		},
	}).Start(order{})
	sim.RegisterStatistic(s, "jobs", "", s.World.Count)
	sim.RegisterStatistic(s, "state", "", s.State) // an integer with a String method
	must(t, s.Start())
	want(t, s.Statistics(), "[{jobs 1} {state 1}]")
	must(t, s.Advance(3))
	want(t, ticks, "[0 0 1]")
}

func TestSeatsAndInputs(t *testing.T) {
	var log []string
	g := newShop(t, func(g *shop) {
		g.inputs.Fill = func(last pad) pad { return pad{Push: last.Push} }
		g.inputs.Transform = func(_ *sim.Step, _ sim.Seat, in pad) pad { in.Push *= 2; return in }
		g.AddSystem(sim.Func("watch", 0, func(step *sim.Step) { log = append(log, fmt.Sprint(step.SeatMoves(), g.inputs.Of(1))) }))
	})
	q := g.Queue()
	must(t, q.SetPresent(0, 2, false), q.Input(0, 1, pad{9, false}), q.Input(0, 1, pad{3, true}),
		q.SetPresent(2, 1, false), q.SetPresent(2, 2, true), q.SetPresent(3, 1, true), g.Advance(4))
	want(t, strings.Join(log, "; "), "[{1 joined}] {6 true}; [] {6 false}; [{1 left} {2 joined}] {0 false}; [{1 reconnected}] {0 false}")
	wantError(t, q.Input(3, 1, pad{}), "too late")
	wantError(t, q.Input(9, 3, pad{}), "no seat 3")
	wantError(t, q.Input(9, 1, buy{}), "has the type sim_test.pad")
	wantError(t, q.Command(9, 1, pad{}), "no command has the type")
}

func TestClocksAndTheEnd(t *testing.T) {
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("end", 0, func(step *sim.Step) {
			if step.Tick == 119 {
				step.End()
			}
		}))
	})
	must(t, g.Advance(500))
	if drift := g.Elapsed().Sub(fixed.Int(1)).Abs(); g.Tick() != 120 || !g.Over() || drift.Raw() > 120 {
		t.Errorf("tick %d, elapsed %s", g.Tick(), g.Elapsed())
	}
	if _, err := g.Step(&sim.ResolvedTick{Index: 120}); !errors.Is(err, sim.ErrOver) {
		t.Errorf("a step after the end gave %v", err)
	}
	want(t, sim.Rate{Ticks: 60000, Seconds: 1001}.Duration(60001), "16m41.016683333s")
}

func TestLifecycle(t *testing.T) {
	s := sim.New(1)
	var inside error
	s.AddSystem(sim.Func("meddle", 0, func(*sim.Step) { inside = s.Pause() }))
	wantError(t, s.Advance(1), "cannot step a simulation that is not started")
	wantError(t, s.Stop(), "not started")
	must(t, s.Start(), s.Advance(1))
	wantError(t, inside, "from inside a step")
	wantError(t, s.Start(), "cannot start a simulation that is running")
	wantError(t, s.Resume(), "that is running")
	_, err := s.Step(&sim.ResolvedTick{Index: 5})
	wantError(t, err, "got tick 5, but tick 1 is next")
	must(t, s.Pause())
	wantError(t, s.Pause(), "that is paused")
	wantError(t, s.Advance(1), "that is paused")
	must(t, s.Resume(), s.Advance(1), s.Stop())
	wantError(t, s.Resume(), "that is stopped")
	want(t, s.Tick(), "2")
}

func TestSetUpMistakesPanic(t *testing.T) {
	type other struct{ Kind uint8 }
	apply := func(*sim.Step, sim.Seat, buy) {}
	for text, mistake := range map[string]func(*shop){
		`system "push": the name is taken`: func(g *shop) { g.AddSystem(sim.Func("push", 0, func(*sim.Step) {})) },
		"add it before Start":              func(g *shop) { _ = g.Start(); g.TimeScale.Add("late", nil) },
		"share the type":                   func(g *shop) { sim.RegisterCommand(g.Simulation, sim.CommandKind[buy]{Name: "again", Apply: apply}) },
		`use the key "kind"`:               func(g *shop) { sim.RegisterCommand(g.Simulation, sim.CommandKind[other]{Name: "other"}) },
		"one type of input":                func(g *shop) { sim.RegisterInputs[pad](g.Simulation) },
		"use fixed.Num":                    func(g *shop) { sim.RegisterEvents[float32](g.Simulation, "x") },
		"not from 0 to 255":                func(g *shop) { g.SetSeats(256) },
	} {
		func() {
			defer func() { wantError(t, fmt.Errorf("%v", recover()), text) }()
			mistake(setUpShop(sim.New(1)))
		}()
	}
}

func TestAPanicNamesTickAndSystemAndARestoreRevives(t *testing.T) {
	broken := true
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("boom", 0, func(step *sim.Step) {
			for range ecs.NewQuery1(g.orders.Data).All() {
				if step.Tick == 2 && broken {
					panic("no luck")
				}
			}
		}))
	})
	var saved ecs.Snapshot
	must(t, g.Queue().Command(0, 1, buy{1}), g.Advance(1), g.Save(&saved))
	var failure *sim.Failure
	if err := g.Advance(5); !errors.As(err, &failure) || !strings.Contains(failure.Stack, "step_test.go") {
		t.Fatalf("got %v", err)
	}
	want(t, failure, `tick 2, system "boom": panic: no luck`)
	wantError(t, g.Advance(1), "that is failed")
	wantError(t, g.Save(&saved), "that is failed")
	broken = false
	must(t, g.Restore(&saved), g.Advance(5))
	want(t, g.World.Count(), "0")
}

func TestSealedRunRefusesChangesBetweenTicks(t *testing.T) {
	for _, change := range []func(*shop){func(g *shop) { *g.gold++ }, func(g *shop) { g.Rand.Uint32() }} {
		g := newShop(t)
		var saved ecs.Snapshot
		change(g)
		g.Seal()
		must(t, g.Save(&saved), g.Advance(2), g.Restore(&saved), g.Advance(1))
		change(g)
		wantError(t, g.Advance(1), "the world changed before tick 1")
	}
}

func playShop(t *testing.T, g *shop, ticks int) {
	for range ticks {
		tick := g.Tick()
		if tick%5 == 0 {
			must(t, g.Queue().Input(tick, 1, pad{Push: int8(tick % 3)}), g.Queue().Command(tick, 2, buy{int32(tick)}))
		}
		must(t, g.Advance(1))
	}
}

func TestPinnedShopContinuesFromAnySnapshot(t *testing.T) {
	for _, at := range []int{0, 1, 12, 41} {
		g, elsewhere := newShop(t), newShop(t)
		playShop(t, g, at)
		data, err := g.MarshalBinary()
		playShop(t, elsewhere, 3)
		must(t, err, elsewhere.UnmarshalBinary(data))
		for _, s := range []*shop{g, elsewhere} {
			playShop(t, s, 50-at)
			want(t, fmt.Sprint(s.Hash(), s.Statistics()), "e0a202739c07d6ae [{gold 286}]")
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	g := newShop(t)
	var saved ecs.Snapshot
	tick := &sim.ResolvedTick{
		Inputs:   []sim.Input{{Seat: 1, Data: []byte{1, 0}}},
		Commands: []sim.Command{{Seat: 1, Kind: "buy", Data: []byte{1, 0, 0, 0}}, {Seat: 1, Kind: "buy", Data: []byte{0, 0, 0, 99}}},
	}
	allocations := testing.AllocsPerRun(1, func() {
		for range 50 {
			tick.Index = g.Tick()
			if r, err := g.Step(tick); err != nil || r.Hash() == 0 || len(r.Accepted) != 1 || g.Save(&saved) != nil || g.Restore(&saved) != nil {
				t.Fatal(err)
			}
		}
	})
	want(t, allocations, "0")
}

func TestInputsSeenEarlyInAStepFollowARestore(t *testing.T) {
	var seen []string
	build := func() *shop {
		return newShop(t, func(g *shop) {
			g.TimeScale.Add("peek", func(dt fixed.Num) fixed.Num {
				seen = append(seen, fmt.Sprint(g.inputs.Of(1).Push))
				return dt
			})
			g.inputs.Transform = func(_ *sim.Step, seat sim.Seat, in pad) pad {
				if seat == 1 {
					seen = append(seen, fmt.Sprint(g.inputs.Of(2).Push))
				}
				in.Push *= 2
				return in
			}
		})
	}
	push := func(g *shop, first, second pad) string {
		seen = nil
		must(t, g.Queue().Input(g.Tick(), 1, first), g.Queue().Input(g.Tick(), 2, second), g.Advance(1))
		return strings.Join(seen, " ")
	}
	played, joined := build(), build()
	var saved ecs.Snapshot
	push(played, pad{Push: 3}, pad{Push: 4})
	must(t, played.Save(&saved))
	want(t, push(played, pad{Push: 7}, pad{Push: 8}), "3 8")
	for _, g := range []*shop{played, joined} {
		must(t, g.Restore(&saved))
		want(t, push(g, pad{}, pad{Push: 1}), "3 1")
	}
}

func TestAStepCannotLeaveWorkInAQueue(t *testing.T) {
	var queued error
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("plan", 0, func(step *sim.Step) { queued = g.Queue().Command(step.Tick+5, 1, buy{}) }))
	})
	must(t, g.Advance(1))
	wantError(t, queued, "start an execution")
}
