package netplay

import (
	"errors"

	"github.com/isotick/isotick/sim"
)

// An Authority is who decided which hash is right.
type Authority string

// The authorities.
const (
	Referee  Authority = "referee"
	Majority Authority = "majority" // of the players who reported
	// LowestSeat decides where there is neither, and is no likelier to be right.
	LowestSeat Authority = "lowest seat"
)

func (p *Peer) takeHashes(m *hashes) error {
	switch {
	case p.stage != stageLive: // they are of a state that is being replaced
		return nil
	case p.reported()+sim.Tick(len(m.values)) > p.relay.history.end():
		return errors.New("it reported on a tick that is not closed")
	}
	for i, hash := range m.values {
		p.outcomes = append(p.outcomes, outcome{hash, m.over && i == len(m.values)-1})
	}
	return nil
}

// judge settles each tick that can be, and holds every peer to the verdicts.
func (r *Relay) judge() {
	for r.agreed < r.limit() {
		// A peer that is found out must not vote on the next tick.
		if r.compareAll(); !r.decide(r.agreed, false) {
			return
		}
		r.settle()
	}
	r.compareAll()
}

// settle records the next tick with its verdict.
func (r *Relay) settle() {
	e := r.history.at(r.agreed)
	r.record(r.agreed)
	r.note(entryVerdict, e.verdict)
	if r.agreed++; e.outcome.over {
		r.endAt(r.agreed)
	}
}

// decide gives a tick its verdict, or returns false if it should wait for more
// reports. Only players vote.
func (r *Relay) decide(tick sim.Tick, hurry bool) bool {
	e := r.history.at(tick)
	if e.by == Referee || r.awaitsReferee(tick) {
		return e.by == Referee
	}
	var room [8]outcome
	votes, awaited, passed := room[:0], 0, false
	for i := range r.seats {
		switch p := r.seats[i].peer; {
		case p == nil || p.stage != stageLive:
		case p.from > tick:
			passed = true
		case p.reported() > tick:
			votes = append(votes, p.outcomes[tick-p.checked])
		default:
			awaited++
		}
	}
	waited := r.released() - tick
	if len(votes) == 0 {
		return hurry || passed && awaited == 0 || waited > r.ticksIn(2*maxLag)
	}
	leader, count := mostCommon(votes)
	if count < len(votes) {
		if r.tryReferee(); r.awaitsReferee(tick) {
			return false
		}
	}
	// While a referee could be called, one dissenter would be enough, so everybody is heard.
	if (r.mayCallReferee() || 2*count <= len(votes)+awaited) && awaited > 0 && !hurry && waited <= r.ticksIn(votePatience) {
		return false
	}
	alone := count == 1 && len(r.seats) > 1 // the others may yet disagree
	if e.outcome, e.by = leader, Majority; 2*count <= len(votes) || alone {
		e.outcome, e.by = votes[0], LowestSeat
	}
	return true
}

// mostCommon returns the value that over half of the votes have, if there is
// one, by Boyer and Moore's method; and how many have the value it returns.
func mostCommon[T comparable](votes []T) (leader T, count int) {
	lead := 0
	for _, vote := range votes {
		switch {
		case lead == 0:
			leader, lead = vote, 1
		case vote == leader:
			lead++
		default:
			lead--
		}
	}
	for _, vote := range votes {
		if vote == leader {
			count++
		}
	}
	return leader, count
}

func (r *Relay) compareAll() {
	for _, p := range r.peers {
		if p.viewer.stage != nil { // it has no hashes
			p.checked = r.agreed
		}
		for p.stage == stageLive && len(p.outcomes) > 0 && p.checked < r.agreed && p.checked >= r.history.first {
			if e := r.history.at(p.checked); e.by == "" || e.outcome == p.outcomes[0] {
				p.checked, p.outcomes = p.checked+1, p.outcomes[1:]
			} else if r.tryReferee(); r.awaitsReferee(p.checked) {
				break
			} else {
				r.accuse(p, e)
			}
		}
	}
}

// compared returns the tick before which nobody will be asked for evidence.
func (r *Relay) compared() sim.Tick {
	tick := r.agreed
	for _, p := range r.peers {
		if p.stage == stageLive {
			tick = min(tick, p.checked)
		}
	}
	for _, q := range r.inquiries {
		tick = min(tick, q.Tick)
	}
	return tick
}
