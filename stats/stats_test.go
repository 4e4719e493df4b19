package stats

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isotick/isotick/double"
	"github.com/isotick/isotick/fixed"
)

// check compares the figures with those of two passes over exact fractions.
func check[T Number](t *testing.T, values []T, exact func(T) *big.Rat) {
	t.Helper()
	n, sum, squares := big.NewRat(int64(len(values)), 1), new(big.Rat), new(big.Rat)
	var sorted []*big.Rat
	for _, value := range values {
		sum.Add(sum, exact(value))
		sorted = append(sorted, exact(value))
	}
	mean := new(big.Rat).Quo(sum, n)
	for _, value := range sorted {
		gap := new(big.Rat).Sub(value, mean)
		squares.Add(squares, gap.Mul(gap, gap))
	}
	slices.SortFunc(sorted, (*big.Rat).Cmp)
	variance := new(big.Rat).Quo(squares, big.NewRat(int64(len(values)-1), 1))
	deviation, _ := new(big.Float).Sqrt(new(big.Float).SetPrec(300).SetRat(variance)).Rat(nil)
	median := new(big.Rat).Add(sorted[len(sorted)/2], sorted[(len(sorted)-1)/2])
	s := Of(values)
	for name, c := range map[string]struct {
		got  double.Num
		want *big.Rat
	}{
		"sum": {s.Sum(), sum}, "mean": {s.Mean(), mean}, "variance": {s.Variance(), variance}, "deviation": {s.Deviation(), deviation},
		"population variance": {s.PopulationVariance(), new(big.Rat).Quo(squares, n)},
		"min":                 {s.Min(), sorted[0]}, "max": {s.Max(), sorted[len(sorted)-1]},
		"median": {Median(values), median.Quo(median, big.NewRat(2, 1))},
	} {
		if want, _ := c.want.Float64(); c.got.Float64() != want {
			t.Fatalf("the %s of %v is %v, not %v", name, values, c.got, want)
		}
	}
}

func TestFiguresAreTheExactOnesRoundedOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	type cents int64
	for round := range 150 {
		n := 2 + r.IntN(12)
		ints, unsigned, fixeds, doubles := make([]cents, n), make([]uint64, n), make([]fixed.Num, n), make([]double.Num, n)
		least, width := r.IntN(1400)-1100, 1+r.IntN(200)
		for i := range n {
			ints[i], unsigned[i] = cents(int64(r.Uint64())>>(round%64)), math.MaxUint64-r.Uint64N(5000)
			fixeds[i], doubles[i] = fixed.Raw(int64(ints[i])), double.Of(math.Ldexp(r.Float64()-0.5, least+r.IntN(width)))
		}
		check(t, ints, func(n cents) *big.Rat { return big.NewRat(int64(n), 1) })
		check(t, unsigned, func(n uint64) *big.Rat { return new(big.Rat).SetUint64(n) })
		check(t, fixeds, func(n fixed.Num) *big.Rat { return big.NewRat(n.Raw(), 1<<32) })
		check(t, doubles, func(n double.Num) *big.Rat { return new(big.Rat).SetFloat64(n.Float64()) })
	}
}

func TestPinnedFiguresAtTheEndsOfTheRange(t *testing.T) {
	high, low, tiny := double.Highest(), double.Lowest(), double.Of(5e-324)
	lowest := Of([]int64{math.MinInt64, math.MinInt64})
	got := fmt.Sprint(
		Of([]double.Num{high, high, tiny, low, low}).Sum(), Of(slices.Repeat([]double.Num{high}, 5000)).Mean(),
		Of([]double.Num{high, {}, low}).Deviation(), Median([]double.Num{low, high}), lowest.Sum(), lowest.Variance(),
		new(Summary).Sum(), Of([]int{4}).PopulationVariance(), Median([]int{4}),
	)
	if want := "5e-324 1.7976931348623157e308 1.7976931348623157e308 0 -1.8446744073709552e19 0 0 0 4"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAFigureOfTooFewValuesPanics(t *testing.T) {
	none, one := new(Summary), Of([]int{4})
	median := func() double.Num { return Median([]int{}) }
	for i, figure := range []func() double.Num{none.Min, none.Max, none.Mean, none.PopulationVariance, one.Variance, one.Deviation, median} {
		func() {
			defer func() {
				if err, _ := recover().(error); !errors.Is(err, ErrTooFewValues) {
					t.Errorf("figure %d gave %v", i, err)
				}
			}()
			figure()
		}()
	}
}

func TestQuantilesInterpolateBetweenRanks(t *testing.T) {
	values := []int32{50, 15, 40, 20, 35}
	if got := fmt.Sprint(Quantiles(values, double.Num{}, double.Of(0.4), double.Of(0.75), double.Int(1)), values); got != "[15 29 40 50] [50 15 40 20 35]" {
		t.Errorf("got %s", got)
	}
}
