package exchange

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// An account is what a trader holds outside the book.
type account struct{ Cash, Shares int64 }

func (a *account) add(more account) {
	a.Cash += more.Cash
	a.Shares += more.Shares
}

// A style is how a trader guesses the price to come.
type style uint8

const (
	fundamentalist style = iota
	chartist
	guesser
)

// styleAt returns the style of the trader at a share of the way through them.
func styleAt(place, fundamentalists, chartists fixed.Num) style {
	switch {
	case place.Less(fundamentalists):
		return fundamentalist
	case place.Less(fundamentalists.Add(chartists)):
		return chartist
	}
	return guesser
}

func (s style) estimate(t *tape, random *rng.Rand) int64 {
	price := fixed.Int(t.Price)
	switch s {
	case fundamentalist:
		price = t.Value
	case chartist:
		most := price.Mul(boldest)
		price = price.Add(t.Trend.MulInt(trendHorizon).Clamp(most.Neg(), most))
	}
	return min(max(price.Mul(random.Normal(fixed.Int(1), doubt)).Round(), 1), highestPrice)
}

// trade has some traders place an order: to buy if they expect more than the
// present price, and else to sell, at a limit between the two.
func (m *market) trade(step *sim.Step) {
	for trader, row := range m.traders.All() {
		if step.Rand.IntN(ticksPerOrder) != 0 {
			continue
		}
		held, style := row.Get()
		estimate, price := style.estimate(m.tape, step.Rand), m.tape.Price
		o := order{Trader: trader, Side: sell, Price: step.Rand.Range(min(estimate, price), max(estimate, price)+1), Expires: step.Tick + orderLife}
		most := held.Shares
		if estimate > price {
			o.Side, most = buy, held.Cash/o.Price
		}
		if o.Shares = min(most, step.Rand.Range(1, largestOrder+1)); o.Shares > 0 {
			m.place(o)
		}
	}
}
