package main

import (
	"runtime"
	"testing"

	"github.com/isotick/isotick/lint"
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

// TestVet reads the rules for code that is not deterministic, as "isotick vet" does.
func TestVet(t *testing.T) {
	if testing.Short() || runtime.GOOS == "js" {
		t.Skip("it runs the go command")
	}
	report, err := lint.Check(t.Context(), ".", "./...")
	if err != nil || report.Marked == 0 {
		t.Fatalf("no rules were checked: %v", err)
	}
	for _, finding := range report.Findings {
		t.Error(finding)
	}
}
