package doctor_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/sim"
)

var long = os.Getenv("ISOTICK_LONG") != ""

// recordRealm returns a match's replay, and the ticks in which its fault can show.
func recordRealm(fault string, ticks sim.Tick) (file []byte, strikes []sim.Tick) {
	faulty.ForgetRealms()
	game := faulty.Realm(fault, func(tick sim.Tick) { strikes = append(strikes, tick) })
	return record(game, sim.Config{Seed: realmSeed}, ticks, nil), strikes
}

const realmSeed = 1

func TestRareFaultsAreTracedAsTheManualSays(t *testing.T) {
	runs := 1
	if long {
		runs = 20
	}
	var listed []string
	for _, cells := range manualTable("## Rare faults") {
		fault, system, cause := cells[0], cells[2], cells[3]
		listed = append(listed, fault)
		t.Run(fault, func(t *testing.T) {
			c := inquiry{Self: build(t, "usual")}
			if fault == "int-width" {
				if !long {
					t.Skip("it compiles for another platform; set ISOTICK_LONG")
				}
				c.Against = crossBuild(t, "linux", "386", "env")
			}
			var strikes []sim.Tick
			if c.File, strikes = recordRealm(fault, faulty.RealmTicks); len(strikes) == 0 || len(strikes) > 6 {
				t.Fatalf("the fault strikes at %v", strikes)
			}
			for range runs {
				r := must(c.diagnose(t))
				if r.Tick == nil || !slices.Contains(strikes, *r.Tick) || r.System != system || string(r.Cause) != cause {
					t.Errorf("the fault strikes at %v, but the report is:\n%s", strikes, r)
				}
			}
			t.Logf("it strikes at %v", strikes)
		})
	}
	want(t, fmt.Sprint(append(listed, faulty.QuietTie)), fmt.Sprint(faulty.RealmFaults))
}

// BenchmarkQuietTie reports how often a fault is found that leaves no sign of its rare path.
func BenchmarkQuietTie(b *testing.B) {
	c, found := inquiry{Self: build(b, "usual")}, 0
	for b.Loop() {
		c.File, _ = recordRealm(faulty.QuietTie, faulty.RealmTicks)
		if must(c.diagnose(b)).Cause == doctor.UnorderedIteration {
			found++
		}
	}
	b.ReportMetric(float64(found)/float64(b.N), "found/op")
}

func TestSoundRealmRaisesNoAlarm(t *testing.T) {
	file, _ := recordRealm(faulty.None, faulty.RealmTicks)
	report := diagnose(t, inquiry{File: file})
	if report.Status != doctor.OK || report.Runs < 10 || report.RareTicks == 0 {
		t.Errorf("got %s after %d runs", report.Status, report.Runs)
	}
	for _, x := range report.Experiments {
		if (x.Name == "after mispredicted ticks" || x.Name == "again and again") && x.Ticks != faulty.RealmTicks {
			t.Errorf("only %d ticks were played %s", x.Ticks, x.Name)
		}
	}
}

func TestBundledGamesRaiseNoAlarm(t *testing.T) {
	for _, file := range [][]byte{
		record(gameNamed(horde.Game.Rules.Name, "usual"), sim.Config{Seed: 2, Options: sim.Options{"players": "2"}}, 1500, nil),
		record(gameNamed(frontier.Game.Rules.Name, "usual"), sim.Config{Seed: 2, Options: sim.Options{"map": "random", "bots": "20", "players": "2"}}, 300, nil),
		record(kickoff.Game, sim.Config{Seed: 2}, 600, nil),
	} {
		want(t, string(diagnose(t, inquiry{File: file}).Status), "ok")
	}
}

func TestALongReplayIsCheckedAsWellAsItsBeginning(t *testing.T) {
	for _, fault := range []string{"map-of-two", "once-flag", "impure-cache", "closure"} {
		short := diagnose(t, inquiry{File: recordFault(fault, false)})
		want(t, summary(diagnose(t, inquiry{File: record(faulty.Foundry(false), planting(fault), 4000, nil)})), summary(short))
	}
}

func TestAQuickLookNeverSaysOK(t *testing.T) {
	report := diagnose(t, inquiry{File: record(faulty.Foundry(false), planting(faulty.None), 4000, nil), Quick: true})
	wantIn(t, string(report.Status)+report.String(), "samplednothing found in samples", "leave out --quick")
	if x := report.Experiments[len(report.Experiments)-1]; x.Ticks == 0 || x.Ticks > 1000 {
		t.Errorf("%d ticks were played %s", x.Ticks, x.Name)
	}
	want(t, summary(diagnose(t, inquiry{File: recordFault("once-flag", false), Quick: true})), "37 | bonus | queues 0:1[0] | hidden_state")
}
