package display

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/kickoff/internal/rules"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// Terms are the words for Kickoff's statistics and options.
var Terms = view.Terms{
	Statistics: map[string]view.Term{"goals": {Label: "Goals in all"}, "contacts": {Label: "Collisions"}},
	Options: map[string]view.Term{
		"difficulty": {Label: "The autopilot's skill"},
		"players":    {Help: "The autopilot plays the seats that nobody takes"},
		"goals":      {Label: "Goals to win", Help: "The first team to score them wins"},
		"seconds":    {Label: "Playing time", Unit: view.Seconds, Help: "The clock stops after each goal"},
	},
}

// result ranks the two teams, and tells a player what they did for theirs.
func result(r sim.Reader, viewpoint view.Viewpoint) view.Result {
	score, leader := ecs.ReadResource[rules.Match](r.World, rules.MatchPart).Get().Score, rules.Team(0)
	if score[1] > score[0] {
		leader = 1
	}
	level := score[0] == score[1]
	out := view.Result{Detail: fmt.Sprintf("%v %d, %v %d.", leader, score[leader], 1-leader, score[1-leader])}
	if r.Over() && level {
		out.Heading = "Draw"
	} else if r.Over() {
		out.Heading = leader.String() + " wins"
	}
	add := func(label string, value any) {
		out.Figures = append(out.Figures, view.Term{Label: label}.Figure(value))
	}
	if viewpoint.Seat == 0 {
		return out
	}
	team := rules.LineupOf(r.Options()).Of(viewpoint.Seat)
	switch {
	case !r.Over():
	case level:
		out.Outcome = view.Drawn
	case team == leader:
		out.Outcome, out.Rank, out.Of = view.Won, 1, 2
	default:
		out.Outcome, out.Rank, out.Of = view.Lost, 2, 2
	}
	add("Team", team)
	if r.Version().Rules > 1 {
		own := ecs.ReadResource[rules.Tallies](r.World, rules.TalliesPart).Get()[viewpoint.Seat-1]
		add("Goals", own.Goals)
		add("Own goals", own.OwnGoals)
		add("Touches", own.Touches)
	}
	return out
}
