package rules

import (
	"errors"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

var (
	errBombImmunity = errors.New("no bombs can be launched for a short while after the spawn phase")
	errNoSilo       = errors.New("you have no finished silo that is loaded")
	errNoVictim     = errors.New("a MIRV must be aimed at another player's land")
	errHitsTeammate = errors.New("the blast would hit a teammate")
)

type arsenal struct {
	Bombs        execution[state.Bomb]
	interceptors execution[state.Interceptor]
	reloads      *ecs.Lists[sim.Tick]
	aims         []state.Point
	batteries    []spatial.Entry
}

func (m *Match) setUpBombs() {
	m.reloads = state.ReloadsKey.Register(m.sim.World)
	m.Bombs = newExecution(m, state.BombKey, bombPriority, m.advanceBomb)
}

// IsLoaded reports whether a silo or SAM has a shot ready.
func (m *Match) IsLoaded(s *state.Structure) bool {
	reloading := int32(0)
	for _, ready := range m.reloads.All(s.Reloads) {
		if ready > m.Now() {
			reloading++
		}
	}
	return s.Finished && reloading < s.Level
}

func (m *Match) spendShot(s *state.Structure) {
	waiting := slices.DeleteFunc(m.reloads.Items(s.Reloads), m.isDue)
	m.reloads.Resize(s.Reloads, len(waiting)+1)[len(waiting)] = m.Now() + rulebook.Missiles.Reload
}

func (m *Match) checkLaunch(p *state.Player, item state.Item, aim state.Point) error {
	victim := m.victimAt(aim)
	switch {
	case m.Now() < m.ImmuneUntil:
		return errBombImmunity
	case m.nearestOwn(p, state.Silo, aim, m.IsLoaded).IsZero():
		return errNoSilo
	case item == state.MIRV && (victim.ID == state.Nobody || victim == p):
		return errNoVictim
	case m.revised && m.betraysNewAlly(p, item, aim):
		return errNewAlly
	}
	return refuseIf(m.hitsTeammate(p, item, aim), errHitsTeammate)
}

func (m *Match) hitsTeammate(p *state.Player, item state.Item, aim state.Point) bool {
	return p.Team != state.NoTeam && slices.ContainsFunc(m.Exposed(item, aim), func(e Exposure) bool { return p.IsTeammate(e.Player) })
}

func (m *Match) victimAt(aim state.Point) *state.Player {
	if holder := m.HolderAt(aim); territory.IsLand(holder) {
		return m.Player(holder)
	}
	return m.Player(state.Nobody)
}

func (m *Match) launchBomb(p *state.Player, item state.Item, aim state.Point, arc state.Arc) {
	silo, victim := m.Structure(m.nearestOwn(p, state.Silo, aim, m.IsLoaded)), m.victimAt(aim)
	m.spendShot(silo)
	end := aim
	if item == state.MIRV {
		m.MIRVs++
		end.Y = max(aim.Y-int16(rulebook.Missiles.SplitHeight), 0)
	}
	m.Bombs.Start(state.Bomb{
		Trajectory: m.newTrajectory(silo.At.Vec(), end.Vec(), lift(silo.At, end, arc), rulebook.Items[item].Speed),
		From:       silo.At, To: aim, Owner: p.ID, Victim: victim.ID, Item: item,
	})
	m.tally.BombsLaunched++
	event.LaunchKey.Emit(m.step, event.Launch{Player: p.ID, Victim: victim.ID, Item: item, At: aim})

	for _, exposed := range m.Exposed(item, aim) {
		if exposed.Player == p {
			continue
		}
		if exposed.Grave && m.AreAllies(p, exposed.Player.ID) {
			m.betray(p, exposed.Player)
		}
		if exposed.Grave || exposed.Player == victim && !m.spares(p.ID, victim.ID) {
			m.changeRelation(exposed.Player, p.ID, rulebook.Diplomacy.Bomb)
		}
	}
}

func lift(from, to state.Point, arc state.Arc) fixed.Vec2 {
	height := from.Vec().Distance(to.Vec()).DivInt(rulebook.Missiles.ArcOneIn).Max(fixed.Int(rulebook.Missiles.ArcLow))
	if arc == state.ArcUp {
		height = height.Neg()
	}
	return fixed.Vec2{Y: height}
}

func (m *Match) newTrajectory(from, to, lift fixed.Vec2, speed int64) state.Trajectory {
	flight := pathfind.NewFlight(from, to, lift)
	return state.Trajectory{Flight: flight, Start: m.Now(), End: m.Now() + ticksToFly(flight.Length(), speed), Speed: speed}
}

func ticksToFly(distance fixed.Num, speed int64) sim.Tick {
	return sim.Tick(max(distance.DivInt(speed).Ceil(), 1))
}

func (m *Match) advanceBomb(_ ecs.Entity, b *state.Bomb) (done bool) {
	switch {
	case m.Now() < b.Trajectory.End:
		return false
	case b.Item == state.MIRV:
		m.split(b)
	default:
		event.DetonationKey.Emit(m.step, event.Detonation{Player: b.Owner, Item: b.Item, At: b.To})
	}
	return true
}

// split scatters a MIRV's warheads over its victim's land.
func (m *Match) split(carrier *state.Bomb) {
	r, warhead := &rulebook.Missiles, &rulebook.Items[state.Warhead]
	owner := m.Player(carrier.Owner)
	m.aims = m.aims[:0]
	if m.HolderAt(carrier.To) == carrier.Victim {
		m.addAim(owner, carrier.To)
	}
	for attempts := rulebook.Effort.Aims * r.Warheads; attempts > 0 && len(m.aims) < int(r.Warheads); attempts-- {
		t, ok := m.Territory.RandomTile(carrier.Victim, m.Rand)
		if aim := m.Point(t); ok && aim.Within(carrier.To, r.WarheadRange) {
			m.addAim(owner, aim)
		}
	}
	from := carrier.Trajectory.At(m.Now())
	for _, aim := range m.aims {
		speed := warhead.Speed + m.Rand.Range(0, warhead.SpeedSpread+1)
		m.Bombs.Start(state.Bomb{
			Trajectory: m.newTrajectory(from, aim.Vec(), fixed.Vec2{}, speed),
			From:       state.PointAt(from), To: aim, Owner: carrier.Owner, Victim: carrier.Victim, Item: state.Warhead,
		})
	}
}

// addAim gives a warhead an aim, unless it is near another's or near a teammate.
func (m *Match) addAim(owner *state.Player, at state.Point) {
	spacing := int64(rulebook.Missiles.WarheadSpacing)
	crowded := slices.ContainsFunc(m.aims, func(aim state.Point) bool { return aim.DistanceSquared(at) < spacing*spacing })
	if !crowded && !m.hitsTeammate(owner, state.Warhead, at) {
		m.aims = append(m.aims, at)
	}
}
