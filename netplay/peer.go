package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

// The reasons why a link ends, for use with [errors.Is].
var (
	// ErrFinished is the ordinary end: that of the match.
	ErrFinished = errors.New("the match is finished")
	// ErrDropped means that the link broke or fell silent, or that the client
	// left or fell too far behind. It may connect again.
	ErrDropped = errors.New("dropped")
	// ErrRefused means that the client was kicked or replaced, or broke the
	// protocol. It should not try again.
	ErrRefused = errors.New("refused")
	// ErrOutdated means that the client's build of the game is not the server's.
	ErrOutdated = errors.New("this build of the game differs from the server's")
)

func (why parting) err(text string) error {
	switch why {
	case partingFinished:
		return ErrFinished
	case partingOutdated:
		return fmt.Errorf("%w: %w: %s", ErrRefused, ErrOutdated, text)
	}
	return fmt.Errorf("%w: %s", [...]error{partingDropped: ErrDropped, partingRefused: ErrRefused}[why], text)
}

// A stage is how far a peer has come.
type stage uint8

const (
	stageGone      stage = iota
	stageGreeting        // its hello is to come
	stageSettingUp       // it has been welcomed
	stageAwaiting        // the start, or a snapshot
	stageLoading         // a snapshot is on its way to it
	stageLive            // it gets turns and reports hashes
)

// A Peer is a relay's end of its link to one client.
type Peer struct {
	relay *Relay
	seat  sim.Seat   // the first of its seats
	seats []sim.Seat // none for a spectator
	link  link
	stage stage
	since time.Duration // when it reached that stage
	err   error

	caughtUp bool
	echoAt   time.Duration // when its newest datagram came
	need     sim.Tick      // the first turn that it lacks, it says
	streamed sim.Tick      // the turns before have been sent reliably, or are not needed
	backlog  sim.Tick      // the turns before were closed when it went live

	from     sim.Tick  // the first tick that it reports on
	checked  sim.Tick  // the first that is not yet compared
	outcomes []outcome // from that one on
	claims   *claims

	request  request
	uploads  int // long messages that it has been asked for
	stingy   bool
	repaired []time.Duration
	repeats  int // desyncs that showed its build to differ

	viewer viewer // in the authoritative mode
	isPage bool   // it writes JSON
}

// Connect adds a client whose right to a seat the caller has checked; seat 0 is a
// spectator's. Whoever was connected to that seat is refused from now on.
func (r *Relay) Connect(now time.Duration, n sim.Seat, displayName string, t Transport) (*Peer, error) {
	switch {
	case r.clock.phase == Finished:
		return nil, ErrFinished
	case int(n) > len(r.seats):
		return nil, fmt.Errorf("there is no seat %d: the match has %d", n, len(r.seats))
	}
	r.now = now
	p := &Peer{relay: r, seat: n, link: link{transport: t, heard: now}, stage: stageGreeting, since: now}
	if n != 0 {
		p.occupy(n, displayName)
	}
	r.peers = append(r.peers, p)
	return p, nil
}

// AddSeat gives a player's client one more seat, for another player at the same
// machine. Call it before the peer receives anything.
func (p *Peer) AddSeat(n sim.Seat, displayName string) error {
	r := p.relay
	switch count := len(p.seats) + 1; {
	case p.seat == 0 || p.stage != stageGreeting:
		return errors.New("only a player who has just connected can bring others")
	case n < 1 || int(n) > len(r.seats) || slices.Contains(p.seats, n):
		return fmt.Errorf("seat %d is not another of the match's %d", n, len(r.seats))
	case count > r.match.LocalPlayers():
		return fmt.Errorf("at most %d players of this game can share a connection", r.match.LocalPlayers())
	}
	p.occupy(n, displayName)
	return nil
}

func (p *Peer) occupy(n sim.Seat, displayName string) {
	s := p.relay.seat(n)
	if s.peer != nil {
		s.peer.part(partingRefused, "the seat was taken over by another connection")
	}
	s.release()
	s.peer, p.seats = p, append(p.seats, n)
	p.relay.rename(n, clip(displayName, maxNameBytes))
}

// Seat returns the peer's seat, or 0 for a spectator.
func (p *Peer) Seat() sim.Seat { return p.seat }

// Outgoing returns the packets to send, which are good until the next call.
func (p *Peer) Outgoing() []Packet { return p.link.take() }

// Err says why the link has ended, or is nil. If it has, send what is outgoing
// and then close the connection.
func (p *Peer) Err() error { return p.err }

// Drop ends a link that broke or that cannot keep up. The client may come again.
func (p *Peer) Drop(reason string) { p.part(partingDropped, reason) }

// Refuse ends a link for good. To kick a player, use [Relay.Vacate].
func (p *Peer) Refuse(reason string) { p.part(partingRefused, reason) }

func (p *Peer) part(why parting, reason string) {
	if p.stage == stageGone {
		return
	}
	r := p.relay
	last := bye{why: why, text: reason}
	if r.match.Mode != Authoritative {
		last.hash = r.status.Hash
	}
	p.link.send(&last)
	p.stage, p.err, p.link.long, p.link.partial = stageGone, why.err(reason), nil, nil
	// A copy, since callers range over the peers.
	r.peers = slices.DeleteFunc(slices.Clone(r.peers), func(other *Peer) bool { return other == p })
	for _, n := range p.seats {
		s := r.seat(n)
		if s.peer, s.expected = nil, 0; why == partingDropped {
			s.expected = r.now + endPatience
		}
	}
}

func (p *Peer) enter(s stage) { p.stage, p.since = s, p.relay.now }

// plays reports whether the peer is a player who is level with the clock. One
// that is being repaired goes on playing.
func (p *Peer) plays() bool { return p.seat != 0 && p.caughtUp }

// reported returns the first tick that the peer has not reported on.
func (p *Peer) reported() sim.Tick { return p.checked + sim.Tick(len(p.outcomes)) }

// Receive takes a packet from the client, and keeps none of its bytes. One that
// breaks the protocol ends the link.
func (p *Peer) Receive(now time.Duration, packet []byte) {
	if p.stage == stageGone {
		return
	}
	r, limit := p.relay, 0
	if r.now = now; p.uploads > 0 {
		limit = r.config.MaxSnapshot
	}
	if len(packet) > MaxClientPacket {
		p.Refuse(fmt.Sprintf("a packet has over %d bytes, which is the limit", MaxClientPacket))
		return
	}
	m, err := p.link.receive(now, packet, len(p.seats)*r.match.InputSize, limit)
	if m != nil {
		err = p.handle(m)
	}
	if err != nil {
		p.Refuse(err.Error())
	}
}

func (p *Peer) handle(m message) error {
	r := p.relay
	switch m := m.(type) {
	case *inputs:
		p.takeDatagram(m)
		return nil
	case *bye:
		p.Drop(fmt.Sprintf("it left: %q", m.text))
		for _, n := range p.seats {
			r.seat(n).expected = 0
		}
		return nil
	case *hello:
		if p.stage == stageGreeting {
			return p.greet(m)
		}
	case *ready:
		if p.stage == stageSettingUp {
			p.admit(m)
			return nil
		}
	case *loaded:
		if p.stage == stageLoading {
			p.takeLoaded(m)
			return nil
		}
	case *command:
		if m.player < len(p.seats) && p.stage > stageSettingUp {
			return r.takeCommand(r.seat(p.seats[m.player]), m)
		}
	case *pageInput:
		if p.isPage && p.seat != 0 && p.stage > stageSettingUp {
			return p.takePageInput(m)
		}
	case *pageCommand:
		if p.isPage && p.seat != 0 && p.stage > stageSettingUp {
			return p.takePageCommand(m)
		}
	case *hashes:
		if r.match.Mode != Authoritative {
			return p.takeHashes(m)
		}
	case *claims:
		p.claims = m
		return nil
	case *snapshot:
		if p.uploads--; p.uploads >= 0 {
			r.takeSnapshot(p, m)
			return nil
		}
	case *testimony:
		if p.uploads--; p.uploads >= 0 {
			r.takeTestimony(p, m)
			return nil
		}
	}
	return errUnexpected(m)
}

func (p *Peer) greet(m *hello) error {
	if m.version != protocolVersion {
		return fmt.Errorf("the client speaks protocol %d and the relay protocol %d; update the older one", m.version, protocolVersion)
	}
	r := p.relay
	w := welcome{mode: slices.Index(modes, r.match.Mode), seatCount: len(r.seats)}
	for _, n := range p.seats {
		w.seats = append(w.seats, standing{n, r.seat(n).received, r.seat(n).buttons.counts()})
	}
	switch p.isPage = m.wants == wantsForms; {
	case p.isPage && r.match.Mode != Authoritative:
		return errors.New("only an authoritative match can be played without the game's code")
	case p.isPage:
		w.header = []byte(r.describeForPage())
	case m.wants == wantsHeader:
		w.header, w.types = r.header, namesOf(r.types)
		p.setUnsound(false)
	}
	p.link.sendLong(encode(&w))
	p.enter(stageSettingUp)
	return nil
}

func (p *Peer) admit(m *ready) {
	r := p.relay
	for i, text := range r.names {
		if text != "" {
			p.link.send(&name{sim.Seat(i + 1), text})
		}
	}
	if len(r.fallbacks.places) > 0 {
		p.link.send(&r.fallbacks)
	}
	p.sendRevision()
	p.link.send(&r.clock)
	if p.seat != 0 && r.seat(p.seat).unsound {
		p.await(request{atLeast: r.agreed})
	} else {
		p.await(request{has: m, atLeast: r.limit() - r.ticksIn(cmp.Or(r.config.SnapshotAfter, maxReplayed))})
	}
}

func (p *Peer) takeDatagram(m *inputs) {
	r := p.relay
	if p.link.arrivals.note(m.serial) {
		p.echoAt, p.need = r.now, min(m.need, r.history.end())
	}
	if p.caughtUp = p.caughtUp || m.caughtUp && p.stage == stageLive; p.plays() {
		for who, n := range p.seats {
			r.takeInputs(r.seat(n), who, m)
		}
	}
}

func (r *Relay) dropFailingPeers() {
	for _, p := range r.peers {
		switch waited := r.now - p.since; {
		case r.now-p.link.heard > r.config.Timeout:
			p.Drop(fmt.Sprintf("nothing came for %v", r.config.Timeout))
		case p.stage != stageLive && waited > loadPatience && (r.started && r.now-r.since > loadPatience || p.stage != stageAwaiting):
			p.Drop(fmt.Sprintf("it had no state to play from after %v", loadPatience))
		case p.stage >= stageLoading && p.checked < r.history.first,
			p.stage == stageLive && waited > maxLag && r.released()-p.reported() > r.ticksIn(maxLag):
			p.Drop("it fell too far behind")
		}
	}
}
