package horde_test

import (
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/sim"
)

const crowdSize, crowdTicks = 300, 1800

// A crowd replays, without the autopilot, the ticks of a survival run that
// follow the first with crowdSize creatures.
type crowd struct {
	*sim.Simulation
	start ecs.Snapshot
	ticks []sim.ResolvedTick
}

func newCrowd(t testing.TB) *crowd {
	m := newMatch(t, 3, nil)
	for state.CreatureKey.In(m.World.Reader()).Count() < crowdSize && !m.Over() {
		m.play(1)
	}
	c := &crowd{Simulation: m.Simulation}
	must(t, c.Save(&c.start))
	for range crowdTicks {
		m.play(1)
		c.ticks = append(c.ticks, cloneTick(c.Result().Source))
	}
	return c
}

func cloneTick(from *sim.ResolvedTick) sim.ResolvedTick {
	to := sim.ResolvedTick{Index: from.Index, Seats: slices.Clone(from.Seats)}
	for _, in := range from.Inputs {
		to.Inputs = append(to.Inputs, sim.Input{Seat: in.Seat, Data: slices.Clone(in.Data)})
	}
	for _, c := range from.Commands {
		to.Commands = append(to.Commands, sim.Command{Seat: c.Seat, Kind: c.Kind, Data: slices.Clone(c.Data)})
	}
	return to
}

func (c *crowd) step(t testing.TB, i int) {
	if i == 0 {
		must(t, c.Restore(&c.start))
	}
	result, err := c.Step(&c.ticks[i])
	if err != nil {
		t.Fatal(err)
	}
	result.Hash()
}

func TestATickInACrowdDoesNotAllocate(t *testing.T) {
	long(t)
	c := newCrowd(t)
	allocations := testing.AllocsPerRun(1, func() {
		for i := range crowdTicks {
			c.step(t, i)
		}
	})
	if alive := state.CreatureKey.In(c.Reader().World).Count(); allocations != 0 || alive < crowdSize/2 {
		t.Errorf("%v allocations in %d ticks, which end with %d creatures", allocations, crowdTicks, alive)
	}
}

func BenchmarkTickInACrowd(b *testing.B) {
	c := newCrowd(b)
	for i := 0; b.Loop(); i++ {
		c.step(b, i%crowdTicks)
	}
}

func BenchmarkAutopilotInACrowd(b *testing.B) {
	c := newCrowd(b)
	pilots := horde.Game.Autopilots(c.Simulation)
	for b.Loop() {
		_, _, err := pilots.Next(c.Tick())
		must(b, err)
	}
}

// BenchmarkRollbackInACrowd is the most that a mispredicted input costs.
func BenchmarkRollbackInACrowd(b *testing.B) {
	c, ring := newCrowd(b), make([]ecs.Snapshot, 8)
	for b.Loop() {
		for i := range ring {
			c.step(b, i)
			must(b, c.Save(&ring[i]))
		}
	}
}
