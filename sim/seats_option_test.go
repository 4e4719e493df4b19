package sim_test

import (
	"testing"

	"github.com/isotick/isotick/sim"
)

func TestTheRulesSayWhichOptionCountsSeats(t *testing.T) {
	crew, players := sim.IntOption("crew", 2, 1, 9, ""), sim.IntOption("players", 3, 1, 9, "")
	for name, c := range map[string]struct {
		rules          sim.Rules
		option         string
		options, seats int
	}{
		"not listed":           {sim.Rules{Seats: crew, Options: []sim.AnyOption{players}}, "crew", 2, 5},
		"listed":               {sim.Rules{Seats: crew, Options: []sim.AnyOption{players, crew}}, "crew", 2, 5},
		"left to set-up":       {sim.Rules{Options: []sim.AnyOption{crew, players}}, "players", 2, 0},
		"no choice of a count": {sim.Rules{Options: []sim.AnyOption{crew}}, "", 1, 0},
	} {
		c.rules.Name, c.rules.Setup = "ship", func(*sim.Simulation, sim.Config) error { return nil }
		s, err := c.rules.New(sim.Config{Options: sim.Options{"crew": "5"}})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if option := c.rules.SeatsOption().Name; option != c.option || len(c.rules.AllOptions()) != c.options || s.Seats() != c.seats {
			t.Errorf("%s: option %q of %d gives %d seats", name, option, len(c.rules.AllOptions()), s.Seats())
		}
	}
}
