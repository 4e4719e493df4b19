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
	// Mispredicted runs ahead with wrong inputs before each tick, and restores.
	Mispredicted bool `json:"mispredicted,omitzero"`
	// Laps runs ahead through each leg before it is played, and restores.
	Laps bool `json:"laps,omitzero"`
	// Repeats is how often each tick is restored and stepped again.
	Repeats int `json:"repeats,omitzero"`
	// Turns moves the state to another world before each tick.
	Turns bool `json:"turns,omitzero"`
	// After is how many ticks of other matches the process plays first.
	After [otherMatches]sim.Tick `json:"after,omitzero"`
	// Surveyed looks for rare ticks.
	Surveyed bool `json:"surveyed,omitzero"`
	// Draws follows the order of the places that draw random numbers.
	Draws bool `json:"draws,omitzero"`
}

// A misprediction lasts one tick. It lasts longer now and then, and where a tick
// has commands, since a history without those goes on differing.
const deepEvery, deepTicks, commandTicks = 16, 8, 4

// worldCount is how many worlds take turns. Only what a closure keeps for a
// multiple of so many turns goes unseen.
const worldCount = 3

// vary applies what holds for the whole run.
func (s *subject) vary(game *isotick.Game) (err error) {
	s.sim.SetWorkers(s.Workers)
	if s.Reversed {
		ecs.Drive(s.sim.World).Reverse()
	}
	if s.Draws {
		s.sim.Observe(sim.Observer{Draw: func(task sim.Task, d rng.Draw) { s.drawn = append(s.drawn, describeObserved(task, d)) }})
	}
	if s.Surveyed {
		s.survey = startSurvey(s.sim)
	}
	for s.worlds = []*sim.Simulation{s.sim}; s.Turns && len(s.worlds) < worldCount; {
		another, err := setUp(game, s.tape.reader.Header)
		if err != nil {
			return err
		}
		s.worlds = append(s.worlds, another)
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
	if s.spared {
		s.sim.DisableChecks()
		return nil
	}
	if s.Checked {
		s.sim.EnableChecks()
	}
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
	switch now := s.sim.Tick(); {
	case s.Turns:
		s.sim.World.Save(&s.saved)
		s.turn++
		s.sim = s.worlds[s.turn%worldCount]
		return s.sim.Restore(&s.saved)
	case s.Laps && (now-s.tape.reader.Header.Start)%legTicks == 0:
		return s.rollBack(legTicks + lapOvershoot)
	case s.Mispredicted && now%deepEvery == 0:
		return s.rollBack(deepTicks)
	case s.Mispredicted && s.hasCommands(now):
		return s.rollBack(commandTicks)
	case s.Mispredicted:
		return s.rollBack(1)
	}
	return nil
}

func (s *subject) hasCommands(index sim.Tick) bool {
	tick, err := s.tape.at(index)
	return err == nil && len(tick.Commands)+len(tick.Seats) > 0
}

// rollBack runs some ticks ahead, and restores.
func (s *subject) rollBack(depth int) error {
	s.sim.World.Save(&s.saved)
	for range depth {
		tick, err := s.tape.at(s.sim.Tick())
		if err != nil {
			break // the replay ends
		}
		if s.Mispredicted {
			tick = s.mispredict(tick, depth == 1)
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

// mispredict returns a tick with other inputs, and without its commands and changes
// of seats. If early, it has the next tick's commands, as when a client predicts its
// own. The lowest bit of each byte of an input is turned, which keeps a bool valid.
func (s *subject) mispredict(tick *sim.ResolvedTick, early bool) *sim.ResolvedTick {
	wrong := cloneTick(&sim.ResolvedTick{Index: tick.Index, Inputs: tick.Inputs})
	if next, err := s.tape.at(tick.Index + 1); early && err == nil {
		wrong.Commands = next.Commands
	}
	for _, input := range wrong.Inputs {
		for i := range input.Data {
			input.Data[i] ^= 1
		}
	}
	return wrong
}
