//go:build !js

package server

import (
	"bytes"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

// resultTime is how long a finished match keeps its chat open, and can have a rematch.
const resultTime = time.Hour

// A Match is one that a server hosts. Its methods are the host's, and are safe
// for concurrent use.
type Match struct {
	server     *Server
	log        *slog.Logger
	id         string
	hostToken  string
	config     MatchConfig
	options    sim.Options
	mode       netplay.Mode
	seed       uint64
	rate       sim.Rate
	created    time.Time
	born       time.Time // in this process
	own        bool      // the server's program created it
	generation int       // how often it has been resumed
	stateSize  int       // at its start, in bytes
	keeper     keeper
	poke       chan struct{} // has the relay updated at once
	done       chan struct{}

	mutex     sync.Mutex
	relay     *netplay.Relay
	status    netplay.RelayStatus // as of the latest update
	recording recording
	started   bool
	paused    bool          // by the host
	abandoned bool          // it goes on elsewhere
	automatic []bool        // by seat less one: the autopilot plays it
	fallbacks []string      // its links on other servers
	patient   bool          // it is not closed for being idle
	lastUsed  time.Duration // when it last had a link
	seats     []seat        // by seat less one
	members   map[tokenKey]*member
	links     map[*link]bool
	chat      []ChatLine
	revision  int64
	changed   chan struct{} // closed and replaced at each revision
	people
}

// Link returns the invite link. Whoever has it can take a free seat or watch.
func (m *Match) Link() string { return invite{m.server.site, m.id, m.server.pin}.String() }

// HostToken returns the token for the host's routes of the lobby.
func (m *Match) HostToken() string { return m.hostToken }

// Done is closed when the match is finished and its replay is whole, or when another
// server has taken it over.
func (m *Match) Done() <-chan struct{} { return m.done }

// Start begins the match, as [netplay.Relay.Start] does.
func (m *Match) Start() { m.command(m.start) }

// SetPaused stops the match before its next tick, or lets it go on.
func (m *Match) SetPaused(paused bool) {
	m.command(func() {
		m.paused = paused
		m.relay.SetPaused(paused)
		m.touch()
	})
}

// End ends the match before its next tick, as [netplay.Relay.End] does.
func (m *Match) End() { m.endBy("host") }

func (m *Match) endBy(who string) {
	m.command(func() {
		m.blame(who)
		m.relay.End()
	})
}

func (m *Match) close() { m.command(m.relay.Close) }

func (m *Match) start() {
	if !m.started {
		m.started = true
		m.relay.Start()
		m.touch()
	}
}

// command changes the relay, and has the result sent at once.
func (m *Match) command(change func()) {
	m.with(change)
	offer(m.poke, struct{}{})
}

// with calls a function under the lock. A referee runs the game's own code, and a
// panic there must cost no other match.
func (m *Match) with(f func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	defer func() {
		if value := recover(); value != nil {
			m.log.Error("match panicked", "panic", fmt.Sprint(value), "stack", string(debug.Stack()))
			m.status.Phase = netplay.Finished
		}
	}()
	if m.status.Phase != netplay.Finished {
		f()
	}
}

func (m *Match) now() time.Duration { return time.Since(m.born) }

func (m *Match) finished() bool {
	select {
	case <-m.done:
		return true
	default:
		return false
	}
}

// run is the relay's clock.
func (m *Match) run() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for due := time.Duration(0); ; timer.Reset(due - m.now()) {
		select {
		case <-timer.C:
		case <-m.poke:
			due = m.now()
		}
		running := false
		m.with(func() {
			next := m.update()
			m.server.metrics.lateness.Update((m.now() - due).Seconds())
			due, running = next, m.status.Phase != netplay.Finished
		})
		if !running {
			m.conclude()
			return
		}
	}
}

func (m *Match) update() (next time.Duration) {
	now := m.now()
	if len(m.links) > 0 || m.patient {
		m.lastUsed = now
	} else if now-m.lastUsed > m.server.config.Limits.Idle {
		m.log.Info("match is idle")
		m.relay.Close()
	}
	m.fillSeats()
	m.keepHosted(now)
	next = m.relay.Update(now)
	offer(m.keeper.wake, struct{}{})
	for l := range m.links {
		m.flush(l)
	}
	before := m.status
	m.status = m.relay.Status()
	m.server.metrics.count(before, m.status)
	if m.status.Simulated > before.Simulated {
		m.server.budget.grow(m, m.memoryFor(m.status.Simulated))
	}
	if m.status.Err != nil && before.Err == nil {
		m.log.Error("match is in trouble", "error", m.status.Err.Error())
	}
	if phase := m.status.Phase; phase != before.Phase && phase != netplay.Finished {
		m.log.Info("match is "+phase.String(), "tick", m.status.Tick)
		m.touch()
	}
	return next
}

// fillSeats has the autopilot play the seats that nobody holds, if the match asks for that.
func (m *Match) fillSeats() {
	for i := 0; m.config.Autopilot && m.started && i < len(m.seats); i++ {
		if empty := m.seats[i].member == nil; empty != m.automatic[i] {
			_ = m.relay.SetAutopilot(sim.Seat(i+1), empty) // if its player has connected already, it has stopped by itself
			m.automatic[i] = empty
			m.touch()
		}
	}
}

// publicSeed returns the seed, or 0 while that is a secret.
func (m *Match) publicSeed() uint64 {
	if m.mode == netplay.Authoritative && (!m.finished() || m.abandoned) {
		return 0
	}
	return m.seed
}

func (m *Match) sortedMembers() []*member {
	return slices.SortedFunc(maps.Values(m.members), func(a, b *member) int { return bytes.Compare(a.key[:], b.key[:]) })
}

func (m *Match) conclude() {
	m.keeper.stop()
	m.recording.close() // nothing writes it any more
	m.closeJournal()
	m.server.budget.release(m)

	m.mutex.Lock()
	defer m.mutex.Unlock()
	for l := range m.links { // only after a panic are there any
		m.unlink(l, netplay.ErrDropped)
	}
	if m.recording.err != nil {
		m.log.Error("recording is not whole", "error", m.recording.err.Error())
	}
	if m.abandoned {
		m.log.Info("match is left to another server", "tick", m.status.Tick)
	} else {
		m.log.Info("match is finished", "tick", m.status.Tick, "hash", m.status.Hash.String(), "desyncs", m.status.Desyncs, "replay", m.recording.path)
	}
	m.server.metrics.matches.Dec()
	close(m.done)
	m.touch()
	m.expiry = time.AfterFunc(resultTime, func() { m.server.remove(m) })
}

func (m *Match) reportDesync(d netplay.Desync) {
	path, err := m.recording.keepBundle(d)
	m.log.Warn("desync", "tick", d.Tick, "seat", d.Seat, "decided_by", d.DecidedBy, "detail", d.String(), "bundle", path)
	if err != nil {
		m.log.Error("evidence is lost", "error", err.Error())
	}
}
