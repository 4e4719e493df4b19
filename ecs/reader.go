package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/isotick/isotick/internal/suggest"
)

// A Reader reads a world and cannot change it: all it returns is a copy. Views
// and autopilots get one. The Read functions look a part up by name, which is
// slow, and panic if it is missing or has another type; call them once and
// keep what they return.
type Reader struct{ world *World }

// Reader returns a reader of the world as it is now and later.
func (w *World) Reader() Reader { return Reader{w} }

// Alive reports whether e exists.
func (r Reader) Alive(e Entity) bool { return r.world.Alive(e) }

// Count returns how many entities exist.
func (r Reader) Count() int { return r.world.Count() }

// Epoch is [World.Epoch].
func (r Reader) Epoch() uint64 { return r.world.Epoch() }

// Handle looks up the handle that a part was registered with, such as a
// *[Component], for code that did not register it: a test that arranges a
// scene. It panics if the part is missing or H is not its handle's type.
func Handle[H any](w *World, name string) H {
	about := w.Reader().mustFind(name)
	handle, ok := about.handle.(H)
	if !ok {
		panic(about.wrongHandle(reflect.TypeFor[H]()))
	}
	return handle
}

//go:noinline
func (d *described) wrongHandle(asked reflect.Type) error {
	return fmt.Errorf("ecs: the handle of %s is a %T, not a %s", d, d.handle, asked)
}

// handleOf returns the typed handle of a part.
func handleOf[H, T any](r Reader, name string, kind Kind) H {
	about := r.mustFind(name)
	handle, ok := about.handle.(H)
	if !ok {
		panic(about.wrongReader(kind, reflect.TypeFor[T]()))
	}
	return handle
}

//go:noinline
func (d *described) wrongReader(kind Kind, asked reflect.Type) error {
	return fmt.Errorf("ecs: %s of %s cannot be read as %s of %s", d, d.typ.Go(), kind, asked)
}

func (r Reader) mustFind(name string) *described {
	p, err := r.find(name)
	if err != nil {
		panic(err)
	}
	return p.about()
}

func (r Reader) find(name string) (part, error) {
	if p := r.world.part(name); p != nil {
		return p, nil
	}
	var names []string
	for _, p := range r.world.parts {
		names = append(names, p.about().name)
	}
	return nil, fmt.Errorf("ecs: the world has no part %.64q; %s", name, suggest.Hint(name, names))
}

// A ComponentReader reads one component.
type ComponentReader[T any] struct{ c *component }

// ReadComponent looks up a component.
func ReadComponent[T any](r Reader, name string) ComponentReader[T] {
	return ComponentReader[T]{&handleOf[*Component[T], T](r, name, KindComponent).component}
}

// Get returns e's component, or false if e is stale or lacks it.
func (r ComponentReader[T]) Get(e Entity) (value T, ok bool) {
	if cell := r.c.find(e); cell != nil {
		return *(*T)(cell), true
	}
	return value, false
}

// Count returns how many entities have the component.
func (r ComponentReader[T]) Count() int { return r.c.Count() }

// All yields every entity that has the component, in the order of iteration.
func (r ComponentReader[T]) All() iter.Seq2[Entity, T] {
	return func(yield func(Entity, T) bool) {
		for e, cell := range r.c.all() {
			if !yield(e, *(*T)(cell)) {
				return
			}
		}
	}
}

// A ResourceReader reads one resource.
type ResourceReader[T any] struct{ value *T }

// ReadResource looks up a resource.
func ReadResource[T any](r Reader, name string) ResourceReader[T] {
	return ResourceReader[T]{handleOf[*Resource[T], T](r, name, KindResource).current}
}

// Get returns the value.
func (r ResourceReader[T]) Get() T { return *r.value }

// A ListsReader reads one set of lists.
type ListsReader[T any] struct{ lists *Lists[T] }

// ReadLists looks up a set of lists.
func ReadLists[T any](r Reader, name string) ListsReader[T] {
	return ListsReader[T]{handleOf[*Lists[T], T](r, name, KindLists)}
}

// Len is [Lists.Len].
func (r ListsReader[T]) Len(l List[T]) int { return r.lists.Len(l) }

// At is [Lists.At].
func (r ListsReader[T]) At(l List[T], i int) T { return r.lists.At(l, i) }

// All is [Lists.All].
func (r ListsReader[T]) All(l List[T]) iter.Seq2[int, T] { return r.lists.All(l) }

// A GridReader reads one grid.
type GridReader[T any] struct{ grid *Grid[T] }

// ReadGrid looks up a grid.
func ReadGrid[T any](r Reader, name string) GridReader[T] {
	return GridReader[T]{handleOf[*Grid[T], T](r, name, KindGrid)}
}

// Get is [Grid.Get].
func (r GridReader[T]) Get(index int) T { return r.grid.cells[index] }

// Size is [Grid.Size].
func (r GridReader[T]) Size() (width, height int) { return r.grid.Size() }

// Index is [Grid.Index].
func (r GridReader[T]) Index(x, y int) (int, bool) { return r.grid.Index(x, y) }

// XY is [Grid.XY].
func (r GridReader[T]) XY(index int) (x, y int) { return r.grid.XY(index) }

// Stamp is [Grid.Stamp].
func (r GridReader[T]) Stamp() uint64 { return r.grid.Stamp() }

// ChangedSince is [Grid.ChangedSince].
func (r GridReader[T]) ChangedSince(stamp uint64, indices []int) ([]int, bool) {
	return r.grid.ChangedSince(stamp, indices)
}

// ReadAsset returns a copy of an asset.
func ReadAsset[T any](r Reader, name string) []T {
	return slices.Clone(handleOf[[]T, T](r, name, KindAsset))
}
