package ecs

import (
	"bytes"
	"iter"
	"slices"
	"unsafe"
)

const structureName = "entities"

// structure is the part that says which entities exist, in which tables and
// rows, and which handles come next. It is restored first, so that the other
// parts find their rows ready.
type structure struct {
	described
	hashed bool   // tables is current
	tables []byte // their share of the bytes that are hashed
}

// A savedTable is a table with rows, in a snapshot.
type savedTable struct {
	id    uint32 // in the world that saved it
	names []string
}

func (s *structure) unused() bool { return false }

func (s *structure) hash() uint64 {
	w := s.world
	if !s.hashed {
		s.tables, s.hashed = s.tables[:0], true
		for _, t := range w.ordered {
			if t.count() > 0 {
				s.tables = t.appendHash(s.tables)
			}
		}
	}
	all := appendUint64(s.tables, w.free.hash(w))
	s.tables = all[:len(s.tables)]
	return hashBytes(all)
}

func (t *table) appendHash(out []byte) []byte {
	out = appendUint32(out, uint32(len(t.components)))
	for _, c := range t.components {
		out = appendUint64(out, c.nameHash)
	}
	out = appendUint32(out, uint32(t.count()))
	if t.disturbed {
		return appendUint64(out, t.world.hashArray(entityType, pointerTo(t.gather()), t.rows))
	}
	return appendUint64(out, t.handles.hash(t.world, pointerTo(t.entities)))
}

func (s *structure) save(to *saver) {
	w := s.world
	to.slots = len(w.slots)
	for _, t := range w.ordered {
		switch {
		case t.count() == 0:
			continue
		case t.disturbed:
			to.values(entityType, pointerTo(t.gather()), t.rows)
		default:
			to.array(&t.handles, pointerTo(t.entities))
		}
		to.tables = append(to.tables, savedTable{t.id, t.names})
	}
	w.free.save(to)
}

func (s *structure) restore(r *restorer) {
	w := s.world
	w.slots = extended(w.slots, r.slots)
	for _, saved := range r.tables {
		t := w.tableOf(saved)
		t.restoreRows(r, r.next())
		t.restoredAt = w.epoch
	}
	for _, t := range w.ordered {
		if t.restoredAt != w.epoch && len(t.entities) > 0 {
			t.restoreRows(r, savedArray{})
			w.tidyAt--
		}
	}
	w.slots = w.slots[:r.slots]
	w.free.restore(r)
}

// restoreRows gives a table the saved handles. Snapshots hold no slots, which
// follow from the blocks of handles that differ.
func (t *table) restoreRows(r *restorer, saved savedArray) {
	had, version := len(t.entities), t.handles.version
	if t.exposed && t.world.checker != nil {
		t.relocate(cap(t.entities))
	}
	t.reserve(saved.rows)
	t.vacate(saved.rows, had)
	t.entities, t.lowest = t.entities[:saved.rows], saved.rows
	t.handles.restore(r, saved, pointerTo(t.entities), func(first int, page []byte) {
		for ; len(page) > 0; first += markRows {
			end := min(first+markRows, saved.rows)
			t.restoreRun(first, end, had, page[:(end-first)*entitySize])
			page = page[(end-first)*entitySize:]
		}
	})
	if t.handles.version != version {
		t.eviction.wanted = true
		t.forgetHashes()
	}
}

func (t *table) restoreRun(from, to, had int, wanted []byte) {
	current := memoryOf(t.entities[from:to])
	if to <= had && bytes.Equal(current, wanted) {
		return
	}
	t.vacate(from, min(to, had))
	copy(current, wanted)
	for i, e := range t.entities[from:to] {
		t.world.slots[e.entityIndex] = slot{e.generation, uint32(from + i), t.id}
	}
}

// vacate frees the slots of some rows, unless they were already restored to
// other rows.
func (t *table) vacate(from, to int) {
	for row := from; row < to; row++ {
		if s := &t.world.slots[t.entities[row].entityIndex]; s.place == t.id && s.row == uint32(row) {
			*s = slot{}
		}
	}
}

func (w *World) tableOf(saved savedTable) *table {
	if int(saved.id) < len(w.tables) {
		if t := w.tables[saved.id]; t != nil && slices.Equal(t.names, saved.names) {
			return t
		}
	}
	if at, found := w.searchTables(saved.names); found {
		return w.ordered[at]
	}
	components := make([]*component, len(saved.names))
	for i, name := range saved.names {
		components[i] = w.part(name).(*component)
	}
	return w.tableFor(components)
}

func (s *structure) values() iter.Seq2[Key, Value] {
	return func(yield func(Key, Value) bool) {
		for _, t := range s.world.ordered {
			for row := range t.count() {
				if e := t.entityNow(row); !yield(Key{Entity: e}, s.valueAt(unsafe.Pointer(&e))) {
					return
				}
			}
		}
	}
}

func (s *structure) value(k Key) (Value, bool) {
	if !s.world.Alive(k.Entity) {
		return Value{}, false
	}
	return s.valueAt(unsafe.Pointer(&k.Entity)), true
}
