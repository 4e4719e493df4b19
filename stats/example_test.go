package stats_test

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/stats"
)

func Example() {
	// The sum is far beyond the range of a fixed.Num.
	wealth := []fixed.Num{fixed.Int(2_000_000_000), fixed.Int(1_000_000_000), fixed.Int(1_500_000_000)}
	s := stats.Of(wealth)
	fmt.Println(s.Sum(), s.Mean(), s.Deviation(), stats.Median(wealth))
	// Output: 4500000000 1500000000 500000000 1500000000
}
