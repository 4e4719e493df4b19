package spatial

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/fixed"
)

// InCell appends the entries that share a cell with a point, by [ecs.Entity.ID].
func (g *Grid) InCell(found []Entry, point fixed.Vec2) []Entry {
	start := len(found)
	for l := g.heads[g.cellAt(point)]; l != 0; l = g.nodes[l-1].next {
		found = append(found, g.nodes[l-1].Entry)
	}
	sortByID(found[start:])
	return found
}

// InBox appends the entries in a box or on its edge, by [ecs.Entity.ID].
func (g *Grid) InBox(found []Entry, box Box) []Entry {
	if box.empty() {
		return found
	}
	start := len(found)
	found = g.gather(found, &box)
	sortByID(found[start:])
	return found
}

// InRadius appends the entries at most radius from centre, by [ecs.Entity.ID].
// Distances are compared exactly.
func (g *Grid) InRadius(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	if radius.Sign() < 0 {
		return found
	}
	start, box, limit := len(found), boxAround(centre, radius), squareOf(radius.Raw())
	found = g.gather(found, &box)
	end := start
	for i := start; i < len(found); i++ {
		p := found[i].Position
		found[end] = found[i]
		end += squareOf(p.X.Raw() - centre.X.Raw()).plus(squareOf(p.Y.Raw() - centre.Y.Raw())).atMost(limit)
	}
	sortByID(found[start:end])
	return found[:end]
}

// gather appends the entries in a box, in any order. It reads the cells or
// the entries, whichever are fewer.
func (g *Grid) gather(found []Entry, box *Box) []Entry {
	nodes, b := g.nodes, g.blockOver(*box)
	if b.cells() > len(nodes) {
		for i := range nodes {
			if box.holds(nodes[i].Position) {
				found = append(found, nodes[i].Entry)
			}
		}
		return found
	}
	var pending chains
	for row := b.top; row <= b.bottom; row++ {
		for _, l := range g.heads[row*g.columns+b.left : row*g.columns+b.right+1] {
			pending.links[pending.count%mostChains] = l
			pending.count += uint(oneIf(l != 0))
			if pending.count == mostChains {
				found = pending.follow(found, nodes, box)
			}
		}
	}
	return pending.follow(found, nodes, box)
}

const mostChains = 16

// chains are the first links of some cells.
type chains struct {
	links [mostChains]link
	count uint
}

// follow appends the entries in a box, and empties c. Where a chain ends and whether
// an entry counts are coin tosses, so it takes the chains in turn, without branches.
func (c *chains) follow(found []Entry, nodes []node, box *Box) []Entry {
	left, top := box.Min.X.Raw(), box.Min.Y.Raw()
	width, height := uint64(box.Max.X.Raw()-left), uint64(box.Max.Y.Raw()-top)
	kept := len(found)
	for out, in := uint(0), c.count; out < in; out++ {
		n := &nodes[c.links[out%mostChains]-1]
		c.links[in%mostChains] = n.next
		in += uint(oneIf(n.next != 0))
		found = append(found[:kept], n.Entry)
		kept += oneIf(uint64(n.Position.X.Raw()-left) <= width) & oneIf(uint64(n.Position.Y.Raw()-top) <= height)
	}
	c.count = 0
	return found[:kept]
}

// fewEntries is the most that an insertion sort in place orders faster than
// the library does through a function.
const fewEntries = 24

func sortByID(entries []Entry) {
	if len(entries) > fewEntries {
		//isotick:allow no two entries have the same entity
		slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Entity.ID(), b.Entity.ID()) })
		return
	}
	for i := 1; i < len(entries); i++ {
		entry, at := entries[i], i
		for ; at > 0 && entries[at-1].Entity.ID() > entry.Entity.ID(); at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = entry
	}
}
