package netsim

import (
	"context"
	"slices"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/sim"
)

const (
	longestOutage  = 4 * time.Second
	longestRestart = 2 * time.Second
	progressStep   = 64
)

// A match is a plan being played.
type match struct {
	*virtualnet.Match
	plan     Plan
	restarts int
	present  []*virtualnet.Node // the latest client in each place, seats first
}

func (m *match) join(place int) *virtualnet.Node {
	seat := sim.Seat(0)
	if place < m.Description.Seats {
		seat = sim.Seat(place + 1)
	}
	n := m.Join(seat, virtualnet.Line(m.plan.Line))
	n.Config = m.plan.Client
	return n
}

func (m *match) running() bool { return m.Relay.Status().Phase < netplay.Ending }

func (m *match) play(ctx context.Context) error {
	for place := range m.Description.Seats + m.plan.Spectators {
		m.present = append(m.present, m.join(place))
	}
	connecting := func(n *virtualnet.Node) bool {
		return n.Err == nil && (n.Client == nil || n.Client.Status().Phase != netplay.Waiting)
	}
	if err := m.RunUntil(func() bool { return !slices.ContainsFunc(m.present, connecting) }); err != nil {
		return err
	}
	m.Relay.Start()
	drops, restarts := m.schedule(m.plan.Drops), m.schedule(m.plan.Restarts)
	for tick := sim.Tick(0); tick < m.plan.Ticks && m.running() && m.Err() == nil; {
		if tick = min(tick+progressStep, m.plan.Ticks); len(drops) > 0 {
			tick = min(tick, drops[0])
		}
		if len(restarts) > 0 {
			tick = min(tick, restarts[0])
		}
		if err := m.RunTo(tick); err != nil {
			return err
		}
		if len(drops) > 0 && drops[0] == tick && m.running() {
			m.drop()
			drops = drops[1:]
		}
		if len(restarts) > 0 && restarts[0] == tick && m.running() {
			if m.RunFor(m.UpTo(m.Period)); m.Relay.Status().Phase != netplay.Finished {
				if err := m.Restart(m.UpTo(longestRestart)); err != nil {
					return err
				}
				m.restarts++
			}
			restarts = restarts[1:]
		}
		if m.plan.Progress != nil {
			m.plan.Progress(m.Relay.Status().Tick)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return m.Finish()
}

// schedule draws the ticks of some mishaps, in order.
func (m *match) schedule(count int) []sim.Tick {
	ticks := make([]sim.Tick, count)
	for i := range ticks {
		ticks[i] = sim.Tick(m.Rand.Range(0, int64(m.plan.Ticks)))
	}
	slices.Sort(ticks)
	return ticks
}

func (m *match) drop() {
	i := m.Rand.IntN(len(m.present))
	switch n := m.present[i]; m.Rand.IntN(3) {
	case 0:
		n.Cut(m.UpTo(longestOutage))
	case 1:
		n.Break()
	default:
		n.Kill()
		m.present[i] = m.join(i)
		m.present[i].Cut(m.UpTo(longestOutage))
	}
}
