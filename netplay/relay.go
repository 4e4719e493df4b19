package netplay

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A RelayConfig sets a relay up. Its zero value works.
type RelayConfig struct {
	// Record, if not nil, gets the match as a replay.
	Record io.Writer
	// Referee, if not nil, sets up a simulation that the relay steps itself. Its
	// hashes overrule every client's, and it gives the snapshots.
	// The authoritative mode needs one.
	Referee replay.Opener
	// Arbiter is a Referee that is set up only once hashes differ, or an autopilot needs
	// it. If it fails, OnNoReferee hears why, and the players' votes decide.
	Arbiter     replay.Opener
	OnNoReferee func(error)
	// View is the game's, for the authoritative mode.
	View *view.View
	// Autopilot returns the provider that plays a seat, for [Relay.SetAutopilot].
	Autopilot func(*sim.Simulation, sim.Seat) sim.Provider
	// Journal has the relay hold each tick back until its owner has stored it, so that the
	// match can be restored. See [Relay.Unstored] and [Relay.Restore].
	Journal bool
	// OnDesync hears of each client whose hash differed, once the evidence is in.
	OnDesync func(Desync)
	// Ticks, if not 0, is where the match ends unless the game does before.
	Ticks sim.Tick
	// Timeout is how long a client may be silent. The default is 10 seconds.
	Timeout time.Duration
	// SnapshotAfter is how far behind a client may be when it connects, and still step
	// the ticks that it missed. Otherwise it gets a snapshot. The default is 10 seconds.
	SnapshotAfter time.Duration
	// MaxSnapshot is the most bytes of one compressed snapshot, or of one side's
	// evidence. The default is 16 MiB, and the limit 64 MiB.
	MaxSnapshot int
}

// A Relay runs one match. Connect a [Peer] for each client, call Update at the
// times it asks for, and after any call send what the peers have for you.
type Relay struct {
	config RelayConfig
	match  Match
	header []byte // as clients get it
	now    time.Duration

	peers []*Peer  // in the order they came
	seats []seat   // by seat less one
	names []string // of their players

	clock   clock
	started bool
	paused  bool          // by the host
	since   time.Duration // when it was started, and later when it began to end
	history history

	agreed    sim.Tick // the first tick that has no verdict yet
	inquiries []*inquiry
	handover  handover
	journal   journal
	announced sim.Tick // the first tick that was not released at the latest update
	fallbacks fallbacks
	recording recording
	status    RelayStatus
	refereeing

	// In the authoritative mode.
	types   []*plain.Type
	stages  []*seatStage
	aliases aliases
}

// RelayStatus is how a match stands.
type RelayStatus struct {
	Phase Phase
	// Tick is how many ticks are closed, or at last where the match ended.
	Tick sim.Tick
	// Hash and Claims are the agreed ones of a finished match, if there are any.
	Hash   ecs.Hash
	Claims *replay.Claims

	Desyncs, Repairs int
	// Inputs counts those that were due, and Filled those that came too late.
	Inputs, Filled int64
	// Held is how many bytes of ticks and snapshots the relay holds.
	Held int
	// Simulated is about how many bytes the referee's state has, or 0 without one.
	Simulated int
	// Err says why the recording or the referee stopped, if one did.
	Err error
}

// NewRelay returns a relay that waits for [Relay.Start].
func NewRelay(m *Match, config RelayConfig) (*Relay, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	config.MaxSnapshot = min(cmp.Or(config.MaxSnapshot, defaultSnapshot), maxLongBytes)
	start := m.Header.Start
	r := &Relay{
		config: config, match: *m, seats: make([]seat, m.Seats), names: make([]string, m.Seats),
		clock: clock{tick: start}, history: history{first: start}, agreed: start, journal: journal{stored: progress{start, start}},
	}
	unpressed := m.buttons()
	for i := range r.seats {
		r.seats[i].buttons = slices.Clone(unpressed)
	}
	if err := r.prepare(); err != nil {
		return nil, err
	}
	return r, nil
}

// prepare makes all that follows from the header.
func (r *Relay) prepare() error {
	h := r.match.Header
	r.handover.base = base{tick: h.Start, encoded: encode(&snapshot{tick: h.Start, hash: h.Hash})}
	if r.match.Mode == Authoritative {
		return r.prepareAudience()
	}
	return r.prepareHeader()
}

func (r *Relay) prepareHeader() error {
	var header bytes.Buffer
	if _, err := replay.NewWriter(&header, r.match.Header); err != nil {
		return err
	}
	if r.header = header.Bytes(); header.Len() > r.config.MaxSnapshot {
		return fmt.Errorf("the match's assets and first state take %d bytes, but the limit of a snapshot is %d", header.Len(), r.config.MaxSnapshot)
	}
	return nil
}

// Start begins the match. The clock runs once the connected players are ready,
// or after 10 seconds once one is. Any other can join later.
func (r *Relay) Start() {
	if !r.started {
		r.started, r.since = true, r.now
	}
}

// SetPaused stops the clock before the next tick, or lets it run again.
func (r *Relay) SetPaused(paused bool) { r.paused = paused }

// SetFallbacks tells the clients where the match may go on if this relay fails. They
// get the first 16 places, each of at most 1,024 bytes.
func (r *Relay) SetFallbacks(places []string) {
	if places = places[:min(len(places), maxFallbacks)]; !slices.Equal(places, r.fallbacks.places) {
		r.fallbacks.places = slices.Clone(places)
		r.broadcast(&r.fallbacks)
	}
}

// Status returns how the match stands.
func (r *Relay) Status() RelayStatus {
	s := r.status
	s.Phase, s.Tick, s.Held = r.clock.phase, r.limit(), r.history.bytes+len(r.handover.base.encoded)
	return s
}

// Update does all that is due, and returns the time at which to call it again.
func (r *Relay) Update(now time.Duration) time.Duration {
	if r.now = now; r.clock.phase == Finished {
		return now + heartbeat
	}
	r.dropFailingPeers()
	r.setClock()
	r.closeTicks()
	r.runReferee(refereeCatchUp)
	r.judge()
	r.concludeInquiries()
	r.handOver()
	r.forget()
	r.sendTurns()
	r.flushRecording()
	r.finishIfDone()
	if r.refereeIsBehind() {
		return now + time.Millisecond
	}
	if r.clock.phase == Playing {
		return min(r.clock.closes(r.rate(), r.history.end()), now+heartbeat)
	}
	return now + heartbeat
}

func (r *Relay) rate() sim.Rate { return r.match.Header.Rate }

func (r *Relay) ticksIn(d time.Duration) sim.Tick { return ticksIn(r.rate(), d) }

// limit returns the tick after the last that counts. The clock runs on for a
// moment after a game is over, and those ticks do not.
func (r *Relay) limit() sim.Tick {
	if r.clock.phase >= Ending {
		return r.clock.tick
	}
	return r.history.end()
}

// setClock starts and stops the clock.
func (r *Relay) setClock() {
	playing := !r.waitsForStore() && slices.ContainsFunc(r.peers, (*Peer).plays) && !r.waitsForReturns()
	switch phase := r.clock.phase; {
	case phase == Playing && (r.paused || !playing):
		r.announce(clock{phase: Paused, tick: r.history.end()})
	case phase == Playing && r.now-r.clock.closes(r.rate(), r.history.end()) > maxOversleep:
		r.announce(clock{Playing, r.history.end(), r.now})
	case r.paused || !playing:
	case phase == Waiting && r.gathered():
		reported := r.referee == nil
		r.note(entryBegin, func(c *codec) { c.flag(&reported) })
		r.beginRecording(reported)
		fallthrough
	case phase == Paused:
		r.announce(clock{Playing, r.history.end(), r.now + countdown})
	}
}

func (r *Relay) gathered() bool {
	loading := func(p *Peer) bool { return p.Seat() != 0 && !p.plays() }
	return r.now-r.since >= gatherPatience || !slices.ContainsFunc(r.peers, loading)
}

func (r *Relay) announce(c clock) {
	r.clock = c
	r.broadcast(&c)
}

func (r *Relay) broadcast(m message) {
	for _, p := range r.peers {
		if p.stage > stageSettingUp {
			p.link.send(m)
		}
	}
}

// closeTicks confirms the ticks that are due.
func (r *Relay) closeTicks() {
	for due := r.clock.due(r.rate(), r.now); r.history.end() < due && r.clock.phase == Playing; {
		turn := encodeTurn(r.gatherTick(), &r.match)
		r.history.add(turn)
		r.note(entryTurn, func(c *codec) { c.bytes(&turn, MaxRelayPacket) })
		if r.history.end() == r.config.Ticks {
			r.End()
		}
	}
}

// forget drops the ticks that nobody needs, and then any beyond the limit.
func (r *Relay) forget() {
	keep := min(r.agreed, r.handover.oldestNeeded(r.agreed))
	for _, p := range r.peers {
		if p.stage >= stageLoading {
			keep = min(keep, p.checked)
		}
	}
	done := r.agreed
	if r.referee != nil {
		done = min(done, r.referee.sim.Tick())
	}
	for h := &r.history; h.first < done && (h.first < keep || h.bytes > maxHistoryBytes); {
		h.dropOldest()
	}
	if r.referee != nil {
		r.referee.trail.Release(r.compared())
	}
}
