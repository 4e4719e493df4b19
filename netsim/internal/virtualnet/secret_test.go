package virtualnet_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/netsim/internal/virtualnet"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// playCards returns all that each seat is sent in a match. The seed decides the second
// seat's hand, and it plays what its own argument says.
func playCards(t *testing.T, seed uint64, secret uint8) (sent [2][][]byte) {
	m := table{must(virtualnet.New(virtualnet.Setup{Game: testgames.Cards, Config: sim.Config{Seed: seed}})), t}
	m.Rand = rng.New(1) // the network is the same in every match
	for i := range sent {
		m.Join(sim.Seat(i+1), good).Overhear = func(packet []byte) { sent[i] = append(sent[i], packet) }
	}
	m.start()
	m.runTo(10)
	watcher, other := m.Nodes[0].Client, m.Nodes[1].Client
	for i := range uint8(20) {
		var draw testgames.Draw
		if chips := watcher.Scene().Items; i == 5 || i == 18 { // the second time after a new connection
			draw.Spend = [2]ecs.Entity{chips[0].Entity, chips[2].Entity}
		}
		m.check(errors.Join(watcher.Input(testgames.Peek{Cell: i, Knock: i%2 == 0}), watcher.Command(draw)))
		m.check(other.Input(testgames.Peek{Cell: i * secret, Knock: i%secret == 0}))
		for range secret {
			m.check(other.Command(testgames.Draw{Cards: []uint8{secret, i}}))
		}
		if m.RunFor(300 * time.Millisecond); i == 10 {
			m.Nodes[0].Break()
		}
	}
	m.check(errors.Join(m.Finish(), m.Err()))
	if hash, hud := must(m.Rerun()), watcher.Scene().HUD; hash != m.Relay.Status().Hash || hud[1].Text != "20" || hud[2].Text != "10" {
		t.Errorf("the replay ends on %v, and the first seat sees %v", hash, hud)
	}
	if chips := len(watcher.Scene().Items); chips != 20-4 {
		t.Errorf("the first seat has %d chips left", chips)
	}
	return sent
}

func TestASeatIsSentTheSameWhateverItCannotSee(t *testing.T) {
	a, b := playCards(t, 1, 2), playCards(t, 99, 5)
	same := func(seat int) bool { return slices.EqualFunc(a[seat-1], b[seat-1], bytes.Equal) }
	if !same(1) || same(2) || len(a[0]) < 100 {
		t.Errorf("of %d packets, the first seat's are the same: %v; and the second's: %v", len(a[0]), same(1), same(2))
	}
}

func TestRulesCanRequireTheAuthoritativeMode(t *testing.T) {
	if _, err := virtualnet.New(virtualnet.Setup{Game: testgames.Cards, Mode: netplay.Rollback}); err == nil || !strings.Contains(err.Error(), "has secrets") {
		t.Errorf("rollback gave %v", err)
	}
	setup := virtualnet.Setup{Game: tug{}.game(), Mode: netplay.Authoritative}
	if _, err := virtualnet.New(setup); err == nil || !strings.Contains(err.Error(), "has no view") {
		t.Errorf("a game without a view gave %v", err)
	}
}
