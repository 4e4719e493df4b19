package netplay

import (
	"bytes"
	"fmt"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A screen is what a client of an authoritative match has in place of a run.
type screen struct {
	decoder  view.Decoder
	scene    *view.Scene // nil before the first
	waiting  []*scene    // that have come, and wait for their time
	received sim.Tick    // of the newest

	sounds   []view.Sound // that no frame has seen
	refusals []string
	seen     bool
}

// Scene returns what the player sees of an authoritative match, as [view.Stage.Scene]
// does. Call it in each frame. It is nil before the first scene, and in any other mode.
func (c *Client) Scene() *view.Scene {
	c.screen.seen = true
	return c.screen.scene
}

// Mode returns the match's mode, or "" until the relay has said it.
func (c *Client) Mode() Mode { return c.match.Mode }

// setUpScreen is setUp for a client that gets no state.
func (c *Client) setUpScreen(match Match, m *welcome) error {
	layout, err := plain.ParseSignature(match.Header.Input)
	if err != nil || len(m.types) != 1+len(match.Header.Commands) {
		return errUnexpected(m)
	}
	match.Seats, match.InputSize = m.seatCount, layout.Size
	return c.takeSeats(match, m.seats, m.types)
}

func (c *Client) takeScene(m *scene) error {
	if c.match.Mode != Authoritative || c.stage != stageLive || len(m.commands) != len(c.controls.players) {
		return errUnexpected(m)
	}
	m.update = bytes.Clone(m.update)
	c.screen.waiting, c.screen.received = append(c.screen.waiting, m), m.tick
	if len(c.screen.waiting) > maxWaitingScenes {
		return c.showScene()
	}
	return nil
}

func (c *Client) showScene() (err error) {
	s, m := &c.screen, c.screen.waiting[0]
	s.waiting[0], s.waiting = nil, s.waiting[1:]
	if s.scene, err = s.decoder.Apply(m.update); err != nil {
		return fmt.Errorf("the scene of tick %d from the relay: %w", m.tick, err)
	}
	s.showNews(s.scene.Sounds, s.scene.Refusals)
	for who, p := range c.controls.players {
		c.noteDelays(p.reach(m.commands[who]))
	}
	return nil
}

// showNews gives the scene the news that no frame has seen, with some more.
func (s *screen) showNews(sounds []view.Sound, refusals []string) {
	if s.seen {
		s.sounds, s.refusals, s.seen = nil, nil, false
	}
	s.sounds, s.refusals = append(s.sounds, sounds...), append(s.refusals, refusals...)
	s.sounds, s.refusals = s.sounds[max(len(s.sounds)-maxNews, 0):], s.refusals[max(len(s.refusals)-maxNews, 0):]
	if s.scene != nil {
		s.scene.Sounds, s.scene.Refusals = s.sounds, s.refusals
	}
}

func (s *screen) tick() sim.Tick {
	if s.scene == nil {
		return 0
	}
	return s.scene.Tick
}

// watch is one frame of an authoritative match.
func (c *Client) watch() sim.Frame {
	s, playing := &c.screen, c.clock.phase == Playing
	c.steer(0)
	c.sampleInputs()
	c.caughtUp = c.caughtUp || c.stage == stageLive && c.sync.settled()

	due, before := c.clock.due(c.match.Header.Rate, c.now+c.sync.play), s.tick()
	if !c.caughtUp || !playing {
		due = s.received
	}
	for s.showNews(nil, nil); len(s.waiting) > 0 && s.waiting[0].tick <= due && c.err == nil; {
		c.fail(c.showScene())
	}
	frame := sim.Frame{Ticks: int(max(s.tick()-before, 0)), Blend: fixed.Int(1)}
	switch {
	case !c.caughtUp || !playing:
		frame.Status = sim.Stalled
	case s.tick() < due:
		frame.Status = sim.Stalled
		c.status.Stalls += int(max(min(due-c.due, due-s.tick()), 0))
	default:
		frame.Blend = c.blend(s.tick())
	}
	c.due = due
	return frame
}
