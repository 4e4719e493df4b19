//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import "math"

const (
	// Beyond ±maxExponent, e to that power is zero or infinite.
	maxExponent = 750
	// Below negligible, x² does not show beside x.
	negligible = 0x1p-60
)

// Exp returns e to the power of a.
func (a Num) Exp() Num { return result(opExp, roundedExp(pair{hi: a.f}), a.f, 0) }

// Expm1 returns Exp(a) − 1, with all its digits even if a is near zero.
func (a Num) Expm1() Num {
	switch size := math.Abs(a.f); {
	case size < 0x1p-7:
		return Num{a.f + expTail(a.f)}
	case size > 50: // one of the two terms hides the other
		return result(opExpm1, roundedExp(pair{hi: a.f})-1, a.f, 0)
	}
	m, k := exp(pair{hi: a.f})
	return Num{m.scale(k).add(pair{hi: -1}).hi}
}

func roundedExp(x pair) float64 {
	if math.Abs(x.hi) > maxExponent {
		x = pair{hi: math.Copysign(maxExponent, x.hi)}
	}
	m, k := exp(x)
	return scale(m.hi, k)
}

// exp returns eˣ as m × 2^k.
func exp(x pair) (m pair, k int) {
	const stepHi = 0x1.62e42feep-6 // of ln 2 / 32, so short that its multiples are exact
	const stepLo = math.Ln2/32 - stepHi
	n := nearest(float64(x.hi * (32 / math.Ln2)))
	r := sum(x.hi-float64(n*stepHi), x.lo-float64(n*stepLo))
	t := powers[int(n)&31]
	linear := product(t.hi, r.hi)
	rest := float64(t.hi*(r.lo+float64(r.lo*r.hi)+expTail(r.hi))) + float64(t.lo*r.hi) + t.lo + linear.lo
	m = quickSum(t.hi, linear.hi)
	return quickSum(m.hi, m.lo+rest), int(n) >> 5
}

// expTail returns eʳ − 1 − r, for an r within ±0.011.
func expTail(r float64) float64 {
	return float64(float64(r*r) * horner(r, 1.0/40320, 1.0/5040, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 0.5))
}

// Log returns the natural logarithm of a, which must be positive.
func (a Num) Log() Num {
	if a.f <= 0 {
		panic(&RangeError{op: opLog, a: a.f})
	}
	return Num{log(pair{hi: a.f}).hi + 0}
}

// Log1p returns Log(1 + a), with all its digits even if a is near zero.
func (a Num) Log1p() Num {
	switch {
	case a.f <= -1:
		panic(&RangeError{op: opLog1p, a: a.f})
	case math.Abs(a.f) < negligible:
		return a
	}
	return Num{log(sum(1, a.f)).hi}
}

// log has about 68 good bits, which Pow needs.
func log(x pair) pair {
	fraction, k := math.Frexp(x.hi)
	if fraction < 0.75 {
		k--
	}
	m := x.scale(-k) // from 0.75 to 1.5
	j := nearest(float64(m.hi * 64))
	c := float64(j / 64)
	s := sum(m.hi-c, m.lo).div(sum(m.hi, c).add(pair{hi: m.lo}))
	square := float64(s.hi * s.hi)
	tail := float64(float64(s.hi*square) * horner(square, 1.0/9, 1.0/7, 1.0/5, 1.0/3))
	half := quickSum(s.hi, s.lo+tail) // of log(m/c)
	return ln2.mul(pair{hi: float64(k)}).add(logarithms[int(j)-48]).add(pair{half.hi + half.hi, half.lo + half.lo})
}

// Pow returns a to the power of b. If a is negative, b must be whole. Any number to
// the power of 0 is 1. A result that a Num can hold exactly, such as 10²², is exact.
func (a Num) Pow(b Num) Num {
	switch {
	case b.f == 0:
		return Num{1}
	case a.f == 0 && b.f > 0:
		return Num{}
	case a.f == 0, a.f < 0 && !isWhole(b.f):
		panic(&RangeError{op: opPow, a: a.f, b: b.f})
	}
	// A larger power gives the same 0, 1 or infinity, and could not be split.
	power := min(max(b.f, -0x1p70), 0x1p70)
	r := roundedExp(log(pair{hi: math.Abs(a.f)}).mul(pair{hi: power}))
	if a.f < 0 && !isWhole(float64(power/2)) {
		r = -r
	}
	return result(opPow, r, a.f, b.f)
}
