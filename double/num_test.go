package double

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

func outcome[T any](f func() T) (text string) {
	defer func() {
		if err, ok := recover().(*RangeError); ok {
			text = err.Error()
		}
	}()
	return fmt.Sprint(f())
}

func TestNothingGivesNaNOrInfinity(t *testing.T) {
	one, zero, high := Int(1), Num{}, Highest()
	for want, f := range map[string]func() Num{
		"Add(1.7976931348623157e308, 1.7976931348623157e308) overflows": func() Num { return high.Add(high) },
		"Sub(-1.7976931348623157e308, 1e300) overflows":                 func() Num { return Lowest().Sub(Of(1e300)) },
		"Mul(1e200, 1e200) overflows":                                   func() Num { return Of(1e200).Mul(Of(1e200)) },
		"MulAdd(1e200, 1e200, 1) overflows":                             func() Num { return Of(1e200).MulAdd(Of(1e200), one) },
		"Div(1, 0) divides by zero":                                     func() Num { return one.Div(zero) },
		"Div(0, 0) divides by zero":                                     func() Num { return zero.Div(zero) },
		"Mod(1, 0) divides by zero":                                     func() Num { return one.Mod(zero) },
		"Pow(0, -1) divides by zero":                                    func() Num { return zero.Pow(one.Neg()) },
		"Pow(-1, 0.5) takes a root":                                     func() Num { return one.Neg().Pow(Of(0.5)) },
		"Pow(10, 309) overflows":                                        func() Num { return Int(10).Pow(Int(309)) },
		"Sqrt(-1) takes a root":                                         one.Neg().Sqrt,
		"Exp(710) overflows":                                            Int(710).Exp,
		"Expm1(1e300) overflows":                                        Of(1e300).Expm1,
		"Log(0) takes the logarithm":                                    zero.Log,
		"Log1p(-1) takes the logarithm":                                 one.Neg().Log1p,
		"Asin(2) needs":                                                 Int(2).Asin,
		"Acos(-2) needs":                                                Int(-2).Acos,
		"Of(NaN) is not a finite number":                                func() Num { return Of(math.NaN()) },
		"Floor(1e19) overflows the range of an int64":                   func() Num { return Int(Of(1e19).Floor()) },
		"Fixed(2147483648) overflows the range of a fixed.Num":          func() Num { return FromFixed(Of(1 << 31).Fixed()) },
	} {
		if got := outcome(f); !strings.HasPrefix(got, "double: "+want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryResultAtTheEdgesIsAValueOrAnError(t *testing.T) {
	var edges []Num
	for _, f := range []float64{0, 5e-324, 1e-310, 1e-200, 0.5, 1, 2, 3, math.Pi, 750, 1e200, math.MaxFloat64} {
		edges = append(edges, Of(f), Of(f).Neg())
	}
	all := append([]func(a, b Num) Num{Num.Pow, Num.Max, func(a, b Num) Num { return a.MulAdd(b, Num{}) }}, operations[:len(operations)-1]...)
	for _, f := range []func(Num) Num{Num.Neg, Num.Sqrt, Num.Exp, Num.Expm1, Num.Log, Num.Log1p, Num.Cos, Num.Asin, Num.Acos} {
		all = append(all, func(a, _ Num) Num { return f(a) })
	}
	for i, operation := range all {
		for _, a := range edges {
			for _, b := range edges {
				got := outcome(func() bool {
					_, valid := FromBits(operation(a, b).Bits())
					return valid
				})
				if got != "true" && !strings.HasPrefix(got, "double: ") {
					t.Errorf("operation %d of %v and %v gives NaN, infinity or −0, or crashes", i, a, b)
				}
			}
		}
	}
}

func TestExactResultsAreExact(t *testing.T) {
	got := fmt.Sprint(Int(10).Pow(Int(22)), Int(-3).Pow(Int(33)), Int(4).Pow(Of(-0.5)), Int(1).Log(), Num{}.Exp(), Num{}.Cos(),
		Int(-7).Mod(Int(3)), Int(7).Mod(Int(-3)), Of(-1e-30).Mod(Int(1)), Of(-2.5).Round(), Of(-2.5).Floor(), Of(-2.5).Ceil(), Atan2(Num{}, Int(-1)) == Pi())
	if want := "1e22 -5559060566555523 0.5 0 1 1 2 -2 0.9999999999999999 -3 -3 -2 true"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestTextIsExactBothWays(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a := Of(anySize.signed()(r))
		var back Num
		if text, _ := json.Marshal(a); json.Unmarshal(text, &back) != nil || back != a {
			t.Fatalf("%x prints as %s, which reads as %x", a.f, text, back.f)
		}
		text := fmt.Sprintf("%d%d.%de%d", r.Uint64(), r.Uint64(), r.Uint64(), r.IntN(620)-360)
		exact, _ := new(big.Rat).SetString(text)
		if want, _ := exact.Float64(); MustParse(text).f != want {
			t.Fatalf("%s reads as %v, not %v", text, MustParse(text), want)
		}
	}
	for _, text := range []string{"", "NaN", "Inf", "0x1p3", "1_000", "1e309", "1,5"} {
		if a, err := Parse(text); err == nil {
			t.Errorf("%q reads as %v", text, a)
		}
	}
	if a := MustParse("-0"); a.Bits() != 0 {
		t.Errorf("-0 reads as %x", a.Bits())
	}
}

// A call would cost more than these operations do.
func TestArithmeticInlines(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("needs the compiler")
	}
	report, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m", ".").CombinedOutput()
	for _, name := range []string{"Of", "Num.Add", "Num.Sub", "Num.Mul", "Num.Div", "Num.MulInt", "Num.DivInt", "Num.MulAdd", "Num.Sqrt", "Num.Less"} {
		if !strings.Contains(string(report), "can inline "+name+"\n") {
			t.Errorf("%s does not inline (%v)", name, err)
		}
	}
}
