package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
)

// The commands are tested by the scripts of package cli. This test starts no
// program, so it also reaches the browser build's own way to them.
func TestVerifyRunsOnEveryPlatform(t *testing.T) {
	game, path := testgames.Orchard(testgames.Edition{}), filepath.Join(t.TempDir(), "m.isr")
	m, err := game.Start(sim.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	recorder, err := m.Record(&file)
	if err != nil {
		t.Fatal(err)
	}
	if err := join(m.Run(t.Context(), 40), recorder.Close(), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args   []string
		status Status
		shows  string
	}{
		{[]string{"--check", path, "--format", "json"}, OK, `"hash": "` + m.Sim.Hash().String()},
		{[]string{path, "--ticks=10", path + "x"}, Failed, "the hashes of 10 ticks"},
		{[]string{path, "--nonsense", "--format=json"}, BadUsage, `"status": "error"`},
	} {
		var stdout, stderr strings.Builder
		s := &Shell{Context: t.Context(), Games: []*isotick.Game{game}, Program: "game", stdout: &stdout, stderr: &stderr}
		if status := s.dispatch(append([]string{"replay", "verify"}, c.args...), nil); status != c.status || !strings.Contains(stdout.String(), c.shows) {
			t.Errorf("%q gave status %d:\n%s%s", c.args, status, &stdout, &stderr)
		}
	}
}
