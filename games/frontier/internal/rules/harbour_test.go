package rules

import (
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// inlet has a sea along the top, and an inlet that winds round to just below it. Player
// 1's port at the inlet's head is 35 tiles from (20, 20) in a straight line and over 800
// by water. The port on the open sea is about 80 tiles away.
func inlet(t *testing.T) (s *scene, open ecs.Entity) {
	board := plains(t, 440, 100, box{0, 0, 440, 40}, box{420, 40, 430, 60}, box{15, 56, 430, 60})
	s = started(t, board, nil, box{0, 40, 200, 100}, box{300, 40, 440, 100})
	s.erect(1, state.Port, 20, 55)
	return s, s.erect(1, state.Port, 80, 40)
}

func TestAWarshipLeavesFromThePortNearestByWater(t *testing.T) {
	s, open := inlet(t)
	s.buy(1, state.WarshipItem, 20, 20)
	_, w := only(&s.Warships)
	want(t, "its first tile", s.paths.At(w.Voyage.Path, 0), s.Structure(open).Berth)
	wantBetween(t, "its voyage", w.Voyage.Steps, 79, 85)
}

func TestADamagedWarshipWithdrawsToThePortNearestByWater(t *testing.T) {
	s, open := inlet(t)
	s.buy(1, state.WarshipItem, 20, 20)
	s.runUntil(100, "its arrival", func() bool { _, w := only(&s.Warships); return w.Voyage.Arrived(s.sim.Tick()) })
	_, w := only(&s.Warships)
	w.Health = 500
	s.run(1)
	_, w = only(&s.Warships)
	want(t, "its dock", w.Dock, open)
}

func TestAPrizeSailsToThePortNearestByWater(t *testing.T) {
	s, open := inlet(t)
	s.buy(1, state.WarshipItem, 20, 20)
	s.findRoute(pt(20, 20), pt(300, 20), 1000)
	s.Traders.launch(func(e ecs.Entity) state.Trader { return state.Trader{Voyage: s.newVoyage(e, 1), Owner: 2} })
	e, w := only(&s.Warships)
	var prize *state.Trader
	w.Prey, prize = only(&s.Traders)
	(&sortie{s.Match, e, w, s.Player(1), pt(20, 20)}).capture(prize)
	want(t, "its destination", prize.Destination, open)
}
