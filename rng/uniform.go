package rng

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
)

// Uint32 returns one output of the generator.
func (r *Rand) Uint32() uint32 { return traced(r, "Uint32", r.source().next()) }

// Uint64 returns two outputs, the first as the high half.
func (r *Rand) Uint64() uint64 { return traced(r, "Uint64", r.source().next64()) }

// IntN returns an integer in [0, n), each equally likely. N must be positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic(fmt.Sprintf("rng: IntN(%d): n must be positive", n))
	}
	return traced(r, "IntN", int(r.source().below(uint64(n))))
}

// Range returns an integer in [lo, hi), each equally likely. Hi must be above
// lo. Range(0, n) draws the same as IntN(n).
func (r *Rand) Range(lo, hi int64) int64 {
	if hi <= lo {
		panic(fmt.Sprintf("rng: Range(%d, %d): hi is excluded, so it must be above lo", lo, hi))
	}
	return traced(r, "Range", lo+int64(r.source().below(uint64(hi-lo))))
}

// Num returns a number in [0, 1), each equally likely.
func (r *Rand) Num() fixed.Num { return traced(r, "Num", r.source().fraction()) }

// Uniform returns a number in [lo, hi), each equally likely, or lo if the two
// are equal. Hi must not be below lo.
func (r *Rand) Uniform(lo, hi fixed.Num) fixed.Num {
	if hi.Less(lo) {
		panic(fmt.Sprintf("rng: Uniform(%v, %v): hi must not be below lo", lo, hi))
	}
	// The span may exceed the range of Num, but it fits a uint64.
	offset := r.source().below(max(uint64(hi.WrappingSub(lo).Raw()), 1))
	return traced(r, "Uniform", lo.WrappingAdd(fixed.Raw(int64(offset))))
}

// Chance reports true with probability p: never at or below 0, always from 1.
func (r *Rand) Chance(p fixed.Num) bool { return traced(r, "Chance", r.source().fraction().Less(p)) }

// fraction returns one output as a number in [0, 1).
func (p *PCG) fraction() fixed.Num { return fixed.Raw(int64(p.next())) }
