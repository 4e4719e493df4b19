package netsim

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/sim"
)

// confirmedState decides that a client's prediction was not deterministic.
const confirmedState netplay.Authority = "confirmed state"

// keptTicks is more than a prediction can be ahead of or behind the confirmed state.
const keptTicks = 512

// A predictionCheck holds the simulation that a client rolls back to the one that it
// does not. Only the second is hashed for the relay, so a cache that a rollback leaves
// stale would show the player a wrong game and never count as a desync.
type predictionCheck struct {
	confirmed map[sim.Tick]step
	predicted map[sim.Tick][]step // until their tick is confirmed
	differ    func(expected, actual step)
}

type step struct {
	tick          sim.ResolvedTick
	before, after ecs.Hash
}

func stepOf(before ecs.Hash, result *sim.TickResult) step {
	from := result.Source
	s := step{sim.ResolvedTick{Index: from.Index, Seats: slices.Clone(from.Seats)}, before, result.Hash()}
	for _, in := range from.Inputs {
		s.tick.Inputs = append(s.tick.Inputs, sim.Input{Seat: in.Seat, Data: bytes.Clone(in.Data)})
	}
	for _, c := range from.Commands {
		s.tick.Commands = append(s.tick.Commands, sim.Command{Seat: c.Seat, Kind: c.Kind, Data: bytes.Clone(c.Data)})
	}
	return s
}

func (m *match) checkPredictions(n *virtualnet.Node) func(*netplay.Run) error {
	return func(run *netplay.Run) error {
		if run.Sim == run.Confirmed {
			return nil
		}
		c := &predictionCheck{confirmed: map[sim.Tick]step{}, predicted: map[sim.Tick][]step{}, differ: func(expected, actual step) {
			if m.mispredicted == nil {
				m.mispredicted = &netplay.Desync{
					Tick: actual.tick.Index, Seat: n.Seat, Expected: expected.after, Actual: actual.after, DecidedBy: confirmedState,
				}
			}
		}}
		confirmed, shown, rollbacks := run.Confirmed.Hash(), run.Sim.Hash(), n.Client.Status().Rollbacks
		run.Layers.Record = append(run.Layers.Record, func(result *sim.TickResult) error {
			c.confirm(stepOf(confirmed, result))
			confirmed = result.Hash()
			return nil
		})
		run.Layers.Presentation = append(run.Layers.Presentation, func(result *sim.TickResult) error {
			if now := n.Client.Status().Rollbacks; now != rollbacks { // to a confirmed state
				rollbacks, shown = now, confirmed
				if past, ok := c.confirmed[result.Source.Index]; ok {
					shown = past.before
				}
			}
			c.predict(stepOf(shown, result))
			shown = result.Hash()
			return nil
		})
		return nil
	}
}

func (c *predictionCheck) confirm(s step) {
	index := s.tick.Index
	c.confirmed[index] = s
	for _, predicted := range c.predicted[index] {
		c.predict(predicted)
	}
	delete(c.predicted, index)
	delete(c.confirmed, index-keptTicks)
}

func (c *predictionCheck) predict(s step) {
	switch confirmed, ok := c.confirmed[s.tick.Index]; {
	case !ok:
		c.predicted[s.tick.Index] = append(c.predicted[s.tick.Index], s)
	case s.before == confirmed.before && s.after != confirmed.after && reflect.DeepEqual(s.tick, confirmed.tick):
		c.differ(confirmed, s)
	}
}
