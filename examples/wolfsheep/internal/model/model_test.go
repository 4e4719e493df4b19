package model_test

import (
	"testing"

	"github.com/isotick/isotick/examples/wolfsheep/internal/model"
	"github.com/isotick/isotick/internal/tests/modeltest"
	"github.com/isotick/isotick/sim"
)

var large = sim.Options{"side": "100", "sheep": "1000", "wolves": "500", "sheep_fertility": "0.4", "wolf_fertility": "0.2", "regrowth": "10"}

func TestWolvesStarveWithoutSheep(t *testing.T) {
	// A wolf starts with 1 to 26 units of energy, and dies below 0.
	s := modeltest.Run(t, model.Rules, 1, sim.Options{"sheep": "0", "wolves": "1000", "wolf_fertility": "0"}, 1)
	for _, c := range []struct{ ticks, fewest, most int }{{0, 1000, 1000}, {13, 450, 550}, {12, 20, 60}, {1, 0, 0}} {
		modeltest.Must(t, s.Advance(c.ticks))
		if n := int(modeltest.Statistic(t, s, "wolves")); n < c.fewest || n > c.most {
			t.Errorf("at tick %d there are %d wolves, want %d to %d", s.Tick(), n, c.fewest, c.most)
		}
	}
}

func TestGrassLimitsSheepAndWolvesEatThem(t *testing.T) {
	// 625 cells give at most 5 units in 20 ticks each, which feeds 156 sheep.
	s, mean := modeltest.Run(t, model.Rules, 1, sim.Options{"wolves": "0"}, 100), 0.0
	for range 200 {
		modeltest.Must(t, s.Advance(1))
		mean += modeltest.Statistic(t, s, "sheep") / 200
	}
	if mean < 80 || mean > 156 {
		t.Errorf("without wolves there are %.0f sheep on average", mean)
	}
	if n := modeltest.Statistic(t, modeltest.Run(t, model.Rules, 1, sim.Options{"wolves": "3000"}, 4), "sheep"); n != 0 {
		t.Errorf("%v sheep survive 3,000 wolves", n)
	}
}

func TestPinnedPasture(t *testing.T) { modeltest.Pin(t, model.Rules, "18a1b32fe13afed5") }

func BenchmarkWolfSheep(b *testing.B) {
	modeltest.Benchmark(b, "small", model.Rules, nil, 100)
	modeltest.Benchmark(b, "large", model.Rules, large, 100)
}
