package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/pathfind"
)

// hunt chases a trade ship, and reports whether the warship is busy with that.
func (s *sortie) hunt() bool {
	r, w := &rulebook.Warships, s.ship
	prey := s.Traders.Get(w.Prey)
	switch {
	case prey == nil || !s.isFairGame(prey):
		w.Prey = ecs.Entity{}
		return s.findPrey()
	case s.Position(&prey.Voyage).Within(s.at, r.CaptureRange):
		s.capture(prey)
	case w.Voyage.Arrived(s.Now()) && !s.intercept(prey):
		w.Prey = ecs.Entity{}
	}
	return !w.Prey.IsZero()
}

// findPrey starts a chase, unless the ship is in a fight or could not bring a
// prize home.
func (s *sortie) findPrey() bool {
	r, w := &rulebook.Warships, s.ship
	if !s.isHuntingTime() || s.Now() < w.FiresAt || s.owner.Finished[state.Port] == 0 {
		return false
	}
	sighted, found := s.traderGrid.Nearest(s.at.Vec(), fixed.Int(r.Sight), func(e ecs.Entity) bool {
		t := s.Traders.Data.Get(e)
		at := s.Position(&t.Voyage)
		return at.Within(w.Patrol, r.PatrolRadius) && s.isFairGame(t) && s.Water(at) == w.Water
	})
	if !found || !s.hasPort(s.owner, w.Water) || !s.intercept(s.Traders.Get(sighted.Entity)) {
		return false
	}
	w.Prey = sighted.Entity
	return true
}

// isFairGame leaves alone the ships that a friend or the owner would gain by.
func (s *sortie) isFairGame(t *state.Trader) bool {
	port := s.Structure(t.Destination)
	return port != nil && s.isFoe(s.owner, t.Owner) && s.isFoe(s.owner, port.Owner) && !s.isSheltered(t)
}

// isSheltered reports whether a trade ship has just been in coastal water.
func (m *Match) isSheltered(t *state.Trader) bool {
	last := t.Voyage.Progress(m.Now())
	for i := t.Voyage.Progress(m.Now() - rulebook.Trade.Shelter + 1); i <= last; i++ {
		if at := m.paths.At(t.Voyage.Path, i); m.Map.At(int(at.X), int(at.Y)).IsShore() {
			return true
		}
	}
	return false
}

// intercept steers for the first point of the prey's path that the warship could
// be at in time, if no land were in the way.
func (s *sortie) intercept(prey *state.Trader) bool {
	speed, v := rulebook.Warships.PursuitSpeed, &prey.Voyage
	ahead := v.Progress(s.Now())
	for reach := int32(0); ahead < int(v.Steps) && s.paths.At(v.Path, ahead).Manhattan(s.at) > reach; reach += speed {
		ahead = min(ahead+int(v.Speed), int(v.Steps))
	}
	return s.steer(s.entity, &s.ship.Voyage, s.paths.At(v.Path, ahead), speed, rulebook.Effort.LocalRoute)
}

func (s *sortie) capture(prize *state.Trader) {
	w, ship := s.ship, s.ship.Prey
	w.Prey = ecs.Entity{}
	port := s.homePort(s.owner, w.Water, s.at)
	if port.IsZero() {
		return
	}
	prize.Sailed += int32(prize.Voyage.Progress(s.Now()))
	prize.Owner, prize.Destination, prize.Captured = w.Owner, port, true
	s.steer(ship, &prize.Voyage, s.Structure(port).Berth, rulebook.Trade.Speed, pathfind.NoLimit)
	promote(w, rulebook.Warships.PrizeMerit)
}
