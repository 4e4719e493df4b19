package virtualnet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// patience is how much virtual time may pass without a tick.
const patience = 3 * time.Minute

// A Setup is what a match is played with.
type Setup struct {
	Game          *isotick.Game
	Config        sim.Config // its seed is also the network's
	Mode          netplay.Mode
	Referee       bool
	Arbiter       bool          // the relay simulates once hashes differ
	Journal       bool          // the relay stores its ticks, and so can be restarted
	Timeout       time.Duration // of the relay
	MaxSnapshot   int
	SnapshotAfter time.Duration
}

// A Match is a relay and its clients. Nothing happens but in its Run methods.
type Match struct {
	Relay       *netplay.Relay
	Description *netplay.Match
	Nodes       []*Node
	Desyncs     []netplay.Desync
	Replay      bytes.Buffer  // the relay's
	Period      time.Duration // of a tick
	// StoreDown keeps the journal from being stored.
	StoreDown bool
	// Earlier sums up the counts of the relays that were killed.
	Earlier netplay.RelayStatus

	*network
	game        *isotick.Game
	connections []*connection
	host
	buttons []int // where the bools of an input are
}

// New returns a match without clients. Start its relay when they have joined.
func New(setup Setup) (*Match, error) {
	session, err := setup.Game.Start(setup.Config)
	if err != nil {
		return nil, err
	}
	m := &Match{network: &network{Rand: rng.New(setup.Config.Seed)}, game: setup.Game, Period: session.Sim.Rate().Duration(1)}
	if m.Description, err = session.Online(); err != nil {
		return nil, err
	}
	if setup.Mode != "" {
		m.Description.Mode = setup.Mode
	}
	m.config = m.relayConfig(setup)
	return m, m.startRelay(0)
}

// Now returns the virtual time.
func (m *Match) Now() time.Duration { return m.now }

// RunFor lets some virtual time pass.
func (m *Match) RunFor(d time.Duration) {
	over := false
	for m.at(m.now+d, func() { over = true }); !over; {
		m.step()
	}
}

// RunUntil lets time pass until something is so. It fails if the match is stuck.
func (m *Match) RunUntil(done func() bool) error {
	tick, since := sim.Tick(-1), m.now
	for ; !done(); m.step() {
		if now := m.Relay.Status().Tick; now != tick {
			tick, since = now, m.now
		}
		if m.now-since > patience {
			return errors.Join(fmt.Errorf("the match is stuck at tick %d", tick), m.Err())
		}
	}
	return nil
}

// RunTo lets time pass until the relay has closed some ticks, the match ends, or
// every client has failed.
func (m *Match) RunTo(tick sim.Tick) error {
	return m.RunUntil(func() bool {
		status := m.Relay.Status()
		failed := func(n *Node) bool { return n.Err != nil }
		return status.Tick >= tick || status.Phase >= netplay.Ending ||
			slices.ContainsFunc(m.Nodes, failed) && !slices.ContainsFunc(m.Nodes, (*Node).Running)
	})
}

// Finish ends the match, and lets time pass until the relay and the clients have.
func (m *Match) Finish() error {
	m.Relay.End()
	return m.RunUntil(func() bool {
		return m.Relay.Status().Phase == netplay.Finished && !slices.ContainsFunc(m.Nodes, (*Node).Running)
	})
}

// Err joins what ended the clients, but for being too far behind at the end.
func (m *Match) Err() (err error) {
	for _, n := range m.Nodes {
		if n.Err != nil && !errors.Is(n.Err, netplay.ErrBehind) {
			err = errors.Join(err, fmt.Errorf("the client of seat %d: %w", n.Seat, n.Err))
		}
	}
	return err
}

// Rerun verifies the relay's replay, and returns the hash that it ends on.
func (m *Match) Rerun() (ecs.Hash, error) {
	file, err := replay.NewReader(bytes.NewReader(m.Replay.Bytes()))
	if err != nil {
		return 0, err
	}
	player, err := replay.NewPlayer(file, m.game.Reopen)
	if err != nil {
		return 0, err
	}
	err = player.Verify()
	return player.Sim.Hash(), err
}
