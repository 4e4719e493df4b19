package fixed

import "cmp"

// Num is a signed number with 32 whole and 32 fractional bits. Its zero value
// is 0, and == compares it. It is a struct so that a * b does not compile.
type Num struct {
	raw int64 `plain:"num"`
}

const (
	fracBits = 32
	one      = 1 << fracBits
	half     = one / 2
	fracMask = one - 1

	highest = 1<<63 - 1
	lowest  = -1 << 63
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int returns n as a Num. It panics if n does not fit an int32.
func Int[T integer](n T) Num {
	if !fitsNum(n) {
		if n < 0 || int64(n) > 0 {
			panic(&RangeError{op: opInt, a: Num{int64(n)}})
		}
		panic(&RangeError{op: opUint, a: Num{int64(n)}})
	}
	return Num{int64(n) << fracBits}
}

func fitsNum[T integer](n T) bool { return int64(n) == int64(int32(n)) && n < 0 == (int32(n) < 0) }

// Raw returns the Num whose value is raw × 2⁻³².
func Raw(raw int64) Num { return Num{raw} }

// Ratio returns num/den. It rounds and panics as [Num.Div] does, but neither
// argument has to fit a Num.
func Ratio(num, den int64) Num { return divide(opRatio, Num{num}, Num{den}) }

// Highest returns the greatest Num, 2³¹ − 2⁻³².
func Highest() Num { return Num{highest} }

// Lowest returns the least Num, −2³¹.
func Lowest() Num { return Num{lowest} }

// Raw returns a × 2³², the stored bits.
func (a Num) Raw() int64 { return a.raw }

// Float64 returns the nearest float64. It is for views: a simulation must not
// compute with the result.
//
//isotick:allow the one way out to floats, for drawing
func (a Num) Float64() float64 { return float64(a.raw) / one }

// Floor returns the greatest integer not above a.
func (a Num) Floor() int64 { return a.raw >> fracBits }

// Ceil returns the least integer not below a.
func (a Num) Ceil() int64 { return a.Floor() + (a.raw&fracMask+fracMask)>>fracBits }

// Round returns the nearest integer, with halves away from zero.
func (a Num) Round() int64 { return a.Floor() + (a.raw&fracMask+half+a.raw>>63)>>fracBits }

// Frac returns a − Floor(a), which lies in [0, 1).
func (a Num) Frac() Num { return Num{a.raw & fracMask} }

// Less reports whether a < b.
func (a Num) Less(b Num) bool { return a.raw < b.raw }

// Cmp returns -1, 0 or +1 as a is below, equal to or above b.
func (a Num) Cmp(b Num) int { return cmp.Compare(a.raw, b.raw) }

// Sign returns -1, 0 or +1 as a is negative, zero or positive.
func (a Num) Sign() int { return cmp.Compare(a.raw, 0) }

// Min returns the lesser of a and b.
func (a Num) Min(b Num) Num { return Num{min(a.raw, b.raw)} }

// Max returns the greater of a and b.
func (a Num) Max(b Num) Num { return Num{max(a.raw, b.raw)} }

// Clamp returns a limited to [lo, hi], or hi if the bounds are crossed.
func (a Num) Clamp(lo, hi Num) Num { return Num{min(max(a.raw, lo.raw), hi.raw)} }
