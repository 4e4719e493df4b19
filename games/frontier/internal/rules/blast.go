package rules

import (
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

type blasts struct {
	exposures []Exposure
	craters   [state.Items]*crater
	judged    struct { // the latest answer of isSpared in this blast
		holder state.PlayerID
		spared bool
	}
}

func (m *Match) setUpBlasts() {
	for item := range m.craters {
		m.craters[item] = newCrater(&rulebook.Items[item])
	}
	m.AddSystem("blasts", blastPriority, func() {
		for _, d := range event.DetonationKey.Handle(m.sim).All() {
			m.detonate(d)
		}
		if len(event.DetonationKey.Handle(m.sim).All()) > 0 {
			m.destroyVehicles()
		}
	})
}

func (m *Match) detonate(d event.Detonation) {
	free := m.Player(state.Nobody)
	m.exposures = m.exposures[:0]
	m.judged.holder, m.judged.spared = state.Nobody, false
	for _, offset := range m.craters[d.Item].dig(m.Rand) {
		at, onMap := m.Locate(int32(d.At.X+offset.X), int32(d.At.Y+offset.Y))
		if onMap && territory.IsLand(m.HolderAt(at)) && !m.isSpared(d, at) {
			loser := m.exposureOf(m.HolderAt(at))
			loser.tiles++
			m.hand(m.Tile(at), loser.Player, free, state.Fallout)
		}
	}
	for _, loser := range m.exposures {
		if p := loser.Player; p.Alive() && p.Tiles == 0 {
			m.eliminate(p, free)
		} else if p.Alive() {
			m.decimate(p, d.Item, loser.tiles)
		}
	}
	for _, near := range m.StructuresNear(d.At, rulebook.Items[d.Item].Outer) {
		if !m.isSpared(d, state.PointAt(near.Position)) {
			m.raze(near.Entity)
		}
	}
}

// isSpared reports whether a blast leaves a tile of land as it is, with what stands on it.
func (m *Match) isSpared(d event.Detonation, at state.Point) bool {
	holder := m.HolderAt(at)
	if holder != m.judged.holder { // a crater has long runs of one holder
		m.judged.holder, m.judged.spared = holder, m.spares(d.Player, holder)
	}
	return m.judged.spared
}

// decimate kills troops at home, in attacks and at sea, for the tiles that a player
// has lost to a bomb.
func (m *Match) decimate(p *state.Player, bomb state.Item, lost int32) {
	survivors := func(troops fixed.Num) fixed.Num {
		if bomb == state.Warhead {
			return rulebook.WarheadSurvivors(troops, lost, rulebook.Cap(p))
		}
		return troops.Mul(rulebook.BombSurvivors(lost, p.Tiles))
	}
	p.Troops = survivors(fixed.Int(p.Troops)).Floor()
	for _, a := range m.Attacks.All {
		if a.Owner == p.ID {
			a.Troops = survivors(a.Troops)
		}
	}
	for _, t := range m.Transports.All {
		if t.Owner == p.ID {
			t.Troops = survivors(fixed.Int(t.Troops)).Floor()
		}
	}
}

// destroyVehicles removes the ships and trains under any of this tick's blasts.
func (m *Match) destroyVehicles() {
	isHit := func(owner state.PlayerID, v *state.Voyage) bool {
		at := m.Position(v)
		return slices.ContainsFunc(event.DetonationKey.Handle(m.sim).All(), func(d event.Detonation) bool {
			return at.Within(d.At, rulebook.Items[d.Item].Outer) && !m.spares(d.Player, owner)
		})
	}
	m.Transports.stopIf(func(t *state.Transport) bool { return isHit(t.Owner, &t.Voyage) })
	m.Traders.stopIf(func(t *state.Trader) bool { return isHit(t.Owner, &t.Voyage) })
	m.Trains.stopIf(func(t *state.Train) bool { return isHit(t.Owner, &t.Voyage) })
	for e, w := range m.Warships.All {
		if isHit(w.Owner, &w.Voyage) {
			m.sinkWarship(e, w)
		}
	}
}
