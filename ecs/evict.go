package ecs

import "slices"

// Once a row has changed hands, a pointer that was kept from an earlier tick names
// another entity or none. The audit cannot see a write through it if the row is gone,
// or is handed out in each tick anyway. So such a table leaves its memory now and
// then, and the guard watches what it left.

const (
	evictionInterval = 32   // ticks between two tables
	longestEviction  = 4096 // the wait before a table moves again doubles up to this
	tablesPerSearch  = 64   // a world with more looks for one to move less often
	// A column goes back and forth between its memory and a twin, so that moving it
	// allocates nothing. A column with more bytes than this has no twin, which would
	// double its memory for good, and its table moves to new memory each time.
	mostTwinBytes = 64 << 10
)

// An eviction says when a table moves.
type eviction struct {
	wanted    bool   // an entity has left a row of the present memory
	due, wait uint64 // in ticks
}

// evictions is the world's share of the above.
type evictions struct {
	ticks, due uint64
	reshaped   bool // the running task has changed the structure
}

// nextEvicted returns the table that moves when the running task ends, or nil. All
// pointers into it must be older than a structural change, since a program may read
// through one until then. Revision 1 moves none, so that a recording which read
// through a dead pointer, and came to no harm, still verifies.
func (w *World) nextEvicted() *table {
	all := &w.evictions
	if !all.reshaped && len(w.loose.tables) == 0 || all.ticks < all.due || w.revision == 1 {
		return nil
	}
	lentSinceEdits := w.lentSinceEdits()
	for _, t := range w.ordered {
		wanted := t.eviction.wanted || t.lowest < t.handles.rows
		onlyOld := t.exposed && w.lent[t.id] == 0 || t.disturbed && !lentSinceEdits
		if wanted && onlyOld && t.eviction.due <= all.ticks {
			return t
		}
	}
	all.due = all.ticks + uint64(len(w.ordered)/tablesPerSearch)
	return nil
}

func (t *table) evict() {
	e, all := &t.eviction, &t.world.evictions
	t.noteRows()
	e.wait = min(max(2*e.wait, 2*evictionInterval), longestEviction)
	e.wanted, e.due, all.due = false, all.ticks+e.wait, all.ticks+evictionInterval
	if slices.ContainsFunc(t.columns, func(c column) bool { return c.twin.data == nil }) {
		t.relocate(cap(t.entities))
		return
	}
	for i := range t.columns {
		t.columns[i].moveToTwin()
	}
}

func (c *column) moveToTwin() {
	g, old := &c.table.world.guard, c.memory()
	g.reuse(&c.component.described, &c.twin)
	c.data, c.twin.data = c.twin.data, c.data
	copy(c.memory(), old)
	c.publish()
	g.shelve(&c.twin, cap(c.table.entities)*int(c.stride))
}

// renewTwin gives the column a twin for a new capacity, if that is small.
func (c *column) renewTwin(capacity int) {
	w, part := c.table.world, &c.component.described
	w.guard.inspectSpare(part, &c.twin)
	w.guard.retire(part, bytesAt(c.twin.data, uintptr(c.twin.exposed)))
	c.twin = spare{}
	if size := uint64(capacity) * uint64(c.stride); size <= mostTwinBytes && w.revision > 1 && w.checker == nil {
		c.twin.data = allocate(size + uint64(c.stride))
	}
}
