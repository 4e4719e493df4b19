package rng

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
)

// Normal draws from the normal distribution with the given mean and standard
// deviation, which must not be negative. The result lies within 6.67 deviations
// of the mean. It panics if that is beyond the range of Num.
func (r *Rand) Normal(mean, deviation fixed.Num) fixed.Num {
	if deviation.Sign() < 0 {
		panic(fmt.Sprintf("rng: Normal(%v, %v): the deviation must not be negative", mean, deviation))
	}
	return traced(r, "Normal", scaleAndShift("Normal", r.source().normal(), deviation, mean))
}

// Exponential draws from the exponential distribution with the given mean,
// which must not be negative. The result is at most 22.19 times the mean. It
// panics if that is beyond the range of Num.
func (r *Rand) Exponential(mean fixed.Num) fixed.Num {
	if mean.Sign() < 0 {
		panic(fmt.Sprintf("rng: Exponential(%v): the mean must not be negative", mean))
	}
	return traced(r, "Exponential", scaleAndShift("Exponential", r.source().exponential(), mean, fixed.Num{}))
}

// scaleAndShift returns x × scale + shift. As a dot product, it lets x × scale alone
// be out of range.
func scaleAndShift(draw string, x, scale, shift fixed.Num) fixed.Num {
	n := fixed.Vec2{X: x, Y: shift}.Dot(fixed.Vec2{X: scale, Y: fixed.Int(1)})
	if n == fixed.Highest() || n == fixed.Lowest() {
		product, fits := x.CheckedMul(scale)
		if _, sumFits := product.CheckedAdd(shift); !fits || !sumFits {
			panic(fmt.Sprintf("rng: %s drew %v × %v + %v, which overflows the range of ±2147483648; use %[1]sDouble", draw, x, scale, shift))
		}
	}
	return n
}

// normal is Box and Muller's method. Its second value is dropped, since keeping
// it would be state outside the PCG.
func (p *PCG) normal() fixed.Num {
	radius := p.exponential().MulInt(2).Sqrt()
	return radius.Mul(p.fraction().Mul(fixed.Pi().MulInt(2)).Cos())
}

func (p *PCG) exponential() fixed.Num { return p.positiveFraction().Log().Neg() }

// positiveFraction returns one output as a number in (0, 1].
func (p *PCG) positiveFraction() fixed.Num { return p.fraction().Add(fixed.Raw(1)) }
