package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/datafile"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// stratumPoints is the least number of values that a stratum offers, if the option's own
// step allows it. Values with no more digits than that needs are easy to read.
const stratumPoints = 1000

// drawHypercube turns the axes that are a range without a step into the design.
func (p *Plan) drawHypercube(rules *sim.Rules) error {
	switch {
	case p.Design != nil:
		return errors.New("a sweep takes its settings from a design or from a Latin hypercube, but not from both")
	case p.Hypercube > MaxSettings:
		return fmt.Errorf("a sweep has at most %d settings", MaxSettings)
	}
	p.drawn = &datafile.Hypercube{Settings: p.Hypercube, Seed: p.HypercubeSeed, Ranges: map[string]string{}}
	var others []Axis
	for _, axis := range p.Axes {
		option := describe(rules, axis.Name)
		var ends []*big.Rat
		if len(axis.Values) == 1 {
			ends, _ = parseRange(option, axis.Values[0]) // expand reports it
		}
		if len(ends) != 2 {
			others = append(others, axis)
			continue
		}
		for _, end := range ends {
			if _, err := canonical(rules, axis.Name, decimalOf(end)); err != nil {
				return err
			}
		}
		// Each option has its own stream, so adding one leaves the others' values alone.
		random := rng.Keyed(p.HypercubeSeed, 0, 0, xxh3.HashString(axis.Name))
		p.Design = append(p.Design, Axis{axis.Name, stratify(&random, p.Hypercube, ends[0], ends[1], option.Step)})
		p.drawn.Ranges[axis.Name] = axis.Values[0]
	}
	if p.Design == nil {
		return errors.New("a Latin hypercube needs an option with a range to draw from, as in KEY=LOW:HIGH")
	}
	p.Axes, p.Hypercube = others, 0
	return nil
}

// stratify cuts a range into n equal parts, and returns a value from each in random order.
func stratify(random *rng.Rand, n int, low, high *big.Rat, leastStep string) []string {
	span := new(big.Rat).Sub(high, low)
	least, _ := new(big.Rat).SetString(cmp.Or(leastStep, "0"))
	step := powerOfTenBelow(new(big.Rat).Quo(span, big.NewRat(int64(n)*stratumPoints, 1)))
	coarse := step.Cmp(least) <= 0
	if coarse {
		step = least
	}
	points := int64(1)
	if span.Sign() > 0 {
		if points = floorOf(new(big.Rat).Quo(span, step)).Int64(); coarse {
			points++ // the upper end is as likely as any other whole number
		}
	}
	values := make([]string, n)
	for i := range int64(n) {
		first, end := (i*points+int64(n)-1)/int64(n), ((i+1)*points+int64(n)-1)/int64(n)
		if points < int64(n) { // strata share values
			first = i * points / int64(n)
			end = first + 1
		}
		value := big.NewRat(random.Range(first, end), 1)
		values[i] = decimalOf(value.Mul(value, step).Add(value, low))
	}
	random.Shuffle(n, func(i, j int) { values[i], values[j] = values[j], values[i] })
	return values
}

// powerOfTenBelow returns the greatest that is not above n, or 0 for 0.
func powerOfTenBelow(n *big.Rat) *big.Rat {
	power, ten := big.NewRat(int64(n.Sign()), 1), big.NewRat(10, 1)
	for power.Cmp(n) < 0 {
		power.Mul(power, ten)
	}
	for power.Cmp(n) > 0 {
		power.Quo(power, ten)
	}
	return power
}
