package sim

import (
	"fmt"

	"github.com/isotick/isotick/rng"
)

// Branch replaces the state with that of a portable snapshot which was made with another
// seed or other options. The simulation keeps its own. If its seed differs from the
// snapshot's, it gets a new random stream, and otherwise the stream goes on.
//
// The parts and fields in renew keep what set-up gave them. isotick.Session.Branch works
// out which those are.
func (s *Simulation) Branch(data []byte, renew ...string) error {
	return s.replaceState(func() error {
		saved, err := parseSnapshot(data)
		if err != nil {
			return err
		}
		if o, v := &s.origin, saved.version; saved.game != o.game || v != o.version {
			return fmt.Errorf("sim: snapshot: it is of %.64q rules %d on engine %d, but this simulation is of %q rules %d on engine %d",
				saved.game, v.Rules, v.Engine, o.game, o.version.Rules, o.version.Engine)
		}
		seed := s.Seed()
		if err := s.World.Load(saved.world, renew...); err != nil {
			return err
		}
		if seed != s.Seed() {
			// Stream 0 would repeat the draws that a new run with this seed begins with.
			*s.random = random{rng.NewPCG(seed, uint64(s.Tick())+1), seed}
		}
		return nil
	})
}
