package ecs

import (
	"iter"
	"unsafe"
)

// all yields every entity that has the component, in the order of iteration.
func (c *component) all() iter.Seq2[Entity, unsafe.Pointer] {
	return func(yield func(Entity, unsafe.Pointer) bool) {
		c.mustNotBeClaimed()
		for _, col := range c.ordered {
			for row, t := 0, col.table; row < t.count(); row++ {
				var e Entity
				var cell unsafe.Pointer
				if t.disturbed {
					e = t.entityNow(row)
					cell = c.find(e)
				} else {
					e, cell = t.entities[row], col.at(uint32(row))
				}
				if !yield(e, cell) {
					return
				}
			}
		}
	}
}

func (c *component) unused() bool {
	for _, col := range c.ordered {
		if col.table.count() > 0 {
			return false
		}
	}
	return true
}

func (c *component) hash() uint64 {
	w := c.world
	if c.hashed && w.revision > 1 {
		return c.sum
	}
	out := w.scratch.hashes[:0]
	for _, col := range c.ordered {
		switch t := col.table; {
		case t.count() == 0:
		case t.disturbed || col.stride == 0:
			out = appendUint64(out, w.hashArray(c.typ, col.gather(), t.count()))
		default:
			out = appendUint64(out, col.ledger.hash(w, col.data))
		}
	}
	w.scratch.hashes = out
	c.sum, c.hashed = hashBytes(out), true
	return c.sum
}

func (c *component) save(to *saver) {
	for _, col := range c.ordered {
		switch t := col.table; {
		case t.count() == 0 || col.stride == 0:
		case t.disturbed:
			to.values(c.typ, col.gather(), t.rows)
		default:
			to.array(&col.ledger, col.data)
		}
	}
}

func (c *component) restore(r *restorer) {
	for _, col := range c.ordered {
		version := col.ledger.version
		if len(col.table.entities) == 0 {
			col.ledger.resize(0, 0)
		} else if col.stride > 0 {
			col.ledger.restoreCopy(r, r.next(), col.data)
		}
		c.hashed = c.hashed && col.ledger.version == version
	}
}

func (c *component) audit(at *auditPlace) (int, bool) {
	if at.array < len(c.ordered) {
		return c.ordered[at.array].audit(at), true
	}
	if i := at.array - len(c.ordered); i < len(c.spareAnnexes) {
		at.array++
		return c.world.guard.inspectSpare(&c.described, &c.spareAnnexes[i].spare), true
	}
	return 0, false
}

//go:noinline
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
