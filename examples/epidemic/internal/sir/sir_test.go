package sir_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/isotick/isotick/examples/epidemic/internal/sir"
	"github.com/isotick/isotick/sim"
)

func run(t *testing.T, config sim.Config, adjust func(*sim.Simulation)) (*sim.Simulation, float64) {
	s, err := sir.Rules.New(config)
	if err != nil {
		t.Fatal(err)
	}
	if adjust(s); s.Advance(10_000) != nil || !s.Over() {
		t.Fatalf("the outbreak did not end: %+v", s.Result().Failure)
	}
	size, _ := strconv.ParseFloat(s.Statistics()[0].Value, 64)
	return s, size
}

// The values solve z = 1 − exp(−R0·z), of Kermack and McKendrick (1927).
func TestWellMixedFinalSizeMatchesTheory(t *testing.T) {
	if testing.Short() {
		t.Skip("has 100,000 agents")
	}
	const seeds = 5
	for r0, want := range map[string]float64{"1.5": 0.583, "2": 0.797, "3": 0.940} {
		var mean float64
		for seed := range uint64(seeds) {
			_, size := run(t, sim.Config{Seed: seed, Options: sim.Options{"r0": r0}}, func(*sim.Simulation) {})
			mean += size / seeds
		}
		if math.Abs(mean-want) > 0.01 {
			t.Errorf("R0 %s: mean final size %.4f, want %.3f", r0, mean, want)
		}
	}
}

func TestPinnedOutbreakWithAnyWorkers(t *testing.T) {
	options := sim.Options{"people": "3000", "first_cases": "10", "local": "0.5"}
	for _, adjust := range []func(*sim.Simulation){func(*sim.Simulation) {}, func(s *sim.Simulation) { s.SetWorkers(8) }, (*sim.Simulation).EnableChecks} {
		for engine, want := range map[int]string{1: "304773390aca56b6", 2: "115cb4dd3b6220cb"} {
			if s, size := run(t, sim.Config{Seed: 1, Engine: engine, Options: options}, adjust); s.Hash().String() != want || size < 0.5 {
				t.Errorf("engine %d: hash %s, final size %v", engine, s.Hash(), size)
			}
		}
	}
}
