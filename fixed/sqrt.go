package fixed

import (
	"math"
	"math/bits"
)

// rootSlack is how many ulp below zero a root's argument may be. Rounding takes
// an expression such as 1 − x² that far when its true value is zero.
const rootSlack = 16

// Sqrt returns the greatest Num whose exact square is at most a. It returns 0
// down to 16 ulp below zero, to allow for rounding, and panics below that.
func (a Num) Sqrt() Num {
	if a.raw <= 0 {
		if a.raw < -rootSlack {
			panic(&RangeError{op: opSqrt, a: a})
		}
		return Num{}
	}
	return Num{int64(root(uint64(a.raw)>>fracBits, uint64(a.raw)<<fracBits))}
}

// root returns ⌊√(hi × 2⁶⁴ + lo)⌋, for hi below 2⁶².
func root(hi, lo uint64) uint64 {
	r := estimateRoot(hi, lo)
	if hi >= 1<<40 { // more bits than the estimate has: take one Newton step
		q, _ := bits.Div64(hi, lo, r)
		r = r/2 + q/2
	}
	for squareExceeds(r, hi, lo) {
		r--
	}
	for !squareExceeds(r+1, hi, lo) {
		r++
	}
	return r
}

//isotick:allow only a first guess, which root corrects in integers
func estimateRoot(hi, lo uint64) uint64 {
	return uint64(math.Sqrt(float64(int64(hi))*(1<<64) + float64(int64(lo>>1))*2))
}

func squareExceeds(r, hi, lo uint64) bool {
	squareHi, squareLo := bits.Mul64(r, r)
	_, borrow := bits.Sub64(lo, squareLo, 0)
	_, borrow = bits.Sub64(hi, squareHi, borrow)
	return borrow != 0
}
