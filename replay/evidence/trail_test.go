package evidence

import (
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A client reports its hashes from the trail, so one that lost its newest ticks
// would have later hashes taken for theirs.
func TestFullTrailOfLargeStatesKeepsItsNewestTicks(t *testing.T) {
	rules := &sim.Rules{Name: "count", Setup: func(s *sim.Simulation, _ sim.Config) error {
		count := ecs.RegisterResource(s.World, "count", int64(0)).Get()
		s.AddSystem(sim.Func("count", 0, func(*sim.Step) { *count++ }))
		return nil
	}}
	s, err := rules.New(sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	trail := NewTrail(s)
	trail.room = 0
	for s.Tick() < maxTrailTicks+maxStateGap+10 {
		result, err := s.Step(&sim.ResolvedTick{Index: s.Tick()})
		if err != nil {
			t.Fatal(err)
		}
		_ = trail.Record(result)
		if kept := len(trail.Since(0)); kept < min(int(s.Tick()), maxStateGap) || kept > maxTrailTicks || len(trail.states) > 3 {
			t.Fatalf("at tick %d it keeps %d ticks and %d states", s.Tick(), kept, len(trail.states))
		}
	}
}
