//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import (
	"math"
	"math/bits"
)

// Pi returns the Num nearest to π.
func Pi() Num { return Num{math.Pi} }

// Sin returns the sine of an angle in radians, however large.
func (a Num) Sin() Num {
	r, quarters := reduce(a.f)
	return Num{sine(r, quarters).hi + 0}
}

// Cos returns the cosine of an angle in radians, however large.
func (a Num) Cos() Num {
	r, quarters := reduce(a.f)
	return Num{sine(r, quarters+1).hi}
}

// Tan returns the tangent of an angle in radians. No Num is so near to a right angle
// that it overflows.
func (a Num) Tan() Num {
	if math.Abs(a.f) < negligible {
		return a
	}
	r, quarters := reduce(a.f)
	return Num{sine(r, quarters).div(sine(r, quarters+1)).hi}
}

// sine returns that of r + quarters × π/2, for an r within ±π/4.
func sine(r pair, quarters int) pair {
	if r.hi < 0 {
		return sine(r.neg(), -quarters).neg()
	}
	j := nearest(float64(r.hi * 32))
	d := sum(r.hi-float64(j/32), r.lo)
	// The result is p cos d + q sin d.
	p, q := sines[int(j)], cosines[int(j)]
	if quarters&1 != 0 {
		p, q = q, p.neg()
	}
	square := float64(d.hi * d.hi)
	cosTail := float64(square * horner(square, 1.0/40320, -1.0/720, 1.0/24, -0.5))
	sinTail := float64(float64(d.hi*square) * horner(square, -1.0/5040, 1.0/120, -1.0/6))
	s := p.add(q.mul(d))
	s = quickSum(s.hi, s.lo+(float64(p.hi*cosTail)+float64(q.hi*sinTail)))
	if quarters&2 != 0 {
		return s.neg()
	}
	return s
}

// twoOverPi holds 128 bits before the point of 2/π, and 1,216 after it.
var twoOverPi = [...]uint64{
	0x0000000000000000, 0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
	0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
	0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f,
	0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
	0x56033046fc7b6bab,
}

// reduce takes the nearest multiple of π/2 away from an angle, by Payne and Hanek's method.
func reduce(angle float64) (r pair, quarters int) {
	if math.Abs(angle) <= math.Pi/4 {
		return pair{hi: angle}, 0
	}
	raw := math.Float64bits(angle)
	mantissa, exponent := raw&(1<<52-1)|1<<52, int(raw>>52&0x7ff)-1075
	// Earlier bits of 2/π would add only whole turns.
	word, shift := (exponent+126)/64, (exponent+126)%64
	window := func(i int) uint64 { return twoOverPi[word+i]<<shift | twoOverPi[word+i+1]>>(64-shift) }
	carried, low := bits.Mul64(mantissa, window(2))
	high, middle := bits.Mul64(mantissa, window(1))
	middle, carry := bits.Add64(middle, carried, 0)
	high += mantissa*window(0) + carry

	// The top two bits count quarters. The rest, read as signed, is the way to the nearest.
	quarters = int((high + 1<<61) >> 62)
	high, middle = high<<2|middle>>62, middle<<2|low>>62
	first := float64(float64(int64(high)>>21) * 0x1p-43)
	second := float64(float64(int64(high&(1<<21-1)<<22|middle>>42)) * 0x1p-86)
	third := float64(float64(int64(middle&(1<<42-1))) * 0x1p-128)
	if r = sum(first, second).add(pair{hi: third}).mul(halfPi); angle < 0 {
		return r.neg(), -quarters
	}
	return r, quarters
}

// Atan returns the angle from −π/2 to π/2 whose tangent is a.
func (a Num) Atan() Num { return Atan2(a, Num{1}) }

// Atan2 returns the angle from −π to π of the point (x, y), and 0 for the origin.
func Atan2(y, x Num) Num { return angleOf(pair{hi: y.f}, pair{hi: x.f}) }

// Asin returns the angle from −π/2 to π/2 whose sine is a.
func (a Num) Asin() Num { return angleOf(pair{hi: a.f}, a.otherLeg(opAsin)) }

// Acos returns the angle from 0 to π whose cosine is a.
func (a Num) Acos() Num { return angleOf(a.otherLeg(opAcos), pair{hi: a.f}) }

// otherLeg returns the square root of 1 − a².
func (a Num) otherLeg(op operation) pair {
	if math.Abs(a.f) > 1 {
		panic(&RangeError{op: op, a: a.f})
	}
	return sum(1, -a.f).mul(sum(1, a.f)).sqrt()
}

func angleOf(y, x pair) Num {
	var angle pair
	switch {
	case y.hi < 0:
		return angleOf(y.neg(), x).Neg()
	case x.hi < 0 && y.hi <= -x.hi:
		angle = halfPi.scale(1).add(arctangent(y, x.neg()).neg())
	case x.hi < 0:
		angle = halfPi.add(arctangent(x.neg(), y))
	case x.hi < y.hi:
		angle = halfPi.add(arctangent(x, y).neg())
	case y.hi > 0:
		angle = arctangent(y, x)
	}
	return Num{angle.hi}
}

// arctangent returns that of y/x, which is from 0 to 1.
func arctangent(y, x pair) pair {
	if t := float64(y.hi / x.hi); t < negligible {
		return pair{hi: t}
	}
	_, k := math.Frexp(x.hi)
	y, x = y.scale(-k), x.scale(-k)
	j := nearest(float64(float64(y.hi/x.hi) * 32))
	c := pair{hi: float64(j / 32)}
	u := y.add(x.mul(c).neg()).div(x.add(y.mul(c))) // the tangent of what the table's angle leaves
	square := float64(u.hi * u.hi)
	tail := float64(float64(u.hi*square) * horner(square, -1.0/11, 1.0/9, -1.0/7, 1.0/5, -1.0/3))
	return arctangents[int(j)].add(quickSum(u.hi, u.lo+tail))
}
