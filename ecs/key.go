package ecs

// A ComponentKey names a component and fixes its type. Declare it once, as a
// constant that rules, views and tests share:
//
//	const Health ecs.ComponentKey[int32] = "health"
//
// The other kinds of part have keys with the same methods. In and Handle look the
// part up by name, so call them outside a loop. They panic if it is not registered.
type ComponentKey[T any] string

// Register adds the component to a world, as the function [Register] does.
func (k ComponentKey[T]) Register(w *World) *Component[T] { return Register[T](w, string(k)) }

// In returns a reader of the component, for a view or an autopilot.
func (k ComponentKey[T]) In(r Reader) ComponentReader[T] { return ReadComponent[T](r, string(k)) }

// Handle returns what Register returned, as for a test that arranges a scene.
func (k ComponentKey[T]) Handle(w *World) *Component[T] { return Handle[*Component[T]](w, string(k)) }

// A ResourceKey is a [ComponentKey] for a resource.
type ResourceKey[T any] string

// Register adds the resource to a world, as [RegisterResource] does.
func (k ResourceKey[T]) Register(w *World, value T) *Resource[T] {
	return RegisterResource(w, string(k), value)
}

// In returns a reader of the resource.
func (k ResourceKey[T]) In(r Reader) ResourceReader[T] { return ReadResource[T](r, string(k)) }

// Handle returns what Register returned.
func (k ResourceKey[T]) Handle(w *World) *Resource[T] { return Handle[*Resource[T]](w, string(k)) }

// A ListsKey is a [ComponentKey] for a set of lists.
type ListsKey[T any] string

// Register adds the set to a world, as [RegisterLists] does.
func (k ListsKey[T]) Register(w *World) *Lists[T] { return RegisterLists[T](w, string(k)) }

// In returns a reader of the lists.
func (k ListsKey[T]) In(r Reader) ListsReader[T] { return ReadLists[T](r, string(k)) }

// Handle returns what Register returned.
func (k ListsKey[T]) Handle(w *World) *Lists[T] { return Handle[*Lists[T]](w, string(k)) }

// A GridKey is a [ComponentKey] for a grid.
type GridKey[T any] string

// Register adds the grid to a world, as [RegisterGrid] does.
func (k GridKey[T]) Register(w *World, width, height int) *Grid[T] {
	return RegisterGrid[T](w, string(k), width, height)
}

// In returns a reader of the grid.
func (k GridKey[T]) In(r Reader) GridReader[T] { return ReadGrid[T](r, string(k)) }

// Handle returns what Register returned.
func (k GridKey[T]) Handle(w *World) *Grid[T] { return Handle[*Grid[T]](w, string(k)) }

// An AssetKey is a [ComponentKey] for a table of constants.
type AssetKey[T any] string

// Register adds the table to a world, as [RegisterAsset] does.
func (k AssetKey[T]) Register(w *World, values []T) { RegisterAsset(w, string(k), values) }

// In returns a copy of the table.
func (k AssetKey[T]) In(r Reader) []T { return ReadAsset[T](r, string(k)) }

// A RelationKey is a [ComponentKey] for a relation.
type RelationKey string

// Register adds the relation to a world, as [RegisterRelation] does.
func (k RelationKey) Register(w *World, options RelationOptions) *Relation {
	return RegisterRelation(w, string(k), options)
}

// In returns a reader of the relation.
func (k RelationKey) In(r Reader) RelationReader { return ReadRelation(r, string(k)) }

// Handle returns what Register returned.
func (k RelationKey) Handle(w *World) *Relation { return Handle[*Relation](w, string(k)) }
