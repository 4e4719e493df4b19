//go:build !js && !wasip1

package server

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/netplay"
	"github.com/isotick/isotick/sim"
)

// orchardWithBonus adds a constant to its state in each tick.
func orchardWithBonus(bonus int64) *isotick.Game {
	game := testgames.Orchard(testgames.Edition{})
	setup := game.Rules.Setup
	game.Rules.Setup = func(s *sim.Simulation, config sim.Config) error {
		sum := ecs.RegisterResource(s.World, "bonus", int64(0))
		s.AddSystem(sim.Func("bonus", 50, func(*sim.Step) { *sum.Get() += bonus }))
		return setup(s, config)
	}
	return game
}

func TestAnOldBuildInTheFirstSeatIsToldToUpdate(t *testing.T) {
	slow(t)
	current := []*isotick.Game{orchardWithBonus(2)}
	m := newSite(t, Config{Games: current}).open("2", MatchConfig{StartWith: 2})
	old := join(t, m.Link(), DialConfig{Games: []*isotick.Game{orchardWithBonus(1)}, Seat: 1})
	fresh := join(t, m.Link(), DialConfig{Games: current, Seat: 2})
	if err := old.wait(); !errors.Is(err, netplay.ErrOutdated) || !strings.Contains(err.Error(), "update") {
		t.Errorf("the old build ends with: %v", err)
	}
	m.End()
	<-m.Done()
	if err := fresh.wait(); err != nil || fresh.Status().Snapshots > 0 || fresh.Status().Hash != m.Info().Result.Hash {
		t.Errorf("the current build ends with %+v: %v", fresh.Status(), err)
	}
}

func TestMatchesBeyondTheMemoryBudgetAreRefused(t *testing.T) {
	s := newSite(t, Config{Referee: true, Limits: Limits{Memory: 7 * simulationOverhead / 2}})
	const body = `{"game": "orchard"}`
	first := s.open("1", MatchConfig{})
	s.expect(http.StatusOK, "POST /api/matches", "", body)
	s.expect(http.StatusOK, "POST /api/matches", "", body)
	if text := s.expect(http.StatusServiceUnavailable, "POST /api/matches", "", body)["text"].(string); !strings.Contains(text, "budget of 3 MiB") {
		t.Errorf("the refusal is %s", text)
	}
	first.close()
	<-first.Done()
	s.expect(http.StatusOK, "POST /api/matches", "", body)
}

func TestAFullFolderRefusesMatchesAndLosesNothing(t *testing.T) {
	s := newSite(t, Config{Limits: Limits{Disk: 1 << 20}})
	s.open("1", MatchConfig{})
	old := filepath.Join(s.config.Folder, "old.isr")
	if err := os.WriteFile(old, make([]byte, 1<<20), 0o666); err != nil {
		t.Fatal(err)
	}
	s.expect(http.StatusServiceUnavailable, "POST /api/matches", "", `{"game": "orchard"}`)
	if err := os.Remove(old); err != nil {
		t.Fatal(err)
	}
	s.expect(http.StatusOK, "POST /api/matches", "", `{"game": "orchard"}`)
}

func TestAnAuthoritativeMatchKeepsItsSecretsUntilTheEnd(t *testing.T) {
	slow(t)
	const seed = 987654321
	games := []*isotick.Game{testgames.Cards}
	s := newSite(t, Config{Games: games})
	s.expect(http.StatusBadRequest, "POST /api/matches", "", `{"game": "cards", "seed": 1}`)
	s.expect(http.StatusBadRequest, "POST /api/matches", "", `{"game": "cards", "mode": "lockstep"}`)
	m := must(s.Create(MatchConfig{Game: "cards", Seed: new(uint64(seed)), StartWith: 1}))
	s.expect(http.StatusForbidden, "POST "+m.path()+"/seats", "", `{"spectate": true}`)

	conn := must(Dial(t.Context(), m.Link(), DialConfig{Games: games}))
	defer func() { _ = conn.Close() }()
	err := errors.Join(conn.Input(testgames.Peek{Knock: true}), conn.Command(testgames.Draw{}), conn.Command(testgames.Draw{Cards: []uint8{9}}))
	var refusals []string
	for deadline := time.Now().Add(time.Minute); err == nil && len(refusals) == 0 && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err = conn.Update(); conn.Scene() != nil {
			refusals = append(refusals, conn.Scene().Refusals...)
		}
	}
	if err != nil || len(refusals) != 1 || conn.Scene().HUD[1].Text != "1" {
		t.Fatalf("it was refused %q: %v", refusals, err)
	}
	for _, route := range []string{m.path(), "/api/matches"} {
		if text := s.expect(http.StatusOK, "GET "+route, "", "")["text"].(string); strings.Contains(text+s.log.String(), "987654321") {
			t.Errorf("%s or the log shows the seed", route)
		}
	}
	for _, route := range []string{m.path() + "/replay", "/" + m.id + ".isr"} {
		if status, _ := s.ask("GET "+route, conn.Token(), ""); status == http.StatusOK {
			t.Errorf("%s is served before the end", route)
		}
	}
	m.End()
	err = conn.Play(t.Context())
	<-m.Done()
	if info := m.Info(); err != nil || info.Seed != seed || info.Result.Stats["drawn"] != "1" || conn.Scene().Tick != info.Tick {
		t.Errorf("it ends with %+v: %v", info, err)
	}
}

func TestGuestsAndTheAutopilotFillTheSeats(t *testing.T) {
	slow(t)
	m := newSite(t, Config{}).open("3", MatchConfig{StartWith: 2, Autopilot: true})
	couch := join(t, m.Link(), DialConfig{Name: "Ada", Guests: []string{"Bob"}})
	awaitPlay(t, m)
	info := m.Info()
	if seats := info.Seats; seats[1].Name != "Bob" || !seats[1].Connected || seats[1].Autopilot || !seats[2].Autopilot || info.Spectators != 0 {
		t.Errorf("the room is %+v", info)
	}
	back := join(t, m.Link(), DialConfig{Token: couch.Token()})
	late := join(t, m.Link(), DialConfig{})
	await(t, m, func(info MatchInfo) bool { return info.Seats[2].Connected && !info.Seats[2].Autopilot })
	playOut(t, m, back, late)
	if seats := back.Seats(); len(seats) != 2 || !errors.Is(couch.wait(), netplay.ErrRefused) {
		t.Errorf("the token led back to the seats %v", seats)
	}
}

func TestAJournalThatWasCutShortKeepsItsWholeRecords(t *testing.T) {
	store, id := newFolderStore(livePath(t.TempDir(), "1"), nil), newID()
	j := store.Create(id)
	claim := func() (text string) {
		err := store.Claim(t.Context(), func(string) bool { return true }, func(_ string, claimed Journal, records [][]byte) {
			for _, record := range records {
				j, text = claimed, text+string(record)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	path := filepath.Join(store.path, id+journalExtension)
	err := errors.Join(j.Append(t.Context(), []byte("one ")), j.Append(t.Context(), []byte("two ")), j.Release(), os.Truncate(path, must(os.Stat(path)).Size()-5))
	first := claim()
	err = errors.Join(err, j.Append(t.Context(), []byte("three")), j.Release())
	if second := claim(); errors.Join(err, j.Remove()) != nil || first != "one " || second != "one three" {
		t.Errorf("it held %q and then %q: %v", first, second, err)
	}
}
