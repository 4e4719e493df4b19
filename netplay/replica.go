package netplay

import (
	"github.com/isotick/isotick/internal/chunk"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

// A replica is a simulation of confirmed ticks alone, which can give its state
// and its evidence. A referee is one, and each client has one.
type replica struct {
	sim    *sim.Simulation
	trail  *evidence.Trail
	header *replay.Header
	open   replay.Opener
}

func newReplica(s *sim.Simulation, h *replay.Header, open replay.Opener) *replica {
	s.Seal()
	return &replica{s, evidence.NewTrail(s), h, open}
}

// snapshot returns the present state. If there is none to give, it has no bytes.
func (r *replica) snapshot() *snapshot {
	m := &snapshot{tick: r.sim.Tick(), hash: r.sim.Hash()}
	if state, err := r.sim.MarshalBinary(); err == nil && len(state) <= maxStateBytes {
		m.size, m.packed = len(state), chunk.Compress(nil, state)
	}
	return m
}

// testify returns one side of a bundle, which is empty if the tick is no longer kept.
func (r *replica) testify(tick sim.Tick, seat sim.Seat) *testimony {
	scratch, err := r.header.Open(r.open)
	if err != nil {
		return &testimony{tick: tick}
	}
	side, err := r.trail.Testify(tick, seat, r.header, scratch)
	if err != nil {
		return &testimony{tick: tick}
	}
	return &testimony{tick, side.Restepped == r.trail.Since(tick)[0].Hash, side.Encode()}
}
