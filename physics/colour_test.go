package physics

import (
	"slices"
	"testing"

	"github.com/isotick/isotick/sim"
)

// meddling returns a scene whose step hands over its colours before it solves
// them, all but the last set, which is no colour.
func meddling(t *testing.T, meddle func([]colour)) *scene {
	s := &scene{sim: sim.New(1), t: t}
	s.Space = newSpace(s.sim, Config{Gravity: xy(0, -10), SubSteps: 4})
	s.sim.AddSystem(sim.Func(systemName, 0, func(step *sim.Step) {
		s.findConstraints(step)
		meddle(s.solver.colours[:colours])
		s.solve(step)
	}))
	s.must(s.sim.Start())
	return s
}

func TestTheConstraintsOfAColourShareNoDynamicBody(t *testing.T) {
	mixed := 0
	s := meddling(t, func(all []colour) {
		for n, c := range all {
			var bodies []*slot
			for _, j := range c.joints {
				bodies = append(bodies, j.a, j.b)
			}
			for _, contact := range c.contacts {
				bodies = append(bodies, contact.a, contact.b)
			}
			seen := map[*slot]bool{}
			for _, b := range bodies {
				if seen[b] && b.motion == Dynamic {
					t.Errorf("colour %d has body %v twice", n, b.entity)
				}
				seen[b] = true
			}
			mixed += min(len(c.joints), len(c.contacts))
		}
	})
	s.heap()
	if s.run(20); mixed < 500 {
		t.Errorf("only %d joints shared a colour with contacts", mixed)
	}
}

func TestTheOrderWithinAColourChangesNoBit(t *testing.T) {
	outcome := func(meddle func([]colour)) (hash string, hits []Hit) {
		s := meddling(t, meddle)
		s.heap()
		for range 20 {
			s.run(1)
			hits = append(hits, s.Hits.All()...)
		}
		return s.sim.Hash().String(), hits
	}
	want, wantHits := outcome(func([]colour) {})
	got, hits := outcome(func(all []colour) {
		for _, c := range all {
			slices.Reverse(c.joints)
			slices.Reverse(c.contacts)
		}
	})
	if got != want || !slices.Equal(hits, wantHits) || len(hits) < 50 {
		t.Errorf("reversed, there are %d hits and hash %s; want %d and %s", len(hits), got, len(wantHits), want)
	}
	if got, _ := outcome(slices.Reverse); got == want {
		t.Error("the order of the colours changes nothing either")
	}
}
