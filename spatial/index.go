package spatial

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// An Index is a [Grid] that follows a component by itself. Each query answers for
// the world as it is, after any move, spawn, destroy or restore. In a split loop,
// that is the world as the loop found it.
//
// A query first compares the positions to which the running system holds writable
// pointers. So where a system queries often, it should take positions with
// [ecs.ReadOnly] and [ecs.Component.Read], or write them in a split loop.
type Index struct{ grid *ecs.Derived[Grid] }

// vector is a type that [fixed.Vecs] takes.
type vector interface {
	~struct{ X, Y fixed.Num } | ~struct{ fixed.Vec2 }
}

// NewIndex returns an index of the entities that have a position and pass the
// filters, such as [ecs.With]. The bounds and the cell size are those of
// [NewGrid]. Make it once, at set-up.
func NewIndex[T vector](position *ecs.Component[T], bounds Box, cellSize fixed.Num, filters ...ecs.Filter) *Index {
	return newIndex(position, bounds, cellSize, filters, func(g *Grid, entities []ecs.Entity, values []T) {
		g.InsertMany(entities, fixed.Vecs(values))
	})
}

// NewIndexFunc is [NewIndex] for any component. The function returns an entity's
// position, or false to leave it out. It must depend on nothing but its argument
// and constants.
func NewIndexFunc[T any](c *ecs.Component[T], place func(T) (fixed.Vec2, bool), bounds Box, cellSize fixed.Num, filters ...ecs.Filter) *Index {
	return newIndex(c, bounds, cellSize, filters, func(g *Grid, entities []ecs.Entity, values []T) {
		for i, e := range entities {
			if position, ok := place(values[i]); ok {
				g.Insert(e, position)
			} else {
				g.Remove(e)
			}
		}
	})
}

// refillRatio is how many entities can be inserted in bulk in the time of one apart.
const refillRatio = 4

// A follower keeps a grid equal to a component.
type follower[T any] struct {
	component *ecs.Component[T]
	members   *ecs.Query1[T]
	watcher   *ecs.Watcher
	insert    func(*Grid, []ecs.Entity, []T)
	whole     bool // false until the first update, and after one that panicked

	// The arguments of insert for one entity.
	entity [1]ecs.Entity
	value  [1]T
}

func newIndex[T any](c *ecs.Component[T], bounds Box, cellSize fixed.Num, filters []ecs.Filter, insert func(*Grid, []ecs.Entity, []T)) *Index {
	empty := NewGrid(bounds, cellSize)
	f := &follower[T]{
		component: c,
		members:   ecs.NewQuery1(c, append([]ecs.Filter{ecs.ReadOnly(c)}, filters...)...),
		watcher:   ecs.Watch(c, filters...),
		insert:    insert,
	}
	return &Index{ecs.Derive(func(g *Grid) {
		if g.heads == nil {
			*g = *empty
		}
		f.update(g)
	}, f.watcher)}
}

func (f *follower[T]) update(g *Grid) {
	changed, whole := f.watcher.Changed(), f.whole
	f.whole = false
	if whole && len(changed)*refillRatio < f.members.Count() {
		for _, e := range changed {
			f.updateOne(g, e)
		}
	} else {
		g.Clear()
		for entities, columns := range f.members.Columns() {
			f.insert(g, entities, columns.Get())
		}
	}
	f.whole = true
}

func (f *follower[T]) updateOne(g *Grid, e ecs.Entity) {
	if !f.members.Matches(e) {
		g.Remove(e)
		return
	}
	f.entity[0] = e
	f.value[0], _ = f.component.Read(e)
	f.insert(g, f.entity[:], f.value[:])
}

// Len returns how many entities the index holds.
func (x *Index) Len() int { return x.grid.Get().Len() }

// InCell is [Grid.InCell].
func (x *Index) InCell(found []Entry, point fixed.Vec2) []Entry {
	return x.grid.Get().InCell(found, point)
}

// InBox is [Grid.InBox].
func (x *Index) InBox(found []Entry, box Box) []Entry { return x.grid.Get().InBox(found, box) }

// InRadius is [Grid.InRadius].
func (x *Index) InRadius(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	return x.grid.Get().InRadius(found, centre, radius)
}

// Nearest is [Grid.Nearest].
func (x *Index) Nearest(point fixed.Vec2, within fixed.Num, accept func(ecs.Entity) bool) (Entry, bool) {
	return x.grid.Get().Nearest(point, within, accept)
}
