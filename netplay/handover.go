package netplay

import (
	"bytes"
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

// A handover is how a relay gets states for those who join or are repaired. It
// keeps a base with all the ticks since, so that a match outlives its clients,
// and asks a donor for a newer one when that is too old.
type handover struct {
	base base

	donor   *Peer         // who has been asked, if anybody
	asked   time.Duration // when
	from    sim.Tick      // how far the donor had been checked by then
	pending *snapshot     // its answer, until that tick has a verdict
}

type base struct {
	tick    sim.Tick
	donor   sim.Seat // 0 for the header or the referee
	encoded []byte
}

// A request is what a peer needs to play on.
type request struct {
	has     *ready     // nil if its state is wrong
	atLeast sim.Tick   // the oldest state that will do, if there is a choice
	shunned []sim.Seat // donors whose snapshots it found bad
	offered base
}

func (r *Relay) keepBase(m *snapshot, donor sim.Seat) {
	m.commands = r.commandsBefore(m.tick)
	r.handover.base = base{m.tick, donor, encode(m)}
	r.note(entryBase, r.handover.base.fields)
}

// oldestNeeded returns the first tick that the handover needs, or else the limit.
func (h *handover) oldestNeeded(limit sim.Tick) sim.Tick {
	if h.donor != nil {
		limit = min(limit, h.from-1)
	}
	return min(limit, h.base.tick-1) // the one before holds the base's hash
}

func (p *Peer) await(r request) {
	p.request, p.outcomes, p.claims = r, nil, nil
	p.enter(stageAwaiting)
}

func (r *Relay) handOver() {
	if !r.started {
		return
	}
	r.adoptSnapshot()
	for _, p := range r.peers {
		switch {
		case p.stage != stageAwaiting:
		case r.match.Mode == Authoritative:
			r.admitViewer(p)
		default:
			r.serve(p)
		}
	}
	base, refresh := r.handover.base.tick, snapshotRefresh
	if r.match.Mode == Authoritative {
		refresh = sceneRefresh
	}
	if r.clock.phase == Playing && (r.limit()-base > r.ticksIn(refresh) || r.history.bytes > maxHistoryBytes/2 && r.limit()-base > r.ticksIn(maxLag)) {
		r.seekSnapshot(nil)
	}
}

// serve gives a peer a state that is new enough, or if none can be had, the
// newest there is.
func (r *Relay) serve(p *Peer) {
	q, base := &p.request, r.handover.base
	own := q.has != nil && q.has.tick >= r.history.first && q.has.tick <= r.limit()
	usable := base.tick >= r.history.first && base.tick <= r.limit() && !slices.Contains(q.shunned, base.donor)
	switch {
	case own && q.has.tick >= q.atLeast:
		p.proceed()
	case usable && base.tick >= q.atLeast:
		p.offer(base)
	case r.now-p.since < uploadPatience && r.seekSnapshot(q.shunned):
	case own && (!usable || q.has.tick >= base.tick):
		p.proceed()
	case usable:
		p.offer(base)
	default:
		p.Refuse("nobody has a snapshot with the agreed hash")
	}
}

func (p *Peer) proceed() {
	has := p.request.has
	report := min(max(has.oldest, p.relay.history.first), has.tick)
	p.link.send(&proceed{report})
	p.goLive(has.tick, report)
}

func (p *Peer) offer(b base) {
	p.request.offered, p.checked = b, b.tick
	p.link.sendLong(b.encoded)
	p.enter(stageLoading)
}

func (p *Peer) takeLoaded(m *loaded) {
	q := p.request
	if !m.good {
		p.await(request{has: q.has, atLeast: q.atLeast, shunned: append(q.shunned, q.offered.donor)})
		return
	}
	if q.has == nil {
		p.relay.status.Repairs++
		p.setUnsound(false)
	}
	p.goLive(q.offered.tick, q.offered.tick)
}

func (p *Peer) goLive(tick, report sim.Tick) {
	p.from, p.checked, p.streamed, p.backlog = report, report, tick, p.relay.history.end()
	p.need, p.request, p.claims = tick, request{}, nil
	p.enter(stageLive)
}

// seekSnapshot sees to it that a new base is on its way, or returns false.
func (r *Relay) seekSnapshot(shunned []sim.Seat) bool {
	h := &r.handover
	if h.donor != nil || r.refereeIsBehind() || r.now-h.asked < snapshotPause && h.asked != 0 {
		return true
	}
	if r.referee != nil {
		m := r.referee.snapshot()
		if h.asked = r.now; m.size == 0 || len(m.packed) > r.config.MaxSnapshot || slices.Contains(shunned, 0) {
			return false
		}
		r.keepBase(m, 0)
		return true
	}
	for _, p := range r.peers {
		if p.plays() && p.stage == stageLive && !p.stingy && !slices.Contains(shunned, p.seat) && (h.donor == nil || p.checked > h.donor.checked) {
			h.donor = p
		}
	}
	if h.donor != nil {
		h.asked, h.from = r.now, h.donor.checked
		h.donor.ask(&askSnapshot{r.config.MaxSnapshot})
	}
	return h.donor != nil
}

func (r *Relay) takeSnapshot(p *Peer, m *snapshot) {
	if h := &r.handover; h.donor == p && h.pending == nil {
		m.packed = bytes.Clone(m.packed)
		h.pending = m
	}
}

// adoptSnapshot makes a donor's snapshot the base, once the donor's own hash at
// that tick has proved to be the agreed one.
func (r *Relay) adoptSnapshot() {
	h := &r.handover
	switch donor, m := h.donor, h.pending; {
	case donor == nil:
		return
	case donor.stage != stageLive:
	case r.now-h.asked > uploadPatience:
		donor.stingy = true
	case m == nil || m.tick > donor.checked:
		return
	case m.size == 0 || m.tick < h.from:
		donor.stingy = true
	case m.tick > r.history.first && r.history.at(m.tick-1).by != "":
		m.hash = r.history.at(m.tick - 1).outcome.hash
		r.keepBase(m, donor.seat)
	}
	h.donor, h.pending = nil, nil
}
