package fixed

import "math/bits"

// The functions here carry 62 fractional bits or more and round once, at the
// end. Each step is part of their specification in docs/spec/fixed-algorithms.md.

const (
	pi = 0xc90fdaa22168c235 // π × 2⁶²

	// 2¹²⁸/2π, in two words, so that the greatest angle reduces as well as any.
	turnsHi = 0x28be60db9391054a
	turnsLo = 0x7f09d5f47d4d3770

	sineSteps = 256 // table entries in a quarter turn
	atanSteps = 64  // table entries from slope 0 to slope 1
)

// Pi returns the Num nearest to π.
func Pi() Num { return roundQ62(pi) }

// Sin returns the sine of a radians, within 0.501 ulp for every a.
func (a Num) Sin() Num { return sine(turns(a)).negIf(a.raw < 0) }

// Cos returns the cosine of a radians, within 0.501 ulp for every a.
func (a Num) Cos() Num { return sine(turns(a) + unit/4) }

// Atan2 returns the angle of the point (x, y) in [−π, π], within 0.501 ulp.
// The origin has angle 0.
func Atan2(y, x Num) Num {
	if x.raw|y.raw == 0 {
		return Num{}
	}
	rise, run := rescale(magnitude(y.raw), magnitude(x.raw), 56)
	angle := atan(min(rise, run), max(rise, run))
	if rise > run {
		angle = pi/2 - angle
	}
	if x.raw < 0 {
		angle = pi - angle
	}
	return roundQ62(angle).negIf(y.raw < 0)
}

// turns returns the fraction of a whole turn in |a| radians, times 2⁶⁴.
func turns(a Num) uint64 {
	m := magnitude(a.raw)
	hi, lo := bits.Mul64(m, turnsHi)
	return (hi<<32 | lo>>32) + mulHigh(m, turnsLo)>>32
}

// sine returns the sine of turn × 2⁻⁶⁴ whole turns, as sin(a + b) with a from
// the table and b small.
func sine(turn uint64) Num {
	negative := turn >= unit/2
	turn %= unit / 2
	turn = min(turn, unit/2-turn)

	i := turn >> 54
	b := mulHigh(turn&(1<<54-1)<<3, pi)
	bb := mulHigh(b, b)
	sinB := b - mulHigh(bb, mulHigh(b, unit/6))
	versinB := bb/2 - mulHigh(bb, mulHigh(bb, unit/24)) // 1 − cos b

	sinA, cosA := sineTable[i], sineTable[sineSteps-i]
	return roundQ62(sinA - mulHigh(sinA, versinB) + mulHigh(cosA, sinB)).negIf(negative)
}

// atan returns atan(rise/run) × 2⁶² for rise ≤ run < 2⁵⁶, as the angle of the
// slope in the table below it plus the small angle between the two.
func atan(rise, run uint64) uint64 {
	i := rise * atanSteps / run
	u, _ := bits.Div64(rise*atanSteps-run*i, 0, run*atanSteps+rise*i)
	uu := mulHigh(u, u)
	rest := u - mulHigh(mulHigh(u, uu), unit/3-mulHigh(uu, unit/5))
	return atanTable[i] + rest>>2
}

// roundQ62 returns the Num nearest to q × 2⁻⁶².
func roundQ62(q uint64) Num { return Num{int64((q + 1<<29) >> 30)} }
