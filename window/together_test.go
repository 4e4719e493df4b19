//go:build linux

package window

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	ledge "github.com/isotick/isotick/examples/ledge/game"
	skirmish "github.com/isotick/isotick/examples/skirmish/game"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/server"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/web"
)

func init() {
	programs["examples"] = func() {
		telling(func(w *Window) string {
			scene := w.Scene()
			if scene == nil || scene.Tick == 0 {
				return "waiting"
			}
			rings := 0
			for _, item := range scene.Items {
				if item.Fill == selectionFill {
					rings++
				}
			}
			_, dragging := w.match.people[0].controls.Box()
			return fmt.Sprintf("playing; %d selected; dragging=%v", rings, dragging)
		}).Main(skirmish.Game, ledge.Game)
	}
}

// selectionFill is the colour of the ring under a selected unit of Skirmish.
const selectionFill view.Color = 0xffffff30

// together starts a match with a window in seat 1 and a browser in seat 2.
func together(t *testing.T, game *isotick.Game, options sim.Options, args ...string) (*running, *browsertest.Page, *server.Match) {
	t.Helper()
	d := newDesktop(t)
	browsertest.Need(t)
	games := []*isotick.Game{game}
	page := web.NewLobby(games, game.Rules.Name, func() (*web.Wasm, error) { return web.BuildWasm(t.Context(), "../examples/"+game.Rules.Name) })
	if !game.Rules.Authoritative {
		must(t, page.Load())
	}
	host, err := server.Listen(server.Config{Games: games, Addr: "127.0.0.1:0", Page: page, Folder: t.TempDir(), Limits: server.Limits{Silence: time.Minute}})
	must(t, err)
	t.Cleanup(func() { _ = host.Shutdown(t.Context()) })
	match, err := host.Create(server.MatchConfig{Game: game.Rules.Name, Options: options, StartWith: 2})
	must(t, err)
	window := d.open("examples", append(args, game.Rules.Name, "--join", match.Link(), "--name=Window")...)
	window.await("waiting")
	browser := browsertest.Open(t, match.Link())
	if os.Getenv("ISOTICK_SCREENSHOTS") == "" {
		browser.Do(chromedp.EmulateViewport(640, 360))
	}
	browser.Type("[name=name]", "Browser")
	browser.Click("#join")
	browser.Wait(`app.match.info.seat === 2 && app.match.frames > 0 && app.room.line.phase === "playing"`)
	window.await("playing")
	return window, browser, match
}

// finish checks that the game's own rules ended the match, and that all three agree on how.
func finish(t *testing.T, window *running, browser *browsertest.Page, match *server.Match) Result {
	t.Helper()
	window.await("the match has ended")
	must(t, window.command.Process.Signal(os.Interrupt))
	got, want := window.results()[0], awaitResult(t, match).Result
	browser.Wait(`document.querySelector("#hash").innerText === %q`, want.Hash)
	browser.Screenshot(got.Game + "-together")
	if !got.Finished || got.Hash != want.Hash || want.Desyncs > 0 || want.EndedBy != "" || got.Player == nil {
		t.Fatalf("the window has %+v, and the server %+v", got, want)
	}
	return got
}

func TestAWindowAndABrowserFinishSkirmishTogether(t *testing.T) {
	// The window is Red by its choice. With so few units, whoever attacks the other's camp soon ends the match.
	table := t.TempDir() + "/units.csv"
	must(t, os.WriteFile(table, []byte("name,turret,count,picture,health,sight,radius,speed,range,damage,reload\ncar,,3,3,20,8,0.6,12,5,30,5\n"), 0o666))
	window, browser, match := together(t, skirmish.Game, sim.Options{"units": table}, "--choose=team=red")
	browser.Wait(`app.match.scene.hud[1].label === "Your blue army"`)
	browser.Press("Space")
	browser.Wait("app.match.scene.items.filter((item) => item.fill === %d).length === 3", selectionFill)
	browser.ClickAt(browsertest.Eval[browsertest.Point](browser, "app.match.camera.toScreen({x: 32, y: 18})"), "right")
	browser.Wait(`app.match.scene.items.some((item) => item.text > 0)`) // the first point, for the flag in the middle
	window.do(at(475, 265) + "mousedown 1")
	window.await("dragging=true")
	window.do(at(300, 20) + "mouseup 1")
	window.await("3 selected;")
	window.do(at(240, 135) + "click 3")
	got := finish(t, window, browser, match)
	if stats := got.Statistics; stats["blue_points"] == "0" || stats["blue_units"] != "0" && stats["red_units"] != "0" {
		t.Errorf("the statistics are %v", stats)
	}
	if shown := browser.Text("#results"); !strings.Contains(shown, got.Player.Detail) {
		t.Errorf("the window says %q, and the browser:\n%s", got.Player, shown)
	}
}

func TestAWindowAndABrowserFinishLedgeTogether(t *testing.T) {
	window, browser, match := together(t, ledge.Game, sim.Options{"goal": "8"})
	// The hare jumps, and then the fox runs to and fro over four gems, which grow again.
	browser.Run(`{
		const hare = () => app.match.scene.items.find((item) => item.text === "Browser").y, ground = hare();
		app.match.on("scene", () => (window.jumped ||= hare() < ground - 0.5));
	}`)
	for tries := 0; !browsertest.Eval[bool](browser, "!!window.jumped"); tries++ {
		if tries == 100 {
			t.Fatal("the hare does not jump")
		}
		release := browser.Hold("Space")
		browser.Run("new Promise((done) => setTimeout(done, 300))")
		release()
	}
	const won, fox = `JSON.stringify(app.match.scene.hud).includes("8 / 8")`, `app.match.scene.items.find((item) => item.text === "Window")`
	for turn := 0; !browsertest.Eval[bool](browser, won); turn++ {
		if turn == 100 {
			t.Fatal("the fox does not win")
		}
		window.do(at(5, 5) + []string{"keyup d keydown a", "keyup a keydown d"}[turn%2])
		browser.Wait("%s || %s.x %s", won, fox, []string{"< 9", "> 17"}[turn%2])
	}
	if got := finish(t, window, browser, match); !strings.Contains(browser.Text("#results"), "Window") || got.Player.Outcome != view.Won {
		t.Errorf("the window says %q, and the browser:\n%s", got.Player, browser.Text("#results"))
	}
}
