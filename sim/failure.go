package sim

import (
	"fmt"

	"github.com/isotick/isotick/internal/backstage"
	"github.com/isotick/isotick/internal/parallel"
)

// A Failure says where a step broke off: at a panic, or at a mistake that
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
	case backstage.Finding:
		failure.Err, failure.Stack = value.Err, ""
	case error:
		failure.Err = fmt.Errorf("panic: %w", value)
	default:
		failure.Err = fmt.Errorf("panic: %v", value)
	}
	return failure
}
