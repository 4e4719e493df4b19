package doctor

import (
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A variation is a way to play a replay that changes no result of a correct game.
type variation struct {
	Workers  int  `json:"workers,omitzero"`
	Reversed bool `json:"reversed,omitzero"`
	Checked  bool `json:"checked,omitzero"`
	// Watched runs the view and the autopilot before each tick.
	Watched bool `json:"watched,omitzero"`
	// RollbackEvery, if not 0, runs ahead and restores before each tick that it divides.
	RollbackEvery sim.Tick `json:"rollback_every,omitzero"`
	// Mispredicted runs ahead with wrong inputs.
	Mispredicted bool `json:"mispredicted,omitzero"`
	// Repeats is how often each tick is restored and stepped again.
	Repeats int `json:"repeats,omitzero"`
	// Draws follows the order of the places that draw random numbers.
	Draws bool `json:"draws,omitzero"`
}

// rollbackDepth is how many ticks a run goes ahead before it restores.
const rollbackDepth = 3

// vary applies what holds for the whole run.
func (s *subject) vary(game *isotick.Game) (err error) {
	s.sim.SetWorkers(s.Workers)
	if s.Reversed {
		ecs.Drive(s.sim.World).Reverse()
	}
	if s.Checked {
		s.sim.EnableChecks()
	}
	if s.Draws {
		s.sim.Observe(sim.Observer{Draw: func(task sim.Task, d rng.Draw) { s.drawn = append(s.drawn, describeObserved(task, d)) }})
	}
	if !s.Watched {
		return nil
	}
	if s.pilots = game.Autopilots(s.sim); game.View != nil {
		s.stage, err = view.NewStage(game.View, s.sim.Reader(), view.Viewpoint{Seat: sim.Seat(min(s.sim.Seats(), 1))})
	}
	return err
}

// disturb does what comes between two ticks.
func (s *subject) disturb() error {
	if s.stage != nil {
		if err := s.stage.Refresh(); err != nil {
			return err
		}
	}
	if s.pilots != nil {
		if _, _, err := s.pilots.Next(s.sim.Tick()); err != nil {
			return err
		}
	}
	if s.RollbackEvery > 0 && s.sim.Tick()%s.RollbackEvery == 0 {
		return s.rollBack()
	}
	return nil
}

func (s *subject) rollBack() error {
	s.sim.World.Save(&s.saved)
	for range rollbackDepth {
		tick, err := s.tape.at(s.sim.Tick())
		if err != nil {
			break // the replay ends
		}
		if s.Mispredicted {
			tick = mispredict(tick)
		}
		if _, err := s.sim.Step(tick); err != nil {
			break // a history that never happened may end or fail
		}
	}
	if err := s.sim.Restore(&s.saved); err != nil {
		return fmt.Errorf("rolling back: %w", err)
	}
	return nil
}

// mispredict returns a tick without its commands, and with other inputs. The
// lowest bit of each byte is turned, which keeps a bool valid.
func mispredict(tick *sim.ResolvedTick) *sim.ResolvedTick {
	wrong := cloneTick(tick)
	wrong.Commands = nil
	for _, input := range wrong.Inputs {
		for i := range input.Data {
			input.Data[i] ^= 1
		}
	}
	return wrong
}
