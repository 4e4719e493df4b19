package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// A campaign plays one quest's timeline.
type campaign struct {
	*game
	*tables.Quest
	waves *sim.Executions[state.Wave]
}

func (g *game) registerQuest(number int) {
	g.quest.Number = int32(number)
	c := &campaign{game: g, Quest: &tables.Quests[number-1]}
	c.Register(g.sim.World)
	g.sim.AddSystem(sim.Func("timeline", spawnStage, c.advance))
	c.waves = sim.RegisterExecutions(g.sim, sim.ExecutionKind[state.Wave]{
		Key: state.WaveKey, Priority: spawnStage, Advance: c.advanceWave,
	})
}

func (c *campaign) advance(step *sim.Step) {
	q := c.quest
	waiting := len(c.fighters) == 0
	if !waiting && !c.frozen() {
		q.Clock = q.Clock.Add(step.DT)
	}
	switch cleared := c.creatures.Count()+c.waves.Data.Count() == 0; {
	case cleared && int(q.Next) == len(c.Timeline):
		c.end(step, state.Won)
	case waiting:
		return
	case cleared:
		q.Clock = q.Clock.Max(fixed.Int(c.Timeline[q.Next].At))
	case q.Clock.Floor() >= int64(c.Limit):
		c.end(step, state.OutOfTime)
	}
	for ; int(q.Next) < len(c.Timeline) && q.Clock.Floor() >= int64(c.Timeline[q.Next].At); q.Next++ {
		c.waves.Start(state.Wave{Began: q.Clock, Row: q.Next})
	}
}

func (c *campaign) advanceWave(step *sim.Step, _ ecs.Entity, wave *state.Wave) (done bool) {
	row := &c.Timeline[wave.Row]
	due := int64(row.Count)
	if row.Over > 0 {
		due = min(due, 1+c.quest.Clock.Sub(wave.Began).MulInt(due).Floor()/int64(row.Over))
	}
	for int64(wave.Spawned) < due && c.enter(step, row.Kind, ordinary, row.From) {
		wave.Spawned++
	}
	return wave.Spawned == row.Count
}
