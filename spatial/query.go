package spatial

import "github.com/isotick/isotick/fixed"

// InCell appends the entries that share a cell with a point, by [ecs.Entity.ID].
func (g *Grid) InCell(found []Entry, point fixed.Vec2) []Entry {
	start := len(found)
	for l := g.heads[g.cellAt(point)]; l != 0; l = g.nodes[l-1].next {
		found = append(found, g.nodes[l-1].Entry)
	}
	return sortFrom(found, start)
}

// InBox appends the entries in a box or on its edge, by [ecs.Entity.ID].
func (g *Grid) InBox(found []Entry, box Box) []Entry {
	if box.empty() {
		return found
	}
	return sortFrom(g.gather(found, &area{Box: box}), len(found))
}

// InRadius appends the entries at most radius from centre, by [ecs.Entity.ID].
// Distances are compared exactly.
func (g *Grid) InRadius(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	return sortFrom(g.InRadiusUnsorted(found, centre, radius), len(found))
}

// InRadiusUnsorted is [Grid.InRadius] without the sorting. The order differs between
// peers, so use it only where order cannot matter: to count, to add up integers or
// fixed-point numbers, or to take a minimum.
func (g *Grid) InRadiusUnsorted(found []Entry, centre fixed.Vec2, radius fixed.Num) []Entry {
	if radius.Sign() < 0 {
		return found
	}
	var a area
	a.setCircle(centre, radius)
	end := len(found)
	if found = g.gather(found, &a); !a.inDoubt {
		return found
	}
	limit := squareOf(radius.Raw())
	for _, entry := range found[end:] {
		found[end] = entry
		end += squaredDistance(entry.Position, centre).atMost(limit)
	}
	return found[:end]
}
