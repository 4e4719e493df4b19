package ecs

import (
	"fmt"

	"github.com/isotick/isotick/internal/plain"
)

// maxEntities is the most entities that a world holds at once.
const maxEntities = 1 << 28

// An Entity is a handle: an index and a generation, printed "1:2". A freed
// index is reused with the next generation, so an old handle never names a new
// entity. The zero Entity names none.
type Entity struct {
	entityIndex uint32 `plain:"entity"`
	generation  uint32
}

const entitySize = 8

var entityType = plain.MustFor[Entity]()

// Index is small and unique among living entities.
func (e Entity) Index() uint32 { return e.entityIndex }

// ID is unique among all entities that a world ever held. Use it to order
// entities or to key a random draw.
func (e Entity) ID() uint64 { return uint64(e.generation)<<32 | uint64(e.entityIndex) }

// IsZero reports whether e names no entity.
func (e Entity) IsZero() bool { return e == Entity{} }

func (e Entity) String() string { return plain.FormatHandle(e.entityIndex, e.generation) }

// MarshalText writes the handle as String does.
func (e Entity) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a handle such as "5:1".
func (e *Entity) UnmarshalText(text []byte) (err error) {
	e.entityIndex, e.generation, err = plain.ParseHandle(string(text))
	return err
}

// A slot says where an index lives. It is all zero while the index is free.
type slot struct {
	generation uint32
	row        uint32
	place      uint32
}

// locate returns e's slot, or nil for a stale handle.
func (w *World) locate(e Entity) *slot {
	if uint(e.entityIndex) < uint(len(w.slots)) {
		if s := &w.slots[uint(e.entityIndex)]; s.generation == e.generation && e.generation != 0 {
			return s
		}
	}
	return nil
}

// Alive reports whether e exists.
func (w *World) Alive(e Entity) bool { return w.locate(e) != nil }

// Count returns how many entities exist.
func (w *World) Count() int { return len(w.slots) - len(w.free.handles) }

// Spawn creates an entity without components. To create one with them, a
// spawner is faster; see [NewSpawner1].
func (w *World) Spawn() Entity {
	w.mustOwnStructure()
	e, _, _ := w.create(w.tables[0])
	return e
}

// create makes an entity in a new row of t, whose cells the caller fills.
func (w *World) create(t *table) (e Entity, place, row uint32) {
	if w.plainlyAppends(t) || w.makeRoom(t) {
		e, row = w.createIn(t)
		return e, t.id, row
	}
	e, ok := w.free.take()
	if !ok {
		e = w.newIndex()
	}
	place, row = w.createLoose(e, t)
	return e, place, row
}

// createIn is create for a table that is ready for one more row.
func (w *World) createIn(t *table) (Entity, uint32) {
	e, ok := w.free.take()
	if !ok {
		e = w.newIndex()
	}
	row := t.push(e)
	w.slots[e.entityIndex] = slot{e.generation, row, t.id}
	return e, row
}

func (w *World) newIndex() Entity {
	if len(w.slots) == maxEntities {
		panic(fmt.Errorf("ecs: a world holds at most %d entities", maxEntities))
	}
	w.slots = append(w.slots, slot{})
	return Entity{uint32(len(w.slots) - 1), 1}
}

// Destroy removes e with its components and frees the lists it owns. Its
// links go too, and the sources that a [Relation] destroys with it. It returns
// false for a stale handle.
func (w *World) Destroy(e Entity) bool {
	s := w.locate(e)
	if s == nil {
		return false
	}
	if w.loops > 0 && w.defers() {
		w.pending.Destroy(e)
		return true
	}
	if len(w.relations) > 0 {
		w.destroyRelated(e)
	} else {
		w.destroy(e, s)
	}
	return true
}

func (w *World) destroy(e Entity, s *slot) {
	if t := w.tables[s.place]; w.mayBeHeld(t) && w.isHeld(t) {
		w.leave(t, s)
	} else {
		row, columns := s.row, t.columns
		last := t.popInto(row)
		for i := range columns {
			c := &columns[i]
			copyCell(c.at(row), c.at(last), c.stride)
		}
		t.reshape()
	}
	*s = slot{}
	w.free.release(e)
	for _, store := range w.lists {
		if store.hasOwned(e) {
			store.freeOwned(e)
		}
	}
}

// defers reports, in a loop, whether a structural change waits for the loop's end.
func (w *World) defers() bool {
	w.mustOwnStructure()
	return w.revision == 1
}

func (w *World) mustOwnStructure() {
	if w.shared {
		panic(errShared)
	}
}
