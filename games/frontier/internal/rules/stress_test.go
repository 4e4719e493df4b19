package rules

import (
	"slices"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/games/frontier/internal/maps"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/territory"
	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/sim"
)

// giantWorld has three rich players who each own a third of the largest map, with
// a hundred ports and ten SAMs.
func giantWorld(b *testing.B) *scene {
	board, err := maps.Load(refdata.Path(b, "maps/giantworldmap"))
	if err != nil {
		b.Fatal(err)
	}
	w, h := board.Width, board.Height
	s := started(b, board, sim.Options{"nations": "0"}, box{0, 0, w / 3, h}, box{w / 3, 0, 2 * w / 3, h}, box{2 * w / 3, 0, w, h})
	for i := range s.Everyone() {
		p := &s.Everyone()[i]
		p.Gold = 1 << 40
		for coast := s.Border(p, territory.Ocean); p.Held[state.Port] < 100; {
			s.tryBuild(p, state.Port, coast[s.Rand.IntN(len(coast))])
		}
		for p.Held[state.SAM] < 10 {
			t, _ := s.Territory.RandomTile(p.ID, s.Rand)
			s.tryBuild(p, state.SAM, t)
		}
	}
	s.run(rulebook.Items[state.SAM].BuildTime + 1)
	return s
}

func (s *scene) tryBuild(p *state.Player, item state.Item, t state.Tile) {
	at := s.Point(t)
	s.Intents.Build.Try(p, intent.Build{Item: item, X: int32(at.X), Y: int32(at.Y)})
}

// reportWorstTick replays some ticks, and reports the slowest. Each tick counts with
// its best time, which leaves out the machine's other work.
func (s *scene) reportWorstTick(b *testing.B, ticks int) {
	var start ecs.Snapshot
	if err := s.sim.Save(&start); err != nil {
		b.Fatal(err)
	}
	best := make([]time.Duration, ticks)
	for b.Loop() {
		if err := s.sim.Restore(&start); err != nil {
			b.Fatal(err)
		}
		s.enter(s.step)
		for i := range best {
			began := time.Now()
			s.run(1)
			s.sim.Hash()
			if took := time.Since(began); best[i] == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	b.ReportMetric(slices.Max(best).Seconds()*1000, "worst-ms/tick")
}

func BenchmarkAThousandShips(b *testing.B) {
	s := giantWorld(b)
	for s.Traders.Data.Count() < 600 {
		for _, e := range s.units.All(s.Player(state.PlayerID(1 + s.Rand.IntN(3))).Structures) {
			if port := *s.Structure(e); port.Item == state.Port && s.Rand.IntN(10) == 0 {
				s.launchTrader(&port)
			}
		}
	}
	for s.Warships.Data.Count() < 500 {
		s.tryBuild(s.Player(state.PlayerID(1+s.Rand.IntN(3))), state.WarshipItem, state.Tile(s.Rand.IntN(len(s.Map.Tiles))))
	}
	s.reportWorstTick(b, 600)
	b.ReportMetric(float64(s.Traders.Data.Count()+s.Warships.Data.Count()), "ships-left")
}

// The warheads split off in one tick, and all land in another.
func BenchmarkAFullMIRV(b *testing.B) {
	s := giantWorld(b)
	s.give(2, box{2 * s.Map.Width / 3, 0, s.Map.Width, s.Map.Height})
	s.run(20)
	aim := pt(2*s.Map.Width/3, s.Map.Height/3)
	s.Bombs.Start(state.Bomb{
		Trajectory: s.newTrajectory(aim.Vec(), aim.Vec(), fixed.Vec2{}, 1), To: aim, Owner: 1, Victim: 2, Item: state.MIRV,
	})
	b.Run("split", func(b *testing.B) {
		s.reportWorstTick(b, 2)
		b.ReportMetric(float64(s.Bombs.Data.Count()), "warheads")
	})
	for _, warhead := range s.Bombs.All {
		warhead.Trajectory.End, warhead.Engaged = s.sim.Tick()+1, true
	}
	s.Player(2).Troops = rulebook.Cap(s.Player(2))
	b.Run("impact", func(b *testing.B) {
		s.reportWorstTick(b, 25)
		b.ReportMetric(float64(s.Fallout), "tiles")
	})
}
