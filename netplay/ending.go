package netplay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// End ends the match before the next tick, as a game that is over does by itself.
// It is Finished once the clients have reported on that tick, or after 10 seconds.
func (r *Relay) End() { r.endAt(r.limit()) }

func (r *Relay) endAt(tick sim.Tick) {
	if r.clock.phase < Ending || tick < r.clock.tick {
		r.started, r.since = true, r.now
		r.note(entryEnd, func(c *codec) { c.tick(&tick) })
		r.announce(clock{phase: Ending, tick: tick})
	}
}

func (r *Relay) finishIfDone() {
	if r.clock.phase != Ending || r.journal.urgent || r.journal.storing {
		return
	}
	awaited := func(p *Peer) bool { return !p.done() }
	returning := func(s seat) bool { return s.peer == nil && r.now < s.expected }
	busy := len(r.inquiries) > 0 || slices.ContainsFunc(r.peers, awaited) || slices.ContainsFunc(r.seats, returning)
	if !busy || r.now-r.since > endPatience {
		r.Close()
	}
}

// done reports whether a peer has reached the end, on the agreed hash.
func (p *Peer) done() bool {
	end := p.relay.limit()
	if p.relay.match.Mode == Authoritative {
		return p.relay.stopped || p.stage == stageLive && p.viewer.shown == end && p.need == end
	}
	return p.stage == stageLive && p.checked == end && p.claims != nil && p.claims.Ticks == end
}

// Close finishes the match and its replay at once, with what has been reported.
func (r *Relay) Close() {
	if r.clock.phase == Finished {
		return
	}
	r.End()
	r.config.Journal = false // the replay takes over from it
	for r.agreed < r.limit() || r.refereeIsBehind() {
		r.runReferee(math.MaxInt)
		if r.compareAll(); r.agreed < r.limit() && r.decide(r.agreed, true) {
			r.settle()
		}
	}
	r.compareAll()
	r.status.Hash, r.status.Claims = r.match.Header.Hash, r.agreedClaims()
	if end := r.limit(); end > r.history.first {
		r.status.Hash = r.history.at(end - 1).outcome.hash
	}
	r.finishRecording()
	for _, p := range r.peers {
		for p.getsTurns() && p.streamed >= r.history.first && p.streamed < p.deliverable() {
			p.stream(p.deliverable())
		}
		p.part(partingFinished, "")
	}
	r.concludeInquiries()
	r.clock.phase, r.history, r.handover, r.refereeing, r.stages = Finished, history{}, handover{}, refereeing{}, nil
}

// agreedClaims returns the referee's claims, or those of most players who
// reached the end, or those of the lowest seat.
func (r *Relay) agreedClaims() *replay.Claims {
	if r.referee != nil && r.referee.sim.Tick() == r.limit() {
		_, panicked := r.referee.sim.ReadStatistics()
		r.status.Err = errors.Join(r.status.Err, panicked)
		return replay.NewClaims(r.referee.sim)
	}
	var all []*claims
	var votes []string
	for _, s := range r.seats {
		if s.peer != nil && s.peer.getsTurns() && s.peer.done() {
			all, votes = append(all, s.peer.claims), append(votes, string(encode(s.peer.claims)))
		}
	}
	if len(all) == 0 {
		return nil
	}
	if leader, count := mostCommon(votes); 2*count > len(votes) {
		return (*replay.Claims)(all[slices.Index(votes, leader)])
	}
	return (*replay.Claims)(all[0])
}

// A recording is the relay's replay. It trails the clock, since a tick is
// written with its verdict.
type recording struct {
	writer  *replay.Writer // nil before the first tick, and after an error
	flushed time.Duration
}

func (r *Relay) beginRecording(reported bool) {
	if r.config.Record == nil {
		return
	}
	h := *r.match.Header
	h.Reported, h.Names = reported, slices.Clone(r.names)
	var err error
	r.recording.writer, err = replay.NewWriter(r.config.Record, &h)
	r.checkRecording(err)
}

func (r *Relay) record(index sim.Tick) {
	if w, e := r.recording.writer, r.history.at(index); w != nil {
		r.checkRecording(w.Write(&replay.Tick{ResolvedTick: r.tick(index), Hash: e.outcome.hash, Hashed: e.by != ""}))
	}
}

func (r *Relay) flushRecording() {
	if w := r.recording.writer; w != nil && r.now-r.recording.flushed >= flushInterval {
		r.recording.flushed = r.now
		r.checkRecording(w.Flush())
	}
}

func (r *Relay) finishRecording() {
	w := r.recording.writer
	if w != nil && w.Finish(r.status.Claims) != nil { // claims that are not valid are left out
		r.status.Claims = nil
		r.checkRecording(w.Finish(nil))
	}
}

// checkRecording stops the recording at its first error. The match goes on.
func (r *Relay) checkRecording(err error) {
	if err != nil {
		r.recording.writer = nil
		r.status.Err = errors.Join(r.status.Err, fmt.Errorf("recording stopped by tick %d: %w", r.agreed, err))
	}
}
