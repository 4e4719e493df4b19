package fixed

// The functions in this file never panic. In place of a result that is out of
// range they return [Lowest] or [Highest], whichever is nearer.

// SaturatingInt is [Int] that saturates.
func SaturatingInt[T integer](n T) Num {
	if !fitsNum(n) {
		return limit(n < 0)
	}
	return WrappingInt(n)
}

// SaturatingRatio is [Ratio] that saturates as [Num.SaturatingDiv] does.
func SaturatingRatio(num, den int64) Num { return Num{num}.SaturatingDiv(Num{den}) }

// SaturatingAdd is [Num.Add] that saturates.
func (a Num) SaturatingAdd(b Num) Num {
	if sum, ok := a.CheckedAdd(b); ok {
		return sum
	}
	return limit(a.raw < 0)
}

// SaturatingSub is [Num.Sub] that saturates.
func (a Num) SaturatingSub(b Num) Num {
	if difference, ok := a.CheckedSub(b); ok {
		return difference
	}
	return limit(a.raw < 0)
}

// SaturatingNeg is [Num.Neg] that takes [Lowest] to [Highest].
func (a Num) SaturatingNeg() Num { return Num{-max(a.raw, -highest)} }

// SaturatingAbs is [Num.Abs] that takes [Lowest] to [Highest].
func (a Num) SaturatingAbs() Num { return a.Max(a.SaturatingNeg()) }

// SaturatingMul is [Num.Mul] that saturates.
func (a Num) SaturatingMul(b Num) Num { return product(a, b).saturate() }

// SaturatingMulInt is [Num.MulInt] that saturates.
func (a Num) SaturatingMulInt(n int64) Num {
	if high, _ := multiply(a.raw, n); high != a.raw*n>>63 {
		return limit(high < 0)
	}
	return a.WrappingMulInt(n)
}

// SaturatingLerp is [Num.Lerp] that saturates.
func (a Num) SaturatingLerp(b, t Num) Num { return a.lerp(b, t).saturate() }

// SaturatingDiv is [Num.Div] that saturates. Dividing by zero saturates with
// the sign of a, and 0/0 is 0.
func (a Num) SaturatingDiv(b Num) Num {
	q, _ := a.CheckedDiv(b)
	return q
}

// SaturatingDivInt is [Num.DivInt] that saturates as [Num.SaturatingDiv] does.
func (a Num) SaturatingDivInt(n int64) Num {
	switch n {
	case 0:
		return a.SaturatingDiv(Num{})
	case -1:
		return a.SaturatingNeg()
	}
	return a.DivInt(n)
}

// SaturatingMulDiv is [Num.MulDiv] that saturates as [Num.SaturatingDiv] does.
func (a Num) SaturatingMulDiv(b, c Num) Num {
	q, _ := a.mulDiv(b, c)
	return q
}

// SaturatingMod is [Num.Mod] that returns 0 when b is zero.
func (a Num) SaturatingMod(b Num) Num {
	if b.raw == 0 {
		return Num{}
	}
	return a.Mod(b)
}

// SaturatingSqrt is [Num.Sqrt] that returns 0 for every negative number.
func (a Num) SaturatingSqrt() Num { return a.Max(Num{}).Sqrt() }

// SaturatingExp is [Num.Exp] that saturates.
func (a Num) SaturatingExp() Num {
	result, _ := a.exp()
	return result
}

// SaturatingLog is [Num.Log] that returns [Lowest] if a is not positive.
func (a Num) SaturatingLog() Num {
	if a.raw <= 0 {
		return Lowest()
	}
	return a.Log()
}

// SaturatingPow is [Num.Pow] that saturates. Zero to a negative power is
// [Highest], and a negative number to a fractional power is 0.
func (a Num) SaturatingPow(b Num) Num {
	result, _ := a.pow(b)
	return result
}

// SaturatingAdd is [Vec2.Add] that saturates each part.
func (v Vec2) SaturatingAdd(w Vec2) Vec2 { return Vec2{v.X.SaturatingAdd(w.X), v.Y.SaturatingAdd(w.Y)} }

// SaturatingSub is [Vec2.Sub] that saturates each part.
func (v Vec2) SaturatingSub(w Vec2) Vec2 { return Vec2{v.X.SaturatingSub(w.X), v.Y.SaturatingSub(w.Y)} }

// SaturatingNeg is [Vec2.Neg] that saturates each part.
func (v Vec2) SaturatingNeg() Vec2 { return Vec2{v.X.SaturatingNeg(), v.Y.SaturatingNeg()} }

// SaturatingScale is [Vec2.Scale] that saturates each part.
func (v Vec2) SaturatingScale(k Num) Vec2 { return Vec2{v.X.SaturatingMul(k), v.Y.SaturatingMul(k)} }

// SaturatingDiv is [Vec2.Div] with each part as by [Num.SaturatingDiv].
func (v Vec2) SaturatingDiv(k Num) Vec2 { return Vec2{v.X.SaturatingDiv(k), v.Y.SaturatingDiv(k)} }

// SaturatingLerp is [Vec2.Lerp] that saturates each part.
func (v Vec2) SaturatingLerp(w Vec2, t Num) Vec2 {
	return Vec2{v.X.SaturatingLerp(w.X, t), v.Y.SaturatingLerp(w.Y, t)}
}
