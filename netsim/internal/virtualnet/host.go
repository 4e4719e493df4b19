package virtualnet

import (
	"slices"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

// longestStore is the most time that a batch of the journal takes to be stored.
const longestStore = 5 * time.Millisecond

// A host is the process that runs the relay, with what outlasts it.
type host struct {
	config     netplay.RelayConfig
	born       time.Duration   // when the present relay began to listen
	journal    [][]byte        // as stored
	simulation *sim.Simulation // the relay's, in the authoritative mode
}

func (m *Match) relayConfig(setup Setup) netplay.RelayConfig {
	game := setup.Game
	config := netplay.RelayConfig{
		Record: &m.Replay, Timeout: setup.Timeout, MaxSnapshot: setup.MaxSnapshot, Journal: setup.Journal, View: game.View,
		SnapshotAfter: setup.SnapshotAfter,
		OnDesync:      func(d netplay.Desync) { m.Desyncs = append(m.Desyncs, d) },
		Autopilot:     func(s *sim.Simulation, seat sim.Seat) sim.Provider { return game.Autopilots(s, seat) },
	}
	switch {
	case m.Description.Mode == netplay.Authoritative:
		config.Referee = func(c sim.Config) (_ *sim.Simulation, err error) {
			m.simulation, err = game.Reopen(c)
			return m.simulation, err
		}
	case setup.Referee:
		config.Referee = game.Reopen
	case setup.Arbiter:
		config.Arbiter = game.Reopen
	}
	return config
}

// relayTime is what the relay's clock shows. It starts again with each relay.
func (m *Match) relayTime() time.Duration { return m.now - m.born }

func (m *Match) startRelay(after time.Duration) (err error) {
	m.Replay.Reset()
	if m.Relay, err = netplay.NewRelay(m.Description, m.config); err != nil {
		return err
	}
	for _, batch := range m.journal {
		if err := m.Relay.Restore(batch); err != nil {
			return err
		}
	}
	m.born = m.now + after
	relay := m.Relay
	var run func()
	run = func() {
		if m.Relay == relay {
			m.at(m.born+m.updateRelay(), run)
		}
	}
	m.at(m.born, run)
	return nil
}

func (m *Match) updateRelay() (next time.Duration) {
	next = m.Relay.Update(m.relayTime())
	m.connections = slices.DeleteFunc(m.connections, func(c *connection) bool {
		c.flush()
		return c.peer.Err() != nil
	})
	m.store()
	return next
}

// store keeps the next batch of the journal. A kill may come before it is kept, or
// after that and before the relay hears of it.
func (m *Match) store() {
	if m.StoreDown {
		return
	}
	relay, batch := m.Relay, m.Relay.Unstored()
	if batch == nil {
		return
	}
	m.at(m.now+m.UpTo(longestStore/2), func() {
		if m.Relay != relay {
			return
		}
		m.journal = append(m.journal, batch)
		m.at(m.now+m.UpTo(longestStore/2), func() {
			if m.Relay == relay {
				relay.Stored()
				m.updateRelay()
			}
		})
	})
}

// Restart kills the relay of a match that has been started, and after some time
// starts another from the journal. Packets that are on their way still arrive.
func (m *Match) Restart(downtime time.Duration) error {
	s, sum := m.Relay.Status(), &m.Earlier
	sum.Repairs, sum.Inputs, sum.Filled = sum.Repairs+s.Repairs, sum.Inputs+s.Inputs, sum.Filled+s.Filled
	for _, c := range m.connections {
		c.orphaned = true
		c.down.carry(true, func() {
			if c.node.conn == c {
				c.node.Break()
			}
		})
	}
	m.connections = nil
	if err := m.startRelay(downtime); err != nil {
		return err
	}
	m.Relay.Start()
	return nil
}
