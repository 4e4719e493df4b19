package rules

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

func (m *Match) setUpSAMs() {
	m.interceptors = newExecution(m, state.InterceptorKey, interceptorPriority, m.advanceInterceptor)
	m.AddSystem("sams", samPriority, func() {
		for e, b := range m.Bombs.All {
			if !b.Engaged && b.Item != state.MIRV {
				m.engage(e, b)
			}
		}
	})
}

// engage fires at a bomb if some SAM's interceptor, leaving now, would meet it
// within range.
func (m *Match) engage(e ecs.Entity, b *state.Bomb) {
	r := &rulebook.Missiles
	horizon := ticksToFly(fixed.Int(r.SAMRange), r.InterceptorSpeed)
	if m.listBatteries(b, horizon); len(m.batteries) == 0 {
		return
	}
	for ticks := sim.Tick(1); ticks <= min(horizon, b.Trajectory.End-m.Now()); ticks++ {
		meeting := b.Trajectory.At(m.Now() + ticks)
		if at := state.PointAt(meeting); !at.Within(b.From, r.Exposure) && !at.Within(b.To, r.Exposure) {
			continue
		}
		for _, battery := range m.batteries {
			sam, distance := m.Structure(battery.Entity), battery.Position.Distance(meeting)
			if !rulebook.SAMRange(sam.Level).Less(distance) && ticksToFly(distance, r.InterceptorSpeed) == ticks {
				m.spendShot(sam)
				b.Engaged = true
				course := m.newTrajectory(battery.Position, meeting, fixed.Vec2{}, r.InterceptorSpeed)
				course.End = m.Now() + ticks // whatever the flight's own rounding
				m.interceptors.Start(state.Interceptor{Trajectory: course, Bomb: e, Owner: sam.Owner})
				return
			}
		}
	}
}

// listBatteries finds the loaded, hostile SAMs that a bomb may come near within
// some ticks.
func (m *Match) listBatteries(b *state.Bomb, ticks sim.Tick) {
	reach := fixed.Int(int64(rulebook.Missiles.SAMRange) + int64(ticks)*b.Trajectory.Speed)
	m.batteries = m.samSites.InRadius(m.batteries[:0], b.Trajectory.At(m.Now()), reach)
	m.batteries = slices.DeleteFunc(m.batteries, func(battery spatial.Entry) bool {
		sam := m.Structure(battery.Entity)
		return !m.IsLoaded(sam) || !m.intercepts(m.Player(sam.Owner), b)
	})
}

func (m *Match) advanceInterceptor(_ ecs.Entity, i *state.Interceptor) (done bool) {
	b := m.Bombs.Get(i.Bomb)
	if b != nil && m.revised && !m.intercepts(m.Player(i.Owner), b) { // the two have allied since
		b.Engaged = false
		return true
	}
	if b == nil || m.Now() < i.Trajectory.End {
		return b == nil
	}
	m.tally.BombsIntercepted++
	event.InterceptionKey.Emit(m.step, event.Interception{
		Player: i.Owner, Attacker: b.Owner, Item: b.Item, At: state.PointAt(i.Trajectory.At(m.Now())),
	})
	m.Bombs.Stop(i.Bomb)
	return true
}
