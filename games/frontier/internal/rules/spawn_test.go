package rules

import (
	"math"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

func TestAPickCanBeChangedUntilThePhaseEnds(t *testing.T) {
	s := newScene(t, plains(t, 200, 100, box{150, 0, 200, 100}), nil)
	s.accept(1, intent.Spawn{X: 20, Y: 20})
	s.accept(1, intent.Spawn{X: 60, Y: 20})
	want(t, "the first pick's owner", s.HolderAt(pt(20, 20)), state.Nobody)
	want(t, "tiles within radius 4", s.Player(1).Tiles, 49)
	s.refuse(2, intent.Spawn{X: 60, Y: 20}, errNoFreeLand)
	s.refuse(2, intent.Spawn{X: 180, Y: 20}, errNoFreeLand)
	s.accept(2, intent.Spawn{X: 64, Y: 20})
	want(t, "tiles after a pick next door", s.Player(1).Tiles, 49)

	s.run(299 - s.sim.Tick())
	s.accept(1, intent.Spawn{X: 20, Y: 20})
	want(t, "troops at the start", s.Player(1).Troops, 25_000)
	s.refuse(1, intent.Spawn{X: 100, Y: 50}, errSpawnPhaseOver)
	want(t, "the seat that never picked is alive", s.Player(3).Alive(), true)
	wantBetween(t, "its distance from another", s.Player(3).Home.Manhattan(s.Player(2).Home), 30, 300)
}

func TestALoneHumansPickEndsThePhase(t *testing.T) {
	s := newScene(t, plains(t, 100, 100), sim.Options{"players": "1", "immunity": "50"})
	s.accept(1, intent.Spawn{X: 20, Y: 20})
	want(t, "the end of immunity", s.ImmuneUntil, s.sim.Tick()+50)
	s.accept(1, intent.Attack{})
}

func TestAYoungTerritoryGrowsRoundAtAnySpeed(t *testing.T) {
	for _, troops := range []int64{3000, 20_000, 90_000} {
		s := newScene(t, plains(t, 200, 200), sim.Options{"players": "1"})
		s.accept(1, intent.Spawn{X: 100, Y: 100})
		for s.Player(1).Tiles < 2500 {
			s.Player(1).Troops = troops
			s.accept(1, intent.Attack{Troops: ecs.Some(troops)})
			s.runUntil(5000, "the attack's end", func() bool { return s.Attacks.Data.Count() == 0 || s.Player(1).Tiles >= 2500 })
		}
		// Take the extent along the axes and along the diagonals. Their ratio is 100% for
		// a disc, 141% for a square and 71% for a diamond.
		var straight, slanted [2]float64
		for _, at := range (box{0, 0, 200, 200}).points() {
			if x, y := float64(at.X-100), float64(at.Y-100); s.HolderAt(at) == 1 {
				straight = [2]float64{max(straight[0], math.Abs(x)), max(straight[1], math.Abs(y))}
				slanted = [2]float64{max(slanted[0], math.Abs(x+y)/math.Sqrt2), max(slanted[1], math.Abs(x-y)/math.Sqrt2)}
			}
		}
		ratio := int(100 * (slanted[0] + slanted[1]) / (straight[0] + straight[1]))
		wantBetween(t, "the diagonal extent in percent of the straight one", ratio, 92, 108)
	}
}

func TestImmunityProtectsHumansAndNotBots(t *testing.T) {
	s := strips(t, sim.Options{"players": "2", "bots": "1", "immunity": "50"})
	s.refuse(2, intent.Attack{Target: 1}, errImmune)
	s.accept(2, intent.Attack{Target: 3})
	s.run(50)
	s.accept(2, intent.Attack{Target: 1})
}

func TestImpossibleSettingsAreExplained(t *testing.T) {
	for advice, options := range map[string]sim.Options{
		"nobody would play":    {"players": "0"},
		"but the map has 0":    {"nations": "3"},
		"fewer than two teams": {"teams": "trios"},
		"humans_vs_nations":    {"teams": "humans_vs_nations"},
	} {
		if _, err := newMatch(plains(t, 40, 40), options); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%v: got %v, want %q in it", options, err, advice)
		}
	}
}
