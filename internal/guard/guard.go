// Package guard turns a panic in a game's code outside a step, such as in its
// autopilot or a statistic, into an error that says where it happened.
//
//isotick:deterministic
package guard

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/parallel"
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
func Recovered(value any, tick int64, source string) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	p := parallel.Recovered(value)
	cause, ok := p.Value.(error)
	if !ok {
		cause = fmt.Errorf("%v", p.Value)
	}
	if line := GameLine(p.Callers); line != "" {
		cause = fmt.Errorf("%w (at %s)", cause, line)
	}
	return &Panic{source, tick, fmt.Errorf("panic: %w", cause), string(p.Stack)}
}

// Catch turns a panic that belongs to no tick into an error. Defer it directly.
func Catch(err *error, source string) {
	if value := recover(); value != nil {
		*err = Recovered(value, NoTick, source)
	}
}

// GameLine names the first line below a panic that is the game's own, such as
// "rules.go:41". There is none if a step was running only the runtime's code.
//
//isotick:allow the stack is for a message, and is no state
func GameLine(callers []uintptr) string {
	frames, panicking := runtime.CallersFrames(callers), false
	for frame, more := frames.Next(); more && frame.Function != module+"sim.(*Simulation).Step"; frame, more = frames.Next() {
		if panicking && !isLibrary(frame.Function) {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
		panicking = panicking || frame.Function == "runtime.gopanic"
	}
	return ""
}

const module = "github.com/isotick/isotick/"

// libraries are the packages that panic at a game's mistakes, with those under them.
var libraries = []string{"fixed", "double", "stats", "ecs", "rng", "sim", "spatial", "pathfind", "physics", "view", "internal/plain", "internal/parallel"}

// isLibrary reports whether a function is in Go's runtime, or in one of the libraries.
func isLibrary(function string) bool {
	name, ours := strings.CutPrefix(function, module)
	pkg, _, _ := strings.Cut(name, ".")
	return pkg == "runtime" || strings.HasPrefix(pkg, "internal/runtime/") || pkg == "math/bits" ||
		ours && slices.ContainsFunc(libraries, func(l string) bool { return strings.HasPrefix(pkg+"/", l+"/") })
}

// A Finding is what a check panics with to end a step. The step fails with Err
// itself, and with no stack.
type Finding struct{ Err error }
