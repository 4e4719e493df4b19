package netplay

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// Receive takes a packet from the relay, with the time at which it arrived, and
// keeps none of its bytes. What goes wrong is the next Update's error.
func (c *Client) Receive(arrived time.Duration, packet []byte) {
	if c.stage == stageGone {
		return
	}
	c.status.BytesReceived += int64(len(packet))
	m, err := c.link.receive(arrived, packet, 0, maxLongBytes+maxTextBytes)
	if m != nil {
		err = c.handle(arrived, m)
	}
	c.fail(err)
}

func (c *Client) handle(arrived time.Duration, m message) error {
	switch m := m.(type) {
	case *pulse:
		return c.takePulse(arrived, m)
	case *bye:
		return c.takeBye(m)
	case *welcome:
		if c.stage == stageGreeting {
			return c.takeWelcome(m)
		}
	}
	if c.stage < stageAwaiting {
		return errUnexpected(m)
	}
	switch m := m.(type) {
	case *name:
		if m.seat >= 1 && int(m.seat) <= len(c.names) {
			c.names[m.seat-1] = m.text
			return nil
		}
	case *clock:
		c.clock, c.claimed = *m, false
		return nil
	case *fallbacks:
		c.fallbacks = m.places
		return nil
	case *revision:
		c.takeRevision(m)
		return nil
	case *proceed:
		if c.stage == stageAwaiting {
			return c.proceed(m)
		}
	case *scene:
		return c.takeScene(m)
	case *snapshot:
		if c.match.Mode != Authoritative {
			return c.takeSnapshot(m)
		}
	case *turns:
		return c.takeTurns(m)
	case *askSnapshot, *askTestimony:
		if c.run != nil && len(c.link.long) <= maxBundles {
			c.answer(m)
			return nil
		}
	}
	return errUnexpected(m)
}

func (c *Client) takePulse(arrived time.Duration, m *pulse) error {
	if c.link.arrivals.note(m.serial) {
		c.sync.notePulse(arrived, m, c.link.serial)
		c.controls.noteEcho(m.echo, c.link.serial)
		if c.stage == stageLive && c.run != nil {
			c.run.trail.Release(min(m.compared, c.reported))
		}
	}
	return c.takeTurns(&m.turns)
}

// takeTurns queues those that come next. Any that are early will come again.
func (c *Client) takeTurns(m *turns) error {
	if c.run == nil || c.stage < stageAwaiting {
		return nil
	}
	for i, encoded := range m.encoded {
		index := m.first + sim.Tick(i)
		if index != c.run.received() {
			continue
		}
		tick, err := decodeTurn(index, bytes.Clone(encoded), &c.match)
		switch {
		case err != nil:
			return fmt.Errorf("tick %d from the relay is malformed: %w", index, err)
		case len(c.run.turns) >= 2*maxTurnsAhead:
			return errors.New("the relay sends more ticks than were asked for")
		}
		c.run.turns = append(c.run.turns, tick)
	}
	return nil
}

func (c *Client) takeBye(m *bye) error {
	c.Disconnect(m.why.err(m.text))
	switch m.why {
	case partingFinished:
		c.ending, c.status.Lost = m, nil
	case partingRefused, partingOutdated:
		return c.status.Lost
	}
	return nil
}

func (c *Client) takeWelcome(m *welcome) error {
	if c.match.Header == nil {
		if err := c.setUp(m); err != nil {
			return err
		}
	}
	same := func(p *player, s standing) bool { return p.seat == s.seat && len(p.buttons) == len(s.changes) }
	if !slices.EqualFunc(c.controls.players, m.seats, same) {
		return fmt.Errorf("the client had the seats %v, but is now given others", c.Seats())
	}
	has := ready{c.match.Header.Start, c.match.Header.Start}
	if c.run != nil {
		has.tick = c.run.Confirmed.Tick()
		has.oldest = has.tick - sim.Tick(len(c.run.trail.Since(0)))
	}
	c.stage = stageAwaiting
	c.link.send(&has)
	for i, p := range c.controls.players {
		p.buttons.rewind(m.seats[i].changes, p.held)
		p.resend(&c.link, m.seats[i].commands)
	}
	return c.performHeld()
}

// setUp opens the game, or says by name how this build differs from the match's.
func (c *Client) setUp(m *welcome) error {
	file, err := replay.NewReader(bytes.NewReader(m.header))
	if err != nil {
		return fmt.Errorf("the match's header cannot be read: %w", err)
	}
	match := Match{Header: file.Header, Mode: modes[m.mode]}
	if match.Mode == Authoritative {
		return c.setUpScreen(match, m)
	}
	s, err := match.Header.Open(c.opener(match.Header))
	if err != nil {
		return fmt.Errorf("%w, so it cannot play the match; update it to the server's version. The match says: %w", ErrOutdated, err)
	}
	match.Seats, match.InputSize, c.first = s.Seats(), inputSize(s), s
	return c.takeSeats(match, m.seats, namesOf(typesOf(s, match.Header)))
}

// takeSeats is the end of setting up. Types are the names of the game's Go types.
func (c *Client) takeSeats(match Match, seats []standing, types []string) error {
	if err := match.check(); err != nil {
		return err
	}
	for _, s := range slices.Backward(seats) {
		if s.seat < 1 || int(s.seat) > match.Seats {
			return fmt.Errorf("the relay gives seat %d, but the game has %d", s.seat, match.Seats)
		}
		p := &player{seat: s.seat, held: make([]byte, match.InputSize), buttons: match.buttons(), commandQueue: commandQueue{first: s.commands}}
		c.seat, c.controls.players = s.seat, slices.Insert(c.controls.players, 0, p)
	}
	c.match, c.names = match, make([]string, match.Seats)
	c.controls.forms = forms{match.Header, types, map[reflect.Type]*plain.Type{}}
	return nil
}

func (c *Client) opener(h *replay.Header) replay.Opener {
	return func(config sim.Config) (*sim.Simulation, error) { return c.config.Open(h.Game, config) }
}

// open returns a simulation in the state that the match began with.
func (c *Client) open() (*sim.Simulation, error) {
	if s := c.first; s != nil {
		c.first = nil
		return s, nil
	}
	return c.match.Header.Open(c.opener(c.match.Header))
}

func (c *Client) proceed(m *proceed) error {
	if c.run == nil && c.match.Mode != Authoritative {
		s, err := c.open()
		if err == nil {
			err = c.beginRun(s)
		}
		if err != nil {
			return err
		}
	}
	c.stage, c.reported, c.claimed = stageLive, m.report, false
	return nil
}

// takeSnapshot begins a new run, if the snapshot has the agreed hash. It goes
// into a new simulation, which also leaves behind any cache that was at fault.
func (c *Client) takeSnapshot(m *snapshot) error {
	s, err := c.open()
	if err != nil {
		return err
	}
	if !load(s, m) {
		c.link.send(&loaded{false})
		return nil
	}
	for _, p := range c.controls.players {
		if p.next = 0; int(p.seat) <= len(m.commands) {
			p.reach(m.commands[p.seat-1])
		}
	}
	if err := c.beginRun(s); err != nil {
		return err
	}
	c.link.send(&loaded{true})
	c.stage, c.reported, c.claimed = stageLive, m.tick, false
	c.status.Snapshots++
	return nil
}

func load(s *sim.Simulation, m *snapshot) bool {
	if len(m.packed) > 0 {
		state, err := chunk.Decompress(m.packed, m.size)
		if err != nil || s.UnmarshalBinary(state) != nil {
			return false
		}
	}
	return s.Tick() == m.tick && s.Hash() == m.hash
}

// answer sends what is asked for, or an empty one if that is over the limit.
func (c *Client) answer(question message) {
	var full, empty message
	var limit int
	switch m := question.(type) {
	case *askTestimony:
		t := c.run.testify(m.tick, c.seat)
		full, empty, limit = t, &testimony{tick: m.tick, repeats: t.repeats}, m.limit
	case *askSnapshot:
		full, empty, limit = c.run.snapshot(), &snapshot{}, m.limit
	}
	encoded := encode(full)
	if len(encoded) > limit {
		encoded = encode(empty)
	}
	c.reportHashes()
	c.link.sendLong(encoded)
}

func (c *Client) reportHashes() {
	if c.stage != stageLive || c.run == nil {
		return
	}
	s := c.run.Confirmed
	for ticks := c.run.trail.Since(c.reported); len(ticks) > 0; {
		m := hashes{values: make([]ecs.Hash, min(len(ticks), maxHashesAtOnce))}
		for i := range m.values {
			m.values[i] = ticks[i].Hash
		}
		ticks = ticks[len(m.values):]
		m.over = len(ticks) == 0 && s.Over()
		c.link.send(&m)
		c.reported, c.reportAt = s.Tick(), c.now+heartbeat
	}
}

func (c *Client) sendClaims() {
	m := (*claims)(replay.NewClaims(c.run.Confirmed))
	if len(encode(m)) > maxClaimBytes {
		m.Statistics = nil
	}
	c.link.send(m)
}
