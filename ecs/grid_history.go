package ecs

import (
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

var editType = plain.MustFor[edit]()

// A history is a grid as snapshots hold it: a copy from some earlier time, and
// the edits since. Snapshots share both, so a save only appends the latest edits.
// Scattered writes would touch most blocks of a grid, which is why it has this
// and not a ledger of its cells alone.
type history struct {
	base   ledger
	edits  []edit
	logged ledger // of the edits
	stamp  uint64 // of the grid when the base with the edits last equalled it
}

func newHistory(cell *plain.Type) history {
	return history{base: newLedger(cell), logged: newLedger(editType)}
}

// A savedGrid goes with two arrays in a snapshot: the base and the edits.
type savedGrid struct {
	sum   uint64
	stamp uint64 // in the world that saved it
}

func (g *grid) save(to *saver) {
	h, kept := &g.history, len(g.history.edits)
	// Edits may take a quarter of the room of a copy; beyond that a new copy is cheaper.
	if edits, ok := g.journal.since(h.stamp); ok && kept+len(edits) <= len(g.memory())/4/editType.Stride {
		h.edits = append(h.edits, edits...)
	} else {
		h.edits, kept = h.edits[:0], 0
		h.base.resize(g.width*g.height, 0)
	}
	h.stamp = g.journal.now()
	h.logged.resize(len(h.edits), kept)
	to.array(&h.base, g.data)
	to.array(&h.logged, pointerTo(h.edits))
	to.grids = append(to.grids, savedGrid{g.sum, h.stamp})
}

func (g *grid) restore(r *restorer) {
	saved, base, edits := &r.grids[r.gridsMet], r.next(), r.next()
	r.gridsMet++
	if since, ok := g.editsSince(r, saved); ok {
		g.undo(since)
	} else {
		g.rebuild(base, edits)
	}
	g.sum = saved.sum
	if r.own { // other worlds may be reading the snapshot, but never its stamp
		saved.stamp = g.journal.now()
	}
}

// editsSince returns what was written since the grid equalled a saved one.
func (g *grid) editsSince(r *restorer, saved *savedGrid) ([]edit, bool) {
	if !r.own {
		return nil, false
	}
	edits, ok := g.journal.since(saved.stamp)
	return edits, ok && len(edits) <= g.journal.limit/2
}

func (g *grid) rebuild(base, edits savedArray) {
	memory := g.memory()
	for b := range base.length {
		memory = memory[copy(memory, base.at(b).data):]
	}
	for b := range edits.length {
		page := edits.at(b).data
		g.flip(unsafe.Slice((*edit)(pointerTo(page)), len(page)/editType.Stride))
	}
	g.journal.forget()
}
