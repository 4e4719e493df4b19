package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/physics/internal/bvh"
	"github.com/isotick/isotick/physics/internal/crew"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
	"github.com/isotick/isotick/sim"
)

// A stepper runs the steps of a space. Apart from its list of pairs and its copy of the
// islands, which are caches, it holds only room that one step works in.
type stepper struct {
	*Space
	tick *sim.Step
	crew crew.Crew
	set  kernel.Set

	gravity  geom.Vec
	sleep    bool
	subSteps int
	dt, h    float64 // of the tick, and of a sub-step
	// These turn the raw bits of an acceleration into a sub-step's impulse, and back.
	perRaw, rawPer float64

	waker
	pairing
	moving
	colliding
	solving
	grouping
	cutting
	confining
	sensing
	walking
	islandsOf disjointSets

	parts   [maxParts]part
	workers []*worker
	// job is what the crew's current loop does with each stretch of count things.
	job          func(t *stepper, p *part)
	count, split int
	lead         func()
	runPart      func(part, worker int)
}

// maxParts is the most that a loop is cut into. No result depends on the cuts.
const maxParts = 32

// A span is one stretch of a loop.
type span struct{ from, to int }

// A part is a span, and what was found in it.
type part struct {
	span
	worker *worker

	firm      bool     // it has a body that is not dynamic
	displaced []*proxy // their loose boxes have changed
	found     []pair
	seams     []int32 // pairs
	impacts   []int32 // pairs
	deflected []int32 // movers
	touching  []contact
	hits      []Hit
	broken    []Break
	_         [64]byte // keeps workers off each other's cache lines
}

// A worker is room for one goroutine.
type worker struct {
	meeting, other geom.Meeting
	rows           rowSolver
	pairs          bvh.Pairs
	ids            []int32          // of proxies
	before, after  [2]kernel.Motion // the velocities in a late impact
}

func (t *stepper) setUp(s *Space) {
	t.Space, t.set = s, kernel.Best()
	t.lead, t.runPart = t.advance, t.doPart
}

func (t *stepper) step(tick *sim.Step) {
	state := t.state.Get()
	t.tick, t.subSteps, t.dt, t.gravity, t.sleep = tick, int(state.subSteps), geom.Float(tick.DT), geom.NewVec(state.gravity), state.sleep
	t.h = t.dt / float64(t.subSteps)
	t.perRaw, t.rawPer = t.h/(1<<32), (1<<32)/t.h

	t.refresh()
	t.checkDoubts()
	const fewBodies = 200 // are not worth waking a helper for
	workers := t.world.Workers()
	if len(t.index.awake) < fewBodies {
		workers = 1
	}
	for len(t.workers) < min(max(workers, 1), crew.MaxParts) {
		t.workers = append(t.workers, new(worker))
	}
	t.crew.Run(workers, t.lead)

	t.moveCharacters()
	t.reportContacts()
	t.sense()
	t.fallAsleep()
	t.storeContacts()
	t.caughtUp()
	t.applyShoves()
	t.breakJoints()
}

// advance is the part of a step that workers share.
func (t *stepper) advance() {
	for woke := true; woke; woke = t.wakeTouched() {
		t.wakeJoinedSleepers()
		t.gatherMovers()
		t.findPairs()
	}
	t.collide()
	t.gatherJoints()
	t.findGroups()
	t.colour()
	t.solve()
	t.moveBodies()
	t.confine()
	t.each(len(t.pairs), pairsPerPart, (*stepper).finishContacts)
}

// each cuts a loop over some things into parts of at least some size, and shares them
// among the workers. It returns the parts.
func (t *stepper) each(count, size int, job func(*stepper, *part)) []part {
	const partsPerWorker = 4
	t.job, t.count, t.split = job, count, 1
	if workers := t.crew.Workers(); workers > 1 {
		t.split = max(min(count/size, partsPerWorker*workers, maxParts), 1)
	}
	t.crew.Each(t.split, t.runPart)
	return t.parts[:t.split]
}

func (t *stepper) doPart(number, worker int) {
	p := &t.parts[number]
	p.from, p.to = stretch(t.count, number, t.split)
	p.worker = t.workers[worker]
	t.job(t, p)
}

// stretch returns one of some nearly equal stretches of count things.
func stretch(count, number, stretches int) (from, to int) {
	return int(int64(count) * int64(number) / int64(stretches)), int(int64(count) * int64(number+1) / int64(stretches))
}

// resized returns a slice of some length, whose contents may be anything.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// merge merges one sorted list into another, from the back.
func merge[T any](into, more []T, before func(a, b *T) bool) []T {
	i, j := len(into)-1, len(more)-1
	into = append(into, more...)
	for j >= 0 && i >= 0 {
		if before(&more[j], &into[i]) {
			into[i+j+1] = into[i]
			i--
		} else {
			into[i+j+1] = more[j]
			j--
		}
	}
	copy(into, more[:j+1])
	return into
}

// mul32 returns a product that the compiler may not fuse with a sum.
func mul32(a, b float32) float32 { return float32(a * b) }

// bit returns 1 or 0.
func bit[T int | float32](set bool) T {
	if set {
		return 1
	}
	return 0
}
