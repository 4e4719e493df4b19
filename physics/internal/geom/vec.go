// Package geom is the geometry of convex shapes: how far apart they are, where they
// touch, and when moving ones first meet.
//
// It works in 64-bit floats, which resolve 2⁻³² m anywhere in the range of positions.
// It uses only operations that IEEE 754 defines exactly, and rounds every product
// before it is added to anything, so it gives the same bits on every platform.
//
//isotick:deterministic
package geom

//isotick:allow-floats see the package's comment

import (
	"math"

	"github.com/isotick/isotick/fixed"
)

// Mul returns a product that the compiler may not fuse with a sum.
func Mul(a, b float64) float64 { return float64(a * b) }

// Min returns the lesser number. It is faster than min, which provides for NaN.
func Min(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// Max returns the greater number.
func Max(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// Within returns the nearest number from −limit to limit. For NaN that is limit.
func Within(x, limit float64) float64 { return Max(Min(x, limit), -limit) }

// Float converts a number.
func Float(n fixed.Num) float64 { return float64(float64(n.Raw()) * (1.0 / (1 << 32))) }

// Fixed converts a number, rounding toward zero and stopping at ±2,000,000,000.
func Fixed(x float64) fixed.Num { return fixed.Raw(int64(float64(Within(x, 2e9) * (1 << 32)))) }

// A Vec is a point or a direction.
type Vec struct{ X, Y float64 }

// NewVec converts a vector.
func NewVec(v fixed.Vec2) Vec { return Vec{Float(v.X), Float(v.Y)} }

// Fixed converts the vector as [Fixed] does.
func (v Vec) Fixed() fixed.Vec2 { return fixed.Vec2{X: Fixed(v.X), Y: Fixed(v.Y)} }

// Add returns the sum.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns the difference.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Neg returns the opposite.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y} }

// Scale returns a multiple.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the dot product of w and v turned a quarter turn from +X toward +Y.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Right returns the vector turned a quarter turn from +Y toward +X.
func (v Vec) Right() Vec { return Vec{v.Y, -v.X} }

// Length returns the length.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Stride returns a cheap bound on the length.
func (v Vec) Stride() float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// Unit returns the direction, or zero if there is none.
func (v Vec) Unit() Vec {
	if length := v.Length(); length > 0 {
		return Vec{v.X / length, v.Y / length}
	}
	return Vec{}
}

// Without returns the vector less its part along a direction.
func (v Vec) Without(unit Vec) Vec { return v.Sub(unit.Scale(v.Dot(unit))) }

// Turned returns the vector turned as far as a direction is from +X.
func (v Vec) Turned(by Vec) Vec {
	return Vec{float64(v.X*by.X) - float64(v.Y*by.Y), float64(v.X*by.Y) + float64(v.Y*by.X)}
}

// Direction returns the cosine and sine of an angle, to within 10⁻¹².
func Direction(angle float64) Vec {
	if xx := Mul(angle, angle); xx < 1.0/256 {
		sin := Mul(Mul(Mul(xx, -1.0/5040)+1.0/120, xx)-1.0/6, xx)
		cos := Mul(Mul(Mul(xx, -1.0/720)+1.0/24, xx)-1.0/2, xx)
		return Vec{cos + 1, Mul(sin, angle) + angle}
	}
	// A quarter turn is split so that its first part times any count is exact.
	const quarterHigh = 1647099.0 / (1 << 20)
	const quarterLow = math.Pi/2 - quarterHigh
	const rounder = 3 << 51 // adding it leaves no fraction
	quarters := float64(Mul(angle, 2/math.Pi)+rounder) - rounder
	x := angle - Mul(quarters, quarterHigh) - Mul(quarters, quarterLow)
	xx := Mul(x, x)
	sin := Mul(xx, 1.0/6227020800) - 1.0/39916800
	cos := Mul(xx, 1.0/479001600) - 1.0/3628800
	sin, cos = Mul(sin, xx)+1.0/362880, Mul(cos, xx)+1.0/40320
	sin, cos = Mul(sin, xx)-1.0/5040, Mul(cos, xx)-1.0/720
	sin, cos = Mul(sin, xx)+1.0/120, Mul(cos, xx)+1.0/24
	sin, cos = Mul(sin, xx)-1.0/6, Mul(cos, xx)-1.0/2
	sin, cos = Mul(Mul(sin, xx), x)+x, Mul(cos, xx)+1
	quadrant := int64(quarters) & 3
	cycle := [4]float64{cos, -sin, -cos, sin}
	return Vec{cycle[quadrant], cycle[(quadrant+3)&3]}
}

// A Box is an axis-aligned bounding box.
type Box struct{ Low, High Vec }

// Grown returns the box with a margin.
func (b Box) Grown(by float64) Box { return Box{b.Low.Sub(Vec{by, by}), b.High.Add(Vec{by, by})} }

// Swept returns a box of all that this one covers as it is shifted.
func (b Box) Swept(by Vec) Box {
	// Half of |x| − x is how far x is below zero, with no branch.
	back := Vec{math.Abs(by.X), math.Abs(by.Y)}.Sub(by).Scale(0.5)
	return Box{b.Low.Sub(back), b.High.Add(back).Add(by)}
}
