package sim

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/rng"
)

// A Phase is a stretch of a step.
type Phase uint8

// The phases, in the order they run.
const (
	PhaseInputs Phase = iota // time scaling, seats and inputs
	PhaseCommands
	PhaseSystems
	PhasePresentation // presentation hooks, then reactions
	PhaseClock
)

// A Task is one piece of a step that tools can tell from the others: a system,
// a command, a hook, or the runtime's own work.
type Task struct {
	Phase Phase
	// Name is a system's own name, or one such as "command:attack",
	// "reaction:attack", "presentation:decals" or "sim.inputs".
	Name string
}

func (t Task) String() string {
	if t.Phase == PhaseSystems {
		return fmt.Sprintf("system %q", t.Name)
	}
	return t.Name
}

// An Observer watches steps from inside, to time, hash or trace them. It must
// not change the world. Any of its functions may be nil.
type Observer struct {
	Before, After func(Task)
	// Draw gets each draw from the random stream. Tracing draws is slow.
	Draw func(Task, rng.Draw)
}

// Observe adds an observer until stop is called. While there is one, systems
// run one at a time.
func (s *Simulation) Observe(o Observer) (stop func()) {
	s.setObservers(append(slices.Clone(s.observers), &o))
	return func() {
		s.setObservers(slices.DeleteFunc(slices.Clone(s.observers), func(other *Observer) bool { return other == &o }))
	}
}

func (s *Simulation) setObservers(observers []*Observer) {
	s.observers = observers
	s.Rand.Trace(nil)
	if slices.ContainsFunc(observers, func(o *Observer) bool { return o.Draw != nil }) {
		s.Rand.Trace(s.reportDraw)
	}
}

func (s *Simulation) reportDraw(draw rng.Draw) {
	for _, o := range s.observers {
		if o.Draw != nil {
			o.Draw(s.task, draw)
		}
	}
}

func (s *Simulation) begin(task Task) {
	s.task = task
	for _, o := range s.observers {
		if o.Before != nil {
			o.Before(task)
		}
	}
}

func (s *Simulation) finish() {
	if err := s.driver.EndTask(); err != nil {
		panic(guard.Finding{Err: err})
	}
	for _, o := range s.observers {
		if o.After != nil {
			o.After(s.task)
		}
	}
}
