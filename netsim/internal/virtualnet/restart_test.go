package virtualnet_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/replay"
)

func TestRestartsLoseNoTickPressOrCommand(t *testing.T) {
	allModes(t, func(t *testing.T, setup virtualnet.Setup) {
		setup.Journal = true
		m := atGallery(t, awful, setup)
		const actions = 600 // for long enough that a snapshot is stored
		for i := range actions {
			m.check(m.Nodes[0].Client.Command(selection{}))
			if m.tap(m.Nodes[0], fastFrame, 271*time.Millisecond); i%50 != 49 {
				continue
			}
			seen := max(m.Nodes[0].Client.Status().Tick, m.Nodes[1].Client.Status().Tick)
			if m.check(m.Restart(time.Second)); m.Relay.Status().Tick < seen {
				t.Fatalf("a client has seen %d ticks, and the relay has restored %d", seen, m.Relay.Status().Tick)
			}
		}
		m.RunFor(10 * time.Second)
		if got := m.finalScore(); got.Shots[0] != actions || got.Units[0] != actions || len(m.Desyncs) > 0 {
			t.Errorf("%d presses and commands became %+v, with %v", actions, got, m.Desyncs)
		}
		file := must(replay.NewReader(bytes.NewReader(m.Replay.Bytes())))
		for tick, err := file.Next(); err == nil; tick, err = file.Next() {
			if !tick.Hashed || tick.Index > 0 && len(tick.Seats) > 0 {
				t.Fatalf("a restart shows in the replay: %+v", tick)
			}
		}
	})
}

func TestAMatchPausesWhileItCannotBeStored(t *testing.T) {
	allModes(t, func(t *testing.T, setup virtualnet.Setup) {
		setup.Journal = true
		m := atGallery(t, good, setup)
		n, stored := m.Nodes[0], m.Relay.Status().Tick
		m.StoreDown = true
		m.tap(n, time.Second, 40*time.Second)
		if status := n.Client.Status(); status.Phase != netplay.Paused || status.Tick > stored || status.Lost != nil {
			t.Errorf("%d ticks are stored, and the client has %+v", stored, status)
		}
		m.StoreDown = false
		m.runTo(300)
		if got := m.finalScore(); got.Shots[0] != 1 {
			t.Errorf("the game has %+v", got)
		}
	})
}
