package ecs

// This file keeps columns behind unsafe pointers. Its invariant: a column's
// data holds one more cell than its table's capacity, so that a pointer may
// step past the last row, and its marks cover that capacity.

import (
	"math/bits"
	"unsafe"
)

// A table holds the entities that have exactly one set of components: an archetype.
type table struct {
	entities []Entity // as they lie in memory; see loose.go for a disturbed table
	columns  []column // of the components that have data
	id       uint32   // its place
	world    *World

	// What has changed since the ledgers were told:
	plain    bool    // it is reshaped, and neither disturbed nor in check mode
	reshaped bool    // rows came or went
	lowest   int     // the rows from here on are new
	refilled []uint8 // marks for the rows that another entity has moved into
	touched  bool    // the table is in the world's list of that name
	handles  ledger

	disturbance

	tags       []column     // of the other components
	components []*component // by name
	names      []string     // of the components; never changes, so snapshots share it
	toggled    []*table     // by component id: this table with that component added or removed
	restoredAt uint64       // the epoch of the last restore that had rows for it
	exposed    bool         // a pointer into its present memory was handed out at some time
	eviction   eviction
	kept       bool // it is never reclaimed
	reclaimed  bool
}

// A column is one component's cells in one table.
type column struct {
	data      unsafe.Pointer
	stride    uintptr
	component *component
	marks     []uint8
	table     *table
	ledger    ledger
	twin      spare // see evict.go
	watched   bool  // its table matches a watcher of the component
}

func (c *column) at(row uint32) unsafe.Pointer { return unsafe.Add(c.data, uintptr(row)*c.stride) }

// memory returns the cells in use.
func (c *column) memory() []byte { return bytesAt(c.data, uintptr(len(c.table.entities))*c.stride) }

func (c *column) publish() {
	t := c.table
	c.component.cells[t.id] = cells{c.data, marksFrom(&c.marks[0]), &t.world.lent[t.id], &t.world.lent[t.id]}
}

// mayBeHeld is the part of [World.isHeld] that inlines.
func (w *World) mayBeHeld(t *table) bool { return w.loops > 0 || w.lent[t.id] != 0 }

// isHeld reports whether a table's cells must stay where they are. Outside a
// task and a loop, a structural change ends the life of pointers instead.
func (w *World) isHeld(t *table) bool {
	switch {
	case t.disturbed || w.loops > 0 && w.isLoopedOver(t):
		return true
	case w.lent[t.id] == 0:
		return false
	case w.loops > 0 || w.holding && !w.strict():
		return true
	}
	w.takeBack(t)
	if w.checker != nil {
		t.relocate(cap(t.entities))
	}
	return false
}

// plainlyAppends is the usual case of [World.makeRoom]. Capacities are powers of
// two, so any other length has room. Going by the length alone keeps the choice
// of path, which shows in the cuts of a loop over columns, the same on every peer.
func (w *World) plainlyAppends(t *table) bool {
	n := len(t.entities)
	return n&(n-1) != 0 && t.plain && w.loops == 0
}

// makeRoom readies a table for one more row, or reports that the row must be loose.
func (w *World) makeRoom(t *table) bool {
	n := len(t.entities)
	if t.disturbed || w.loops > 0 && w.isLoopedOver(t) || (n&(n-1) == 0 || w.strict()) && w.isHeld(t) {
		return false
	}
	t.reserve(n + 1)
	t.reshape()
	t.plain = w.checker == nil
	return true
}

// reserve makes room for some rows in a table that is not held.
func (t *table) reserve(rows int) {
	if rows > cap(t.entities) {
		t.relocate(1 << bits.Len(uint(rows-1)))
	}
}

// relocate moves the table to new memory. Whoever still writes to the old is found out.
func (t *table) relocate(capacity int) {
	capacity = max(capacity, 8)
	marks := marksFor(capacity)
	for i := range t.columns {
		c := &t.columns[i]
		old := bytesAt(c.data, uintptr(cap(t.entities))*c.stride) // a pointer may be to a row that is gone
		c.data, c.marks = allocate(uint64(capacity+1)*uint64(c.stride)), extended(c.marks, marks)
		c.publish()
		c.renewTwin(capacity)
		if copy(c.memory(), old); t.exposed {
			t.world.guard.retire(&c.component.described, old)
		}
	}
	for i := range t.tags {
		t.tags[i].marks = extended(t.tags[i].marks, marks)
		t.tags[i].publish()
	}
	t.refilled, t.exposed, t.eviction.wanted = extended(t.refilled, marks), false, false
	// This is last, so that the invariant holds even if a column could not grow.
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
}

func (t *table) reshape() {
	if !t.reshaped {
		t.reshaped, t.world.evictions.reshaped = true, true
		t.touch()
	}
}

func (t *table) touch() {
	if !t.touched {
		t.touched, t.world.touched = true, append(t.world.touched, t)
	}
}

// push adds a row to a table that makeRoom has readied.
func (t *table) push(e Entity) uint32 {
	row := len(t.entities)
	t.entities = t.entities[:row+1]
	t.entities[row] = e
	return uint32(row)
}

// popInto moves a table's last handle into a row, and returns the row it had.
func (t *table) popInto(row uint32) uint32 {
	last := len(t.entities) - 1
	moved := t.entities[last]
	t.entities[row], t.entities = moved, t.entities[:last]
	if t.lowest = min(t.lowest, last); int(row) < t.lowest {
		t.refilled[row>>markShift] = marked
	}
	t.world.slots[moved.entityIndex].row = row
	return uint32(last)
}

// move takes an entity to the end of another table, with the components that
// both have. The caller fills any others.
func (w *World) move(e Entity, s *slot, from, to *table) {
	if w.mayBeHeld(from) && w.isHeld(from) {
		w.moveLoose(e, s, from, to)
		return
	}
	row, ready := s.row, w.plainlyAppends(to) || w.makeRoom(to)
	last := from.popInto(row)
	if ready {
		s.row, s.place = to.push(e), to.id
	} else {
		w.createLoose(e, to)
	}
	columns, id, newRow := from.columns, s.place, s.row
	for i := range columns {
		c := &columns[i]
		cell, filler, size := c.at(row), c.at(last), c.stride
		if data := c.component.cells[id].data; data != nil {
			copyCell(unsafe.Add(data, uintptr(newRow)*size), cell, size)
		}
		copyCell(cell, filler, size)
	}
	from.reshape()
}

// noteRows tells the ledgers which rows came, went or changed hands.
func (t *table) noteRows() {
	if !t.reshaped {
		return
	}
	rows := len(t.entities)
	t.eviction.wanted = t.eviction.wanted || t.lowest < t.handles.rows
	t.handles.resize(rows, t.lowest)
	for i := range t.columns {
		t.columns[i].ledger.resize(rows, t.lowest)
	}
	eachMarked(t.refilled, marked, unmarked, func(from, to int) {
		t.eviction.wanted = true
		t.handles.touch(from, min(to, rows), false)
		for i := range t.columns {
			t.columns[i].ledger.touch(from, min(to, rows), false)
		}
	})
	t.reshaped, t.plain, t.lowest = false, false, rows
	t.forgetHashes()
}

func (t *table) forgetHashes() {
	t.world.structure.hashed = false
	for _, c := range t.components {
		c.hashed = false
	}
}

// noteWrites tells the ledger of the rows that have a mark, and leaves another.
func (c *column) noteWrites(mark, then uint8) {
	eachMarked(c.marks, mark, then, func(from, to int) {
		c.ledger.touch(from, min(to, c.ledger.rows), true)
		c.component.hashed = false
	})
}
