package netplay

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

// A Desync reports a client whose state diverged from the agreed one.
type Desync struct {
	Tick             sim.Tick // the first whose result differed
	Seat             sim.Seat // 0 for a spectator
	Expected, Actual ecs.Hash
	DecidedBy        Authority
	// Bundle is a file with both sides' evidence, for the doctor. Only the first
	// four desyncs of a match have one.
	Bundle []byte
}

func (d Desync) String() string {
	who := fmt.Sprintf("seat %d", d.Seat)
	if d.Seat == 0 {
		who = "a spectator"
	}
	text := fmt.Sprintf("after tick %d %s had the hash %s, but the %s had %s", d.Tick, who, d.Actual, d.DecidedBy, d.Expected)
	if d.DecidedBy == LowestSeat {
		text += "; there was no majority and no referee, so either may be the wrong one"
	}
	return text
}

// An inquiry is a desync whose evidence is on its way.
type inquiry struct {
	Desync
	expected, actual witness
	since            time.Duration
}

type witness struct {
	peer    *Peer // nil once it has answered
	side    []byte
	repeats bool
}

func (w *witness) awaited() bool { return w.peer != nil && w.peer.stage != stageGone }

// accuse deals with a peer whose next outcome is not the agreed one.
func (r *Relay) accuse(p *Peer, agreed *entry) {
	q := &inquiry{Desync: Desync{Tick: p.checked, Seat: p.seat, Expected: agreed.outcome.hash, Actual: p.outcomes[0].hash, DecidedBy: agreed.by}, since: r.now}
	r.note(entryDesync, func(*codec) {})
	if r.status.Desyncs++; r.status.Desyncs <= maxBundles {
		r.summon(q, p, agreed.outcome)
		r.inquiries = append(r.inquiries, q)
	} else if r.config.OnDesync != nil {
		r.config.OnDesync(q.Desync)
	}
	p.repaired = slices.DeleteFunc(append(p.repaired, r.now), func(at time.Duration) bool { return r.now-at > repairMemory })
	if len(p.repaired) > maxRepairs {
		p.Refuse(fmt.Sprintf("its state went wrong again after %d repairs; update the game if it is not the server's version, or else it is not deterministic here", maxRepairs))
		return
	}
	p.setUnsound(true)
	p.await(request{atLeast: q.Tick + 1})
}

// setUnsound notes at the seat whether its client is owed a repair, since the link
// may break before that has come.
func (p *Peer) setUnsound(unsound bool) {
	if p.seat != 0 {
		p.relay.seat(p.seat).unsound = unsound
	}
}

// summon asks the odd peer for its evidence, and one that had the agreed outcome.
func (r *Relay) summon(q *inquiry, odd *Peer, agreed outcome) {
	q.actual.peer = odd.ask(&askTestimony{q.Tick, r.config.MaxSnapshot})
	if q.DecidedBy == Referee && r.referee != nil {
		t := r.referee.testify(q.Tick, 0)
		q.expected = witness{side: t.side, repeats: t.repeats}
		return
	}
	for i := range r.seats {
		p := r.seats[i].peer
		if p != nil && p.stage == stageLive && p.from <= q.Tick && q.Tick < p.reported() &&
			(q.Tick < p.checked || p.outcomes[q.Tick-p.checked] == agreed) {
			q.expected.peer = p.ask(&askTestimony{q.Tick, r.config.MaxSnapshot})
			return
		}
	}
}

// ask sends a question whose answer is long, and returns the peer.
func (p *Peer) ask(question message) *Peer {
	p.uploads++
	p.link.send(question)
	return p
}

func (r *Relay) takeTestimony(p *Peer, m *testimony) {
	for _, q := range r.inquiries {
		for _, w := range []*witness{&q.expected, &q.actual} {
			if w.peer != p || q.Tick != m.tick {
				continue
			}
			// Two builds that each repeat their own result from one state differ in their code.
			if *w = (witness{side: bytes.Clone(m.side), repeats: m.repeats}); q.DecidedBy == Referee && q.expected.repeats && q.actual.repeats {
				p.repeats++
			}
		}
	}
	if p.repeats > maxRepeats {
		p.part(partingOutdated, fmt.Sprintf("it computed tick %d differently, and not for the first time; update it to the server's version", m.tick))
	}
}

// concludeInquiries reports the desyncs whose evidence is in or will not come.
func (r *Relay) concludeInquiries() {
	r.inquiries = slices.DeleteFunc(r.inquiries, func(q *inquiry) bool {
		if (q.expected.awaited() || q.actual.awaited()) && r.now-q.since < uploadPatience {
			return false
		}
		verdict := evidence.Verdict{Tick: q.Tick, Expected: q.Expected, Actual: q.Actual, DecidedBy: string(q.DecidedBy)}
		if q.Bundle = evidence.Pack(verdict, q.expected.side, q.actual.side); r.config.OnDesync != nil {
			r.config.OnDesync(q.Desync)
		}
		return true
	})
}
