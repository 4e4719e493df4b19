package double

import (
	"math"
	"math/big"
)

// This file computes the functions with math/big, by other methods than the package's.

const precision = 200

func exact(f float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(f) }

func plus(a, b *big.Float) *big.Float  { return new(big.Float).Add(a, b) }
func minus(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return new(big.Float).Quo(a, b) }
func root(a *big.Float) *big.Float     { return new(big.Float).Sqrt(a) }

// series adds terms, each made from the one before, until they no longer show.
func series(term *big.Float, next func(term *big.Float, n float64) *big.Float) *big.Float {
	total := term
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > total.MantExp(nil)-int(total.Prec()); n++ {
		term = next(term, n)
		total = plus(total, term)
	}
	return total
}

func bigExpm1(x *big.Float) *big.Float {
	if x.MantExp(nil) > -4 && x.Sign() != 0 {
		half := bigExpm1(over(x, exact(2)))
		return times(half, plus(half, exact(2)))
	}
	return series(x, func(term *big.Float, n float64) *big.Float { return over(times(term, x), exact(n+1)) })
}

func bigExp(x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return over(exact(1), bigExp(new(big.Float).Neg(x)))
	}
	return plus(bigExpm1(x), exact(1))
}

// bigLog improves a guess by Newton's method.
func bigLog(x *big.Float) *big.Float {
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	m, _ := mantissa.Float64()
	y := exact(math.Log(m) + float64(exponent)*math.Ln2)
	for range 2 {
		y = plus(y, minus(over(x, bigExp(y)), exact(1)))
	}
	return y
}

func bigLog1p(x *big.Float) *big.Float {
	if x.MantExp(nil) > -20 {
		return bigLog(plus(x, exact(1)))
	}
	return series(x, func(term *big.Float, n float64) *big.Float { return over(times(times(term, x), exact(-n)), exact(n+1)) })
}

// bigAtan is Euler's series.
func bigAtan(x *big.Float) *big.Float {
	if x.MantExp(nil) > 0 {
		quarter := over(bigPi, exact(2*float64(x.Sign())))
		return minus(quarter, eulerAtan(over(exact(1), x)))
	}
	return eulerAtan(x)
}

func eulerAtan(x *big.Float) *big.Float {
	square := times(x, x)
	below := plus(square, exact(1))
	ratio := over(square, below)
	return series(over(x, below), func(term *big.Float, n float64) *big.Float {
		return over(times(times(term, ratio), exact(2*n)), exact(2*n+1))
	})
}

// bigPi has enough bits to reduce any angle. It comes from Machin's formula.
var bigPi = func() *big.Float {
	atanOfInverse := func(n float64) *big.Float { return eulerAtan(over(exact(1).SetPrec(1400), exact(n))) }
	return minus(times(exact(16), atanOfInverse(5)), times(exact(4), atanOfInverse(239)))
}()

func bigAtan2(y, x *big.Float) *big.Float {
	switch {
	case x.Sign() == 0:
		return times(bigPi, exact(float64(y.Sign())/2))
	case x.Sign() > 0:
		return bigAtan(over(y, x))
	case y.Sign() < 0:
		return minus(bigAtan(over(y, x)), bigPi)
	}
	return plus(bigAtan(over(y, x)), bigPi)
}

func bigSin(x *big.Float) *big.Float {
	turn := times(bigPi, exact(2))
	turns, _ := over(x, turn).Int(nil)
	x = minus(x, times(turn, new(big.Float).SetInt(turns))).SetPrec(precision)
	square := times(x, x)
	return series(x, func(term *big.Float, n float64) *big.Float { return over(times(term, square), exact(-2*n*(2*n+1))) })
}

func bigCos(x *big.Float) *big.Float { return bigSin(plus(x, over(bigPi, exact(2)))) }

// ulps returns how far a result is from the truth, in units of the truth's last place.
func ulps(got Num, want *big.Float) float64 {
	place := -1074
	if want.Sign() != 0 {
		place = max(want.MantExp(nil)-53, place)
	}
	gap, _ := new(big.Float).SetMantExp(minus(exact(got.f), want), -place).Float64()
	return math.Abs(gap)
}
