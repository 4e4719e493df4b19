package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

const (
	defaultWindow  = 8
	maxWindow      = 64 // and the most input delay that can be asked for
	defaultCatchUp = 4
)

// A ClientConfig sets a client up. Only Open is needed.
type ClientConfig struct {
	// Open sets up a simulation of the game that the relay names, as
	// Game.Reopen does.
	Open func(game string, config sim.Config) (*sim.Simulation, error)
	// Begin is called before the first tick of each run, to give it its layers
	// and its pilot.
	Begin func(*Run) error

	// Window is the most ticks that a rollback client predicts. The default is 8.
	// What the round trip takes beyond it becomes input delay.
	Window int
	// Delay is the least input delay, in ticks. More makes rollbacks shallower.
	Delay int
	// AlwaysRollBack rolls back also where a prediction was right. It is for tests,
	// since every tick is then stepped again after a restore.
	AlwaysRollBack bool
	// CatchUp is the most ticks by which one Update advances. The default is 4.
	CatchUp int
	// Timeout is how long the relay may be silent. The default is 10 seconds.
	Timeout time.Duration
}

// A Client is one player or spectator. Connect it, hand it each packet as it
// arrives, and call Update once a frame; after any call, send what is outgoing.
type Client struct {
	config ClientConfig
	now    time.Duration
	err    error

	link   link
	stage  stage
	ending *bye // once the match is finished
	sync   timeSync
	clock  clock // Joining until the relay has sent one

	match  Match    // its header is nil until the first welcome
	seat   sim.Seat // the first of its seats
	names  []string
	first  *sim.Simulation // set up at the welcome, until a run takes it
	run    *Run            // nil before the first, and in the authoritative mode
	screen screen

	fallbacks []string

	controls controls
	caughtUp bool
	due      sim.Tick // as of the latest update
	reported sim.Tick // the first tick whose hash has not been sent
	reportAt time.Duration
	claimed  bool
	status   ClientStatus
}

// ClientStatus is how a client and its connection are doing, for a display.
type ClientStatus struct {
	Phase Phase
	Seat  sim.Seat // 0 for a spectator
	// Tick is how many confirmed ticks are stepped, and Hash is the state's then. In
	// the authoritative mode, Tick is the scene's and Hash is 0.
	Tick sim.Tick
	Hash ecs.Hash
	// Lost says why the latest link ended, if one has.
	Lost error

	RoundTrip, Jitter time.Duration
	Loss              float64       // the share of datagrams, in the worse direction
	Delay             time.Duration // from taking an input to stepping it
	Queued            int           // how many confirmed ticks have come, and wait for their time
	Predicted         int           // how many ticks the shown state is beyond the confirmed

	Rollbacks int
	Depth     int // of the latest rollback, in ticks
	Stalls    int // ticks that were due, and had to wait for the network
	Snapshots int // that it has loaded, to join or to be repaired

	// CommandDelay is the longest that a command took, from being sent to being confirmed.
	CommandDelay time.Duration
	// RefusedCommands counts those that met [ErrTooManyCommands], a pilot's too.
	RefusedCommands int

	BytesSent, BytesReceived int64 // of payload
}

// NewClient returns a client that is Lost until it is connected.
func NewClient(config ClientConfig) (*Client, error) {
	switch {
	case config.Open == nil:
		return nil, errors.New("netplay: a client needs an Open function")
	case min(config.Window, config.Delay) < 0 || max(config.Window, config.Delay) > maxWindow:
		return nil, fmt.Errorf("the window is %d and the delay %d, but each must be from 0 to %d ticks", config.Window, config.Delay, maxWindow)
	case config.CatchUp < 0 || config.Timeout < 0:
		return nil, errors.New("netplay: a client's CatchUp and Timeout cannot be negative")
	}
	config.Window, config.CatchUp = cmp.Or(config.Window, defaultWindow), cmp.Or(config.CatchUp, defaultCatchUp)
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	return &Client{config: config, clock: clock{phase: Joining}}, nil
}

// Connect begins on a new link to the relay. After a lost one, the client takes
// up where it was, and no command of its own is lost or doubled.
func (c *Client) Connect(now time.Duration, t Transport) {
	if c.err != nil || c.ending != nil {
		return
	}
	c.now, c.stage, c.caughtUp = now, stageGreeting, false
	c.link = link{transport: t, heard: now, beat: now - heartbeat}
	c.sync = timeSync{updated: now, awake: now, frame: c.sync.frame, input: c.sync.input, play: c.sync.play}
	c.controls.restart()
	greeting := hello{version: protocolVersion}
	if c.match.Header == nil {
		greeting.wants = wantsHeader
	}
	c.link.send(&greeting)
}

// Disconnect says that the link broke. The client is Lost.
func (c *Client) Disconnect(cause error) {
	if c.stage != stageGone {
		c.stage, c.caughtUp, c.link, c.status.Lost = stageGone, false, link{}, cause
	}
}

// Close leaves the match and ends the run. Send what is outgoing afterwards.
func (c *Client) Close() error {
	if c.err != nil {
		return nil
	}
	err := c.endRun()
	c.fail(errors.New("the client is closed"))
	return err
}

// fail ends the client for good, and tells the relay why.
func (c *Client) fail(err error) {
	if err == nil || c.err != nil {
		return
	}
	if c.stage != stageGone {
		c.reportHashes()
		c.link.send(&bye{why: partingDropped, text: err.Error()})
	}
	c.stage, c.err = stageGone, err
	if failed := c.endRun(); failed != nil {
		c.err = errors.Join(err, failed)
	}
}

// Outgoing returns the packets to send, which are good until the next call.
func (c *Client) Outgoing() []Packet {
	packets := c.link.take()
	for _, p := range packets {
		c.status.BytesSent += int64(len(p.Data))
	}
	return packets
}

// Update steps the ticks that are due and prepares what is to be sent. While the
// frame is Behind, a caller with time to spare may call it again at once. Its
// status is Ended when the match is finished, and an error is final.
func (c *Client) Update(now time.Duration) (sim.Frame, error) {
	c.sync.noteUpdate(now)
	if c.now = now; c.stage != stageGone && now-c.link.heard > c.config.Timeout {
		c.Disconnect(fmt.Errorf("%w: nothing came from the relay for %v", ErrDropped, c.config.Timeout))
	}
	frame := sim.Frame{Status: sim.Stalled, Blend: fixed.Int(1)}
	if c.run != nil {
		c.run.Layers.BeginFrame()
	}
	switch {
	case c.err != nil:
	case c.match.Mode == Authoritative:
		frame = c.watch()
	case c.run != nil && !c.run.ended:
		frame = c.play()
	}
	if c.stage != stageGone {
		c.sendDatagram()
	}
	if c.finish(); c.err != nil || c.finished() {
		frame.Status = sim.Ended
	}
	return frame, c.err
}

// play is one frame of a run.
func (c *Client) play() sim.Frame {
	rate, run := c.match.Header.Rate, c.run
	c.steer(run.window)
	c.sampleInputs()

	due := max(c.due, c.clock.due(rate, c.now+c.sync.play))
	if c.clock.phase != Playing || !c.caughtUp {
		due = c.clock.due(rate, c.now+c.sync.play)
	}
	if !c.sync.settled() && c.clock.phase == Playing {
		due = run.received() // the relay's time is not known yet
	}
	frame, err := run.advance(due, c.clock.phase != Playing, c.config.CatchUp)
	c.fail(err)

	if frame.Status == sim.Stalled && c.caughtUp && c.clock.phase == Playing && !run.Sim.Over() {
		c.status.Stalls += int(min(due-c.due, due-run.Sim.Tick()))
	}
	if c.due = due; c.stage == stageLive && c.sync.settled() && (due-run.Sim.Tick() <= 1 || run.Sim.Over()) {
		c.caughtUp = true
	}
	if frame.Blend = fixed.Int(1); c.clock.phase == Playing && run.Sim.Tick() == due {
		frame.Blend = c.blend(due)
	}
	c.report()
	return frame
}

// steer sets the clocks for a window of prediction.
func (c *Client) steer(window sim.Tick) {
	rate := c.match.Header.Rate
	allowed := leeway{rate.Duration(1), rate.Duration(window), rate.Duration(sim.Tick(c.config.Delay))}
	c.sync.steer(c.now, allowed, c.link.arrivals.loss, c.caughtUp && c.clock.phase == Playing)
}

// blend returns how far the play clock has come since the state at a tick was due.
func (c *Client) blend(tick sim.Tick) fixed.Num {
	rate := c.match.Header.Rate
	if tick <= c.clock.tick {
		return fixed.Int(1)
	}
	since := c.now + c.sync.play - c.clock.closes(rate, tick-1)
	return fixed.Ratio(int64(min(max(since, 0), rate.Duration(1))), int64(rate.Duration(1)))
}

// Fallbacks returns where the match may go on if its relay fails, as given to [Relay.SetFallbacks].
func (c *Client) Fallbacks() []string { return c.fallbacks }

// Silence returns how long nothing has come from the relay, as of the latest Update.
func (c *Client) Silence() time.Duration { return c.now - c.link.heard }

// report sends hashes a few at a time, and claims at the end.
func (c *Client) report() {
	if c.stage != stageLive {
		return
	}
	s := c.run.Confirmed
	atEnd := c.clock.phase == Ending && s.Tick() == c.clock.tick
	if c.now >= c.reportAt || atEnd || s.Over() {
		c.reportHashes()
	}
	if atEnd && !c.claimed {
		c.claimed = true
		c.sendClaims()
	}
}

func (c *Client) finished() bool {
	return c.ending != nil && (c.run == nil || c.run.ended) && len(c.screen.waiting) == 0
}

// ErrBehind ends a client that had not got the last ticks when the relay finished the
// match. Its state is sound as far as it goes.
var ErrBehind = errors.New("the match was finished before this client had caught up")

// finish ends the run of a finished match, once it has been stepped to the end.
func (c *Client) finish() {
	if c.ending == nil || c.err != nil || c.match.Mode == Authoritative {
		return
	}
	run, end := c.run, c.clock.tick
	switch {
	case run == nil || !run.Confirmed.Over() && (c.clock.phase != Ending || run.received() < end):
		// A client that was still connecting has not heard where the match ends.
		c.fail(ErrBehind)
	case run.ended || run.Confirmed.Tick() < end && !run.Confirmed.Over():
	case c.ending.hash != 0 && c.ending.hash != run.Confirmed.Hash():
		c.fail(fmt.Errorf("the match ended on the hash %s, but this client has %s", c.ending.hash, run.Confirmed.Hash()))
	default:
		c.fail(c.endRun())
	}
}

// Status returns how the client and its connection are doing.
func (c *Client) Status() ClientStatus {
	s := c.status
	s.Phase, s.Seat = c.phase(), c.seat
	s.RoundTrip, s.Jitter = c.sync.roundTrip(), c.sync.up.deviation+c.sync.down.deviation
	s.Loss = float64(max(c.sync.upLoss, c.link.arrivals.loss)) / float64(whole)
	if run := c.run; run != nil {
		s.Tick, s.Hash, s.Delay = run.Confirmed.Tick(), run.hash, c.sync.input-c.sync.play
		s.Queued, s.Predicted = len(run.turns), int(run.Sim.Tick()-run.Confirmed.Tick())
	} else if c.screen.scene != nil {
		s.Tick, s.Delay, s.Queued = c.screen.tick(), c.sync.input-c.sync.play, int(c.screen.received-c.screen.tick())
	}
	return s
}

func (c *Client) phase() Phase {
	switch {
	case c.err != nil || c.finished():
		return Finished
	case c.ending != nil:
		return Ending
	case c.stage == stageGone:
		return Lost
	case c.stage == stageLive || c.stage == stageAwaiting && c.clock.phase == Waiting:
		return c.clock.phase
	}
	return Joining
}
