package rules

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
)

type ports struct {
	Traders   execution[state.Trader]
	markets   []market
	distances []int64
}

// A market is a port that a trade ship could sail to.
type market struct {
	port     ecs.Entity
	distance int64 // squared
	level    int64
	friendly bool
}

func (m *Match) setUpTrade() {
	m.Traders = newExecution(m, state.TraderKey, traderPriority, m.advanceTrader)
	m.Traders.endWithOwner(func(t *state.Trader) state.PlayerID { return t.Owner })
	m.AddSystem("ports", portPriority, func() {
		for e, row := range m.allStructures.All() {
			if s := row.Get(); s.Item == state.Port && s.Finished && m.isTurnOf(e, rulebook.Trade.Interval) && m.rollForTrade(m.Structure(e)) {
				m.launchTrader(s)
			}
		}
	})
}

// isTurnOf spreads work that is done once in an interval over that interval.
func (m *Match) isTurnOf(e ecs.Entity, interval sim.Tick) bool {
	return (uint32(m.Now())+e.Index())%uint32(interval) == 0
}

func (m *Match) rollForTrade(port *state.Structure) bool {
	for range port.Level {
		if m.Rand.Range(0, rulebook.TradeOdds(port.Failures, m.Traders.Data.Count())) == 0 {
			port.Failures = 0
			return true
		}
		port.Failures++
	}
	return false
}

func (m *Match) launchTrader(home *state.Structure) {
	port, ok := m.chooseMarket(home)
	if ok && m.findRoute(home.Berth, m.Structure(port).Berth, pathfind.NoLimit) {
		m.Traders.launch(func(e ecs.Entity) state.Trader {
			return state.Trader{Voyage: m.newVoyage(e, rulebook.Trade.Speed), Destination: port, Owner: home.Owner}
		})
	}
}

func (m *Match) chooseMarket(home *state.Structure) (ecs.Entity, bool) {
	if m.listMarkets(home); len(m.markets) == 0 {
		return ecs.Entity{}, false
	}
	slices.Sort(m.distances)
	nearestThird, far := m.distances[(len(m.distances)-1)/3], int64(rulebook.Trade.FarPort)
	chosen := m.Rand.Weighted(len(m.markets), func(i int) int64 {
		market, weights := &m.markets[i], int64(1)
		if market.distance >= far*far && market.distance <= nearestThird {
			weights++
		}
		if market.distance >= far*far && market.friendly {
			weights++
		}
		return weights * market.level
	})
	return m.markets[chosen].port, true
}

func (m *Match) listMarkets(home *state.Structure) {
	m.markets, m.distances = m.markets[:0], m.distances[:0]
	p, players := m.Player(home.Owner), m.Everyone()
	for i := range players {
		q := &players[i]
		if q.Finished[state.Port] == 0 || q == p || !m.MayTrade(p, q) {
			continue
		}
		friendly := m.AreFriends(p, q)
		for e, s := range m.StructuresOf(q) {
			if s.Item == state.Port && s.Finished && s.Water == home.Water {
				distance := s.At.DistanceSquared(home.At)
				m.markets, m.distances = append(m.markets, market{e, distance, int64(s.Level), friendly}), append(m.distances, distance)
			}
		}
	}
}

func (m *Match) advanceTrader(e ecs.Entity, t *state.Trader) (done bool) {
	arrived := t.Voyage.Arrived(m.Now())
	if !arrived && !m.isTurnOf(e, rulebook.Trade.Interval) {
		return false
	}
	port := m.Structure(t.Destination)
	if port == nil || !m.isWelcome(t, port) {
		return true
	}
	if arrived {
		income := rulebook.TradeIncome(t.Sailed + t.Voyage.Steps)
		m.Player(t.Owner).Gold += income
		if port.Owner != t.Owner {
			m.Player(port.Owner).Gold += income
		}
		m.tally.TradesCompleted++
	}
	return arrived
}

// isWelcome reports whether a voyage still has a purpose. A prize is bound for its
// captor's own port, and any other ship for a foreign one.
func (m *Match) isWelcome(t *state.Trader, port *state.Structure) bool {
	if t.Captured {
		return port.Owner == t.Owner
	}
	return port.Owner != t.Owner && m.MayTrade(m.Player(t.Owner), m.Player(port.Owner))
}
