package main

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/refdata"
	"github.com/isotick/isotick/sim"
)

var gameRows = []row{
	{"frontier/world", 7, frontierMatch(1800)},
	{"frontier/world-late", 7, frontierMatch(9000)},
	{"horde/survival", 0.2, hordeSurvival},
}

func statistic(s *sim.Simulation, name string) int {
	for _, stat := range s.Statistics() {
		if n, err := strconv.Atoi(stat.Value); stat.Name == name && err == nil {
			return n
		}
	}
	panic(fmt.Errorf("bench: %s has no statistic %q", s.Game(), name))
}

// frontierMatch gives the mean tick of a match without humans, from the end of
// its spawn phase. Samples of U are spread over the match.
func frontierMatch(ticks int) func(int) (result, error) {
	const spawnPhase, ticksPerSample = 300, 20
	return func(scale int) (result, error) {
		world, err := refdata.Find("maps/world")
		if err != nil {
			return result{}, skipped{err}
		}
		u := unit()
		debug.FreeOSMemory()
		s, err := frontier.Game.New(sim.Config{Seed: 1, Options: sim.Options{"map": world, "bots": "400"}})
		if err != nil {
			return result{}, err
		}
		must(s.Advance(spawnPhase))
		var times, units []float64
		var memory uint64
		for len(times) < ticks*scale && !s.Over() {
			times = append(times, nanoseconds(func() {
				must(s.Advance(1))
				sink += uint64(s.Hash())
			}))
			if len(times)%ticksPerSample == 0 {
				units, memory = append(units, u()), max(memory, memoryInUse())
			}
		}
		note := fmt.Sprintf("%d ticks, worst %s; %d tiles owned, %d players alive, %d units; %d MB", len(times), formatTime(slices.Max(times)),
			statistic(s, "land_owned"), statistic(s, "players_alive"), statistic(s, "units"), memory/1e6)
		return result{Ours: mean(times), Baseline: median(units), Note: note}, nil
	}
}

// memoryInUse is all that the runtime holds of the operating system's.
func memoryInUse() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.Sys - m.HeapReleased
}

// hordeSurvival gives the mean tick over the ten seconds that follow the first
// moment with 300 creatures, in the first run of the autopilot that has one.
func hordeSurvival(scale int) (result, error) {
	const creatures, ticks, seeds = 300, 600, 20
	for seed := range uint64(seeds) {
		s, err := horde.Game.New(sim.Config{Seed: seed + 1})
		if err != nil {
			return result{}, err
		}
		runner := sim.Runner{Sim: s, Provider: horde.Game.Autopilots(s)}
		for !s.Over() && statistic(s, "creatures") < creatures {
			_, err := runner.Step()
			must(err)
		}
		var start ecs.Snapshot
		must(s.Save(&start))
		var played []sim.ResolvedTick
		var counts []float64
		for !s.Over() && len(played) < ticks*scale {
			_, err := runner.Step()
			must(err)
			played, counts = append(played, cloneTick(s.Result().Source)), append(counts, float64(statistic(s, "creatures")))
		}
		if len(played) >= ticks {
			r := compare(per(len(played), replayed(s, &start, played)), unit())
			r.Note = fmt.Sprintf("seed %d, %d ticks from %d, %.0f creatures on average", s.Seed(), len(played), played[0].Index, mean(counts))
			return r, nil
		}
	}
	return result{}, errors.New("the autopilot never lived to see enough creatures")
}

func cloneTick(t *sim.ResolvedTick) sim.ResolvedTick {
	clone := sim.ResolvedTick{Index: t.Index, Seats: slices.Clone(t.Seats), Commands: slices.Clone(t.Commands)}
	for _, in := range t.Inputs {
		clone.Inputs = append(clone.Inputs, sim.Input{Seat: in.Seat, Data: slices.Clone(in.Data)})
	}
	return clone
}

// replayed samples stepping and hashing some ticks again.
func replayed(s *sim.Simulation, start *ecs.Snapshot, ticks []sim.ResolvedTick) sampler {
	return func() float64 {
		must(s.Restore(start))
		return nanoseconds(func() {
			for i := range ticks {
				result, err := s.Step(&ticks[i])
				must(err)
				sink += uint64(result.Hash())
			}
		})
	}
}
