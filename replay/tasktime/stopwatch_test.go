package tasktime

import (
	"slices"
	"testing"
	"time"

	"github.com/isotick/isotick/rng"
)

func TestPercentileIsCloseToThatOfSorting(t *testing.T) {
	random := rng.New(1)
	for _, longest := range []time.Duration{50, time.Microsecond, time.Millisecond, time.Hour} {
		watch, all := new(Stopwatch), make([]time.Duration, 1000)
		for i := range all {
			all[i] = time.Duration(random.Range(0, int64(longest)))
			watch.add(all[i])
		}
		slices.Sort(all)
		for _, n := range []int64{1, 50, 99, 100} {
			if got, want := watch.Percentile(n), all[10*n-1]; got < want || got > want+want/64 {
				t.Errorf("percentile %d is %v, want %v", n, got, want)
			}
		}
	}
}
