package fixed

import (
	"math"
	"math/big"
	"testing"
)

// errorBound checks results against a stated bound, and logs how close the
// worst came.
type errorBound struct {
	t     *testing.T
	worst float64 // the greatest excess over half an ulp, as a share of what is allowed
}

func newErrorBound(t *testing.T) *errorBound {
	b := &errorBound{t: t}
	t.Cleanup(func() { t.Logf("used %.3f of the allowance beyond half an ulp", b.worst) })
	return b
}

// check requires got within 0.5 + allowance ulp of want, once want is saturated.
func (b *errorBound) check(got Num, want *big.Float, allowance float64, args ...Num) {
	b.t.Helper()
	for _, end := range []Num{Lowest(), Highest()} {
		if want.Cmp(exact(end)) == end.Sign() {
			want = exact(end)
		}
	}
	ulps, _ := scaled(minus(exact(got), want), fracBits).Float64()
	excess := math.Abs(ulps) - 0.5
	if excess > allowance {
		b.t.Fatalf("at %v: got %v, want %.12f: off by %g ulp", args, got, want, ulps)
	}
	if excess > 0 {
		b.worst = max(b.worst, excess/allowance)
	}
}

// eachArgument calls f with the edges, then with Nums of any size and Nums
// within ±bound in turn.
func eachArgument(bound int64, f func(a Num)) {
	for _, a := range edges {
		f(a)
	}
	s := newSampler()
	for range trials(1500) {
		f(s.any())
		f(s.within(bound))
	}
}

// boundedExp is refExp where a Num can tell the difference.
func boundedExp(x *big.Float) *big.Float {
	if f, _ := x.Float64(); math.Abs(f) > 40 {
		x = real64(math.Copysign(40, f))
	}
	return refExp(x)
}

func TestExpIsWithinItsBound(t *testing.T) {
	b := newErrorBound(t)
	eachArgument(24, func(a Num) {
		got := a.SaturatingExp()
		b.check(got, boundedExp(exact(a)), float64(got.raw)*0x1p-58, a)
	})
}

func TestLogIsWithinItsBound(t *testing.T) {
	b := newErrorBound(t)
	eachArgument(4, func(a Num) {
		if a.raw > 0 {
			b.check(a.Log(), refLog(exact(a)), 0.001, a)
		} else if a.SaturatingLog() != Lowest() {
			t.Fatalf("SaturatingLog(%v) = %v, want Lowest", a, a.SaturatingLog())
		}
	})
}

func TestPowIsWithinItsBound(t *testing.T) {
	b := newErrorBound(t)
	check := func(x, y Num) {
		if x.raw > 0 {
			got := x.SaturatingPow(y)
			allowance := float64(got.raw) * (1 + math.Abs(y.Float64())) * 0x1p-59
			b.check(got, boundedExp(times(exact(y), refLog(exact(x)))), allowance, x, y)
		}
	}
	s := newSampler()
	for i, x := range edges {
		check(x, edges[i*7%len(edges)])
	}
	for range trials(1200) {
		check(s.any().Abs(), s.any())
		// Aim at results in range, above all from bases near 1 and huge powers.
		for _, x := range []Num{s.any().Abs(), Int(1).Add(s.any())} {
			check(x, s.within(22).SaturatingDiv(x.SaturatingLog()))
		}
	}
}

func TestSinAndCosAreWithinTheirBound(t *testing.T) {
	b := newErrorBound(t)
	eachArgument(7, func(a Num) {
		b.check(a.Sin(), refSin(exact(a)), 0.001, a)
		b.check(a.Cos(), refCos(exact(a)), 0.001, a)
		if a != Lowest() && (a.Neg().Sin() != a.Sin().Neg() || a.Neg().Cos() != a.Cos()) {
			t.Fatalf("at ±%v, Sin is not odd or Cos is not even", a)
		}
	})
}

func TestAtan2IsWithinItsBound(t *testing.T) {
	b := newErrorBound(t)
	check := func(y, x Num) { b.check(Atan2(y, x), refAtan2(exact(y), exact(x)), 0.001, y, x) }
	s := newSampler()
	eachArgument(100, func(y Num) { check(y, s.within(100)) })
	if !testing.Short() {
		eachPair(1000, check)
	}
}

// Series in math/big are too slow to visit every table entry many times. A
// float64 has 20 bits to spare for results of this size.
func TestDenseSweepAgreesWithFloats(t *testing.T) {
	s := newSampler()
	for range trials(400_000) {
		a, b := s.within(8), s.within(8)
		x, y := a.Float64(), b.Float64()
		for _, c := range [...]struct {
			name string
			got  Num
			want float64
		}{
			{"Sin", a.Sin(), math.Sin(x)},
			{"Cos", a.Cos(), math.Cos(x)},
			{"Exp", a.Min(Int(4)).Exp(), math.Exp(min(x, 4))},
			{"Log", a.Abs().Log(), math.Log(math.Abs(x))},
			{"Atan2", Atan2(a, b), math.Atan2(x, y)},
		} {
			if ulps := math.Abs(float64(c.got.raw) - c.want*one); ulps > 0.501 {
				t.Fatalf("%s at %v, %v is off by %g ulp", c.name, a, b, ulps)
			}
		}
	}
}

func TestKnownValues(t *testing.T) {
	n := MustParse
	for i, c := range []struct{ got, want Num }{
		{Pi(), n("3.14159265358979323846")},
		{Int(1).Exp(), n("2.71828182845904523536")},
		{Int(2).Log(), n("0.69314718055994530942")},
		{Int(10).Log(), n("2.30258509299404568402")},
		{Int(1).Sin(), n("0.84147098480789650665")},
		{Int(1).Cos(), n("0.54030230586813971740")},
		{Int(2).Pow(n("0.5")), n("1.41421356237309504880")},
		{Int(0).Exp(), Int(1)},
		{Int(1).Log(), Int(0)},
		{Int(0).Sin(), Int(0)},
		{Int(0).Cos(), Int(1)},
		{n("21.49").SaturatingExp(), Highest()},
		{n("-22.88").Exp(), Int(0)},
		{Atan2(Int(0), Int(0)), Int(0)},
		{Atan2(Int(0), Int(-1)), Pi()},
		{Int(0).Pow(Int(0)), Int(1)},
		{Int(0).Pow(n("0.5")), Int(0)},
		{Int(0).SaturatingPow(Int(-1)), Highest()},
		{Int(1).Pow(Highest()), Int(1)},
		{Int(10).Pow(Int(9)), Int(1_000_000_000)},
		{Int(10).SaturatingPow(Int(10)), Highest()},
		{Int(2).Pow(Int(-32)), Raw(1)},
		{Int(81).Pow(n("0.25")), Int(3)},
		{Int(-3).Pow(Int(19)), Int(-1162261467)},
		{Int(-3).SaturatingPow(Int(21)), Lowest()},
		{Int(-2).Pow(Int(31)), Lowest()},
		{Int(-2).Pow(Int(-3)), n("-0.125")},
		{Int(-1).Pow(Int(2_000_000_001)), Int(-1)},
		{n("-1.5").Pow(Int(2)), n("2.25")},
		{Int(-4).SaturatingPow(n("0.5")), Int(0)},
		{Lowest().Pow(Int(1)), Lowest()},
	} {
		if c.got != c.want {
			t.Errorf("row %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
