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
type Index struct{ grid *ecs.Derived[*Grid] }

// vector is a type that [fixed.Vecs] takes.
type vector interface {
	~struct{ X, Y fixed.Num } | ~struct{ fixed.Vec2 }
}

// NewIndex returns an index of the entities that have a position and pass the
// filters, such as [ecs.With]. The bounds and the cell size are those of
// [NewGrid]. Make it once, at setup.
func NewIndex[T vector](position *ecs.Component[T], bounds Box, cellSize fixed.Num, filters ...ecs.Filter) *Index {
	f := &follower[T]{vectors: fixed.Vecs[T]}
	f.place = func(value T) (fixed.Vec2, bool) { return fixed.Vecs([]T{value})[0], true }
	return f.start(position, bounds, cellSize, filters)
}

// NewIndexFunc is [NewIndex] for any component. The function returns an entity's
// position, or false to leave it out. It must depend on nothing but its argument
// and constants.
func NewIndexFunc[T any](c *ecs.Component[T], place func(T) (fixed.Vec2, bool), bounds Box, cellSize fixed.Num, filters ...ecs.Filter) *Index {
	return (&follower[T]{place: place}).start(c, bounds, cellSize, filters)
}

// refillRatio is how many entities can be refilled in the time that one takes apart.
const refillRatio = 4

// A follower keeps a grid equal to a component.
type follower[T any] struct {
	place   func(T) (fixed.Vec2, bool)
	vectors func([]T) []fixed.Vec2 // nil unless the values are positions themselves

	component *ecs.Component[T]
	members   *ecs.Query1[T]
	watcher   *ecs.Watcher
	whole     bool // false until the first update, and after one that panicked
}

func (f *follower[T]) start(c *ecs.Component[T], bounds Box, cellSize fixed.Num, filters []ecs.Filter) *Index {
	g := NewGrid(bounds, cellSize)
	f.component, f.watcher = c, ecs.Watch(c, filters...)
	f.members = ecs.NewQuery1(c, append([]ecs.Filter{ecs.ReadOnly(c)}, filters...)...)
	return &Index{ecs.Derive(func(current **Grid) {
		*current = g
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
		f.updateAll(g)
	}
	f.whole = true
}

func (f *follower[T]) updateOne(g *Grid, e ecs.Entity) {
	if f.members.Matches(e) {
		value, _ := f.component.Read(e)
		if position, ok := f.place(value); ok {
			g.Insert(e, position)
			return
		}
	}
	g.Remove(e)
}

func (f *follower[T]) updateAll(g *Grid) {
	r := g.beginRefill()
	defer r.end() // which leaves the grid sound if place panics
	for entities, columns := range f.members.Columns() {
		if f.vectors != nil {
			r.add(entities, f.vectors(columns.Get()))
			continue
		}
		for i, value := range columns.Get() {
			if position, ok := f.place(value); ok {
				r.add(entities[i:i+1], []fixed.Vec2{position})
			}
		}
	}
}

func (x *Index) current() *Grid { return *x.grid.Get() }

// Len returns how many entities the index holds.
func (x *Index) Len() int { return x.current().Len() }

// InCell is [Grid.InCell].
func (x *Index) InCell(found []Entry, point fixed.Vec2) []Entry {
	return x.current().InCell(found, point)
}

// InBox is [Grid.InBox].
func (x *Index) InBox(found []Entry, box Box) []Entry { return x.current().InBox(found, box) }

// InRadius is [Grid.InRadius].
func (x *Index) InRadius(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	return x.current().InRadius(found, centre, radius)
}

// Nearest is [Grid.Nearest].
func (x *Index) Nearest(point fixed.Vec2, within fixed.Num, accept func(ecs.Entity) bool) (Entry, bool) {
	return x.current().Nearest(point, within, accept)
}
