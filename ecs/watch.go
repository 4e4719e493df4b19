package ecs

import (
	"bytes"
	"slices"
	"unsafe"
)

// A Watcher tells a cache which entities to look at again. What it reports
// differs between peers, so rules must not act on it; they use [Changes]. Use it
// in the function of a [Derived], which makes it safe in parallel systems too.
type Watcher struct {
	component *component
	mirrors   []mirror
	changed   []Entity // since the last call of Changed
	handedOut []Entity
	annexes   []uint64 // the hash of each of the component's, or 0
	// again holds the entities that were reported while they were loose. No mirror
	// has seen them so, and they are reported once more when they are in place.
	again       []Entity
	compactions uint64
}

// A mirror is a copy of a column's memory as the watcher last saw it.
type mirror struct {
	column          *column
	entities        []Entity
	cells           []byte
	handles, values uint64 // the versions of the two ledgers
	edits           int    // how many of the table's it has seen
}

// Watch returns a new watcher of a component. Make it once, at set-up. It holds
// a copy of the component's values.
func Watch(c AnyComponent) *Watcher {
	x := &Watcher{component: c.untyped()}
	x.component.world.mustBeSetUp("a watcher")
	for _, col := range x.component.ordered {
		x.mirrors = append(x.mirrors, mirror{column: col})
	}
	x.component.watchers = append(x.component.watchers, x)
	return x
}

// Changed returns every entity that has gained or lost the component, or whose
// value or row has changed, since the last call, whether by a system or by a
// restore. The first call returns all that have it. The slice may name an entity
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
	compacted := x.compactions != c.world.loose.compactions
	if compacted {
		x.changed, x.again, x.compactions = append(x.changed, x.again...), x.again[:0], c.world.loose.compactions
		x.annexes = x.annexes[:0]
	}
	for i := range x.mirrors {
		m := &x.mirrors[i]
		if compacted {
			m.edits = 0
		}
		x.followMemory(m)
		x.followEdits(m)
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
	stride := int(col.stride)
	same := func(from, to int) bool {
		return bytes.Equal(m.cells[from*stride:to*stride], bytesAt(unsafe.Add(col.data, from*stride), uintptr((to-from)*stride)))
	}
	for to = min(to, len(entities)); from < to; from += markRows {
		end := min(from+markRows, to)
		if same(from, end) && bytes.Equal(memoryOf(m.entities[from:end]), memoryOf(entities[from:end])) {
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
		copy(m.cells[from*stride:end*stride], col.memory()[from*stride:])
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
