package ecs

import "unsafe"

// SetSeen is [Component.Set] for a cache that follows the component with a watcher,
// and spares the watcher the search for this change. If seen is true, the watcher
// will not report the change, so the caller must apply it to the cache.
func SetSeen[T any](x *Watcher, c *Component[T], e Entity, value T) (ok, seen bool) {
	m, row := x.currentMirror(&c.component, e)
	if ok = c.Set(e, value); m != nil {
		size := int(unsafe.Sizeof(value))
		copy(m.cells[row*size:], unsafe.Slice((*byte)(m.column.at(uint32(row))), size))
		m.values = m.column.ledger.version
	}
	return ok, m != nil
}

// currentMirror returns the mirror that has e's row, if that has missed nothing.
func (x *Watcher) currentMirror(c *component, e Entity) (_ *mirror, row int) {
	s := c.world.locate(e)
	if s == nil || c != x.component || c.world.shared {
		return nil, 0
	}
	for i := range x.mirrors {
		if m := &x.mirrors[i]; m.column == c.byTable[s.place] && m.matches && !m.column.table.disturbed && m.isCurrent() {
			return m, int(s.row)
		}
	}
	return nil, 0
}

// Checking reports whether the world is in check mode. A cache can then vary what it
// leaves unspecified, so that rules which depend on it are found out.
func (d *Derived[T]) Checking() bool { return d.world.checker != nil }
