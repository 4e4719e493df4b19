package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// fire shoots at the nearest hostile transport, or else warship.
func (s *sortie) fire() {
	if s.Now() < s.ship.FiresAt {
		return
	}
	r, at := &rulebook.Warships, s.at.Vec()
	target, found := s.transportGrid.Nearest(at, fixed.Int(r.Sight), func(e ecs.Entity) bool {
		t := s.Transports.Data.Get(e)
		return !t.Doomed && s.isFoe(s.owner, t.Owner)
	})
	if found {
		s.Transports.Get(target.Entity).Doomed = true
	} else {
		target, found = s.warshipGrid.Nearest(at, fixed.Int(r.Sight), func(e ecs.Entity) bool {
			return s.isFoe(s.owner, s.Warships.Data.Get(e).Owner)
		})
		if !found {
			return
		}
		s.ship.FiresAt = s.Now() + r.Reload
	}
	damage := r.Damage + r.DamageStep*int32(s.Rand.IntN(int(r.DamageSteps)+1))
	s.shells.Start(state.Shell{
		At: at, Shooter: s.entity, Target: target.Entity, Owner: s.owner.ID, Damage: rulebook.Veteran(damage, s.ship.Veterancy),
	})
}

func (m *Match) advanceShell(_ ecs.Entity, s *state.Shell) (done bool) {
	if t := m.Transports.Get(s.Target); t != nil {
		if m.spares(s.Owner, t.Owner) {
			t.Doomed = false
			return true
		}
		if done = home(s, m.Position(&t.Voyage)); done {
			m.reportSinking(s, t.Owner, false)
			m.Transports.Stop(s.Target)
		}
		return done
	}
	w := m.Warships.Get(s.Target)
	if w == nil || m.spares(s.Owner, w.Owner) {
		return true
	}
	if done = home(s, m.Position(&w.Voyage)); done {
		if w.Health -= s.Damage; w.Health <= 0 {
			m.reportSinking(s, w.Owner, true)
			m.sinkWarship(s.Target, w)
		}
	}
	return done
}

// dropShells removes an eliminated player's shells, and leaves the transports that
// they were to sink to other warships.
func (m *Match) dropShells(p *state.Player) {
	for e, s := range m.shells.All {
		if s.Owner != p.ID {
			continue
		}
		if t := m.Transports.Get(s.Target); t != nil {
			t.Doomed = false
		}
		m.shells.Stop(e)
	}
}

// home moves a shell towards a point, and reports whether it is there.
func home(s *state.Shell, target state.Point) bool {
	way, speed := target.Vec().Sub(s.At), fixed.Int(rulebook.Warships.ShellSpeed)
	distance := way.Length()
	if !speed.Less(distance) {
		s.At = target.Vec()
		return true
	}
	s.At = s.At.Add(way.Scale(speed.Div(distance)))
	return false
}

func (m *Match) reportSinking(s *state.Shell, victim state.PlayerID, warship bool) {
	merit := rulebook.Warships.TransportMerit
	if warship {
		merit = rulebook.Warships.WarshipMerit
	}
	promote(m.Warships.Get(s.Shooter), merit)
	event.SinkingKey.Emit(m.step, event.Sinking{Player: s.Owner, Victim: victim, At: state.PointAt(s.At), Warship: warship})
}
