//isotick:allow-floats IEEE 754 fixes every result, and conversions keep products from fusing

package double

import (
	"cmp"
	"math"

	"github.com/isotick/isotick/fixed"
)

// Num is a finite double-precision number, with about 16 significant digits. Its zero
// value is 0, and == compares it. It is a struct so that a*b + c, which some processors
// round once and others twice, does not compile.
type Num struct {
	f float64 `plain:"double"`
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// infinity is the bits of an infinite float, with the sign shifted out. Those of a NaN are higher.
const infinity = 0x7ff << 53

// Of returns a constant as a Num, as in Of(1e-9). It panics at NaN and infinity.
// A float that was computed may differ between platforms, so "isotick vet" reports
// an argument that is no constant.
func Of(f float64) Num { return result(opOf, f, f, 0) }

// result checks what an operation on a and b gave, and turns −0 into 0.
func result(op operation, r, a, b float64) Num {
	if r := float64(r) + 0; finite(r) {
		return Num{r}
	}
	panic(&RangeError{op: op, a: a, b: b})
}

// finite looks at the bits, which leaves the processor's float units to the arithmetic.
func finite(f float64) bool { return math.Float64bits(f)<<1 < infinity }

// Int returns the Num nearest to n, which is n itself up to ±2⁵³.
func Int[T integer](n T) Num { return Num{float64(n)} }

// Ratio returns Int(num).Div(Int(den)).
func Ratio(num, den int64) Num { return Int(num).Div(Int(den)) }

// FromFixed returns the Num nearest to n, which is n itself up to ±2,097,152.
func FromFixed(n fixed.Num) Num { return Num{float64(float64(n.Raw()) * 0x1p-32)} }

// FromBits returns the Num with some IEEE 754 bits. It returns false for those of NaN,
// infinity and negative zero.
func FromBits(bits uint64) (Num, bool) {
	if bits<<1 >= infinity || bits == 1<<63 {
		return Num{}, false
	}
	return Num{math.Float64frombits(bits)}, true
}

// Highest returns the greatest Num, about 1.8 × 10³⁰⁸.
func Highest() Num { return Num{math.MaxFloat64} }

// Lowest returns the least Num, which is −Highest().
func Lowest() Num { return Num{-math.MaxFloat64} }

// Bits returns the IEEE 754 bits of a.
func (a Num) Bits() uint64 { return math.Float64bits(a.f) }

// Float64 returns a as a float. It is for views: a simulation must not compute with the result.
func (a Num) Float64() float64 { return a.f }

// Fixed returns the nearest fixed.Num, with halves away from zero. It panics if a is
// outside that type's range.
func (a Num) Fixed() fixed.Num {
	return fixed.Raw(a.whole(opFixed, math.Round(float64(a.f*0x1p32))))
}

// Floor returns the greatest integer not above a. Like Ceil and Round, it panics if
// that does not fit an int64.
func (a Num) Floor() int64 { return a.whole(opFloor, math.Floor(a.f)) }

// Ceil returns the least integer not below a.
func (a Num) Ceil() int64 { return a.whole(opCeil, math.Ceil(a.f)) }

// Round returns the nearest integer, with halves away from zero.
func (a Num) Round() int64 { return a.whole(opRound, math.Round(a.f)) }

// whole checks the range first, since outside it each processor converts in its own way.
func (a Num) whole(op operation, r float64) int64 {
	if r < -0x1p63 || r >= 0x1p63 {
		panic(&RangeError{op: op, a: a.f})
	}
	return int64(r)
}

// Less reports whether a < b.
func (a Num) Less(b Num) bool { return a.f < b.f }

// Cmp returns -1, 0 or +1 as a is below, equal to or above b.
func (a Num) Cmp(b Num) int { return cmp.Compare(a.f, b.f) }

// Sign returns -1, 0 or +1 as a is negative, zero or positive.
func (a Num) Sign() int { return cmp.Compare(a.f, 0) }

// Min returns the lesser of a and b.
func (a Num) Min(b Num) Num { return Num{min(a.f, b.f)} }

// Max returns the greater of a and b.
func (a Num) Max(b Num) Num { return Num{max(a.f, b.f)} }

// Clamp returns a limited to [lo, hi], or hi if the bounds are crossed.
func (a Num) Clamp(lo, hi Num) Num { return a.Max(lo).Min(hi) }
