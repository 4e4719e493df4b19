package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/sim"
)

func (g *game) registerStatistics() {
	count := func(name, help string, read func() int64) { sim.RegisterStatistic(g.sim, name, help, read) }
	t := g.tally
	count("score", "the team's score", func() int64 { return t.Score })
	count("kills", "creatures killed", func() int64 { return t.Kills })
	count("shots_fired", "shots fired, each pellet as one", func() int64 { return t.ShotsFired })
	count("shots_hit", "shots that struck a creature", func() int64 { return t.ShotsHit })
	count("favourite_weapon", "the weapon held longest", func() int64 { return int64(t.Favourite()) })
	count("perks_picked", "perks picked by all players", func() int64 { return t.PerksPicked })
	count("creatures", "creatures alive", func() int64 { return int64(g.creatures.Count()) })
	count("won", "1 if a quest was won, else 0", g.won)
	sim.RegisterStatistic(g.sim, "clock", "seconds on the mode's own clock", g.clock)
}

func (g *game) won() int64 {
	if g.match.Outcome == state.Won {
		return 1
	}
	return 0
}

func (g *game) clock() fixed.Num {
	if g.match.Mode == state.QuestMode {
		return g.quest.Clock
	}
	return g.siege.Clock
}
