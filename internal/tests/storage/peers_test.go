package storage_test

import (
	"maps"
	"testing"

	"github.com/isotick/isotick/ecs"
)

func TestRandomProgramsAgreeWithAModelAndOnEveryPeer(t *testing.T) {
	seeds := uint64(8)
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		comparePeers(t, seed)
	}
}

func comparePeers(t *testing.T, seed uint64) {
	succeed := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	start := func() *program {
		p := newProgram(seed)
		succeed(p.Start())
		return p
	}
	host, checked, rolling := start(), start(), start()
	checked.EnableChecks()
	rolling.SetWorkers(2)
	var earlier ecs.Snapshot
	for tick := range 36 {
		joiner := start()
		data, err := host.MarshalBinary()
		succeed(err)
		succeed(joiner.UnmarshalBinary(data))

		succeed(rolling.Save(&earlier))
		rolling.Rand.Uint64() // so that it mispredicts
		succeed(rolling.Advance(tick % 3))
		succeed(rolling.Restore(&earlier))

		for name, p := range map[string]*program{"host": host, "checked": checked, "rolling": rolling, "joiner": joiner} {
			succeed(p.Advance(1))
			if _, values := p.positions(); !maps.Equal(values, p.model) {
				t.Fatalf("seed %d, tick %d: %s lost a write as its last system ended", seed, tick, name)
			}
		}
		if h := host.Hash(); checked.Hash() != h || rolling.Hash() != h || joiner.Hash() != h {
			t.Fatalf("seed %d, tick %d: host %s, checked %s, rolling %s, joiner %s", seed, tick, h, checked.Hash(), rolling.Hash(), joiner.Hash())
		}
	}
}
