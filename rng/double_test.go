package rng

import (
	"math"
	"slices"
	"testing"

	"github.com/isotick/isotick/double"
)

func TestDoublesFollowTheirDistributions(t *testing.T) {
	const n = 20_000
	for name, c := range map[string]struct {
		draw func(*Rand) double.Num
		cdf  func(float64) float64
	}{
		"Double":  {(*Rand).Double, func(x float64) float64 { return x }},
		"Uniform": {func(r *Rand) double.Num { return r.UniformDouble(double.Lowest(), double.Highest()) }, func(x float64) float64 { return x/math.MaxFloat64/2 + 0.5 }},
		"Normal": {
			func(r *Rand) double.Num { return r.NormalDouble(double.Of(3e-12), double.Of(1e-12)) },
			func(x float64) float64 { return math.Erfc((3-x*1e12)/math.Sqrt2) / 2 },
		},
		"Exponential": {func(r *Rand) double.Num { return r.ExponentialDouble(double.Of(1e15)) }, func(x float64) float64 { return -math.Expm1(-x / 1e15) }},
	} {
		r, shares, gap := New(1), make([]float64, n), 0.0
		for i := range shares {
			shares[i] = c.cdf(c.draw(r).Float64())
		}
		slices.Sort(shares)
		for i, share := range shares {
			gap = max(gap, math.Abs(share-(float64(i)+0.5)/n))
		}
		if gap*math.Sqrt(n) > 1.95 { // Kolmogorov and Smirnov's bound, at one in a thousand
			t.Errorf("%s is %.4f from its distribution", name, gap)
		}
	}
}

func TestAUniformDoubleNeverReachesItsEnd(t *testing.T) {
	r, lo := New(1), double.Of(0.1)
	hi, _ := double.FromBits(lo.Bits() + 1)
	for range 1000 {
		if a, b := r.UniformDouble(lo, hi), r.UniformDouble(lo, lo); a != lo || b != lo {
			t.Fatalf("got %v and %v", a, b)
		}
	}
}

func TestAChanceLooksAsFarAsItsProbabilityHasDigits(t *testing.T) {
	for seed := range uint64(200) {
		// The first 52 bits that will be drawn are a bound that the draw lies just above.
		bits := int64(New(seed).Uint64() >> 12)
		below, above := double.Ratio(bits, 1<<52), double.Ratio(bits+1, 1<<52)
		if New(seed).ChanceDouble(below) || !New(seed).ChanceDouble(above) || New(seed).ChanceDouble(double.Int(-1)) || !New(seed).ChanceDouble(double.Highest()) {
			t.Fatalf("seed %d draws a number outside %v to %v", seed, below, above)
		}
	}
}

// Recorded replays depend on these bits.
func TestPinnedDoubles(t *testing.T) {
	r, one, digest := New(7), double.Int(1), uint64(0)
	for range 200 {
		for _, n := range []double.Num{r.Double(), r.UniformDouble(one.Neg(), double.Pi()), r.NormalDouble(one, double.Pi()), r.ExponentialDouble(one)} {
			if digest = mix(digest ^ n.Bits()); r.ChanceDouble(n) {
				digest++
			}
		}
	}
	if digest != 0x2efd4db1f3014083 {
		t.Errorf("the digest is %#x", digest)
	}
}
