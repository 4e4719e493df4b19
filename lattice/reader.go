package lattice

import "github.com/isotick/isotick/ecs"

// A Reader reads a lattice, for a view or an autopilot.
type Reader struct {
	Width, Height int
	places        ecs.ComponentReader[place]
}

// In returns a reader of the lattice. It panics if that is not registered.
func (k Key) In(r ecs.Reader) Reader {
	width, height := ecs.ReadGrid[ecs.Entity](r, string(k)+".first").Size()
	return Reader{width, height, ecs.ReadComponent[place](r, string(k))}
}

// XY returns the column and the row that an entity is in, or false if it is not on the lattice.
func (r Reader) XY(e ecs.Entity) (x, y int, ok bool) {
	p, ok := r.places.Get(e)
	return int(p.X), int(p.Y), ok
}
