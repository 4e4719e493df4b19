//go:build !js

package web_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

var bundled = []*isotick.Game{frontier.Game, horde.Game}

// recordNatively has the autopilot play, and returns the replay's file and last hash.
func recordNatively(t *testing.T, game *isotick.Game, options sim.Options, ticks int) (file, hash string) {
	t.Helper()
	s, err := game.New(sim.Config{Seed: 2, Options: options})
	must(t, err)
	header, err := replay.NewHeader(s, nil)
	must(t, err)
	var data bytes.Buffer
	recorder, err := replay.NewRecorder(&data, s, header)
	must(t, err)
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s), Layers: sim.Layers{Record: []sim.Layer{recorder.Record}}}
	for range ticks {
		_, err := runner.Step()
		must(t, err)
	}
	must(t, recorder.Close())
	file = filepath.Join(t.TempDir(), "native.isr")
	must(t, os.WriteFile(file, data.Bytes(), 0o666))
	return file, s.Hash().String()
}

func TestAStaticSitePlaysOfflineAndSharesReplays(t *testing.T) {
	t.Parallel()
	site := web.Site{Games: bundled, Wasm: browsertest.Wasm(t)}
	files, err := site.Static()
	must(t, err)
	root := t.TempDir()
	must(t, files.Write(filepath.Join(root, "arcade"), false))
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer server.Close()
	p := browsertest.Open(t, server.URL+"/arcade/")
	p.Find("[data-game=horde]")
	shoot(p, "games")
	p.Run("navigator.serviceWorker.ready")
	server.Close()
	p.Do(chromedp.Reload())

	p.Click("[data-game=horde]")
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	p.Hold("Space")
	p.Wait(`app.match.scene.record("match").numbers[2] > 1`)
	p.Run(`app.link.send("stop")`) // unless the horde was quicker
	p.Click("#download")
	verifyNatively(t, horde.Game, p.Download(), p.Text("#hash"))

	p.Click("#home")
	file, hash := recordNatively(t, frontier.Game, sim.Options{"players": "1", "bots": "20", "nations": "4"}, 100)
	p.Do(chromedp.SetUploadFiles("#replay", []string{file}))
	p.Find("#back")
	if sheet := p.Text(".sheet"); !strings.HasPrefix(sheet, "Verified") || !strings.Contains(sheet, hash) {
		t.Errorf("a replay that ends with %s gave %q", hash, sheet)
	}
	shoot(p, "verified")
	p.Click("#back")
	must(t, os.Truncate(file, 40))
	p.Do(chromedp.SetUploadFiles("#replay", []string{file}))
	p.Wait(`document.querySelector("h1").innerText === "Not verified"`)
	shoot(p, "not-verified")
}

// changed returns a game with one more change in its setup.
func changed(original *isotick.Game, change func(*sim.Simulation)) []*isotick.Game {
	game, rules := *original, *original.Rules
	game.Rules, rules.Setup = &rules, func(s *sim.Simulation, config sim.Config) error {
		defer change(s)
		return original.Rules.Setup(s, config)
	}
	return []*isotick.Game{&game}
}

func TestAWasmOfOtherSourceIsRefused(t *testing.T) {
	t.Parallel()
	wasm := browsertest.Wasm(t)
	wasm.Compared = false
	games := changed(horde.Game, func(s *sim.Simulation) {
		sim.RegisterCommand(s, sim.CommandKind[struct{ Loud bool }]{Name: "wave", Apply: func(*sim.Step, sim.Seat, struct{ Loud bool }) {}})
	})
	const want = "other inputs or commands in horde"
	p := browsertest.Open(t, browsertest.Serve(t, web.Site{Games: games, Wasm: wasm}))
	p.Wait(`document.querySelector("#loading").innerText.includes(%q)`, want)

	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the rest needs Node.js")
	}
	if err := wasm.Compare(t.Context(), games); err == nil || !strings.Contains(err.Error(), want) || wasm.Compared {
		t.Errorf("got %v", err)
	}
	if err := wasm.Compare(t.Context(), []*isotick.Game{horde.Game}); err != nil || !wasm.Compared {
		t.Errorf("its own game gave %v, and compared is %v", err, wasm.Compared)
	}
}
