package rules

import (
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func (s *scene) awaitPeace() {
	s.t.Helper()
	s.runUntil(2000, "the end of all attacks", func() bool { return s.Attacks.Data.Count() == 0 })
}

// growth returns what a player with some troops would gain in the next tick.
func (s *scene) growth(id state.PlayerID, troops int64) int64 {
	p := *s.Player(id)
	p.Troops = troops
	return rulebook.Growth(&p, rulebook.Cap(&p))
}

func TestFreePlainsCostSixteenTroopsATile(t *testing.T) {
	s := strips(t, nil)
	s.accept(3, intent.Attack{Troops: ecs.Some[int64](1600)})
	want(t, "tiles in the tick of the intent", s.Player(3).Tiles, 1600)
	s.run(1)
	// The budget is 2×(40 to 44), and a tile costs 2000×16.5/1600.
	wantBetween(t, "tiles taken in a tick", s.Player(3).Tiles-1600, 4, 5)
	s.awaitPeace()
	want(t, "tiles", s.Player(3).Tiles, 1700)
}

func TestAnAttackTakesAFifthByDefault(t *testing.T) {
	s := strips(t, nil)
	s.accept(1, intent.Attack{Target: 2})
	_, a := only(&s.Attacks)
	want(t, "troops away", a.Troops, fixed.Int(5000))
	want(t, "troops at home", s.Player(1).Troops, 20_000+s.growth(1, 20_000))
	want(t, "the front", a.Width, 40)
	want(t, "the victim's attitude", s.Attitude(s.Player(2), 1), rulebook.Hostile)
	want(t, "trade", s.MayTrade(s.Player(1), s.Player(2)), false)
	s.refuse(1, intent.Attack{Target: 3}, errNoBorder)
}

func TestAFrontsWidthIsItsBorder(t *testing.T) {
	s := started(t, plains(t, 120, 120), nil, box{55, 55, 62, 62})
	s.accept(1, intent.Attack{Troops: ecs.Some[int64](25_000)})
	for range 40 {
		s.run(1)
		_, a := only(&s.Attacks)
		want(t, "width", int(a.Width), len(s.Border(s.Player(1), state.Nobody)))
	}
}

func TestOpposedAttacksCancel(t *testing.T) {
	s := strips(t, nil)
	s.accept(1, intent.Attack{Target: 2, Troops: ecs.Some[int64](3000)})
	s.accept(2, intent.Attack{Target: 1, Troops: ecs.Some[int64](10_000)})
	_, a := only(&s.Attacks)
	want(t, "the owner of what is left", a.Owner, 2)
	want(t, "its troops", a.Troops, fixed.Int(7000))
}

func TestARetreatFreezesAndLosesAQuarter(t *testing.T) {
	for target, back := range map[state.PlayerID]int64{2: 7500, state.Nobody: 10_000} {
		s := strips(t, nil)
		s.accept(3, intent.Attack{Target: target, Troops: ecs.Some[int64](10_000)})
		e, _ := only(&s.Attacks)
		s.refuse(1, intent.CancelAttack{Attack: e}, errNotYourAttack)
		s.Attacks.Get(e).Troops = fixed.Int(10_000)
		tiles := s.Player(3).Tiles
		s.accept(3, intent.CancelAttack{Attack: e})
		s.refuse(3, intent.CancelAttack{Attack: e}, errRetreating)
		s.run(18)
		home := s.Player(3).Troops
		home += s.growth(3, home)
		s.run(1)
		want(t, "troops back after 20 ticks", s.Player(3).Troops-home, back)
		want(t, "tiles", s.Player(3).Tiles, tiles)
	}
}

func TestAnAllianceEndsAnAttackForFree(t *testing.T) {
	s := strips(t, nil)
	s.accept(1, intent.Attack{Target: 2, Troops: ecs.Some[int64](20_000)})
	s.accept(1, intent.RequestAlliance{Target: 2})
	_, a := only(&s.Attacks)
	total := a.Troops.Floor() + s.Player(1).Troops + s.growth(1, s.Player(1).Troops)
	s.accept(2, intent.RequestAlliance{Target: 1})
	want(t, "troops at home", s.Player(1).Troops, total)
	s.refuse(1, intent.Attack{Target: 2}, errFriend)
}

func TestTinyAttacksMergesAndRetreatsCreateNoTroops(t *testing.T) {
	s, r := strips(t, nil), rng.New(1)
	forces := func() (total fixed.Num) {
		for _, a := range s.Attacks.All {
			total = total.Add(a.Troops)
		}
		return total.Add(fixed.Int(s.Player(2).Troops + s.Player(3).Troops))
	}
	accepted := 0
	for range 600 {
		// Far below the cap, fewer troops at home never grow faster.
		for id := state.PlayerID(2); id <= 3; id++ {
			s.Player(id).Troops = min(s.Player(id).Troops, 30_000)
		}
		limit := forces().Add(fixed.Int(s.growth(2, s.Player(2).Troops) + s.growth(3, s.Player(3).Troops)))
		for range 8 {
			seat := sim.Seat(2 + r.IntN(2))
			var command any = intent.Attack{Target: state.PlayerID(r.IntN(2)) * state.PlayerID(5-seat), Troops: ecs.Some[int64](r.Range(1, 40))}
			for e, a := range s.Attacks.All {
				if a.Owner == state.PlayerID(seat) && r.IntN(4) == 0 {
					command = intent.CancelAttack{Attack: e}
				}
			}
			if err := s.sim.Queue().Command(s.sim.Tick(), seat, command); err != nil {
				t.Fatal(err)
			}
		}
		s.run(1)
		if accepted += len(s.sim.Result().Accepted); limit.Less(forces()) {
			t.Fatalf("tick %d: %v troops, but growth allows %v", s.sim.Tick(), forces(), limit)
		}
	}
	wantBetween(t, "intents accepted", accepted, 1000, 4800)
}

func TestRetreatsHoardNoTroopsAboveTheCap(t *testing.T) {
	s := strips(t, nil)
	limit := rulebook.Cap(s.Player(3))
	s.Player(3).Troops = limit
	s.accept(3, intent.Attack{Troops: ecs.Some[int64](limit)})
	e, _ := only(&s.Attacks)
	s.accept(3, intent.CancelAttack{Attack: e})
	s.awaitPeace()
	want(t, "troops at home", s.Player(3).Troops, limit)
	s.refuse(3, intent.Attack{Troops: ecs.Some[int64](limit + 1)}, errTooManyTroops)
}

func TestConquestYieldsGoldByKind(t *testing.T) {
	for name, test := range map[string]struct {
		kind     state.PlayerKind
		attacked bool
		loot     int64
	}{
		"a bot": {state.Bot, false, 1_000_000}, "a nation": {state.Nation, false, 1_000_000},
		"a human": {state.Human, true, 500_000}, "a peaceful human": {state.Human, false, 0},
	} {
		s := started(t, plains(t, 200, 10), nil, box{0, 0, 40, 10}, box{40, 0, 50, 10})
		s.accept(1, intent.Attack{Target: 2})
		victim := s.Player(2)
		victim.Kind, victim.HasAttacked = test.kind, test.attacked
		victim.Gold = 1_000_000 - rulebook.ProfileOf(victim).Income
		want(t, "loot from "+name, s.earnings(1, func() { s.run(1) }), test.loot)
		want(t, "tiles, after one fell and 99 were left", s.Player(1).Tiles, 500)
		want(t, "life", s.Player(2).Life, state.Dead)
	}
}

func TestWhatADefenderCostsAnAttacker(t *testing.T) {
	// cost returns the troops that player 1 loses for each tile of player 2.
	cost := func(options sim.Options, arrange func(*scene)) float64 {
		s := strips(t, options)
		arrange(s)
		s.Player(1).Troops = 50_000
		s.accept(1, intent.Attack{Target: 2, Troops: ecs.Some[int64](50_000)})
		s.Player(2).Troops = 1000
		s.run(1)
		_, a := only(&s.Attacks)
		return (50_000 - a.Troops.Float64()) / float64(1600-s.Player(2).Tiles)
	}
	plain := cost(nil, func(*scene) {})
	for name, test := range map[string]struct{ got, want float64 }{
		"plains":   {plain, 0.48*0.6*80*(0.7+0.3/(1+math.Exp2(-148_400.0/50_000))) + 0.0052*80*1050/1600},
		"a post":   {cost(nil, func(s *scene) { s.erect(2, state.DefencePost, 45, 20) }), 5 * plain},
		"far post": {cost(nil, func(s *scene) { s.erect(2, state.DefencePost, 79, 20) }), plain},
		"traitor":  {cost(nil, func(s *scene) { s.Player(2).TraitorUntil = 100 }), 0.5 * plain},
		"a bot":    {cost(nil, func(s *scene) { s.Player(2).Kind = state.Bot }), 0.7 * plain},
		"absent":   {cost(sim.Options{"teams": "duos"}, func(s *scene) { s.disconnect(2) }), 0},
	} {
		if math.Abs(test.got-test.want) > test.want/100 {
			t.Errorf("%s: %.2f troops a tile, want %.2f", name, test.got, test.want)
		}
	}
}

func TestEncirclement(t *testing.T) {
	surrounded := func() *scene {
		return started(t, plains(t, 100, 60), nil, box{0, 0, 50, 60}, box{50, 0, 100, 60}, box{10, 10, 30, 30})
	}
	t.Run("a single enemy takes all", func(t *testing.T) {
		s := surrounded()
		s.run(20)
		want(t, "life", s.Player(3).Life, state.Dead)
		want(t, "the captor's tiles", s.Player(1).Tiles, 3000)
	})
	t.Run("an ally takes nothing", func(t *testing.T) {
		s := surrounded()
		s.Player(3).LandChanged = false
		s.ally(1, 3)
		s.Player(3).LandChanged = true
		s.run(20)
		want(t, "tiles", s.Player(3).Tiles, 400)
	})
	t.Run("a crater or an enclave costs an open empire nothing", func(t *testing.T) {
		s := surrounded()
		s.give(state.Nobody, box{15, 15, 20, 20})
		s.give(3, box{70, 0, 75, 5})
		s.run(20)
		want(t, "the empire's tiles", s.Player(1).Tiles, 2600)
		want(t, "the enclave's tiles", s.Player(3).Tiles, 400)
	})
	for captor, attack := range map[state.PlayerID]bool{1: false, 2: true} {
		s := started(t, plains(t, 100, 60), nil, box{0, 0, 50, 60}, box{50, 0, 100, 60}, box{80, 0, 100, 60})
		if s.give(3, box{42, 10, 53, 20}); attack {
			s.accept(2, intent.Attack{Target: 3, Troops: ecs.Some[int64](5000)})
		}
		s.run(3)
		want(t, "by longest border, or else biggest attack", s.HolderAt(pt(47, 15)), captor)
	}
}

func TestVictory(t *testing.T) {
	for name, test := range map[string]struct {
		options sim.Options
		lands   []box
		winner  state.PlayerID
		byLand  bool
	}{
		"over 80%":           {nil, []box{{0, 0, 10, 10}, {10, 0, 91, 10}}, 2, true},
		"just 80%":           {nil, []box{{0, 0, 10, 10}, {10, 0, 90, 10}}, 2, false},
		"a team over 95%":    {sim.Options{"teams": "2"}, []box{{0, 0, 40, 10}, {96, 0, 100, 10}, {40, 0, 96, 10}}, 3, true},
		"a team at 90%":      {sim.Options{"teams": "2"}, []box{{0, 0, 50, 10}, {90, 0, 100, 10}, {50, 0, 90, 10}}, 1, false},
		"bots are no winner": {sim.Options{"teams": "2", "players": "2", "bots": "1"}, []box{{0, 0, 1, 10}, {1, 0, 3, 10}, {3, 0, 100, 10}}, 2, false},
	} {
		s := started(t, plains(t, 100, 10), test.options, test.lands...)
		s.Land, s.Deadline = s.Land/2, 30
		s.runUntil(31, name, s.sim.Over)
		want(t, name+": winner", s.Winner, test.winner)
		want(t, name+": by land", s.WonByLand, test.byLand)
	}
}
