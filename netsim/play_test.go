package netsim_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func play(t *testing.T, plan netsim.Plan) *netsim.Result {
	t.Helper()
	r, err := netsim.Play(plan)
	if err != nil {
		t.Fatal(err)
	}
	if !r.Agreed() || r.Status.Desyncs+r.Status.Repairs > 0 {
		t.Fatalf("the re-run ends on %v (%v), the relay on %+v, the clients on %+v", r.Rerun, r.RerunErr, r.Status, r.Clients)
	}
	return r
}

// randomPlan has a round trip of up to 300 ms, up to 20% loss, and drops.
func randomPlan(seed uint64) netsim.Plan {
	r := rng.New(seed)
	upTo := func(most int64) int64 { return min(r.Range(0, most*5/4+1), most) } // often the worst
	rate := []sim.Rate{{Ticks: 60, Seconds: 1}, {Ticks: 30000, Seconds: 1001}, {Ticks: 10, Seconds: 1}}[r.IntN(3)]
	ticks := sim.Tick(r.Range(10, 30)) * sim.Tick(rate.Ticks/rate.Seconds)
	return netsim.Plan{
		Setup: netsim.Setup{
			Game:    testgames.Orchard(testgames.Edition{Rate: rate}),
			Config:  sim.Config{Seed: seed, Options: sim.Options{"players": fmt.Sprint(r.Range(1, 7)), "length": fmt.Sprint(ticks + sim.Tick(r.Range(-20, 20)))}},
			Mode:    []netplay.Mode{netplay.Lockstep, netplay.Rollback, netplay.Rollback}[r.IntN(3)],
			Referee: r.IntN(5) == 0,
		},
		Line: netsim.Line{
			RoundTrip: time.Duration(upTo(300)) * time.Millisecond, Jitter: time.Duration(upTo(40)) * time.Millisecond,
			Loss: float64(upTo(20)) / 100, Duplicate: float64(upTo(5)) / 100, Reorder: float64(upTo(5)) / 100,
			Transport: []netplay.Transport{netplay.Datagrams, netplay.Datagrams, netplay.Stream}[r.IntN(3)],
		},
		Spectators: r.IntN(2), Ticks: ticks, Drops: int(r.Range(1, 5)),
	}
}

func TestSeededMatchesAgree(t *testing.T) {
	matches := uint64(25)
	if os.Getenv("ISOTICK_LONG") != "" {
		matches = 1000
	} else if testing.Short() {
		matches = 3
	}
	var total netplay.ClientStatus
	var finishers, away int
	for seed := range matches {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plan := randomPlan(seed)
			r := play(t, plan)
			if r.Status.Claims == nil || r.Status.Claims.Statistics[1].Value == "0" {
				t.Errorf("nothing was picked: %+v", r.Status.Claims)
			}
			total.Rollbacks, total.Snapshots = total.Rollbacks+r.Total.Rollbacks, total.Snapshots+r.Total.Snapshots
			finishers, away = finishers+len(r.Clients), away+r.Description.Seats+plan.Spectators-len(r.Clients)
		})
	}
	t.Logf("%d clients finished and %d were away; %d rollbacks, %d snapshots", finishers, away, total.Rollbacks, total.Snapshots)
	if total.Rollbacks == 0 || total.Snapshots == 0 && matches > 3 || away*20 > finishers {
		t.Error("too little happened, or too many clients missed the end")
	}
}

func TestMatchRepeatsFromItsSeed(t *testing.T) {
	a, b, other := play(t, randomPlan(1)), play(t, randomPlan(1)), play(t, randomPlan(2))
	if !bytes.Equal(a.Replay.Bytes(), b.Replay.Bytes()) || a.Total != b.Total || a.Now() != b.Now() || a.Rerun == other.Rerun {
		t.Errorf("one seed gave %+v and %+v", a.Total, b.Total)
	}
}

func hordePlan(line netsim.Line) netsim.Plan {
	plan := netsim.Plan{Setup: netsim.Setup{Game: horde.Game, Config: sim.Config{Seed: 1, Options: sim.Options{"players": "2"}}}, Line: line, Ticks: 3600}
	if testing.Short() {
		plan.Ticks = 900
	}
	return plan
}

func TestHordeSendsFewBytes(t *testing.T) {
	r := play(t, hordePlan(netsim.Line{RoundTrip: 40 * time.Millisecond}))
	perTick := float64(r.Total.BytesSent) / 2 / float64(r.Status.Tick)
	if t.Logf("%.1f bytes a tick", perTick); perTick > 32 || r.Total.Rollbacks == 0 || r.Total.Stalls > 0 || r.Status.Filled > 0 {
		t.Errorf("%.1f bytes a tick, %+v, %d inputs filled in", perTick, r.Total, r.Status.Filled)
	}
}

func TestHordePlaysSmoothlyOnABadLine(t *testing.T) {
	r := play(t, hordePlan(netsim.Line{RoundTrip: 150 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}))
	t.Logf("%d stalls and %d filled inputs in %d; %+v", r.Total.Stalls, r.Status.Filled, r.Status.Inputs, r.Clients[0])
	if int64(r.Total.Stalls)*100 >= r.Status.Inputs || r.Status.Filled*100 >= r.Status.Inputs {
		t.Error("that is 1% or more")
	}
}
