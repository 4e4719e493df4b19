package simtest_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/simtest"
)

func TestSavesChecksAFolder(t *testing.T) {
	folder := t.TempDir()
	saves := func(patch string) func(testing.TB) {
		return func(t testing.TB) { simtest.Saves(t, folder, testgames.Army(patch)) }
	}
	hear(t, "empty", true, saves(""), "has no .isr file")

	var file bytes.Buffer
	s, err := testgames.Army("").Start(sim.Config{})
	if err == nil {
		err = errors.Join(s.Sim.Advance(10), s.Save(&file), os.Mkdir(filepath.Join(folder, "1.0"), 0o777))
	}
	if err = errors.Join(err, os.WriteFile(filepath.Join(folder, "1.0", "Camp.ISR"), file.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	for _, patch := range []string{"", "reordered", "added", "versions", "retired"} {
		hear(t, patch, false, saves(patch))
	}
	hear(t, "careless", true, saves("careless"), "Camp.ISR", "field Cool was removed")
}
