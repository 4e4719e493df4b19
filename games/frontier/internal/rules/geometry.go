package rules

import (
	"iter"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/spatial"
)

// Tile returns the tile at a point on the map.
func (m *Match) Tile(p state.Point) state.Tile { return state.Tile(int(p.Y)*m.Map.Width + int(p.X)) }

// Point returns where a tile is.
func (m *Match) Point(t state.Tile) state.Point {
	width := uint32(m.Map.Width)
	return state.Point{X: int16(uint32(t) % width), Y: int16(uint32(t) / width)}
}

// Locate returns the point with some coordinates, or false if it is off the map.
func (m *Match) Locate(x, y int32) (state.Point, bool) {
	return state.Point{X: int16(x), Y: int16(y)}, x >= 0 && y >= 0 && int(x) < m.Map.Width && int(y) < m.Map.Height
}

// PointNear draws a point around a centre, and reports whether it is on the map and
// within the radius.
func (m *Match) PointNear(centre state.Point, radius int32) (state.Point, bool) {
	offset := func() int32 { return int32(m.Rand.Range(-int64(radius), int64(radius)+1)) }
	p, onMap := m.Locate(int32(centre.X)+offset(), int32(centre.Y)+offset())
	return p, onMap && p.Within(centre, radius)
}

// disc yields the points of the map within a radius, in reading order.
func (m *Match) disc(centre state.Point, radius int32) iter.Seq[state.Point] {
	return func(yield func(state.Point) bool) {
		for y := int32(centre.Y) - radius; y <= int32(centre.Y)+radius; y++ {
			for x := int32(centre.X) - radius; x <= int32(centre.X)+radius; x++ {
				if p, ok := m.Locate(x, y); ok && p.Within(centre, radius) && !yield(p) {
					return
				}
			}
		}
	}
}

// nearest returns the accepted point that is closest to the centre, within a
// radius. It searches outwards in squares.
func (m *Match) nearest(centre state.Point, radius int32, accept func(state.Point) bool) (best state.Point, found bool) {
	limit := int64(radius)*int64(radius) + 1 // a better point's squared distance is less
	for r := int32(0); int64(r)*int64(r) < limit; r++ {
		for dy := -r; dy <= r; dy++ {
			stride := 2 * r
			if dy == -r || dy == r {
				stride = 1
			}
			for dx := -r; dx <= r; dx += stride {
				p, ok := m.Locate(int32(centre.X)+dx, int32(centre.Y)+dy)
				if distance := p.DistanceSquared(centre); ok && distance < limit && accept(p) {
					best, found, limit = p, true, distance
				}
			}
		}
	}
	return best, found
}

// bounds returns the whole map.
func (m *Match) bounds() spatial.Box {
	return spatial.Box{Max: fixed.Vec2{X: fixed.Int(m.Map.Width), Y: fixed.Int(m.Map.Height)}}
}
