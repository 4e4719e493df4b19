package spatial

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A Torus is a rectangle from (0, 0) up to Size, whose opposite edges are joined.
// What leaves it on one side comes back on the other.
type Torus struct{ Size fixed.Vec2 }

// longestSide keeps a point in range when it is moved by a whole side.
const longestSide = 1 << 29

// Wrap returns the point within the rectangle that is the same as p.
func (t Torus) Wrap(p fixed.Vec2) fixed.Vec2 {
	return fixed.Vec2{X: wrap(p.X, t.Size.X), Y: wrap(p.Y, t.Size.Y)}
}

func wrap(x, side fixed.Num) fixed.Num {
	if x.Sign() >= 0 && x.Less(side) {
		return x
	}
	if side.Sign() <= 0 {
		panic(fmt.Errorf("spatial: a side of the torus is %s, but must be positive", side))
	}
	rest := x.Raw() % side.Raw()
	return fixed.Raw(rest + rest>>63&side.Raw())
}

// Offset returns the shortest displacement from one point to another. Of two that are
// equally short, it takes the one toward lower coordinates.
func (t Torus) Offset(from, to fixed.Vec2) fixed.Vec2 {
	half := fixed.Vec2{X: fixed.Raw(t.Size.X.Raw() / 2), Y: fixed.Raw(t.Size.Y.Raw() / 2)}
	return t.Wrap(t.Wrap(to).Sub(t.Wrap(from)).Add(half)).Sub(half)
}

// NewTorusIndex is [NewIndex] for a space that wraps around. Its queries reach across
// the edges. They give each position as it is seen from the query, which may be
// outside the rectangle, so subtracting the centre gives the true offset.
// It panics unless each side is positive and at most 2²⁹.
func NewTorusIndex[T vector](position *ecs.Component[T], torus Torus, cellSize fixed.Num, filters ...ecs.Filter) *Index {
	if size := torus.Size; size.X.Min(size.Y).Sign() <= 0 || fixed.Int(longestSide).Less(size.X.Max(size.Y)) {
		panic(fmt.Errorf("spatial: the torus has the size %s, but each side must be positive and at most %d", size, longestSide))
	}
	f := &follower[T]{place: func(value T) (fixed.Vec2, bool) { return torus.Wrap(fixed.Vecs([]T{value})[0]), true }}
	x := f.start(position, Box{Max: torus.Size}, cellSize, filters)
	x.torus, x.mover = &torus, vectorFollower[T]{f}
	return x
}

// images returns a point within the rectangle, and its copies beyond the two edges
// that are farther from it. Every entry is nearest to one of the four.
func (t *Torus) images(p fixed.Vec2) [4]fixed.Vec2 {
	p = t.Wrap(p)
	beyond := func(x, side fixed.Num) fixed.Num {
		if x.Raw() < side.Raw()/2 {
			return x.Add(side)
		}
		return x.Sub(side)
	}
	x, y := beyond(p.X, t.Size.X), beyond(p.Y, t.Size.Y)
	return [4]fixed.Vec2{p, {X: x, Y: p.Y}, {X: p.X, Y: y}, {X: x, Y: y}}
}

func (t *Torus) inRadius(g *Grid, found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	width, height, r := t.Size.X.Raw(), t.Size.Y.Raw(), radius.Raw()
	if x, y := centre.X.Raw(), centre.Y.Raw(); r < 0 || min(x, y) >= r && min(width-x, height-y) > r {
		return g.InRadiusUnsorted(found, centre, radius)
	}
	if r >= min(width, height)/2 { // the circle overlaps itself
		for i := range g.nodes {
			if offset := t.Offset(centre, g.nodes[i].Position); !squareOf(r).less(squaredDistance(offset, fixed.Vec2{})) {
				found = append(found, Entry{g.nodes[i].Entity, centre.Add(offset)})
			}
		}
		return found
	}
	images := t.images(centre)
	for i := range images {
		if x, y := images[i].X.Raw(), images[i].Y.Raw(); x+r >= 0 && x-r < width && y+r >= 0 && y-r < height {
			start := len(found)
			found = g.InRadiusUnsorted(found, images[i], radius)
			translate(found[start:], images[i], centre)
		}
	}
	return found
}

// translate moves entries by the displacement from one point to another.
func translate(entries []Entry, from, to fixed.Vec2) {
	if from == to {
		return
	}
	for i := range entries {
		entries[i].Position = entries[i].Position.Sub(from).Add(to)
	}
}

// inBox gives an entry that is in the box several times at its lowest coordinates.
func (t *Torus) inBox(g *Grid, found []Entry, box Box) []Entry {
	if box.empty() {
		return found
	}
	reach := func(low, high, side fixed.Num) fixed.Num {
		return fixed.Raw(int64(min(uint64(high.Raw()-low.Raw()), uint64(side.Raw()-1))))
	}
	size := fixed.Vec2{X: reach(box.Min.X, box.Max.X, t.Size.X), Y: reach(box.Min.Y, box.Max.Y, t.Size.Y)}
	for _, back := range [4]fixed.Vec2{{}, {X: t.Size.X}, {Y: t.Size.Y}, t.Size} {
		corner, start := t.Wrap(box.Min).Sub(back), len(found)
		found = g.gather(found, &area{Box: Box{corner, corner.Add(size)}})
		translate(found[start:], corner, box.Min)
	}
	return found
}

func (t *Torus) nearest(g *Grid, point fixed.Vec2, within fixed.Num, accept func(ecs.Entity) bool) (Entry, bool) {
	s := search{distance: squareOf(within.Raw())}
	for _, s.point = range t.images(point) {
		if entry, ok := g.Nearest(s.point, within, accept); ok {
			s.box = boxAround(s.point, within)
			s.consider(&node{Entry: entry}, nil)
			within = within.Min(entry.Position.Distance(s.point).Add(fixed.Raw(1)))
		}
	}
	if s.found {
		s.best.Position = point.Add(t.Offset(point, s.best.Position))
	}
	return s.best, s.found
}
