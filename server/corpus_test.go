//go:build !js && !wasip1

package server

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/replay"
)

// Each journal is from a release that was killed while one player, who had chosen a team,
// played against the autopilot.
func TestJournalsOfReleasesResume(t *testing.T) {
	journals := os.DirFS("../internal/corpus/testdata/journals")
	s := newSite(t, Config{Games: []*isotick.Game{kickoff.Game}})
	if err := errors.Join(os.CopyFS(s.folder.path, journals), s.claim(t.Context())); err != nil {
		t.Fatal(err)
	}
	resumed := s.Resumed()
	if len(resumed) == 0 || len(resumed) != len(must(os.ReadDir(s.folder.path))) {
		t.Fatalf("%d matches were resumed", len(resumed))
	}
	for _, match := range resumed {
		info := match.Info()
		if info.Tick < 200 || info.Seats[0].Name != "Blue" || !match.config.Autopilot || info.Options["team.1"] != "orange" {
			t.Errorf("it came back as %+v", info)
		}
		match.command(match.relay.Close) // without waiting for the player to come back
		<-match.Done()
		file := must(os.Open(filepath.Join(s.config.Folder, info.ID+".isr")))
		player := must(replay.NewPlayer(must(replay.NewReader(file)), kickoff.Game.Reopen))
		if err := errors.Join(player.Verify(), file.Close()); err != nil || player.Sim.Tick() < info.Tick {
			t.Errorf("its replay ends at tick %d of %d: %v", player.Sim.Tick(), info.Tick, err)
		}
	}
}
