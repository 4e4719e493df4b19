package fixed

import "math/bits"

// Add returns a + b. It panics on overflow.
func (a Num) Add(b Num) Num {
	if (a.raw+b.raw^a.raw)&(a.raw+b.raw^b.raw) < 0 { // the sum has the sign of neither
		panic(&RangeError{op: opAdd, a: a, b: b})
	}
	return Num{a.raw + b.raw}
}

// Sub returns a − b. It panics on overflow.
func (a Num) Sub(b Num) Num {
	if (a.raw-b.raw^a.raw)&(a.raw^b.raw) < 0 {
		panic(&RangeError{op: opSub, a: a, b: b})
	}
	return Num{a.raw - b.raw}
}

// Neg returns −a. It panics for [Lowest].
func (a Num) Neg() Num {
	if a.raw == lowest {
		panic(&RangeError{op: opNeg, a: a})
	}
	return Num{-a.raw}
}

// Abs returns |a|. It panics for [Lowest].
func (a Num) Abs() Num {
	if a.raw == lowest {
		panic(&RangeError{op: opAbs, a: a})
	}
	return Num{max(a.raw, -a.raw)}
}

// Mul returns a × b, rounded toward minus infinity. It panics on overflow.
func (a Num) Mul(b Num) Num { return mulBy(multiply, a, b) }

// mulBy takes [multiply] as an argument so that Mul inlines. The compiler
// charges little for a call to a parameter, and then inlines that call too.
func mulBy(multiply func(a, b int64) (whole int64, frac uint32), a, b Num) Num {
	whole, frac := multiply(a.raw, b.raw)
	if whole != int64(int32(whole)) {
		panic(&RangeError{op: opMul, a: a, b: b})
	}
	return Num{whole<<fracBits | int64(frac)}
}

// MulInt returns a × n exactly. It panics on overflow.
func (a Num) MulInt(n int64) Num { return mulIntBy(multiply, a, n) }

// mulIntBy is to MulInt what mulBy is to Mul.
func mulIntBy(multiply func(a, b int64) (whole int64, frac uint32), a Num, n int64) Num {
	if high, _ := multiply(a.raw, n); high != a.raw*n>>63 {
		panic(&RangeError{op: opMulInt, a: a, b: Num{n}})
	}
	return Num{a.raw * n}
}

// Div returns a / b, rounded to nearest with halves away from zero. It panics
// on overflow and when b is zero.
func (a Num) Div(b Num) Num { return divide(opDiv, a, b) }

func divide(op operation, a, b Num) Num {
	n := magnitude(a.raw)
	q, ok := quotient(n>>fracBits, n<<fracBits, magnitude(b.raw), a.raw^b.raw < 0)
	if !ok {
		panic(&RangeError{op: op, a: a, b: b})
	}
	return q
}

// DivInt returns a / n. It rounds and panics as [Num.Div] does.
func (a Num) DivInt(n int64) Num {
	if n == 0 || n == -1 && a.raw == lowest {
		panic(&RangeError{op: opDivInt, a: a, b: Num{n}})
	}
	d := magnitude(n)
	return Num{int64((magnitude(a.raw) + d/2) / d)}.negIf(a.raw^n < 0)
}

// MulDiv returns a × b / c, rounded once. It rounds and panics as [Num.Div]
// does, but the product may exceed the range of Num.
func (a Num) MulDiv(b, c Num) Num {
	q, ok := a.mulDiv(b, c)
	if !ok {
		panic(&RangeError{opMulDiv, a, b, c})
	}
	return q
}

func (a Num) mulDiv(b, c Num) (Num, bool) {
	hi, lo := bits.Mul64(magnitude(a.raw), magnitude(b.raw))
	return quotient(hi, lo, magnitude(c.raw), a.raw^b.raw^c.raw < 0)
}

// Mod returns the exact remainder of a / b in [0, |b|). It panics when b is zero.
func (a Num) Mod(b Num) Num {
	if b.raw == 0 {
		panic(&RangeError{op: opMod, a: a})
	}
	r := a.raw % b.raw
	return Num{r + r>>63&max(b.raw, -b.raw)}
}

// Lerp returns a + (b − a) × t, rounded toward minus infinity. It is a at
// t = 0 and b at t = 1, and cannot overflow in between. Beyond them it panics
// on overflow.
func (a Num) Lerp(b, t Num) Num {
	if span, ok := b.CheckedSub(a); ok && uint64(t.raw) <= one {
		return a.WrappingAdd(span.WrappingMul(t))
	}
	w := a.lerp(b, t)
	if !w.fits() {
		panic(&RangeError{opLerp, a, b, t})
	}
	return w.wrap()
}

// lerp is exact, except that a result far out of range is only as far out as
// its sign needs.
func (a Num) lerp(b, t Num) wide {
	step := product(b, t).sub(product(a, t))
	step.hi = min(max(step.hi, -1<<62), 1<<62)
	return step.add(wide{a.Floor(), uint64(a.raw) << fracBits})
}

// CheckedAdd returns a.WrappingAdd(b), and whether the true sum is in range.
func (a Num) CheckedAdd(b Num) (sum Num, ok bool) {
	sum = a.WrappingAdd(b)
	return sum, (a.raw^sum.raw)&(b.raw^sum.raw) >= 0
}

// CheckedSub returns a.WrappingSub(b), and whether the true difference is in range.
func (a Num) CheckedSub(b Num) (difference Num, ok bool) {
	difference = a.WrappingSub(b)
	return difference, (a.raw^b.raw)&(a.raw^difference.raw) >= 0
}

// CheckedMul returns a.WrappingMul(b), and whether the rounded product is in range.
func (a Num) CheckedMul(b Num) (result Num, ok bool) {
	p := product(a, b)
	return p.wrap(), p.fits()
}

// CheckedDiv returns a.SaturatingDiv(b), and whether b is not zero and the
// rounded quotient is in range.
func (a Num) CheckedDiv(b Num) (result Num, ok bool) {
	n := magnitude(a.raw)
	return quotient(n>>fracBits, n<<fracBits, magnitude(b.raw), a.raw^b.raw < 0)
}
