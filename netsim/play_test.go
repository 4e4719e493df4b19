package netsim_test

import (
	"fmt"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func play(t *testing.T, plan netsim.Plan) *netsim.Result {
	t.Helper()
	r, err := netsim.Play(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	if r.Repairs+r.LostPresses+r.DoubledPresses > 0 {
		t.Fatalf("%d repairs; of %d presses, %d were lost and %d doubled", r.Repairs, r.Presses, r.LostPresses, r.DoubledPresses)
	}
	return r
}

// restingAt has a game's pilots stop at a tick. No press is then on its way when the
// match ends, so each one must be in the replay.
func restingAt(tick sim.Tick, game *isotick.Game) *isotick.Game {
	autopilot := game.Autopilot
	game.Autopilot = func(r sim.Reader, seat sim.Seat) isotick.Pilot {
		pilot := autopilot(r, seat)
		return func(c *isotick.Controls) {
			if r.Tick() < tick {
				pilot(c)
			}
		}
	}
	return game
}

// randomPlan has a round trip of up to 300 ms, up to 20% loss, drops and restarts.
func randomPlan(seed uint64) netsim.Plan {
	r := rng.New(seed)
	upTo := func(most int64) int64 { return min(r.Range(0, most*5/4+1), most) } // often the worst
	rate := []sim.Rate{{Ticks: 60, Seconds: 1}, {Ticks: 30000, Seconds: 1001}, {Ticks: 10, Seconds: 1}}[r.IntN(3)]
	ticks := sim.Tick(r.Range(10, 30)) * sim.Tick(rate.Ticks/rate.Seconds)
	return netsim.Plan{
		Game:    restingAt(ticks-4*sim.Tick(rate.Ticks/rate.Seconds), testgames.Orchard(testgames.Edition{Rate: rate})),
		Config:  sim.Config{Seed: seed, Options: sim.Options{"players": fmt.Sprint(r.Range(1, 7)), "length": fmt.Sprint(ticks + sim.Tick(r.Range(-20, 20)))}},
		Mode:    []netplay.Mode{netplay.Lockstep, netplay.Rollback, netplay.Rollback, netplay.Authoritative}[r.IntN(4)],
		Referee: r.IntN(5) == 0,
		Connection: netsim.Connection{
			RoundTrip: time.Duration(upTo(300)) * time.Millisecond, Jitter: time.Duration(upTo(40)) * time.Millisecond,
			Loss: float64(upTo(20)) / 100, Duplicate: float64(upTo(5)) / 100, Reorder: float64(upTo(5)) / 100,
			Transport: []netplay.Transport{netplay.Datagrams, netplay.Datagrams, netplay.Stream}[r.IntN(3)],
		},
		Spectators: r.IntN(2), Ticks: ticks, Drops: int(r.Range(1, 5)), Restarts: int(r.Range(1, 4)),
	}
}

func TestSeededMatchesAgree(t *testing.T) {
	matches := uint64(25)
	if os.Getenv("ISOTICK_LONG") != "" {
		matches = 1000
	} else if testing.Short() {
		matches = 3
	}
	var total netsim.Result
	var finishers, away int
	var unreported uint64
	for seed := range matches {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plan := randomPlan(seed)
			r := play(t, plan)
			if r.Statistics == nil { // they come from players, and all may be cut off at the very end
				unreported++
			} else if r.Statistics[1].Value == "0" {
				t.Errorf("nothing was picked: %+v", r.Statistics)
			}
			total.Rollbacks, total.Snapshots = total.Rollbacks+r.Rollbacks, total.Snapshots+r.Snapshots
			total.Presses += r.Presses
			if total.Restarts += r.Restarts; r.Mode != netplay.Authoritative {
				finishers, away = finishers+len(r.Hashes), away+r.Players+plan.Spectators-len(r.Hashes)
			}
		})
	}
	t.Logf("%d clients finished and %d were away; %d rollbacks, %d snapshots, %d presses, %d restarts",
		finishers, away, total.Rollbacks, total.Snapshots, total.Presses, total.Restarts)
	if total.Presses == 0 || total.Restarts == 0 || total.Rollbacks == 0 || total.Snapshots == 0 && matches > 3 || away*20 > finishers {
		t.Error("too little happened, or too many clients missed the end")
	}
	if unreported > matches/100 {
		t.Errorf("%d matches ended without statistics", unreported)
	}
}

func TestMatchRepeatsFromItsSeed(t *testing.T) {
	a, b, other := play(t, randomPlan(1)), play(t, randomPlan(1)), play(t, randomPlan(2))
	if !reflect.DeepEqual(a, b) || a.Hash == other.Hash {
		t.Errorf("one seed gave %v and %v", a.Hash, b.Hash)
	}
}

func hordePlan(line netsim.Connection) netsim.Plan {
	plan := netsim.Plan{Game: horde.Game, Config: sim.Config{Seed: 1, Options: sim.Options{"players": "2"}}, Connection: line, Ticks: 3600, Calm: true}
	if testing.Short() {
		plan.Ticks = 900
	}
	return plan
}

func TestHordeSendsFewBytes(t *testing.T) {
	r := play(t, hordePlan(netsim.Connection{RoundTrip: 40 * time.Millisecond}))
	perTick := r.BytesUp
	if t.Logf("%.1f bytes a tick", perTick); perTick > 23 && !testing.Short() || r.Rollbacks == 0 || r.StalledTicks > 0 || r.FilledInputs > 0 {
		t.Errorf("%.1f bytes a tick, %d stalls, %d inputs filled in", perTick, r.StalledTicks, r.FilledInputs)
	}
}

func TestHordePlaysSmoothlyOnABadLine(t *testing.T) {
	r := play(t, hordePlan(netsim.Connection{RoundTrip: 150 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}))
	t.Logf("%d stalls and %d filled inputs in %d; %d ms of delay", r.StalledTicks, r.FilledInputs, r.Inputs, r.InputDelayMS)
	if int64(r.StalledTicks)*100 >= r.Inputs || r.FilledInputs*100 >= r.Inputs {
		t.Error("that is 1% or more")
	}
}
