package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// refereeing is a relay's own simulation, and what it knows while it has none.
type refereeing struct {
	referee  *replica        // nil until it is called, and after it has stopped
	spare    *sim.Simulation // set up ahead of that
	stopped  bool            // its step broke off
	retryAt  time.Duration   // when it may be called again, after it could not come
	measured time.Duration   // when its state's size was last taken
}

func (r *Relay) opener() replay.Opener {
	if r.config.Referee != nil {
		return r.config.Referee
	}
	return r.config.Arbiter
}

// callReferee sets the referee up in the state of the base, from which it catches up.
func (r *Relay) callReferee() (err error) {
	s, base := r.spare, r.handover.base
	if base.tick < r.history.first {
		return errors.New("the ticks since the latest snapshot are no longer kept")
	}
	if r.spare = nil; s == nil {
		if s, err = r.match.Header.Open(r.opener()); err != nil {
			return err
		}
	}
	m, _ := decode(base.encoded, 0)
	if state, ok := m.(*snapshot); !ok || !load(s, state) {
		return fmt.Errorf("the snapshot of tick %d does not have its hash", base.tick)
	}
	r.referee, r.measured = newReplica(s, r.match.Header, r.opener()), r.now-measureInterval
	return nil
}

func (r *Relay) mayCallReferee() bool {
	return r.referee == nil && !r.stopped && r.opener() != nil && r.now >= r.retryAt
}

// tryReferee calls the referee if it can. If that fails, the players' votes count for a while.
func (r *Relay) tryReferee() {
	if !r.mayCallReferee() {
		return
	}
	if err := r.callReferee(); err != nil {
		if r.retryAt = r.now + refereePause; r.config.OnNoReferee != nil {
			r.config.OnNoReferee(err)
		}
	}
}

// awaitsReferee reports whether the referee is still to step a tick.
func (r *Relay) awaitsReferee(tick sim.Tick) bool {
	return r.referee != nil && r.referee.sim.Tick() <= tick
}

// refereeIsBehind reports whether there are ticks that it could step now.
func (r *Relay) refereeIsBehind() bool { return r.awaitsReferee(r.released() - 1) }

// runReferee steps at most some ticks, so that a long way holds up no other work.
func (r *Relay) runReferee(most int) {
	switch {
	case !r.started:
		return
	case r.config.Referee != nil && r.referee == nil && !r.stopped:
		if err := r.callReferee(); err != nil {
			r.dismissReferee(fmt.Errorf("the referee cannot play the match: %w", err), r.limit())
		}
	case r.hasAutopilots():
		r.tryReferee()
	}
	for ; most > 0 && r.refereeIsBehind(); most-- {
		r.stepReferee(r.tick(r.referee.sim.Tick()))
	}
	if r.referee != nil && r.now-r.measured >= measureInterval {
		var state ecs.Snapshot
		r.referee.sim.World.Save(&state)
		r.status.Simulated, r.measured = state.Size(), r.now
	}
}

// stepReferee gives a tick its verdict. A step that breaks off ends the match, since
// every client's will too.
func (r *Relay) stepReferee(tick sim.ResolvedTick) {
	result, err := r.referee.sim.Step(&tick)
	if err == nil {
		err = r.follow(result)
	}
	if err != nil {
		r.dismissReferee(fmt.Errorf("the referee stopped: %w", err), max(tick.Index+1, r.agreed))
		return
	}
	e := r.history.at(tick.Index)
	if e.outcome, e.by = (outcome{result.Hash(), r.referee.sim.Over()}), Referee; e.outcome.over {
		r.endAt(max(tick.Index+1, r.agreed))
	}
}

// follow does all that comes after a step of the referee.
func (r *Relay) follow(result *sim.TickResult) error {
	if r.match.Mode != Authoritative {
		_ = r.referee.trail.Record(result) // it never fails
	}
	return errors.Join(r.refreshStages(result), r.runAutopilots())
}

func (r *Relay) dismissReferee(cause error, end sim.Tick) {
	r.status.Err, r.referee, r.stopped = errors.Join(r.status.Err, cause), nil, true
	r.endAt(end)
}
