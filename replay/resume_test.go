package replay_test

import (
	"bytes"
	"testing"

	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

func TestAResumedMatchEqualsAnUnbrokenOne(t *testing.T) {
	_, unbroken := record(nil, 90)
	for _, ticks := range []int{0, 40} {
		recording, s := record(nil, ticks)
		var save bytes.Buffer
		must(0, orchard.Continue(&replay.Header{}, &replay.Resumed{Sim: s}).Save(&save))
		for _, file := range [][]byte{save.Bytes(), recording, recording[:len(recording)-1]} {
			resumed := must(orchard.Resume(bytes.NewReader(file), replay.LatestRules))
			var rest bytes.Buffer
			recordFrom(orchard, resumed.Sim, must(resumed.Header()), &rest).play(90 - ticks).finish()
			if got := must(verify(orchard, rest.Bytes())); got.Hash() != unbroken.Hash() || resumed.Resumed().From != nil || resumed.Resumed().Incomplete != (len(file) == len(recording)-1) {
				t.Errorf("from tick %d, %+v led to %s, not %s", ticks, resumed, got.Hash(), unbroken.Hash())
			}
		}
	}
}

func TestASaveMustHaveItsHashWhileItsTypesAreTheSame(t *testing.T) {
	_, s := record(nil, 40)
	header := must(replay.NewHeader(s, nil))
	header.Hash++
	var file bytes.Buffer
	must(0, must(replay.NewWriter(&file, header)).Finish(nil))
	_, err := orchard.Resume(&file, replay.SavedRules)
	wantError(t, err, "diverged before tick 40")
}

func TestAChangedTableNeedsANewVersion(t *testing.T) {
	_, s := record(nil, 40)
	var save bytes.Buffer
	must(0, orchard.Continue(&replay.Header{}, &replay.Resumed{Sim: s}).Save(&save))
	_, err := testgames.Orchard(testgames.Edition{Points: 11}).Resume(bytes.NewReader(save.Bytes()), replay.LatestRules)
	wantError(t, err, `asset "points": it has changed`, "give changed rules a new version")
	patched := testgames.Orchard(testgames.Edition{Points: 11, Versions: []sim.Version{{Rules: 1}, {Rules: 2}}})
	if resumed := must(patched.Resume(&save, replay.LatestRules)); *resumed.Resumed().From != (replay.Origin{Version: s.Version(), Hash: s.Hash()}) {
		t.Errorf("it is from %+v", resumed.Resumed().From)
	}
}
