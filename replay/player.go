package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/isotick/isotick/sim"
)

// A Divergence is the error of a re-simulation that parts from its recording.
type Divergence struct {
	// Tick is the first whose result differs. With AtStart it is the state
	// before the first tick that does.
	Tick    sim.Tick
	AtStart bool
	// Expected and Actual are hashes, or words for a step that gave none.
	Expected, Actual string
	Failure          *sim.Failure // if the step failed here
	// DeadPointer is set by [Player.Verify] if the tick wrote through a pointer
	// that the first release did not keep good.
	DeadPointer *sim.Failure
	// Changes says which types differ from the recorded ones, by part and field.
	// It is empty if none do, or if the replay names none.
	Changes string
}

func (d *Divergence) Error() string {
	text := fmt.Sprintf("diverged at tick %d: recorded %s, but got %s", d.Tick, d.Expected, d.Actual)
	if d.AtStart {
		text = fmt.Sprintf("diverged before tick %d: the first state was recorded as %s, but is %s", d.Tick, d.Expected, d.Actual)
	}
	if dead := d.DeadPointer; dead != nil {
		text += fmt.Sprintf("; the recording itself is probably wrong, since the first release could lose a write that %s makes here (%v)", dead.Task, dead.Err)
	}
	if d.Changes != "" {
		text += "; since it was recorded, " + d.Changes
	}
	return text
}

// A Player re-simulates a replay through the same runner and layers as live
// play, and checks each tick against the recording.
type Player struct {
	Sim *sim.Simulation
	// Layers get each tick that Step or Update plays, also one that diverges.
	Layers sim.Layers

	open      Opener
	source    source
	runner    sim.Runner
	diverged  *Divergence // in the latest step
	keyframes *keyframes  // nil if none are kept
	seeking   bool
	changes   string // of every divergence, once one is explained
	explained bool
}

// NewPlayer sets up the simulation, as [Header.Open] does. It takes over a
// reader that is at its first tick.
func NewPlayer(r *Reader, open Opener) (*Player, error) {
	s, err := r.Header.Open(open)
	if err != nil {
		return nil, err
	}
	p := &Player{Sim: s, open: open, source: source{reader: r}}
	p.runner = sim.Runner{Sim: s, Provider: &p.source, Layers: sim.Layers{Record: []sim.Layer{p.apply}}}
	return p, nil
}

// A source provides a replay's ticks.
type source struct {
	reader *Reader
	latest *Tick
}

func (s *source) Next(index sim.Tick) (_ *sim.ResolvedTick, _ sim.Status, err error) {
	switch s.latest, err = s.reader.Next(); {
	case errors.Is(err, io.EOF):
		return nil, sim.Ended, nil
	case err != nil:
		return nil, sim.Ended, err
	case s.latest.Index != index:
		return nil, sim.Ended, fmt.Errorf("replay: the simulation is at tick %d, but the replay at tick %d; move it with Seek", index, s.latest.Index)
	}
	return &s.latest.ResolvedTick, sim.Ready, nil
}

// Recorded returns the latest tick as the replay has it, or nil. It is good
// until the next step.
func (p *Player) Recorded() *Tick { return p.source.latest }

// Step plays one tick, or answers Ended after the last. The error is a
// *[Divergence] if the tick's result is not the recorded one, a *[sim.Failure]
// if it failed as recorded, and [ErrIncomplete] where an unfinished replay
// ends. Play can go on after hashes have differed.
func (p *Player) Step() (sim.Status, error) {
	status, err := p.runner.Step()
	return status, p.conclude(status, err)
}

// Update plays the ticks that are due after some more wall time, as
// [sim.Runner.Update] does. Its errors are those of Step.
func (p *Player) Update(elapsed time.Duration) (sim.Frame, error) {
	frame, err := p.runner.Update(elapsed)
	return frame, p.conclude(frame.Status, err)
}

// conclude turns the runner's answer into the player's.
func (p *Player) conclude(status sim.Status, err error) error {
	if diverged := p.diverged; diverged != nil {
		if p.diverged = nil; !p.explained {
			p.changes, p.explained = p.source.reader.Header.Explain(diverged, p.Sim).Changes, true
		}
		diverged.Changes = p.changes
		return diverged
	}
	if err != nil || status != sim.Ended || !p.Sim.Over() {
		return err
	}
	// The runner asks for nothing once the game is over, so read the ending.
	_, status, err = p.source.Next(p.Sim.Tick())
	// A relay that no client told of the end has gone on closing ticks.
	for status == sim.Ready && p.source.reader.Header.Reported && !p.source.latest.Hashed {
		_, status, err = p.source.Next(p.source.latest.Index + 1)
	}
	if status == sim.Ready {
		return &Divergence{Tick: p.Sim.Tick(), Expected: "another tick", Actual: "the end of the game"}
	}
	return err
}

func (p *Player) apply(result *sim.TickResult) (err error) {
	if !p.seeking {
		err = p.Layers.Apply(result)
	}
	if p.diverged = compare(p.source.latest, result); p.diverged != nil {
		return p.diverged
	}
	if result.Failure == nil {
		err = cmp.Or(err, p.keyframes.offer(p.Sim))
	}
	return err
}

func compare(recorded *Tick, result *sim.TickResult) *Divergence {
	failed := result.Failure != nil
	if failed == (recorded.Failure != "") && (!recorded.Hashed || recorded.Hash == result.Hash()) {
		return nil
	}
	d := &Divergence{Tick: recorded.Index, Expected: "a finished tick", Failure: result.Failure}
	switch {
	case recorded.Hashed:
		d.Expected = recorded.Hash.String()
	case recorded.Failure != "":
		d.Expected = fmt.Sprintf("the failure %q", recorded.Failure)
	}
	if failed {
		d.Actual = fmt.Sprintf("the failure %q", failureText(result.Failure))
	} else {
		d.Actual = result.Hash().String()
	}
	return d
}

// Verify plays all that is left, and then checks the claims if there are any.
// Its errors are those of Step, and [FalseClaims].
func (p *Player) Verify() error {
	for {
		switch status, err := p.Step(); {
		case err != nil:
			if d, ok := errors.AsType[*Divergence](err); ok && d.Failure == nil && p.Sim.Version().Engine == 1 && !p.source.reader.Header.Reported {
				d.DeadPointer = p.findDeadPointer(d.Tick)
			}
			return err
		case status == sim.Ready:
		case !errors.Is(p.source.reader.err, io.EOF):
			return fmt.Errorf("replay: cannot verify with a simulation that is %s", p.Sim.State())
		case p.source.reader.Claims() == nil:
			return nil
		default:
			return p.source.reader.Claims().check(p.Sim)
		}
	}
}
