package ecs

import (
	"errors"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// A Snapshot is a world's state in memory, for rollback and seeking. Its zero
// value is ready for [World.Save]. The snapshots of one world share all that they
// have in common, and saving into one again reuses its memory.
type Snapshot struct{ state *state }

type state struct {
	origin *identity // nil if it was decoded
	layout uint64

	tables []savedTable
	slots  int
	arrays []savedArray // of the parts, in their order
	grids  []savedGrid
	size   int
}

// Size returns how many bytes of state the snapshot holds, shared or not.
func (s *Snapshot) Size() int {
	if s.state == nil {
		return 0
	}
	return s.state.size
}

// Footprint returns the bytes that s holds and does not share with an earlier snapshot, which may be nil.
func (s *Snapshot) Footprint(earlier *Snapshot) int {
	seen := map[*node]bool{}
	if earlier != nil {
		earlier.state.measure(seen)
	}
	return s.state.measure(seen)
}

// measure returns the bytes of the nodes that have not been seen yet.
func (s *state) measure(seen map[*node]bool) (size int) {
	var visit func(*node)
	visit = func(n *node) {
		if n == nil || seen[n] {
			return
		}
		seen[n], size = true, size+int(unsafe.Sizeof(*n))+cap(n.data)
		if n.kids != nil {
			size += int(unsafe.Sizeof(*n.kids))
			for _, kid := range n.kids {
				visit(kid)
			}
		}
	}
	for _, array := range s.arrays {
		visit(array.root)
	}
	return size + len(memoryOf(s.arrays)) + len(memoryOf(s.tables))
}

// A saver takes the parts' contents, in their order.
type saver struct {
	*state
	pool *nodePool
}

func (s *saver) array(l *ledger, data unsafe.Pointer) {
	s.arrays, s.size = append(s.arrays, l.save(s.pool, data)), s.size+l.rows*l.typ.Stride
}

// values is array for one that has no ledger.
func (s *saver) values(typ *plain.Type, data unsafe.Pointer, rows int) {
	s.arrays, s.size = append(s.arrays, saveOnce(s.pool, typ, data, rows)), s.size+rows*typ.Stride
}

// Save puts the world's state into s. It copies only the blocks that have changed
// since the world last saved or restored.
func (w *World) Save(s *Snapshot) {
	w.mustBeSettled()
	w.collect()
	if s.state == nil {
		s.state = new(state)
	}
	to := s.state
	if to.origin == w.identity {
		for _, array := range to.arrays {
			w.nodes.release(array.root)
		}
	}
	*to = state{origin: w.identity, layout: w.layout, tables: to.tables[:0], arrays: to.arrays[:0], grids: to.grids[:0]}
	w.saver = saver{to, &w.nodes}
	for _, p := range w.parts {
		p.save(&w.saver)
	}
	w.saver = saver{}
}

func (w *World) mustBeSettled() {
	if w.loops > 0 && w.defers() {
		panic(errors.New("ecs: on engine revision 1 a snapshot cannot be taken in a query loop, whose changes are still to come"))
	}
}

// A restorer hands a snapshot's contents to the parts, in their order.
type restorer struct {
	*state
	own                 bool // this world saved it
	pool                *nodePool
	arraysMet, gridsMet int
}

func (r *restorer) next() savedArray {
	r.arraysMet++
	return r.arrays[r.arraysMet-1]
}

// Restore returns the world to the state in s, which may come from another
// world with the same parts. It ends the life of pointers into the world, but
// handles to parts, queries and spawners stay good. It must not be called in a
// query loop, but does recover from one that panicked.
func (w *World) Restore(s *Snapshot) error {
	switch {
	case s.state == nil:
		return errors.New("ecs: nothing was saved into this snapshot")
	case s.state.layout != w.layout:
		return errors.New("ecs: the snapshot is of a world with other parts or another engine revision; " +
			"register the same ones before saving and restoring")
	}
	w.settle()
	w.guard.fault = nil
	w.epoch++
	w.restorer = restorer{state: s.state, own: s.state.origin == w.identity, pool: &w.nodes}
	for _, p := range w.parts {
		p.restore(&w.restorer)
	}
	w.restorer = restorer{}
	return nil
}
