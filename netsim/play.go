package netsim

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A Plan is a whole match, with a client in each seat.
type Plan struct {
	Setup
	Line       Line
	Client     netplay.ClientConfig
	Spectators int
	// Ticks is where the match ends, unless the game does before. The default is
	// a minute's worth.
	Ticks sim.Tick
	// Drops is how often something befalls a client: its line is cut, its
	// connection is reset, or it is killed and started again.
	Drops int
	// Progress, if not nil, hears now and then how many ticks are closed. Its
	// error stops the match.
	Progress func(sim.Tick) error
}

const (
	longestOutage = 4 * time.Second
	// relayTimeout is short, so that an outage may also cost a connection.
	relayTimeout  = 3 * time.Second
	defaultLength = time.Minute
	progressStep  = 64
)

// A Result is what came of a plan.
type Result struct {
	*Match
	Status netplay.RelayStatus
	// Clients are those that were there at the end, the seats' first.
	Clients []netplay.ClientStatus
	// Total adds up the counts of all clients that ever ran.
	Total netplay.ClientStatus
	// Rerun is the hash that a plain re-run of the relay's replay ends on, and
	// RerunErr says where that parted from the match.
	Rerun    ecs.Hash
	RerunErr error
}

// Agreed reports whether all clients, the relay and the re-run end on one hash.
func (r *Result) Agreed() bool {
	differs := func(c netplay.ClientStatus) bool { return c.Hash != r.Rerun || c.Tick != r.Status.Tick }
	return r.RerunErr == nil && r.Status.Hash == r.Rerun && !slices.ContainsFunc(r.Clients, differs)
}

// Play plays a plan. If a client fails, it returns the error and the result.
func Play(plan Plan) (*Result, error) {
	if err := plan.Line.Check(); err != nil {
		return nil, err
	}
	if plan.Drops > 0 {
		plan.Timeout = cmp.Or(plan.Timeout, relayTimeout+4*plan.Line.RoundTrip)
	}
	m, err := New(plan.Setup)
	if err != nil {
		return nil, err
	}
	nodes := make([]*Node, m.Description.Seats+plan.Spectators)
	for i := range nodes {
		nodes[i] = plan.join(m, i)
	}
	if err := plan.play(m, nodes); err != nil {
		return nil, err
	}
	if err := m.Finish(); err != nil {
		return nil, err
	}
	return m.result(nodes), errors.Join(m.Err(), m.Relay.Status().Err)
}

func (p *Plan) join(m *Match, place int) *Node {
	seat := sim.Seat(0)
	if place < m.Description.Seats {
		seat = sim.Seat(place + 1)
	}
	n := m.Join(seat, p.Line)
	n.Config = p.Client
	return n
}

func (p *Plan) play(m *Match, nodes []*Node) error {
	connected := func(n *Node) bool {
		return n.Err != nil || n.Client != nil && n.Client.Status().Phase == netplay.Waiting
	}
	if err := m.RunUntil(func() bool { return all(nodes, connected) }); err != nil {
		return err
	}
	m.Relay.Start()
	last := cmp.Or(p.Ticks, sim.Tick(defaultLength/m.period))
	drops := make([]sim.Tick, p.Drops)
	for i := range drops {
		drops[i] = sim.Tick(m.rand.Range(0, int64(last)))
	}
	slices.Sort(drops)
	for tick := sim.Tick(0); tick < last && m.Relay.Status().Phase < netplay.Ending && m.Err() == nil; {
		if tick = min(tick+progressStep, last); len(drops) > 0 {
			tick = min(tick, drops[0])
		}
		if err := m.RunTo(tick); err != nil {
			return err
		}
		if len(drops) > 0 && drops[0] == tick && m.Relay.Status().Phase < netplay.Ending {
			p.drop(m, nodes)
			drops = drops[1:]
		}
		if p.Progress != nil {
			if err := p.Progress(m.Relay.Status().Tick); err != nil {
				return err
			}
		}
	}
	return nil
}

func all(nodes []*Node, is func(*Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !is(n) })
}

func (p *Plan) drop(m *Match, nodes []*Node) {
	i := m.rand.IntN(len(nodes))
	switch n := nodes[i]; m.rand.IntN(3) {
	case 0:
		n.Cut(m.upTo(longestOutage))
	case 1:
		n.Break()
	default:
		n.Kill()
		nodes[i] = p.join(m, i)
		nodes[i].Cut(m.upTo(longestOutage))
	}
}

func (m *Match) result(nodes []*Node) *Result {
	r := &Result{Match: m, Status: m.Relay.Status()}
	for _, n := range nodes {
		if !n.killed { // else it was away when the match ended
			r.Clients = append(r.Clients, n.Client.Status())
		}
	}
	for _, n := range m.Nodes {
		if n.Client != nil {
			s, total := n.Client.Status(), &r.Total
			total.Rollbacks, total.Stalls, total.Snapshots = total.Rollbacks+s.Rollbacks, total.Stalls+s.Stalls, total.Snapshots+s.Snapshots
			total.BytesSent, total.BytesReceived = total.BytesSent+s.BytesSent, total.BytesReceived+s.BytesReceived
		}
	}
	r.Rerun, r.RerunErr = m.Rerun()
	return r
}

// Rerun verifies the relay's replay, and returns the hash that it ends on.
func (m *Match) Rerun() (ecs.Hash, error) {
	file, err := replay.NewReader(bytes.NewReader(m.Replay.Bytes()))
	if err != nil {
		return 0, fmt.Errorf("the relay's replay: %w", err)
	}
	player, err := replay.NewPlayer(file, m.game.Reopen)
	if err != nil {
		return 0, err
	}
	err = player.Verify()
	return player.Sim.Hash(), err
}
