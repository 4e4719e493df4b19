package ecs

import (
	"bytes"
	"slices"
	"unsafe"
)

// Changes tells systems how a component differs between the start of the last tick
// and the start of this one. So each system sees each change once, whatever its
// place in the order, and what setup made is added in tick 0.
//
// It goes by values: a write that leaves a value as it was is no change. The earlier
// values are state, in a set of lists with the component's name and ".before", so a
// player who joins late sees the same changes as the host.
type Changes[T any] struct {
	component *Component[T]
	watcher   *Watcher
	store     *Lists[Change[T]] // has one list, by entity index

	added            []Entity
	changed, removed []Change[T]

	suspects []uint32 // entity indices
	packed   [2][]byte
	// These say what the list was when it was last brought up to date.
	epoch, version uint64
	ledger         *ledger
	length         int
}

// A Change is an entity with the value that it had at the start of the last tick.
type Change[T any] struct {
	Entity Entity
	Before T
}

// TrackChanges starts to track a component, at setup. That takes room for one
// value for each entity index, up to the highest that has had the component.
func TrackChanges[T any](c *Component[T]) *Changes[T] {
	x := &Changes[T]{component: c, store: registerLists[Change[T]](c.world, c.name+".before"), watcher: Watch(c)}
	c.world.tickBegins = append(c.world.tickBegins, x.update)
	return x
}

// Added returns the entities that gained the component, by rising index. Like the
// slices of Changed and Removed, it is good for the running tick and must not be changed.
func (x *Changes[T]) Added() []Entity { return x.added }

// Changed returns the entities whose value differs, by rising index.
func (x *Changes[T]) Changed() []Change[T] { return x.changed }

// Removed returns the entities that lost the component or were destroyed, by rising index.
func (x *Changes[T]) Removed() []Change[T] { return x.removed }

func (x *Changes[T]) update() {
	w, list := x.component.world, List[Change[T]]{0, 1}
	if len(x.store.heads) == 0 {
		x.store.New(Entity{})
	}
	x.added, x.changed, x.removed, x.suspects = x.added[:0], x.changed[:0], x.removed[:0], x.suspects[:0]
	for _, e := range x.watcher.Changed() {
		x.suspects = append(x.suspects, e.entityIndex)
	}
	if x.epoch != w.epoch {
		x.suspectRestored(x.store.Len(list))
	}
	slices.Sort(x.suspects)
	for _, index := range slices.Compact(x.suspects) {
		x.compare(list, index)
	}
	x.store.noteChanges(false)
	x.epoch, x.ledger, x.length = w.epoch, x.store.bodies[0].long, x.store.Len(list)
	if x.ledger != nil {
		x.version = x.ledger.version
	}
}

// suspectRestored adds the indices at which a restore may have changed the earlier
// values. The watcher knows only of the present ones.
func (x *Changes[T]) suspectRestored(length int) {
	suspect := func(from, to int) {
		for index := from; index < to; index++ {
			x.suspects = append(x.suspects, uint32(index))
		}
	}
	suspect(length, x.length)
	l := x.store.bodies[0].long
	if l == nil || l != x.ledger || !x.store.isLong(uint32(length)) {
		suspect(0, length)
		return
	}
	for b := range l.blocksFor(l.rows) {
		if l.blocks[b].version > x.version {
			suspect(l.span(b))
		}
	}
}

// compare notes how the entity at an index has changed, and remembers it as it is.
func (x *Changes[T]) compare(list List[Change[T]], index uint32) {
	var was, is Change[T]
	var before unsafe.Pointer
	if all := x.store.view(list); int(index) < len(all) {
		was, before = all[index], unsafe.Pointer(&all[index].Before)
	}
	if w := x.component.world; int(index) < len(w.slots) {
		e := Entity{index, w.slots[index].generation}
		if value, ok := x.component.Read(e); ok {
			is = Change[T]{e, value}
		}
	}
	switch {
	case was.Entity != is.Entity:
		if !was.Entity.IsZero() {
			x.removed = append(x.removed, was)
		}
		if !is.Entity.IsZero() {
			x.added = append(x.added, is.Entity)
		}
	case is.Entity.IsZero() || x.equal(before, x.component.find(is.Entity)):
		return
	default:
		x.changed = append(x.changed, was)
	}
	for x.store.Len(list) <= int(index) && x.store.Append(list, Change[T]{}) {
		continue
	}
	x.store.Set(list, int(index), is)
}

func (x *Changes[T]) equal(a, b unsafe.Pointer) bool {
	typ := x.component.typ
	return bytes.Equal(typ.Canonical(a, 1, &x.packed[0]), typ.Canonical(b, 1, &x.packed[1]))
}
