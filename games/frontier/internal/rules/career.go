package rules

import "github.com/isotick/isotick/games/frontier/internal/state"

// setUpCareers keeps what each human is told at the end. Rules 1 keep nothing.
func (m *Match) setUpCareers() {
	if !m.revised || m.sim.Seats() == 0 {
		return
	}
	m.careers = state.CareersKey.Register(m.sim.World, state.Careers{}).Get()
	m.AddSystem("careers", careerPriority, func() {
		for seat := range m.sim.Seats() {
			career := &m.careers.Seats[seat]
			career.MostTiles = max(career.MostTiles, m.players.At(m.Players, seat+1).Tiles)
		}
	})
}

// noteElimination is called while the player still counts as alive.
func (m *Match) noteElimination(p, conqueror *state.Player) {
	if m.careers == nil {
		return
	}
	if p.Kind == state.Human {
		career := &m.careers.Seats[p.ID-1]
		career.Rank, career.Survived = int32(m.countLiving()), int32(m.Now()-m.Start)
	}
	if conqueror.Kind == state.Human {
		m.careers.Seats[conqueror.ID-1].Conquests++
	}
}
