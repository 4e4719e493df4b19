package sim

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/parallel"
	"github.com/isotick/isotick/rng"
)

// A Step is what code inside a tick knows about that tick.
type Step struct {
	Tick Tick
	// DT is the tick's length in seconds, after the game's scaling.
	DT fixed.Num
	// Rand is the simulation's random stream.
	Rand *rng.Rand

	sim     *Simulation
	system  *scheduled // nil outside a system
	emitted []emission
	ended   bool
}

// Keyed returns draws that depend only on the seed, the tick, an entity and a
// salt. They leave the random stream alone, so they suit split loops, and
// cosmetics that should not disturb old replays.
func (s *Step) Keyed(e ecs.Entity, salt uint64) rng.Rand {
	return rng.Keyed(s.sim.random.Seed, uint64(s.Tick), e.ID(), salt)
}

// End ends the game. This tick finishes, and is the last.
func (s *Step) End() { s.ended = true }

// currentStep returns the step of the code that is running alone. Between ticks it
// is one for the tick to come.
func (s *Simulation) currentStep() *Step {
	switch {
	case !s.stepping:
		return &Step{Tick: s.Tick(), DT: s.dt, Rand: s.Rand, sim: s}
	case s.system != nil:
		return &s.system.step
	}
	return &s.step
}

// ErrOver is the error of a step after the game has ended.
var ErrOver = errors.New("sim: the game is over")

// Step runs one tick. If the step fails, the error is a *[Failure] and
// the result is still returned, so that a recording can keep the tick.
func (s *Simulation) Step(tick *ResolvedTick) (*TickResult, error) {
	if err := s.readyFor(tick); err != nil {
		return nil, err
	}
	s.clearTick()
	s.result.Source, s.step.Tick = tick, tick.Index
	s.run(tick)
	if failure := s.result.Failure; failure != nil {
		s.state = Failed
		return &s.result, failure
	}
	if s.sealed {
		s.settled = s.result.Hash()
	}
	return &s.result, nil
}

// run is the order of a tick.
func (s *Simulation) run(tick *ResolvedTick) {
	s.stepping, s.system = true, nil
	defer s.conclude()
	s.driver.BeginTick()
	s.scaleTime()
	s.applySeatsAndInputs(tick)
	s.applyCommands(tick.Commands)
	s.schedule.run(s)
	s.planPresentation()
	s.advanceClock()
	s.result.DT = s.step.DT
}

func (s *Simulation) readyFor(tick *ResolvedTick) error {
	switch {
	case s.state != Running || s.stepping:
		return s.expect("step", Running)
	case s.clock.Over:
		return ErrOver
	case tick.Index != s.clock.Tick:
		return fmt.Errorf("sim: got tick %d, but tick %d is next", tick.Index, s.clock.Tick)
	case s.sealed && s.Hash() != s.settled:
		return fmt.Errorf("sim: the world changed before tick %d, outside any step; "+
			"in a recorded or networked run, send a command instead", tick.Index)
	}
	return nil
}

// clearTick forgets all that lasts one tick.
func (s *Simulation) clearTick() {
	for _, c := range s.channels {
		c.truncate(0)
	}
	if s.input != nil {
		s.input.recall()
	}
	s.seats.moves = s.seats.moves[:0]
	s.step.emitted, s.step.ended = s.step.emitted[:0], false
	s.result = TickResult{sim: s, Accepted: s.result.Accepted[:0], Refusals: s.result.Refusals[:0]}
}

func (s *Simulation) applySeatsAndInputs(tick *ResolvedTick) {
	if s.seats.count == 0 && len(tick.Seats)+len(tick.Inputs) == 0 {
		return
	}
	s.begin(Task{PhaseInputs, "sim.inputs"})
	s.seats.apply(tick, &s.result)
	if s.input != nil {
		s.input.apply(tick.Inputs)
	} else {
		for _, in := range tick.Inputs {
			s.result.refuse(in.Seat, "input", errNoInput)
		}
	}
	s.finish()
}

func (s *Simulation) planPresentation() {
	for i, plan := range s.Presentation.funcs {
		s.begin(Task{PhasePresentation, s.Presentation.tasks[i]})
		plan(&s.step)
		s.finish()
	}
	s.result.firstReaction = len(s.step.emitted)
	for _, c := range s.result.Accepted {
		s.commandKind(c.Kind).react(c)
	}
}

// conclude ends a step, turning a panic into a failure.
func (s *Simulation) conclude() {
	s.stepping = false
	if value := recover(); value != nil {
		s.result.Failure = newFailure(s.step.Tick, s.task, parallel.Recovered(value))
	}
	if err := s.driver.EndTick(); err != nil && s.result.Failure == nil {
		s.result.Failure = &Failure{Tick: s.step.Tick, Task: Task{PhaseClock, "sim.audit"}, Err: err}
	}
	s.task = Task{}
}

// Advance runs n ticks from the simulation's own [Simulation.Queue], or fewer
// if the game ends.
func (s *Simulation) Advance(n int) error {
	for ; n > 0 && !s.Over(); n-- {
		if err := s.expect("step", Running); err != nil {
			return err
		}
		tick, _, _ := s.queue.Next(s.Tick())
		if _, err := s.Step(tick); err != nil {
			return err
		}
	}
	return nil
}

// Result returns what the latest step produced, or nil if there was none since
// the start or a restore.
func (s *Simulation) Result() *TickResult {
	if s.result.Source == nil {
		return nil
	}
	return &s.result
}
