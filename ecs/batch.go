package ecs

import (
	"fmt"
	"unsafe"
)

// AnyQuery is a query of any arity, such as a *[Query2].
type AnyQuery interface{ matcher() *query }

func (q *query) matcher() *query { return q }

// AddAll is Add for every entity that a query matches, and much faster than a
// loop. It returns how many there were.
func (c *Component[T]) AddAll(q AnyQuery, value T) int {
	return c.changeAll(q.matcher(), true, func(e Entity) { c.Add(e, value) }, func(cells unsafe.Pointer, n int) {
		values := unsafe.Slice((*T)(cells), n)
		values[0] = value
		for done := 1; done < n; done *= 2 {
			copy(values[done:], values[:done])
		}
	})
}

// RemoveAll is Remove for every entity that a query matches, and much faster than
// a loop. It returns how many had the component.
func (c *component) RemoveAll(q AnyQuery) int {
	return c.changeAll(q.matcher(), false, func(e Entity) { c.Remove(e) }, nil)
}

// DestroyAll destroys every entity that the query matches, in its order. It
// returns how many there were.
func (q *query) DestroyAll() int {
	w := q.world
	w.mustOwnStructure()
	w.batch = w.batch[:0]
	for _, m := range q.matches {
		w.batch = append(w.batch, m.table.gather()...)
	}
	for _, e := range w.batch {
		w.Destroy(e)
	}
	return len(w.batch)
}

// changeAll gives the component to the query's entities or takes it from them. It
// moves a whole archetype at once where nothing holds its cells.
func (c *component) changeAll(q *query, wanted bool, one func(Entity), fill func(cells unsafe.Pointer, n int)) (count int) {
	w := c.world
	if w.mustOwnStructure(); q.world != w {
		panic(fmt.Errorf("ecs: %s and the query of %s belong to different worlds", c, q.typed[0].component))
	}
	// Those that stay come first, before the others join them.
	w.batchTables = w.batchTables[:0]
	for _, m := range q.matches {
		switch t := m.table; {
		case t.count() == 0:
		case (c.byTable[t.id] != nil) != wanted:
			w.batchTables, count = append(w.batchTables, t), count+t.count()
		case wanted:
			count += w.eachOf(t, one)
		}
	}
	for _, from := range w.batchTables {
		to := from.toggle(c)
		if w.loops > 0 || w.isHeld(from) || w.isHeld(to) {
			w.eachOf(from, one)
		} else if first, n := w.moveAll(from, to); wanted {
			fill(c.cell(to.id, uint32(first)), n)
		}
	}
	return count
}

func (w *World) eachOf(t *table, f func(Entity)) int {
	w.batch = append(w.batch[:0], t.gather()...)
	for _, e := range w.batch {
		f(e)
	}
	return len(w.batch)
}

// moveAll appends all of a table's rows to another, and returns where they are now.
func (w *World) moveAll(from, to *table) (first, n int) {
	first, n = len(to.entities), len(from.entities)
	to.reserve(first + n)
	if first == 0 && cap(to.entities) == cap(from.entities) {
		from.trade(to)
	} else {
		from.copyTo(to)
	}
	slots, id := w.slots, to.id
	for i, e := range to.entities[first:] {
		s := &slots[e.entityIndex]
		s.row, s.place = uint32(first+i), id
	}
	from.entities, from.lowest = from.entities[:0], 0
	from.reshape()
	to.reshape()
	return first, n
}

// trade swaps memory with an empty table of the same capacity, in place of a copy.
func (t *table) trade(to *table) {
	t.entities, to.entities = to.entities, t.entities
	for i := range t.columns {
		mine := &t.columns[i]
		if theirs := mine.component.byTable[to.id]; theirs != nil {
			mine.data, theirs.data = theirs.data, mine.data
			mine.publish()
			theirs.publish()
			if t.exposed { // so that the audit follows the memory
				fillMarks(theirs.marks[:marksFor(len(to.entities))])
			}
		}
	}
	to.exposed = to.exposed || t.exposed
}

func fillMarks(marks []uint8) {
	for i := range marks {
		marks[i] = marked
	}
}

func (t *table) copyTo(to *table) {
	first := len(to.entities)
	to.entities = to.entities[:first+len(t.entities)]
	copy(to.entities[first:], t.entities)
	for i := range t.columns {
		mine := &t.columns[i]
		if theirs := mine.component.byTable[to.id]; theirs != nil {
			copy(theirs.memory()[first*int(mine.stride):], mine.memory())
		}
	}
}
