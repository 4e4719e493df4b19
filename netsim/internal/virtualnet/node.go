package virtualnet

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

const (
	frameTime  = time.Second / 60
	redialTime = 250 * time.Millisecond
	// A node's clock gains or loses at most one part in driftDivisor.
	driftDivisor = 5000
)

// A Node is a machine with one client, played by the autopilot. Set its fields
// before the match runs on; those of its line may change at any time.
type Node struct {
	Seat   sim.Seat
	Guests []sim.Seat // further seats that share its connection
	Name   string
	Line   Line
	Game   *isotick.Game
	Config netplay.ClientConfig // Open is set for it, and Begin comes after the pilot is
	// LoseNext is how many of its next packets are lost, beside those by chance.
	LoseNext int
	// Frozen keeps its program from doing anything, with its connection open.
	Frozen bool
	// Overhear, if not nil, gets each packet that the relay sends it.
	Overhear func([]byte)
	// Tamper, if not nil, may change each packet that it sends.
	Tamper func([]byte) []byte

	// FrameTime is the time between two frames, and OnFrame is called after each.
	FrameTime time.Duration
	OnFrame   func()

	Client *netplay.Client // nil until its program runs
	Run    *netplay.Run    // the latest
	Err    error           // that ended its client
	Killed bool

	match    *Match
	thin     thinPilot
	presses  pressLog
	conn     *connection
	cutUntil time.Duration
	epoch    time.Duration
	drift    time.Duration // in millionths
}

type connection struct {
	node     *Node
	peer     *netplay.Peer // nil until its first packet is there
	orphaned bool          // its relay was killed
	up, down pipe
	unread   []netplay.Packet // that came while the node was frozen
}

// Join starts a client now, for a seat or for 0 as a spectator.
func (m *Match) Join(seat sim.Seat, line Line) *Node {
	const most = 1e6 / driftDivisor
	n := &Node{
		Seat: seat, Name: fmt.Sprintf("Pilot %d", seat), Line: line, Game: m.game, FrameTime: min(frameTime, m.Period), match: m,
		epoch: m.UpTo(time.Hour), drift: m.UpTo(2*most) - most,
	}
	m.Nodes = append(m.Nodes, n)
	m.at(m.now+m.UpTo(frameTime), n.boot)
	return n
}

// Cut lets nothing through the node's line for some time.
func (n *Node) Cut(d time.Duration) { n.cutUntil = n.match.now + d }

// Break resets the node's connection. What is on its way is lost, the relay is
// not told, and the client connects again.
func (n *Node) Break() {
	if n.conn != nil {
		n.conn = nil
		n.Client.Disconnect(errors.New("the connection was reset"))
	}
}

// Kill ends the node's program without a word.
func (n *Node) Kill() { n.Killed, n.conn = true, nil }

// Leave has the node's client say goodbye.
func (n *Node) Leave() {
	if n.Client != nil {
		n.Err = n.Client.Close()
		n.flush()
	}
	n.Killed = true
}

// Running reports whether the node's client is still to finish.
func (n *Node) Running() bool {
	return !n.Killed && n.Err == nil && (n.Client == nil || n.Client.Status().Phase != netplay.Finished)
}

// time is what the node's own clock shows.
func (n *Node) time() time.Duration { return n.epoch + n.match.now + n.match.now/1e6*n.drift }

func (n *Node) boot() {
	config := n.Config
	config.Open = func(_ string, c sim.Config) (*sim.Simulation, error) { return n.Game.Reopen(c) }
	config.Begin = func(run *netplay.Run) error {
		if n.Run = run; run.Seat != 0 {
			run.Pilot = watchedPilot{n.Game.Autopilots(run.Sim, run.Seats...), n}
		}
		if n.Config.Begin == nil {
			return nil
		}
		return n.Config.Begin(run)
	}
	if n.Client, n.Err = netplay.NewClient(config); n.Err == nil {
		n.frame()
	}
}

func (n *Node) frame() {
	if n.Killed {
		return
	}
	if !n.Frozen {
		if n.Client.Status().Phase == netplay.Lost {
			n.dial()
		}
		var frame sim.Frame
		frame, n.Err = n.Client.Update(n.time())
		n.pilotThinly()
		n.notePlay()
		if n.OnFrame != nil {
			n.OnFrame()
		}
		if n.flush(); frame.Status == sim.Ended {
			return
		}
	}
	n.match.at(n.match.now+n.FrameTime, n.frame)
}

func (n *Node) dial() {
	m := n.match
	if m.Relay.Status().Phase == netplay.Finished {
		n.Kill()
		return
	}
	n.conn = &connection{node: n, up: pipe{m.network, n, m.now + redialTime}, down: pipe{m.network, n, 0}}
	n.Client.Connect(n.time(), n.Line.Transport)
}

func (n *Node) flush() {
	c := n.conn
	for _, packet := range n.Client.Outgoing() {
		if n.Tamper != nil {
			packet.Data = n.Tamper(packet.Data)
		}
		if c != nil {
			c.up.carry(packet.Reliable, func() { c.toRelay(packet) })
		}
	}
}

func (c *connection) toRelay(packet netplay.Packet) {
	n, m := c.node, c.node.match
	if n.conn != c || c.orphaned || c.peer == nil && !packet.Reliable {
		return
	}
	if c.peer == nil {
		var err error
		if m.now < m.born { // nobody listens yet
			n.Break()
			return
		}
		if c.peer, err = m.Relay.Connect(m.relayTime(), n.Seat, n.Name, n.Line.Transport); err != nil {
			n.Break()
			return
		}
		for _, seat := range n.Guests {
			n.Err = errors.Join(n.Err, c.peer.AddSeat(seat, n.Name))
		}
		if !n.presses.connected {
			n.presses.connected, n.presses.from = true, m.Relay.Status().Tick
		}
		m.connections = append(m.connections, c)
	}
	c.peer.Receive(m.relayTime(), packet.Data)
	c.flush()
}

func (c *connection) flush() {
	for _, packet := range c.peer.Outgoing() {
		if c.node.Overhear != nil {
			c.node.Overhear(packet.Data)
		}
		c.down.carry(packet.Reliable, func() { c.toClient(packet) })
	}
}

func (c *connection) toClient(packet netplay.Packet) {
	switch n := c.node; {
	case n.conn != c || n.Killed:
	case n.Frozen && packet.Reliable:
		c.unread = append(c.unread, packet)
	case !n.Frozen:
		c.read()
		n.Client.Receive(n.time(), packet.Data)
		n.flush()
	}
}

func (c *connection) read() {
	for _, packet := range c.unread {
		c.node.Client.Receive(c.node.time(), packet.Data)
	}
	c.unread = nil
}

// A thinPilot plays a client of an authoritative match. That has no state for it to
// read, so it reads the relay's, but its inputs cross the network like any others.
type thinPilot struct {
	sim.Provider
	reads *sim.Simulation
	asked sim.Tick
}

func (n *Node) pilotThinly() {
	s, p := n.match.simulation, &n.thin
	if s == nil || n.Seat == 0 || n.Err != nil || n.Client.Status().Phase != netplay.Playing || s.State() != sim.Running || s.Over() {
		return
	}
	if p.reads != s {
		p.Provider, p.reads = watchedPilot{n.Game.Autopilots(s, n.Client.Seats()...), n}, s
	}
	if s.Tick() > p.asked {
		p.asked, n.Err = s.Tick(), n.Client.Obey(p, s.Tick())
	}
}

// Forget lets go of a node that has ended, and of its simulations.
func (m *Match) Forget(n *Node) {
	if n.Err == nil {
		m.Nodes = slices.DeleteFunc(m.Nodes, func(other *Node) bool { return other == n })
	}
}
