package rules

import (
	"fmt"
	"testing"

	"github.com/isotick/isotick/sim"
)

func TestPlayersWhoChooseNoTeamEvenTheSidesOut(t *testing.T) {
	for want, options := range map[string]sim.Options{
		"[Blue Orange Blue Orange] <nil>":   {"players": "4"},
		"[Orange Blue] <nil>":               {"players": "2", "team.1": "orange"},
		"[Blue Blue Orange Orange] <nil>":   {"players": "4", "team.1": "blue", "team.2": "blue"},
		"[Blue Orange Orange] <nil>":        {"players": "3", "team.2": "orange", "team.3": "orange"},
		"[Blue Blue] the blue team is full": {"players": "2", "team.1": "blue", "team.2": "blue"},
	} {
		if lineup := LineupOf(options); fmt.Sprintf("%v %v", lineup, lineup.check()) != want {
			t.Errorf("%v gives %v: %v", options, lineup, lineup.check())
		}
	}
}
