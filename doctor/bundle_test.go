package doctor_test

import (
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/faulty"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

// testimony plays a peer through the faulty tick, and returns its side and hash.
func testimony(game *isotick.Game, fault string, seat sim.Seat) ([]byte, ecs.Hash) {
	s := must(game.New(planting(fault)))
	header, trail := must(replay.NewHeader(s, nil)), evidence.NewTrail(s)
	for s.Tick() <= faulty.Due {
		must(0, trail.Record(must(s.Step(&sim.ResolvedTick{Index: s.Tick()}))))
	}
	return must(trail.Testify(faulty.Due, seat, header, must(game.New(planting(fault))))).Encode(), s.Hash()
}

func bundle(fault string, withOddSide bool) []byte {
	expected, agreed := testimony(faulty.Foundry(false), fault, 1)
	actual, odd := testimony(faulty.Foundry(true), fault, 0)
	if !withOddSide {
		actual = nil
	}
	return evidence.Pack(evidence.Verdict{Tick: faulty.Due, Expected: agreed, Actual: odd, DecidedBy: "lowest seat"}, expected, actual)
}

func TestBundleIsTracedToSystemAndField(t *testing.T) {
	for fault, summed := range map[string]string{
		"rounding":      "37 | brake | entity 0:1 cart.Speed | different_computation",
		"system-order":  "37 | double | ledger.Entry | different_rules",
		"map-order":     "37 | dispatch | ledger.Entry | unordered_iteration",
		"map-in-set-up": "37 |  | audit.Sum | unknown",
	} {
		report := diagnose(t, inquiry{File: bundle(fault, true)})
		want(t, summary(report), summed)
		wantIn(t, report.String(), "no majority")
	}
}

func TestBundleWithOneSide(t *testing.T) {
	want(t, summary(diagnose(t, inquiry{File: bundle("rounding", false)})), "37 |  |  | unknown")
	report := diagnose(t, inquiry{File: bundle("rounding", false), Against: build(t, "changed")})
	want(t, summary(report), "37 | brake | entity 0:1 cart.Speed | different_computation")
}
