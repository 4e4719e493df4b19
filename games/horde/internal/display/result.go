package display

import (
	"fmt"
	"strconv"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// Terms are the words for Horde's statistics and options.
var Terms = view.Terms{
	Statistics: map[string]view.Term{
		"score":            {Label: "Score"},
		"favourite_weapon": {Label: "Most used weapon", Names: numbered(0, state.Weapons, func(i int) string { return title(state.Weapon(i)) })},
		"creatures":        {Label: "Creatures left"},
		"won":              {Label: "Quest won", Names: map[string]string{"0": "No", "1": "Yes"}},
		"clock":            {Label: "Wave clock", Unit: view.Seconds},
	},
	Options: map[string]view.Term{
		"quest":   {Names: numbered(1, len(tables.Quests), func(i int) string { return tables.Quests[i].Title })},
		"players": {Label: "Team size", Help: "The autopilot plays the seats that nobody takes"},
	},
}

// numbered names some numbers, from the first on.
func numbered(first, count int, name func(index int) string) map[string]string {
	names := map[string]string{}
	for i := range count {
		names[strconv.Itoa(first+i)] = name(i)
	}
	return names
}

// result tells a player their own figures, and the team's where only the team has them.
// A team wins or loses together, and its members are ranked by their kills.
func result(r sim.Reader, viewpoint view.Viewpoint) view.Result {
	match, tally := state.MatchKey.In(r.World).Get(), state.TallyKey.In(r.World).Get()
	out := view.Result{Heading: outcomeTitles[match.Outcome], Detail: account(r, &match)}
	add := func(term view.Term, value any) { out.Figures = append(out.Figures, term.Figure(value)) }
	shared := func(label string) view.Term { return view.Term{Label: label} }
	if r.Seats() > 1 {
		shared = func(label string) view.Term { return view.Term{Label: label + " (team)"} }
	}
	add(shared("Score"), tally.Score)
	if _, me, seated := state.PlayerAt(r.World, viewpoint.Seat); seated {
		if match.Outcome == state.Won {
			out.Outcome = view.Won
		} else if match.Outcome != state.Undecided {
			out.Outcome = view.Lost
		}
		if r.Seats() > 1 {
			out.Rank, out.Of = rankByKills(r, &me)
		}
		add(view.Term{Label: "Kills"}, me.Kills)
		if tables.Modes[match.Mode].Perks {
			add(view.Term{Label: "Level"}, me.Level)
		}
	} else {
		add(shared("Kills"), tally.Kills)
	}
	if tally.ShotsFired > 0 {
		add(view.Term{Label: shared("Accuracy").Label, Unit: "%"}, 100*tally.ShotsHit/tally.ShotsFired)
	}
	add(shared("Most used"), title(tally.Favourite()))
	return out
}

func rankByKills(r sim.Reader, me *state.Player) (rank, of int) {
	rank = 1
	for _, other := range state.PlayerKey.In(r.World).All() {
		if of++; other.Kills > me.Kills {
			rank++
		}
	}
	return rank, of
}

// account says in a sentence what came of the match.
func account(r sim.Reader, match *state.Match) string {
	if match.Mode != state.QuestMode {
		if match.Outcome != state.Overrun {
			return ""
		}
		return fmt.Sprintf("The horde was held off for %s.", view.Clock(r.Time().Milliseconds()))
	}
	progress := state.QuestKey.In(r.World).Get()
	quest := &tables.Quests[progress.Number-1]
	if match.Outcome == state.Won {
		return fmt.Sprintf("All %d waves of %s are cleared.", len(quest.Timeline), quest.Title)
	}
	return fmt.Sprintf("%s reached wave %d of %d.", quest.Title, progress.Next, len(quest.Timeline))
}
