package stats

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

// ErrTooFewValues is in the panic of a figure that its values do not define, such as the
// mean of none or the variance of a sample of one. In a system, that fails the step. In a
// statistic, it means that the statistic has no value for now.
var ErrTooFewValues = errors.New("too few values")

func need(least, count int64, figure string) {
	if count < least {
		panic(fmt.Errorf("stats: %w: %s needs at least %d, and there are %d", ErrTooFewValues, figure, least, count))
	}
}

// sumWords has room for 2⁶³ of the greatest double.
const sumWords = 34

// A Summary gathers values one at a time, in constant memory. Its zero value is empty,
// and has only a count and a sum; see [ErrTooFewValues]. It is plain data of about 1 KB,
// so it can be a resource that gathers over many ticks.
type Summary struct {
	count    int64
	min, max double.Num
	// The sums of the values on each side of zero, and of their squares, are exact.
	above, below [sumWords]uint64
	squares      [2 * sumWords]uint64
}

// Of returns the summary of some values.
func Of[T Number](values []T) *Summary {
	s := new(Summary)
	for _, value := range values {
		s.add(termOf(value))
	}
	return s
}

// Add adds a double.
func (s *Summary) Add(n double.Num) { s.add(doubleTerm(n)) }

// AddInt adds an integer, such as an amount in cents.
func (s *Summary) AddInt(n int64) { s.add(intTerm(n)) }

// AddFixed adds a fixed-point number.
func (s *Summary) AddFixed(n fixed.Num) { s.add(fixedTerm(n)) }

func (s *Summary) add(t term) {
	if s.count++; s.count == 1 || t.nearest.Less(s.min) {
		s.min = t.nearest
	}
	if s.count == 1 || s.max.Less(t.nearest) {
		s.max = t.nearest
	}
	side := &s.above
	if t.negative {
		side = &s.below
	}
	addAt(side[:], 0, t.size, t.shift)
	high, low := bits.Mul64(t.size, t.size)
	addAt(s.squares[:], high, low, 2*t.shift)
}

// Count returns how many values were added.
func (s *Summary) Count() int64 { return s.count }

// Min returns the least value.
func (s *Summary) Min() double.Num {
	need(1, s.count, "a minimum")
	return s.min
}

// Max returns the greatest value.
func (s *Summary) Max() double.Num {
	need(1, s.count, "a maximum")
	return s.max
}

func (s *Summary) sum() *big.Int {
	sum := integerOf(s.above[:])
	return sum.Sub(sum, integerOf(s.below[:]))
}

// Sum returns the sum of the values. A sum of integers is exact up to ±9 × 10¹⁵.
func (s *Summary) Sum() double.Num { return quotient(s.sum(), big.NewInt(1), unitBits) }

// Mean returns the arithmetic mean.
func (s *Summary) Mean() double.Num {
	need(1, s.count, "a mean")
	return quotient(s.sum(), big.NewInt(s.count), unitBits)
}

// spread returns the variance as a fraction of 2^(−2 × unitBits), with some degrees of
// freedom taken away.
func (s *Summary) spread(lost int64) (num, den *big.Int) {
	need(lost+1, s.count, "a variance or deviation")
	num, sum, count := integerOf(s.squares[:]), s.sum(), big.NewInt(s.count)
	num.Mul(num, count).Sub(num, sum.Mul(sum, sum))
	return num, count.Mul(count, big.NewInt(s.count-lost))
}

// Variance returns the variance of a sample, which divides by one less than the count,
// as R and pandas do. It needs two values.
func (s *Summary) Variance() double.Num {
	num, den := s.spread(1)
	return quotient(num, den, 2*unitBits)
}

// PopulationVariance returns the variance that divides by the count, as NumPy does.
func (s *Summary) PopulationVariance() double.Num {
	num, den := s.spread(0)
	return quotient(num, den, 2*unitBits)
}

// Deviation returns the standard deviation of a sample, the root of [Summary.Variance].
// It has a result even where the variance is too large or too small for a double.
func (s *Summary) Deviation() double.Num {
	const extraBits = 128
	num, den := s.spread(1)
	zeros := num.Mul(num, den).TrailingZeroBits() / 2 // which would only slow the root down
	num.Lsh(num.Rsh(num, 2*zeros), 2*extraBits)
	return quotient(num.Sqrt(num), den, unitBits+extraBits-int(zeros))
}
