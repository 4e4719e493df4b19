package host

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	// sharedCatchUp is the most ticks in one update of the client.
	sharedCatchUp = 4
	// sharedBudget is how long it catches up before packets and inputs get a turn.
	sharedBudget = 12 * time.Millisecond
	// longestSilence is how long a link with datagrams may bring nothing.
	longestSilence = 2 * time.Second
	// lineInterval is how often the page hears of the line while its phase stays.
	lineInterval = 500 * time.Millisecond
)

// A line leads to a match's relay. Its owner tells the [shared] what comes of it.
type line interface {
	// dial drops the socket that there is, and tries for a new one until it is refused.
	dial()
	send(netplay.Packet)
	hangUp()
}

// A shared is this host's part in a match with others. It runs from the waiting
// room on, and is the driver of the match once there is one to show.
type shared struct {
	host   *Host
	client *netplay.Client
	line   line
	born   time.Time

	datagrams bool          // its link has them
	quiet     time.Duration // for which it has run and received nothing
	advanced  time.Duration

	dialling bool
	entering bool // it has not played since its latest link was made
	closed   bool

	match  *Match // nil until the first run
	tape   *tape  // of the latest run
	frame  sim.Frame
	told   lineState
	toldAt time.Duration

	players []*localPlayer
	updated time.Duration // when the client last was
}

// A localPlayer is one of those at the page.
type localPlayer struct {
	*Controls
	seat        sim.Seat
	latest      []byte // the input of the latest press, while it holds
	latestUntil time.Duration
}

// A lineState is the body of "line".
type lineState struct {
	Phase       string `json:"phase"`
	RoundTripMS int64  `json:"round_trip_ms"`
	BehindMS    int64  `json:"behind_ms"`
	Rollbacks   int    `json:"rollbacks"`
}

// share begins to take part in a match, in place of whatever the host was doing.
func (h *Host) share(l line) (_ *shared, err error) {
	h.Close()
	s := &shared{host: h, line: l, born: time.Now()}
	if s.client, err = netplay.NewClient(netplay.ClientConfig{Open: s.open, Begin: s.begin, CatchUp: sharedCatchUp}); err != nil {
		return nil, err
	}
	h.shared = s
	return s, nil
}

func (s *shared) now() time.Duration { return time.Since(s.born) }

func (s *shared) open(name string, config sim.Config) (*sim.Simulation, error) {
	game, err := s.host.Game(name)
	if err != nil {
		return nil, err
	}
	return game.Reopen(config)
}

func (s *shared) connect(t netplay.Transport) {
	s.dialling, s.entering, s.datagrams, s.quiet = false, true, t == netplay.Datagrams, 0
	s.client.Connect(s.now(), t)
	s.flush()
}

// receive may set the game up, or load a snapshot.
func (s *shared) receive(packet []byte) {
	s.quiet = 0
	s.attempt(func() error {
		s.client.Receive(s.now(), packet)
		return nil
	})
}

// attempt runs the game's own code, and leaves the match if that fails.
func (s *shared) attempt(work func() error) {
	if err := Guard(work); err != nil {
		s.leave(err)
	}
	s.flush()
}

func (s *shared) flush() {
	for _, packet := range s.client.Outgoing() {
		s.line.send(packet)
	}
}

// begin shows a run, and records it. One after the first takes over the page's
// match, which so keeps its camera and panels.
func (s *shared) begin(run *netplay.Run) error {
	game, err := s.host.Game(run.Sim.Game())
	if err != nil {
		return err
	}
	stage, err := player.NewStage(game.View, run, run.Seat, func() bool { return s.frame.Behind > sharedCatchUp })
	if err != nil {
		return err
	}
	if err := s.record(run); err != nil {
		return err
	}
	if s.match != nil {
		s.host.replaceState(run.Confirmed, stage)
		if !s.entering {
			s.host.Send("problem", fmt.Sprintf("Your game had drifted from the others', and was repaired at tick %d.", run.Confirmed.Tick()))
		}
		return nil
	}
	m := &Match{Kind: "shared", Game: game, Sim: run.Confirmed, Stage: stage, Driver: s, Shared: true, Guests: map[sim.Seat]*Controls{}}
	for _, seat := range run.Seats {
		p := &localPlayer{seat: seat}
		if p.Controls, err = NewControls(game, run.Sim); err != nil {
			return err
		}
		p.forward = func(input []byte, press bool) error { return s.takeInput(p, input, press) }
		if s.players = append(s.players, p); seat == run.Seat {
			m.Controls = p.Controls
		} else {
			m.Guests[seat], m.guests = p.Controls, append(m.guests, int(seat))
		}
	}
	s.match = m
	s.host.Begin(m)
	return nil
}

// replaceState has the match go on in another simulation, from a full update.
func (h *Host) replaceState(s *sim.Simulation, stage *view.Stage) {
	m := h.match
	m.Sim, m.Stage, m.encoder, m.sent = s, stage, view.NewEncoder(stage), sceneMark{tick: -1}
}

func (s *shared) record(run *netplay.Run) error {
	header, err := run.Header()
	if err != nil {
		return err
	}
	s.tape = &tape{}
	recorder, err := replay.NewRecorder(s.tape, run.Confirmed, header)
	if err == nil {
		run.Layers.Record, run.End = append(run.Layers.Record, recorder.Record), recorder.Close
	}
	return err
}

// advance runs the ticks that are due, and looks after the line.
func (s *shared) advance() {
	s.watchSilence()
	s.attempt(s.play)
	switch status := s.client.Status(); {
	case s.closed:
	case s.frame.Status == sim.Ended:
		s.tell(status)
		s.leave(nil)
	case status.Phase == netplay.Lost && !s.dialling:
		s.dialling = true
		s.line.dial()
	default:
		s.entering = s.entering && (status.Phase == netplay.Joining || status.Phase == netplay.Lost)
		s.tell(status)
	}
}

// watchSilence gives a QUIC connection up early, since a killed server does not close
// it. Time in which this host was frozen does not count, as packets may be waiting.
func (s *shared) watchSilence() {
	now := s.now()
	s.quiet, s.advanced = s.quiet+min(now-s.advanced, 2*longestWait), now
	if s.datagrams && s.quiet > longestSilence {
		s.client.Disconnect(fmt.Errorf("nothing came from the server for %v", longestSilence))
	}
}

func (s *shared) play() (err error) {
	start := s.now()
	for _, p := range s.players {
		s.takeControls(p)
	}
	s.updated = start
	for more := true; more; more = err == nil && s.frame.Behind > 0 && s.now()-start < sharedBudget {
		s.frame, err = s.client.Update(s.now())
	}
	if s.match != nil && s.match.Stage.Skimming && s.frame.Behind == 0 && err == nil { // no tick followed after all
		return s.host.stopSkimming()
	}
	return err
}

// takeInput hands the client each input as it comes, so that it counts every press.
// The other fields of a press, such as a stick or an aim, hold for one tick.
func (s *shared) takeInput(p *localPlayer, input []byte, press bool) error {
	if press {
		p.latest, p.latestUntil = bytes.Clone(input), s.now()+s.match.Sim.Rate().Duration(1)
	} else if p.latest != nil {
		for _, at := range p.buttons {
			p.latest[at] = input[at]
		}
		input = p.latest
	}
	return s.client.InputFor(p.seat, p.binding.Value("", input))
}

// takeControls hands the client a player's commands, and ends a press that a tick has had.
func (s *shared) takeControls(p *localPlayer) {
	_, commands := p.take()
	var err error
	if p.latest != nil && s.updated >= p.latestUntil {
		p.latest = nil
		err = s.takeInput(p, p.held, false)
	}
	for _, command := range commands {
		err = errors.Join(s.client.CommandFor(p.seat, p.binding.Value(command.Kind, command.Data)), err)
	}
	if err != nil && s.client.Status().Phase != netplay.Finished {
		s.host.Send("problem", err.Error())
	}
}

func (s *shared) tell(status netplay.ClientStatus) {
	state := lineState{Phase: status.Phase.String(), RoundTripMS: status.RoundTrip.Milliseconds(), Rollbacks: status.Rollbacks}
	if s.match != nil {
		state.BehindMS = s.match.Sim.Rate().Duration(sim.Tick(s.frame.Behind)).Milliseconds()
	}
	if now := s.now(); state.Phase != s.told.Phase || state != s.told && now-s.toldAt >= lineInterval {
		s.told, s.toldAt = state, now
		s.host.Send("line", state)
	}
}

// leave ends this host's part. The cause is nil if nothing went wrong.
func (s *shared) leave(cause error) {
	switch {
	case s.closed:
	case s.match != nil:
		s.host.End(cause)
	default:
		_, _ = s.Close() // there was no run to fail
		if cause != nil {
			s.host.Send("parted", cause.Error())
		}
	}
}

// Update only reports, since the client runs before and between matches too.
func (s *shared) Update(time.Duration) (sim.Frame, error) { return s.frame, nil }

// Close hangs up. The seat's token still leads back.
func (s *shared) Close() (*Recording, error) {
	s.closed, s.host.shared = true, nil
	defer s.line.hangUp()
	err := s.client.Close()
	if s.flush(); s.tape == nil {
		return nil, err
	}
	s.tape.Lock()
	defer s.tape.Unlock()
	return &Recording{Data: s.tape.kept}, err
}
