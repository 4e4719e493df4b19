//go:build !js

package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// The kinds of record in a match's journal, which are their first bytes.
const (
	charterRecord = 'C' // the first
	roomRecord    = 'L' // at each change
	relayRecord   = 'T' // a batch of the relay's own journal
)

// A charter is what never changes about a match.
type charter struct {
	Config    MatchConfig
	HostToken string
	Created   time.Time
	Own       bool // the server's own program created it

	Mode             netplay.Mode
	Seats, InputSize int
	StateSize        int
	Header           []byte // the start of a replay
}

// A room is what the lobby knows of a match. It has the members' keys, and not their tokens.
type room struct {
	Generation               int
	Started, Paused, Patient bool
	Members                  []storedMember
	Closed                   []sim.Seat
	Chat                     []ChatLine

	Hosted           bool
	Host, LastMember int
	Bans             []trace
	// The players' choices change these from the charter's.
	Options   sim.Options
	FirstHash ecs.Hash
	EndedBy   string
}

type storedMember struct {
	Key   []byte
	Seat  sim.Seat
	Name  string
	ID    int
	Trace trace
}

// A keeper writes a match's journal from a goroutine of its own, so that a slow store
// holds up only the ticks that wait for it.
type keeper struct {
	journal Journal // nil without a store, and once it has failed
	first   []byte  // the record to begin with, unless the journal has it
	wake    chan struct{}
	stop    func()
	room    []byte // as last stored
	dirty   bool   // the room may have changed since; guarded by the match's lock
}

func jsonRecord(kind byte, value any) []byte {
	data, _ := json.Marshal(value) // the types are the package's own
	return append([]byte{kind}, data...)
}

func (m *Match) charter(described *netplay.Match) ([]byte, error) {
	var header bytes.Buffer
	_, err := replay.NewWriter(&header, described.Header)
	return jsonRecord(charterRecord, charter{
		m.config, m.hostToken, m.created, m.own, described.Mode, described.Seats, described.InputSize, m.stateSize, header.Bytes(),
	}), err
}

func (m *Match) room() room {
	r := room{Generation: m.generation, Started: m.started, Paused: m.paused, Patient: m.patient, Chat: m.chat}
	r.Hosted, r.LastMember, r.Bans, r.EndedBy = m.hosted, m.lastID, m.bans, m.endedBy
	r.Options, r.FirstHash = m.options, m.firstHash
	if m.host != nil {
		r.Host = m.host.id
	}
	for _, who := range m.sortedMembers() {
		r.Members = append(r.Members, storedMember{who.key[:], who.seat, who.name, who.id, who.trace})
	}
	for i, s := range m.seats {
		if s.closed {
			r.Closed = append(r.Closed, sim.Seat(i+1))
		}
	}
	return r
}

func (m *Match) startKeeping() {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	m.keeper.stop = func() {
		cancel()
		<-stopped
	}
	go func() {
		defer close(stopped)
		if m.keeper.journal != nil {
			m.keep(ctx)
		}
	}()
}

func (m *Match) keep(ctx context.Context) {
	beats := time.Tick(m.server.store.Heartbeat())
	m.store(ctx, m.keeper.first)
	for m.keeper.first = nil; ctx.Err() == nil; {
		var room, batch []byte
		m.with(func() {
			if batch = m.relay.Unstored(); m.keeper.dirty {
				room, m.keeper.dirty = jsonRecord(roomRecord, m.room()), false
			}
		})
		if room != nil && !bytes.Equal(room, m.keeper.room) {
			m.keeper.room = room
			m.store(ctx, room)
		}
		if batch != nil && m.store(ctx, append([]byte{relayRecord}, batch...)) {
			m.command(m.relay.Stored)
		}
		select {
		case <-m.keeper.wake:
		case <-beats:
			m.store(ctx, []byte{})
		case <-ctx.Done():
		}
	}
}

// store appends a record unless it is nil, and reports whether the match may go on.
func (m *Match) store(ctx context.Context, record []byte) bool {
	j := m.keeper.journal
	if j == nil || record == nil {
		return true
	}
	switch err := j.Append(ctx, record); {
	case err == nil:
		return true
	case ctx.Err() != nil:
		return false
	case errors.Is(err, ErrTakenOver) || m.server.config.Failover != nil:
		m.log.Warn("match is given up", "error", err.Error())
		m.abandon()
		return false
	default: // only this server could resume it, so it is safe to play on
		m.log.Error("match will not survive a restart", "error", errors.Join(err, j.Remove()).Error())
		m.keeper.journal = nil
		return true
	}
}

// abandon stops running a match that goes on elsewhere. Its players are free to follow it.
func (m *Match) abandon() {
	m.server.remove(m)
	m.command(func() {
		for l := range m.links {
			l.peer.Drop("the match has moved to another server")
			m.flush(l)
		}
		m.abandoned, m.status.Phase = true, netplay.Finished
	})
}

// closeJournal deletes the journal of a finished match, and lets go of any other.
func (m *Match) closeJournal() {
	j := m.keeper.journal
	if j == nil {
		return
	}
	end := j.Remove
	if m.recording.err != nil { // another server, or a later one, can still make the replay from it
		m.server.unfit.Store(m.id, true)
	}
	if m.abandoned || m.recording.err != nil {
		end = j.Release
	}
	if err := end(); err != nil {
		m.log.Warn("journal was not closed", "error", err.Error())
	}
}
