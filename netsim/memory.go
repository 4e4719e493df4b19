package netsim

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/netplay"
)

const (
	// assumedMemory stands in where the system does not say how much is free.
	assumedMemory = 8 << 30
	// The garbage collector lets the heap grow to twice what is live.
	heapGrowth = 2
)

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func liveHeap() int64 { return readMetric("/gc/heap/live:bytes") }

// reserveMemory refuses a match whose simulations would not fit. It sets one more up to weigh it.
func (m *match) reserveMemory() error {
	runtime.GC()
	m.memory, m.heapBefore = cmp.Or(m.plan.Memory, min(availableMemory(), debug.SetMemoryLimit(-1))), liveHeap()
	s, err := m.plan.Game.Reopen(m.Description.Header.Config())
	if err != nil {
		return err
	}
	var state ecs.Snapshot // as a client keeps to go back to
	s.World.Save(&state)
	runtime.GC()
	each := max(liveHeap()-m.heapBefore, int64(state.Size()))
	runtime.KeepAlive(s)
	if needed := heapGrowth * each * int64(m.simulations()); needed > m.memory {
		return m.refuseMemory(fmt.Sprintf("%d simulations of %d MiB each would take about %d MiB with their garbage", m.simulations(), each>>20, needed>>20))
	}
	return nil
}

func (m *match) simulations() int {
	seats, others := m.Description.Seats, m.plan.Spectators+1 // and the relay's, or the one that verifies
	if !m.plan.Calm {
		others += watchers
	}
	switch m.Description.Mode {
	case netplay.Authoritative:
		return 2
	case netplay.Rollback:
		return 2*seats + others
	}
	return seats + others
}

// checkMemory stops a match that has grown, before the system stops the program.
func (m *match) checkMemory() error {
	if needed := heapGrowth * (liveHeap() - m.heapBefore); needed > m.memory {
		return m.refuseMemory(fmt.Sprintf("by tick %d they take about %d MiB with their garbage", m.Relay.Status().Tick, needed>>20))
	}
	return nil
}

func (m *match) refuseMemory(reason string) error {
	return fmt.Errorf("%w: %s, but %d MiB are free; use fewer players or spectators, or a mode in which each keeps less",
		ErrMemory, reason, m.memory>>20)
}
