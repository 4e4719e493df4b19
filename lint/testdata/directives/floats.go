package directives

//isotick:allow-floats every product is rounded

import "math"

func rounded(a, b, c float64) float64 { return math.Sqrt(float64(a*b)+c) / (2 * math.Pi) }

func unrounded(a, b, c float64) float64 {
	a *= b          // want `a \*= may be fused`
	c = math.Sin(c) // want `inexact`
	return a*b + c  // want `a \* b may be fused`
}
