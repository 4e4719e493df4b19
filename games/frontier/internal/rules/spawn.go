package rules

import (
	"errors"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

var (
	errSpawnPhaseOver = errors.New("the spawn phase is over")
	errNoFreeLand     = errors.New("there is no free land at that tile")
)

func (m *Match) setUpSpawning(options sim.Options) {
	m.Start = rulebook.Start.SpawnPhase
	m.ImmuneUntil = m.Start + sim.Tick(immunityOption.In(options))
	m.Deadline = m.Start + sim.Tick(timerOption.In(options))*rulebook.TicksPerMinute

	newIntent(m, &m.Intents.Spawn, "spawn", m.checkSpawn, m.spawn)
	m.Intents.Spawn.admit = func(*state.Player) error { return refuseIf(m.Started(), errSpawnPhaseOver) }
	m.AddSystem("spawn_phase", spawnPhasePriority, m.placeLatecomers)
}

func (m *Match) checkSpawn(p *state.Player, pick intent.Spawn) error {
	centre, ok := m.Locate(pick.X, pick.Y)
	if !ok {
		return errOffMap
	}
	for at := range m.disc(centre, rulebook.Start.Radius) {
		if holder := m.HolderAt(at); holder == state.Nobody || holder == p.ID {
			return nil
		}
	}
	return errNoFreeLand
}

func (m *Match) spawn(p *state.Player, pick intent.Spawn) {
	free := m.Player(state.Nobody)
	for _, r := range m.landOf(p) {
		for t := r.From; t < r.To; t++ {
			m.hand(t, p, free, 0)
		}
	}
	p.Home, _ = m.Locate(pick.X, pick.Y)
	p.Life, p.Bounds = state.Living, state.Box{Min: p.Home, Max: p.Home}
	for at := range m.disc(p.Home, rulebook.Start.Radius) {
		if m.HolderAt(at) == state.Nobody {
			m.hand(m.Tile(at), free, p, state.Holding(p.ID))
		}
	}
	if p.Kind != state.Bot {
		event.SpawnKey.Emit(m.step, event.Spawn{Player: p.ID, At: p.Home})
	}
	if p.Kind == state.Human && m.sim.Seats() == 1 {
		saved := m.Start - (m.Now() + 1)
		m.Start, m.ImmuneUntil, m.Deadline = m.Start-saved, m.ImmuneUntil-saved, m.Deadline-saved
	}
}

// SpawnAtRandom picks a place away from all other players, and reports whether
// there was room.
func (m *Match) SpawnAtRandom(p *state.Player) bool {
	for range rulebook.Effort.Spawns {
		if t, ok := m.Territory.RandomTile(state.Nobody, m.Rand); ok && m.isLonely(m.Point(t)) {
			return m.spawnAt(p, t)
		}
	}
	return false
}

func (m *Match) spawnAt(p *state.Player, t state.Tile) bool {
	at := m.Point(t)
	return m.Intents.Spawn.Try(p, intent.Spawn{X: int32(at.X), Y: int32(at.Y)})
}

func (m *Match) isLonely(at state.Point) bool {
	players := m.Everyone()
	for i := range players {
		if p := &players[i]; p.Alive() && p.Home.Manhattan(at) < rulebook.Start.Spacing {
			return false
		}
	}
	return true
}

// placeLatecomers spawns the humans who have not picked when the phase ends. They
// get a place even on a crowded map.
func (m *Match) placeLatecomers() {
	if m.Now() != m.Start-1 {
		return
	}
	for seat := range m.sim.Seats() {
		if p := &m.Everyone()[seat]; !p.Alive() && !m.SpawnAtRandom(p) {
			if t, ok := m.Territory.RandomTile(state.Nobody, m.Rand); ok {
				m.spawnAt(p, t)
			}
		}
	}
}
