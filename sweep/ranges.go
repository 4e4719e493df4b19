package sweep

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/isotick/isotick/internal/decimal"
	"github.com/isotick/isotick/sim"
)

// Ranges are worked out in exact fractions, so that 0:1:0.1 has 0.3 and ends at 1.

// maxPlaces is how far from the point a range's digits may be, which is beyond any double.
const maxPlaces = 400

// parseRange reads LOW:HIGH or LOW:HIGH:STEP. It returns nil for any other value, and for
// every value of an option that is no number.
func parseRange(option sim.OptionInfo, text string) (numbers []*big.Rat, _ error) {
	parts := strings.Split(text, ":")
	if option.Low == "" || len(parts) == 1 {
		return nil, nil
	}
	for _, part := range parts {
		part = strings.TrimSpace(part)
		d, ok := decimal.Scan(part)
		if !ok || len(parts) > 3 || d.Point > maxPlaces || d.Decimals() > maxPlaces {
			return nil, errors.New("write a range as three numbers, LOW:HIGH:STEP")
		}
		n, _ := new(big.Rat).SetString(fmt.Sprintf("0.%s0e%d", d.Digits, d.Point))
		if d.Negative {
			n.Neg(n)
		}
		numbers = append(numbers, n)
	}
	if numbers[1].Cmp(numbers[0]) < 0 {
		return nil, errors.New("the range runs backward; write its lower end first")
	}
	return numbers, nil
}

// decimalOf prints a fraction that has a last decimal.
func decimalOf(n *big.Rat) string {
	decimals, _ := n.FloatPrec()
	return n.FloatString(decimals)
}

func floorOf(n *big.Rat) *big.Int { return new(big.Int).Div(n.Num(), n.Denom()) }

// expand puts the values of each range in its place.
func (a *Axis) expand(option sim.OptionInfo) error {
	var values []string
	for _, text := range a.Values {
		numbers, err := parseRange(option, text)
		switch {
		case err != nil:
		case numbers == nil:
			values = append(values, text)
		case len(numbers) == 2:
			err = errors.New("the range needs a step, as in LOW:HIGH:STEP, or a Latin hypercube to draw from it")
		default:
			values, err = appendSteps(values, numbers[0], numbers[1], numbers[2])
		}
		if err != nil {
			return fmt.Errorf("option %s: %.64q: %w", a.Name, text, err)
		}
	}
	a.Values = values
	return nil
}

func appendSteps(values []string, low, high, step *big.Rat) ([]string, error) {
	if step.Sign() <= 0 {
		return nil, errors.New("the step must be above zero")
	}
	if low.Cmp(high) < 0 && new(big.Rat).Add(low, step).Cmp(high) > 0 {
		return nil, errors.New("the step is longer than the range; the order is LOW:HIGH:STEP")
	}
	for n := low; n.Cmp(high) <= 0; n.Add(n, step) {
		if values = append(values, decimalOf(n)); len(values) > MaxSettings {
			return nil, fmt.Errorf("a sweep has at most %d settings", MaxSettings)
		}
	}
	return values, nil
}
