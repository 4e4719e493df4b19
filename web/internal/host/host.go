// Package host is the Go side of the browser page: it runs a match, sends its
// scenes and takes a player's inputs. It has no socket, clock or goroutine, so
// the same code serves a page from a native process and from a Web Worker.
// docs/spec/page-protocol.md lists the messages.
package host

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/sim"
)

// A Config is what every host of one program starts from.
type Config struct {
	Games []*isotick.Game
	// Options come from the command line. Only they may name an asset's file,
	// which a page must not be able to read.
	Options sim.Options
	// Record, if not nil, creates a file for a local match's replay.
	Record func(game string) (file io.WriteCloser, name string, err error)
	// Saved, if not nil, is a saved match that a page may load without sending it.
	Saved []byte
	// Gone, if not nil, is closed when nobody waits for the host's answers any more.
	Gone <-chan struct{}
	// Features add types of message to each new host, with [Handle].
	Features []func(*Host)
}

// A Host serves one page. Whoever owns it calls Receive for each message, then
// Advance, and Advance again when that asks for it. It is not safe for
// concurrent use.
type Host struct {
	Config Config

	send     func(data []byte, binary bool)
	handlers map[string]func(json.RawMessage) (any, error)
	match    *running // nil between matches
	local    *Local   // the latest local match, which the debugger may have put aside
	shared   *shared  // nil unless it takes part in a match with others
	unseen   int      // updates that the page has yet to draw
	packet   []byte
}

// New returns a host whose messages go to send, which must not keep the bytes.
// Updates are binary, and all else is JSON.
func New(config Config, send func(data []byte, binary bool)) *Host {
	h := &Host{Config: config, send: send, handlers: map[string]func(json.RawMessage) (any, error){}}
	Handle(h, "start", func(setup Setup) (any, error) { return nil, h.Start(setup) })
	Handle(h, "stop", h.stop)
	Handle(h, "pace", h.setPace)
	Handle(h, "seen", h.seen)
	Handle(h, "input", h.input)
	Handle(h, "command", h.command)
	Handle(h, "withdraw", h.withdraw)
	Handle(h, "save", h.save)
	Handle(h, "describe", h.describe)
	Handle(h, "load", h.load)
	Handle(h, "recorded", h.recorded)
	Handle(h, "continue", h.continueMatch)
	Handle(h, "verify", h.verify)
	Handle(h, "rerun", h.rerun)
	Handle(h, "compare", h.compare)
	for _, add := range config.Features {
		add(h)
	}
	return h
}

// A message is any but an update. One with an ID gets a "reply" with that ID.
type message[T any] struct {
	Type  string `json:"type"`
	ID    int    `json:"id,omitempty"`
	Body  T      `json:"body,omitempty"`
	Error string `json:"error,omitempty"`
}

// Handle has a host pass each message of a type to a function. Its result is
// the reply, if the page asked for one. Its error reaches the page in any case.
func Handle[T any](h *Host, kind string, handle func(T) (any, error)) {
	h.handlers[kind] = func(data json.RawMessage) (any, error) {
		var body T
		if data != nil {
			if err := json.Unmarshal(data, &body); err != nil {
				return nil, fmt.Errorf("the page sent a malformed %q: %w", kind, err)
			}
		}
		return handle(body)
	}
}

// Receive acts on a message from the page.
func (h *Host) Receive(data []byte) {
	var m message[json.RawMessage]
	var result any
	err := Guard(func() (err error) {
		if err := json.Unmarshal(data, &m); err != nil {
			return fmt.Errorf("the page sent a malformed message: %w", err)
		}
		if h.handlers[m.Type] == nil {
			return fmt.Errorf("the page sent a message of the unknown type %.64q", m.Type)
		}
		result, err = h.handlers[m.Type](m.Body)
		return err
	})
	switch {
	case err != nil && m.ID != 0:
		h.post(message[any]{Type: "reply", ID: m.ID, Error: err.Error()})
	case err != nil:
		h.Send("problem", err.Error())
	case m.ID != 0:
		h.post(message[any]{Type: "reply", ID: m.ID, Body: result})
	}
}

// Guard turns a panic into an error, since a game's own code also runs outside
// steps: its set-up, its pilot, its statistics.
func Guard(work func() error) (err error) {
	defer guard.Catch(&err, "")
	return work()
}

// Send sends the page a message.
func (h *Host) Send(kind string, body any) { h.post(message[any]{Type: kind, Body: body}) }

func (h *Host) post(m message[any]) {
	data, err := json.Marshal(m)
	if err != nil {
		h.post(message[any]{Type: m.Type, ID: m.ID, Error: err.Error()})
		return
	}
	h.send(data, false)
}

// Game finds a game by its name.
func (h *Host) Game(name string) (*isotick.Game, error) {
	return isotick.FindGame(h.Config.Games, name)
}

// longestWait is how often a driver is updated at least, so that one with a
// network or work in the background need not ask for it.
const longestWait = 10 * time.Millisecond

// Advance runs the ticks that are due, and returns how soon to call it again.
func (h *Host) Advance(now time.Time) (wait time.Duration) {
	if h.shared != nil {
		h.shared.advance()
	}
	if h.match == nil {
		return longestWait
	}
	wait = h.run(now)
	h.sendUpdate()
	return min(wait, longestWait)
}

// Close ends the match, if there is one, and finishes its recording.
func (h *Host) Close() {
	if h.End(nil); h.shared != nil {
		h.shared.leave(nil)
	}
}
