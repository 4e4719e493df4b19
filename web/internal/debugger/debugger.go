//go:build !js

package debugger

import (
	"embed"
	"errors"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/web/internal/host"
)

// Page holds the debugger's modules and styles, in the folder "page".
//
//go:embed page
var Page embed.FS

// A Config says what a debugger opens with. With the zero Config it waits to be
// called from a match.
type Config struct {
	Replay *History
	Name   string         // of the replay's file
	Report *doctor.Fields // about the replay, if there is one
}

// A debugger serves one page.
type debugger struct {
	Config
	host    *host.Host
	session *session // the latest, or nil
}

// Feature adds the debugger's messages to a host.
func (c Config) Feature(h *host.Host) {
	d := &debugger{Config: c, host: h}
	host.Handle(h, "debug.replay", d.openReplay)
	host.Handle(h, "debug.match", d.openMatch)
	handle(d, "debug.status", (*session).status)
	handle(d, "debug.seek", (*session).seek)
	handle(d, "debug.resume", (*session).resume)
	handle(d, "debug.advance", (*session).advance)
	handle(d, "debug.take", (*session).takeOver)
	handle(d, "debug.read", (*session).read)
	handle(d, "debug.clock", (*session).clock)
	handle(d, "debug.marks", (*session).marks)
	handle(d, "debug.events", (*session).events)
	handle(d, "debug.systems", (*session).systems)
	handle(d, "debug.trace", (*session).startTrace)
	handle(d, "debug.changes", (*session).changes)
	handle(d, "debug.find", (*session).startFind)
	handle(d, "debug.plot", (*session).startPlot)
	handle(d, "debug.abandon", (*session).abandon)
}

// handle passes a message to the session. One that crossed the session's end
// gets an empty reply.
func handle[T any](d *debugger, kind string, method func(*session, T) (any, error)) {
	host.Handle(d.host, kind, func(body T) (any, error) {
		if !d.inSession() {
			return nil, nil
		}
		return method(d.session, body)
	})
}

func (d *debugger) inSession() bool { return d.session != nil && d.session.life.Err() == nil }

func (d *debugger) openReplay(struct{}) (any, error) {
	if d.Replay == nil {
		return nil, errors.New("this program has no replay open")
	}
	s, err := newSession(d.host, d.Replay, 0)
	if err != nil {
		return nil, err
	}
	d.host.End(nil)
	d.session = s
	s.showPast()
	return s.about(), nil
}

// openMatch debugs the local match: live while it runs, and else as a replay.
func (d *debugger) openMatch(struct{}) (any, error) {
	if d.inSession() {
		return d.session.about(), nil
	}
	m := d.host.Match()
	if m == nil {
		return nil, errors.New("no match has begun")
	}
	recorder, ok := m.Driver.(recorder)
	if !ok {
		return nil, errors.New("only a local match can be debugged")
	}
	history, err := open(m.Game, recorder.Recorded(), !d.host.Ended())
	if err != nil {
		return nil, err
	}
	s, err := newSession(d.host, history, m.Stage.Scene().Seat)
	if err != nil {
		history.Close()
		return nil, err
	}
	if d.session, s.ownsHistory = s, true; d.host.Ended() {
		s.showPast()
	} else {
		s.live, m.Driver = m, &watched{recorder, s}
	}
	return s.about(), nil
}
