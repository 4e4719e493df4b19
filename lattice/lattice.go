package lattice

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// A Lattice keeps which cell each of some entities is in. All of it is world state.
// An entity that is destroyed leaves its cell.
type Lattice struct {
	Shape
	world  *ecs.World
	places *ecs.Component[place]
	// A cell's entities are its first and then those of its list, in the order they came.
	first *ecs.Grid[ecs.Entity]
	more  *ecs.Grid[ecs.List[ecs.Entity]] // nil in an exclusive lattice
	lists *ecs.Lists[ecs.Entity]
}

// A place is the component of an entity on a lattice.
type place struct{ X, Y int32 }

// A Key names a lattice, as an [ecs.ComponentKey] names a component.
type Key string

// Register adds a lattice in which a cell holds any number of entities. It panics if
// the name is taken, if the shape is too large for an [ecs.Grid], or on engine revision 1.
func (k Key) Register(w *ecs.World, shape Shape) *Lattice {
	l := k.RegisterExclusive(w, shape)
	l.more = ecs.RegisterGrid[ecs.List[ecs.Entity]](w, string(k)+".more", shape.Width, shape.Height)
	l.lists = ecs.RegisterLists[ecs.Entity](w, string(k)+".lists")
	return l
}

// RegisterExclusive is Register for a lattice in which a cell holds one entity at most.
func (k Key) RegisterExclusive(w *ecs.World, shape Shape) *Lattice {
	if w.Revision() == 1 {
		panic(fmt.Errorf("lattice: %q needs engine revision 2", string(k)))
	}
	return &Lattice{
		Shape: shape, world: w,
		places: ecs.Register[place](w, string(k)),
		first:  ecs.RegisterGrid[ecs.Entity](w, string(k)+".first", shape.Width, shape.Height),
	}
}

// Put moves an entity into a cell, from wherever it was. It returns false and changes
// nothing if the entity is stale, or if the lattice is exclusive and another has the cell.
// The first Put of an entity is a structural change.
func (l *Lattice) Put(e ecs.Entity, cell int) bool {
	x, y := l.XY(cell)
	from, placed := l.Cell(e)
	switch {
	case placed && from == cell:
		return true
	case !l.world.Alive(e) || l.more == nil && !l.IsEmpty(cell):
		return false
	case placed:
		l.replace(from, e, ecs.Entity{})
	}
	l.places.Add(e, place{int32(x), int32(y)})
	l.replace(cell, ecs.Entity{}, e)
	return true
}

// Remove takes an entity off the lattice. It returns false if it was not on it.
func (l *Lattice) Remove(e ecs.Entity) bool {
	cell, ok := l.Cell(e)
	if ok {
		l.places.Remove(e)
		l.replace(cell, e, ecs.Entity{})
	}
	return ok
}

// replace takes one entity out of a cell and adds another; either may be zero. It also
// drops those that have been destroyed, which readers pass over until then.
func (l *Lattice) replace(cell int, leaving, coming ecs.Entity) {
	if l.more == nil {
		l.first.Set(cell, coming)
		return
	}
	all := slices.DeleteFunc(l.In(make([]ecs.Entity, 0, usualCells), cell), func(e ecs.Entity) bool { return e == leaving })
	if !coming.IsZero() || len(all) == 0 {
		all = append(all, coming)
	}
	l.first.Set(cell, all[0])
	more := l.more.Get(cell)
	if len(all) == 1 {
		l.lists.Free(more)
		l.more.Set(cell, ecs.List[ecs.Entity]{})
		return
	}
	if more.IsZero() {
		more = l.lists.New(ecs.Entity{})
		l.more.Set(cell, more)
	}
	copy(l.lists.Resize(more, len(all)-1), all[1:])
}

// PutAnywhere moves an entity to a random empty cell. It returns false and changes
// nothing if there is none, or if the entity is stale.
func (l *Lattice) PutAnywhere(r *rng.Rand, e ecs.Entity) bool {
	cell, ok := l.RandomEmpty(r)
	return ok && l.Put(e, cell)
}

// Walk moves an entity to a random cell of its neighbourhood, which in an exclusive
// lattice is an empty one, and returns the cell that it is then in. If there is no
// such cell it stays. Walk panics if the entity is not on the lattice.
func (l *Lattice) Walk(r *rng.Rand, e ecs.Entity, n Neighbourhood) int {
	from, ok := l.Cell(e)
	if !ok {
		panic(fmt.Errorf("lattice: %s cannot walk on %q, because it has not been put there", e, l.places.Name()))
	}
	cells := l.Around(make([]int, 0, usualCells), from, n)
	if l.more == nil {
		cells = slices.DeleteFunc(cells, func(cell int) bool { return !l.IsEmpty(cell) })
	}
	if len(cells) == 0 {
		return from
	}
	to := cells[r.IntN(len(cells))]
	l.Put(e, to)
	return to
}
