package rules

import (
	"fmt"
	"slices"
	"testing"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

func (a *arena) clearCreatures() {
	for e := range a.creatures.All() {
		a.sim.World.Destroy(e)
	}
}

func TestEachModeHasItsOwnClock(t *testing.T) {
	for _, c := range []struct {
		mode  string
		bonus state.BonusKind
		want  float64
	}{
		{"survival", state.SlowBonus, 0.3}, {"rush", state.SlowBonus, 1}, {"quest", state.SlowBonus, 0.3},
		{"survival", state.FreezeBonus, 1}, {"rush", state.FreezeBonus, 1}, {"quest", state.FreezeBonus, 0},
	} {
		a := start(t, sim.Options{"mode": c.mode})
		a.run(1)
		a.take(state.Bonus{Kind: c.bonus})
		before := a.clock()
		a.run(second)
		wantNear(t, fmt.Sprint("a second of ", c.mode, " with ", c.bonus), a.clock().Sub(before), c.want, 1e-6)
	}
}

func TestASiegeGrowsWithTimeAndCompany(t *testing.T) {
	spawned := func(players string, minute int) (count int, toughest int16) {
		a := start(t, sim.Options{"mode": "rush", "players": players})
		a.siege.Clock, a.siege.Due = fixed.Int(60*minute), fixed.Num{}
		a.run(second)
		for _, row := range a.creatures.All() {
			if c, _, _ := row.Get(); c.Kind == state.Chaser {
				toughest = max(toughest, c.Health)
			}
		}
		return a.creatures.Count(), toughest
	}
	want(t, "at first", fmt.Sprint(spawned("1", 0)), "4 16")
	want(t, "after two minutes", fmt.Sprint(spawned("1", 2)), "14 22")
	want(t, "for three players", fmt.Sprint(spawned("3", 0)), "7 30")
}

func TestAFullArenaTakesNoMore(t *testing.T) {
	a := quiet(t, 1)
	a.siege.Due = fixed.Int(1000)
	a.run(1)
	want(t, "creatures", a.creatures.Count(), 600)
	for _, row := range a.creatures.All() {
		if c, at, _ := row.Get(); c.Kind != state.Chaser || inArena(*at, fixed.Int(-60)) == *at {
			t.Fatalf("the match began with a %s at %s", c.Kind, at)
		}
	}
}

func TestAWaveComesEvenlyFromItsSide(t *testing.T) {
	a := start(t, sim.Options{"mode": "quest"})
	a.run(1)
	var counts []int
	for range 4 {
		a.run(second)
		counts = append(counts, a.creatures.Count())
	}
	want(t, "8 chasers over 6 seconds", counts, []int{2, 3, 4, 6})
	for _, row := range a.creatures.All() {
		if _, at, _ := row.Get(); !at.Y.Less(fixed.Int(200)) {
			t.Errorf("a chaser from the north is at %s", at)
		}
	}
}

func TestAClearArenaBringsTheNextWaveForward(t *testing.T) {
	a := start(t, sim.Options{"mode": "quest"})
	a.run(6 * second)
	a.clearCreatures()
	a.run(1)
	want(t, "the clock and waves begun", []any{a.quest.Clock, a.quest.Next}, []int{12, 2})
}

func TestAQuestIsWonOnceAllIsDead(t *testing.T) {
	a := start(t, sim.Options{"mode": "quest"})
	a.quest.Clock, a.quest.Next = fixed.Int(76), 7
	a.run(second)
	want(t, "with the brute alive", []any{a.creatures.Count(), a.match.Outcome}, []any{1, "undecided"})
	a.clearCreatures()
	a.run(1)
	want(t, "the end", []any{a.sim.Over(), a.match.Outcome, a.won()}, []any{true, "won", 1})
}

func TestAQuestIsLostAtItsLimit(t *testing.T) {
	a := start(t, sim.Options{"mode": "quest"})
	a.quest.Clock = fixed.Int(179)
	a.run(2 * second)
	want(t, "the end", []any{a.match.Outcome, a.won(), a.quest.Clock.Round()}, []any{"out_of_time", 0, 180})
}

func TestTimelinesAreInOrderAndWithinTheirLimits(t *testing.T) {
	for _, q := range tables.Quests {
		sorted := slices.IsSortedFunc(q.Timeline, func(a, b tables.Wave) int { return int(a.At - b.At) })
		if !sorted || slices.ContainsFunc(q.Timeline, func(w tables.Wave) bool { return w.Count < 1 || w.At+w.Over >= q.Limit }) {
			t.Errorf("%s has a wave that is out of order, empty or too late", q.Title)
		}
	}
}

func TestAQuestIsWonEvenIfEveryoneLeavesAtTheLastKill(t *testing.T) {
	a := start(t, sim.Options{"mode": "quest"})
	a.quest.Clock, a.quest.Next = fixed.Int(76), 7
	a.run(second)
	a.clearCreatures()
	a.connect(1, false)
	a.run(1)
	want(t, "the outcome", a.match.Outcome, "won")
}

// A player who keeps reconnecting stays shielded, so a match can last any time.
func TestASiegeOfManyDaysStaysAtItsPeak(t *testing.T) {
	for _, mode := range []string{"survival", "rush"} {
		a := start(t, sim.Options{"mode": mode, "players": "4"})
		a.run(1)
		spawned := func(minutes int) string {
			a.clearCreatures()
			a.siege.Clock, a.siege.Due = fixed.Int(60*minutes), fixed.Num{}
			a.besiege(&sim.Step{Rand: rng.New(1)}, a.realDT())
			var all []state.Creature
			for _, row := range a.creatures.All() {
				c, _, _ := row.Get()
				all = append(all, *c)
			}
			if len(all) == 0 || slices.ContainsFunc(all, func(c state.Creature) bool { return c.Health <= 0 }) {
				t.Fatalf("%s after %d minutes spawned %v", mode, minutes, all[:min(len(all), 3)])
			}
			return fmt.Sprint(all)
		}
		want(t, mode+" after 12 days", spawned(12*24*60), spawned(30))
	}
}
