package netsim

import (
	"slices"
	"time"

	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/sim"
)

// The second match has a spectator join lateJoins times, but at most once in joinPause.
// The newest lacks whatever an older one lacks, so only watchers of them stay.
const (
	lateJoins, watchers = 16, 2
	joinPause           = 1500 * time.Millisecond
	// Every second player's round trip is longer by extraLag ticks, so it rolls back further.
	extraLag = 5
)

// snapshotAfter is how far behind a client must be to get a snapshot in the second match.
func (p *Plan) snapshotAfter() time.Duration { return 500*time.Millisecond + 2*p.Connection.RoundTrip }

// exposures are the mishaps of the second match, which show what rules keep outside the world.
func (m *match) exposures() []mishap {
	var mishaps []mishap
	if m.Description.Seats > 0 {
		mishaps = []mishap{
			{m.plan.Ticks / 3, func() error {
				m.present[0].Break()
				m.reconnects++
				return nil
			}},
			{2 * m.plan.Ticks / 3, func() error {
				m.restart(m.Description.Seats - 1)
				m.reconnects++
				return nil
			}},
		}
	}
	apart := max(m.plan.Ticks/lateJoins, sim.Tick(joinPause/m.Period), 2)
	for tick := min(apart, m.plan.Ticks/2); tick < m.plan.Ticks; tick += apart {
		mishaps = append(mishaps, mishap{tick, m.joinLate})
	}
	return mishaps
}

func (m *match) joinLate() error {
	if len(m.late) == watchers {
		m.late[0].Leave()
		m.Forget(m.late[0])
		m.late = slices.Delete(m.late, 0, 1)
	}
	m.late, m.lateJoins = append(m.late, m.Join(0, virtualnet.Line{})), m.lateJoins+1
	return nil
}

// expose gives a player its own history of rollbacks, and checks what comes of them.
func (m *match) expose(n *virtualnet.Node) {
	if n.Seat%2 == 0 {
		n.Line.RoundTrip += min(extraLag*m.Period, time.Second)
	}
	n.Config.Begin, n.Config.AlwaysRollBack = m.checkPredictions(n), n.Seat == 1
}
