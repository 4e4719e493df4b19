package netplay

import (
	"errors"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A Run is an unbroken stretch of a client's ticks. A client begins one when it
// enters the match, and another, with new simulations, whenever it loads a
// snapshot: to be repaired, or after a long absence.
type Run struct {
	// Sim is the simulation to show. With rollback it is ahead by prediction.
	Sim *sim.Simulation
	// Confirmed has only the ticks that the relay has confirmed, and is the one
	// to record. In lockstep, and for a spectator, it is Sim.
	Confirmed *sim.Simulation
	Seat      sim.Seat // 0 for a spectator
	// Seats are all that the client plays, beginning with Seat.
	Seats []sim.Seat
	// Names are the players' display names, by seat less one. They are updated
	// in place, and never reach the rules.
	Names []string
	// Predicted tells an entity of Sim that no confirmed tick has made yet. It
	// is nil if nothing is predicted, as a view's Viewpoint wants it.
	Predicted func(ecs.Entity) bool

	// Layers follow the steps. Metadata and Record get each confirmed tick once,
	// from Confirmed. Presentation and Reactions get the ticks of Sim, and so get
	// a tick again after a rollback.
	Layers sim.Layers
	// OnCue, if not nil, hears of each event and cue once, and later of its fate.
	OnCue func(Cue)
	// Pilot, if not nil, plays the seats. It is asked after each new tick of Sim,
	// and what it has for them goes to [Client.Input] and [Client.Command].
	Pilot sim.Provider
	// End, if not nil, is called when the run is over, to close a recorder.
	End func() error

	*replica
	client  *Client
	window  sim.Tick           // 0 if nothing is predicted
	turns   []sim.ResolvedTick // confirmed, from the tick that Confirmed is at
	hash    ecs.Hash           // of Confirmed
	piloted sim.Tick           // the tick for which the pilot is asked next
	ended   bool
	prediction
	cues cueLedger
}

func (c *Client) beginRun(s *sim.Simulation) error {
	if err := c.endRun(); err != nil {
		return err
	}
	h := c.match.Header
	r := &Run{Sim: s, Confirmed: s, Seat: c.seat, Seats: c.Seats(), Names: c.names, replica: newReplica(s, h, c.opener(h)), client: c, hash: s.Hash()}
	if c.match.Mode == Rollback && c.seat != 0 {
		if err := r.beginPredicting(); err != nil {
			return err
		}
	}
	c.run = r
	if c.config.Begin == nil {
		return nil
	}
	return c.config.Begin(r)
}

func (c *Client) endRun() error {
	r := c.run
	if r == nil || r.ended {
		return nil
	}
	r.ended = true
	if r.cues.settle(r.Confirmed.Tick(), true, r.OnCue); r.End == nil {
		return nil
	}
	return r.End()
}

// Header returns the header for a recording of Confirmed from its present tick.
func (r *Run) Header() (*replay.Header, error) {
	h, err := replay.NewHeader(r.Confirmed, r.header.Config().Assets)
	if err != nil {
		return nil, err
	}
	if h.Names, h.Parent = slices.Clone(r.Names), r.header.Parent; h.Start == r.header.Start {
		h.Snapshot, h.From = r.header.Snapshot, r.header.From
	}
	return h, nil
}

// received returns the first tick that has not come from the relay.
func (r *Run) received() sim.Tick { return r.Confirmed.Tick() + sim.Tick(len(r.turns)) }

// advance steps toward the tick that is due, by at most some ticks. If the clock
// has stopped there, it also takes back what was predicted beyond.
func (r *Run) advance(due sim.Tick, stopped bool, most int) (frame sim.Frame, err error) {
	before := r.Sim.Tick()
	goal := min(due, r.received(), r.Confirmed.Tick()+sim.Tick(most))
	if r.window == 0 {
		err = r.confirm(goal)
	} else {
		reach := min(due, before+sim.Tick(most))
		if !stopped {
			reach = max(reach, before)
		}
		err = r.confirmAndPredict(goal, reach)
	}
	r.cues.settle(r.Confirmed.Tick(), false, r.OnCue)

	frame.Ticks = int(max(r.Sim.Tick()-before, 0))
	if possible := min(due, r.received()+r.window); !r.Confirmed.Over() {
		frame.Behind = int(max(min(due, r.received())-r.Confirmed.Tick(), 0))
		if possible < due && r.Sim.Tick() >= possible || stopped && frame.Behind == 0 {
			frame.Status = sim.Stalled
		}
	}
	return frame, err
}

// confirm steps Confirmed to a tick, or until the game is over.
func (r *Run) confirm(goal sim.Tick) error {
	for r.Confirmed.Tick() < goal && !r.Confirmed.Over() {
		tick, layers := &r.turns[0], r.Layers
		if r.window > 0 {
			layers.Presentation, layers.Reactions = nil, nil
		}
		if err := step(r.Confirmed, tick, layers); err != nil {
			return err
		}
		result := r.Confirmed.Result()
		_ = r.trail.Record(result) // it never fails
		for _, p := range r.client.controls.players {
			r.client.noteDelays(p.confirm(tick, p.seat))
		}
		if r.turns, r.hash = r.turns[1:], result.Hash(); r.window > 0 {
			r.check(result)
		} else if err := r.shown(result); err != nil {
			return err
		}
	}
	return nil
}

// step runs one tick through a runner and its layers, as local play does.
func step(s *sim.Simulation, tick *sim.ResolvedTick, layers sim.Layers) error {
	runner := sim.Runner{Sim: s, Provider: (*oneTick)(tick), Layers: layers}
	status, err := runner.Step()
	if err == nil && status != sim.Ready {
		return errors.New("a networked simulation cannot be paused or stopped by itself; only the host can do that")
	}
	return err
}

type oneTick sim.ResolvedTick

func (t *oneTick) Next(sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	return (*sim.ResolvedTick)(t), sim.Ready, nil
}

// shown follows each step of Sim.
func (r *Run) shown(result *sim.TickResult) error {
	r.cues.note(result, r.OnCue)
	c := r.client
	if r.Pilot == nil || r.Seat == 0 || !c.caughtUp || r.Sim.Tick() < r.piloted || r.Sim.Over() {
		return nil
	}
	r.piloted = r.Sim.Tick() + 1
	return c.Obey(r.Pilot, r.Sim.Tick())
}
