//go:build !js

package debugger

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web/internal/host"
)

// A session is one page's journey through one history. Only the host's
// goroutine touches it.
type session struct {
	host        *host.Host
	history     *History
	ownsHistory bool
	seat        sim.Seat // that the past is seen from
	life        context.Context
	end         context.CancelFunc

	live *host.Match // the running match whose history it is, if any
	past *playback

	lanes  map[string]*lane
	outbox chan func() // what jobs have for the host's goroutine
	trace  *trace      // the latest

	labelled map[*sim.Simulation]isotick.Labels
}

func newSession(h *host.Host, history *History, seat sim.Seat) (s *session, err error) {
	s = &session{host: h, history: history, seat: seat, lanes: map[string]*lane{}, outbox: make(chan func(), 16)}
	s.labelled = map[*sim.Simulation]isotick.Labels{}
	if s.past, err = newPlayback(s); err != nil {
		return nil, err
	}
	s.life, s.end = context.WithCancel(context.Background())
	return s, nil
}

func (s *session) close() {
	if s.end(); s.ownsHistory {
		s.history.Close()
	}
}

// shown returns the simulation that is on the page.
func (s *session) shown() *sim.Simulation { return s.host.Match().Sim }

func (s *session) about() any {
	h := s.history
	names := make([]string, h.seats)
	for i := range names {
		names[i] = view.Viewpoint{Names: h.header.Names}.Name(sim.Seat(i + 1))
	}
	return map[string]any{
		"start": h.header.Start, "live": s.live != nil, "hasView": hasView(h.game), "seat": s.seat, "seats": names,
		"kinds": h.kinds, "grids": h.grids,
	}
}

// sync brings the history up to the live match.
func (s *session) sync() {
	if s.live != nil {
		s.history.extend(s.live.Driver.(recorder).Recorded(), s.live.Sim.Tick())
	}
}

func (s *session) status(struct{}) (any, error) {
	s.sync()
	return s.history.progress(), nil
}

// showPast puts the playback on the page, paused.
func (s *session) showPast() {
	if s.host.Match() != s.past.match {
		s.host.Swap(s.past.match)
		s.pause()
	}
}

func (s *session) pause() {
	_ = s.host.SetPace(host.Pace{Paused: true, Speed: s.host.Pace().Speed}) // a pace that the match has had
}

// seek replies with the tick that is shown. If keyframes have yet to reach the
// one asked for, it replies with nothing, and the tick shows once they do.
func (s *session) seek(tick sim.Tick) (any, error) {
	s.sync()
	s.past.wanted = &tick
	arrived := s.past.arrive()
	if s.showPast(); !arrived {
		return nil, nil
	}
	return s.shown().Tick(), nil
}

// resume goes back to the live match.
func (s *session) resume(struct{}) (any, error) {
	if s.live == nil {
		return nil, errors.New("this is a replay, with no match to go back to")
	}
	if s.host.Match() != s.live {
		s.past.wanted = nil
		s.host.Swap(s.live)
	}
	return nil, nil
}

// advance plays one more tick of the live match, and leaves it paused.
func (s *session) advance(none struct{}) (any, error) {
	if _, err := s.resume(none); err != nil {
		return nil, err
	}
	if _, err := s.live.Driver.Update(s.live.Sim.Rate().Duration(1) + 1); err != nil {
		s.host.End(err)
		return nil, nil
	}
	s.pause()
	return nil, nil
}

// takeOver plays on from the tick that is shown, with the page in a seat.
func (s *session) takeOver(seat sim.Seat) (any, error) {
	h := s.history
	if s.shown().Over() {
		return nil, fmt.Errorf("the game is over at tick %d; step back to take over", s.shown().Tick())
	}
	state, err := s.shown().MarshalBinary()
	if err != nil {
		return nil, err
	}
	branch, err := h.game.Reopen(h.header.Config())
	if err != nil {
		return nil, err
	}
	if err := branch.UnmarshalBinary(state); err != nil {
		return nil, err
	}
	game := *h.game
	if !hasView(&game) {
		game.View = blank
	}
	return nil, s.host.BeginLocal(game.Continue(h.header, &replay.Resumed{Sim: branch}), seat)
}

// A recorder drives a local match.
type recorder interface {
	host.Driver
	Recorded() []byte
}

// watched drives a live match for as long as a session has it.
type watched struct {
	recorder
	session *session
}

func (w *watched) Update(elapsed time.Duration) (sim.Frame, error) {
	w.session.deliver()
	return w.recorder.Update(elapsed)
}

func (w *watched) Close() (*host.Recording, error) {
	w.session.close()
	return w.recorder.Close()
}
