package lattice

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// Cell returns the cell that an entity is in, or false if it is not on the lattice.
func (l *Lattice) Cell(e ecs.Entity) (cell int, ok bool) {
	p, ok := l.places.Read(e)
	return int(p.Y)*l.Width + int(p.X), ok
}

// In appends the entities in a cell, in the order they came.
func (l *Lattice) In(found []ecs.Entity, cell int) []ecs.Entity {
	if e := l.first.Get(cell); l.world.Alive(e) {
		found = append(found, e)
	}
	if l.more != nil {
		for _, e := range l.lists.All(l.more.Get(cell)) {
			if l.world.Alive(e) {
				found = append(found, e)
			}
		}
	}
	return found
}

// IsEmpty reports whether no entity is in a cell.
func (l *Lattice) IsEmpty(cell int) bool {
	return !l.world.Alive(l.first.Get(cell)) && (l.more == nil || len(l.In(make([]ecs.Entity, 0, usualCells), cell)) == 0)
}

// guesses is the fewest random cells that are tried before the empty ones are counted.
const guesses = 64

// RandomEmpty returns an empty cell, each equally likely, or false if there is none.
// It takes constant time unless nearly all cells are taken.
func (l *Lattice) RandomEmpty(r *rng.Rand) (cell int, ok bool) {
	if l.more == nil && l.places.Count() == l.Cells() {
		return 0, false
	}
	for range max(guesses, l.Cells()/4) {
		if cell = r.IntN(l.Cells()); l.IsEmpty(cell) {
			return cell, true
		}
	}
	cell = r.Weighted(l.Cells(), func(cell int) int64 {
		if l.IsEmpty(cell) {
			return 1
		}
		return 0
	})
	return max(cell, 0), cell >= 0
}

// RandomIn returns one of the entities in a cell, each equally likely, or false if it is empty.
func (l *Lattice) RandomIn(r *rng.Rand, cell int) (ecs.Entity, bool) {
	all := l.In(make([]ecs.Entity, 0, usualCells), cell)
	if len(all) == 0 {
		return ecs.Entity{}, false
	}
	return all[r.IntN(len(all))], true
}

// Neighbours appends the entities in the neighbourhood of an entity's cell, in the order
// of [Shape.Around]. Those in the same cell are not among them.
func (l *Lattice) Neighbours(found []ecs.Entity, e ecs.Entity, n Neighbourhood) []ecs.Entity {
	if p, ok := l.places.Read(e); ok {
		for _, cells := range l.runs(make([]run, 0, usualRuns), int(p.X), int(p.Y), n) {
			for cell := cells.first; cell < cells.end; cell++ {
				found = l.In(found, cell)
			}
		}
	}
	return found
}

// CountNeighbours returns how many of an entity's [Lattice.Neighbours] have a component
// with some value.
func CountNeighbours[T comparable](l *Lattice, e ecs.Entity, n Neighbourhood, c *ecs.Component[T], value T) (count int) {
	p, ok := l.places.Read(e)
	if !ok {
		return 0
	}
	if l.more == nil {
		for _, r := range l.runs(make([]run, 0, usualRuns), int(p.X), int(p.Y), n) {
			count += ecs.CountInCells(l.first, r.first, r.end, c, value)
		}
		return count
	}
	for _, other := range l.Neighbours(make([]ecs.Entity, 0, usualCells), e, n) {
		if theirs, ok := c.Read(other); ok && theirs == value {
			count++
		}
	}
	return count
}
