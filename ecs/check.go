package ecs

import (
	"errors"
	"fmt"
)

// ErrRace is the cause of a fault that check mode finds in a split loop, for use
// with errors.Is.
var ErrRace = errors.New("write that races with other workers")

// A checker finds at once the mistakes that would otherwise show only some ticks
// later, or only with some numbers of workers.
type checker struct {
	world  *World
	splits int // split loops in progress
}

// EnableChecks turns on check mode, which is slow and changes no result of a
// correct program. Split loops run on one goroutine, and [World.Check] looks at
// all memory for writes that the world was not told of.
func (w *World) EnableChecks() {
	if w.checker == nil {
		w.checker = &checker{world: w}
		w.collect() // so that no table stays plain
	}
}

// DisableChecks turns check mode off again. Call it between ticks.
func (w *World) DisableChecks() { w.checker = nil }

// Check returns the first mistake that the world has found since it was last asked.
func (w *World) Check() error {
	if w.loops > 0 && w.revision == 1 {
		return errLoopLeftOpen
	}
	if w.checker != nil {
		w.checker.check()
	}
	return w.guard.takeFault()
}

// watchedInCheckMode is how many of the latest retired blocks each check looks at.
const watchedInCheckMode = 64

func (c *checker) check() {
	w := c.world
	w.guard.inspectRecent()
	if extra := len(w.guard.retired) - watchedInCheckMode; extra > 0 {
		w.guard.retired = append(w.guard.retired[:0], w.guard.retired[extra:]...)
	}
	w.auditAll()
	for _, p := range w.parts {
		if a, ok := p.(*asset); ok && a.contentHash() != a.sum {
			w.guard.report(fmt.Errorf("ecs: %s was changed, but assets are constants; keep what changes in a resource or a grid", a))
		}
	}
}

// runSplit runs a split loop's jobs in order, and reports a change to anything
// that its workers would share.
func (c *checker) runSplit(jobs int, job func(int)) {
	parts := c.world.parts
	before := make([]uint64, len(parts))
	for i, p := range parts {
		before[i] = sharedState(p)
	}
	c.splits++
	defer func() { c.splits-- }()
	for i := range jobs {
		job(i)
	}
	for i, p := range parts {
		if sharedState(p) != before[i] {
			c.world.guard.report(fmt.Errorf("ecs: %w: a split loop changed %s; it may write only to its own rows and its Buffer", ErrRace, p.about()))
		}
	}
}

func sharedState(p part) uint64 {
	switch p := p.(type) {
	case *resource, *grid:
		return p.hash()
	case *listStore:
		return p.resizes
	}
	return 0
}
