package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isotick/isotick/sim"
)

func TestPlayersWhoChooseNoTeamFillUpTheSmallest(t *testing.T) {
	names := []string{"red", "green", "blue"}
	option := sim.ChoiceOption("team", "any", append(names, "any"), "")
	for choices, want := range map[string]string{
		"any any any any":        "[[1 4] [2] [3]]",
		"any red any":            "[[2] [1] [3]]",
		"any blue blue any blue": "[[1] [4] [2 3 5]]",
		"any any any red":        "[[4] [1] [2 3]]",
		"green green":            "[[] [1 2] []]",
	} {
		options := sim.Options{}
		for i, choice := range strings.Fields(choices) {
			options[sim.SeatOptionName("team", sim.Seat(i+1))] = choice
		}
		teams := sim.SplitTeams(option, options, len(options), names...)
		if got := fmt.Sprint(teams); got != want || teams.Of(teams[1][0]) != 1 || teams.Of(0) != 3 {
			t.Errorf("%s gives %s, want %s", choices, got, want)
		}
	}
}
