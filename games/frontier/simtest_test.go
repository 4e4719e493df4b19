package frontier

import (
	"testing"

	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/intent"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
)

func TestAnAttackBeforeSpawningIsRefused(t *testing.T) {
	config := smallMatch(t, 1, 200, 120, sim.Options{"players": "1", "bots": "5"})
	simtest.Run(t, Game, config, func(s *simtest.Scenario) {
		s.Command(1, intent.Attack{})
		s.Advance(1)
		if refused := s.Refusals(); len(refused) != 1 || refused[0].Kind != "attack" || len(simtest.EventsOf(s, event.AttackKey)) > 0 {
			t.Errorf("refusals %v, attacks %v", refused, simtest.EventsOf(s, event.AttackKey))
		}
	})
}

func TestAMatchPassesEveryExperiment(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts many processes")
	}
	config := smallMatch(t, 2, 200, 120, sim.Options{"players": "1", "bots": "12"})
	simtest.Check(t, Game, config, func(s *simtest.Scenario) {
		if s.Autopilot(2400); s.Statistic("tiles_conquered") == 0 || s.Statistic("structures_built") == 0 {
			t.Errorf("little happened: %v", s.Sim.Statistics())
		}
	})
}
