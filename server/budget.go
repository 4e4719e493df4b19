//go:build !js

package server

import (
	"fmt"
	"net/http"
	"sync"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

// What a simulation is taken to need: a fixed part, and some copies of its state. Those
// are the world, its caches, and the snapshots that are kept for desyncs and joiners,
// and the garbage collector's room. The counts are fitted to Frontier's resident memory.
const (
	simulationOverhead = 1 << 20
	stateCopies        = 10
	viewCopies         = 6 // for each seat of an authoritative match
)

// A budget shares memory out among the matches that the server simulates.
type budget struct {
	limit int64
	mutex sync.Mutex
	taken map[*Match]int64
}

// take gives a match some bytes unless it has some already, or says why it cannot.
func (b *budget) take(m *Match, bytes int64) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	var used int64
	for _, n := range b.taken {
		used += n
	}
	switch {
	case b.taken[m] > 0:
	case used+max(bytes, 1) > b.limit:
		return problem{http.StatusServiceUnavailable, fmt.Sprintf(
			"the server's simulations take about %d MiB of its budget of %d MiB, and this match needs %d MiB more; try again later", used>>20, b.limit>>20, bytes>>20)}
	case bytes > 0:
		b.taken[m] = bytes
	}
	return nil
}

// grow raises a match's share whatever the limit, since one that runs is never stopped for it.
func (b *budget) grow(m *Match, bytes int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.taken[m] = max(b.taken[m], bytes)
}

func (b *budget) release(m *Match) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	delete(b.taken, m)
}

func stateSize(s *sim.Simulation) int {
	var state ecs.Snapshot
	s.World.Save(&state)
	return state.Size()
}

// memoryFor estimates what simulating the match takes, at some size of its state.
func (m *Match) memoryFor(state int) int64 {
	copies := stateCopies
	if m.mode == netplay.Authoritative {
		copies += viewCopies * len(m.seats)
	}
	return simulationOverhead + int64(copies)*int64(state)
}

// alwaysSimulates reports whether the server steps the match without a desync too.
func (m *Match) alwaysSimulates() bool {
	return m.server.config.Referee || m.mode == netplay.Authoritative || m.config.Autopilot
}
