package simtest

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
)

// ticksAfterLoading is how far a save is played on.
const ticksAfterLoading = 120

// Saves checks that every .isr file in a folder, and in those below it, can still be
// played. Each is resumed under its own rules, if the game still has them, and is
// migrated to the latest. Both must give the same state twice, survive being saved and
// loaded again, and play on with the autopilot, in check mode.
func Saves(t testing.TB, folder string, game *isotick.Game) {
	t.Helper()
	files, found := os.DirFS(folder), false
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.EqualFold(path.Ext(name), ".isr") {
			return err
		}
		found = true
		file, err := fs.ReadFile(files, name)
		if err == nil {
			err = checkSave(file, game)
		}
		if err != nil {
			t.Errorf("%s: %v", path.Join(folder, name), err)
		}
		return nil
	})
	if err != nil {
		t.Fatalf("%s: %v", folder, err)
	}
	if !found {
		t.Fatalf("%s has no .isr file; make one with run --save", folder)
	}
}

func checkSave(file []byte, game *isotick.Game) error {
	reader, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return err
	}
	saved := reader.Header.Version
	latest, _ := game.Rules.FindVersion(0) // there always is one
	if _, err := game.Rules.FindVersion(saved.Rules); err == nil && saved != latest {
		if err := checkResumed(file, game, replay.SavedRules); err != nil {
			return fmt.Errorf("under its own rules %d: %w", saved.Rules, err)
		}
	}
	return checkResumed(file, game, replay.LatestRules)
}

func checkResumed(file []byte, game *isotick.Game, rules int) error {
	first, err := game.Resume(bytes.NewReader(file), rules)
	if err != nil {
		return err
	}
	second, err := game.Resume(bytes.NewReader(file), rules)
	if err != nil {
		return err
	}
	if first.Sim.Hash() != second.Sim.Hash() {
		return fmt.Errorf("loading it is not deterministic: it gave the hash %s, and then %s", first.Sim.Hash(), second.Sim.Hash())
	}
	var again bytes.Buffer
	if err := second.Save(&again); err != nil {
		return err
	}
	if second, err = game.Resume(&again, replay.SavedRules); err != nil {
		return fmt.Errorf("after saving it again: %w", err)
	}
	first.Sim.EnableChecks()
	for _, s := range []*isotick.Session{first, second} {
		if err := s.Run(context.Background(), s.Sim.Tick()+ticksAfterLoading); err != nil {
			return fmt.Errorf("playing on: %w", err)
		}
	}
	if first.Sim.Hash() != second.Sim.Hash() {
		return fmt.Errorf("it plays on differently once it has been saved again, so a migration or a system keeps state outside the world")
	}
	return nil
}
