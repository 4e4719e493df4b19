package replay_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// litter writes through a pointer after a spawn. The first release recorded it,
// and lost the write of tick 7, when the ninth entity moved the storage.
func litter(gain int32) *sim.Rules {
	return &sim.Rules{Name: "litter", Setup: func(s *sim.Simulation, _ sim.Config) error {
		young := ecs.Register[int32](s.World, "young")
		spawner := ecs.NewSpawner1(young)
		mother := spawner.Spawn(0)
		s.AddSystem(sim.Func("bear", 0, func(step *sim.Step) {
			if step.Tick == 3 && gain > 1 {
				*young.Get(mother) += gain
				return
			}
			count := young.Get(mother)
			spawner.Spawn(0)
			*count++
		}))
		return nil
	}}
}

func TestARecordingThatLostAWriteSaysSo(t *testing.T) {
	file := must(os.ReadFile("testdata/lost_write.isr"))
	verifyWith := func(rules *sim.Rules) error {
		return must(replay.NewPlayer(must(replay.NewReader(bytes.NewReader(file))), rules.New)).Verify()
	}
	wantError(t, verifyWith(litter(1)), "diverged at tick 7", "the recording itself", `system "bear"`, `component "young"`)

	if err := verifyWith(litter(2)); err == nil || !strings.Contains(err.Error(), "tick 3") || strings.Contains(err.Error(), "pointer") {
		t.Errorf("changed rules give %v", err)
	}
}
