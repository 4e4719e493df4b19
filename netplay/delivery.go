package netplay

import "github.com/isotick/isotick/sim"

const (
	// datagramRoom is what a pulse has for turns.
	datagramRoom = MaxDatagram - 64
	// streamRoom is how many bytes of turns fill one reliable packet. The turn
	// that passes it still fits.
	streamRoom = 48 << 10
	// turnOverhead covers the length before a turn.
	turnOverhead = 3
)

// sendTurns gives each peer the turns that it lacks, or else a heartbeat.
func (r *Relay) sendTurns() {
	compared, closed, pause := r.compared(), r.released() > r.announced, heartbeat/2
	if r.announced = r.released(); r.announced < r.limit() { // a pulse follows as soon as the ticks are stored
		pause = 2 * heartbeat
	}
	if r.config.Journal { // a restored relay asks again for the hashes whose verdicts were not stored
		compared = min(compared, r.journal.stored.agreed)
	}
	for _, p := range r.peers {
		if p.viewer.stage != nil {
			p.sendScene()
		}
		if p.stage != stageGone && (closed && p.getsTurns() || r.now-p.link.beat >= pause) {
			p.sendPulse(compared)
		}
	}
}

func (p *Peer) getsTurns() bool {
	return p.stage == stageLive && p.relay.match.Mode != Authoritative
}

func (p *Peer) sendPulse(compared sim.Tick) {
	r := p.relay
	m := pulse{
		serial: p.link.nextSerial(), sent: r.now, echo: p.link.arrivals.latest, held: r.now - p.echoAt,
		loss: p.link.arrivals.loss, compared: compared,
	}
	if p.getsTurns() && p.checked >= r.history.first {
		m.turns = p.deliver()
	}
	p.link.sendDatagram(r.now, &m)
}

// deliver returns the newest turns that the peer lacks and that fit a datagram,
// and streams those before them. So a lost datagram costs one tick's wait.
func (p *Peer) deliver() turns {
	h, to := &p.relay.history, p.deliverable()
	// Until the backlog is through, what the peer says may be from before a snapshot.
	if p.streamed >= p.backlog {
		p.streamed = max(p.streamed, p.need)
	}
	p.streamed = max(p.streamed, p.reported())
	from := max(to, p.streamed)
	for room := datagramRoom; from > max(p.streamed, p.backlog); from-- {
		if room -= len(h.at(from-1).turn) + turnOverhead; room < 0 {
			break
		}
	}
	if p.stream(from); p.streamed < from || from >= to {
		return turns{}
	}
	if p.link.transport == Stream {
		p.streamed = to
	}
	return h.turns(from, to)
}

// deliverable returns the tick before which the peer has room for turns.
func (p *Peer) deliverable() sim.Tick { return min(p.relay.released(), p.reported()+maxTurnsAhead) }

// stream sends one reliable packet of the turns before a tick.
func (p *Peer) stream(to sim.Tick) {
	h, from := &p.relay.history, p.streamed
	for size := 0; p.streamed < to && size < streamRoom; p.streamed++ {
		size += len(h.at(p.streamed).turn) + turnOverhead
	}
	if p.streamed > from {
		m := h.turns(from, p.streamed)
		p.link.send(&m)
	}
}
