package ecs

import (
	"errors"
	"slices"
)

// A Snapshot is a world's state in memory, for rollback and seeking. Its zero
// value is ready for [World.Save], and saving into it again reuses its buffers.
type Snapshot struct {
	origin *identity // nil if it was decoded
	layout uint64
	saved  bool

	tables      []savedTable
	slots, free int
	bulk        []byte // the parts' memory, in the order of the parts
	grids       []savedGrid
	gridsUsed   int
}

// Size returns how many bytes of state the snapshot holds.
func (s *Snapshot) Size() int {
	size := len(s.bulk)
	for i := range s.grids[:s.gridsUsed] {
		size += len(s.grids[i].cells) + len(memoryOf(s.grids[i].edits))
	}
	return size
}

// recode is [backstage.Recode]. The copy belongs to no world, so any may restore it.
func (s *Snapshot) recode(from *Snapshot, recode func(buffer, memory []byte) []byte) {
	*s = Snapshot{
		layout: from.layout, saved: from.saved, tables: append(s.tables[:0], from.tables...),
		slots: from.slots, free: from.free, bulk: recode(s.bulk, from.bulk), grids: s.grids,
	}
	for _, g := range from.grids[:from.gridsUsed] {
		to := s.nextGrid()
		*to = savedGrid{cells: recode(to.cells, g.cells), edits: append(to.edits[:0], g.edits...), sum: g.sum}
	}
}

func (s *Snapshot) write(memory []byte) { s.bulk = append(s.bulk, memory...) }

// extend adds n bytes for the caller to fill.
func (s *Snapshot) extend(n int) []byte {
	start := len(s.bulk)
	s.bulk = slices.Grow(s.bulk, n)[:start+n]
	return s.bulk[start:]
}

func (s *Snapshot) nextGrid() *savedGrid {
	if s.gridsUsed++; s.gridsUsed > len(s.grids) {
		s.grids = append(s.grids, savedGrid{})
	}
	return &s.grids[s.gridsUsed-1]
}

// Save copies the world's state into s. It panics in a query loop.
func (w *World) Save(s *Snapshot) {
	w.mustBeSettled()
	s.origin, s.layout, s.saved = w.identity, w.layout, true
	s.bulk, s.gridsUsed = s.bulk[:0], 0
	for _, p := range w.parts {
		p.save(s)
	}
}

func (w *World) mustBeSettled() {
	if w.loops > 0 {
		panic(errors.New("ecs: a snapshot cannot be taken in a query loop, whose changes are still to come"))
	}
}

// A restorer hands a snapshot's contents to the parts, in their order.
type restorer struct {
	*Snapshot
	own      bool // this world saved it
	at       int
	gridsMet int
}

func (r *restorer) next(n int) []byte {
	r.at += n
	return r.bulk[r.at-n : r.at]
}

func (r *restorer) read(memory []byte) { copy(memory, r.next(len(memory))) }

// Restore returns the world to the state in s, which may come from another
// world with the same parts. Handles to parts, queries and spawners stay good.
// It must not be called in a query loop, but does recover from one that
// panicked.
func (w *World) Restore(s *Snapshot) error {
	switch {
	case !s.saved:
		return errors.New("ecs: nothing was saved into this snapshot")
	case s.layout != w.layout:
		return errors.New("ecs: the snapshot is of a world with other parts; register the same ones before saving and restoring")
	}
	w.loops, w.shared = 0, false
	w.pending.reset()
	w.epoch++
	w.restorer = restorer{Snapshot: s, own: s.origin == w.identity}
	for _, p := range w.parts {
		p.restore(&w.restorer)
	}
	w.restorer = restorer{}
	return nil
}
