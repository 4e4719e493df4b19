package rules

import (
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
)

func TestATransportSailsLandsAndAttacks(t *testing.T) {
	s := strait(t)
	s.accept(1, intent.Boat{X: 270, Y: 30, Troops: ecs.Some[int64](20_000)})
	_, boat := only(&s.Transports)
	want(t, "the start", s.Position(&boat.Voyage), pt(40, 30))
	want(t, "ticks at sea", s.runUntil(300, "the landing", func() bool { return s.HolderAt(pt(240, 30)) == 1 }), 199)
	_, a := only(&s.Attacks)
	want(t, "the attack", [2]int64{int64(a.Target), a.Troops.Floor()}, [2]int64{2, 20_000})
	s.run(10)
	wantBetween(t, "tiles taken", 2400-s.Player(2).Tiles, 10, 100)
}

func TestTransportsAreLimitedAndCanBeRecalled(t *testing.T) {
	s := strait(t)
	s.refuse(1, intent.Boat{X: 140, Y: 30}, errNoBeach)
	s.refuse(1, intent.Boat{X: 10, Y: 30}, errSelf)
	s.accept(1, intent.Boat{X: 200, Y: 30, Troops: ecs.Some[int64](1000)})
	e, _ := only(&s.Transports)
	s.run(30)
	s.refuse(2, intent.CancelBoat{Unit: e}, errNotYourBoat)
	s.accept(1, intent.CancelBoat{Unit: e})
	s.refuse(1, intent.CancelBoat{Unit: e}, errBoatRecalled)
	s.accept(1, intent.Boat{X: 270, Y: 30})
	s.accept(1, intent.Boat{X: 270, Y: 90})
	s.refuse(1, intent.Boat{X: 270, Y: 90}, errAllBoatsOut)
	var home int64
	s.runUntil(40, "its return", func() bool {
		if s.Transports.Running(e) {
			home = s.Player(1).Troops + s.growth(1, s.Player(1).Troops)
		}
		return !s.Transports.Running(e)
	})
	want(t, "troops back", s.Player(1).Troops-home, 750)
}

func TestBoatsAndPortsIgnoreALakeBehindTheCoast(t *testing.T) {
	sea, westLake, eastLake := box{40, 0, 140, 60}, box{18, 15, 38, 45}, box{142, 15, 162, 45}
	s := started(t, plains(t, 180, 60, sea, westLake, eastLake), nil, box{0, 0, 40, 60}, box{140, 0, 180, 60})
	s.accept(1, intent.Boat{X: 163, Y: 30})
	_, boat := only(&s.Transports)
	want(t, "the landing", boat.Landing, pt(140, 30))
	want(t, "the water that it starts on", s.HolderAt(s.Position(&boat.Voyage)), territory.Ocean)

	port := s.Structure(s.erect(1, state.Port, 38, 30))
	want(t, "a port ordered on the lake's shore", [2]state.Point{port.At, port.Berth}, [2]state.Point{pt(39, 30), pt(40, 30)})
	s.pay(1, state.WarshipItem)
	s.refuse(1, intent.Build{Item: state.WarshipItem, X: 30, Y: 30}, errNoPort)
}

func TestBoatsCrossALakeThatBothTouch(t *testing.T) {
	s := started(t, plains(t, 200, 60, box{20, 10, 60, 50}, box{120, 0, 200, 60}), nil, box{0, 0, 30, 60}, box{55, 0, 80, 60})
	s.accept(1, intent.Boat{X: 70, Y: 30})
	s.runUntil(60, "the landing", func() bool { return s.HolderAt(pt(60, 30)) == 1 })
}

// trading has a port for each of players 1 and 2, facing each other.
func trading(t *testing.T) *scene {
	s := strait(t)
	s.accept(1, intent.Embargo{Target: 2})
	s.erect(1, state.Port, 39, 30)
	s.erect(2, state.Port, 240, 30)
	return s
}

func TestTradePaysBothOwnersUnlessEmbargoed(t *testing.T) {
	s := trading(t)
	s.run(1000)
	want(t, "ships under an embargo", s.Traders.Data.Count(), 0)
	s.accept(1, intent.Embargo{Target: 2, Stop: true})
	var second int64
	first := s.earnings(1, func() {
		second = s.earnings(2, func() { s.runUntil(1000, "a trade", func() bool { return s.tally.TradesCompleted == 1 }) })
	})
	income := rulebook.TradeIncome(199)
	want(t, "income", [2]int64{first, second}, [2]int64{income, income})
}

func TestAWarshipSinksATransportWithOneShell(t *testing.T) {
	s := strait(t)
	s.pay(2, state.WarshipItem)
	s.refuse(2, intent.Build{Item: state.WarshipItem, X: 200, Y: 30}, errNoPort)
	s.erect(2, state.Port, 240, 30)
	s.refuse(2, intent.Build{Item: state.WarshipItem, X: 260, Y: 30}, errNotWater)
	s.buy(2, state.WarshipItem, 200, 30)
	s.accept(1, intent.Boat{X: 270, Y: 30})
	s.runUntil(190, "the sinking", func() bool {
		wantBetween(t, "shells", s.shells.Data.Count(), 0, 1)
		return s.Transports.Data.Count() == 0
	})
	_, w := only(&s.Warships)
	want(t, "merit", w.Merit, rulebook.Warships.TransportMerit)

	s.ally(2, 3)
	s.accept(3, intent.Boat{X: 20, Y: 30})
	s.runUntil(300, "an ally's landing", func() bool { return s.tally.TransportsLanded == 1 })
}

func TestWarshipsFightWithdrawAndRepair(t *testing.T) {
	s := trading(t)
	s.buy(1, state.WarshipItem, 140, 30)
	s.run(100)
	survivor, _ := only(&s.Warships)
	s.buy(2, state.WarshipItem, 140, 30)
	ship := func() *state.Warship { return s.Warships.Get(survivor) }
	s.runUntil(200, "a hit", func() bool { return ship().Health < 1000 })
	wantBetween(t, "damage", 1000-ship().Health, 200, 300)
	s.runUntil(200, "a sinking", func() bool {
		ship().Health = 1000
		return s.Warships.Data.Count() == 1
	})
	want(t, "veterancy", ship().Veterancy, 1)
	want(t, "the loser's warships", s.Player(2).Held[state.WarshipItem], 0)

	s.runUntil(100, "the last shell", func() bool { return s.shells.Data.Count() == 0 })
	ship().Health = 100
	s.runUntil(300, "docking", func() bool { return s.Position(&ship().Voyage) == pt(40, 30) })
	before := ship().Health
	s.run(10)
	want(t, "repairs in 10 ticks", ship().Health-before, 60)
	s.runUntil(300, "leaving the dock", func() bool { return ship().Dock.IsZero() })
	want(t, "a veteran's health", ship().Health, 1200)
}

func TestWarshipsPatrolWhereTheyAreSent(t *testing.T) {
	s := trading(t)
	s.buy(1, state.WarshipItem, 45, 30)
	e, _ := only(&s.Warships)
	fleet := [intent.MaxFleet]ecs.Entity{3: e}
	s.refuse(2, intent.MoveWarships{Units: fleet, X: 230, Y: 100}, errNotYourWarship)
	s.refuse(1, intent.MoveWarships{Units: fleet, X: 10, Y: 10}, errOtherWater)
	s.accept(1, intent.MoveWarships{Units: fleet, X: 230, Y: 100})
	s.run(260)
	visited := map[state.Point]bool{}
	for range 300 {
		s.run(1)
		at := s.Position(&s.Warships.Get(e).Voyage)
		if visited[at] = true; !at.Within(pt(230, 100), 101) {
			t.Fatalf("the ship strayed to %s", at)
		}
	}
	wantBetween(t, "tiles visited", len(visited), 200, 300)
}

func TestAPirateAloneGetsThePrize(t *testing.T) {
	s := trading(t)
	s.accept(3, intent.EmbargoAll{})
	s.erect(3, state.Port, 240, 100)
	s.buy(3, state.WarshipItem, 140, 30)
	s.run(150)
	s.accept(1, intent.Embargo{Target: 2, Stop: true})
	var prize ecs.Entity
	s.runUntil(2000, "a capture", func() bool {
		for e, ship := range s.Traders.All {
			if ship.Owner == 3 {
				prize = e
			}
		}
		return !prize.IsZero()
	})
	s.accept(1, intent.Embargo{Target: 2})
	s.Warships.stopIf(func(*state.Warship) bool { return true })
	income := rulebook.TradeIncome(s.Traders.Get(prize).Sailed + s.Traders.Get(prize).Voyage.Steps)
	var victims int64
	want(t, "the pirate's gain", s.earnings(3, func() {
		victims = s.earnings(1, func() { s.runUntil(400, "its arrival", func() bool { return !s.Traders.Running(prize) }) })
	}), income)
	want(t, "the victim's gain", victims, 0)
}

func TestEliminationTakesUnitsAndAlliances(t *testing.T) {
	s := trading(t)
	s.ally(1, 3)
	s.buy(1, state.WarshipItem, 140, 30)
	s.accept(1, intent.Boat{X: 270, Y: 30})
	s.buy(2, state.Silo, 260, 30)
	s.run(100)
	s.give(state.Nobody, box{0, 0, 40, 29})
	s.give(state.Nobody, box{0, 32, 40, 120})
	s.give(state.Nobody, box{0, 0, 35, 120})
	s.buy(2, state.AtomBomb, 38, 30)
	s.runUntil(40, "the end", func() bool { return !s.Player(1).Alive() })
	want(t, "what is left", s.Warships.Data.Count()+s.Transports.Data.Count()+s.Alliances.Data.Count(), 0)
	want(t, "the ally's ties", s.ties.Len(s.Player(3).Ties), 0)
	want(t, "gold", s.Player(1).Gold, 0)
}

func TestATransportThatOutlivesAShellCanStillBeSunk(t *testing.T) {
	s := strait(t)
	s.erect(2, state.Port, 240, 30)
	s.erect(3, state.Port, 240, 100)
	s.buy(2, state.WarshipItem, 239, 30)
	s.accept(1, intent.Boat{X: 270, Y: 90})
	s.runUntil(190, "a shot", func() bool { return s.shells.Data.Count() == 1 })
	s.give(3, box{240, 10, 280, 60})
	s.give(3, box{250, 0, 280, 10})
	s.accept(3, intent.Attack{Target: 2})
	s.runUntil(3, "the shooter's end", func() bool { return !s.Player(2).Alive() })
	want(t, "shells and transports", [2]int{s.shells.Data.Count(), s.Transports.Data.Count()}, [2]int{0, 1})

	s.buy(3, state.WarshipItem, 239, 90)
	s.runUntil(200, "the end of the voyage", func() bool { return s.Transports.Data.Count() == 0 })
	want(t, "landings", s.tally.TransportsLanded, 0)
}

// No drawing gives such a map, but a replay carries its map as bytes.
func TestAMapWithTwoOceansIsRefused(t *testing.T) {
	board := plains(t, 100, 40, box{0, 0, 20, 40}, box{90, 0, 100, 40})
	const oceanBit = 0x20
	for _, at := range (box{90, 0, 100, 40}).points() {
		board.Tiles[int(at.Y)*board.Width+int(at.X)] |= oceanBit
	}
	if _, err := newMatch(board, nil); err == nil || !strings.Contains(err.Error(), "(90, 0)") {
		t.Errorf("got %v, want the place of the second ocean", err)
	}
}
