package sim

import (
	"fmt"
	"slices"
)

// A State is a stage in a simulation's life. It belongs to whoever drives the
// simulation, and is no part of the world.
type State uint8

// A simulation steps only while it is Running.
const (
	Created State = iota // being set up
	Running
	Paused
	Stopped // for good
	Failed  // a step panicked or failed a check; only a restore revives it
)

func (s State) String() string {
	if names := [...]string{"not started", "running", "paused", "stopped", "failed"}; int(s) < len(names) {
		return names[s]
	}
	return fmt.Sprintf("state %d", uint8(s))
}

// State returns where the simulation is in its life.
func (s *Simulation) State() State { return s.state }

// Start ends setup. It fails if a system declares access to something that
// does not exist.
func (s *Simulation) Start() error {
	if err := s.expect("start", Created); err != nil {
		return err
	}
	if err := s.schedule.plan(s); err != nil {
		return err
	}
	s.seats.start(s.World)
	if s.input != nil {
		s.input.start(s.seats.count)
	}
	if err := s.driver.EndTick(); err != nil {
		return err
	}
	s.driver.RememberSetUp()
	s.state = Running
	return nil
}

// Pause stops a running simulation from stepping until Resume.
func (s *Simulation) Pause() error { return s.move("pause", Paused, Running) }

// Resume continues after Pause.
func (s *Simulation) Resume() error { return s.move("resume", Running, Paused) }

// Stop ends the simulation for good. Its world can still be read.
func (s *Simulation) Stop() error { return s.move("stop", Stopped, Running, Paused, Failed) }

func (s *Simulation) move(verb string, to State, from ...State) error {
	err := s.expect(verb, from...)
	if err == nil {
		s.state = to
	}
	return err
}

func (s *Simulation) expect(verb string, states ...State) error {
	if s.stepping {
		return fmt.Errorf("sim: cannot %s from inside a step", verb)
	}
	if !slices.Contains(states, s.state) {
		return fmt.Errorf("sim: cannot %s a simulation that is %s", verb, s.state)
	}
	return nil
}
