//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import "math"

// A sum is −0 only if both its terms are, so sums need not look for that.

// Add returns a + b.
func (a Num) Add(b Num) Num {
	if r := a.f + b.f; finite(r) {
		return Num{r}
	}
	panic(&RangeError{op: opAdd, a: a.f, b: b.f})
}

// Sub returns a − b.
func (a Num) Sub(b Num) Num {
	if r := a.f - b.f; finite(r) {
		return Num{r}
	}
	panic(&RangeError{op: opSub, a: a.f, b: b.f})
}

// Mul returns a × b.
func (a Num) Mul(b Num) Num { return result(opMul, float64(a.f*b.f), a.f, b.f) }

// Div returns a ÷ b.
func (a Num) Div(b Num) Num { return result(opDiv, float64(a.f/b.f), a.f, b.f) }

// MulAdd returns a.Mul(b).Add(c), bit for bit. It is faster, since it checks one result.
func (a Num) MulAdd(b, c Num) Num {
	if r := float64(a.f*b.f) + c.f; finite(r) {
		return Num{r}
	}
	panic(&RangeError{opMulAdd, a.f, b.f, c.f})
}

// MulInt returns a.Mul(Int(n)).
func (a Num) MulInt(n int64) Num { return a.Mul(Num{float64(n)}) }

// DivInt returns a.Div(Int(n)).
func (a Num) DivInt(n int64) Num { return a.Div(Num{float64(n)}) }

// Neg returns −a.
func (a Num) Neg() Num { return Num{0 - a.f} }

// Abs returns |a|.
func (a Num) Abs() Num { return Num{math.Abs(a.f)} }

// Mod returns what is left of a after taking away b × ⌊a ÷ b⌋, so it has the sign
// of b, and is nearer to zero than b.
func (a Num) Mod(b Num) Num {
	r := math.Mod(a.f, b.f) // exact, with the sign of a
	if r < 0 && b.f > 0 || r > 0 && b.f < 0 {
		if r += b.f; r == b.f {
			r = math.Nextafter(r, 0)
		}
	}
	return result(opMod, r, a.f, b.f)
}

// Sqrt returns the square root of a, which must not be negative.
func (a Num) Sqrt() Num { return result(opSqrt, math.Sqrt(a.f), a.f, 0) }
