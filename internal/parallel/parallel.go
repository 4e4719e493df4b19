// Package parallel runs numbered jobs on several goroutines.
//
//isotick:deterministic
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Panic is a job's panic, carried to the goroutine that called Run.
type Panic struct {
	Value   any
	Stack   []byte
	Callers []uintptr // the innermost frames of the same stack
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// Recovered wraps what recover returned. Called from the deferred function,
// it captures the stack of the panic.
//
//isotick:allow the stack is for the report of a failure, and is no state
func Recovered(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	callers := make([]uintptr, 64)
	return &Panic{Value: value, Stack: debug.Stack(), Callers: callers[:runtime.Callers(1, callers)]}
}

// A Group runs one batch of jobs at a time. Its goroutines last for one Run,
// so it needs no closing, and after the first Run it allocates nothing.
type Group struct {
	job     func(int)
	jobs    int
	next    atomic.Int64
	helpers sync.WaitGroup
	help    func()

	mu       sync.Mutex
	panicked *Panic
	culprit  int
}

// Run calls job(0) to job(jobs-1) on up to workers goroutines, the caller's
// among them. If jobs panic, it panics as the lowest of them did, which is
// what running them in order would have shown.
//
//isotick:allow callers give it only jobs that are independent of each other
func (g *Group) Run(workers, jobs int, job func(int)) {
	if workers <= 1 || jobs <= 1 {
		for i := range jobs {
			job(i)
		}
		return
	}
	if g.help == nil {
		g.help = func() { g.work(); g.helpers.Done() }
	}
	g.job, g.jobs, g.panicked = job, jobs, nil
	g.next.Store(0)
	for range min(workers, jobs) - 1 {
		g.helpers.Add(1)
		go g.help()
	}
	g.work()
	g.helpers.Wait()
	if g.panicked != nil {
		panic(g.panicked)
	}
}

func (g *Group) work() {
	for i := int(g.next.Add(1)) - 1; i < g.jobs; i = int(g.next.Add(1)) - 1 {
		g.do(i)
	}
}

func (g *Group) do(i int) {
	defer func() {
		if value := recover(); value != nil {
			g.mu.Lock()
			defer g.mu.Unlock()
			if g.panicked == nil || i < g.culprit {
				g.panicked, g.culprit = Recovered(value), i
			}
		}
	}()
	g.job(i)
}
