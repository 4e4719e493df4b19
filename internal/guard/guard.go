// Package guard turns a panic in a game's code outside a step, such as in its
// autopilot or a statistic, into an error that says where it happened.
//
//isotick:deterministic
package guard

import (
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
)

// NoTick is the Tick of a panic that belongs to none.
const NoTick = -1

// A Panic is the error that a panic became.
type Panic struct {
	Source string // as in `statistic "score"`; may be empty
	Tick   int64
	Err    error // the panic's value, and the game's line that led to it
	Stack  string
}

func (p *Panic) Error() string {
	switch {
	case p.Source == "":
		return p.Err.Error()
	case p.Tick == NoTick:
		return fmt.Sprintf("%s: %v", p.Source, p.Err)
	}
	return fmt.Sprintf("tick %d, %s: %v", p.Tick, p.Source, p.Err)
}

func (p *Panic) Unwrap() error { return p.Err }

// Recovered wraps what recover returned. Call it from the deferred function, where
// the stack is still that of the panic. A Panic that was thrown again stays as it is.
//
//isotick:allow the stack is for a message, and is no state
func Recovered(value any, tick int64, source string) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	cause, ok := value.(error)
	if !ok {
		cause = fmt.Errorf("%v", value)
	}
	return &Panic{source, tick, fmt.Errorf("panic: %w%s", cause, place()), string(debug.Stack())}
}

// place names the first line below the panic that is the game's own.
//
//isotick:allow the stack is for a message, and is no state
func place() string {
	callers := make([]uintptr, 64)
	frames, panicking := runtime.CallersFrames(callers[:runtime.Callers(0, callers)]), false
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if panicking && !isLibrary(frame.Function) {
			return fmt.Sprintf(" (at %s:%d)", path.Base(frame.File), frame.Line)
		}
		panicking = panicking || frame.Function == "runtime.gopanic"
	}
	return ""
}

// isLibrary reports whether a function is in Go's runtime, or in one of the packages
// that panic at a game's mistakes.
func isLibrary(function string) bool {
	name, ours := strings.CutPrefix(function, "github.com/isotick/isotick/")
	pkg, _, _ := strings.Cut(name, ".")
	return pkg == "runtime" || strings.HasPrefix(pkg, "internal/runtime/") || pkg == "math/bits" ||
		ours && slices.Contains([]string{"fixed", "ecs", "rng", "sim", "spatial", "pathfind", "physics", "view", "internal/plain"}, pkg)
}

// A Finding is what a check panics with to end a step. The step fails with Err
// itself, and with no stack.
type Finding struct{ Err error }
