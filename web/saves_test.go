//go:build !js

package web_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

const releasedSave = "../internal/corpus/testdata/saves/horde/rules1.isr"

// endAndCompare ends a match that the autopilot plays, and checks that a native run
// reaches the same hash.
func endAndCompare(t *testing.T, p *browsertest.Page, native *sim.Simulation) {
	t.Helper()
	p.Run(`app.link.send("stop")`)
	hash, tick := p.Text("#hash"), browsertest.Eval[sim.Tick](p, "app.match.ending.tick")
	for runner := (sim.Runner{Sim: native, Provider: horde.Game.Autopilots(native)}); native.Tick() < tick && !native.Over(); {
		_, err := runner.Step()
		must(t, err)
	}
	if native.Hash().String() != hash {
		t.Errorf("at tick %d the page has %s, and a native run %s", tick, hash, native.Hash())
	}
}

func resumeReleased(t *testing.T, rules int) (*sim.Simulation, []byte) {
	t.Helper()
	file, err := os.ReadFile(releasedSave)
	must(t, err)
	resumed, err := horde.Game.Resume(bytes.NewReader(file), rules)
	must(t, err)
	return resumed.Sim, file
}

func TestSavingAndLoadingOnAStaticSite(t *testing.T) {
	t.Parallel()
	files, err := (&web.Site{Games: bundled, Seed: "4", Wasm: browsertest.Wasm(t)}).Static()
	must(t, err)
	root := t.TempDir()
	must(t, files.Write(root, false))
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer server.Close()
	p := browsertest.Open(t, server.URL)
	choose := func(file string) { p.Do(chromedp.SetUploadFiles("#saved", []string{file})) }

	p.Click("[data-game=horde]")
	p.Find("#load")
	shoot(p, "saves-start")
	p.Click("#watch")
	p.Wait("app.match.scene.tick > 30")
	p.Click("#menu")
	p.Click("#save")
	saved := p.Download()
	shoot(p, "saves-menu")
	start := readReplay(t, saved).Header.Start

	p.Do(chromedp.Reload())
	p.Find("#load")
	choose(saved)
	p.Find("#continue")
	p.Click("#watch")
	p.Wait("app.match.scene.tick > %d", start+30)
	unbroken, err := horde.Game.New(sim.Config{Seed: 4})
	must(t, err)
	endAndCompare(t, p, unbroken)
	shoot(p, "saves-results")

	old, err := filepath.Abs(releasedSave)
	must(t, err)
	choose(old)
	p.Wait(`document.querySelector("#latest").checked`)
	shoot(p, "saves-outdated")
	p.Click("#watch")
	migrated, _ := resumeReleased(t, replay.LatestRules)
	p.Wait("!app.match.ending && app.match.scene.tick > %d", migrated.Tick()+10)
	endAndCompare(t, p, migrated)

	notes := filepath.Join(t.TempDir(), "<b>notes.isr")
	must(t, os.WriteFile(notes, []byte("not a save at all"), 0o666))
	choose(notes)
	p.Wait(`document.querySelector("h1").innerText === "Not loaded"`)
	if problem := p.Text(".problem"); !strings.HasPrefix(problem, "<b>notes.isr: this is not a replay") {
		t.Errorf("it says %q", problem)
	}
	shoot(p, "saves-refused")
	p.Click("#back")
	p.Find("#results")
}

func TestAPageOffersTheSaveOfTheCommandLine(t *testing.T) {
	t.Parallel()
	browsertest.Need(t)
	old, file := resumeReleased(t, replay.SavedRules)
	games := []*isotick.Game{horde.Game}
	p := browsertest.Open(t, browsertest.Serve(t, web.Site{Games: games, Saved: web.File{Name: "camp.isr", Data: file}}))
	p.Click("#continue")
	p.Wait("app.match.info.seat === 1 && app.match.scene.tick > %d", old.Tick())
	p.Click("#menu")
	p.Click("#save")
	if h := readReplay(t, p.Download()).Header; h.Version != old.Version() || h.Start <= old.Tick() {
		t.Errorf("it saved %v at tick %d", h.Version, h.Start)
	}
}
