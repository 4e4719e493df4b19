package replay

import (
	"fmt"

	"github.com/isotick/isotick/sim"
)

// Seek brings the simulation to the state that a tick begins with. It checks
// the ticks on the way, but keeps them from the layers. With keyframes, a tick
// that was reached before costs less than one interval of steps, in either
// direction; without them it only goes forward. Its errors are those of Step.
func (p *Player) Seek(tick sim.Tick) error {
	if err := p.approach(tick); err != nil {
		return err
	}
	if p.Sim.State() == sim.Paused {
		_ = p.Sim.Resume()                   // cannot fail when paused
		defer func() { _ = p.Sim.Pause() }() // a failed step leaves nothing to pause
	}
	p.seeking = true
	defer func() { p.seeking = false }()
	for p.Sim.Tick() < tick {
		switch status, err := p.Step(); {
		case err != nil:
			return err
		case status != sim.Ready:
			return fmt.Errorf("it ends at tick %d, before tick %d", p.Sim.Tick(), tick)
		}
	}
	return nil
}

// approach restores a keyframe, unless playing on is as near.
func (p *Player) approach(tick sim.Tick) error {
	reader := p.source.reader
	frame, kept := p.keyframes.before(tick)
	ahead := tick >= p.Sim.Tick() && p.Sim.State() != sim.Failed
	switch {
	case tick < reader.Header.Start:
		return fmt.Errorf("it starts at tick %d, after tick %d", reader.Header.Start, tick)
	case ahead && (!kept || frame.tick <= p.Sim.Tick()):
		return nil
	case !kept:
		return fmt.Errorf("replay: there is no keyframe at or before tick %d; call KeepKeyframes before playing", tick)
	}
	if err := reader.Seek(frame.tick); err != nil {
		return err
	}
	p.source.latest = nil
	return p.Sim.Restore(frame.state)
}
