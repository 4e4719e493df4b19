// Package exchange models traders at a limit order book. Cash, in cents, and
// shares are whole numbers that only ever change hands.
//
//isotick:deterministic
package exchange

import (
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

var (
	traders         = sim.IntOption("traders", 500, 2, 100_000, "how many there are")
	fundamentalists = sim.NumOption("fundamentalists", fixed.Ratio(3, 10), fixed.Int(0), fixed.Int(1), "the share who expect the price to return to the value")
	chartists       = sim.NumOption("chartists", fixed.Ratio(2, 10), fixed.Int(0), fixed.Int(1), "the share who expect the trend to go on; the rest guess")
	session         = sim.IntOption("session", 2000, 1, 10_000_000, "how many ticks the market is open")
)

// Rules builds the model.
var Rules = &sim.Rules{
	Name:    "market",
	Rate:    sim.Rate{Ticks: 10, Seconds: 1},
	Options: []sim.AnyOption{traders, fundamentalists, chartists, session},
	Setup:   setUp,
}

const (
	firstPrice  = 10_000
	firstShares = 100
	firstCash   = firstShares * firstPrice
	// highestPrice keeps every sum far from overflow.
	highestPrice = 1000 * firstPrice

	ticksPerOrder = 20 // a trader's, on average
	largestOrder  = 10
	orderLife     = 50 // ticks
	trendMemory   = 20 // ticks
	trendHorizon  = 20 // how many ticks ahead a chartist draws the trend
)

var (
	valueDrift = fixed.Ratio(1, 1000) // the deviation of a tick's change in the value
	doubt      = fixed.Ratio(1, 100)  // the deviation of a trader's estimate
	boldest    = fixed.Ratio(2, 100)  // the greatest move that a chartist expects
)

// A tape is what everyone can see, and what the statistics need.
type tape struct {
	Value          fixed.Num // what a share is really worth
	Trend          fixed.Num // the recent change of the price in a tick
	Price, Earlier int64     // of the latest trade, now and a tick ago
	Volume         int64
	Mispricing     fixed.Num // the sum over ticks of |price − value| / value
	Movement       fixed.Num // the sum over ticks of |change| / price
}

type market struct {
	accounts *ecs.Component[account]
	traders  *ecs.Query2[account, style]
	tape     *tape
	book     book
	session  sim.Tick
}

func setUp(s *sim.Simulation, c sim.Config) error {
	believers, followers := fundamentalists.In(c.Options), chartists.In(c.Options)
	if slack := fixed.Raw(1); fixed.Int(1).Add(slack).Less(believers.Add(followers)) {
		return errors.New("the shares of fundamentalists and chartists add up to more than 1")
	}
	m := &market{
		accounts: ecs.Register[account](s.World, "account"),
		tape:     ecs.RegisterResource(s.World, "tape", tape{Value: fixed.Int(firstPrice), Price: firstPrice, Earlier: firstPrice}).Get(),
		book:     newBook(s.World),
		session:  sim.Tick(session.In(c.Options)),
	}
	styles, n := ecs.Register[style](s.World, "style"), traders.In(c.Options)
	m.traders = ecs.NewQuery2(m.accounts, styles)
	ecs.NewSpawner2(m.accounts, styles).SpawnMany(n, func(i int) (account, style) {
		return account{Cash: firstCash, Shares: firstShares}, styleAt(fixed.Ratio(int64(i), int64(n)), believers, followers)
	})

	s.AddSystem(sim.Func("news", 10, m.news))
	s.AddSystem(sim.Func("expire", 20, m.expire))
	s.AddSystem(sim.Func("trade", 30, m.trade))
	s.AddSystem(sim.Func("close", 40, m.close))
	m.addStatistics(s)
	return nil
}

func (m *market) news(step *sim.Step) {
	value := m.tape.Value.Mul(step.Rand.Normal(fixed.Int(1), valueDrift))
	m.tape.Value = value.Clamp(fixed.Int(firstPrice/100), fixed.Int(highestPrice))
}

func (m *market) close(step *sim.Step) {
	t := m.tape
	change := t.Price - t.Earlier
	t.Trend = t.Trend.Add(fixed.Int(change).Sub(t.Trend).DivInt(trendMemory))
	t.Movement = t.Movement.Add(fixed.Ratio(change, t.Earlier).Abs())
	t.Mispricing = t.Mispricing.Add(fixed.Int(t.Price).Sub(t.Value).Div(t.Value).Abs())
	if t.Earlier = t.Price; step.Tick+1 == m.session {
		step.End()
	}
}

func (m *market) addStatistics(s *sim.Simulation) {
	percentATick := func(sum fixed.Num) fixed.Num { return sum.DivInt(max(int64(s.Tick()), 1)).MulInt(100) }
	sim.RegisterStatistic(s, "price", "of the latest trade, in cents", func() int64 { return m.tape.Price })
	sim.RegisterStatistic(s, "volume", "shares traded", func() int64 { return m.tape.Volume })
	sim.RegisterStatistic(s, "volatility", "the mean change of the price in a tick, in percent", func() fixed.Num { return percentATick(m.tape.Movement) })
	sim.RegisterStatistic(s, "mispricing", "the mean gap between price and value, in percent", func() fixed.Num { return percentATick(m.tape.Mispricing) })
	sim.RegisterStatistic(s, "total_cash", "in accounts and orders; it never changes", func() int64 { return m.holdings().Cash })
	sim.RegisterStatistic(s, "total_shares", "in accounts and orders; it never changes", func() int64 { return m.holdings().Shares })
}

func (m *market) holdings() (total account) {
	for _, row := range m.traders.All() {
		held, _ := row.Get()
		total.add(*held)
	}
	for _, side := range m.book.sides {
		for _, o := range m.book.orders.All(side) {
			total.add(o.deposit())
		}
	}
	return total
}
