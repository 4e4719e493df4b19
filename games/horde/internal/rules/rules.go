package rules

import (
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

var (
	modeOption = sim.ChoiceOption("mode", state.SurvivalMode.String(),
		[]string{state.SurvivalMode.String(), state.RushMode.String(), state.QuestMode.String()}, "how to play")
	questOption   = sim.IntOption("quest", 1, 1, len(tables.Quests), "which quest to play when the mode is quest")
	playersOption = sim.IntOption("players", 1, 1, state.MaxPlayers, "how many seats there are")
)

// Rules is Horde's recipe.
var Rules = &sim.Rules{
	Name:     "horde",
	Versions: []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2, Engine: 2}},
	Rate:     sim.Rate{Ticks: 60, Seconds: 1},
	Seats:    playersOption,
	Options:  []sim.AnyOption{modeOption, questOption, playersOption},
	Setup: func(s *sim.Simulation, config sim.Config) error {
		_, err := setUp(s, config.Options)
		return err
	},
}

// The stages of a tick, as priorities of systems.
const (
	playerStage = 10 * (iota + 1)
	spawnStage
	packStage
	fightStage
	aftermathStage
)

func setUp(s *sim.Simulation, options sim.Options) (*game, error) {
	var mode state.Mode
	if err := mode.UnmarshalText([]byte(modeOption.In(options))); err != nil {
		return nil, err
	}
	tables.Register(s.World)
	g := newGame(s, mode)
	g.registerInput()
	g.registerOffers()
	g.registerTimeScales()
	g.registerPerks()
	g.registerSystems()
	g.registerMode(questOption.In(options))
	g.registerPresentation()
	g.registerStatistics()
	return g, nil
}

func (g *game) registerSystems() {
	add := func(stage int, name string, run func(*sim.Step)) { g.sim.AddSystem(sim.Func(name, stage, run)) }

	add(playerStage, "seats", g.followSeats)
	add(playerStage, "players", g.advancePlayers)

	add(packStage, "march", g.march)
	// These two declare what they touch, so that they run side by side.
	g.sim.AddSystem(sim.System{
		Name: "steer", Priority: packStage, Run: g.steer,
		Reads:  []sim.Access{g.position, g.matchPart},
		Writes: []sim.Access{g.creatures.data, g.velocity, sim.Random},
	})
	g.sim.AddSystem(sim.System{Name: "age_bonuses", Priority: packStage, Run: g.ageBonuses, Writes: []sim.Access{g.bonuses.data}})

	add(fightStage, "shots", g.advanceShots)
	g.blasts = sim.RegisterExecutions(g.sim, sim.ExecutionKind[state.Blast]{
		Key: state.BlastKey, Priority: fightStage, Init: g.ignite, Advance: g.burn,
	})
	add(fightStage, "perk_effects", g.applyPerkEffects)
	add(fightStage, "bites", g.bite)

	add(aftermathStage, "kills", g.reap)
	add(aftermathStage, "bonuses", g.advanceBonuses)
	add(aftermathStage, "levels", g.raiseLevels)
	add(aftermathStage, "outcome", g.judge)
}

func (g *game) registerMode(quest int) {
	switch g.match.Mode {
	case state.SurvivalMode:
		g.sim.AddSystem(sim.Func("survival", spawnStage, g.advanceSurvival))
	case state.RushMode:
		g.sim.AddSystem(sim.Func("rush", spawnStage, g.advanceRush))
	case state.QuestMode:
		g.registerQuest(quest)
	}
}
