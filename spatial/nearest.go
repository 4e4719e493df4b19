package spatial

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// Nearest returns the entry closest to a point among those at most within from
// it, or false if there is none. Distances are compared exactly, and a tie
// goes to the lowest [ecs.Entity.ID].
//
// If accept is not nil, only entities that it accepts count. It must change
// nothing and draw no numbers, because which entities it is asked about, and in
// which order, is not specified.
func (g *Grid) Nearest(point fixed.Vec2, within fixed.Num, accept func(ecs.Entity) bool) (Entry, bool) {
	if within.Sign() < 0 {
		return Entry{}, false
	}
	s := search{point: point, box: boxAround(point, within), distance: squareOf(within.Raw())}
	if !g.searchRings(&s, accept) {
		for i := range g.nodes {
			s.consider(&g.nodes[i], accept)
		}
	}
	return s.best, s.found
}

// A search holds the best entry so far.
type search struct {
	point    fixed.Vec2
	box      Box
	distance square // of the best entry, or else the greatest allowed
	best     Entry
	found    bool
}

func (s *search) consider(n *node, accept func(ecs.Entity) bool) {
	if !s.box.holds(n.Position) {
		return
	}
	distance := squaredDistance(s.point, n.Position)
	if s.distance.less(distance) || s.found && distance == s.distance && s.best.Entity.ID() <= n.Entity.ID() {
		return
	}
	if accept == nil || accept(n.Entity) {
		s.best, s.distance, s.found = n.Entry, distance, true
	}
}

// searchRings reads ever wider rings of cells until no farther one can win. It
// gives up, returning false, when reading all entries would be faster.
func (g *Grid) searchRings(s *search, accept func(ecs.Entity) bool) bool {
	x, y, all := g.column(s.point.X), g.row(s.point.Y), g.blockOver(s.box)
	for ring := 0; ; ring++ {
		b := block{max(x-ring, all.left), min(x+ring, all.right), max(y-ring, all.top), min(y+ring, all.bottom)}
		if b.cells() > len(g.nodes) {
			return false
		}
		for row := b.top; row <= b.bottom; row++ {
			first, stride := b.left, 1
			if row != y-ring && row != y+ring { // only the ends of this row are new
				first, stride = x-ring, 2*ring
			}
			for column := first; column <= b.right; column += stride {
				if column >= b.left {
					g.searchCell(s, row*g.columns+column, accept)
				}
			}
		}
		// Whatever is outside the ring lies more than ring whole cells away.
		if b == all || s.found && !squareOf(int64(ring)<<g.shift).less(s.distance) {
			return true
		}
	}
}

func (g *Grid) searchCell(s *search, cell int, accept func(ecs.Entity) bool) {
	for l := g.heads[cell]; l != 0; l = g.nodes[l-1].next {
		s.consider(&g.nodes[l-1], accept)
	}
}
