package corpus

import (
	"bytes"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
)

// The first release wrote the files in saves. Each hash is what it reached from there
// with its autopilot.
var releasedSaves = map[string]struct {
	tick sim.Tick
	hash string
}{
	"frontier": {1000, "89fff058c4791942"},
	"horde":    {1500, "730014663522b0a7"},
	"kickoff":  {1500, "fe13eb6e452e66af"},
}

func resume(t *testing.T, game *isotick.Game, file []byte, rules int) *isotick.Session {
	t.Helper()
	resumed, err := game.Resume(bytes.NewReader(file), rules)
	must(t, err)
	return resumed
}

func playTo(t *testing.T, game *isotick.Game, s *sim.Simulation, tick sim.Tick) ecs.Hash {
	t.Helper()
	for runner := (sim.Runner{Sim: s, Provider: game.Autopilots(s)}); s.Tick() < tick; {
		if status, err := runner.Step(); err != nil || status != sim.Ready {
			t.Fatalf("at tick %d it is %s: %v", s.Tick(), status, err)
		}
	}
	return s.Hash()
}

func TestPinnedSavesResumeAndMigrate(t *testing.T) {
	for name, end := range releasedSaves {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, folder := games[name], "testdata/saves/"+name
			file := read(t, folder+"/rules1.isr")
			old, migrated := resume(t, game, file, replay.SavedRules).Sim, resume(t, game, file, replay.LatestRules)
			latest, _ := game.Rules.FindVersion(0)
			if s := migrated.Sim; s.Version() != latest || s.Time() != old.Time() || latest != old.Version() && migrated.Resumed().From.Hash != old.Hash() {
				t.Errorf("it has %v at %v, from %+v", s.Version(), s.Time(), migrated.Resumed().From)
			}
			for i, stat := range old.Statistics() {
				if now := migrated.Sim.Statistics()[i]; now != stat {
					t.Errorf("migrating turned %v into %v", stat, now)
				}
			}
			if got := playTo(t, game, old, end.tick); got.String() != end.hash {
				t.Errorf("its own rules led to %s, and the release to %s", got, end.hash)
			}

			// A break in the migrated match changes nothing.
			var halfway bytes.Buffer
			playTo(t, game, migrated.Sim, end.tick-137)
			must(t, migrated.Save(&halfway))
			unbroken := playTo(t, game, migrated.Sim, end.tick)
			if got := playTo(t, game, resume(t, game, halfway.Bytes(), replay.SavedRules).Sim, end.tick); got != unbroken {
				t.Errorf("resumed it led to %s, and unbroken to %s", got, unbroken)
			}
			if !testing.Short() {
				simtest.Saves(t, folder, game)
			}
		})
	}
}

// The game of this save has no Versions, so only its engine revision is old.
func TestPinnedSaveOfFormat1SurvivesPatchesOrIsRefused(t *testing.T) {
	file := read(t, "testdata/saves/army/rules1.isr")
	for patch, want := range map[string]string{"": "5000 500", "renamed": "5000 500", "versions": "5000 5035"} {
		s := resume(t, testgames.Army(patch), file, replay.LatestRules).Sim
		if stats := s.Statistics(); stats[0].Value+" "+stats[1].Value != want || s.Version().Engine != ecs.LatestRevision {
			t.Errorf("after the patch %q it has %v on %v", patch, stats, s.Version())
		}
	}
	for patch, want := range map[string]string{"reordered": "statistic health at 5000, but in this build its state gives 500", "added": `component "unit": it was "i32 i32"`} {
		for _, rules := range []int{replay.SavedRules, replay.LatestRules} {
			if _, err := testgames.Army(patch).Resume(bytes.NewReader(file), rules); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the patch %q gave %v", patch, err)
			}
		}
	}
}
