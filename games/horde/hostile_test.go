package horde_test

import (
	"testing"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func TestNoInputOrCommandFailsAStep(t *testing.T) {
	for _, options := range modes {
		m, random := newMatch(t, 3, options), rng.New(4)
		tilt := func() int8 { return [...]int8{-128, 127, 0, int8(random.Uint32())}[random.IntN(4)] }
		var in state.Input
		for tick := sim.Tick(0); tick < minute && !m.Over(); tick++ {
			if tick%90 == 0 {
				in = state.Input{MoveX: tilt(), MoveY: tilt(), Fire: true}
			}
			in.Aim = state.Angle(random.Uint32())
			pick := state.PickPerk{Choice: uint8(random.Uint32() >> random.IntN(32))}
			for seat := range sim.Seat(m.Seats()) {
				must(t, m.Queue().Input(tick, seat+1, in))
				must(t, m.Queue().Command(tick, seat+1, state.OpenOffer{}))
				must(t, m.Queue().Command(tick, seat+1, pick))
			}
			must(t, m.Advance(1))
		}
		if state.TallyKey.In(m.World.Reader()).Get().Kills == 0 {
			t.Errorf("%v: the inputs did nothing by tick %d", options, m.Tick())
		}
	}
}
