package rules

import (
	"errors"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/pathfind"
)

var (
	errNotWater       = errors.New("a warship must be sent to water")
	errNoPort         = errors.New("you have no finished port on that water")
	errNoWarships     = errors.New("name at least one warship")
	errNotYourWarship = errors.New("you have no such warship")
	errOtherWater     = errors.New("a warship cannot reach that tile by water")
)

type navy struct {
	Warships execution[state.Warship]
	shells   execution[state.Shell]
	sightings
}

func (m *Match) setUpNavy() {
	m.setUpSightings()
	m.Warships = newExecution(m, state.WarshipKey, warshipPriority, m.advanceWarship)
	m.Warships.endWithOwner(func(w *state.Warship) state.PlayerID { return w.Owner })
	m.onElimination.Add("fleet", func(p *state.Player) { p.Held[state.WarshipItem] = 0 })
	m.shells = newExecution(m, state.ShellKey, shellPriority, m.advanceShell)
	m.onElimination.Add(string(state.ShellKey), m.dropShells)
	newIntent(m, &m.Intents.MoveWarships, "move_warships", m.checkFleetOrder, m.moveFleet)
}

// hasPort reports whether a player has a finished port on some water.
func (m *Match) hasPort(p *state.Player, water int32) bool {
	return !m.nearestOwn(p, state.Port, state.Point{}, func(s *state.Structure) bool { return s.Water == water }).IsZero()
}

// homePort returns the player's finished port from which the voyage to a point on some
// water is shortest, or the zero entity. Rules 1 measure in a straight line.
func (m *Match) homePort(p *state.Player, water int32, to state.Point) ecs.Entity {
	m.sources = m.sources[:0]
	for _, s := range m.StructuresOf(p) {
		if s.Item == state.Port && s.Finished && s.Water == water {
			m.sources = append(m.sources, cellAt(s.Berth))
		}
	}
	if !m.revised || len(m.sources) < 2 {
		return m.nearestOwn(p, state.Port, to, func(s *state.Structure) bool { return s.Water == water })
	}
	m.findRouteFromNearest(to)
	return m.nearestOwn(p, state.Port, to, func(s *state.Structure) bool { return cellAt(s.Berth) == m.route[0] })
}

func (m *Match) checkWarship(p *state.Player, patrol state.Point) error {
	water := m.Water(patrol)
	if water == pathfind.NoRegion {
		return errNotWater
	}
	return refuseIf(!m.hasPort(p, water), errNoPort)
}

func (m *Match) launchWarship(p *state.Player, patrol state.Point) {
	r, port := &rulebook.Warships, *m.Structure(m.homePort(p, m.Water(patrol), patrol))
	m.findRoute(port.Berth, patrol, pathfind.NoLimit)
	m.Warships.launch(func(e ecs.Entity) state.Warship {
		return state.Warship{Voyage: m.newVoyage(e, r.Speed), Patrol: patrol, Water: port.Water, Health: r.Health, Owner: p.ID}
	})
	m.acquire(p, state.WarshipItem, 1, port.Berth)
	m.tally.WarshipsBuilt++
}

func (m *Match) checkFleetOrder(p *state.Player, order intent.MoveWarships) error {
	patrol, onMap := m.Locate(order.X, order.Y)
	switch {
	case !onMap:
		return errOffMap
	case order.Units == [intent.MaxFleet]ecs.Entity{}:
		return errNoWarships
	}
	for _, e := range order.Units {
		switch w := m.Warships.Get(e); {
		case e.IsZero():
		case w == nil || w.Owner != p.ID:
			return errNotYourWarship
		case w.Water != m.Water(patrol):
			return errOtherWater
		}
	}
	return nil
}

func (m *Match) moveFleet(_ *state.Player, order intent.MoveWarships) {
	patrol, _ := m.Locate(order.X, order.Y)
	for _, e := range order.Units {
		if w := m.Warships.Get(e); w != nil {
			w.Patrol, w.Prey = patrol, ecs.Entity{}
			if w.Dock.IsZero() {
				m.steer(e, &w.Voyage, patrol, rulebook.Warships.Speed, pathfind.NoLimit)
			}
		}
	}
}

// A sortie is one tick of a warship.
type sortie struct {
	*Match
	entity ecs.Entity
	ship   *state.Warship
	owner  *state.Player
	at     state.Point
}

func (m *Match) advanceWarship(e ecs.Entity, w *state.Warship) (done bool) {
	s := sortie{m, e, w, m.Player(w.Owner), m.Position(&w.Voyage)}
	s.repair()
	s.fire()
	if !s.withdraw() && !s.hunt() {
		s.patrol()
	}
	return false
}

func fullHealth(w *state.Warship) int32 {
	return rulebook.Veteran(rulebook.Warships.Health, w.Veterancy)
}

func (s *sortie) repair() {
	r, w := &rulebook.Warships, s.ship
	if w.Health == fullHealth(w) {
		return
	}
	inRange := func(port *state.Structure) bool { return port.At.Within(s.at, r.RepairRange) }
	if !s.nearestOwn(s.owner, state.Port, s.at, inRange).IsZero() {
		w.Health += r.Repair
	}
	if dock := s.Structure(w.Dock); dock != nil && w.Voyage.Arrived(s.Now()) {
		w.Health += r.DockRepair * dock.Level
	}
	w.Health = min(w.Health, fullHealth(w))
}

// withdraw keeps a damaged ship in or on its way to a dock, and reports whether
// it does.
func (s *sortie) withdraw() bool {
	r, w := &rulebook.Warships, s.ship
	if dock := s.Structure(w.Dock); dock != nil && dock.Owner == w.Owner && w.Health < fullHealth(w) {
		return true
	}
	if w.Dock = (ecs.Entity{}); 100*w.Health > r.DockPercent*fullHealth(w) {
		return false
	}
	if w.Dock = s.homePort(s.owner, w.Water, s.at); w.Dock.IsZero() {
		return false
	}
	w.Prey = ecs.Entity{}
	return s.steer(s.entity, &w.Voyage, s.Structure(w.Dock).Berth, r.Speed, pathfind.NoLimit)
}

// patrol gives a ship that has arrived a new point to sail to. One that finds
// none tries again in the next tick.
func (s *sortie) patrol() {
	r, w := &rulebook.Warships, s.ship
	if !w.Voyage.Arrived(s.Now()) {
		return
	}
	if !s.at.Within(w.Patrol, r.PatrolRadius) {
		s.steer(s.entity, &w.Voyage, w.Patrol, r.Speed, pathfind.NoLimit)
		return
	}
	if to, ok := s.PointNear(w.Patrol, r.PatrolRadius); ok {
		s.steer(s.entity, &w.Voyage, to, r.Speed, rulebook.Effort.LocalRoute)
	}
}

// promote credits a warship, if it is still afloat.
func promote(w *state.Warship, merit int32) {
	r := &rulebook.Warships
	if w == nil || w.Veterancy == r.Ranks {
		return
	}
	if w.Merit += merit; w.Merit >= r.RankMerit {
		w.Merit -= r.RankMerit
		w.Veterancy++
	}
}

func (m *Match) sinkWarship(e ecs.Entity, w *state.Warship) {
	m.Player(w.Owner).Held[state.WarshipItem]--
	m.Warships.Stop(e)
}
