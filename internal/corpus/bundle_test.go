package corpus

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay/evidence"
)

// Each bundle is from a match in which one peer made a random draw too many.
func TestPinnedBundlesHoldBothPeers(t *testing.T) {
	files, _ := filepath.Glob("testdata/*" + evidence.Extension) // the pattern is well formed
	if len(files) == 0 {
		t.Fatal("the corpus has no desync bundle")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			b, err := evidence.Read(bytes.NewReader(read(t, file)))
			must(t, err)
			if b.Expected == nil || b.Actual == nil || b.Verdict.Expected == b.Verdict.Actual {
				t.Fatalf("it shows no desync: %+v", b.Verdict)
			}
			checkSide(t, b.Expected, b.Verdict.Expected, true)
			checkSide(t, b.Actual, b.Verdict.Actual, false)
		})
	}
}

func checkSide(t *testing.T, side *evidence.Side, reported ecs.Hash, right bool) {
	t.Helper()
	if err := play(t, side.Replay).Verify(); (err == nil) != right {
		t.Errorf("verifying the tick of seat %d gave %v", side.Seat, err)
	}
	after := play(t, side.Replay).Sim
	must(t, after.UnmarshalBinary(side.After))
	if after.Hash() != reported || len(side.Tasks) == 0 {
		t.Errorf("seat %d has %d tasks and the state %s, but reported %s", side.Seat, len(side.Tasks), after.Hash(), reported)
	}
}
