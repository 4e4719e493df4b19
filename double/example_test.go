package double_test

import (
	"fmt"

	"github.com/isotick/isotick/double"
)

func Example() {
	// Five percent a year, compounded each second.
	seconds := double.Int(365 * 24 * 60 * 60)
	rate := double.Of(0.05).Div(seconds)
	balance := double.Int(1_000_000).Mul(rate.Log1p().Mul(seconds).Exp())
	fmt.Println(rate, balance.Round())
	// Output: 1.5854895991882295e-9 1051271
}
