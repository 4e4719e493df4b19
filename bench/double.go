package main

import "github.com/isotick/isotick/double"

var doubleRows = []row{
	{"double/accounts", 1.5, doubleRow(accrue, plainAccrue)},
	{"double/growth", 1.5, doubleRow(grow, plainGrow)},
	{"double/sum", 1.5, doubleRow(dot, plainDot)},
}

// doubleRow times the same formula over doubles and over floats, for one element.
func doubleRow(ours func(out, a, b []double.Num), plain func(out, a, b []float64)) func(int) (result, error) {
	return func(scale int) (result, error) {
		n := unitEntities * scale
		var doubles [3][]double.Num
		var floats [3][]float64
		for column := range doubles {
			for i := range n {
				value := double.Ratio(int64(i+column+1), int64(n))
				doubles[column], floats[column] = append(doubles[column], value), append(floats[column], value.Float64())
			}
		}
		return compare(
			per(n, repeated(func() { ours(doubles[0], doubles[1], doubles[2]) })),
			per(n, repeated(func() { plain(floats[0], floats[1], floats[2]) })),
		), nil
	}
}

// accrue is a product and a sum for each element, and none waits for another.
//
//go:noinline
func accrue(out, balance, rate []double.Num) {
	balance, rate = balance[:len(out)], rate[:len(out)]
	for i := range out {
		out[i] = balance[i].Add(balance[i].Mul(rate[i]))
	}
}

//go:noinline
func plainAccrue(out, balance, rate []float64) {
	balance, rate = balance[:len(out)], rate[:len(out)]
	for i := range out {
		out[i] = balance[i] + balance[i]*rate[i]
	}
}

// grow is a step of logistic growth, which has all four operations.
//
//go:noinline
func grow(out, size, capacity []double.Num) {
	size, capacity = size[:len(out)], capacity[:len(out)]
	rate, one := double.Of(0.03), double.Int(1)
	for i := range out {
		out[i] = size[i].Add(rate.Mul(size[i]).Mul(one.Sub(size[i].Div(capacity[i]))))
	}
}

//go:noinline
func plainGrow(out, size, capacity []float64) {
	size, capacity = size[:len(out)], capacity[:len(out)]
	for i := range out {
		out[i] = size[i] + 0.03*size[i]*(1-size[i]/capacity[i])
	}
}

// dot is a sum of products, in which each step waits for the one before.
//
//go:noinline
func dot(out, a, b []double.Num) {
	var sum double.Num
	for i, factor := range b[:len(a)] {
		sum = sum.Add(a[i].Mul(factor))
	}
	out[0] = sum
}

//go:noinline
func plainDot(out, a, b []float64) {
	var sum float64
	for i, factor := range b[:len(a)] {
		sum += a[i] * factor
	}
	out[0] = sum
}
