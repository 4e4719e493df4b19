package ecs

import (
	"bytes"
	"errors"
	"slices"
	"sync/atomic"
)

// Systems run side by side on trust, and are checked. The world cannot tell which
// system an access comes from, so it allows only what is safe whoever does it: a
// component that one of them claims to write is looped over once and not touched
// otherwise, and nothing else changes. Anything more undoes the attempt. Such an access
// leaves a record before it panics, since the system may recover from the panic.

// errConflict ends a system whose access might race with another's.
var errConflict = errors.New("ecs: systems that ran side by side may have touched the same part")

// A claim says that one of the systems that run side by side writes a part.
type claim struct {
	loops  atomic.Int32
	decoys []cells
}

// An attempt is a run of systems side by side.
type attempt struct {
	before     Snapshot
	hashes     []uint64 // of the parts without a claim
	conflicted bool
	marks      []uint8 // of all decoys
	neverLent  uint8
}

// runTogether is [Driver.Together].
func (w *World) runTogether(claimed []string, run func() bool) bool {
	a := &w.attempt
	w.refreshDerived()
	w.Save(&a.before)
	a.hashes = a.hashes[:0]
	for _, p := range w.parts {
		about := p.about()
		if about.claimed = slices.Contains(claimed, about.name); !about.claimed {
			a.hashes = append(a.hashes, p.hash())
		}
	}
	a.conflicted, a.marks = false, extended(a.marks, marksFor(len(w.slots))+1)
	clear(a.marks)
	w.setTogether(a)
	ok := false
	w.share(func() { ok = run() })
	w.setTogether(nil)
	w.collect()
	ok = ok && !a.conflicted && bytes.IndexByte(a.marks, marked) < 0
	hashes := a.hashes
	for _, p := range w.parts {
		if about := p.about(); about.claimed {
			about.claimed = false
		} else {
			ok, hashes = ok && p.hash() == hashes[0], hashes[1:]
		}
	}
	if !ok {
		_ = w.Restore(&a.before) // it is this world's own, and no part can be added in a tick
	}
	return ok
}

// setTogether hides the cells of claimed components from Get, which has no room for a
// test. It gets decoys instead, in which it sets a mark and then writes through nil.
func (w *World) setTogether(a *attempt) {
	w.together = a
	for _, c := range w.components {
		if c.byHandle = c.cells; c.claimed && a != nil {
			c.claim.decoys = c.claim.decoys[:0]
			for _, hidden := range c.cells {
				c.claim.decoys = append(c.claim.decoys, cells{data: hidden.data, marks: marksFrom(&a.marks[0]), lent: &a.neverLent})
			}
			c.byHandle = c.claim.decoys
			c.claim.loops.Store(0)
		}
	}
}

// conflict ends the system that calls it, and spoils the attempt. Several may call it at
// once. An atomic store would keep Read from being inlined in wasm.
//
//go:norace
func (w *World) conflict() {
	w.attempt.conflicted = true
	panic(errConflict)
}

func (d *described) mustNotBeClaimed() {
	if d.claimed {
		d.world.conflict()
	}
}

// mustBeAlone is for a change that would damage the world's own records in a race.
func (w *World) mustBeAlone() {
	if w.together != nil {
		w.conflict()
	}
}

// claimLoop allows one loop over each claimed component.
func (q *query) claimLoop() {
	for _, term := range q.typed {
		if c := term.component; c.claimed && c.claim.loops.Add(1) > 1 {
			c.world.conflict()
		}
	}
}
