package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/guard"
)

// ErrUndeclared is the cause of a [Failure] in which code wrote to something
// that it may only read, or did not declare.
var ErrUndeclared = errors.New("undeclared write")

// EnableChecks turns on check mode, which is slow and changes no result of a
// correct program. A step then fails at once at a write through a stale pointer, a
// write that a system did not declare, a race in a split loop, or a change made
// while validating a command.
func (s *Simulation) EnableChecks() {
	s.checking = true
	s.World.EnableChecks()
}

// DisableChecks turns check mode off again. Call it between ticks.
func (s *Simulation) DisableChecks() {
	s.checking = false
	s.World.DisableChecks()
}

// firstChange calls f and returns the first part that it changed and that is
// not allowed to change.
func (s *Simulation) firstChange(f func(), allowed func(ecs.Part) bool) (ecs.Part, bool) {
	before := s.World.Reader().Parts()
	f()
	for i, part := range s.World.Reader().Parts() {
		if part.Hash != before[i].Hash && !allowed(part) {
			return part, true
		}
	}
	return ecs.Part{}, false
}

// runChecked runs a system that declares its access, and holds it to that.
func (s *Simulation) runChecked(system *scheduled) {
	part, changed := s.firstChange(system.runDeclared, func(p ecs.Part) bool {
		// A structural change moves rows of any component and frees lists.
		moved := system.structural && (p.Kind == ecs.KindComponent || p.Kind == ecs.KindLists)
		return moved || slices.Contains(system.writes, p.Name)
	})
	if changed {
		panic(guard.Finding{Err: fmt.Errorf("%w to %s %q; add it to the system's Writes", ErrUndeclared, part.Kind, part.Name)})
	}
}

// mustNotChange calls f, which validates a command.
func (s *Simulation) mustNotChange(f func()) {
	events, ended := len(s.step.emitted), s.step.ended
	part, changed := s.firstChange(f, func(ecs.Part) bool { return false })
	if changed {
		panic(guard.Finding{Err: fmt.Errorf("%w to %s %q while validating; a refusal must change nothing", ErrUndeclared, part.Kind, part.Name)})
	}
	if len(s.step.emitted) != events {
		panic(guard.Finding{Err: fmt.Errorf("%w of an event while validating; a refusal must change nothing", ErrUndeclared)})
	}
	if s.step.ended != ended {
		panic(guard.Finding{Err: fmt.Errorf("%w of the game's end while validating; a refusal must change nothing", ErrUndeclared)})
	}
}
