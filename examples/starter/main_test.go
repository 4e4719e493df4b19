package main

import (
	"testing"

	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
)

// Check plays the match again after restores, with wrong predictions and in other
// processes. If a hash differs, it names the tick, the system and the field.
func TestDeterminism(t *testing.T) {
	simtest.Check(t, game, sim.Config{Seed: 1}, func(s *simtest.Scenario) {
		s.Autopilot(600)
		if s.Statistic("coins") == 0 {
			t.Error("nobody took a coin")
		}
	})
}
