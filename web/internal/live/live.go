//go:build !js

// Package live carries a local match from one build of a game over to the next. The
// page asks its old host to pack the match into a file, and a new host to unpack it.
package live

import (
	"embed"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web/internal/host"
)

// Page holds the page's module and styles, in the folder "page".
//
//go:embed page
var Page embed.FS

// An editor serves one page.
type editor struct {
	host   *host.Host
	folder string

	unpacked *bundle
	local    *host.Local // the match that was made of it
}

// Feature returns what adds the messages to a host. Matches pass through a folder
// that all builds share.
func Feature(folder string) func(*host.Host) {
	return func(h *host.Host) {
		e := &editor{host: h, folder: folder}
		host.Handle(h, "live.pack", e.pack)
		host.Handle(h, "live.unpack", e.unpack)
		host.Handle(h, "live.show", e.show)
	}
}

// A request is the body of each message.
type request struct {
	File   uint32    `json:"file"` // each page has its own
	Replay bool      `json:"replay"`
	Pace   host.Pace `json:"pace"`
}

func (e *editor) path(r request) string {
	return filepath.Join(e.folder, fmt.Sprintf("match-%d", r.File))
}

// pack pauses the local match and writes it to a file.
func (e *editor) pack(r request) (any, error) {
	l := e.host.Local()
	if l == nil {
		return nil, errors.New("no local match has begun")
	}
	e.host.Hold()
	var earlier *bundle
	if l == e.local {
		earlier = e.unpacked
	}
	b, err := bundleOf(l, earlier)
	if err != nil {
		return nil, err
	}
	// The file before is all that is left of the match if this build then crashes.
	file, err := os.CreateTemp(e.folder, "packing")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(b), file.Close()); err != nil {
		return nil, err
	}
	return nil, os.Rename(file.Name(), e.path(r))
}

// An outcome is the reply to "live.unpack".
type outcome struct {
	Tick     sim.Tick `json:"tick"`
	Replayed bool     `json:"replayed"`
	Notes    []string `json:"notes"`
}

// unpack readies the match of a file in this build. The page shows the old one until
// it knows that this has worked.
func (e *editor) unpack(r request) (any, error) {
	file, err := os.Open(e.path(r))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	b := &bundle{}
	if err := gob.NewDecoder(file).Decode(b); err != nil {
		return nil, fmt.Errorf("the builds have different versions of Isotick: %w", err)
	}
	out := outcome{Replayed: r.Replay || b.Now == nil}
	from := b.Now
	if out.Replayed {
		from = b.Start
	}
	session, err := b.open(e.host, from)
	if err != nil {
		return nil, err
	}
	local, err := e.host.NewLocal(session, min(b.Seat, sim.Seat(session.Sim.Seats())), func() (err error) {
		if out.Replayed {
			out.Notes, err = b.replay(&session.Runner, e.host.Config.Gone)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	e.unpacked, e.local, out.Tick = b, local, session.Sim.Tick()
	return out, nil
}

func (e *editor) show(r request) (any, error) {
	if e.local == nil || e.local == e.host.Local() {
		return nil, errors.New("no match has been unpacked")
	}
	e.host.ShowLocal(e.local)
	return nil, e.host.SetPace(r.Pace)
}
