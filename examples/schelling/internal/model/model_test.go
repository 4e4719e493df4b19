package model_test

import (
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/examples/schelling/internal/model"
	"github.com/isotick/isotick/internal/tests/modeltest"
	"github.com/isotick/isotick/lattice"
	"github.com/isotick/isotick/sim"
)

var large = sim.Options{"side": "100", "density": "0.8", "radius": "2", "wanted": "8"}

// likeness returns the share of households side by side that are of one group.
func likeness(t *testing.T, s *sim.Simulation, households int) float64 {
	town, groups := lattice.Key("town").In(s.World.Reader()), map[[2]int]uint8{}
	for e, group := range ecs.ReadComponent[uint8](s.World.Reader(), "group").All() {
		x, y, _ := town.XY(e)
		groups[[2]int{x, y}] = group
	}
	if len(groups) != households {
		t.Fatalf("%d cells are taken, want %d", len(groups), households)
	}
	var alike, pairs float64
	for at, group := range groups {
		if other := groups[[2]int{at[0] + 1, at[1]}]; other != 0 {
			if pairs++; other == group {
				alike++
			}
		}
	}
	return alike / pairs
}

func TestAMildPreferenceSegregates(t *testing.T) {
	for households, options := range map[int]sim.Options{1000: nil, 8000: large} {
		before := likeness(t, modeltest.Run(t, model.Rules, 1, options, 0), households)
		s := modeltest.Run(t, model.Rules, 1, options, 20)
		if after, happy := likeness(t, s, households), modeltest.Statistic(t, s, "happy"); before > 0.55 || after < 0.7 || happy < 0.9*float64(households) {
			t.Errorf("the likeness of neighbours went from %.2f to %.2f, and %v of %d are happy", before, after, happy, households)
		}
	}
}

func TestAFullTownStaysAsItIs(t *testing.T) {
	full := sim.Options{"density": "1"}
	if likeness(t, modeltest.Run(t, model.Rules, 1, full, 0), 1600) != likeness(t, modeltest.Run(t, model.Rules, 1, full, 3), 1600) {
		t.Error("somebody moved")
	}
}

func TestPinnedTown(t *testing.T) { modeltest.Pin(t, model.Rules, "853f3e33fa36fec0") }

func BenchmarkSchelling(b *testing.B) {
	modeltest.Benchmark(b, "small", model.Rules, nil, 20)
	modeltest.Benchmark(b, "large", model.Rules, large, 20)
}
