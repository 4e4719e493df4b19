package fixed

import "math/bits"

// Vec2 is a point or a displacement in the plane.
type Vec2 struct{ X, Y Num }

// Add returns v + w, each part as by [Num.Add].
func (v Vec2) Add(w Vec2) Vec2 { return eachPart(Num.Add, v, w) }

// Sub returns v − w, each part as by [Num.Sub].
func (v Vec2) Sub(w Vec2) Vec2 { return eachPart(Num.Sub, v, w) }

// Neg returns −v, each part as by [Num.Neg].
func (v Vec2) Neg() Vec2 { return Vec2{v.X.Neg(), v.Y.Neg()} }

// Scale returns v × k, each part as by [Num.Mul].
func (v Vec2) Scale(k Num) Vec2 { return eachPart(Num.Mul, v, Vec2{k, k}) }

// eachPart lets its callers inline, in the way that mulBy does.
func eachPart(op func(a, b Num) Num, v, w Vec2) Vec2 { return Vec2{op(v.X, w.X), op(v.Y, w.Y)} }

// Div returns v / k, each part as by [Num.Div].
func (v Vec2) Div(k Num) Vec2 { return Vec2{v.X.Div(k), v.Y.Div(k)} }

// Lerp returns v + (w − v) × t, each part as by [Num.Lerp].
func (v Vec2) Lerp(w Vec2, t Num) Vec2 { return Vec2{v.X.Lerp(w.X, t), v.Y.Lerp(w.Y, t)} }

// Perp returns v turned a quarter turn from +X toward +Y.
func (v Vec2) Perp() Vec2 { return Vec2{v.Y.Neg(), v.X} }

// Dot returns v.X × w.X + v.Y × w.Y, rounded once toward minus infinity. It
// saturates, so its sign is right however long the vectors are.
func (v Vec2) Dot(w Vec2) Num {
	sum := product(v.X, w.X).add(product(v.Y, w.Y))
	if sum.hi == lowest && sum.lo == 0 { // +2⁶³: all four parts are Lowest
		return Highest()
	}
	return sum.saturate()
}

// Cross returns v.X × w.Y − v.Y × w.X, rounded and saturated as by [Vec2.Dot].
func (v Vec2) Cross(w Vec2) Num { return product(v.X, w.Y).sub(product(v.Y, w.X)).saturate() }

// Length returns the exact length rounded down, or saturates.
func (v Vec2) Length() Num { return hypot(magnitude(v.X.raw), magnitude(v.Y.raw)) }

// Distance returns the exact distance to w rounded down, or saturates.
func (v Vec2) Distance(w Vec2) Num { return hypot(gap(v.X, w.X), gap(v.Y, w.Y)) }

// normalBits is the size that Normalize brings the longer part to: enough for
// any direction, and few enough for root's first guess.
const normalBits = 50

// Normalize returns the unit vector along v, each part within 0.501 ulp however
// short or long v is. The zero vector stays zero.
func (v Vec2) Normalize() Vec2 {
	x, y := magnitude(v.X.raw), magnitude(v.Y.raw)
	if x|y == 0 {
		return Vec2{}
	}
	x, y = rescale(x, y, normalBits)
	length := uint64(hypot(x, y).raw)
	unitX, _ := quotient(x>>fracBits, x<<fracBits, length, v.X.raw < 0)
	unitY, _ := quotient(y>>fracBits, y<<fracBits, length, v.Y.raw < 0)
	return Vec2{unitX, unitY}
}

// String returns "(x, y)".
func (v Vec2) String() string { return "(" + v.X.String() + ", " + v.Y.String() + ")" }

// gap returns |a − b| in ulp.
func gap(a, b Num) uint64 { return uint64(max(a.raw, b.raw) - min(a.raw, b.raw)) }

// hypot returns ⌊√(x² + y²)⌋ ulp, or saturates.
func hypot(x, y uint64) Num {
	if x|y > highest {
		return Highest()
	}
	xHi, xLo := bits.Mul64(x, x)
	yHi, yLo := bits.Mul64(y, y)
	lo, carry := bits.Add64(xLo, yLo, 0)
	hi := xHi + yHi + carry
	if hi >= 1<<62 {
		return Highest()
	}
	return Num{int64(root(hi, lo))}
}

// rescale multiplies x and y by the power of two that gives the greater of
// them the given number of bits, rounding down.
func rescale(x, y uint64, size int) (uint64, uint64) {
	up, down := bits.LeadingZeros64(x|y), 64-size
	return x << up >> down, y << up >> down
}
