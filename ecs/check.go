package ecs

import (
	"errors"
	"fmt"
	"slices"
)

// Faults that check mode reports, for use with errors.Is.
var (
	ErrStalePointer = errors.New("write through a stale pointer")
	ErrRace         = errors.New("write that races with other workers")
)

// Check mode watches abandoned storage for this many bytes before it lets go
// of the oldest: more within a system, less from one Check to the next.
const (
	watchedWithinSystem = 32 << 20
	watchedAcrossChecks = 256 << 10
)

// A checker finds the mistakes that would otherwise show only with some
// capacities or some numbers of workers.
type checker struct {
	world   *World
	retired []retiredBlock
	bytes   int
	fault   error
	splits  int // split loops in progress
}

// A retiredBlock is storage that the world has left, and that nobody should
// write to any more.
type retiredBlock struct {
	part   *described
	memory []byte
	hash   uint64
}

// EnableChecks turns on check mode, which is slow and changes no result of a
// correct program. Storage moves at every structural change and list growth,
// and split loops run on one goroutine; [World.Check] reports what that shows.
func (w *World) EnableChecks() {
	if w.checker == nil {
		w.checker = &checker{world: w}
	}
}

// Check returns the first mistake since it was last called. Outside check
// mode it finds only a query loop that was never finished.
func (w *World) Check() error {
	if w.loops > 0 {
		return errors.New("ecs: a query loop was left open, by a recovered panic or an iter.Pull that was not stopped")
	}
	if w.checker == nil {
		return nil
	}
	return w.checker.check()
}

func (c *checker) check() error {
	c.inspect(watchedAcrossChecks)
	for _, p := range c.world.parts {
		switch p := p.(type) {
		case *asset:
			if p.contentHash() != p.sum {
				c.report(fmt.Errorf("ecs: %s was changed, but assets are constants; keep what changes in a resource or a grid", p))
			}
		case *listStore:
			if p.hasStaleHash() {
				c.report(fmt.Errorf("ecs: %w into %s: the slice from Items was kept past a hash; call Items again", ErrStalePointer, p))
			}
		}
	}
	fault := c.fault
	c.fault = nil
	return fault
}

func (c *checker) report(fault error) {
	if c.fault == nil {
		c.fault = fault
	}
}

func (c *checker) retire(part *described, memory []byte) {
	if len(memory) == 0 {
		return
	}
	c.retired = append(c.retired, retiredBlock{part, memory, hashBytes(memory)})
	if c.bytes += len(memory); c.bytes > watchedWithinSystem {
		c.inspect(watchedWithinSystem / 2)
	}
}

// inspect looks for writes to retired storage, and then forgets the oldest
// down to a number of bytes.
func (c *checker) inspect(keep int) {
	for i := range c.retired {
		block := &c.retired[i]
		if hash := hashBytes(block.memory); hash != block.hash {
			block.hash = hash
			c.report(fmt.Errorf("ecs: %w into %s: it was taken before a structural change, list growth or restore; "+
				"get it again afterwards", ErrStalePointer, block.part))
		}
	}
	drop := 0
	for ; c.bytes > keep && drop < len(c.retired)-1; drop++ {
		c.bytes -= len(c.retired[drop].memory)
	}
	c.retired = slices.Delete(c.retired, 0, drop)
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
			c.report(fmt.Errorf("ecs: %w: a split loop changed %s; it may write only to its own rows and its Buffer", ErrRace, p.about()))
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
