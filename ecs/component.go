package ecs

import (
	"iter"
	"unsafe"
)

// A Component is the typed handle to one kind of per-entity data. A component
// whose type is an empty struct is a tag.
type Component[T any] struct{ component }

// AnyComponent is a *[Component] of any type.
type AnyComponent interface{ untyped() *component }

type component struct {
	described
	id      int
	byTable []*column        // by table id; nil where the table lacks the component
	cells   []unsafe.Pointer // the data of each of byTable
	lent    bool             // in check mode: Get has lent a pointer
	ordered []*column        // in the order of iteration
}

// Register adds a component type to the world. The name identifies it in
// hashes and snapshots; the names of Go types and fields do not matter.
// Register panics if T is not plain data or the name is taken.
func Register[T any](w *World, name string) *Component[T] {
	c := &Component[T]{component{
		described: describeNew[T](w, name, KindComponent),
		id:        len(w.components),
		byTable:   make([]*column, len(w.tables)),
		cells:     make([]unsafe.Pointer, len(w.tables)),
	}}
	w.components = append(w.components, &c.component)
	w.addPart(&c.component, c)
	return c
}

// Get returns e's component, or nil if e is stale or lacks it. The pointer
// dies at the next structural change.
func (c *Component[T]) Get(e Entity) *T {
	// This is find, written out so that it inlines: random reads are bound by
	// how many fit in the processor at once. A free slot names table 0, which
	// has no cells.
	if w := c.world; uint(e.entityIndex) < uint(len(w.slots)) {
		s := &w.slots[e.entityIndex]
		if cell := (*T)(c.cells[s.table]); cell != nil && s.generation == e.generation {
			if w.checker != nil {
				c.lent = true
			}
			return (*T)(unsafe.Add(unsafe.Pointer(cell), uintptr(s.row)*unsafe.Sizeof(*cell)))
		}
	}
	return nil
}

// Set overwrites e's component. It returns false if e is stale or lacks it, as
// one that was spawned in the running query loop still does; for that, use Add.
func (c *Component[T]) Set(e Entity, value T) bool {
	cell := (*T)(c.find(e))
	if cell != nil {
		*cell = value
	}
	return cell != nil
}

// Add gives e the component, or overwrites the one it has. It returns false
// for a stale handle. In a query loop, it takes effect when the loop ends.
func (c *Component[T]) Add(e Entity, value T) bool {
	if c.world.loops > 0 {
		later, alive := c.world.deferred(), c.world.Alive(e)
		if alive {
			c.AddLater(later, e, value)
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

// Remove takes the component from e. It returns false if e is stale or lacks
// it. In a query loop, it takes effect when the loop ends.
func (c *component) Remove(e Entity) bool {
	w := c.world
	t, row := w.locate(e)
	if t != nil && w.loops > 0 {
		c.RemoveLater(w.deferred(), e) // an earlier change in the loop may add it
		return c.byTable[t.id] != nil
	}
	if t == nil || c.byTable[t.id] == nil {
		return false
	}
	to := t.knownToggled(c)
	if to == nil {
		to = t.findToggled(c)
	}
	w.moveRow(e, t, row, to)
	return true
}

// Has reports whether e is alive and has the component.
func (c *component) Has(e Entity) bool { return c.find(e) != nil }

// Count returns how many entities have the component.
func (c *component) Count() int {
	n := 0
	for _, col := range c.ordered {
		n += len(col.table.entities)
	}
	return n
}

func (c *component) untyped() *component { return c }

func (c *component) find(e Entity) unsafe.Pointer {
	t, row := c.world.locate(e)
	if t == nil || c.byTable[t.id] == nil {
		return nil
	}
	return c.byTable[t.id].at(row)
}

// lendColumns passes on that Get has lent a pointer into some column.
func (c *component) lendColumns() {
	c.lent = false
	for _, col := range c.ordered {
		col.lent = true
	}
}

// attach returns e's cell for the caller to fill, making it if need be.
func (c *component) attach(e Entity) unsafe.Pointer {
	t, row := c.world.locate(e)
	if t == nil {
		return nil
	}
	if c.byTable[t.id] == nil {
		to := t.knownToggled(c)
		if to == nil {
			to = t.findToggled(c)
		}
		t, row = to, c.world.moveRow(e, t, row, to)
	}
	return c.byTable[t.id].at(row)
}

// all yields every entity that has the component, in the order of iteration.
func (c *component) all() iter.Seq2[Entity, unsafe.Pointer] {
	return func(yield func(Entity, unsafe.Pointer) bool) {
		for _, col := range c.ordered {
			for row, e := range col.table.entities {
				if !yield(e, col.at(uint32(row))) {
					return
				}
			}
		}
	}
}

func (c *component) unused() bool {
	for _, col := range c.ordered {
		if len(col.table.entities) > 0 {
			return false
		}
	}
	return true
}

func (c *component) hash() uint64 {
	s := &c.world.scratch
	s.hashes = s.hashes[:0]
	for _, col := range c.ordered {
		if rows := len(col.table.entities); rows > 0 {
			s.hashes = appendUint64(s.hashes, c.hashValues(col.data, rows))
		}
	}
	return hashBytes(s.hashes)
}

func (c *component) save(s *Snapshot) {
	for _, col := range c.ordered {
		s.write(col.memory())
	}
}

func (c *component) restore(r *restorer) {
	for _, col := range c.ordered {
		r.read(col.memory())
	}
}

func (c *component) encode(out []byte) []byte {
	for _, col := range c.ordered {
		out = c.typ.Append(out, col.data, len(col.table.entities))
	}
	return out
}

func (c *component) decode(d *decoder) { d.values(c.typ, d.rowsWith[c.name]) }

func (c *component) values() iter.Seq2[Key, Value] {
	return func(yield func(Key, Value) bool) {
		for e, cell := range c.all() {
			if !yield(Key{Entity: e}, c.valueAt(cell)) {
				return
			}
		}
	}
}

func (c *component) value(k Key) (Value, bool) {
	if cell := c.find(k.Entity); cell != nil {
		return c.valueAt(cell), true
	}
	return Value{}, false
}
