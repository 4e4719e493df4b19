package ecs

import "unsafe"

// CountFunc returns how many entities have the component with a value that passes a test.
func (c *Component[T]) CountFunc(test func(T) bool) (n int) {
	for _, cell := range c.all() {
		if test(*(*T)(cell)) {
			n++
		}
	}
	return n
}

// CountInCells returns how many of the entities in a grid's cells, from one index up to
// another, have a component with some value. Stale and zero entities do not count, and
// cost no mispredicted branch.
func CountInCells[T comparable](g *Grid[Entity], from, to int, c *Component[T], value T) (n int) {
	c.mustNotBeClaimed()
	slots, places := c.world.slots, c.cells
	for _, e := range g.cells[from:to] {
		if uint(e.entityIndex) < uint(len(slots)) {
			s := &slots[e.entityIndex]
			if data := places[s.place].data; data != nil {
				n += oneIf(s.generation == e.generation) & oneIf(*(*T)(unsafe.Add(data, uintptr(s.row)*unsafe.Sizeof(value))) == value)
			}
		}
	}
	return n
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
