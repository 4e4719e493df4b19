package rules

import (
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// armed has player 1 with a silo at (20, 100), and player 2 from x = 100 to 600.
func armed(t *testing.T, options sim.Options) *scene {
	s := started(t, plains(t, 620, 200), options, box{0, 0, 100, 200}, box{100, 0, 600, 200}, box{600, 0, 620, 200})
	s.erect(1, state.Silo, 20, 100)
	return s
}

func (s *scene) awaitImpact() {
	s.t.Helper()
	s.runUntil(200, "the end of all bombs", func() bool { return s.Bombs.Data.Count() == 0 })
}

func TestAnAtomBombLeavesFallout(t *testing.T) {
	s := armed(t, nil)
	hit, spared := s.erect(2, state.City, 329, 100), s.erect(2, state.City, 300, 131)
	s.buy(1, state.AtomBomb, 300, 100)
	s.pay(1, state.AtomBomb)
	s.refuse(1, intent.Build{Item: state.AtomBomb, X: 300, Y: 100}, errNoSilo)
	_, b := only(&s.Bombs)
	wantBetween(t, "ticks in the air", b.Trajectory.End-b.Trajectory.Start, 29, 32)
	want(t, "it arcs upwards", b.Trajectory.At(b.Trajectory.Start+15).Y.Floor() < 70, true)
	s.run(b.Trajectory.End - s.sim.Tick())
	troops := s.Player(2).Troops + s.growth(2, s.Player(2).Troops)
	s.run(1)

	for _, at := range (box{260, 60, 340, 140}).points() {
		if bombed := s.HasFallout(s.Tile(at)); at.Within(pt(300, 100), 12) && !bombed || !at.Within(pt(300, 100), 30) && bombed {
			t.Fatalf("fallout at %s is %v", at, bombed)
		}
	}
	wantBetween(t, "fallout", s.Fallout, 500, 1700)
	want(t, "tiles", s.Player(2).Tiles, 100_000-s.Fallout)
	survivors := float64(troops)
	for left := 100_000 - 1; left >= int(s.Player(2).Tiles); left-- {
		survivors *= 1 - 5/float64(left)
	}
	wantBetween(t, "troops", s.Player(2).Troops, int64(survivors)-1, int64(survivors)+1)
	want(t, "which cities stand", [2]bool{s.Structure(hit) != nil, s.Structure(spared) != nil}, [2]bool{false, true})

	s.accept(2, intent.Attack{Troops: ecs.Some[int64](8000)})
	fallout := s.Fallout
	s.awaitPeace()
	wantBetween(t, "tiles that 8,000 troops reclaim at five times the cost", fallout-s.Fallout, 100, 101)
}

func TestASAMStopsOneBombALevel(t *testing.T) {
	s := armed(t, nil)
	s.erect(1, state.Silo, 50, 100)
	s.erect(2, state.SAM, 400, 100)
	s.buy(1, state.AtomBomb, 400, 160)
	s.buy(1, state.AtomBomb, 400, 160)
	s.awaitImpact()
	want(t, "intercepted", s.tally.BombsIntercepted, 1)
	wantBetween(t, "fallout", s.Fallout, 500, 1700)

	s.run(90)
	s.buy(1, state.AtomBomb, 400, 100)
	s.awaitImpact()
	want(t, "intercepted after reloading", s.tally.BombsIntercepted, 2)
}

func TestABombIsSafeInMidFlight(t *testing.T) {
	s := armed(t, nil)
	s.erect(2, state.SAM, 300, 10)
	s.buy(1, state.AtomBomb, 590, 100)
	_, b := only(&s.Bombs)
	overhead := state.PointAt(b.Trajectory.At((b.Trajectory.Start + b.Trajectory.End) / 2))
	want(t, "it passes the SAM", overhead.Within(pt(300, 10), 20), true)
	s.awaitImpact()
	want(t, "intercepted", s.tally.BombsIntercepted, 0)
}

func TestAMIRVScattersOverItsVictim(t *testing.T) {
	s := armed(t, nil)
	s.pay(1, state.MIRV)
	s.refuse(1, intent.Build{Item: state.MIRV, X: 50, Y: 50}, errNoVictim)
	s.buy(1, state.MIRV, 300, 100)
	want(t, "the next one's price, for anyone", s.Price(s.Player(3), state.MIRV), 40_000_000)
	s.runUntil(50, "the split", func() bool { return s.Bombs.Data.Count() > 1 })
	var aims []state.Point
	for _, b := range s.Bombs.All {
		for _, other := range aims {
			wantBetween(t, "squared distance between aims", other.DistanceSquared(b.To), 55*55, 1<<30)
		}
		want(t, "the aim's owner", s.HolderAt(b.To), 2)
		aims = append(aims, b.To)
	}
	wantBetween(t, "warheads", len(aims), 20, 45)
	s.Player(2).Troops = rulebook.Cap(s.Player(2))
	s.awaitImpact()
	wantBetween(t, "percent of the cap left", 100*s.Player(2).Troops/rulebook.Cap(s.Player(2)), 3, 15)
}

func TestBombsAndFriends(t *testing.T) {
	s := armed(t, sim.Options{"teams": "2", "immunity": "150"})
	s.Player(1).Gold = 100_000_000
	s.refuse(1, intent.Build{Item: state.AtomBomb, X: 300, Y: 100}, errBombImmunity)
	s.run(50)
	s.refuse(1, intent.Build{Item: state.AtomBomb, X: 580, Y: 100}, errHitsTeammate)

	s.accept(1, intent.Build{Item: state.HydrogenBomb, X: 400, Y: 100})
	s.ally(1, 2)
	want(t, "bombs after an alliance", s.Bombs.Data.Count(), 0)

	s.run(90)
	s.accept(1, intent.Build{Item: state.AtomBomb, X: 72, Y: 100})
	want(t, "allied after grazing", s.AreAllies(s.Player(1), 2), true)
	s.run(90)
	s.accept(1, intent.Build{Item: state.AtomBomb, X: 90, Y: 100})
	want(t, "allied after a real hit", s.AreAllies(s.Player(1), 2), false)
	want(t, "traitor", s.Player(1).IsTraitor(s.sim.Tick()), true)
}

func TestAnAllianceCancelsABombAimedBesideTheAlly(t *testing.T) {
	for x, left := range map[int32]int{595: 0, 500: 1} {
		s := armed(t, nil)
		s.buy(1, state.AtomBomb, x, 100)
		s.ally(1, 3)
		want(t, "bombs in flight", s.Bombs.Data.Count(), left)
	}
}

func TestWarheadsSpareTeammates(t *testing.T) {
	s := armed(t, sim.Options{"teams": "2"})
	s.buy(1, state.MIRV, 599, 100)
	s.awaitImpact()
	wantBetween(t, "the victim's tiles", s.Player(2).Tiles, 50_000, 95_000)
	want(t, "the teammate's tiles", s.Player(3).Tiles, 4000)
}
