//go:build !js

package live

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web/internal/host"
)

// A bundle is a match in a form that any build of its game can take up.
type bundle struct {
	Game    string
	Seed    uint64
	Options sim.Options // without the defaults, which an edit may change
	Version sim.Version // zero for the latest
	Carried map[string][]byte
	Seat    sim.Seat
	Names   []string

	Start *state // nil if the match began with set-up
	Now   *state // nil if the match has failed
	Past  []stretch
	End   sim.Tick // of the past
}

// A state is a portable snapshot.
type state struct {
	Snapshot []byte
	// Untouched names the grids and resources that are as set-up made them. They
	// get what the new build's set-up makes, such as the walls of an edited level.
	Untouched []string
}

// bundleOf packs a match. If it was unpacked from an earlier bundle, the past is that one's.
func bundleOf(l *host.Local, earlier *bundle) (*bundle, error) {
	recording, err := replay.NewReader(bytes.NewReader(l.Recorded()))
	if err != nil {
		return nil, err
	}
	header, game := recording.Header, l.Game
	b := &bundle{Game: header.Game, Seed: header.Seed, Options: maps.Clone(header.Options), Carried: header.Config().Assets, Seat: l.Seat, Names: l.Names}
	for _, option := range game.Rules.AllOptions() {
		if info := option.Describe(); b.Options[info.Name] == info.Default {
			delete(b.Options, info.Name)
		}
	}
	if latest, _ := game.Rules.FindVersion(0); header.Version != latest { // there always is one
		b.Version = header.Version
	}
	fresh, err := game.Reopen(header.Config())
	if err != nil {
		return nil, err
	}
	setUp := fresh.Reader().World.Parts()
	if l.Sim.State() != sim.Failed {
		if b.Now, err = stateOf(l.Sim, setUp); err != nil {
			return nil, err
		}
	}
	if earlier != nil {
		b.Start, b.Past, b.End = earlier.Start, slices.Clip(earlier.Past), earlier.End
	} else if b.End = header.Start; header.Snapshot != nil {
		if err := fresh.UnmarshalBinary(header.Snapshot); err != nil {
			return nil, err
		}
		if b.Start, err = stateOf(fresh, setUp); err != nil {
			return nil, err
		}
	}
	return b, b.addPast(recording, l.Sim)
}

func stateOf(s *sim.Simulation, setUp []ecs.Part) (_ *state, err error) {
	now := &state{}
	for _, part := range s.Reader().World.Parts() {
		// A handle from one set-up means nothing among the entities and lists of another.
		signature := plain.TypeOf(part.Zero).Signature()
		hasHandles := strings.Contains(signature, "entity") || strings.Contains(signature, "list")
		same := func(p ecs.Part) bool { return p.Name == part.Name && p.Hash == part.Hash }
		if (part.Kind == ecs.KindGrid || part.Kind == ecs.KindResource) && !hasHandles && slices.ContainsFunc(setUp, same) {
			now.Untouched = append(now.Untouched, part.Name)
		}
	}
	now.Snapshot, err = s.MarshalBinary()
	return now, err
}

// open sets the match up in this build, with its files as they are now, and loads a
// state unless that is nil.
func (b *bundle) open(h *host.Host, from *state) (*isotick.Session, error) {
	game, err := h.Game(b.Game)
	if err != nil {
		return nil, err
	}
	config := sim.Config{Seed: b.Seed, Version: b.Version.Rules, Engine: b.Version.Engine, Options: maps.Clone(b.Options)}
	known := slices.Concat(game.Rules.AllOptions(), game.Rules.SeatOptions)
	maps.DeleteFunc(config.Options, func(name, _ string) bool {
		return !slices.ContainsFunc(known, func(o sim.AnyOption) bool { return strings.HasPrefix(name+".", o.Describe().Name+".") })
	})
	guarded := h.Guarded(game, config.Options)
	session, err := guarded.Start(config)
	if err != nil && guarded != game && len(b.Carried) > 0 { // it came from a save that has its own files
		config.Assets = b.Carried
		session, err = guarded.Start(config)
	}
	if err != nil {
		return nil, err
	}
	if session.Names = b.Names; from == nil {
		return session, nil
	}
	header, err := session.Header()
	if err != nil {
		return nil, err
	}
	return game.Continue(header, &replay.Resumed{Sim: session.Sim}), session.Sim.Adopt(from.Snapshot, from.Untouched...)
}
