package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

func (m *Match) setUpEncirclement() {
	m.AddSystem("encirclement", encirclementPriority, m.annexPockets)
}

// annexPockets checks a few players each tick, by their numbers.
func (m *Match) annexPockets() {
	if !m.Started() {
		return
	}
	players, interval := m.Everyone(), rulebook.Combat.EncirclementInterval
	for i := int(m.Now() % interval); i < len(players); i += int(interval) {
		if p := &players[i]; p.LandChanged && p.Alive() {
			hostile := func(other state.PlayerID) bool { return !m.AreFriends(p, m.Player(other)) }
			for _, pocket := range m.Territory.Pockets(p.ID, p.Tiles, hostile) {
				m.annex(p, m.captor(p, pocket.Captors), pocket)
			}
			p.LandChanged = false
		}
	}
}

func (m *Match) annex(p, captor *state.Player, pocket territory.Pocket) {
	if pocket.Tiles >= rulebook.Combat.LastStand { // smaller ones are the ordinary wake of a front
		event.EncirclementKey.Emit(m.step, event.Encirclement{Player: captor.ID, Victim: p.ID, Tiles: pocket.Tiles})
	}
	m.conquerRuns(pocket.Runs, p, captor)
}

// captor returns the candidate with the biggest attack on the victim, or else
// the longest border.
func (m *Match) captor(victim *state.Player, candidates []territory.Neighbour) *state.Player {
	best, bestArmy := candidates[0], fixed.Num{}
	if len(candidates) > 1 {
		for _, c := range candidates {
			army := m.biggestAttack(c.Holder, victim.ID)
			if bestArmy.Less(army) || army == bestArmy && c.Border > best.Border {
				best, bestArmy = c, army
			}
		}
	}
	return m.Player(best.Holder)
}

func (m *Match) biggestAttack(owner, target state.PlayerID) (troops fixed.Num) {
	for _, a := range m.Attacks.All {
		if a.Owner == owner && a.Target == target && a.RetreatAt == 0 {
			troops = troops.Max(a.Troops)
		}
	}
	return troops
}
