package rng

import (
	"fmt"
	"math"
	"sort"
	"testing"

	"github.com/isotick/isotick/fixed"
)

// law is a distribution's probabilities from first on, scaled to sum to 1.
type law struct {
	first int64
	mass  []float64
}

// closedForm tabulates c over 14 deviations each way, from the ratio of each
// probability to the one before.
func closedForm(c counts) law {
	p := c.p.Float64()
	mean := float64(c.whole) + c.frac.Float64()
	span := int64(14*math.Sqrt(mean*(1-p))) + 30
	first, last := max(c.whole-span, 0), c.whole+span
	if c.trials > 0 {
		last = min(last, c.trials)
	}
	mass, sum := append(make([]float64, 0, last-first+1), 1), 1.0
	for k := first; k < last; k++ {
		next := mass[k-first] * (mean - float64(k)*p) / (float64(k+1) * (1 - p))
		mass, sum = append(mass, next), sum+next
	}
	for i := range mass {
		mass[i] /= sum
	}
	return law{first, mass}
}

// eachCounts runs test on distributions from the whole range of parameters.
func eachCounts(t *testing.T, test func(t *testing.T, c counts, draw func(*Rand) int64)) {
	const affordable = 100_000 // the greatest mean that slow platforms tabulate
	run := func(name string, c counts, draw func(*Rand) int64) {
		if !testing.Short() || c.whole <= affordable {
			t.Run(name, func(t *testing.T) { test(t, c, draw) })
		}
	}
	for _, text := range []string{"0.0001", "0.3", "1", "4.5", "14.9999", "15", "15.5", "30.9", "100", "255.5", "1000", "123456.7", "2147483647.9"} {
		mean := fixed.MustParse(text)
		run("Poisson "+text, poisson(mean), func(r *Rand) int64 { return r.Poisson(mean) })
	}
	for _, b := range []struct {
		n int64
		p string
	}{
		{1, "0.5"}, {2, "0.01"}, {10, "0.3"}, {29, "0.5"}, {30, "0.499"}, {30, "0.5"}, {32, "0.499"},
		{33, "0.49"}, {100, "0.149"}, {100, "0.151"}, {520, "0.5"}, {1000, "0.25"},
		{1_000_000, "0.00001"}, {1_000_000, "0.4"}, {8_000_000_000, "0.01"},
		{1 << 31, "2e-10"}, {1 << 35, "2e-10"}, {maxTrials, "2e-10"}, {maxTrials, "0.001"},
	} {
		p := fixed.MustParse(b.p)
		run(fmt.Sprint("Binomial ", b.n, " ", b.p), binomial(b.n, p), func(r *Rand) int64 { return r.Binomial(b.n, p) })
	}
	p := fixed.MustParse("0.125")
	run("Binomial 400 0.875", binomial(400, p), func(r *Rand) int64 { return 400 - r.Binomial(400, complement(p)) })
}

func TestCountsFollowTheirClosedForms(t *testing.T) {
	eachCounts(t, func(t *testing.T, c counts, draw func(*Rand) int64) {
		law, r := closedForm(c), New(7)
		below := make([]float64, len(law.mass)+1)
		for i, mass := range law.mass {
			below[i+1] = below[i] + mass
		}
		// Spreading each count evenly over its probability gives a uniform number.
		checkUniform(t, samples(60_000), func() float64 {
			i := draw(r) - law.first
			return below[i] + law.mass[i]*r.Num().Float64()
		})
	})
}

func TestTheWidestBinomialIsNormal(t *testing.T) {
	r := New(7)
	checkUniform(t, samples(200_000), func() float64 {
		return normalCDF(float64(r.Binomial(maxTrials, fixed.Ratio(1, 2))-maxTrials/2) / (1 << 19))
	})
}

// Sampling cannot see an error of one in a million, so this test reads the
// probabilities off the algorithms themselves.
func TestCountProbabilitiesAreWithinTheirBounds(t *testing.T) {
	eachCounts(t, func(t *testing.T, c counts, _ func(*Rand) int64) { checkProbabilities(t, c) })
}

func checkProbabilities(t *testing.T, c counts) {
	if c.whole < searchBelow {
		checkSearch(t, c, closedForm(c))
	} else {
		checkRejection(t, c, closedForm(c))
	}
}

func checkSearch(t *testing.T, c counts, law law) {
	want := 0.0
	for k, mass := range law.mass[:min(len(law.mass), samples(1000))] {
		want += mass
		above := func(u int64) bool { return c.search(fixed.Raw(u+1)) > int64(k) }
		outputs := int64(sort.Search(1<<16, func(i int) bool { return above(int64(i)<<16 | 0xffff) })) << 16
		if outputs < 1<<32 {
			outputs += int64(sort.Search(1<<16, func(i int) bool { return above(outputs + int64(i)) }))
		}
		if got := fixed.Raw(outputs).Float64(); math.Abs(got-want) > 1e-8 {
			t.Fatalf("P(count ≤ %d) = %.12f, want %.12f", k, got, want)
		}
	}
}

func checkRejection(t *testing.T, c counts, law law) {
	peak, width := law.mass[c.mode()-law.first], c.hatWidth().Float64()
	if tries := 2 * width * peak; tries >= 2 {
		t.Fatalf("%.2f tries on average", tries)
	}
	for i := 0; i < len(law.mass); i += 1 + len(law.mass)/samples(5000) {
		k, share := law.first+int64(i), law.mass[i]/peak
		far := math.Abs(float64(k-c.whole)-c.frac.Float64()) + 0.5
		if share > 1+1e-12 || far*math.Sqrt(share) > width/2 {
			t.Fatalf("the hat does not cover %d", k)
		}
		if far >= 8*width {
			if share > 0x1p-64 {
				t.Fatalf("%d is possible but out of reach", k)
			}
			continue
		}
		got, want := c.logMass(k).Sub(c.logMass(c.mode())).Float64(), math.Log(share)
		if math.Abs(got-want) > 2e-7*max(1, -want/40) {
			t.Fatalf("ln P(%d)/P(mode) = %.10f, want %.10f", k, got, want)
		}
	}
}

func TestCountProbabilitiesAtRandomParameters(t *testing.T) {
	r := New(3)
	for range samples(200) {
		mean := r.Uniform(fixed.Int(searchBelow+1), fixed.Int(20<<r.IntN(6)))
		p := r.Uniform(fixed.Raw(1<<12), fixed.Ratio(1, 2))
		for _, c := range []counts{poisson(mean), binomial(mean.Div(p).Ceil(), p)} {
			checkRejection(t, c, closedForm(c))
		}
		mean = r.Uniform(fixed.Int(0), fixed.Int(searchBelow))
		p = fixed.Raw(p.Raw() >> r.IntN(13))
		for _, c := range []counts{poisson(mean), binomial(mean.Div(p).Floor(), p)} {
			checkSearch(t, c, closedForm(c))
		}
	}
}

func TestFactorialRemainder(t *testing.T) {
	for k := 1.0; k < 300; k++ {
		logFactorial, _ := math.Lgamma(k + 1)
		want := (logFactorial - k*math.Log(k) + k) * (1 << 32)
		if got := factorialRemainder(int64(k)).Raw(); math.Abs(float64(got)-want) > 3 {
			t.Errorf("at %v: %d ulp, want %.1f", k, got, want)
		}
	}
}

func TestCountsAtTheirExtremes(t *testing.T) {
	r := New(1)
	for range 100 {
		for i, c := range []struct{ got, want int64 }{
			{r.Poisson(fixed.Int(0)), 0},
			{r.Binomial(0, fixed.Ratio(1, 3)), 0},
			{r.Binomial(maxTrials, fixed.Int(0)), 0},
			{r.Binomial(maxTrials, fixed.Int(1)), maxTrials},
			{r.Binomial(9, fixed.Lowest()), 0},
			{r.Binomial(9, fixed.Highest()), 9},
		} {
			if c.got != c.want {
				t.Fatalf("row %d: got %d, want %d", i, c.got, c.want)
			}
		}
	}
	last, tiny := fixed.Int(1), fixed.Raw(1)
	if c := poisson(tiny); c.search(last) != 1 || c.search(last.Sub(tiny)) != 0 {
		t.Error("a mean of 2⁻³² should give 1 for exactly one output")
	}
	for n := range int64(2 * searchBelow) {
		if k := binomial(n, fixed.Ratio(1, 2)).search(last); k > n {
			t.Errorf("%d successes in %d trials", k, n)
		}
	}
}

// The search counts in units of P(0), which is least when p is near 1/2 and the
// mean is as great as the search takes.
func TestBinomialsOfNearlyEvenOddsAreRight(t *testing.T) {
	for n := int64(26); n <= 40; n++ {
		for mean := int64(searchBelow - 1); mean <= searchBelow+1 && 2*mean <= n; mean++ {
			for _, less := range []int64{0, 1, 1 << 24} {
				checkProbabilities(t, binomial(n, fixed.Ratio(mean, n).Sub(fixed.Raw(less))))
			}
		}
	}
}
