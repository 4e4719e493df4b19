package netplay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A journal is what a relay has for its owner to store. No client hears of a tick
// before that is done, so a relay that is restored has every tick that anybody has seen.
type journal struct {
	entries wire.Encoder
	urgent  bool // they hold more than verdicts, which can wait for the next tick
	storing bool // a batch is with the owner

	batch, stored progress
	stalled       bool // the clock is stopped until the store has caught up

	restored  bool          // the players of before may still be on their way back
	firstBack time.Duration // when the first of them played again
}

// progress is the first tick that a journal lacks, and the first whose verdict it lacks.
type progress struct{ closed, agreed sim.Tick }

// The kinds of entry.
const (
	entryName    = iota // a seat and its player's name
	entryBegin          // whether the replay is marked as reported
	entryTurn           // the next tick
	entryVerdict        // of the next tick that has none
	entryBase           // a snapshot, and its donor
	entryEnd            // the tick at which the match ends
	entryDesync
)

var authorities = []Authority{"", Referee, Majority, LowestSeat}

// note adds an entry to the journal, if one is kept.
func (r *Relay) note(kind int, fields func(*codec)) {
	if j := &r.journal; r.config.Journal {
		c := codec{out: j.entries}
		number(&c, &kind, entryDesync)
		fields(&c)
		j.entries, j.urgent = c.out, j.urgent || kind != entryVerdict
	}
}

func (e *entry) verdict(c *codec) {
	by := slices.Index(authorities, e.by)
	number(c, &by, len(authorities)-1)
	e.by = authorities[by]
	word(c, &e.outcome.hash)
	c.flag(&e.outcome.over)
}

func (b *base) fields(c *codec) {
	c.tick(&b.tick)
	c.seat(&b.donor)
	c.bytes(&b.encoded, maxLongBytes+maxTextBytes)
}

// Unstored returns the next batch of the journal, or nil if there is none or the one
// before is still being stored. Store it whole or not at all, and then call [Relay.Stored].
func (r *Relay) Unstored() []byte {
	j := &r.journal
	if !j.urgent || j.storing {
		return nil
	}
	batch := j.entries
	j.entries, j.urgent, j.storing, j.batch = nil, false, true, progress{r.history.end(), r.agreed}
	return batch
}

// Stored says that the latest batch is safe. The next Update sends its ticks.
func (r *Relay) Stored() { r.journal.stored, r.journal.storing = r.journal.batch, false }

// released returns the first tick that no client may know of yet.
func (r *Relay) released() sim.Tick {
	if r.config.Journal {
		return min(r.limit(), r.journal.stored.closed)
	}
	return r.limit()
}

// waitsForStore reports whether the clock must stand still, because the store is too far behind.
func (r *Relay) waitsForStore() bool {
	j, behind := &r.journal, r.limit()-r.released()
	j.stalled = behind > r.ticksIn(storePatience) || j.stalled && behind > 0
	return j.stalled
}

// waitsForReturns reports whether a restored match should give its other players some
// more time, so that the game does not see them leave. One player is back already.
func (r *Relay) waitsForReturns() bool {
	j := &r.journal
	if j.restored && j.firstBack == 0 {
		j.firstBack = r.now
	}
	away := func(s seat) bool { return s.present && !s.plays() }
	j.restored = j.restored && r.now-j.firstBack < returnPatience && slices.ContainsFunc(r.seats, away)
	return j.restored
}

// Restore brings a new relay to where an earlier one of the same match had come. Give it
// each stored batch in order, before any other call. It writes the replay again from
// the start. The match is then paused until its players are back.
func (r *Relay) Restore(batch []byte) error {
	c := codec{in: wire.NewDecoder(batch)}
	for c.in.Len() > 0 {
		c.in.Fail(r.restoreEntry(&c))
	}
	if err := c.in.Err(); err != nil {
		return fmt.Errorf("the journal is damaged at tick %d: %w", r.history.end(), err)
	}
	r.journal = journal{stored: progress{r.history.end(), r.agreed}, restored: true}
	if r.clock.phase == Paused {
		r.clock.tick = r.history.end()
	}
	r.forget()
	return nil
}

var errOutOfOrder = errors.New("an entry is out of order")

func (r *Relay) restoreEntry(c *codec) error {
	var kind int
	number(c, &kind, entryDesync)
	switch kind {
	case entryName:
		var m name
		if m.fields(c); m.seat < 1 || int(m.seat) > len(r.seats) {
			return fmt.Errorf("there is no seat %d", m.seat)
		}
		r.names[m.seat-1] = m.text
	case entryBegin:
		if r.clock.phase != Waiting {
			return errOutOfOrder
		}
		r.beginRecording(c.in.Bool())
		r.started, r.clock.phase = true, Paused
	case entryTurn:
		return r.restoreTurn(c)
	case entryVerdict:
		if r.agreed >= r.limit() {
			return errOutOfOrder
		}
		r.history.at(r.agreed).verdict(c)
		r.settle()
	case entryBase:
		b := &r.handover.base
		if b.fields(c); b.tick > r.history.end() {
			return errOutOfOrder
		}
		b.encoded = slices.Clone(b.encoded)
	case entryEnd:
		var tick sim.Tick
		if c.tick(&tick); tick < r.agreed || tick > r.history.end() {
			return errOutOfOrder
		}
		r.endAt(tick)
	case entryDesync:
		r.status.Desyncs++
	}
	return nil
}

// restoreTurn adds a tick, and does to the seats what gathering it did.
func (r *Relay) restoreTurn(c *codec) error {
	var turn []byte
	c.bytes(&turn, MaxRelayPacket)
	tick, err := decodeTurn(r.history.end(), turn, &r.match)
	if err != nil || r.clock.phase != Paused {
		return errors.Join(err, errOutOfOrder)
	}
	at := func(n sim.Seat) *seat {
		if n < 1 || int(n) > len(r.seats) {
			err = fmt.Errorf("there is no seat %d", n)
			return &seat{}
		}
		return r.seat(n)
	}
	for _, change := range tick.Seats {
		s := at(change.Seat)
		if s.present, s.played, s.expected = change.Present, s.played || change.Present, 0; s.present {
			s.expected = endPatience
		}
	}
	for _, input := range tick.Inputs {
		at(input.Seat).buttons.follow(input.Data)
		at(input.Seat).buttons.pass()
	}
	for _, command := range tick.Commands {
		at(command.Seat).received++
	}
	r.history.add(slices.Clone(turn))
	return err
}
