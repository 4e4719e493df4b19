package rules

import (
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

func (m *Match) setUpVictory() {
	teamLand := make([]int32, m.LastPlayer()+1)
	m.AddSystem("victory", victoryPriority, func() { m.checkVictory(teamLand) })
}

func (m *Match) checkVictory(teamLand []int32) {
	r := &rulebook.Victory
	if !m.Started() || (m.Now()-m.Start)%r.Interval != 0 {
		return
	}
	leader, tiles := m.leader(teamLand)
	needed := r.Percent
	if leader.Team != state.NoTeam {
		needed = r.TeamPercent
	}
	byLand := 100*int64(tiles) > needed*int64(m.Land-m.Fallout)
	if byLand || m.Now() >= m.Deadline {
		m.Winner, m.WonByLand = leader.ID, byLand
		event.WinKey.Emit(m.step, event.Win{Player: leader.ID, Team: leader.Team, ByLand: byLand})
		m.step.End()
	}
}

// leader returns the largest player of the side with the most land, and how much
// that side has. A tie goes to the lower number.
func (m *Match) leader(teamLand []int32) (leader *state.Player, most int32) {
	clear(teamLand)
	players := m.Everyone()
	for i := range players {
		if p := &players[i]; p.Team != state.NoTeam && p.Team != state.BotTeam {
			teamLand[p.Team] += p.Tiles
		}
	}
	leader = m.Player(state.Nobody)
	for i := range players {
		p := &players[i]
		if p.Team == state.BotTeam || !p.Alive() {
			continue
		}
		if side := max(p.Tiles, teamLand[p.Team]); side > most || side == most && p.Tiles > leader.Tiles {
			leader, most = p, side
		}
	}
	return leader, most
}
