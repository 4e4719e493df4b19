// Command ticks times a game's ticks for bench, which builds this one file against
// both the present code and the release. So it uses the released API alone.
//
//	ticks [-profile FILE] [-map FOLDER] frontier|horde|near TICKS
//
// For each line of input it plays a round, and prints a line of JSON. After the
// last round of a pass, it begins the same ticks again.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strconv"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

// A round is some consecutive ticks.
type round struct {
	Samples []time.Duration // each of one tick or a few, with their hashes
	Ticks   int
	Note    string // only in the last round of a pass
}

func main() {
	profile := flag.String("profile", "", "write a CPU profile to `file`")
	board := flag.String("map", "earth", "Frontier's map")
	flag.Parse()
	ticks := must(strconv.Atoi(flag.Arg(1)))
	var play func() round
	switch flag.Arg(0) {
	case "horde":
		play = hordeSurvival(ticks)
	case "near":
		play = nearQueries(ticks)
	default:
		play = frontierMatch(*board, ticks)
	}
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	for in, out := bufio.NewScanner(os.Stdin), json.NewEncoder(os.Stdout); in.Scan(); {
		check(out.Encode(play()))
	}
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "ticks:", err)
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func statistic(s *sim.Simulation, name string) int {
	all := s.Statistics()
	return must(strconv.Atoi(all[slices.IndexFunc(all, func(stat sim.Statistic) bool { return stat.Name == name })].Value))
}

// frontierMatch plays a match without humans, from the end of its spawn phase.
func frontierMatch(board string, ticks int) func() round {
	const spawnPhase, ticksPerRound = 300, 100
	var s *sim.Simulation
	var memory uint64
	return func() (r round) {
		if s == nil {
			debug.FreeOSMemory()
			s = must(frontier.Game.New(sim.Config{Seed: 1, Options: sim.Options{"map": board, "bots": "400"}}))
			check(s.Advance(spawnPhase))
			debug.FreeOSMemory()
		}
		for ; r.Ticks < ticksPerRound && !s.Over(); r.Ticks++ {
			start := time.Now()
			check(s.Advance(1))
			s.Hash()
			r.Samples = append(r.Samples, time.Since(start))
		}
		memory = max(memory, memoryInUse())
		if played := int(s.Tick()) - spawnPhase; played >= ticks || s.Over() {
			r.Note = fmt.Sprintf("%d ticks; %d tiles owned, %d players alive, %d units; %d MB", played,
				statistic(s, "land_owned"), statistic(s, "players_alive"), statistic(s, "units"), memory/1e6)
			s = nil
		}
		return r
	}
}

// memoryInUse is all that the runtime holds of the operating system's.
func memoryInUse() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.Sys - m.HeapReleased
}

// hordeSurvival plays the ticks that follow the first moment with 300 creatures,
// in the first run of the autopilot that lasts ten seconds from there.
func hordeSurvival(ticks int) func() round {
	const creatures, fewest, seeds = 300, 600, 20
	for seed := range uint64(seeds) {
		s := must(horde.Game.New(sim.Config{Seed: seed + 1}))
		runner := sim.Runner{Sim: s, Provider: horde.Game.Autopilots(s)}
		for !s.Over() && statistic(s, "creatures") < creatures {
			must(runner.Step())
		}
		var start ecs.Snapshot
		check(s.Save(&start))
		var played []sim.ResolvedTick
		sum := 0
		for !s.Over() && len(played) < ticks {
			must(runner.Step())
			played, sum = append(played, cloneTick(s.Result().Source)), sum+statistic(s, "creatures")
		}
		if len(played) >= fewest {
			note := fmt.Sprintf("seed %d, %d ticks from %d, %d creatures on average", s.Seed(), len(played), played[0].Index, sum/len(played))
			return func() round { return round{replay(s, &start, played), len(played), note} }
		}
	}
	check(errors.New("the autopilot never lived to see enough creatures"))
	return nil
}

func cloneTick(t *sim.ResolvedTick) sim.ResolvedTick {
	clone := sim.ResolvedTick{Index: t.Index, Seats: slices.Clone(t.Seats), Commands: slices.Clone(t.Commands)}
	for _, in := range t.Inputs {
		clone.Inputs = append(clone.Inputs, sim.Input{Seat: in.Seat, Data: slices.Clone(in.Data)})
	}
	return clone
}

// replay samples stepping and hashing some ticks again.
func replay(s *sim.Simulation, from *ecs.Snapshot, ticks []sim.ResolvedTick) (samples []time.Duration) {
	const ticksPerSample = 30
	check(s.Restore(from))
	for some := range slices.Chunk(ticks, ticksPerSample) {
		start := time.Now()
		for i := range some {
			must(s.Step(&some[i])).Hash()
		}
		samples = append(samples, time.Since(start))
	}
	return samples
}

// nearQueries counts a query of a grid as a tick. There are five points for each query,
// scattered so that it finds about 50, and the cells are twice as wide as its radius.
func nearQueries(queries int) func() round {
	const queriesPerSample, pointsPerQuery = 100, 5
	radius, r, w := fixed.Int(8), rng.New(1), ecs.NewWorld()
	side := fixed.Int(4 * pointsPerQuery * queries).Sqrt()
	anywhere := func() fixed.Vec2 { return fixed.Vec2{X: r.Num(), Y: r.Num()}.Scale(side) }
	grid := spatial.NewGrid(spatial.Box{Max: fixed.Vec2{X: side, Y: side}}, radius.MulInt(2))
	centres := make([]fixed.Vec2, queries)
	for i := range centres {
		centres[i] = anywhere()
		for range pointsPerQuery {
			grid.Insert(w.Spawn(), anywhere())
		}
	}
	var found []spatial.Entry
	return func() round {
		result, sum := round{Ticks: queries}, 0
		for some := range slices.Chunk(centres, queriesPerSample) {
			start := time.Now()
			for _, centre := range some {
				found = grid.InRadius(found[:0], centre, radius)
				sum += len(found)
			}
			result.Samples = append(result.Samples, time.Since(start))
		}
		result.Note = fmt.Sprintf("%d results on average", sum/queries)
		return result
	}
}
