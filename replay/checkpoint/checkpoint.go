// Package checkpoint keeps, beside a recording, what root hashes cannot tell:
// which part of the state differs, and whether random numbers were drawn in
// another order. docs/spec/replay-format.md specifies the file.
package checkpoint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// DefaultInterval is the usual number of ticks between checkpoints.
const DefaultInterval = 60

// A Checkpoint sums up the state at one tick, and what happened since From.
type Checkpoint struct {
	From, Tick sim.Tick
	Hash       ecs.Hash
	Random     uint64
	Parts      []Figure // the hashes of those that hold something
	Statistics []Figure
	Events     []Figure // how many of each kind
	Draws      Draws
}

// A Figure is a named value as it prints.
type Figure struct{ Name, Value string }

// Origin lists what a run started from, to explain why two differ.
func Origin(s *sim.Simulation) []Figure {
	origin := []Figure{{"game", s.Game()}, {"rules", fmt.Sprint(s.Version().Rules)}, {"seed", fmt.Sprint(s.Seed())}}
	options := s.Reader().Options()
	for _, name := range slices.Sorted(maps.Keys(options)) {
		origin = append(origin, Figure{"option " + name, options[name]})
	}
	return origin
}

// A Collector gathers what happens between checkpoints.
type Collector struct {
	sim    *sim.Simulation
	from   sim.Tick
	kinds  []sim.Declaration
	events map[string]int64
	draws  *drawLog
}

// NewCollector observes a simulation from now on, which runs its systems one at
// a time. Add Count to the runner's layers.
func NewCollector(s *sim.Simulation) *Collector {
	c := &Collector{sim: s, from: s.Tick(), kinds: s.Schema().Events, events: map[string]int64{}, draws: newDrawLog()}
	s.Observe(sim.Observer{Draw: c.draws.add})
	return c
}

// Count is the layer that takes each tick.
func (c *Collector) Count(result *sim.TickResult) error {
	for event := range result.Events() {
		c.events[event.Kind]++
	}
	c.draws.endTick()
	return nil
}

// Take returns the checkpoint of the present tick, and starts on the next.
func (c *Collector) Take() *Checkpoint {
	s := c.sim
	point := &Checkpoint{From: c.from, Tick: s.Tick(), Hash: s.Hash(), Random: s.Rand.State().State(), Draws: c.draws.take()}
	for _, part := range s.World.Reader().Parts() {
		if part.Hash != 0 {
			point.Parts = append(point.Parts, Figure{part.Name, part.Hash.String()})
		}
	}
	// One that panics is left empty. That is reported at the run's end, and costs no checkpoint.
	figures, _ := s.ReadStatistics()
	for _, stat := range figures {
		point.Statistics = append(point.Statistics, Figure(stat))
	}
	for _, kind := range c.kinds {
		point.Events = append(point.Events, Figure{kind.Name, fmt.Sprint(c.events[kind.Name])})
	}
	c.from = s.Tick()
	clear(c.events)
	return point
}
