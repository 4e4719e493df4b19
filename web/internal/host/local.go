package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A Setup is a local match as the start screen asks for it.
type Setup struct {
	Game    string      `json:"game"`
	Seed    string      `json:"seed"` // empty for a random one
	Options sim.Options `json:"options"`
	Name    string      `json:"name"`
	Watch   bool        `json:"watch"` // leaves every seat to the autopilot
}

// MaxName is the most characters in a player's name.
const MaxName = 32

// Start begins a local match.
func (h *Host) Start(setup Setup) error {
	game, err := h.Game(setup.Game)
	if err != nil {
		return err
	}
	config := sim.Config{Seed: uint64(rand.Uint32()), Options: setup.Options}
	if seed := strings.TrimSpace(setup.Seed); seed != "" {
		if config.Seed, err = strconv.ParseUint(seed, 10, 64); err != nil {
			return fmt.Errorf("the seed must be a whole number from 0 to %d, not %.64q", uint64(math.MaxUint64), seed)
		}
	}
	s, err := h.Guarded(game, config.Options).Start(config)
	if err != nil {
		return err
	}
	var seat sim.Seat
	if name := []rune(strings.TrimSpace(setup.Name)); !setup.Watch && s.Sim.Seats() > 0 {
		seat, s.Names = 1, []string{string(name[:min(len(name), MaxName)])}
	}
	return h.BeginLocal(s, seat)
}

// Guarded returns a game that loads a file only if all text options, which are those
// that could name one, are as the command line has them.
func (h *Host) Guarded(game *isotick.Game, options sim.Options) *isotick.Game {
	for _, option := range game.Rules.AllOptions() {
		info := option.Describe()
		if info.Text && cmp.Or(options[info.Name], info.Default) != cmp.Or(h.Config.Options[info.Name], info.Default) {
			game = withoutFiles(game, info.Name)
		}
	}
	for _, option := range game.Rules.SeatOptions {
		for name, value := range options {
			if info := option.Describe(); info.Text && strings.HasPrefix(name, info.Name+".") && value != h.Config.Options[name] {
				game = withoutFiles(game, name)
			}
		}
	}
	return game
}

// withoutFiles returns a game that refuses to load the file which an option may name.
func withoutFiles(original *isotick.Game, option string) *isotick.Game {
	game := *original
	game.Assets = slices.Clone(game.Assets)
	for i, asset := range game.Assets {
		if asset.Option != nil && asset.Load == nil && asset.Option.Describe().Name != option {
			continue
		}
		game.Assets[i].Load = func(sim.Config) ([]byte, error) {
			return nil, fmt.Errorf("that %s is not built in, and a page cannot load files; for one, start with --set %s=FILE", asset.Name, option)
		}
	}
	return &game
}

// A Local drives a match that this host alone simulates, and records it.
type Local struct {
	*player.Local
	// Seat is the page's, or 0.
	Seat sim.Seat

	match    *Match
	recorder *replay.Recorder
	tape     tape
}

// BeginLocal plays a session on, into a new recording. The page has one seat, unless
// that is 0, and the autopilot all others.
func (h *Host) BeginLocal(session *isotick.Session, seat sim.Seat) error {
	l, err := h.NewLocal(session, seat, nil)
	if err == nil {
		h.ShowLocal(l)
	}
	return err
}

// NewLocal is the half of [Host.BeginLocal] that may fail, and changes nothing on the
// page. The ticks that past runs, if it is not nil, are recorded but never shown.
func (h *Host) NewLocal(session *isotick.Session, seat sim.Seat, past func() error) (_ *Local, err error) {
	game, s := session.Game, session.Sim
	l := &Local{Seat: seat}
	if l.recorder, err = session.Record(&l.tape); err == nil && past != nil {
		err = past()
	}
	if err != nil {
		return nil, err
	}
	l.match = &Match{Kind: "local", Game: game, Sim: s, Driver: l, save: session.Save}
	if l.match.Stage, err = view.NewStage(game.View, s.Reader(), view.Viewpoint{Seat: seat, Names: session.Names}); err != nil {
		return nil, err
	}
	players := map[sim.Seat]isotick.Pilot{}
	if seat != 0 {
		if l.match.Controls, err = NewControls(game, s); err != nil {
			return nil, err
		}
		players[seat] = l.match.Controls.pilot
	}
	l.Local = player.NewLocal(session, players, l.match.Stage)
	return l, nil
}

// ShowLocal is the other half.
func (h *Host) ShowLocal(l *Local) {
	if h.Config.Record != nil {
		if file, name, err := h.Config.Record(l.Game.Rules.Name); err != nil {
			h.Send("problem", fmt.Sprintf("This match is not saved, but you can download it at its end: %v", err))
		} else {
			l.tape.copyTo(file, name)
		}
	}
	h.local = l
	h.Begin(l.match)
}

// Local returns the latest local match, which may have ended, or nil.
func (h *Host) Local() *Local { return h.local }

// Close finishes the recording.
func (l *Local) Close() (*Recording, error) {
	err := errors.Join(l.recorder.Close(), l.tape.close())
	return &Recording{Data: l.Recorded(), File: l.tape.name}, err
}

// Recorded returns the replay so far. Before Close it is an unfinished one.
// Its bytes never change.
func (l *Local) Recorded() []byte {
	l.recorder.Flush()
	l.tape.Lock()
	defer l.tape.Unlock()
	return slices.Clip(l.tape.kept)
}

// A tape keeps a replay in memory, and in a file for as long as that works.
type tape struct {
	sync.Mutex // a recorder also writes from a timer
	kept       []byte
	file       io.WriteCloser
	name       string
	err        error
}

func (t *tape) Write(data []byte) (int, error) {
	t.Lock()
	defer t.Unlock()
	if t.kept = append(t.kept, data...); t.file != nil && t.err == nil {
		_, t.err = t.file.Write(data)
	}
	return len(data), nil
}

// copyTo writes what there is to a file, and all that follows.
func (t *tape) copyTo(file io.WriteCloser, name string) {
	t.Lock()
	defer t.Unlock()
	t.file, t.name = file, name
	_, t.err = file.Write(t.kept)
}

func (t *tape) close() error {
	if t.file == nil {
		return nil
	}
	if err := cmp.Or(t.err, t.file.Close()); err != nil {
		return fmt.Errorf("%s is incomplete; download the replay instead: %w", t.name, err)
	}
	return nil
}
