package frontier

import (
	"runtime"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/rules"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/sim"
)

// wholeMatch is more ticks than any match has.
var wholeMatch = int(2 * rulebook.Victory.TimeLimit)

func skipUnlessLong(t *testing.T) {
	if !isLong() {
		t.Skip("set ISOTICK_LONG to run it")
	}
}

// playTwenty plays computer-only matches to their ends, on seeds 1 to 20.
func playTwenty(t *testing.T, game *isotick.Game, options sim.Options, each func(*match)) {
	skipUnlessLong(t)
	for seed := uint64(1); seed <= 20; seed++ {
		m := startGame(t, game, smallMatch(t, seed, 640, 400, options))
		m.play(wholeMatch)
		each(m)
	}
}

func TestComputerOnlyMatchesDoNotStall(t *testing.T) {
	for _, setting := range [][2]string{
		{"difficulty", "easy"}, {"difficulty", "medium"}, {"difficulty", "hard"}, {"difficulty", "impossible"}, {"teams", "2"},
	} {
		t.Run(setting[0]+"="+setting[1], func(t *testing.T) {
			var won, ticks int64
			playTwenty(t, Game, sim.Options{"bots": "50", setting[0]: setting[1]}, func(m *match) {
				won, ticks = won+m.statistic("won_by_land"), ticks+int64(m.Tick())
			})
			if t.Logf("%d of 20 won by land, in %d ticks on average", won, ticks/20); won < 16 {
				t.Error("want at least 16")
			}
		})
	}
}

// winsByDifficulty counts the winners of twenty matches.
func winsByDifficulty(t *testing.T, game *isotick.Game) (wins [state.Difficulties]int) {
	playTwenty(t, game, sim.Options{"bots": "50", "difficulty": "mixed"}, func(m *match) {
		r := state.NewReader(m.Reader().World)
		if winner := r.Player(r.Match.Get().Winner); winner.Kind == state.Nation {
			wins[winner.Difficulty]++
		}
	})
	t.Logf("wins from easy to impossible: %v", wins)
	return wins
}

func TestHarderNationsWinMoreOften(t *testing.T) {
	if wins := winsByDifficulty(t, Game); wins[state.Impossible] <= 10 {
		t.Error("want impossible nations to win most matches of all four")
	}
	for easier := range state.Impossible {
		wins := winsByDifficulty(t, variant(func(m *rules.Match) {
			for i := range m.Everyone() {
				if p := &m.Everyone()[i]; p.Kind == state.Nation {
					p.Difficulty = easier + p.Difficulty%2
					p.Troops = rulebook.ProfileOf(p).Troops
				}
			}
		}))
		if wins[easier] >= wins[easier+1] {
			t.Error("want more wins for the harder of two")
		}
	}
}

func TestASmallMatchIsWonByLand(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a whole match")
	}
	m := start(t, smallMatch(t, 1, 320, 200, sim.Options{"bots": "12"}))
	m.play(wholeMatch)
	m.wantPositive("winner", "won_by_land")
}

func TestTheAutopilotOutgrowsBots(t *testing.T) {
	m := start(t, smallMatch(t, 1, 320, 200, sim.Options{"players": "1", "nations": "0", "bots": "15"}))
	accepted, refused := 0, 0
	m.runner.Layers.Metadata = []sim.Layer{func(result *sim.TickResult) error {
		accepted, refused = accepted+len(result.Accepted), refused+len(result.Refusals)
		return nil
	}}
	m.play(scaled(1500, 3000, 3000))
	p := state.NewReader(m.Reader().World).Player(1)
	if int64(p.Tiles) < m.statistic("land_total")/4 || p.Held[state.City] == 0 || refused > accepted/4 {
		t.Errorf("%d of %d tiles and %d cities, with %d commands accepted and %d refused", p.Tiles, m.statistic("land_total"), p.Held[state.City], accepted, refused)
	}
}

func TestAWorldMatchIsWonByLandAndVerifies(t *testing.T) {
	skipUnlessLong(t)
	config, _, err := Game.Prepare(sim.Config{Seed: 1, Options: sim.Options{"map": refdata.Path(t, "maps/world")}})
	if err != nil {
		t.Fatal(err)
	}
	m := start(t, config)
	file := m.record(config, nil, wholeMatch)
	m.wantPositive(append(activities, "winner", "won_by_land")...)
	m.must(newAudit(m.Reader()).run())
	_, err = verify(file)
	m.must(err)
}

func TestTheWorldFillsUpInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays 2,100 ticks on two million tiles")
	}
	m := start(t, sim.Config{Seed: 1, Options: sim.Options{"map": refdata.Path(t, "maps/world")}})
	m.play(2100)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	owned, alive := 100*m.statistic("land_owned")/m.statistic("land_total"), m.statistic("players_alive")
	if owned < 99 || alive >= 472/2 || memory.HeapAlloc > 50<<20 {
		t.Errorf("%d%% of the land is owned by %d players, in %d MB", owned, alive, memory.HeapAlloc>>20)
	}
}

// Storage grows when a match first needs more of it, so this plays the same ticks
// again.
func TestASteadyTickAllocatesNothing(t *testing.T) {
	config := smallMatch(t, 1, 360, 220, sim.Options{"bots": "10"})
	config.Engine = ecs.LatestRevision
	m := startGame(t, rich, config)
	m.play(scaled(600, 1500, 1500))
	var saved ecs.Snapshot
	m.must(m.Save(&saved))
	replayTicks := func() {
		m.must(m.Restore(&saved))
		for range 200 {
			m.must(m.Advance(1))
			m.Hash()
		}
	}
	replayTicks()
	if allocations := testing.AllocsPerRun(2, replayTicks); allocations > 0 {
		t.Errorf("%v allocations in 200 ticks", allocations)
	}
}
