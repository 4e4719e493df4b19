package ecs

import (
	"bytes"
	"slices"
)

// A Watcher tells a cache which entities to look at again. What it reports
// differs between peers, so rules must not act on it; they use [Changes]. Use it
// in the function of a [Derived], which makes it safe in parallel systems too.
type Watcher struct {
	component *component
	filter    query // which has no matches of its own
	mirrors   []mirror
	changed   []Entity // since the last call of Changed
	handedOut []Entity
	annexes   []uint64 // the hash of each of the component's, or 0
	// again holds the entities that were reported while they were loose. No mirror
	// has seen them so, and they are reported once more when they are in place.
	again       []Entity
	compactions uint64
	named       bool // as the source of a derived value
}

// A mirror is a copy of a column's memory as the watcher last saw it.
type mirror struct {
	column          *column
	entities        []Entity
	cells           []byte
	handles, values uint64 // the versions of the two ledgers
	edits           int    // how many of the table's it has seen
	matches         bool   // its table passes the filters
}

// Watch returns a new watcher of a component, or with filters, of the entities
// that a query of it would match. Make it once, at setup. It holds a copy of
// their values.
func Watch(c AnyComponent, filters ...Filter) *Watcher {
	x := &Watcher{component: c.untyped()}
	x.component.world.mustBeSetUp("a watcher")
	x.filter.terms = parseTerms(filters, []*component{x.component})
	for _, col := range x.component.ordered {
		x.adopt(col)
	}
	x.component.watchers = append(x.component.watchers, x)
	return x
}

func (x *Watcher) adopt(col *column) {
	matches := x.filter.admits(col.table)
	x.mirrors, col.watched = append(x.mirrors, mirror{column: col, matches: matches}), col.watched || matches
}

// Changed returns every entity that has begun or ceased to match, or whose
// value or row has changed, since the last call, whether by a system or by a
// restore. The first call returns all that match. The slice may name an entity
// twice or needlessly, is in no useful order, and is good until the next call.
//
// It takes time for the blocks that were written, and for those to which the
// running system still holds writable pointers.
func (x *Watcher) Changed() []Entity {
	x.poll()
	x.handedOut, x.changed = x.changed, x.handedOut[:0]
	return x.handedOut
}

func (x *Watcher) poll() {
	c := x.component
	c.world.mustBeAlone()
	if x.compactions != c.world.loose.compactions {
		x.changed, x.again, x.compactions = append(x.changed, x.again...), x.again[:0], c.world.loose.compactions
		x.annexes = x.annexes[:0]
		for i := range x.mirrors {
			x.mirrors[i].edits = 0
		}
	}
	disturbed := false
	for i := range x.mirrors {
		if m := &x.mirrors[i]; m.matches {
			if !m.isCurrent() {
				x.followMemory(m)
			}
			disturbed = disturbed || m.column.table.disturbed
		}
	}
	if disturbed {
		x.followLoose()
	}
}

// followLoose looks for entities whose cells are not in their rows yet. Those may
// be in the memory of a table that does not match.
func (x *Watcher) followLoose() {
	for i := range x.mirrors {
		if m := &x.mirrors[i]; m.matches {
			x.followEdits(m)
		} else if m.column.table.disturbed {
			x.followMemory(m)
		}
	}
	x.followAnnexes()
}

func (x *Watcher) followAnnexes() {
	c := x.component
	x.annexes = extended(x.annexes, len(c.annexes))
	for i, a := range c.annexes {
		if a.mark == unmarked {
			continue
		}
		if hash := hashBytes(c.typ.Memory(a.data, len(a.frame.entities))); hash != x.annexes[i] {
			x.annexes[i], x.changed = hash, append(x.changed, a.frame.entities...)
		}
	}
}

// isCurrent is the usual case, for which followMemory would find nothing.
func (m *mirror) isCurrent() bool {
	col, t := m.column, m.column.table
	return !t.reshaped && t.handles.version == m.handles && col.ledger.version == m.values && bytes.IndexByte(col.marks, marked) < 0
}

func (x *Watcher) followMemory(m *mirror) {
	col, t := m.column, m.column.table
	t.noteRows()
	if rows := len(t.entities); rows != len(m.entities) {
		x.changed = append(x.changed, m.entities[min(rows, len(m.entities)):]...)
		m.entities = extended(m.entities, rows)[:rows]
		m.cells = resized(m.cells, rows*int(col.stride))
	}
	x.followLedger(m, &t.handles, &m.handles)
	x.followLedger(m, &col.ledger, &m.values)
	if t.touched || t.world.lent[t.id] != 0 {
		eachMarked(col.marks, marked, marked, func(from, to int) { x.compare(m, from, to) })
	}
}

func (x *Watcher) followLedger(m *mirror, l *ledger, seen *uint64) {
	if l.version == *seen {
		return
	}
	for b := range l.blocksFor(l.rows) {
		if l.blocks[b].version > *seen {
			from, to := l.span(b)
			x.compare(m, from, to)
		}
	}
	*seen = l.version
}

// compare reports the rows in a range that differ from the mirror, and copies them.
func (x *Watcher) compare(m *mirror, from, to int) {
	col, entities := m.column, m.column.table.entities
	if to = min(to, len(entities)); from >= to {
		return
	}
	stride, cells := int(col.stride), col.memory()
	same := func(from, to int) bool {
		return bytes.Equal(m.cells[from*stride:to*stride], cells[from*stride:to*stride])
	}
	sameRows := func(from, to int) bool {
		return bytes.Equal(memoryOf(m.entities[from:to]), memoryOf(entities[from:to]))
	}
	if middle := (from + to) / 2; !same(from, from+1) && !same(middle, middle+1) && !same(to-1, to) && sameRows(from, to) {
		x.changed = append(x.changed, entities[from:to]...) // most likely all have changed
		copy(m.cells[from*stride:], cells[from*stride:to*stride])
		return
	}
	for ; from < to; from += markRows {
		end := min(from+markRows, to)
		if same(from, end) && sameRows(from, end) {
			continue
		}
		for row := from; row < end; row++ {
			was, is := m.entities[row], entities[row]
			if was != is && !was.IsZero() {
				x.changed = append(x.changed, was)
			}
			if was != is || !same(row, row+1) {
				x.changed = append(x.changed, is)
			}
		}
		copy(m.entities[from:end], entities[from:end])
		copy(m.cells[from*stride:], cells[from*stride:end*stride])
	}
}

func (x *Watcher) followEdits(m *mirror) {
	t := m.column.table
	for ; m.edits < len(t.edits); m.edits++ {
		edit := &t.edits[m.edits]
		for _, e := range [...]Entity{t.entityAt(int(edit.row), edit.serial-1), edit.entity} {
			if !e.IsZero() {
				x.changed, x.again = append(x.changed, e), append(x.again, e)
			}
		}
	}
}

func (x *Watcher) dropReclaimed() {
	x.mirrors = slices.DeleteFunc(x.mirrors, func(m mirror) bool {
		if m.column.table.reclaimed {
			x.changed = append(x.changed, m.entities...)
		}
		return m.column.table.reclaimed
	})
}
