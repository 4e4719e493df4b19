package horde_test

import (
	"testing"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/sim"
)

const minute = 60 * 60 // ticks

// A match is Horde under the autopilot.
type match struct {
	*sim.Simulation
	t      testing.TB
	runner sim.Runner
}

func newMatch(t testing.TB, seed uint64, options sim.Options) *match {
	t.Helper()
	return start(t, sim.Config{Seed: seed, Options: options})
}

func start(t testing.TB, config sim.Config) *match {
	t.Helper()
	s, err := horde.Game.New(config)
	must(t, err)
	return &match{s, t, sim.Runner{Sim: s, Provider: horde.Game.Autopilots(s)}}
}

// play runs some ticks, or to the end.
func (m *match) play(ticks int) {
	for ; ticks > 0 && !m.Over(); ticks-- {
		_, err := m.runner.Step()
		must(m.t, err)
	}
}

// wantAction keeps a comparison of idle matches from passing.
func (m *match) wantAction() {
	if tally := state.TallyKey.In(m.World.Reader()).Get(); tally.Kills == 0 || tally.ShotsHit == 0 {
		m.t.Helper()
		m.t.Errorf("nothing has happened by tick %d: %+v", m.Tick(), tally)
	}
}

// after adds a layer that follows each tick.
func (m *match) after(layer func(*sim.TickResult)) {
	m.runner.Layers.Metadata = append(m.runner.Layers.Metadata, func(r *sim.TickResult) error {
		layer(r)
		return nil
	})
}

func long(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays for minutes of game time")
	}
}

func must(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}
