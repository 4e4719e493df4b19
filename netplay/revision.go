package netplay

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

const (
	maxOptions       = 1024 // as in a replay
	maxRevisionBytes = 64 << 10
)

// A revision gives the options that a match starts with, and the hash that they lead to.
// They can change until it starts, after a client has had the header.
type revision struct {
	options [][2]string
	hash    ecs.Hash
}

func (*revision) kind() kind { return kindRevision }

func (m *revision) fields(c *codec) {
	list(c, &m.options, maxOptions, func(option *[2]string) {
		c.text(&option[0], maxNameBytes)
		c.text(&option[1], maxRevisionBytes)
	})
	word(c, &m.hash)
}

func revisionOf(h *replay.Header) *revision {
	m := &revision{hash: h.Hash}
	for _, name := range slices.Sorted(maps.Keys(h.Options)) {
		m.options = append(m.options, [2]string{name, h.Options[name]})
	}
	return m
}

// Revise gives a match that has not started other options, such as its players' choices.
// The new match must differ from the old one only in those, and in its first state.
func (r *Relay) Revise(m *Match) error {
	old, next := r.match.Header, *m.Header
	alike := *old
	alike.Options, alike.Hash, alike.Layouts = next.Options, next.Hash, next.Layouts
	sameAsset := func(a, b replay.Asset) bool { return a.Name == b.Name && a.Digest == b.Digest }
	switch {
	case r.started || old.Snapshot != nil:
		return errors.New("the options of a match cannot change once it has begun")
	case m.Seats != r.match.Seats || next.Input != old.Input || !slices.Equal(next.Commands, old.Commands) ||
		!slices.EqualFunc(next.Assets, old.Assets, sameAsset):
		return errors.New("the new options change the match's seats, assets, inputs or commands, which is not possible once it is open")
	case len(next.Options) > maxOptions || len(encode(revisionOf(&next))) > maxRevisionBytes:
		return fmt.Errorf("the options are over the limit of %d, or of %d bytes", maxOptions, maxRevisionBytes)
	}
	r.match.Header = &alike
	if err := r.prepare(); err != nil {
		r.match.Header = old
		return errors.Join(err, r.prepare())
	}
	for _, p := range r.peers {
		if p.stage > stageSettingUp {
			p.sendRevision()
		}
	}
	return nil
}

// sendRevision leaves out a client that does not simulate, since the hash would tell of secrets.
func (p *Peer) sendRevision() {
	if r := p.relay; r.match.Mode != Authoritative && r.match.Header.Snapshot == nil {
		if m := revisionOf(r.match.Header); len(encode(m)) <= maxRevisionBytes { // or else they cannot have been revised
			p.link.send(m)
		}
	}
}

// takeRevision has the game set up anew when it is needed, if the options have changed.
func (c *Client) takeRevision(m *revision) {
	h := *c.match.Header
	h.Options, h.Hash = sim.Options{}, m.hash
	for _, option := range m.options {
		h.Options[option[0]] = option[1]
	}
	if c.run == nil && !maps.Equal(h.Options, c.match.Header.Options) {
		c.match.Header, c.first = &h, nil
	}
}
