package doctor

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A subject is the simulation in a probe, with the replay that feeds it.
type subject struct {
	variation
	sim  *sim.Simulation
	tape tape

	stage  *view.Stage       // nil unless it is watched
	pilots sim.Provider      // likewise
	drawn  []draws.Draw      // in the latest tick, if draws are followed
	survey *survey           // nil unless it is surveyed
	worlds []*sim.Simulation // that take turns at being sim

	turn   int  // counts the changes of world
	spared bool // from the variation, in the next tick

	saved  ecs.Snapshot // to come back to
	traced bool         // saved is the state before a traced tick
	states states

	marked   ecs.Snapshot // to rewind to
	markedAt *sim.Tick
}

// openSubject sets up a replay's first state, even if that has the wrong hash.
func openSubject(game *isotick.Game, file []byte, v variation) (*subject, *refusal, error) {
	reader, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, nil, err
	}
	s := &subject{variation: v, tape: tape{reader: reader}}
	if s.sim, err = setUp(game, reader.Header); err != nil {
		if refused := refuse(game, reader.Header, s.sim, err); refused != nil {
			return nil, refused, nil
		}
		return nil, nil, err
	}
	if err := s.vary(game); err != nil {
		return nil, nil, err
	}
	return s, nil, nil
}

// setUp is Header.Open, but accepts another first state, and returns with an
// error whatever set-up built.
func setUp(game *isotick.Game, h *replay.Header) (built *sim.Simulation, err error) {
	_, err = h.Open(func(config sim.Config) (_ *sim.Simulation, err error) {
		built, err = game.Reopen(config)
		return built, err
	})
	if _, diverged := errors.AsType[*replay.Divergence](err); diverged {
		return built, nil
	}
	return built, err
}

// refuse finds what kept a replay from opening, or returns nil if the build
// and the header do not differ.
func refuse(game *isotick.Game, h *replay.Header, built *sim.Simulation, reason error) *refusal {
	refused := &refusal{Cause: DifferentRules, Reason: reason.Error()}
	if _, err := game.Rules.VersionFor(h.Config()); err != nil {
		return refused
	}
	if _, err := game.Rules.Resolve(h.Options); err != nil {
		refused.Cause = DifferentOptions
		return refused
	}
	if built == nil {
		return nil
	}
	if have, err := replay.NewHeader(built, nil); err == nil && have.Version == h.Version {
		if refused.Asset = changedAsset(h, have); refused.Asset != "" {
			refused.Cause = DifferentAssets
		}
	}
	return refused
}

// changedAsset names an asset that two headers do not share, if there is one.
func changedAsset(a, b *replay.Header) string {
	for _, asset := range slices.Concat(a.Assets, b.Assets) {
		same := func(other replay.Asset) bool { return other.Name == asset.Name && other.Digest == asset.Digest }
		if !slices.ContainsFunc(a.Assets, same) || !slices.ContainsFunc(b.Assets, same) {
			return asset.Name
		}
	}
	return ""
}

// load goes to the state in a portable snapshot.
func (s *subject) load(snapshot []byte) error {
	if err := s.sim.UnmarshalBinary(snapshot); err != nil {
		return err
	}
	s.traced, s.markedAt = false, nil
	return s.tape.seek(s.sim.Tick())
}

// mark saves the present state for rewind.
func (s *subject) mark() {
	s.sim.World.Save(&s.marked)
	s.markedAt = new(s.sim.Tick())
}

func (s *subject) rewind() error {
	if s.markedAt == nil {
		return errors.New("no tick has been marked")
	}
	s.traced = false
	return s.sim.Restore(&s.marked)
}

// advance plays the next tick under the variation, and repeats it while it comes out as expected.
func (s *subject) advance(expected ecs.Hash, repeats int) (ecs.Hash, error) {
	tick, err := s.prepare()
	if err != nil {
		return 0, err
	}
	s.traced = false
	if repeats += s.Repeats; repeats > 0 {
		s.sim.World.Save(&s.saved)
	}
	outcome := s.step(tick)
	for n := 0; n < repeats && outcome == expected; n++ {
		if err := s.sim.Restore(&s.saved); err != nil {
			return 0, err
		}
		outcome = s.step(tick)
	}
	return outcome, nil
}

// prepare does what the variation does between ticks, and returns the next.
func (s *subject) prepare() (*sim.ResolvedTick, error) {
	now := s.sim.Tick()
	s.tape.forget(*cmp.Or(s.markedAt, &now))
	if err := s.disturb(); err != nil {
		return nil, err
	}
	return s.tape.at(now)
}

func (s *subject) step(tick *sim.ResolvedTick) ecs.Hash {
	result, err := s.sim.Step(tick)
	if err != nil {
		return brokenOutcome
	}
	if s.survey != nil {
		s.survey.endTick(result)
	}
	return result.Hash()
}
