package netsim_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/sim"
)

var usualLine = netsim.Connection{RoundTrip: 100 * time.Millisecond}

func TestStaleCachesAreFoundAndDiagnosed(t *testing.T) {
	for _, c := range []struct {
		fault, system string
		mode          netplay.Mode
		ticks         sim.Tick
	}{
		{"famine-cooldown", "famine-relief", netplay.Rollback, 1800},   // which a rollback leaves stale
		{"fallen-bridge", "dispatch-caravans", netplay.Lockstep, 5400}, // which a late join does
	} {
		t.Run(c.fault, func(t *testing.T) {
			if testing.Short() && c.mode == netplay.Lockstep {
				t.Skip("it is long")
			}
			plan := netsim.Plan{Game: faulty.Realm(c.fault, nil), Config: sim.Config{Seed: 1}, Mode: c.mode, Connection: usualLine, Ticks: c.ticks}
			r, err := netsim.Play(t.Context(), plan)
			if !errors.Is(err, netsim.ErrDesync) || r.Diagnosis == nil {
				t.Fatalf("got %v", err)
			}
			if d := r.Diagnosis; d.System != c.system || d.Cause != doctor.HiddenState || !strings.Contains(err.Error(), c.system) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestTheSecondMatchHasLateJoinersWhoLoadSnapshots(t *testing.T) {
	plan := netsim.Plan{Game: faulty.Realm(faulty.None, nil), Connection: usualLine, Ticks: 600}
	r := play(t, plan)
	if r.LateJoins < 10 || r.Reconnects != 2 || len(r.Hashes) != r.Players {
		t.Errorf("%d late joins, %d reconnects and %d hashes", r.LateJoins, r.Reconnects, len(r.Hashes))
	}
	if plan.Calm = true; play(t, plan).LateJoins != 0 {
		t.Error("a calm plan had late joins")
	}
}

func TestVeryBadLinesRaiseNoAlarm(t *testing.T) {
	awful := netsim.Connection{RoundTrip: 1500 * time.Millisecond, Loss: 0.3, Reorder: 0.1}
	stream := netsim.Connection{RoundTrip: awful.RoundTrip, Loss: 0.3, Duplicate: 0.5, Reorder: 0.5, Transport: netplay.Stream}
	players := func(seed uint64, n int) sim.Config {
		return sim.Config{Seed: seed, Options: sim.Options{"players": fmt.Sprint(n)}}
	}
	plans := []netsim.Plan{
		{Game: horde.Game, Config: players(97, 2), Ticks: 600, Connection: stream, Drops: 1, Client: netplay.ClientConfig{Window: 4}},
		{Game: horde.Game, Config: players(154, 3), Ticks: 1800, Connection: awful, Drops: 40, Spectators: 3, Client: netplay.ClientConfig{Window: 16}},
	}
	seeds := uint64(10)
	if os.Getenv("ISOTICK_LONG") != "" {
		seeds = 600
	} else if testing.Short() {
		plans, seeds = nil, 4
	}
	for seed := range seeds {
		plans = append(plans, netsim.Plan{
			Game: testgames.Orchard(testgames.Edition{}), Config: players(seed, 1+int(seed%3)), Ticks: 600,
			Connection: []netsim.Connection{awful, stream}[seed%2], Drops: int(seed % 5 * 5), Spectators: int(seed % 4),
		})
	}
	for _, plan := range plans {
		t.Run(fmt.Sprint(plan.Game.Rules.Name, plan.Config.Seed), func(t *testing.T) {
			if _, err := netsim.Play(t.Context(), plan); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestClientsThatWouldNotFitAreRefused(t *testing.T) {
	plan := netsim.Plan{Game: frontier.Game, Config: sim.Config{Options: sim.Options{"players": "125"}}, Memory: 1 << 30}
	if _, err := netsim.Play(t.Context(), plan); !errors.Is(err, netsim.ErrMemory) || !strings.Contains(err.Error(), "but 1024 MiB are free") {
		t.Errorf("got %v", err)
	}
}
