package horde_test

import (
	"testing"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
)

func TestAPlayerWhoNeverFiresIsOverrun(t *testing.T) {
	simtest.Run(t, horde.Game, sim.Config{Seed: 1}, func(s *simtest.Scenario) {
		s.AdvanceUntil(5*minute, s.Sim.Over)
		if deaths := simtest.EventsOf(s, state.PlayerDeathKey); len(deaths) != 1 || s.Statistic("shots_fired") != 0 {
			t.Errorf("deaths %v after %v shots", deaths, s.Statistic("shots_fired"))
		}
	})
}

func TestAHeldTriggerFiresAndAnUnearnedPerkIsRefused(t *testing.T) {
	simtest.Run(t, horde.Game, sim.Config{Seed: 1}, func(s *simtest.Scenario) {
		s.Input(1, state.Input{Fire: true})
		s.Command(1, state.PickPerk{})
		s.Advance(120)
		if s.Statistic("shots_fired") < 2 || s.Statistic("perks_picked") != 0 || len(s.Refusals()) != 1 {
			t.Errorf("%v, refusals %v", s.Sim.Statistics(), s.Refusals())
		}
	})
}

func TestAMatchPassesEveryExperiment(t *testing.T) {
	long(t)
	simtest.Check(t, horde.Game, sim.Config{Seed: 2, Options: sim.Options{"players": "2"}}, func(s *simtest.Scenario) {
		if s.Autopilot(minute); s.Statistic("kills") == 0 || s.Statistic("perks_picked") == 0 {
			t.Errorf("little happened: %v", s.Sim.Statistics())
		}
	})
}
