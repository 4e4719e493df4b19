package stats

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/isotick/isotick/double"
)

// Median returns Quantile(values, 0.5).
func Median[T Number](values []T) double.Num { return Quantile(values, double.Of(0.5)) }

// Quantile returns the value below which a share p of the values lie, for a p from 0 to 1.
// It interpolates between the two nearest ranks, as R, NumPy and spreadsheets do by
// default. The values need not be sorted, and are left as they are. There must be at least one.
func Quantile[T Number](values []T, p double.Num) double.Num { return Quantiles(values, p)[0] }

// Quantiles returns several quantiles, and sorts only once.
func Quantiles[T Number](values []T, shares ...double.Num) []double.Num {
	need(1, int64(len(values)), "a quantile")
	sorted := make([]term, len(values))
	for i, value := range values {
		sorted[i] = termOf(value)
	}
	slices.SortFunc(sorted, compare) //isotick:allow terms that tie are the same number
	quantiles := make([]double.Num, len(shares))
	for i, p := range shares {
		if p.Sign() < 0 || double.Int(1).Less(p) {
			panic(fmt.Errorf("stats: a quantile needs a share from 0 to 1, not %s", p))
		}
		rank := p.MulInt(int64(len(sorted) - 1))
		at := int(rank.Floor())
		quantiles[i] = between(sorted[at], sorted[min(at+1, len(sorted)-1)], rank.Sub(double.Int(at)))
	}
	return quantiles
}

// compare orders terms of one type.
func compare(a, b term) int {
	switch {
	case a.nearest != b.nearest:
		return a.nearest.Cmp(b.nearest)
	case a.negative:
		return cmp.Compare(b.size, a.size)
	}
	return cmp.Compare(a.size, b.size)
}

// between returns low + share × (high − low).
func between(low, high term, share double.Num) double.Num {
	if share.Sign() == 0 {
		return low.nearest
	}
	start, step := low.units(), high.units()
	step.Sub(step, start).Mul(step, doubleTerm(share).units())
	return quotient(step.Add(step, start.Lsh(start, unitBits)), big.NewInt(1), 2*unitBits)
}
