package rng

import (
	"fmt"
	"math/bits"

	"github.com/isotick/isotick/fixed"
)

const (
	// maxTrials bounds Binomial's n, so that sums of counts keep 20 fractional
	// bits in an int64.
	maxTrials = 1 << 40
	// searchBelow is the mean under which walking up from zero is used. Above
	// it, rejection is faster. It also keeps 1/P(0), which is at most 4 to the
	// power of the mean, within the range of a Num.
	searchBelow = 15
)

// Poisson returns the number of events in a span that has the given mean number
// of them, which must not be negative. The time does not grow with the mean.
func (r *Rand) Poisson(mean fixed.Num) int64 {
	if mean.Sign() < 0 {
		panic(fmt.Sprintf("rng: Poisson(%v): the mean must not be negative", mean))
	}
	return traced(r, "Poisson", poisson(mean).draw(r.source()))
}

// Binomial returns the number of successes in n trials, each as by
// [Rand.Chance] of p. N must be from 0 to 2⁴⁰; the time does not grow with it.
func (r *Rand) Binomial(n int64, p fixed.Num) int64 {
	if n < 0 || n > maxTrials {
		panic(fmt.Sprintf("rng: Binomial(%d, %v): n must be from 0 to %d", n, p, int64(maxTrials)))
	}
	p = p.Clamp(fixed.Int(0), fixed.Int(1))
	if q := complement(p); q.Less(p) {
		return traced(r, "Binomial", n-binomial(n, q).draw(r.source()))
	}
	return traced(r, "Binomial", binomial(n, p).draw(r.source()))
}

// counts is a binomial distribution with p at most 1/2, or its limit for small
// p, the Poisson distribution, which has trials and p zero.
type counts struct {
	whole  int64 // the mean is whole + frac, which may not fit a Num
	frac   fixed.Num
	trials int64
	p      fixed.Num
}

func poisson(mean fixed.Num) counts { return counts{whole: mean.Floor(), frac: mean.Frac()} }

func binomial(n int64, p fixed.Num) counts {
	return counts{floorProduct(n, p), p.WrappingMulInt(n).Frac(), n, p}
}

func (c counts) draw(source *PCG) int64 {
	if c.whole < searchBelow {
		return c.search(source.positiveFraction())
	}
	return c.reject(source)
}

// search inverts the distribution function at u. It measures probabilities in
// units of P(0), which keeps their precision when P(0) is tiny.
func (c counts) search(u fixed.Num) int64 {
	mean, q := fixed.Int(c.whole).Add(c.frac), complement(c.p)
	rest := u.Mul(c.surpriseOfZero(mean).Exp())
	mass := fixed.Int(1)
	for k := int64(0); ; k++ {
		rest = rest.Sub(mass)
		if rest.Sign() < 0 {
			return k
		}
		mass = mass.MulDiv(mean.Sub(c.p.MulInt(k)), q.MulInt(k+1))
		if mass.Sign() == 0 {
			return k
		}
	}
}

// surpriseOfZero returns −ln P(0) = mean × (1 + p/2 + p²/3 + ...). The closed
// form, −n ln(1 − p), would multiply the logarithm's rounding error by n.
func (c counts) surpriseOfZero(mean fixed.Num) fixed.Num {
	sum := mean
	for term, i := mean.Mul(c.p), int64(2); term.Sign() > 0; term, i = term.Mul(c.p), i+1 {
		sum = sum.Add(term.DivInt(i))
	}
	return sum
}

// reject is the ratio-of-uniforms method: it proposes a count from a hat that
// covers the distribution, and keeps it in proportion to its probability.
func (c counts) reject(source *PCG) int64 {
	const reach = 8 // hat widths; no count this far out could be kept
	half := fixed.Raw(1 << 31)
	width, peak := c.hatWidth(), c.logMass(c.mode())
	for {
		u := source.positiveFraction()
		v := source.fraction().Sub(half)
		if !v.Abs().Less(u.MulInt(reach)) {
			continue
		}
		k := c.whole + c.frac.Add(half).Add(width.MulDiv(v, u)).Floor()
		if c.possible(k) && !c.logMass(k).Sub(peak).Less(u.Log().MulInt(2)) {
			return k
		}
	}
}

func (c counts) possible(k int64) bool { return k >= 0 && (c.trials == 0 || k <= c.trials) }

func (c counts) mode() int64 { return c.whole + c.frac.Add(c.p).Floor() }

// hatWidth returns Stadlober's bound, √(8/e) × √(variance + 1/2) + 3 − √(12/e),
// with each part rounded up.
func (c counts) hatWidth() fixed.Num {
	variance := floorProduct(c.whole, complement(c.p)) + 3
	deviation := fixed.Raw(variance).Sqrt().MulInt(1 << 16)
	return fixed.Raw((55*deviation.Raw() + 29<<32) / 32)
}

// logMass returns ln P(k) plus a constant. A binomial probability is
// proportional to the Poisson probability of its successes times that of its
// failures.
func (c counts) logMass(k int64) fixed.Num {
	excess := fixed.Int(k - c.whole).Sub(c.frac)
	if c.trials == 0 {
		return logPoisson(k, excess)
	}
	return logPoisson(k, excess).Add(logPoisson(c.trials-k, excess.Neg()))
}

func complement(p fixed.Num) fixed.Num { return fixed.Int(1).Sub(p) }

// floorProduct returns ⌊n × p⌋ for n ≥ 0 and p in [0, 1].
func floorProduct(n int64, p fixed.Num) int64 {
	hi, lo := bits.Mul64(uint64(n), uint64(p.Raw()))
	return int64(hi<<32 | lo>>32)
}
