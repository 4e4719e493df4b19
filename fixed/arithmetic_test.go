package fixed

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"
)

// The model: raw values as unbounded integers.

func raw(a Num) *big.Int { return big.NewInt(a.raw) }

func sum(x, y *big.Int) *big.Int        { return new(big.Int).Add(x, y) }
func difference(x, y *big.Int) *big.Int { return new(big.Int).Sub(x, y) }
func rawProduct(a, b Num) *big.Int      { return new(big.Int).Mul(raw(a), raw(b)) }
func shiftDown(x *big.Int) *big.Int     { return new(big.Int).Rsh(x, fracBits) }

func wrapped(x *big.Int) Num {
	return Num{int64(new(big.Int).And(x, new(big.Int).SetUint64(math.MaxUint64)).Uint64())}
}

func saturated(x *big.Int) Num {
	switch {
	case x.IsInt64():
		return Num{x.Int64()}
	case x.Sign() < 0:
		return Lowest()
	}
	return Highest()
}

// rounded returns n/d with halves away from zero. Dividing by zero gives
// something out of range with the sign of n.
func rounded(n, d *big.Int) *big.Int {
	if d.Sign() == 0 {
		return new(big.Int).Lsh(n, 64)
	}
	q, r := new(big.Int).QuoRem(n, d, new(big.Int))
	if r.Lsh(r, 1).CmpAbs(d) >= 0 {
		q.Add(q, big.NewInt(int64(n.Sign()*d.Sign())))
	}
	return q
}

func expect[T comparable](t *testing.T, name string, got, want T, args ...any) {
	if got != want {
		t.Helper()
		t.Fatalf("%s of %v = %v, want %v", name, args, got, want)
	}
}

// attempt returns what f returns, or the RangeError that it panics with.
func attempt[T any](f func() T) (result T, err *RangeError) {
	defer func() {
		if value := recover(); value != nil {
			err = value.(*RangeError)
		}
	}()
	return f(), nil
}

// expectOrPanic requires that f return want if that is defined and in range, and
// otherwise that it panic with the operation's name and operands.
func expectOrPanic(t *testing.T, name string, f func() Num, want *big.Int, defined bool, args ...any) {
	t.Helper()
	got, err := attempt(f)
	switch inRange := defined && want.IsInt64(); {
	case inRange && (err != nil || got.raw != want.Int64()):
		t.Fatalf("%s of %v = %v, %v; want %v", name, args, got, err, saturated(want))
	case !inRange && (err == nil || err.Op() != name || !slices.Equal(err.Operands(), args)):
		t.Fatalf("%s of %v = %v, %v; want a panic that names them", name, args, got, err)
	}
}

func TestArithmeticMatchesUnboundedIntegers(t *testing.T) {
	eachPair(30_000, func(a, b Num) {
		for _, op := range []struct {
			name                        string
			plain, wrapping, saturating func(Num) Num
			checked                     func(Num) (Num, bool)
			want                        *big.Int
		}{
			{"Add", a.Add, a.WrappingAdd, a.SaturatingAdd, a.CheckedAdd, sum(raw(a), raw(b))},
			{"Sub", a.Sub, a.WrappingSub, a.SaturatingSub, a.CheckedSub, difference(raw(a), raw(b))},
			{"Mul", a.Mul, a.WrappingMul, a.SaturatingMul, a.CheckedMul, shiftDown(rawProduct(a, b))},
		} {
			got, ok := op.checked(b)
			expectOrPanic(t, op.name, func() Num { return op.plain(b) }, op.want, true, a, b)
			expect(t, "Wrapping"+op.name, op.wrapping(b), wrapped(op.want), a, b)
			expect(t, "Saturating"+op.name, op.saturating(b), saturated(op.want), a, b)
			expect(t, "Checked"+op.name, got, wrapped(op.want), a, b)
			expect(t, "ok from Checked"+op.name, ok, op.want.IsInt64(), a, b)
		}
		expectOrPanic(t, "MulInt", func() Num { return a.MulInt(b.raw) }, rawProduct(a, b), true, a, b.raw)
		expect(t, "WrappingMulInt", a.WrappingMulInt(b.raw), wrapped(rawProduct(a, b)), a, b)
		expect(t, "SaturatingMulInt", a.SaturatingMulInt(b.raw), saturated(rawProduct(a, b)), a, b)
		expect(t, "Cmp", a.Cmp(b), raw(a).Cmp(raw(b)), a, b)
		expect(t, "Less", a.Less(b), a.Cmp(b) < 0, a, b)
	})
}

func TestDivisionMatchesUnboundedIntegers(t *testing.T) {
	eachPair(30_000, func(a, b Num) {
		defined, want := b.raw != 0, rounded(rawProduct(a, Int(1)), raw(b))
		got, ok := a.CheckedDiv(b)
		expectOrPanic(t, "Div", func() Num { return a.Div(b) }, want, defined, a, b)
		expectOrPanic(t, "Ratio", func() Num { return Ratio(a.raw, b.raw) }, want, defined, a.raw, b.raw)
		expect(t, "SaturatingDiv", a.SaturatingDiv(b), saturated(want), a, b)
		expect(t, "SaturatingRatio", SaturatingRatio(a.raw, b.raw), saturated(want), a, b)
		expect(t, "CheckedDiv", got, saturated(want), a, b)
		expect(t, "ok from CheckedDiv", ok, defined && want.IsInt64(), a, b)

		want = rounded(raw(a), raw(b))
		expectOrPanic(t, "DivInt", func() Num { return a.DivInt(b.raw) }, want, defined, a, b.raw)
		expect(t, "SaturatingDivInt", a.SaturatingDivInt(b.raw), saturated(want), a, b)

		if want = new(big.Int); defined {
			want.Mod(raw(a), raw(b))
		}
		expectOrPanic(t, "Mod", func() Num { return a.Mod(b) }, want, defined, a, b)
		expect(t, "SaturatingMod", a.SaturatingMod(b), saturated(want), a, b)
	})
}

func TestThreeArgumentsMatchUnboundedIntegers(t *testing.T) {
	check := func(a, b, c Num) {
		want := rounded(rawProduct(a, b), raw(c))
		expectOrPanic(t, "MulDiv", func() Num { return a.MulDiv(b, c) }, want, c.raw != 0, a, b, c)
		expect(t, "SaturatingMulDiv", a.SaturatingMulDiv(b, c), saturated(want), a, b, c)
		want = sum(raw(a), shiftDown(difference(rawProduct(b, c), rawProduct(a, c))))
		expectOrPanic(t, "Lerp", func() Num { return a.Lerp(b, c) }, want, true, a, b, c)
		expect(t, "WrappingLerp", a.WrappingLerp(b, c), wrapped(want), a, b, c)
		expect(t, "SaturatingLerp", a.SaturatingLerp(b, c), saturated(want), a, b, c)
	}
	s := newSampler()
	eachPair(30_000, func(a, b Num) { check(a, b, s.any()) })
	for _, c := range edges {
		eachPair(0, func(a, b Num) { check(a, b, c) })
	}
}

// Random operands seldom land within an ulp of the range's end.
func TestProductsAtTheEndsOfTheRange(t *testing.T) {
	eachArgument(1000, func(a Num) {
		for _, end := range []Num{Lowest(), Highest()} {
			for d := range int64(3) {
				b := Num{end.SaturatingDiv(a).raw + d - 1}
				expectOrPanic(t, "Mul", func() Num { return a.Mul(b) }, shiftDown(rawProduct(a, b)), true, a, b)
				n := end.SaturatingDivInt(a.raw).raw + d - 1
				expectOrPanic(t, "MulInt", func() Num { return a.MulInt(n) }, rawProduct(a, Num{n}), true, a, n)
			}
		}
	})
}

func checkInt[T integer](t *testing.T, values ...T) {
	for _, n := range values {
		whole, _ := new(big.Int).SetString(fmt.Sprint(n), 10)
		var operand any = int64(n)
		if !whole.IsInt64() {
			operand = uint64(n)
		}
		want := whole.Lsh(whole, fracBits)
		expectOrPanic(t, "Int", func() Num { return Int(n) }, want, true, operand)
		expect(t, "WrappingInt", WrappingInt(n), wrapped(want), n)
		expect(t, "SaturatingInt", SaturatingInt(n), saturated(want), n)
	}
}

func TestIntOfEveryKindOfInteger(t *testing.T) {
	checkInt[int8](t, math.MinInt8, 0, math.MaxInt8)
	checkInt[uint8](t, 0, math.MaxUint8)
	checkInt[int32](t, math.MinInt32, -1, math.MaxInt32)
	checkInt[uint32](t, math.MaxInt32, 1<<31, math.MaxUint32)
	checkInt[int64](t, math.MinInt64, -1<<32, -1<<31-1, -1<<31, 1<<31-1, 1<<31, 1<<32, math.MaxInt64)
	checkInt[uint64](t, 0, 1<<31-1, 1<<31, 1<<32, 1<<63, math.MaxUint64)
}

func TestOneArgumentMatchesUnboundedIntegers(t *testing.T) {
	eachArgument(1000, func(a Num) {
		minusA, size := new(big.Int).Neg(raw(a)), new(big.Int).Abs(raw(a))
		expectOrPanic(t, "Neg", a.Neg, minusA, true, a)
		expectOrPanic(t, "Abs", a.Abs, size, true, a)
		expect(t, "WrappingNeg", a.WrappingNeg(), wrapped(minusA), a)
		expect(t, "WrappingAbs", a.WrappingAbs(), wrapped(size), a)
		expect(t, "SaturatingNeg", a.SaturatingNeg(), saturated(minusA), a)
		expect(t, "SaturatingAbs", a.SaturatingAbs(), saturated(size), a)
		expect(t, "Sign", a.Sign(), raw(a).Sign(), a)
		expect(t, "Floor", a.Floor(), shiftDown(raw(a)).Int64(), a)
		expect(t, "Ceil", a.Ceil(), -shiftDown(minusA).Int64(), a)
		expect(t, "Round", a.Round(), rounded(raw(a), big.NewInt(one)).Int64(), a)
		expect(t, "Frac", a.Frac(), a.Mod(Int(1)), a)
		want, _ := exact(a).Float64()
		expect(t, "Float64", a.Float64(), want, a)
	})
}

func TestClampAndItsParts(t *testing.T) {
	for _, c := range [][4]int{{0, 1, 3, 1}, {2, 1, 3, 2}, {4, 1, 3, 3}, {-5, -4, -2, -4}, {2, 3, 1, 1}} {
		a, lo, hi, want := Int(c[0]), Int(c[1]), Int(c[2]), Int(c[3])
		expect(t, "Clamp", a.Clamp(lo, hi), want, c)
		expect(t, "Max and Min", a.Max(lo).Min(hi), want, c)
	}
}

func TestSqrtIsExact(t *testing.T) {
	check := func(a Num) {
		want := new(big.Int).Sqrt(rawProduct(a.Max(Num{}), Int(1)))
		expectOrPanic(t, "Sqrt", a.Sqrt, want, a.raw >= -16, a)
		expect(t, "SaturatingSqrt", a.SaturatingSqrt(), wrapped(want), a)
	}
	check(Num{-16})
	check(Num{-17})
	eachPair(20_000, func(a, b Num) {
		check(a)
		// A float's first guess goes wrong beside a square.
		square := b.SaturatingSqrt().Mul(b.SaturatingSqrt())
		for d := range int64(3) {
			check(Num{square.raw + d - 1})
		}
	})
}
