package doctor_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func recordOrchard(edition testgames.Edition, options sim.Options) []byte {
	return record(testgames.Orchard(edition), sim.Config{Seed: 3, Options: options}, 60, nil)
}

func TestSoundGamePassesEveryExperimentOnEveryTick(t *testing.T) {
	report := diagnose(t, inquiry{File: recordFault(faulty.None, false)})
	want(t, fmt.Sprint(report.Status, len(report.Repro), len(report.Experiments)), "ok0 11")
	for _, x := range report.Experiments {
		if x.Ticks != foundryTicks || x.Departed {
			t.Errorf("got %+v", x)
		}
	}
}

func TestEqualBuildsAgree(t *testing.T) {
	report := diagnose(t, inquiry{File: recordFault(faulty.None, false), Against: build(t, "changed")})
	want(t, fmt.Sprint(report.Status, report.Experiments), "ok[{plainly 60 false} {by changed 60 false} {by both builds, following their draws 60 false}]")
}

func TestRecordingAloneGivesOnlyTheTick(t *testing.T) {
	report := diagnose(t, inquiry{File: recordFault("rounding", true), Against: build(t, "usual")})
	want(t, summary(report), "37 |  |  | unknown")
	wantIn(t, report.String(), "--against", "--checkpoints", "usual agrees with this build")
}

func TestCheckpointsGiveThePartOrTheDraw(t *testing.T) {
	for _, test := range []struct {
		edition testgames.Edition
		summary string
	}{
		{testgames.Edition{DriftAt: 25}, "25 |  | tally | unknown"},
		{testgames.Edition{SwapDrawsAt: 25}, "25 | faults |  | random_order"},
		{testgames.Edition{}, " |  |  | "},
	} {
		var checkpoints bytes.Buffer
		file := record(testgames.Orchard(test.edition), sim.Config{}, 40, &checkpoints)
		report := diagnose(t, inquiry{File: file, Checkpoints: checkpoints.Bytes(), InProcess: true})
		want(t, summary(report), test.summary)
		if (report.RNGSite != "") != (report.Cause == doctor.RandomOrder) {
			t.Errorf("the site is %q", report.RNGSite)
		}
	}
}

func TestCheckpointsOfAnotherRecordingAreLeftAside(t *testing.T) {
	var other bytes.Buffer
	record(testgames.Orchard(testgames.Edition{}), sim.Config{Seed: 99}, 60, &other)
	for _, checkpoints := range [][]byte{other.Bytes(), []byte("not checkpoints")} {
		report := diagnose(t, inquiry{File: recordOrchard(testgames.Edition{}, nil), Checkpoints: checkpoints, InProcess: true})
		wantIn(t, report.String(), "no divergence", "left aside")
	}
}

func TestChangedRulesAndAssetsAreNoDesync(t *testing.T) {
	for summed, edition := range map[string]testgames.Edition{
		" |  | points | different_assets": {Points: 11},
		" |  | soil | different_assets":   {Soil: "clay"},
		" |  |  | different_rules":        {Versions: []sim.Version{{Rules: 7, Engine: 1}}},
	} {
		report := diagnose(t, inquiry{File: recordOrchard(edition, nil)})
		want(t, string(report.Status)+summary(report), "error"+summed)
	}
}

func TestTwoRecordings(t *testing.T) {
	first := recordOrchard(testgames.Edition{}, nil)
	game := testgames.Orchard(testgames.Edition{})
	pilot := game.Autopilot
	game.Autopilot = func(r sim.Reader, seat sim.Seat) isotick.Pilot {
		usual := pilot(r, seat)
		return func(c *isotick.Controls) {
			if usual(c); r.Tick() == 20 {
				c.Command(testgames.Plant{X: 4, Y: 5})
			}
		}
	}
	for summed, second := range map[string][]byte{
		"20 | command:plant | entity 1:1 fruit | different_inputs ": record(game, sim.Config{Seed: 3}, 60, nil),
		" |  |  | different_options weather":                        recordOrchard(testgames.Edition{}, sim.Options{"weather": "windy"}),
		" |  | points | different_assets ":                          recordOrchard(testgames.Edition{Points: 11}, nil),
		"25 |  |  | unknown ":                                       recordOrchard(testgames.Edition{DriftAt: 25}, nil),
	} {
		report := diagnose(t, inquiry{File: first, Other: second})
		want(t, summary(report)+" "+report.Field, summed)
	}
}

func TestBuildsAreComparedWhereTheRecordingHasNoHashes(t *testing.T) {
	file := edit(recordFault("list-item", false), func(tick *replay.Tick) { tick.Hashed = tick.Index%25 == 0 })
	report := diagnose(t, inquiry{File: file, Against: build(t, "changed")})
	want(t, summary(report), "37 | line-up | queues 0:1[2] | different_computation")
}

func TestRecordedPanicIsNoDivergence(t *testing.T) {
	report := diagnose(t, inquiry{File: recordOrchard(testgames.Edition{}, sim.Options{"crash": "30"})})
	wantIn(t, report.String(), "no divergence", "failed at tick 30, as recorded", "the ladder broke")
}

func TestCutAndEmptyReplays(t *testing.T) {
	file := recordOrchard(testgames.Edition{}, nil)
	want(t, string(diagnose(t, inquiry{File: file[:len(file)-3]}).Status), "incomplete")
	want(t, string(diagnose(t, inquiry{File: record(faulty.Foundry(false), planting(faulty.None), 0, nil)}).Status), "ok")
}

func TestFaultInTheFirstTick(t *testing.T) {
	file := edit(recordOrchard(testgames.Edition{}, nil), func(tick *replay.Tick) { tick.Hash++ })
	want(t, summary(diagnose(t, inquiry{File: file})), "0 |  |  | unknown")
}

func TestOneProcessClaimsLess(t *testing.T) {
	report := diagnose(t, inquiry{File: recordFault("map-order", false), InProcess: true})
	want(t, summary(report), "37 | dispatch | ledger.Entry | unknown")
	wantIn(t, report.String(), "in place of fresh processes")
}
