package rng

import (
	"math"
	"testing"

	"github.com/isotick/isotick/fixed"
)

// samples cuts a sample size down for slow platforms.
func samples(n int) int {
	if testing.Short() {
		return n / 60
	}
	return n
}

// checkFrequencies is Pearson's test, at about one false alarm in 300,000.
func checkFrequencies(t *testing.T, n int, want []float64, draw func() int) {
	t.Helper()
	seen := make([]float64, len(want))
	for range n {
		seen[draw()]++
	}
	chiSquare, freedom := 0.0, -1.0
	for i, p := range want {
		if expected := p * float64(n); p > 0 {
			chiSquare += (seen[i] - expected) * (seen[i] - expected) / expected
			freedom++
		} else if seen[i] > 0 {
			t.Errorf("drew %d, which is impossible", i)
		}
	}
	spread := 2 / (9 * freedom) // Wilson and Hilferty's approximation
	if z := (math.Cbrt(chiSquare/freedom) - 1 + spread) / math.Sqrt(spread); z > 4.5 {
		t.Errorf("χ² = %.1f with %v degrees of freedom; saw %v", chiSquare, freedom, seen)
	}
}

func checkEven(t *testing.T, n, outcomes int, draw func() int) {
	t.Helper()
	want := make([]float64, outcomes)
	for i := range want {
		want[i] = 1 / float64(outcomes)
	}
	checkFrequencies(t, n, want, draw)
}

// checkUniform requires draw to be uniform on [0, 1].
func checkUniform(t *testing.T, n int, draw func() float64) {
	t.Helper()
	const bins = 100
	checkEven(t, n, bins, func() int { return min(int(draw()*bins), bins-1) })
}

func normalCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

func TestContinuousDrawsFollowTheirClosedForms(t *testing.T) {
	r := New(11)
	for name, draw := range map[string]func(r *Rand) float64{
		"Num":     func(r *Rand) float64 { return r.Num().Float64() },
		"Uniform": func(r *Rand) float64 { return (r.Uniform(fixed.Int(-3), fixed.Int(7)).Float64() + 3) / 10 },
		"widest":  func(r *Rand) float64 { return r.Uniform(fixed.Lowest(), fixed.Highest()).Float64()/(1<<32) + 0.5 },
		"Normal":  func(r *Rand) float64 { return normalCDF((r.Normal(fixed.Int(5), fixed.Int(3)).Float64() - 5) / 3) },
		"narrow": func(r *Rand) float64 {
			return normalCDF(r.Normal(fixed.Int(0), fixed.Raw(1<<16)).Float64() * (1 << 16))
		},
		"Exponential": func(r *Rand) float64 { return math.Exp(-r.Exponential(fixed.Int(40)).Float64() / 40) },
	} {
		t.Run(name, func(t *testing.T) {
			r := *r
			checkUniform(t, samples(300_000), func() float64 { return draw(&r) })
		})
	}
}

func TestNormalTails(t *testing.T) {
	r, want := New(5), make([]float64, 5)
	for i := range want {
		want[i] = 2 * (normalCDF(float64(-i)) - normalCDF(float64(-i-1)))
	}
	want[4] = 2 * normalCDF(-4)
	checkFrequencies(t, samples(2_000_000), want, func() int {
		return int(min(r.Normal(fixed.Int(0), fixed.Int(1)).Abs().Floor(), 4))
	})
}

func TestADrawPanicsJustIfItIsOutOfRange(t *testing.T) {
	zero, one, billion, panics := fixed.Num{}, fixed.Int(1), fixed.Int(1_000_000_000), 0
	check := func(want float64, draw func() fixed.Num) {
		defer func() {
			if value := recover(); (value != nil) != (math.Abs(want) >= 1<<31) {
				t.Errorf("a draw of %v panicked with %v", want, value)
			} else if value != nil {
				panics++
			}
		}()
		if got := draw().Float64(); math.Abs(got-want) > 1e-3 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for seed := range uint64(200) {
		check(New(seed).Exponential(one).Float64()*1e9, func() fixed.Num { return New(seed).Exponential(billion) })
		check(New(seed).Normal(zero, one).Float64()*2e9-1e9, func() fixed.Num { return New(seed).Normal(billion.Neg(), billion.MulInt(2)) })
		check(fixed.Highest().Float64()-1e-4, func() fixed.Num { return New(seed).Normal(fixed.Highest(), zero) })
	}
	if panics < 40 {
		t.Errorf("only %d draws were out of range", panics)
	}
}

// At three quarters of a word, scaling without rejection makes every third
// value twice as likely, and a remainder does the same to the lowest third.
func TestRangesAreUnbiased(t *testing.T) {
	for _, third := range []uint64{2, 1 << 30, 1 << 62} {
		r, lo := New(9), int64(math.MinInt64)
		draw := func() uint64 { return uint64(r.Range(lo, lo+int64(3*third)) - lo) }
		checkEven(t, samples(60_000), 3, func() int { return int(draw() % 3) })
		checkEven(t, samples(60_000), 3, func() int { return int(draw() / third) })
	}
}

func TestChance(t *testing.T) {
	r := New(4)
	checkFrequencies(t, samples(100_000), []float64{0.85, 0.15}, func() int {
		if r.Chance(fixed.Int(0)) || r.Chance(fixed.Int(-1)) || !r.Chance(fixed.Int(1)) {
			t.Fatal("a certainty failed")
		}
		if r.Chance(fixed.Ratio(15, 100)) {
			return 1
		}
		return 0
	})
}

func TestWeighted(t *testing.T) {
	r, weights := New(6), []int64{0, 1, 0, 6, 3, 0}
	for _, scale := range []int64{1, 1 << 59} {
		checkFrequencies(t, samples(100_000), []float64{0, 0.1, 0, 0.6, 0.3, 0}, func() int {
			return r.Weighted(len(weights), func(i int) int64 { return weights[i] * scale })
		})
	}
	before := r.State()
	if r.Weighted(3, func(int) int64 { return 0 }) != -1 || r.Weighted(0, nil) != -1 || r.State() != before {
		t.Error("with no weight, want -1 and no draw")
	}
}

func TestShuffleReachesEveryOrderEvenly(t *testing.T) {
	r, orders := New(8), map[[4]byte]int{}
	checkEven(t, samples(100_000), 24, func() int {
		order := [4]byte{0, 1, 2, 3}
		r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		if _, ok := orders[order]; !ok {
			orders[order] = len(orders)
		}
		return orders[order]
	})
}

func TestNeighbouringKeysAreIndependent(t *testing.T) {
	roll := func(key [4]uint64) int {
		r := Keyed(key[0], key[1], key[2], key[3])
		return r.IntN(8)
	}
	for part := range 4 {
		for _, step := range []uint64{1, 1 << 32} {
			var key [4]uint64
			checkEven(t, samples(100_000), 64, func() int {
				first := roll(key)
				key[part] += step
				second := roll(key)
				key[part] += step
				return first*8 + second
			})
		}
	}
}
