package ecs

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// A Prefab is a named bundle of components with their first values, and of
// children. It is a constant of the rules; the entities that it spawns are ordinary ones.
type Prefab struct {
	name     string
	spawner  spawner
	values   []prefabValue
	children []prefabChild
}

// An Ingredient is a piece of a prefab: a [Component.With], a [Relation.Child],
// or another *[Prefab], which stands for all of its own.
type Ingredient interface{ addToPrefab(*Prefab) }

type prefabValue struct {
	component *component
	value     unsafe.Pointer
}

type prefabChild struct {
	relation *Relation
	prefab   *Prefab
}

// With is the component with a value, for a prefab.
func (c *Component[T]) With(value T) Ingredient {
	return prefabValue{&c.component, unsafe.Pointer(&value)}
}

// Child is an entity that a prefab spawns beside its own, and links to that as a source.
func (r *Relation) Child(child *Prefab) Ingredient { return prefabChild{r, child} }

func (v prefabValue) addToPrefab(p *Prefab) {
	p.values = slices.DeleteFunc(p.values, func(other prefabValue) bool { return other.component == v.component })
	p.values = append(p.values, v)
}

func (c prefabChild) addToPrefab(p *Prefab) { p.children = append(p.children, c) }

func (p *Prefab) addToPrefab(to *Prefab) {
	for _, v := range p.values {
		v.addToPrefab(to)
	}
	to.children = append(to.children, p.children...)
}

// NewPrefab adds a prefab at setup. A later value of a component replaces an
// earlier one. It panics if the name is taken, or on engine revision 1.
func NewPrefab(w *World, name string, ingredients ...Ingredient) *Prefab {
	w.mustHaveRevision2("prefab", name)
	w.mustBeSetUp(fmt.Sprintf("prefab %q", name))
	if err := plain.CheckName(name); err != nil {
		panic(fmt.Errorf("ecs: prefab %q: %w", name, err))
	}
	at, taken := w.searchPrefabs(name)
	if taken {
		panic(fmt.Errorf("ecs: prefab %q: the name is taken", name))
	}
	p := &Prefab{name: name}
	for _, ingredient := range ingredients {
		ingredient.addToPrefab(p)
	}
	p.spawner = spawner{world: w, table: w.tableFor(p.components(w))}
	p.spawner.table.kept = true
	w.prefabs = slices.Insert(w.prefabs, at, p)
	return p
}

// components also checks that all of the prefab belongs to one world.
func (p *Prefab) components(w *World) (components []*component) {
	foreign := false
	for _, v := range p.values {
		components, foreign = append(components, v.component), foreign || v.component.world != w
	}
	for _, c := range p.children {
		foreign = foreign || c.relation.first.world != w || c.prefab.spawner.world != w
	}
	if foreign {
		panic(fmt.Errorf("ecs: prefab %q has an ingredient of another world", p.name))
	}
	return components
}

func (w *World) searchPrefabs(name string) (int, bool) {
	return slices.BinarySearchFunc(w.prefabs, name, func(p *Prefab, name string) int { return strings.Compare(p.name, name) })
}

// Prefab looks a prefab up by name, as a level or a table would give it.
func (w *World) Prefab(name string) (*Prefab, bool) {
	if at, found := w.searchPrefabs(name); found {
		return w.prefabs[at], true
	}
	return nil, false
}

// Name returns the name it was made with.
func (p *Prefab) Name() string { return p.name }

// Spawn creates an entity with the prefab's values, and then each child with its
// own children. Override a value afterwards, with Set or Get.
func (p *Prefab) Spawn() Entity {
	w := p.spawner.world
	w.mustOwnStructure()
	e, place, row := w.create(p.spawner.table)
	for _, v := range p.values {
		copyCell(v.component.cell(place, row), v.value, uintptr(v.component.typ.Stride))
	}
	for _, c := range p.children {
		c.relation.link(c.prefab.Spawn(), e)
	}
	return e
}
