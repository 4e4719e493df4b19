package display

import (
	"fmt"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// Terms are the words for Frontier's statistics and options.
var Terms = view.Terms{
	Statistics: map[string]view.Term{
		"tiles_conquered":   {Label: "Land conquered", Unit: "tiles"},
		"players_alive":     {Label: "Players left"},
		"land_owned":        {Label: "Land owned", Unit: "tiles"},
		"land_total":        {Label: "Land in all", Unit: "tiles"},
		"winner":            {Label: "Winner's number", Names: map[string]string{"0": "None"}},
		"winning_team":      {Names: map[string]string{"0": "None"}},
		"won_by_land":       {Names: map[string]string{"0": "No", "1": "Yes"}},
		"transports_landed": {Label: "Landings"},
		"trades_completed":  {Label: "Trade voyages"},
		"bombs_intercepted": {Label: "Bombs shot down"},
	},
	Options: map[string]view.Term{
		"map":     {Help: "Earth, random, or a folder"},
		"players": {Label: "Human players", Help: "The autopilot plays the seats that nobody takes"},
		"bots":    {Help: "Small, simple opponents"},
		"nations": {Help: "How many of the map's stronger opponents play, or all"},
		"difficulty": {Help: "How well the nations play", Names: map[string]string{
			"easy": "Easy", "medium": "Medium", "hard": "Hard", "impossible": "Impossible", "mixed": "Mixed",
		}},
		"teams": {Help: "Teammates share a victory", Names: map[string]string{
			"none": "No teams", "2": "2 teams", "3": "3 teams", "4": "4 teams", "5": "5 teams", "6": "6 teams", "7": "7 teams",
			"duos": "Teams of two", "trios": "Teams of three", "quads": "Teams of four", "humans_vs_nations": "Humans against nations",
		}},
		"immunity": {Label: "Opening truce", Unit: "ticks", Help: "Tenths of a second in which humans attack only bots, and nobody bombs"},
		"timer":    {Label: "Time limit", Unit: "minutes", Help: "Minutes after which the leader wins"},
	},
}

// result ranks the living by their land, and the eliminated by how long they lasted.
func result(r sim.Reader, viewpoint view.Viewpoint) view.Result {
	world := state.NewReader(r.World)
	match := world.Match.Get()
	var played []state.Player
	for _, p := range world.Players.All(match.Players) {
		if p.Life != state.Unspawned {
			played = append(played, p)
		}
	}
	out, winner := view.Result{}, world.Player(match.Winner)
	if match.Winner != state.Nobody {
		side := nameOf(&winner, state.ReadMap(r.World), viewpoint)
		if winner.Team != state.NoTeam {
			side = fmt.Sprint("Team ", winner.Team)
		} else if winner.ID == state.PlayerID(viewpoint.Seat) {
			side = "You"
		}
		out.Detail = side + [...]string{" led when time ran out.", " took most of the land."}[bit(match.WonByLand)]
		if viewpoint.Seat == 0 {
			out.Heading = side + " won"
		}
	}
	if viewpoint.Seat == 0 {
		out.Figures = highlights(state.TallyKey.In(r.World).Get())
		return out
	}
	me := world.Player(state.PlayerID(viewpoint.Seat))
	switch {
	case match.Winner != state.Nobody && (me.ID == winner.ID || me.IsTeammate(&winner)):
		out.Outcome = view.Won
	case me.Life == state.Dead && (match.Winner != state.Nobody || me.Team == state.NoTeam):
		out.Outcome, out.Heading = view.Lost, "Conquered"
	case match.Winner != state.Nobody:
		out.Outcome = view.Lost
	}
	if me.Life != state.Unspawned {
		addCareer(&out, r, &me, played, &match)
	}
	return out
}

// highlights are the totals that a spectator is told.
func highlights(tally state.Tally) []view.Figure {
	return []view.Figure{
		view.Term{Label: "Structures built"}.Figure(tally.StructuresBuilt), view.Term{Label: "Landings"}.Figure(tally.TransportsLanded),
		view.Term{Label: "Bombs launched"}.Figure(tally.BombsLaunched), view.Term{Label: "Alliances formed"}.Figure(tally.AlliancesFormed),
	}
}

// addCareer adds the rank and the player's own figures, as far as the rules have kept them.
func addCareer(out *view.Result, r sim.Reader, me *state.Player, played []state.Player, match *state.Match) {
	add := func(label, unit string, value any) {
		out.Figures = append(out.Figures, view.Term{Label: label, Unit: unit}.Figure(value))
	}
	var career state.Career
	if r.Version().Rules >= 2 {
		career = state.CareersKey.In(r.World).Get().Seats[me.ID-1]
	}
	if me.Alive() {
		career.Rank = 1
		for i := range played {
			q := &played[i]
			career.Rank += int32(bit(q.Tiles > me.Tiles || q.Tiles == me.Tiles && q.ID < me.ID))
		}
		add("Land", "%", 100*float64(me.Tiles)/float64(max(match.Land-match.Fallout, 1)))
		add("Troops", "", me.Troops)
	} else if career.Rank > 0 {
		add("Survived", view.Seconds, r.Rate().Duration(sim.Tick(career.Survived)).Seconds())
	}
	if career.Rank > 0 {
		out.Rank, out.Of = int(career.Rank), len(played)
	}
	if career.MostTiles > 0 {
		add("Most tiles held", "", career.MostTiles)
		add("Rivals conquered", "", career.Conquests)
	}
	built := int32(0)
	for _, levels := range me.Built[:state.WarshipItem] {
		built += levels
	}
	add("Structures built", "", built)
}
