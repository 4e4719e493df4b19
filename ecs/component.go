package ecs

import (
	"reflect"
	"unsafe"
)

// A Component is the typed handle to one kind of per-entity data. A component
// whose type is an empty struct is a tag.
type Component[T any] struct {
	component
	in *World // the same as world, which costs Get too much of its budget for inlining
}

// AnyComponent is a *[Component] of any type.
type AnyComponent interface{ untyped() *component }

type component struct {
	described
	id       int
	cells    []cells   // by place; zero where the entities lack the component
	byHandle []cells   // for Get: the same, or decoys while the component is claimed
	byTable  []*column // by the place of a table
	ordered  []*column // in the order of iteration

	viewed bool // some query hands it out read-only, which leaves no marks
	hashed bool // sum is current
	sum    uint64

	annexes, spareAnnexes []*annex
	claim                 claim
	watchers              []*Watcher
}

// cells are one component's values in one place, with the marks for their rows
// and the place's flag in [World.lent].
type cells struct {
	data  unsafe.Pointer
	marks *markArray
	lent  *uint8
	lend  *uint8 // the same flag, to write it; nil in a decoy
}

// Register adds a component type to the world. The name identifies it in
// hashes and snapshots. Register panics if T is not plain data or the name is taken.
func Register[T any](w *World, name string) *Component[T] {
	c := &Component[T]{in: w}
	c.register(w, reflect.TypeFor[T](), name, c)
	return c
}

func (c *component) register(w *World, goType reflect.Type, name string, handle any) {
	c.described, c.id = w.describeNew(goType, name, KindComponent), len(w.components)
	c.byTable, c.cells = make([]*column, len(w.tables)), make([]cells, len(w.tables))
	c.byHandle = c.cells
	w.components, w.audited = append(w.components, c), append(w.audited, c)
	w.addPart(c, handle)
}

// Get returns e's component for reading and writing, or nil if e is stale or
// lacks it. The pointer is good until the system or command returns. If you
// only read, [Component.Read] spares the world from hashing and saving the value again.
//
// Workers may set the same marks at the same time, which the race detector must not see.
//
//go:norace
func (c *Component[T]) Get(e Entity) (cell *T) {
	// Random reads are bound by how many fit in the processor at once. So this is
	// written to fit the compiler's budget for inlining, and stores only what is not
	// set yet. A free slot names place 0, which has no cells.
	if uint(e.entityIndex) < uint(len(c.in.slots)) {
		s := c.in.slots[uint(e.entityIndex)]
		if p := c.byHandle[s.place]; p.data != nil && s.generation == e.generation {
			if mark := (*uint8)(unsafe.Add(unsafe.Pointer(p.marks), s.row>>markShift)); *mark&*p.lent == 0 {
				*mark, *p.lend = marked, 1
			}
			return (*T)(unsafe.Add(p.data, uintptr(s.row)*unsafe.Sizeof(*cell)))
		}
	}
	return
}

// Read returns a copy of e's component, or false if e is stale or lacks it.
func (c *Component[T]) Read(e Entity) (value T, ok bool) {
	if c.claimed {
		c.world.conflict()
	}
	if uint(e.entityIndex) < uint(len(c.world.slots)) {
		s := c.world.slots[uint(e.entityIndex)]
		if data := c.cells[s.place].data; data != nil && s.generation == e.generation {
			return *(*T)(unsafe.Add(data, uintptr(s.row)*unsafe.Sizeof(value))), true
		}
	}
	return value, false
}

// Set overwrites e's component. It returns false if e is stale or lacks it.
func (c *Component[T]) Set(e Entity, value T) bool {
	c.mustNotBeClaimed()
	s := c.world.locate(e)
	if s == nil || c.cells[s.place].data == nil {
		return false
	}
	*(*T)(c.overwrite(s)) = value
	return true
}

// Add gives e the component, or overwrites the one it has. It returns false
// for a stale handle.
func (c *Component[T]) Add(e Entity, value T) bool {
	w := c.world
	if w.loops > 0 && w.defers() {
		alive := w.Alive(e)
		if alive {
			c.AddLater(&w.pending, e, value)
		}
		return alive
	}
	cell := (*T)(c.attach(e))
	if cell != nil {
		*cell = value
	}
	return cell != nil
}

// AddLater is Add for a split loop.
func (c *Component[T]) AddLater(b *Buffer, e Entity, value T) {
	*(*T)(b.record(change{action: addComponent, entity: e, component: &c.component}, unsafe.Sizeof(value))) = value
}

// RemoveLater is Remove for a split loop.
func (c *component) RemoveLater(b *Buffer, e Entity) {
	b.record(change{action: removeComponent, entity: e, component: c}, 0)
}

// Remove takes the component from e. It returns false if e is stale or lacks it.
func (c *component) Remove(e Entity) bool {
	w := c.world
	s := w.locate(e)
	if s == nil {
		return false
	}
	has := c.cells[s.place].data != nil
	if w.loops > 0 && w.defers() {
		c.RemoveLater(&w.pending, e) // an earlier change in the loop may add it
	} else if has {
		t := w.tables[s.place]
		w.move(e, s, t, t.toggle(c))
	}
	return has
}

// Has reports whether e is alive and has the component.
func (c *component) Has(e Entity) bool {
	s := c.world.locate(e)
	return s != nil && c.cells[s.place].data != nil
}

// Count returns how many entities have the component.
func (c *component) Count() int {
	n := 0
	for _, col := range c.ordered {
		n += col.table.count()
	}
	return n
}

func (c *component) untyped() *component { return c }

func (c *component) cell(place, row uint32) unsafe.Pointer {
	return unsafe.Add(c.cells[place].data, uintptr(row)*uintptr(c.typ.Stride))
}

// find returns e's cell for reading, or nil.
func (c *component) find(e Entity) unsafe.Pointer {
	c.mustNotBeClaimed()
	s := c.world.locate(e)
	if s == nil || c.cells[s.place].data == nil {
		return nil
	}
	return c.cell(s.place, s.row)
}

// overwrite returns a cell that the caller writes at once and does not keep.
//
//go:norace
func (c *component) overwrite(s *slot) unsafe.Pointer {
	w := c.world
	if col := c.byTable[s.place]; col != nil && !w.shared {
		col.ledger.touch(int(s.row), min(int(s.row)+1, col.ledger.rows), false) // a later row is new anyway
		c.hashed = false
	} else {
		c.cells[s.place].marks[s.row>>markShift], w.lent[s.place] = marked, 1
	}
	return c.cell(s.place, s.row)
}

// attach returns e's cell for the caller to fill, making it if need be.
func (c *component) attach(e Entity) unsafe.Pointer {
	w := c.world
	s := w.locate(e)
	if s == nil {
		return nil
	}
	if c.cells[s.place].data != nil {
		return c.overwrite(s)
	}
	t := w.tables[s.place]
	w.move(e, s, t, t.toggle(c))
	if len(c.watchers) > 0 && w.frames[s.place] != nil { // it may be the cell that e had before, of which they have a copy
		c.cells[s.place].marks[s.row>>markShift] = marked
	}
	return c.cell(s.place, s.row)
}
