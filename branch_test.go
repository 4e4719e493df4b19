package isotick_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/sweep"
	"github.com/isotick/isotick/table"
)

func TestABranchReadsOnlyTheFilesThatItsOptionsChange(t *testing.T) {
	t.Chdir(t.TempDir())
	game := shop("name,cost\naxe,3\n", table.Pack[price])
	game.Rules.Options = append(game.Rules.Options, sim.IntOption("tax", 0, 0, 9, ""))
	game.Rules.Setup = func(s *sim.Simulation, c sim.Config) error {
		ecs.RegisterResource(s.World, "till", int32(0))
		prices, err := table.Parse[price]("prices", c.Assets["prices"])
		sim.RegisterStatistic(s, "cost", "", func() int64 { return int64(prices[0].Cost) })
		return err
	}
	saved, err := game.Start(sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, "data/prices.csv", "name,cost\naxe,4\n")
	writeFile(t, "dear.csv", "name,cost\naxe,5\n")
	for want, axis := range map[string]sweep.Axis{"3": {Name: "tax", Values: []string{"1"}}, "5": {Name: "prices", Values: []string{"dear.csv"}}} {
		branch, err := saved.Branch(2, sim.Options{axis.Name: axis.Values[0]}, false)
		if err != nil {
			t.Fatal(err)
		}
		runs, err := sweep.Run(t.Context(), game, sweep.Plan{ShareProcess: true, From: saved, Seeds: []uint64{2}, Ticks: 1, Axes: []sweep.Axis{axis}})
		if err != nil {
			t.Fatal(err)
		}
		if alone, swept := branch.Sim.Statistics()[0].Value, runs.Rows[0].Stats; alone != want || swept[0].Value != want {
			t.Errorf("with another %s the cost is %s, and %v in a sweep; want %s", axis.Name, alone, swept, want)
		}
	}
}

func TestANewSeedThatWouldMissTheRulesOwnGeneratorIsRefused(t *testing.T) {
	type climate struct{ Seasons [4]ecs.Maybe[rng.PCG] }
	for name, register := range map[string]func(*ecs.World){
		"resource":  func(w *ecs.World) { ecs.RegisterResource(w, "weather", rng.NewPCG(1, 2)) },
		"component": func(w *ecs.World) { ecs.Register[climate](w, "weather").Add(w.Spawn(), climate{}) },
		"list":      func(w *ecs.World) { ecs.RegisterLists[rng.PCG](w, "weather").New(ecs.Entity{}) },
	} {
		game := &isotick.Game{Rules: &sim.Rules{Name: "farm", Setup: func(s *sim.Simulation, _ sim.Config) error {
			register(s.World)
			return nil
		}}}
		saved, err := game.Start(sim.Config{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := saved.Branch(2, nil, false); !errors.Is(err, isotick.ErrShapesState) || !strings.Contains(err.Error(), "generator in weather,") {
			t.Errorf("%s: a new seed gave %v", name, err)
		}
		for keepState, seed := range map[bool]uint64{false: 1, true: 2} {
			if _, err := saved.Branch(seed, nil, keepState); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		runs, err := sweep.Run(t.Context(), game, sweep.Plan{ShareProcess: true, From: saved, Seeds: []uint64{2}, Ticks: 1})
		if err == nil && !strings.Contains(runs.Rows[0].Error, "generator") {
			t.Errorf("%s: a sweep gave %+v", name, runs.Rows[0])
		}
	}
}
