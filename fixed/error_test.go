package fixed

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestErrorsNameTheOperationItsOperandsAndTheProblem(t *testing.T) {
	const overflows = " overflows the range of ±2147483648"
	half, zero := Ratio(1, 2), Num{}
	for _, c := range []struct {
		f    func() Num
		want string
	}{
		{func() Num { return Int(50000).Mul(Int(50000)) }, "Mul(50000, 50000)" + overflows},
		{func() Num { return Int(1_200_000_000).Add(Int(1_200_000_000)) }, "Add(1200000000, 1200000000)" + overflows},
		{func() Num { return Int(int64(2_400_000_000)) }, "Int(2400000000)" + overflows},
		{func() Num { return Int(uint64(math.MaxUint64)) }, "Int(18446744073709551615)" + overflows},
		{func() Num { return half.MulInt(1 << 32) }, "MulInt(0.5, 4294967296)" + overflows},
		{func() Num { return Int(1 << 30).Div(half) }, "Div(1073741824, 0.5)" + overflows},
		{func() Num { return Rot{Int(2), zero}.Apply(Vec2{Y: Int(1 << 30)}).Y }, "Mul(2, 1073741824)" + overflows},
		{Int(22).Exp, "Exp(22)" + overflows},
		{func() Num { return Int(2).Pow(Int(31)) }, "Pow(2, 31)" + overflows},
		{func() Num { return Int(-2).Pow(Int(33)) }, "Pow(-2, 33)" + overflows},
		{func() Num { return half.Pow(Int(-31)) }, "Pow(0.5, -31)" + overflows},
		{func() Num { return zero.Div(zero) }, "Div(0, 0) divides by zero"},
		{func() Num { return Ratio(3, 0) }, "Ratio(3, 0) divides by zero"},
		{func() Num { return half.DivInt(0) }, "DivInt(0.5, 0) divides by zero"},
		{func() Num { return half.Mod(zero) }, "Mod(0.5, 0) divides by zero"},
		{func() Num { return half.MulDiv(half, zero) }, "MulDiv(0.5, 0.5, 0) divides by zero"},
		{func() Num { return zero.Pow(Int(-1)) }, "Pow(0, -1) divides by zero"},
		{Int(-4).Sqrt, "Sqrt(-4) takes a root of a negative number"},
		{func() Num { return Int(-4).Pow(half) }, "Pow(-4, 0.5) takes a root of a negative number"},
		{Int(-1).Log, "Log(-1) takes the logarithm of a number that is not positive"},
		{zero.Log, "Log(0) takes the logarithm of a number that is not positive"},
	} {
		if got, err := attempt(c.f); err == nil || !strings.HasPrefix(err.Error(), "fixed: "+c.want+"; ") {
			t.Errorf("got %v, %v; want %s", got, err, c.want)
		}
	}
}

func TestErrorsOfferOnlyFormsThatExist(t *testing.T) {
	for op := range operation(len(signatures)) {
		err := &RangeError{op: op}
		_, offer, _ := strings.Cut(err.Error(), "if that is intended, use ")
		for name := range strings.SplitSeq(offer, " or ") {
			_, isMethod := reflect.TypeFor[Num]().MethodByName(name)
			if !isMethod && !slices.Contains([]string{"WrappingInt", "SaturatingInt", "SaturatingRatio"}, name) {
				t.Errorf("%v: there is no %q", err, name)
			}
		}
	}
}

func TestPowersAtTheEndsOfTheRange(t *testing.T) {
	for _, c := range [][3]Num{
		{Int(-2), Int(31), Lowest()},
		{Ratio(-1, 2), Int(-31), Lowest()},
		{Lowest(), Int(1), Lowest()},
		{Int(-1), Int(math.MaxInt32), Int(-1)},
		{Raw(-16), Ratio(1, 2), Num{}},
	} {
		expect(t, "Pow", c[0].Pow(c[1]), c[2], c[0], c[1])
	}
	if got := Highest().Pow(Int(1)); Highest().Sub(got).raw > 32 {
		t.Errorf("Highest to the power 1 = %v", got)
	}
}

func TestPowersPanicOnlyWhereTheyWouldSaturateOrHaveNoValue(t *testing.T) {
	eachPair(20_000, func(a, b Num) {
		want := math.Pow(a.Float64(), b.Float64())
		if b.raw&fracMask != 0 && a.raw < 0 && b.Float64() == math.Floor(b.Float64()) {
			return // the float has lost the exponent's fraction
		}
		got, err := attempt(func() Num { return a.Pow(b) })
		nearEnd, nearZero := math.Abs(math.Abs(want)/(1<<31)-1) < 1e-6, -rootSlack <= a.raw && a.raw < 0
		if inRange := math.Abs(want) < 1<<31; !nearEnd && !nearZero && inRange != (err == nil) || err == nil && got != a.SaturatingPow(b) {
			t.Fatalf("Pow of %v and %v = %v, %v; want %v", a, b, got, err, want)
		}
		got, err = attempt(a.Exp)
		if inRange := math.Exp(a.Float64()) < 1<<31; inRange != (err == nil) || err == nil && got != a.SaturatingExp() {
			t.Fatalf("Exp of %v = %v, %v", a, got, err)
		}
	})
}
