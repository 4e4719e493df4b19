package crowd

//isotick:allow-floats see the package's comment

import (
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
)

// A vec is a point or a direction, in cells.
type vec struct{ x, y float64 }

// mul returns a product that the compiler may not fuse with a sum.
func mul(a, b float64) float64 { return float64(a * b) }

// clamp is faster than min and max, which provide for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// farthest keeps a float in range when it is converted to an integer.
const farthest = 2e9

func toFloat(n fixed.Num) float64 { return mul(float64(n.Raw()), 0x1p-32) }
func toFixed(x float64) fixed.Num {
	return fixed.Raw(int64(mul(clamp(x, -farthest, farthest), 0x1p32)))
}

func toVec(v fixed.Vec2) vec    { return vec{toFloat(v.X), toFloat(v.Y)} }
func (v vec) fixed() fixed.Vec2 { return fixed.Vec2{X: toFixed(v.x), Y: toFixed(v.y)} }

func (v vec) add(w vec) vec       { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec       { return vec{v.x - w.x, v.y - w.y} }
func (v vec) times(k float64) vec { return vec{float64(v.x * k), float64(v.y * k)} }
func (v vec) dot(w vec) float64   { return float64(v.x*w.x) + float64(v.y*w.y) }
func (v vec) length() float64     { return math.Sqrt(v.dot(v)) }

// right returns the vector turned a quarter turn from +X toward +Y.
func (v vec) right() vec { return vec{-v.y, v.x} }

// capped returns the vector, shortened if it is longer than limit.
func (v vec) capped(limit float64) vec {
	if square := v.dot(v); square > mul(limit, limit) {
		return v.times(limit / math.Sqrt(square))
	}
	return v
}

func floor(x float64) int32 {
	n := int32(clamp(x, -farthest, farthest))
	if float64(n) > x {
		n--
	}
	return n
}

func (v vec) cell() pathfind.Point { return pathfind.Point{X: floor(v.x), Y: floor(v.y)} }

func cornerOf(p pathfind.Point) vec { return vec{float64(p.X), float64(p.Y)} }
func centreOf(p pathfind.Point) vec { return cornerOf(p).add(vec{0.5, 0.5}) }

// nearestIn returns the point of a cell, less a margin, that is nearest to v.
func (v vec) nearestIn(p pathfind.Point, margin float64) vec {
	c := cornerOf(p)
	return vec{clamp(v.x, c.x+margin, c.x+1-margin), clamp(v.y, c.y+margin, c.y+1-margin)}
}
