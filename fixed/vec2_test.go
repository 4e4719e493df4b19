package fixed

import (
	"math"
	"math/big"
	"reflect"
	"testing"
)

func exactLength(x, y *big.Int) *big.Int {
	return new(big.Int).Sqrt(sum(new(big.Int).Mul(x, x), new(big.Int).Mul(y, y)))
}

func TestVectorsMatchUnboundedIntegers(t *testing.T) {
	w := Vec2{Lowest(), Highest()}
	eachPair(20_000, func(x, y Num) {
		v := Vec2{x, y}
		for _, w := range []Vec2{w, v, {y, x.WrappingNeg()}} {
			expect(t, "Dot", v.Dot(w), saturated(shiftDown(sum(rawProduct(x, w.X), rawProduct(y, w.Y)))), v, w)
			expect(t, "Cross", v.Cross(w), saturated(shiftDown(difference(rawProduct(x, w.Y), rawProduct(y, w.X)))), v, w)
		}
		expect(t, "Length", v.Length(), saturated(exactLength(raw(x), raw(y))), v)
		distance := exactLength(difference(raw(x), raw(w.X)), difference(raw(y), raw(w.Y)))
		expect(t, "Distance", v.Distance(w), saturated(distance), v, w)
		w = v
	})
}

func TestVectorsWorkOnEachPart(t *testing.T) {
	s := newSampler()
	eachPair(5000, func(x, y Num) {
		v, w, k := Vec2{x, y}, Vec2{s.any(), s.any()}, s.any()
		parts := func(f func(a, b Num) Num, w Vec2) func() Vec2 {
			return func() Vec2 { return Vec2{f(x, w.X), f(y, w.Y)} }
		}
		by := func(f func(a Num) Num) func() Vec2 { return parts(func(a, _ Num) Num { return f(a) }, w) }
		lerp := func(f func(a, b, t Num) Num) func() Vec2 { return parts(func(a, b Num) Num { return f(a, b, k) }, w) }
		r, kk := Rot{w.X, w.Y}, Vec2{k, k}
		turned := func() Vec2 {
			return Vec2{
				wrapped(difference(shiftDown(rawProduct(r.Cos, x)), shiftDown(rawProduct(r.Sin, y)))),
				wrapped(sum(shiftDown(rawProduct(r.Sin, x)), shiftDown(rawProduct(r.Cos, y)))),
			}
		}
		for i, c := range [][2]func() Vec2{
			{func() Vec2 { return v.Add(w) }, parts(Num.Add, w)},
			{func() Vec2 { return v.Sub(w) }, parts(Num.Sub, w)},
			{func() Vec2 { return v.Scale(k) }, parts(Num.Mul, kk)},
			{func() Vec2 { return v.Div(k) }, parts(Num.Div, kk)},
			{func() Vec2 { return v.Lerp(w, k) }, lerp(Num.Lerp)},
			{v.Neg, by(Num.Neg)},
			{v.Perp, func() Vec2 { return Vec2{y.Neg(), x} }},
			{func() Vec2 { return v.WrappingAdd(w) }, parts(Num.WrappingAdd, w)},
			{func() Vec2 { return v.WrappingSub(w) }, parts(Num.WrappingSub, w)},
			{func() Vec2 { return v.WrappingScale(k) }, parts(Num.WrappingMul, kk)},
			{func() Vec2 { return v.WrappingLerp(w, k) }, lerp(Num.WrappingLerp)},
			{v.WrappingNeg, by(Num.WrappingNeg)},
			{v.WrappingPerp, func() Vec2 { return Rot{Sin: Int(1)}.WrappingApply(v) }},
			{func() Vec2 { return r.WrappingApply(v) }, turned},
			{r.WrappingMul(Rot{x, y}).Direction, turned},
			{Rot{x, y}.WrappingInverse().Direction, func() Vec2 { return Vec2{x, y.WrappingNeg()} }},
			{func() Vec2 { return v.SaturatingAdd(w) }, parts(Num.SaturatingAdd, w)},
			{func() Vec2 { return v.SaturatingSub(w) }, parts(Num.SaturatingSub, w)},
			{func() Vec2 { return v.SaturatingScale(k) }, parts(Num.SaturatingMul, kk)},
			{func() Vec2 { return v.SaturatingDiv(k) }, parts(Num.SaturatingDiv, kk)},
			{func() Vec2 { return v.SaturatingLerp(w, k) }, lerp(Num.SaturatingLerp)},
			{v.SaturatingNeg, by(Num.SaturatingNeg)},
		} {
			got, gotErr := attempt(c[0])
			want, wantErr := attempt(c[1])
			if got != want || !reflect.DeepEqual(gotErr, wantErr) {
				t.Fatalf("case %d of %v, %v and %v = %v, %v; want %v, %v", i, v, w, k, got, gotErr, want, wantErr)
			}
		}
	})
}

func TestNormalizeIsWithinItsBound(t *testing.T) {
	b := newErrorBound(t)
	eachPair(10_000, func(x, y Num) {
		got := Vec2{x, y}.Normalize()
		length := real64(0).Sqrt(plus(times(exact(x), exact(x)), times(exact(y), exact(y))))
		if length.Sign() == 0 {
			length = real64(1)
		}
		b.check(got.X, over(exact(x), length), 0.001, x, y)
		b.check(got.Y, over(exact(y), length), 0.001, x, y)
	})
}

func TestRotationsMatchComplexNumbers(t *testing.T) {
	s := newSampler()
	near := func(name string, got Vec2, want complex128, ulps float64) {
		if math.Abs(got.X.Float64()-real(want))*one > ulps || math.Abs(got.Y.Float64()-imag(want))*one > ulps {
			t.Fatalf("%s = %v, want %v", name, got, want)
		}
	}
	turn := func(angle Num) complex128 { return complex(math.Cos(angle.Float64()), math.Sin(angle.Float64())) }
	for range trials(20_000) {
		a, b, v := s.within(3), s.within(3), Vec2{s.within(1000), s.within(1000)}
		r, z := NewRot(a), complex(v.X.Float64(), v.Y.Float64())
		bound := 2 + 0.501*v.X.Abs().Add(v.Y.Abs()).Float64()
		near("Apply", r.Apply(v), z*turn(a), bound)
		near("Inverse", r.Inverse().Apply(v), z/turn(a), bound)
		near("Mul", r.Mul(NewRot(b)).Direction(), turn(a.Add(b)), 3.5)
		near("Angle", Vec2{r.Angle(), r.Direction().Scale(Int(7)).Angle()}, complex(a.Float64(), a.Float64()), 1)
	}
}

func TestNormalizeKeepsALongChainOfRotationsRigid(t *testing.T) {
	r, step := Rot{}.Normalize(), NewRot(Ratio(1, 100))
	expect(t, "Normalize", r, NewRot(Num{}), Rot{})
	for range trials(100_000) {
		r = r.Mul(step).Normalize()
	}
	if drift := r.Direction().Length().Sub(Int(1)); drift.Abs().raw > 1 {
		t.Errorf("the length has drifted by %v", drift)
	}
}
