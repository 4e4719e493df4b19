package fixed

// The functions in this file never panic. They keep the low 64 bits of a result
// that is out of range, as Go's integers do.

// WrappingInt is [Int] that wraps if n does not fit an int32.
func WrappingInt[T integer](n T) Num { return Num{int64(n) << fracBits} }

// WrappingAdd is [Num.Add] that wraps on overflow.
func (a Num) WrappingAdd(b Num) Num { return Num{a.raw + b.raw} }

// WrappingSub is [Num.Sub] that wraps on overflow.
func (a Num) WrappingSub(b Num) Num { return Num{a.raw - b.raw} }

// WrappingNeg is [Num.Neg] that takes [Lowest] to itself.
func (a Num) WrappingNeg() Num { return Num{-a.raw} }

// WrappingAbs is [Num.Abs] that takes [Lowest] to itself.
func (a Num) WrappingAbs() Num { return Num{max(a.raw, -a.raw)} }

// WrappingMul is [Num.Mul] that wraps on overflow.
func (a Num) WrappingMul(b Num) Num { return Num{wrappingMul(a.raw, b.raw)} }

// wrappingMul works on 32-bit halves because wasm has no widening multiply, and
// because this form is small enough for Vec2.WrappingScale to inline.
func wrappingMul(a, b int64) int64 {
	return a>>32*b + a&fracMask*(b>>32) + int64(uint64(a&fracMask*(b&fracMask))>>32)
}

// WrappingMulInt is [Num.MulInt] that wraps on overflow.
func (a Num) WrappingMulInt(n int64) Num { return Num{a.raw * n} }

// WrappingLerp is [Num.Lerp] that wraps on overflow.
func (a Num) WrappingLerp(b, t Num) Num {
	return a.WrappingAdd(product(b, t).sub(product(a, t)).wrap())
}

// WrappingAdd is [Vec2.Add] that wraps on overflow.
func (v Vec2) WrappingAdd(w Vec2) Vec2 { return Vec2{Num{v.X.raw + w.X.raw}, Num{v.Y.raw + w.Y.raw}} }

// WrappingSub is [Vec2.Sub] that wraps on overflow.
func (v Vec2) WrappingSub(w Vec2) Vec2 { return Vec2{Num{v.X.raw - w.X.raw}, Num{v.Y.raw - w.Y.raw}} }

// WrappingNeg is [Vec2.Neg] that wraps on overflow.
func (v Vec2) WrappingNeg() Vec2 { return Vec2{v.X.WrappingNeg(), v.Y.WrappingNeg()} }

// WrappingScale is [Vec2.Scale] that wraps on overflow.
func (v Vec2) WrappingScale(k Num) Vec2 {
	return Vec2{Num{wrappingMul(v.X.raw, k.raw)}, Num{wrappingMul(v.Y.raw, k.raw)}}
}

// WrappingLerp is [Vec2.Lerp] that wraps on overflow.
func (v Vec2) WrappingLerp(w Vec2, t Num) Vec2 {
	return Vec2{v.X.WrappingLerp(w.X, t), v.Y.WrappingLerp(w.Y, t)}
}

// WrappingPerp is [Vec2.Perp] that wraps on overflow.
func (v Vec2) WrappingPerp() Vec2 { return Vec2{v.Y.WrappingNeg(), v.X} }

// WrappingApply is [Rot.Apply] that wraps on overflow.
func (r Rot) WrappingApply(v Vec2) Vec2 {
	return Vec2{
		r.Cos.WrappingMul(v.X).WrappingSub(r.Sin.WrappingMul(v.Y)),
		r.Sin.WrappingMul(v.X).WrappingAdd(r.Cos.WrappingMul(v.Y)),
	}
}

// WrappingInverse is [Rot.Inverse] that wraps on overflow.
func (r Rot) WrappingInverse() Rot { return Rot{r.Cos, r.Sin.WrappingNeg()} }

// WrappingMul is [Rot.Mul] that wraps on overflow.
func (r Rot) WrappingMul(q Rot) Rot {
	v := r.WrappingApply(q.Direction())
	return Rot{v.X, v.Y}
}
