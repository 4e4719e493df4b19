// Package modeltest runs the example models for their tests and benchmarks.
package modeltest

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// Must fails the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Run returns a simulation after some ticks.
func Run(t testing.TB, rules *sim.Rules, seed uint64, options sim.Options, ticks int) *sim.Simulation {
	t.Helper()
	s, err := rules.New(sim.Config{Seed: seed, Options: options})
	Must(t, err)
	Must(t, s.Advance(ticks))
	return s
}

// Statistic returns one of a simulation's statistics.
func Statistic(t testing.TB, s *sim.Simulation, name string) float64 {
	t.Helper()
	all := s.Statistics()
	value, err := strconv.ParseFloat(all[slices.IndexFunc(all, func(stat sim.Statistic) bool { return stat.Name == name })].Value, 64)
	Must(t, err)
	return value
}

// Pin checks that 20 ticks give a hash: straight through, after a rollback, and from a
// save in check mode.
func Pin(t *testing.T, rules *sim.Rules, want string) {
	straight, rolled, loaded := Run(t, rules, 1, nil, 10), Run(t, rules, 1, nil, 10), Run(t, rules, 1, nil, 0)
	var snapshot ecs.Snapshot
	Must(t, rolled.Save(&snapshot))
	Must(t, rolled.Advance(3))
	Must(t, rolled.Restore(&snapshot))
	saved, err := straight.MarshalBinary()
	Must(t, err)
	Must(t, loaded.UnmarshalBinary(saved))
	loaded.EnableChecks()
	for i, s := range []*sim.Simulation{straight, rolled, loaded} {
		if Must(t, s.Advance(10)); s.Hash().String() != want {
			t.Errorf("run %d has the hash %s, want %s", i, s.Hash(), want)
		}
	}
}

// Benchmark reports the median and the fastest time of some ticks, without set-up,
// over runs with different seeds.
func Benchmark(b *testing.B, name string, rules *sim.Rules, options sim.Options, ticks int) {
	b.Run(name, func(b *testing.B) {
		var times []float64
		for b.Loop() {
			s := Run(b, rules, uint64(len(times)), options, 0)
			start := time.Now()
			Must(b, s.Advance(ticks))
			times = append(times, time.Since(start).Seconds()*1000)
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], "median-ms")
		b.ReportMetric(times[0], "fastest-ms")
	})
}
