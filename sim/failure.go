package sim

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/internal/parallel"
)

// A Failure says where a step failed: at a panic, or at a mistake that
// a check found.
type Failure struct {
	Tick  Tick
	Task  Task
	Err   error
	Stack string // of the panic; empty for what a check found
}

func (f *Failure) Error() string { return fmt.Sprintf("tick %d, %s: %v", f.Tick, f.Task, f.Err) }

// Unwrap returns the cause.
func (f *Failure) Unwrap() error { return f.Err }

func newFailure(tick Tick, task Task, p *parallel.Panic) *Failure {
	failure := &Failure{Tick: tick, Task: task, Stack: string(p.Stack)}
	switch value := p.Value.(type) {
	case guard.Finding:
		failure.Err, failure.Stack = value.Err, ""
	case error:
		failure.Err = fmt.Errorf("panic: %w", value)
		if errors.As(value, new(*fixed.RangeError)) || errors.As(value, new(*double.RangeError)) || errors.Is(value, errLongTime) {
			failure.Err = atGameLine(value, p.Callers)
		}
	default:
		failure.Err = fmt.Errorf("panic: %v", value)
	}
	return failure
}

// setUpError turns a panic into an error. The runtime's own explains itself, and
// needs only the line of the game's that led to it; any other keeps its stack.
func setUpError(value any) error {
	p := parallel.Recovered(value)
	err, isError := p.Value.(error)
	if _, crashed := p.Value.(runtime.Error); isError && !crashed {
		return atGameLine(err, p.Callers)
	}
	return p
}

// atGameLine puts before an error the line of the game's that led to it, if there is one.
func atGameLine(err error, callers []uintptr) error {
	if line := guard.GameLine(callers); line != "" {
		return fmt.Errorf("%s: %w", line, err)
	}
	return err
}
