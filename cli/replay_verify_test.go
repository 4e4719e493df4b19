package cli

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/sim"
)

// A forged snapshot can hold a state that the game's own code never expects.
func TestAPanicOverOneFileLeavesTheOthersTheirVerdicts(t *testing.T) {
	verifying := false
	game := &isotick.Game{Rules: &sim.Rules{Name: "brittle", Setup: func(s *sim.Simulation, c sim.Config) error {
		sim.RegisterStatistic(s, "score", "", func() int64 {
			if verifying && c.Seed == 1 {
				panic("no such player")
			}
			return 0
		})
		return nil
	}}}
	folder := t.TempDir()
	for seed, name := range []string{"a.isr", "b.isr", "c.isr"} {
		m, err := game.Start(sim.Config{Seed: uint64(seed)})
		if err != nil {
			t.Fatal(err)
		}
		if err := (&run{save: outfile.Output{Name: filepath.Join(folder, name)}}).saveState(nil, m); err != nil {
			t.Fatal(err)
		}
	}
	verifying = true
	var notes bytes.Buffer
	s := &Shell{Context: t.Context(), Games: []*isotick.Game{game}, stdout: io.Discard, stderr: &notes}
	report, err := (&verify{ticks: noTick, jobs: 2}).Run(s, []string{folder})
	files := report.(verdicts).Files
	if statusOf(err) != Failed || files[0].Status != OK || files[1].Status != Failed || files[2].Status != OK {
		t.Errorf("got %v, with the verdicts %v", err, files)
	}
	if !strings.Contains(notes.String(), `b.isr: tick 0, statistic "score": panic: no such player`) {
		t.Errorf("the user was told %q", &notes)
	}
}
