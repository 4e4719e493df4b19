package evidence_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

const faultyTick = 25

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// walk runs an edition for some ticks, and returns its trail and a way to ask it.
func walk(edition testgames.Edition, ticks int) (*evidence.Trail, func(sim.Tick) (*evidence.Side, error)) {
	game := testgames.Orchard(edition)
	s := must(game.New(sim.Config{Seed: 3, Options: sim.Options{"length": "100000"}}))
	header, trail := must(replay.NewHeader(s, nil)), evidence.NewTrail(s)
	for range ticks {
		_ = trail.Record(must(s.Step(&sim.ResolvedTick{Index: s.Tick()})))
	}
	return trail, func(tick sim.Tick) (*evidence.Side, error) {
		return trail.Testify(tick, 1, header, must(header.Open(game.Reopen)))
	}
}

func bundleFile() []byte {
	_, sound := walk(testgames.Edition{}, 40)
	_, drifting := walk(testgames.Edition{DriftAt: faultyTick}, 40)
	expected, actual := must(sound(faultyTick)), must(drifting(faultyTick))
	verdict := evidence.Verdict{Tick: faultyTick, Expected: expected.Restepped, Actual: actual.Restepped, DecidedBy: "majority"}
	return evidence.Pack(verdict, expected.Encode(), actual.Encode())
}

func TestBundleNamesTaskAndField(t *testing.T) {
	b := must(evidence.Read(bytes.NewReader(bundleFile())))
	var differing []string
	for i, task := range b.Expected.Tasks {
		if !reflect.DeepEqual(task, b.Actual.Tasks[i]) {
			differing = append(differing, task.Name)
		}
	}
	if !slices.Equal(differing, []string{"faults"}) || b.Tick != faultyTick || !b.Actual.Kept {
		t.Errorf("tick %d, kept %v, differing tasks %q", b.Tick, b.Actual.Kept, differing)
	}

	after := func(side *evidence.Side) ecs.Reader {
		player := must(replay.NewPlayer(must(replay.NewReader(bytes.NewReader(side.Replay))), testgames.Orchard(testgames.Edition{}).Reopen))
		if err := player.Verify(); (err == nil) != (side == b.Expected) {
			t.Errorf("verifying a side's replay: %v", err)
		}
		if err := player.Sim.UnmarshalBinary(side.After); err != nil {
			t.Fatal(err)
		}
		return player.Sim.World.Reader()
	}
	if diff := slices.Collect(ecs.Diff(after(b.Expected), after(b.Actual))); len(diff) != 1 || diff[0].Field != "Score" {
		t.Errorf("the states differ in %v", diff)
	}
}

func TestTrailIsBoundedAndForgetsWhatIsReleased(t *testing.T) {
	trail, testify := walk(testgames.Edition{}, 4200)
	if kept := len(trail.Since(0)); kept != 4096 {
		t.Errorf("it keeps %d ticks", kept)
	}
	trail.Release(4190)
	for tick, kept := range map[sim.Tick]bool{4189: false, 4190: true, 4199: true, 4200: false} {
		if _, err := testify(tick); (err == nil) != kept {
			t.Errorf("tick %d: %v", tick, err)
		}
	}
}

func TestCutBundleIsAnError(t *testing.T) {
	file := bundleFile()
	for n := 0; n < len(file); n += 7 {
		if _, err := evidence.Read(bytes.NewReader(file[:n])); err == nil {
			t.Fatalf("%d of %d bytes read well", n, len(file))
		}
	}
}

func FuzzSide(f *testing.F) {
	_, testify := walk(testgames.Edition{}, 3)
	f.Add(must(testify(1)).Encode())
	f.Fuzz(func(t *testing.T, side []byte) {
		b, err := evidence.Read(bytes.NewReader(evidence.Pack(evidence.Verdict{}, side, nil)))
		if err != nil || b.Expected == nil {
			return
		}
		again := must(evidence.Read(bytes.NewReader(evidence.Pack(b.Verdict, b.Expected.Encode(), nil))))
		if !reflect.DeepEqual(b, again) {
			t.Error("the side changed on its way through a file")
		}
	})
}
