package rng

import (
	"fmt"

	"github.com/isotick/isotick/double"
)

// Double returns a multiple of 2⁻⁵³ in [0, 1), each equally likely.
func (r *Rand) Double() double.Num { return traced(r, "Double", r.source().double()) }

// UniformDouble returns a number in [lo, hi), or lo if the two are equal. Hi must not
// be below lo.
func (r *Rand) UniformDouble(lo, hi double.Num) double.Num {
	if hi.Less(lo) {
		panic(fmt.Sprintf("rng: UniformDouble(%v, %v): hi must not be below lo", lo, hi))
	}
	for {
		// Unlike hi − lo, this cannot overflow.
		share := r.source().double()
		n := lo.MulAdd(double.Int(1).Sub(share), hi.Mul(share)).Max(lo)
		if n.Less(hi) || lo == hi {
			return traced(r, "UniformDouble", n.Min(hi))
		}
	}
}

// ChanceDouble reports true with probability p, exactly, however small p is. It never
// does at or below 0, and always from 1.
func (r *Rand) ChanceDouble(p double.Num) bool {
	// The outputs are the digits of a number in [0, 1), drawn until one differs from p's.
	for p = p.Clamp(double.Num{}, double.Int(1)); ; {
		p = p.MulInt(1 << 32)
		digit, drawn := p.Floor(), int64(r.source().next())
		if p = p.Sub(double.Int(digit)); drawn != digit || p.Sign() == 0 {
			return traced(r, "ChanceDouble", drawn < digit)
		}
	}
}

// NormalDouble draws from the normal distribution with the given mean and standard
// deviation, which must not be negative. The result lies within 8.58 deviations of the mean.
func (r *Rand) NormalDouble(mean, deviation double.Num) double.Num {
	if deviation.Sign() < 0 {
		panic(fmt.Sprintf("rng: NormalDouble(%v, %v): the deviation must not be negative", mean, deviation))
	}
	radius := r.source().exponentialDouble().MulInt(2).Sqrt()
	angle := r.source().double().Mul(double.Pi().MulInt(2))
	return traced(r, "NormalDouble", radius.Mul(angle.Cos()).MulAdd(deviation, mean))
}

// ExponentialDouble draws from the exponential distribution with the given mean, which
// must not be negative. The result is at most 36.74 times the mean.
func (r *Rand) ExponentialDouble(mean double.Num) double.Num {
	if mean.Sign() < 0 {
		panic(fmt.Sprintf("rng: ExponentialDouble(%v): the mean must not be negative", mean))
	}
	return traced(r, "ExponentialDouble", r.source().exponentialDouble().Mul(mean))
}

// double returns the high 53 bits of two outputs as a number in [0, 1).
func (p *PCG) double() double.Num { return double.Int(int64(p.next64() >> 11)).Mul(double.Of(0x1p-53)) }

func (p *PCG) exponentialDouble() double.Num { return double.Int(1).Sub(p.double()).Log().Neg() }
