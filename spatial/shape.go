package spatial

import (
	"math"
	"math/bits"

	"github.com/isotick/isotick/fixed"
)

// A Box is the points from Min to Max, its edges included.
type Box struct{ Min, Max fixed.Vec2 }

func (b Box) empty() bool { return b.Max.X.Less(b.Min.X) || b.Max.Y.Less(b.Min.Y) }

// holds needs a box that is not empty.
func (b *Box) holds(p fixed.Vec2) bool {
	return uint64(p.X.Raw()-b.Min.X.Raw()) <= uint64(b.Max.X.Raw()-b.Min.X.Raw()) &&
		uint64(p.Y.Raw()-b.Min.Y.Raw()) <= uint64(b.Max.Y.Raw()-b.Min.Y.Raw())
}

// boxAround returns the box of a circle, cut off at the ends of the plane. The
// radius must not be negative.
func boxAround(centre fixed.Vec2, radius fixed.Num) Box {
	x, y, r := centre.X.Raw(), centre.Y.Raw(), radius.Raw()
	return Box{
		Min: fixed.Vec2{X: fixed.Raw(max(x, math.MinInt64+r) - r), Y: fixed.Raw(max(y, math.MinInt64+r) - r)},
		Max: fixed.Vec2{X: fixed.Raw(min(x, math.MaxInt64-r) + r), Y: fixed.Raw(min(y, math.MaxInt64-r) + r)},
	}
}

// A square is an exact squared distance. Rounding one would make unequal
// distances tie.
type square struct{ hi, lo uint64 }

func squareOf(raw int64) (s square) {
	n := uint64(max(raw, -raw))
	s.hi, s.lo = bits.Mul64(n, n)
	return s
}

// squaredDistance needs one point in a boxAround the other, so that nothing
// overflows.
func squaredDistance(a, b fixed.Vec2) square {
	return squareOf(a.X.Raw() - b.X.Raw()).plus(squareOf(a.Y.Raw() - b.Y.Raw()))
}

func (s square) plus(t square) square {
	lo, carry := bits.Add64(s.lo, t.lo, 0)
	return square{s.hi + t.hi + carry, lo}
}

func (s square) less(t square) bool { return s.hi < t.hi || s.hi == t.hi && s.lo < t.lo }

// atMost returns 1 if s is at most t and otherwise 0, without a branch.
func (s square) atMost(t square) int {
	_, borrow := bits.Sub64(t.lo, s.lo, 0)
	_, borrow = bits.Sub64(t.hi, s.hi, borrow)
	return int(borrow ^ 1)
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
