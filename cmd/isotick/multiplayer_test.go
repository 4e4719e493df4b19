//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// A process is the program, running a command with a JSON report.
type process struct {
	*exec.Cmd
	t      *testing.T
	report bytes.Buffer
	notes  *bufio.Scanner
}

func start(t *testing.T, folder string, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), "isotick", append(args, "--format", "json")...), t: t}
	p.Dir, p.Stdout = folder, &p.report
	notes, err := p.StderrPipe()
	if err == nil {
		err = p.Start()
	}
	if p.notes = bufio.NewScanner(notes); err != nil {
		t.Error(err)
	}
	return p
}

// awaitNote returns what follows some words on standard error.
func (p *process) awaitNote(words string) string {
	for p.notes.Scan() {
		if _, rest, found := strings.Cut(p.notes.Text(), words); found {
			return rest
		}
	}
	p.t.Errorf("%v ended without saying %q", p.Args, words)
	return ""
}

type outcome struct {
	Hash, Transport, Replay string
	Replays                 []string
	Seat                    int
	Stats                   map[string]float64
}

func (p *process) outcome() (o outcome) {
	var notes []string
	for p.notes.Scan() {
		notes = append(notes, p.notes.Text())
	}
	if err := p.Wait(); err != nil || json.Unmarshal(p.report.Bytes(), &o) != nil {
		p.t.Errorf("%v: %v: %q", p.Args, err, notes)
	}
	return o
}

// awaitTicks waits until a match has gone on by some ticks.
func awaitTicks(link string, more int) error {
	url, goal := strings.Replace(link, "/m/", "/api/matches/", 1), -1
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		var match struct{ Tick int }
		response, err := http.Get(url)
		if err != nil {
			return err
		}
		body, _ := io.ReadAll(response.Body)
		if _, _ = response.Body.Close(), json.Unmarshal(body, &match); goal < 0 {
			goal = match.Tick + more
		}
		if match.Tick >= goal {
			return nil
		}
	}
	return fmt.Errorf("the match does not reach tick %d", goal)
}

func TestKilledProcessRejoinsAndAgrees(t *testing.T) {
	if testing.Short() {
		t.Skip("starts programs")
	}
	t.Parallel()
	var matches sync.WaitGroup // they mostly wait, so all run at once
	for _, transport := range []string{"webtransport", "websocket"} {
		matches.Go(func() { playAndRejoin(t, transport, 60, "creatures", "horde") })
		matches.Go(func() {
			playAndRejoin(t, transport, 10, "land_owned", "frontier", "--set", "bots=5", "--set", "nations=2")
		})
	}
	matches.Wait()
}

func playAndRejoin(t *testing.T, transport string, rate int, busy string, game ...string) {
	folder := t.TempDir()
	server := start(t, folder, append([]string{"serve", "--addr", "127.0.0.1:0", "--log", "off", "--seed", "1", "--timeout", "1m"}, game...)...)
	link := server.awaitNote("isotick: ")
	join := func(name string) *process {
		p := start(t, folder, "join", link, "--transport", transport, "--token-file", name, "--record", name+".isr")
		p.awaitNote("by " + transport)
		return p
	}
	stays, killed := join("first"), join("second")
	first := awaitTicks(link, rate)
	_, _ = killed.Process.Kill(), killed.Wait()
	cutShort, unrecorded := os.ReadFile(filepath.Join(folder, "second.isr"))
	again := join("second")
	if second := awaitTicks(link, 2*rate); first != nil || second != nil {
		t.Error(first, second)
	}
	_ = server.Process.Signal(os.Interrupt)

	a, b, replay := stays.outcome(), again.outcome(), server.outcome().Replay
	if a.Hash != b.Hash || a.Seat != 1 || b.Seat != 2 || b.Transport != transport || b.Stats[busy] == 0 {
		t.Errorf("%s by %s: one has %+v, the other %+v", game[0], transport, a, b)
	}
	if kept, _ := os.ReadFile(filepath.Join(folder, "second.isr")); unrecorded == nil && !bytes.Equal(kept, cutShort) {
		t.Errorf("%s by %s: the killed process's recording was overwritten", game[0], transport)
	}
	if len(a.Replays) == 0 || len(b.Replays) == 0 {
		t.Errorf("%s by %s: the recordings are %q and %q", game[0], transport, a.Replays, b.Replays)
		return
	}
	for _, file := range []string{replay, a.Replays[len(a.Replays)-1], b.Replays[len(b.Replays)-1]} {
		if verified := start(t, folder, "replay", "verify", file).outcome(); verified.Hash != a.Hash {
			t.Errorf("%s by %s: %s ends on %s, not %s", game[0], transport, filepath.Base(file), verified.Hash, a.Hash)
		}
	}
}

func TestSeatLeftBeforeTheStartIsFreeUnlessItsTokenIsKept(t *testing.T) {
	if testing.Short() {
		t.Skip("starts programs")
	}
	t.Parallel()
	folder := t.TempDir()
	token := filepath.Join(folder, "token")
	if err := os.WriteFile(token, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	server := start(t, folder, "serve", "horde", "--addr", "127.0.0.1:0", "--log", "off")
	link := server.awaitNote("isotick: ")
	if own, token := server.awaitNote("host link: "), server.awaitNote("host token: "); own != link+"&host="+token {
		t.Errorf("the host link of %s, with the token %s, is %s", link, token, own)
	}
	if players := server.awaitNote("starts with "); !strings.HasPrefix(players, "2 players") {
		t.Errorf("it starts with %s", players)
	}
	visit := func(seat string, flags ...string) {
		p := start(t, folder, append([]string{"join", link}, flags...)...)
		if got := p.awaitNote("seat "); !strings.HasPrefix(got, seat+",") {
			t.Errorf("with %q it got seat %s, not %s", flags, got, seat)
		}
		_, _ = p.Process.Signal(os.Interrupt), p.Wait()
	}
	visit("1")
	visit("1", "--token-file", token)
	visit("2")
	_ = server.Process.Signal(os.Interrupt)
	server.outcome()
	if info, err := os.Stat(token); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the token's file is %v: %v", info, err)
	}
}

func TestServeGoesOnFromAMigratedSave(t *testing.T) {
	if testing.Short() {
		t.Skip("starts programs")
	}
	t.Parallel()
	folder := t.TempDir()
	start(t, folder, "run", "horde", "--rules", "1", "--set", "players=2", "--ticks", "300", "--save", "old.isr").outcome()
	server := start(t, folder, "serve", "--resume", "old.isr", "--rules", "latest", "--ticks", "420", "--once", "--referee",
		"--addr", "127.0.0.1:0", "--log", "off", "--timeout", "1m")
	server.awaitNote("migrated from rules 1")
	link := server.awaitNote("isotick: ")
	first, second := start(t, folder, "join", link, "--record", "first.isr"), start(t, folder, "join", link)
	a, b, served := first.outcome(), second.outcome(), server.outcome().Replay
	if a.Hash != b.Hash || a.Stats["creatures"] == 0 {
		t.Errorf("one has %+v, the other %+v", a, b)
	}
	for _, file := range []string{served, "first.isr"} {
		info := start(t, folder, "replay", "info", file)
		if info.outcome(); !strings.Contains(info.report.String(), a.Hash) || !strings.Contains(info.report.String(), "migrated_from") {
			t.Errorf("%s does not end on %s, or names no save: %.2000s", file, a.Hash, &info.report)
		}
	}
}
