// Package crew shares many short loops among a few goroutines. A physics step has over
// a hundred, each of some microseconds, so the helpers spin between them.
//
//isotick:deterministic
package crew

import (
	"runtime"
	"sync/atomic"

	"github.com/isotick/isotick/internal/parallel"
)

// MaxParts is the most that one loop is cut into.
const MaxParts = 64

// spins is how often a goroutine looks for work before it lets another run.
const spins = 2000

// A Crew runs one function at a time, and helps with its loops. The leader never waits
// for a helper that has not begun a part, so one that gets no processor costs little.
type Crew struct {
	group   parallel.Group
	workers int
	lead    func()
	work    func(int)

	// A part is open while it holds the number of the current loop. Taking it makes
	// that zero, and only then may job be read.
	parts [MaxParts]padded
	loop  padded // its number, above its count of parts; zero once the crew is dismissed
	done  padded
	loops uint64
	job   func(part, worker int)

	failure atomic.Pointer[parallel.Panic]
}

// padded keeps a number on a cache line of its own.
type padded struct {
	atomic.Uint64
	_ [56]byte
}

// Workers returns how many goroutines may run parts. Their numbers are below it.
func (c *Crew) Workers() int { return max(c.workers, 1) }

// Run calls lead, which may call [Crew.Each], with some workers in all.
//
//isotick:allow the number of workers changes no result
func (c *Crew) Run(workers int, lead func()) {
	if workers > 1 {
		workers = min(workers, runtime.GOMAXPROCS(0), MaxParts)
	}
	if c.work == nil {
		c.work = c.leadOrHelp
	}
	c.workers, c.lead = max(workers, 1), lead
	c.loop.Store(1 << 8)
	c.group.Run(c.workers, c.workers, c.work)
}

func (c *Crew) leadOrHelp(worker int) {
	if worker == 0 {
		defer c.dismiss()
		c.lead()
		return
	}
	for seen, idle := uint64(1<<8), 0; ; idle++ {
		switch loop := c.loop.Load(); loop {
		case 0:
			return
		case seen:
			pause(idle)
		default:
			c.take(loop, worker)
			seen, idle = loop, 0
		}
	}
}

func (c *Crew) dismiss() { c.loop.Store(0) }

//isotick:allow who runs when changes no result
func pause(idle int) {
	if idle%spins == spins-1 {
		runtime.Gosched()
	}
}

// Each calls job for each of up to MaxParts parts, which must be independent, and
// returns when all are done.
func (c *Crew) Each(parts int, job func(part, worker int)) {
	if parts <= 1 || c.workers <= 1 || c.loop.Load() == 0 {
		for part := range parts {
			job(part, 0)
		}
		return
	}
	c.loops++
	loop := (c.loops+1)<<8 | uint64(parts)
	c.job = job
	c.done.Store(0)
	for i := range parts {
		c.parts[i].Store(loop)
	}
	c.loop.Store(loop)
	c.take(loop, 0)
	for idle := 0; c.done.Load() < uint64(parts); idle++ {
		pause(idle)
	}
	if failure := c.failure.Swap(nil); failure != nil {
		panic(failure)
	}
}

// take runs the worker's own stretch of the parts, which its cache is likely to hold
// from the last loop. Then it takes others' from the back.
func (c *Crew) take(loop uint64, worker int) {
	parts, taken := int(loop&0xff), uint64(0)
	defer func() {
		if value := recover(); value != nil {
			c.failure.CompareAndSwap(nil, parallel.Recovered(value))
			c.take(loop, worker)
		}
		c.done.Add(taken)
	}()
	first, end := worker*parts/c.workers, (worker+1)*parts/c.workers
	for i := range parts {
		part := first + i
		if part >= end {
			part = (first - 1 - (part - end) + parts) % parts
		}
		if open := &c.parts[part]; open.Load() == loop && open.CompareAndSwap(loop, 0) {
			taken++
			c.job(part, worker)
		}
	}
}
