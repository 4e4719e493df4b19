package sim_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/isotick/isotick/sim"
)

// A gate provides ticks up to a point.
type gate struct {
	open, last sim.Tick
}

func (g *gate) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	switch {
	case tick > g.last:
		return nil, sim.Ended, nil
	case tick >= g.open:
		return nil, sim.Stalled, nil
	}
	return &sim.ResolvedTick{Index: tick}, sim.Ready, nil
}

func update(t *testing.T, r *sim.Runner, elapsed time.Duration) string {
	frame, err := r.Update(elapsed)
	must(t, err)
	return fmt.Sprint(frame)
}

func TestRunnerTurnsWallTimeIntoTicks(t *testing.T) {
	source := &gate{open: 8, last: 9}
	r := &sim.Runner{Sim: newShop(t).Simulation, Provider: source}
	want(t, update(t, r, 12500*time.Microsecond), "{ready 0 0 0.75}")
	want(t, update(t, r, 100*time.Millisecond), "{ready 4 2 1}")
	want(t, update(t, r, 0), "{ready 2 0 0.75}")
	must(t, r.Sim.Pause())
	want(t, update(t, r, time.Hour), "{stalled 0 0 0.75}")
	must(t, r.Sim.Resume())
	want(t, update(t, r, 1<<62), "{stalled 2 59 1}")
	source.open = 99
	want(t, update(t, r, -time.Hour), "{ended 2 57 1}")
}

func TestRunnerDoesNotDrift(t *testing.T) {
	r := &sim.Runner{Sim: newShop(t).Simulation}
	for range 1000 {
		update(t, r, 7*time.Millisecond)
	}
	want(t, r.Sim.Tick(), "420")
}

func TestRunnerKeepsItsBudget(t *testing.T) {
	var now time.Time
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("slow", 0, func(*sim.Step) { now = now.Add(3 * time.Millisecond) }))
	})
	r := &sim.Runner{Sim: g.Simulation, Budget: 5 * time.Millisecond, Now: func() time.Time { return now }}
	want(t, update(t, r, 100*time.Millisecond), "{ready 2 4 1}")
}

func TestLayersRunInOrderAndOnlyRecordSeesAFailure(t *testing.T) {
	var log []string
	layer := func(name string, err error) []sim.Layer {
		return []sim.Layer{func(r *sim.TickResult) error {
			log = append(log, fmt.Sprint(name, r.Source.Index))
			return err
		}}
	}
	errView := errors.New("the view broke")
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("divide", 0, func(step *sim.Step) { *g.gold /= int32(1 - step.Tick) }))
	})
	r := &sim.Runner{Sim: g.Simulation, Layers: sim.Layers{
		Record: layer("record", nil), Reactions: layer("react", nil), Presentation: layer("show", errView), Metadata: layer("meta", nil),
	}}
	_, first := r.Step()
	_, second := r.Step()
	want(t, first, errView.Error())
	wantError(t, second, `tick 1, system "divide": panic: runtime error`)
	want(t, log, "[meta0 show0 react0 record0 record1]")
}

func TestRunnerTakesNoTickThatItCannotStep(t *testing.T) {
	g := setUpShop(sim.New(1))
	must(t, g.Queue().Input(0, 1, pad{Push: 5}))
	runner := sim.Runner{Sim: g.Simulation}
	_, err := runner.Step()
	wantError(t, err, "not started")
	must(t, g.Start())
	_, err = runner.Step()
	must(t, err)
	want(t, g.inputs.Of(1).Push, "5")
}

func TestRunnerKeepsItsBudgetOnTheWallClockByDefault(t *testing.T) {
	g := newShop(t, func(g *shop) {
		g.AddSystem(sim.Func("slow", 0, func(*sim.Step) { time.Sleep(2 * time.Millisecond) }))
	})
	r := &sim.Runner{Sim: g.Simulation, Budget: time.Millisecond}
	want(t, update(t, r, 100*time.Millisecond), "{ready 1 5 1}")
}
