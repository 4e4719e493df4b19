package crowd

//isotick:allow-floats see the package's comment

import (
	"math"

	"github.com/isotick/isotick/pathfind"
)

// The ground is the grid as a step finds it.
type ground struct {
	weights       []uint8
	width, height int32
}

// widest is the greatest radius that walls see, so that any agent fits any route.
const widest = 0.49

func (g *ground) weight(x, y int32) uint8 {
	if uint32(x) >= uint32(g.width) || uint32(y) >= uint32(g.height) {
		return pathfind.Blocked
	}
	return g.weights[y*g.width+x]
}

func (g *ground) blocked(x, y int32) bool { return g.weight(x, y) == pathfind.Blocked }

// slide returns where a disc in an open cell ends up if it tries to move, by less
// than its radius, to another point.
func (g *ground) slide(from pathfind.Point, to vec, radius float64) vec {
	offset := to.sub(centreOf(from))
	if free := 0.5 - radius; math.Abs(offset.x) <= free && math.Abs(offset.y) <= free {
		return to
	}
	// Only the three cells toward the nearest corner can be touched.
	dx, dy := int32(math.Copysign(1, offset.x)), int32(math.Copysign(1, offset.y))
	beside, below := g.blocked(from.X+dx, from.Y), g.blocked(from.X, from.Y+dy)
	inside := to.nearestIn(from, radius)
	if beside {
		to.x = inside.x
	}
	if below {
		to.y = inside.y
	}
	if corner := (pathfind.Point{X: from.X + dx, Y: from.Y + dy}); !beside && !below && g.blocked(corner.X, corner.Y) {
		nearest := to.nearestIn(corner, 0)
		away := to.sub(nearest)
		if distance := away.length(); distance == 0 {
			return inside
		} else if distance < radius {
			return nearest.add(away.times(radius / distance))
		}
	}
	return to
}

// passable reports whether a disc can go straight between two points over open
// cells of no more than some weight.
func (g *ground) passable(from, to vec, radius float64, heaviest uint8) bool {
	along := to.sub(from)
	length := along.length()
	if length == 0 {
		return true
	}
	side := along.right().times(mul(radius, 0.9) / length) // less, since it may be touching a wall
	return g.clear(from.add(side), along, heaviest) && g.clear(from.sub(side), along, heaviest)
}

// clear is passable for a line.
func (g *ground) clear(from, along vec, heaviest uint8) bool {
	at, end := from.cell(), from.add(along).cell()
	dx, dy := int32(math.Copysign(1, along.x)), int32(math.Copysign(1, along.y))
	run, rise := math.Abs(along.x), math.Abs(along.y)
	// The sign of lead says whether the line meets the next column or row first.
	toCorner := centreOf(at).add(vec{float64(dx), float64(dy)}.times(0.5)).sub(from)
	lead := mul(math.Abs(toCorner.x), rise) - mul(math.Abs(toCorner.y), run)
	for g.weight(at.X, at.Y)-1 < heaviest { // a blocked cell wraps around
		switch {
		case at == end:
			return true
		case at.Y == end.Y || at.X != end.X && lead < 0:
			at.X, lead = at.X+dx, lead+rise
		default:
			at.Y, lead = at.Y+dy, lead-run
		}
	}
	return false
}

// escapeRange is how many cells away an agent in a wall looks for open ground.
const escapeRange = 32

// wayOut returns the nearest point at which a disc is in an open cell, of those in
// the smallest square that has one. A disc off the grid first returns to it.
func (g *ground) wayOut(from vec, radius float64) vec {
	at := from.cell()
	at.X, at.Y = min(max(at.X, 0), g.width-1), min(max(at.Y, 0), g.height-1)
	best, least := from, math.MaxFloat64
	for ring := int32(0); ring <= escapeRange && least == math.MaxFloat64; ring++ {
		for y := at.Y - ring; y <= at.Y+ring; y++ {
			stride := 2 * ring
			if y == at.Y-ring || y == at.Y+ring {
				stride = 1
			}
			for x := at.X - ring; x <= at.X+ring; x += stride {
				if g.blocked(x, y) {
					continue
				}
				p := from.nearestIn(pathfind.Point{X: x, Y: y}, radius)
				if distance := p.sub(from).length(); distance < least {
					best, least = p, distance
				}
			}
		}
	}
	return best
}
