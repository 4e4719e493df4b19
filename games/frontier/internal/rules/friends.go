package rules

import (
	"errors"
	"slices"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// This file is how weapons treat friends. From rules 2 on, a friend is either spared
// or betrayed, however the friendship changes while a weapon is on its way.

var errNewAlly = errors.New("the blast would betray an ally who has only just agreed to the alliance")

// spares reports whether a player's blasts and shells leave another player alone.
func (m *Match) spares(attacker, other state.PlayerID) bool {
	return m.revised && other != state.Nobody && m.AreFriends(m.Player(attacker), m.Player(other))
}

// betraysNewAlly reports whether a bomb would betray an alliance so young that its
// owner cannot have known of it when giving the order.
func (m *Match) betraysNewAlly(p *state.Player, item state.Item, aim state.Point) bool {
	for _, tie := range m.Ties(p) {
		a := m.Alliances.Get(tie.Alliance)
		if a == nil || m.Now() >= a.Expires-rulebook.Diplomacy.AllianceTime+rulebook.Friends.Grace {
			continue
		}
		if m.exposure(tie.Other, item, aim).Grave {
			return true
		}
	}
	return false
}

// exposure returns how much of one player a bomb would cover.
func (m *Match) exposure(of state.PlayerID, item state.Item, aim state.Point) Exposure {
	exposed := m.Exposed(item, aim)
	if i := slices.IndexFunc(exposed, func(e Exposure) bool { return e.Player.ID == of }); i >= 0 {
		return exposed[i]
	}
	return Exposure{}
}

// recallBombs cancels a player's bombs on a new ally: those aimed at the ally's land,
// and those whose launch would now be a betrayal. Rules 1 let a MIRV fly on.
func (m *Match) recallBombs(p, ally *state.Player) {
	for e, b := range m.Bombs.All {
		single := b.Item == state.AtomBomb || b.Item == state.HydrogenBomb
		if b.Owner != p.ID || !single && !m.revised {
			continue
		}
		if b.Victim != ally.ID && (!single || !m.exposure(ally.ID, b.Item, b.To).Grave) {
			continue
		}
		if m.revised && b.Trajectory.Start == m.Now() {
			m.undoLaunch(p, ally, b)
		}
		m.Bombs.Stop(e)
	}
}

// undoLaunch gives back what a bomb has cost, if an alliance cancels it in the tick of
// its launch. It would have been refused if the two intents had come in the other order.
func (m *Match) undoLaunch(p, ally *state.Player, b *state.Bomb) {
	earlierMIRVs := m.MIRVs
	for _, launch := range slices.Backward(event.LaunchKey.Handle(m.sim).All()) {
		if launch.Item == state.MIRV {
			earlierMIRVs--
		}
		if launch.Player == p.ID && launch.Item == b.Item && launch.At == b.To {
			break
		}
	}
	p.Gold += rulebook.Price(b.Item, p, earlierMIRVs)
	if b.Item == state.MIRV {
		m.MIRVs--
	}
	m.tally.BombsLaunched--
	m.changeRelation(ally, p.ID, -rulebook.Diplomacy.Bomb)
	for _, silo := range m.StructuresOf(p) {
		if silo.At == b.From {
			m.reloads.Resize(silo.Reloads, m.reloads.Len(silo.Reloads)-1)
		}
	}
}

// intercepts reports whether a player's SAMs fire at a bomb. They let a friend's bomb
// pass, unless it is an ally's and its blast would harm another of the player's friends.
func (m *Match) intercepts(p *state.Player, b *state.Bomb) bool {
	if m.isFoe(p, b.Owner) {
		return true
	}
	if !m.revised || !m.AreAllies(p, b.Owner) {
		return false
	}
	return slices.ContainsFunc(m.Exposed(b.Item, b.To), func(e Exposure) bool {
		return m.spares(p.ID, e.Player.ID) && m.isFoe(e.Player, b.Owner)
	})
}

// standDown is for an alliance that ends without a betrayal. The ally's SAMs and
// warships have held their fire, so the player's bombs and transports that would now
// hit the ally are called off.
func (m *Match) standDown(p, ally state.PlayerID) {
	if !m.revised {
		return
	}
	m.Bombs.stopIf(func(b *state.Bomb) bool {
		return b.Owner == p && b.Item != state.MIRV && m.exposure(ally, b.Item, b.To).Player != nil
	})
	for e, t := range m.Transports.All {
		if t.Owner == p && !t.Recalled && m.HolderAt(t.Landing) == ally {
			m.turnBack(e, t)
		}
	}
}
