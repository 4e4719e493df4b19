package double

import (
	"cmp"
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var samples = flag.Int("samples", 150, "how many arguments to try in each range of each function")

// A source draws arguments.
type source func(*rand.Rand) float64

func between(low, high float64) source {
	return func(r *rand.Rand) float64 { return low + float64((high-low)*r.Float64()) }
}

// sized draws positive numbers with any binary exponent in a range.
func sized(low, high int) source {
	return func(r *rand.Rand) float64 { return math.Ldexp(1+r.Float64(), low+r.IntN(high-low+1)) }
}

func (s source) signed() source {
	return func(r *rand.Rand) float64 { return s(r) * float64(1-2*r.IntN(2)) }
}

func (s source) plus(f float64) source { return func(r *rand.Rand) float64 { return s(r) + f } }

var (
	anySize      = sized(-1074, 1023)
	nearOne      = sized(-53, -2).signed().plus(1)
	rightAngles  = source(func(r *rand.Rand) float64 { return float64(r.IntN(1<<20)) * (math.Pi / 2) })
	hardestAngle = between(0x1.6ac5b262ca1ffp849, 0x1.6ac5b262ca1ffp849) // no double is nearer to a multiple of π/2
	angles       = []source{between(-1, 1), between(-100, 100), anySize.signed(), rightAngles, hardestAngle}
	legs         = []source{between(-1, 1), sized(-1074, -1).signed(), sized(-53, -2).plus(-1).signed()}
)

func otherLeg(x *big.Float) *big.Float { return root(minus(exact(1), times(x, x))) }

// A tally keeps the worst error of a function.
type tally struct {
	*testing.T
	worst float64
}

func (t *tally) check(got Num, want *big.Float, arguments ...float64) {
	t.Helper()
	bound, gap := 0.55, ulps(got, want)
	if math.Abs(got.f) <= 0x1p-1022 {
		bound = 1
	} else {
		t.worst = max(t.worst, gap)
	}
	if _, valid := FromBits(got.Bits()); gap > bound || !valid {
		t.Fatalf("%x gives %v, which is %.3f ulp from %.20g", arguments, got, gap, want)
	}
}

func measure(t *testing.T, name string, try func(*tally, *rand.Rand)) {
	t.Run(name, func(t *testing.T) {
		errors, random := &tally{T: t}, rand.New(rand.NewPCG(1, 2))
		for range *samples {
			try(errors, random)
		}
		t.Logf("the worst error is %.4f ulp", errors.worst)
	})
}

func TestFunctionsAreWithinTheirBound(t *testing.T) {
	for _, f := range []struct {
		name    string
		ours    func(Num) Num
		truth   func(*big.Float) *big.Float
		sources []source
	}{
		{"Sqrt", Num.Sqrt, root, []source{anySize}},
		{"Exp", Num.Exp, bigExp, []source{between(-1, 1), between(-760, 709.78), between(-746, -700), sized(-1074, 0).signed()}},
		{"Expm1", Num.Expm1, bigExpm1, []source{between(-0.05, 0.05), between(-60, 60), between(-800, 709.78), sized(-70, 0).signed(), sized(-1074, 0).signed()}},
		{"Log", Num.Log, bigLog, []source{between(0.5, 2), anySize, nearOne}},
		{"Log1p", Num.Log1p, bigLog1p, []source{between(-0.99, 2), anySize, sized(-70, -1).signed(), sized(-53, -2).plus(-1)}},
		{"Sin", Num.Sin, bigSin, angles},
		{"Cos", Num.Cos, bigCos, angles},
		{"Tan", Num.Tan, func(x *big.Float) *big.Float { return over(bigSin(x), bigCos(x)) }, angles},
		{"Atan", Num.Atan, bigAtan, []source{between(-2, 2), sized(-70, 70), anySize.signed()}},
		{"Asin", Num.Asin, func(x *big.Float) *big.Float { return bigAtan2(x, otherLeg(x)) }, legs},
		{"Acos", Num.Acos, func(x *big.Float) *big.Float { return bigAtan2(otherLeg(x), x) }, legs},
	} {
		measure(t, f.name, func(t *tally, random *rand.Rand) {
			for _, draw := range f.sources {
				x := draw(random)
				t.check(f.ours(Of(x)), f.truth(exact(x)), x)
			}
		})
	}
	measure(t, "Atan2", func(t *tally, random *rand.Rand) {
		for _, draw := range []source{between(-1, 1), anySize.signed(), sized(-1074, -1000).signed(), sized(1000, 1023).signed()} {
			y, x := draw(random), draw(random)
			t.check(Atan2(Of(y), Of(x)), bigAtan2(exact(y), exact(x)), y, x)
		}
	})
	measure(t, "Pow", func(t *tally, random *rand.Rand) {
		for _, draw := range []source{between(0, 10), between(0.97, 1.03), anySize, nearOne} {
			for _, exponent := range []source{between(-1, 1), between(-750, 709)} {
				a := draw(random)
				b := exponent(random) / logOf(a) // so that the result is in range
				t.check(Of(a).Pow(Of(b)), bigExp(times(bigLog(exact(a)), exact(b))), a, b)
			}
		}
	})
}

func TestBitsOfTwoOverPi(t *testing.T) {
	want, _ := new(big.Float).SetMantExp(over(exact(2), bigPi), 64*(len(twoOverPi)-2)).Int(nil)
	got := new(big.Int)
	for _, word := range twoOverPi {
		got.Lsh(got, 64).Or(got, new(big.Int).SetUint64(word))
	}
	if got.Cmp(want) != 0 {
		t.Errorf("the table has %x, and 2/π has %x", got, want)
	}
}

func logOf(a float64) float64 {
	log, _ := bigLog(exact(a)).Float64()
	return cmp.Or(log, 1)
}
