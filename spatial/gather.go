package spatial

//isotick:allow-floats they only sift the entries, and integers decide each one that is in doubt

import (
	"math"
	"slices"

	"github.com/isotick/isotick/fixed"
)

// An area is a box, or the circle within it.
type area struct {
	Box
	round bool
	x, y  int64 // the centre
	// An entry counts if its squared distance in floats is at most outer. It is in doubt if
	// that is within margin of outer, which is far more than rounding can change.
	outer, margin float64
	inDoubt       bool
}

// setCircle fills an area in place, since a copy would cost as much as a small query.
func (a *area) setCircle(centre fixed.Vec2, radius fixed.Num) {
	x, y, r := centre.X.Raw(), centre.Y.Raw(), radius.Raw()
	if min(x, y) < math.MinInt64+r || max(x, y) > math.MaxInt64-r {
		a.Box, a.inDoubt = boxAround(centre, radius), true // a difference that wraps around could land in the circle
		return
	}
	a.Min.X, a.Min.Y, a.Max.X, a.Max.Y = fixed.Raw(x-r), fixed.Raw(y-r), fixed.Raw(x+r), fixed.Raw(y+r)
	square := float64(float64(r) * float64(r))
	a.round, a.x, a.y, a.outer, a.margin = true, x, y, float64(square*(1+0x1p-40)), float64(square*0x1p-39)
}

// gather appends the entries in an area, in any order. It reads the cells or
// the entries, whichever are fewer.
func (g *Grid) gather(found []Entry, a *area) []Entry {
	nodes, b := g.nodes, block{g.column(a.Min.X), g.column(a.Max.X), g.row(a.Min.Y), g.row(a.Max.Y)}
	if b.cells() > len(nodes) {
		for i := range nodes {
			if a.holds(nodes[i].Position) {
				found, a.inDoubt = append(found, nodes[i].Entry), true
			}
		}
		return found
	}
	var pending chains
	count := uint(0)
	for row := b.top; row <= b.bottom; row++ {
		for _, l := range g.heads[row*g.columns+b.left : row*g.columns+b.right+1] {
			pending.links[count%mostChains] = l
			if count += uint(oneIf(l != 0)); count == mostChains {
				found, count = pending.follow(found, count, nodes, a), 0
			}
		}
	}
	return pending.follow(found, count, nodes, a)
}

const mostChains = 16

// chains are a ring of the next links in some cells. Where a chain ends and whether an
// entry counts are coin tosses, so a box takes the chains in turn, without branches.
type chains struct {
	links   [mostChains]link
	out, in uint
}

// follow appends the entries of some chains that are in an area.
func (c *chains) follow(found []Entry, count uint, nodes []node, a *area) []Entry {
	for c.out, c.in = 0, count; c.out < c.in; {
		found = slices.Grow(found, 2)
		if room := found[len(found):cap(found)]; a.round {
			found = found[:len(found)+c.fillFromCircle(room, nodes, a)]
		} else {
			found = found[:len(found)+c.fillFromBox(room, nodes, a)]
		}
	}
	return found
}

// fillFromBox goes on until the chains or the room run out, so that its loop makes no calls.
func (c *chains) fillFromBox(room []Entry, nodes []node, a *area) (kept int) {
	left, top := a.Min.X.Raw(), a.Min.Y.Raw()
	width, height := uint64(a.Max.X.Raw()-left), uint64(a.Max.Y.Raw()-top)
	out, in := c.out, c.in
	for ; out < in && uint(kept) < uint(len(room)); out++ {
		n := &nodes[c.links[out%mostChains]-1]
		c.links[in%mostChains] = n.next
		in += uint(oneIf(n.next != 0))
		room[kept].Entity, room[kept].Position = n.Entity, n.Position
		kept += oneIf(uint64(n.Position.X.Raw()-left) <= width) & oneIf(uint64(n.Position.Y.Raw()-top) <= height)
	}
	c.out, c.in = out, in
	return kept
}

// fillFromCircle needs room for two entries. A circle's chains tend to be long, and waiting
// for the next node is most of the work, so it walks two at a time to their ends.
func (c *chains) fillFromCircle(room []Entry, nodes []node, a *area) (kept int) {
	outer := a.outer
	take := func(l link) link {
		n := &nodes[l-1]
		dx, dy := float64(n.Position.X.Raw()-a.x), float64(n.Position.Y.Raw()-a.y)
		// As bits, the numbers that are not negative keep their order, and the rest are above them.
		spare := math.Float64bits(outer - (float64(dx*dx) + float64(dy*dy)))
		if spare <= math.Float64bits(a.margin) {
			a.inDoubt = true
		}
		room[kept] = n.Entry
		kept += int(^spare >> 63)
		return n.next
	}
	for c.out < c.in && kept+2 <= len(room) {
		first, last := &c.links[c.out%mostChains], &c.links[(c.in-1)%mostChains]
		one, other := *first, *last
		if first == last {
			for one != 0 && kept < len(room) {
				one = take(one)
			}
			other = one
		}
		for one != 0 && other != 0 && kept+2 <= len(room) {
			one, other = take(one), take(other)
		}
		*first, *last = one, other
		c.out, c.in = c.out+uint(oneIf(one == 0)), c.in-uint(oneIf(other == 0))
	}
	return kept
}
