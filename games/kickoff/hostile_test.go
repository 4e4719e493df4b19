package kickoff_test

import (
	"testing"

	"github.com/isotick/isotick/games/kickoff/internal/rules"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func TestNoInputFailsAStep(t *testing.T) {
	m, random := newMatch(t, 3, sim.Options{"players": "4"}), rng.New(4)
	tilt := func() int8 { return [...]int8{-128, 127, 0, int8(random.Uint32())}[random.IntN(4)] }
	for tick := sim.Tick(0); tick < 1200 && !m.Over(); tick += 20 {
		for seat := range sim.Seat(4) {
			must(t, m.Queue().Input(tick, seat+1, rules.Input{MoveX: tilt(), MoveY: tilt(), Dash: random.IntN(2) == 0}))
		}
		must(t, m.Advance(20))
	}
	if m.state.Contacts == 0 {
		t.Error("the inputs did nothing")
	}
}
