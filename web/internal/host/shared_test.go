package host

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// A table is a host with a line to a relay, in a test's own time.
type table struct {
	*Host
	relay *netplay.Relay
	peer  *netplay.Peer
	born  time.Time

	said     strings.Builder
	pictures int
	drawn    sim.Tick
}

func (b *table) dial()                 {}
func (b *table) hangUp()               {}
func (b *table) send(p netplay.Packet) { b.peer.Receive(time.Since(b.born), p.Data) }

func newTable(t *testing.T, mode netplay.Mode) *table {
	t.Helper()
	b := &table{born: time.Now()}
	game := testgames.Orchard(testgames.Edition{Rate: sim.Rate{Ticks: 20, Seconds: 1}})
	game.View = &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		return func(f *view.Frame) {
			if !f.Skimming() {
				b.pictures, b.drawn = b.pictures+1, r.Tick()
			}
		}
	}}
	b.Host = New(Config{Games: []*isotick.Game{game}}, func(data []byte, binary bool) {
		if !binary {
			b.said.Write(data)
		}
	})
	s, err := game.New(sim.Config{Options: sim.Options{"players": "1"}})
	check(t, err)
	match, err := netplay.NewMatch(s, nil)
	check(t, err)
	match.Mode = mode
	b.relay, err = netplay.NewRelay(match, netplay.RelayConfig{})
	check(t, err)
	b.peer, err = b.relay.Connect(0, 1, "Ada", netplay.Stream)
	check(t, err)
	part, err := b.share(b)
	check(t, err)
	part.connect(netplay.Stream)
	b.relay.Start()
	b.wait(2*time.Second, true)
	return b
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wait lets time pass, in which the host may be frozen.
func (b *table) wait(d time.Duration, running bool) {
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		if b.relay.Update(time.Since(b.born)); !running {
			continue
		}
		for _, packet := range b.peer.Outgoing() {
			b.shared.receive(bytes.Clone(packet.Data))
		}
		b.Advance(time.Now())
	}
}

func TestEachBriefPressReachesASharedMatch(t *testing.T) {
	for _, mode := range []netplay.Mode{netplay.Lockstep, netplay.Rollback} {
		synctest.Test(t, func(t *testing.T) {
			const presses = 22 // in pairs, which fall on every phase of a tick
			b := newTable(t, mode)
			for i := range presses {
				b.Receive([]byte(`{"type": "input", "body": {"fields": {"fire": true}, "press": true}}`))
				b.Receive([]byte(`{"type": "input", "body": {"fields": {"fire": false}}}`))
				b.Receive(fmt.Appendf(nil, `{"type": "command", "body": {"kind": "plant", "fields": {"x": %d}}}`, i))
				b.wait(time.Duration(i%2)*305*time.Millisecond, true)
			}
			recording, err := b.shared.Close()
			check(t, err)
			reader, err := replay.NewReader(bytes.NewReader(recording.Data))
			check(t, err)
			var fired, planted int
			down := false
			for tick, err := reader.Next(); err == nil; tick, err = reader.Next() {
				was := down
				if down = len(tick.Inputs) > 0 && tick.Inputs[0].Data[8] == 1; down && !was {
					fired++
				}
				planted += len(tick.Commands)
			}
			if fired != presses || planted != presses || down {
				t.Errorf("%s: %d presses and commands became %d and %d", mode, presses, fired, planted)
			}
		})
	}
}

func TestAFrozenHostCatchesUpWithoutDrawingEachTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newTable(t, netplay.Lockstep)
		b.wait(5*time.Second, false)
		b.pictures = 0
		b.wait(50*time.Millisecond, true)
		if closed := b.relay.Status().Tick; b.drawn < closed-sharedCatchUp || closed < 100 || b.pictures > 20 {
			t.Errorf("after %d pictures it shows tick %d of %d", b.pictures, b.drawn, closed)
		}
		if said := b.said.String(); !strings.Contains(said, `"phase":"playing"`) || strings.Contains(said, "problem") {
			t.Errorf("the page was told %s", said)
		}
	})
}
