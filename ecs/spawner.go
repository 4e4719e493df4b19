package ecs

import (
	"fmt"
	"slices"
	"unsafe"
)

// maxArity is the most typed components of a query or a spawner.
const maxArity = 6

// A spawner creates entities straight in their archetype.
type spawner struct {
	world   *World
	table   *table
	typed   [maxArity]*component // those given a value
	columns [maxArity]*column    // of those
	offsets [maxArity]uintptr    // of those values in a buffer
	arity   int
	size    uintptr      // of all values in a buffer
	zeroed  []*component // the others
}

func newSpawner(extra []AnyComponent, typed ...*component) spawner {
	all := slices.Clone(typed)
	for _, c := range extra {
		all = append(all, c.untyped())
	}
	w := mustBeDistinct("spawner", all)
	if w.shared {
		panic(fmt.Errorf("ecs: make the spawner of %s at set-up, not while the world is shared", all[0]))
	}
	s := spawner{world: w, table: w.tableFor(all), arity: len(typed)}
	s.table.kept = true
	for i, c := range all {
		if i < len(typed) {
			s.typed[i], s.columns[i], s.offsets[i] = c, c.byTable[s.table.id], s.size
			s.size += (uintptr(c.typ.Stride) + 7) &^ 7
		} else if c.typ.Stride > 0 {
			s.zeroed = append(s.zeroed, c)
		}
	}
	return s
}

// mustBeDistinct checks that components are different ones of one world, and
// returns that world.
func mustBeDistinct(user string, components []*component) *World {
	for i, c := range components {
		if c.world != components[0].world {
			panic(fmt.Errorf("ecs: a %s mixes %s and %s, which belong to different worlds", user, components[0], c))
		}
		if slices.Contains(components[:i], c) {
			panic(fmt.Errorf("ecs: a %s names %s twice", user, c))
		}
	}
	return components[0].world
}

func (s *spawner) zero(place, row uint32) {
	for _, c := range s.zeroed {
		clear(c.typ.Memory(c.cell(place, row), 1))
	}
}

// reserve makes room for n more entities.
func (s *spawner) reserve(n int) {
	if w := s.world; w.loops == 0 && n > 0 {
		if n > maxEntities-w.Count() {
			panic(fmt.Errorf("ecs: spawning %d entities would pass the limit of %d", n, maxEntities))
		}
		if w.lent[s.table.id] == 0 {
			s.table.reserve(len(s.table.entities) + n)
		}
		w.slots = slices.Grow(w.slots, max(0, n-len(w.free.handles)))
	}
}

// record buffers a spawn and returns room for its values.
func (s *spawner) record(b *Buffer, e Entity) unsafe.Pointer {
	return b.record(change{action: spawnEntity, entity: e, spawner: s}, s.size)
}

// finish carries out a buffered spawn.
func (s *spawner) finish(e Entity, values unsafe.Pointer) {
	w := s.world
	var place, row uint32
	if e.IsZero() {
		_, place, row = w.create(s.table)
	} else {
		bare := w.locate(e)
		if bare == nil || w.tables[bare.place] != w.tables[0] { // an earlier change guessed the handle
			return
		}
		w.move(e, bare, w.tables[0], s.table)
		place, row = bare.place, bare.row
	}
	for i, c := range s.typed[:s.arity] {
		if c.typ.Stride > 0 {
			copyCell(c.cell(place, row), unsafe.Add(values, s.offsets[i]), uintptr(c.typ.Stride))
		}
	}
	s.zero(place, row)
}
