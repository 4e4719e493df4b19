package rules

import (
	"slices"

	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
)

// Limits of a match. With a map's nations, they fit a territory index.
const (
	maxBots = 2500
	// allNations stands for however many the map has.
	allNations = -1
)

var (
	difficulties = []string{"easy", "medium", "hard", "impossible", "mixed"}
	teamChoices  = []string{noTeams, "2", "3", "4", "5", "6", "7", "duos", "trios", "quads", humansVersusNations}
)

// Versions are those of the rules. Each difference between them depends on Match.revised.
var Versions = []sim.Version{{Rules: 1, Engine: 1}, {Rules: 2, Engine: 2}}

// MapOption names the map.
var MapOption = sim.TextOption("map", "earth", `the map: "earth", "random" (made from the seed) or a folder`)

var (
	// SeatsOption is the number of human seats.
	SeatsOption      = sim.IntOption("players", 0, 0, state.MaxHumans, "human seats")
	botsOption       = sim.IntOption("bots", 400, 0, maxBots, "simple computer players")
	nationsOption    = sim.IntOption("nations", allNations, 0, terrain.MaxNations, "how many of the map's nations play").WithWord("all", allNations)
	difficultyOption = sim.ChoiceOption("difficulty", "medium", difficulties, "how well nations play; mixed deals them all four in turn")
	teamsOption      = sim.ChoiceOption("teams", noTeams, teamChoices, "a number of teams, their size, or humans against nations")
	immunityOption   = sim.IntOption("immunity", int(rulebook.Start.Immunity), 0, 36_000, "ticks after the spawn phase in which humans attack only bots, and nobody bombs")
	timerOption      = sim.IntOption("timer", maxMinutes, 1, maxMinutes, "minutes after the spawn phase at which the leader wins")

	maxMinutes = int(rulebook.Victory.TimeLimit / rulebook.TicksPerMinute)
)

// Options are the settings of a match.
var Options = []sim.AnyOption{
	MapOption, SeatsOption, botsOption, nationsOption, difficultyOption, teamsOption, immunityOption, timerOption,
}

// difficultyIn returns the difficulty of all players, or if the nations' are mixed,
// that of the others.
func difficultyIn(options sim.Options) (usual state.Difficulty, mixed bool) {
	if i := slices.Index(difficulties, difficultyOption.In(options)); i < state.Difficulties {
		return state.Difficulty(i), false
	}
	return state.Medium, true
}
