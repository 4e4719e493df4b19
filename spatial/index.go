package spatial

import (
	"errors"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// An Index is a [Grid] that follows a component by itself. Each query answers for
// the world as it is, after any move, spawn, destroy or restore. In a split loop,
// that is the world as the loop found it.
//
// A query first compares the positions to which the running system holds writable
// pointers. So where a system queries often, it should take positions with
// [ecs.ReadOnly] and [ecs.Component.Read], and write them with [Index.Move] or in a split loop.
type Index struct {
	grid  *ecs.Derived[*Grid]
	torus *Torus // nil if the space does not wrap around
	mover mover  // nil unless the component is a position
}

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
	x := f.start(position, bounds, cellSize, filters)
	x.mover = vectorFollower[T]{f}
	return x
}

// A mover writes an entity's position to both the component and the grid.
type mover interface {
	move(e ecs.Entity, position fixed.Vec2) bool
}

type vectorFollower[T vector] struct{ *follower[T] }

func (f vectorFollower[T]) move(e ecs.Entity, position fixed.Vec2) bool {
	var value [1]T
	fixed.Vecs(value[:])[0] = position
	ok, seen := ecs.SetSeen(f.watcher, f.component, e, value[0])
	if seen {
		f.grid.Move(e, position)
	}
	return ok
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

	grid      *Grid
	component *ecs.Component[T]
	members   *ecs.Query1[T]
	watcher   *ecs.Watcher
	whole     bool // false until the first update, and after one that panicked
}

func (f *follower[T]) start(c *ecs.Component[T], bounds Box, cellSize fixed.Num, filters []ecs.Filter) *Index {
	g := NewGrid(bounds, cellSize)
	f.grid, f.component, f.watcher = g, c, ecs.Watch(c, filters...)
	f.members = ecs.NewQuery1(c, append([]ecs.Filter{ecs.ReadOnly(c)}, filters...)...)
	return &Index{grid: ecs.Derive(func(current **Grid) {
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

// Move sets an entity's position component, wrapped around if the space is a torus, and
// returns false if it has none. Between queries it is much faster than any other write.
// It panics for an index from [NewIndexFunc].
func (x *Index) Move(e ecs.Entity, position fixed.Vec2) bool {
	if x.mover == nil {
		panic(errors.New("spatial: this index computes its positions, so it cannot move an entity; write the component instead"))
	}
	return x.mover.move(e, x.wrap(position))
}

func (x *Index) wrap(p fixed.Vec2) fixed.Vec2 {
	if x.torus != nil {
		return x.torus.Wrap(p)
	}
	return p
}

// InCell is [Grid.InCell].
func (x *Index) InCell(found []Entry, point fixed.Vec2) []Entry {
	start, within := len(found), x.wrap(point)
	found = x.current().InCell(found, within)
	translate(found[start:], within, point)
	return found
}

// InBox is [Grid.InBox].
func (x *Index) InBox(found []Entry, box Box) []Entry {
	if x.torus != nil {
		return sortFrom(x.torus.inBox(x.current(), found, box), len(found))
	}
	return x.current().InBox(found, box)
}

// InRadius is [Grid.InRadius].
func (x *Index) InRadius(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	return sortFrom(x.inRadius(found, centre, radius), len(found))
}

// InRadiusUnsorted is [Grid.InRadiusUnsorted]. Check mode reverses the order, so the doctor
// finds rules that depend on it.
func (x *Index) InRadiusUnsorted(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	start := len(found)
	found = x.inRadius(found, centre, radius)
	if x.grid.Checking() {
		slices.Reverse(found[start:])
	}
	return found
}

func (x *Index) inRadius(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	if x.torus != nil {
		return x.torus.inRadius(x.current(), found, centre, radius)
	}
	return x.current().InRadiusUnsorted(found, centre, radius)
}

// Nearest is [Grid.Nearest].
func (x *Index) Nearest(point fixed.Vec2, within fixed.Num, accept func(ecs.Entity) bool) (Entry, bool) {
	if x.torus != nil {
		return x.torus.nearest(x.current(), point, within, accept)
	}
	return x.current().Nearest(point, within, accept)
}
