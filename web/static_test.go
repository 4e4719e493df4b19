//go:build !js

package web_test

import (
	"encoding/base64"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
)

var allGames = []*isotick.Game{frontier.Game, horde.Game, kickoff.Game}

// publish writes a site into a folder, as if some time ago.
func publish(t *testing.T, site web.Site, folder string, age time.Duration) {
	t.Helper()
	site.Wasm = browsertest.Wasm(t)
	files, err := site.Static()
	must(t, err)
	must(t, files.Write(folder, false))
	must(t, filepath.WalkDir(folder, func(name string, _ fs.DirEntry, _ error) error {
		return os.Chtimes(name, time.Time{}, time.Now().Add(-age))
	}))
}

// serveFolder says when each file was modified, and nothing about caching. So a
// browser takes an old file to stay fresh for days.
func serveFolder(t *testing.T, folder string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func TestVisitorsGetASiteThatIsPublishedAgain(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	var failing atomic.Bool
	files := http.FileServer(http.Dir(folder))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/page.css") && failing.CompareAndSwap(true, false) {
			http.Error(w, "busy", http.StatusServiceUnavailable)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	address := server.URL + "/"
	edition := func(word string, days time.Duration) {
		game := *kickoff.Game
		game.Page = fstest.MapFS{
			"page.js":  {Data: []byte(`export const goal = "` + word + `";`)},
			"page.css": {Data: []byte(`h1::after { content: "` + word + `"; }`)},
		}
		publish(t, web.Site{Games: []*isotick.Game{&game}, Seed: word}, folder, days*24*time.Hour)
	}
	const isEdition = `document.querySelector(".sheet p").innerText === %q && app.site.seed === %[1]q &&
		getComputedStyle(document.querySelector("h1"), "::after").content.includes(%[1]q)`

	// Only a secure context has a service worker.
	insecure := strings.Replace(address, "127.0.0.1", browsertest.InsecureHost, 1)
	edition("first", 300)
	p := browsertest.Open(t, insecure, "status of 503")
	p.Wait(isEdition, "first")
	p.Do(chromedp.Navigate(address))
	p.Wait(isEdition, "first")
	p.Run("navigator.serviceWorker.ready")

	edition("second", 200)
	p.Run("location.reload()")
	p.Wait(isEdition, "second")
	p.Run("location.assign('" + insecure + "')") // a new visit, for which the browser need not even ask for the page
	p.Wait("!isSecureContext && "+isEdition, "second")

	// If the server fails to give one of the files, the next visit asks for it again.
	edition("third", 100)
	failing.Store(true)
	const stored = `localStorage["isotick.edition /"]`
	second := browsertest.Eval[string](p, stored)
	p.Run("window.before = true, location.reload()")
	p.Wait(`!window.before && document.querySelector(".sheet")`)
	if failing.Load() || browsertest.Eval[string](p, stored) != second {
		t.Error("the page takes itself to be up to date, although a file did not come")
	}
	p.Run("window.before = true, location.reload()")
	p.Wait("!window.before && "+isEdition, "third")
}

func TestAReloadLosesNeitherAMatchNorItsReplay(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	publish(t, web.Site{Games: allGames, Seed: "1"}, folder, 0)
	p := browsertest.Open(t, serveFolder(t, folder))
	p.Phone()
	p.Wait(`[...document.querySelectorAll(".games img")].filter((img) => img.naturalWidth > 0).length === 3`)
	p.Audit("phone-games")
	p.Tap("[data-game=horde]")
	p.Tap("#play")
	p.Wait("app.match.frames > 0")
	release := p.Hold("KeyD")
	p.Wait("%s[0] > 800", fighter)
	release()
	p.Press("KeyP")
	const kept = `new Promise((done) => indexedDB.open("isotick /").onsuccess = (e) =>
		e.target.result.transaction("matches").objectStore("matches").get("horde").onsuccess = (e) => done(e.target.result))`
	p.Wait(`(%s.then((match) => window.copy = match), Math.round(copy.seconds * 60) === app.match.scene.tick)`, kept)
	tick, x := browsertest.Eval[sim.Tick](p, "app.match.scene.tick"), browsertest.Eval[int](p, fighter+"[0]")

	p.Do(chromedp.Reload())
	p.Find("[data-continue=horde]")
	p.Audit("phone-interrupted")
	p.Tap("[data-continue=horde]")
	p.Wait("app.match.pace.paused && app.match.info.playing && app.match.scene.tick >= %d && Math.abs(%s[0] - %d) < 20", tick, fighter, x)
	p.Tap("#pause")
	p.Wait("app.match.scene.tick > %d", tick+20)
	p.Run(`app.link.send("stop")`)
	hash := p.Text("#hash")
	p.Wait(`(%s.then((match) => window.copy = match), copy.finished)`, kept)

	p.Do(chromedp.Reload())
	p.Tap("[data-game=horde]")
	p.Wait(`!document.querySelector("[data-continue]")`)
	p.Tap("#last-replay")
	file := p.Download()
	if verifyNatively(t, horde.Game, file, hash); readReplay(t, file).Header.Start != 0 {
		t.Error("the replay lacks the part before the reload")
	}

	// iOS greys out a file whose type is not on the list, and does not know this one.
	p.Wait(`document.querySelectorAll("[type=file]").length === 2 && !document.querySelector("[accept]")`)
	p.Do(chromedp.SetUploadFiles("#saved", []string{file}))
	p.Find("#continue")
	p.Audit("phone-saved")
	p.Tap("#back")
	finished, _ := recordNatively(t, horde.Game, sim.Options{"mode": "rush"}, 20000)
	p.Find("#verify")
	p.Do(chromedp.SetUploadFiles("#replay", []string{finished}))
	shows(p, ".sheet", "Player 1 lost: Overrun")
	p.Audit("phone-verified")
	if weapon, clock := figure(p, "Most used weapon"), figure(p, "Wave clock"); weapon != "Rifle" || strings.Index(clock, ":") != len(clock)-3 {
		t.Errorf("the weapon is %q, and the clock %q", weapon, clock)
	}
}

func TestAShortMatchInFirefox(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	publish(t, web.Site{Games: allGames, Seed: "1", Options: sim.Options{"seconds": "10"}}, folder, 0)
	f := browsertest.OpenFirefox(t, serveFolder(t, folder))
	t.Log("Firefox", f.Version)
	f.Click("[data-game=kickoff]")
	f.Click("#play")
	f.Wait("app.match.frames > 0 && app.match.pace.paused")
	release := f.Hold("s")
	f.Wait(onTheBoards, 1)
	release()
	f.Click("#speed")
	f.Click("#speed")
	release = f.Hold(" ") // through the end
	f.Wait(`document.activeElement.id === "again" && document.querySelector(".outcome").innerText.startsWith("You ")`)
	release()
	hash := f.Wait(`app.covered && app.match.ending.over && document.querySelector("#hash").innerText`)
	data, err := base64.StdEncoding.DecodeString(f.Wait("app.match.ending.recording.data"))
	must(t, err)
	file := filepath.Join(t.TempDir(), "firefox.isr")
	must(t, os.WriteFile(file, data, 0o666))
	verifyNatively(t, kickoff.Game, file, hash)
}
