package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// An Origin names the saved state that a migration started from.
type Origin struct {
	Version sim.Version
	Hash    ecs.Hash
}

// These stand for a version of the rules in [Resume].
const (
	// SavedRules keeps the file's own rules and engine revision.
	SavedRules = 0
	// LatestRules migrates to the latest rules, on the engine revision that a new run gets.
	LatestRules = -1
)

// A Resumed is a match that goes on from a file.
type Resumed struct {
	Sim *sim.Simulation
	// From is nil unless the state was migrated, or loaded into types that have changed.
	From *Origin
	// Incomplete says that the file's recorder never finished it.
	Incomplete bool
}

// Resume goes on from a saved match, or from the end of a replay, which it plays and
// checks first; the layers get those ticks. A save is loaded by name, so its types may
// have changed. With a later version of the rules than the file's, the state is then
// migrated, as [sim.Rules.Migrate] does.
func Resume(r *Reader, rules *sim.Rules, open Opener, version int, layers ...sim.Layer) (_ *Resumed, err error) {
	h := r.Header
	if h.Game != rules.Name {
		return nil, fmt.Errorf("it is a match of %s, not of %s", h.Game, rules.Name)
	}
	target := h.Config()
	if version != SavedRules && version != h.Version.Rules {
		target.Version, target.Engine = max(version, 0), 0
	}
	to, err := rules.VersionFor(target)
	if err != nil {
		return nil, err
	}
	target.Engine = to.Engine // so its options count as stored
	resumed := &Resumed{}
	if r.hasTicks() {
		err = resumed.playToEnd(r, open, layers)
	} else if err = r.err; errors.Is(err, io.EOF) || errors.Is(err, ErrIncomplete) {
		resumed.From, err = h.From, nil
	}
	switch resumed.Incomplete = errors.Is(r.err, ErrIncomplete); {
	case err != nil:
	case to != h.Version:
		err = resumed.migrate(h, rules, target, open)
	case resumed.Sim == nil:
		err = resumed.load(h, open)
	}
	if err == nil && r.next == h.Start && len(h.Layouts) == 0 {
		err = checkUnnamed(h, r.Claims(), resumed.Sim, open)
	}
	if err != nil {
		return nil, err
	}
	if s := resumed.Sim; s.Rate() != h.Rate {
		return nil, fmt.Errorf("it was saved at the tick rate %s, but this build has %s", h.Rate, s.Rate())
	}
	return resumed, nil
}

// hasTicks reports whether Next has another tick. If not, the reader's error says why.
func (r *Reader) hasTicks() bool {
	if r.err == nil && r.next == r.end {
		r.err = r.nextChunk()
	}
	return r.err == nil
}

func (r *Resumed) playToEnd(reader *Reader, open Opener, layers []sim.Layer) error {
	p, err := NewPlayer(reader, open)
	if err != nil {
		return err
	}
	r.Sim, p.Layers.Metadata = p.Sim, layers
	for {
		switch status, err := p.Step(); {
		case errors.Is(err, ErrIncomplete):
			return nil
		case err != nil || status != sim.Ready:
			return err
		}
	}
}

// load opens a save under its own rules. Its hash holds only while its types do.
func (r *Resumed) load(h *Header, open Opener) (err error) {
	if r.Sim, err = open(h.Config()); err != nil {
		return err
	}
	if h.Snapshot != nil {
		if err := r.Sim.UnmarshalBinary(h.Snapshot); err != nil {
			return err
		}
	}
	if r.Sim.Hash() != h.Hash && (h.Snapshot == nil || !r.Sim.LoadsUnchanged(h.Snapshot)) {
		r.From = &Origin{h.Version, h.Hash}
		return h.matchStart(r.Sim)
	}
	return h.matchState(r.Sim)
}

func (r *Resumed) migrate(h *Header, rules *sim.Rules, target sim.Config, open Opener) (err error) {
	state, played := h.Snapshot, r.Sim
	if r.From = (&Origin{h.Version, h.Hash}); played != nil {
		r.From.Hash = played.Hash()
		if state, err = played.MarshalBinary(); err != nil {
			return err
		}
	}
	if state == nil { // nothing has happened yet, so the new rules set the match up
		r.Sim, err = open(target)
		return err
	}
	if r.Sim, err = rules.Migrate(state, target, open); err != nil || played != nil {
		return err
	}
	return h.matchStart(r.Sim)
}

// checkUnnamed guards a save of format 1, which is loaded by place. Fields of one type
// that have changed places since leave its hash as it was, but often not its statistics.
func checkUnnamed(h *Header, claims *Claims, s *sim.Simulation, open Opener) error {
	if claims == nil || h.Snapshot == nil {
		return nil
	}
	if s.Version() != h.Version {
		var err error
		if s, err = open(h.Config()); err != nil || s.UnmarshalBinary(h.Snapshot) != nil {
			return nil //nolint:nilerr // the build need not have the old rules to migrate from them
		}
	}
	for _, now := range NewClaims(s).Statistics {
		for _, saved := range claims.Statistics {
			if saved.Name == now.Name && saved.Value != now.Value {
				return fmt.Errorf("it was saved with the statistic %s at %s, but in this build its state gives %s; a save of format 1 names no fields, "+
					"so for rules %d keep them in their old order, and keep the statistic as it was", saved.Name, saved.Value, now.Value, h.Version.Rules)
			}
		}
	}
	return nil
}
