package netsim

import (
	"cmp"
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

	memory, heapBefore int64

	exposing              bool               // it is the second match
	late                  []*virtualnet.Node // the spectators who joined late, and are still there
	lateJoins, reconnects int
	mispredicted          *netplay.Desync // the first that a predictionCheck found
}

func (m *match) join(place int) *virtualnet.Node {
	seat := sim.Seat(0)
	if place < m.Description.Seats {
		seat = sim.Seat(place + 1)
	}
	n := m.Join(seat, virtualnet.Line(m.plan.Connection))
	if n.Config = m.plan.Client; m.exposing && seat != 0 {
		m.expose(n)
	}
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
	mishaps := slices.Concat(m.schedule(m.plan.Drops, m.drop), m.schedule(m.plan.Restarts, m.restartRelay))
	if m.exposing {
		mishaps = append(mishaps, m.exposures()...)
	}
	slices.SortStableFunc(mishaps, func(a, b mishap) int { return cmp.Compare(a.tick, b.tick) })
	for tick := sim.Tick(0); tick < m.plan.Ticks && m.running() && m.Err() == nil; {
		if tick = min(tick+progressStep, m.plan.Ticks); len(mishaps) > 0 {
			tick = min(tick, mishaps[0].tick)
		}
		if err := cmp.Or(m.RunTo(tick), m.checkMemory()); err != nil {
			return err
		}
		if len(mishaps) > 0 && mishaps[0].tick == tick && m.running() {
			if err := mishaps[0].happen(); err != nil {
				return err
			}
			mishaps = mishaps[1:]
		}
		if m.plan.Progress != nil {
			m.plan.Progress(m.Relay.Status().Tick)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	err := m.Finish()
	m.RunFor(time.Second) // a client that never got a state fails in its next frame
	return err
}

// A mishap is something that befalls the match at a tick.
type mishap struct {
	tick   sim.Tick
	happen func() error
}

// schedule has something happen at some random ticks.
func (m *match) schedule(count int, happen func() error) []mishap {
	mishaps := make([]mishap, count)
	for i := range mishaps {
		mishaps[i] = mishap{sim.Tick(m.Rand.Range(0, int64(m.plan.Ticks))), happen}
	}
	return mishaps
}

func (m *match) drop() error {
	i := m.Rand.IntN(len(m.present))
	switch n := m.present[i]; m.Rand.IntN(3) {
	case 0:
		n.Cut(m.UpTo(longestOutage))
	case 1:
		n.Break()
	default:
		m.restart(i)
		m.present[i].Cut(m.UpTo(longestOutage))
	}
	return nil
}

// restart kills the client in a place, and starts another.
func (m *match) restart(place int) {
	m.present[place].Kill()
	m.present[place] = m.join(place)
}

func (m *match) restartRelay() error {
	if m.RunFor(m.UpTo(m.Period)); m.Relay.Status().Phase == netplay.Finished {
		return nil
	}
	m.restarts++
	return m.Restart(m.UpTo(longestRestart))
}
