package physics

import (
	"errors"
	"strings"
	"testing"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/sim"
)

func TestARateOutOfRangeIsRefusedAtSetUp(t *testing.T) {
	for ticks, refused := range map[uint32]bool{3: true, 4: false, 100_000: false, 100_100: true} {
		rules := sim.Rules{Name: "game", Rate: sim.Rate{Ticks: ticks, Seconds: 1}, Setup: func(s *sim.Simulation, _ sim.Config) error {
			_, err := New(s, Config{})
			return err
		}}
		if _, err := rules.New(sim.Config{}); refused != (err != nil) || refused && !strings.Contains(err.Error(), "Rate from 4 to 100000") {
			t.Errorf("%d ticks a second gave %v", ticks, err)
		}
	}
}

func TestScaledTimeMayStopButNotMakeATickTooLong(t *testing.T) {
	var dt fixed.Num
	s := newTimedScene(t, weightless, func(fixed.Num) fixed.Num { return dt })
	e := s.add(thrown(0, 0, 4, 0), ball(1))
	for _, dt = range []fixed.Num{zero, num(-1), num(0.25)} {
		s.run(1)
	}
	dt = num(0.5)
	const want = "physics: the game's time scaling makes this tick 0.5 s long; keep it to 0.25 s"
	failure, ok := errors.AsType[*sim.Failure](s.sim.Advance(1))
	if !ok || !strings.HasPrefix(failure.Err.Error(), want) || failure.Stack != "" {
		t.Errorf("got %+v, want %q", failure, want)
	}
	s.near("x", s.read(e).x, 1, 0)
}
