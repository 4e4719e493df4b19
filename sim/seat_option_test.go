package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isotick/isotick/sim"
)

func TestEachSeatHasItsOwnValueOfASeatOption(t *testing.T) {
	hero := sim.ChoiceOption("hero", "knight", []string{"knight", "witch"}, "whom to play")
	var heroes string
	rules := &sim.Rules{
		Name: "quest", Seats: sim.IntOption("players", 3, 1, 4, ""), SeatOptions: []sim.AnyOption{hero},
		Setup: func(_ *sim.Simulation, c sim.Config) error {
			heroes = hero.For(c.Options, 1) + " " + hero.For(c.Options, 2)
			return nil
		},
	}
	start := func(options sim.Options) (*sim.Simulation, error) { return rules.New(sim.Config{Options: options}) }
	s, err := start(sim.Options{"hero.2": " Witch"})
	if err != nil || heroes != "knight witch" {
		t.Fatalf("the heroes are %s: %v", heroes, err)
	}
	for name, want := range map[string]string{
		"hero.1": "is not a choice", "hero": `"hero.1"`, "hero.0": "no option", "hero.02": "no option", "hero.258": "no option", "players.1": "no option",
	} {
		if _, err := start(sim.Options{name: "dragon"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if _, err := start(sim.Options{"hero.4": "witch"}); !strings.Contains(fmt.Sprint(err), "there are only 3") {
		t.Errorf("a choice for a missing seat gave %v", err)
	}

	saved, _ := s.MarshalBinary()
	for want, options := range map[string]sim.Options{
		"<nil>": {"hero.1": "knight", "hero.2": "witch"}, `hero.2="witch"`: nil, `hero.3="knight"`: {"hero.2": "witch", "hero.3": "witch"},
	} {
		other, _ := start(options)
		if err := other.UnmarshalBinary(saved); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("loading with %v gave %v", options, err)
		}
	}
}
