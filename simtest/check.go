package simtest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/doctor"
	"github.com/isotick/isotick/sim"
)

// Check is Run, and then checks that the game is deterministic. It plays the
// scenario's ticks again, as the doctor does: each after a restore and after a
// misprediction, in fresh processes, after other matches, with other workers and
// with the view.
//
// Each of those runs is a new process of the test binary, which runs the calling
// test up to this call and skips its scenarios. So whatever else the test does
// before must be safe to repeat.
func Check(t testing.TB, game *isotick.Game, config sim.Config, play func(*Scenario)) {
	t.Helper()
	call, skip := enter(t, game)
	if skip {
		return
	}
	for _, file := range perform(t, game, config, play) {
		report := call.diagnose(file)
		if report.Status != doctor.OK {
			t.Errorf("%s is not deterministic with seed %d:\n%s", game.Rules.Name, config.Seed, present(t, report))
			return
		}
		if len(report.Notes) > 0 {
			t.Log(report)
		}
	}
}

// perform plays a scenario, and returns its replays.
func perform(t testing.TB, game *isotick.Game, config sim.Config, play func(*Scenario)) [][]byte {
	t.Helper()
	s := start(t, game, config, true)
	play(s)
	replays, err := s.film.finish()
	s.must(err)
	return replays
}

// present returns a report's text, and puts its short replay among the test's artifacts.
func present(t testing.TB, report *doctor.Report) string {
	if report.Repro == nil {
		return report.String()
	}
	path := filepath.Join(t.ArtifactDir(), fmt.Sprintf("repro-%d.isr", *report.Tick))
	if err := os.WriteFile(path, report.Repro, 0o666); err != nil {
		return fmt.Sprintf("%s  the short replay could not be written: %v", report, err)
	}
	return fmt.Sprintf("%s  short replay, which go test -artifacts keeps: %s", report, path)
}
