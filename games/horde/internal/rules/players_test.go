package rules

import (
	"testing"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

func TestWalkingIsEquallyFastEveryWay(t *testing.T) {
	for _, in := range []state.Input{{MoveX: 127}, {MoveY: -128}, {MoveX: 127, MoveY: 127}, {MoveX: -128, MoveY: -128}} {
		a := quiet(t, 1)
		a.hold(1, in)
		a.run(second)
		wantNear(t, "a second's walk", a.placeOf(1).Distance(tables.Centre), 169, 1.01)
	}
}

func TestTheFenceStopsAPlayer(t *testing.T) {
	a := quiet(t, 1)
	a.hold(1, state.Input{MoveX: -127, MoveY: 127})
	a.run(7 * second)
	want(t, "the place", a.placeOf(1), "(12, 1140)")
}

func TestALateInputRepeatsAllButReload(t *testing.T) {
	a, in := quiet(t, 1), state.Input{MoveX: 5, Aim: 9, Fire: true, Reload: true}
	a.hold(1, in)
	a.run(2)
	in.Reload = false
	want(t, "the input", a.inputs.Of(1), in)
}

func TestCreaturesBiteTogetherAndThenWait(t *testing.T) {
	a := quiet(t, 1)
	a.dummy(state.Chaser, 1, 23, 0)
	a.dummy(state.Wanderer, 1, -20, 0)
	a.dummy(state.Chaser, 1, 0, 24) // just out of reach
	a.run(second/2 + 1)
	a.wantLog("1 lost 13 health, down to 87")
	a.dummy(state.Brute, 1, 0, -34)
	a.run(1)
	a.wantLog("1 lost 25 health, down to 62")
}

func TestTheLastDeathEndsTheMatch(t *testing.T) {
	a := quiet(t, 2)
	a.player(1).Health, a.player(2).Health = 1, 10
	a.dummy(state.Brute, 1, -40, 0)
	a.run(second)
	a.wantLog("1 lost 1 health, down to 0", "1 died after 0 kills")
	a.hold(1, state.Input{Fire: true, MoveX: 127})
	a.connect(1, false)
	a.connect(1, true)
	a.dummy(state.Brute, 1, 40, 0)
	a.run(1)
	want(t, "the end", []any{a.sim.Over(), a.match.Outcome, a.tally.ShotsFired, a.placeOf(1)}, []any{true, "overrun", 0, beside(-24, 0)})
}

func TestALateJoinerCatchesUp(t *testing.T) {
	a := start(t, sim.Options{"players": "2"})
	a.calm()
	a.connect(2, false)
	a.tally.Score = tables.ScoreFor(3)
	a.run(10)
	a.wantLog("1 reached level 2", "1 reached level 3")
	a.connect(2, true)
	a.send(2, state.OpenOffer{})
	a.dummy(state.Brute, 1, 44, 0)
	a.run(2 * second)
	a.wantLog("2 reached level 2", "2 refused: "+errNotFighting.Error(), "2 reached level 3")
	a.run(1)
	a.wantLog("2 lost 18 health, down to 82")
}

func TestAPlayerWhoIsAwayIsLeftAlone(t *testing.T) {
	a := quiet(t, 2)
	a.player(2).Ammo = 3
	a.connect(2, false)
	a.dummy(state.Brute, 1, 44, 0)
	chaser := a.live(state.Chaser, 24, -120)
	a.run(second)
	a.wantLog()
	if a.velocity.Get(chaser).X.Sign() >= 0 {
		t.Error("the chaser is not after the player who stayed")
	}
	a.connect(2, true)
	a.run(1)
	want(t, "back", []any{a.player(2).Status, a.player(2).Ammo, a.player(2).Health, a.placeOf(2)}, []any{"fighting", 3, 82, beside(24, 0)}) // the brute bites at once
}

func TestTimeStandsUntilSomeoneIsBack(t *testing.T) {
	for _, mode := range []string{"survival", "rush", "quest"} {
		a := start(t, sim.Options{"mode": mode})
		a.run(second)
		a.take(state.Bonus{Kind: state.SlowBonus})
		chaser := a.live(state.Chaser, 300, 0)
		a.connect(1, false)
		a.run(1)
		standing := func() []any {
			return []any{a.sim.Elapsed(), a.clock(), a.match.Slow, *a.position.Get(chaser), a.sim.Rand.State()}
		}
		before := standing()
		a.run(second)
		want(t, mode+" while waiting", standing(), before)
		a.connect(1, true)
		a.run(2)
		if !before[1].(fixed.Num).Less(a.clock()) {
			t.Errorf("%s: the clock still stands", mode)
		}
	}
}

func TestAMatchIsAbandonedAfterAMinute(t *testing.T) {
	a := quiet(t, 1)
	a.connect(1, false)
	a.run(61 * second)
	want(t, "the end", []any{a.match.Outcome, a.sim.Tick()}, []any{"abandoned", 60*second + 2})
}

func TestReconnectingGainsNoShield(t *testing.T) {
	bitesIn := func(players, period int) int32 {
		a := quiet(t, players)
		a.player(1).Health, a.player(1).MaxHealth = 10000, 10000
		for tick := 0; a.sim.Time().Seconds < 5; tick++ {
			if period > 0 && tick%period < 2 {
				a.connect(1, tick%period == 1)
			}
			biter := a.creatures.Spawn(state.Creature{Kind: state.Chaser, Health: 1000}, a.placeOf(1), fixed.Vec2{})
			a.run(1)
			a.sim.World.Destroy(biter)
		}
		return (10000 - a.player(1).Health) / tables.Creatures[state.Chaser].Bite
	}
	for players := 1; players <= 2; players++ {
		steady := bitesIn(players, 0)
		for _, period := range []int{2, 3, 20, 100} {
			if got := bitesIn(players, period); steady < 9 || got < steady-1 {
				t.Errorf("of %d players, one who reconnects every %d ticks is bitten %d times, and one who stays %d times", players, period, got, steady)
			}
		}
	}
}
