//go:build !js

package web_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/sim"
)

// A phone is a page with a touch screen.
type phone struct {
	*browsertest.Page
	t *testing.T
}

func (p phone) turn(width, height int64) {
	p.Do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.Wait("innerWidth === %d && (!app.match || app.match.camera.width === innerWidth)", width)
}

// tap sends both events with one time, so that a busy machine makes no long press of them.
func (p phone) tap(at browsertest.Point) {
	p.Run(`window.realTimeout ??= setTimeout; window.setTimeout = (f, ms) => realTimeout(f, ms === 450 ? 1e6 : ms); 0`)
	p.Touch("touchStart", at)
	p.Touch("touchEnd")
	p.Run(`window.setTimeout = realTimeout; window.tappedAt = performance.now(); new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`)
}

// press taps an element, late enough not to be the second half of a double tap.
func (p phone) press(selector string) {
	p.Find(selector)
	p.Run("new Promise((done) => setTimeout(done, (window.tappedAt ?? -380) + 380 - performance.now()))")
	p.tap(p.Find(selector))
}

// look checks that every control is large enough for a finger and on the screen, and
// that all text has a contrast of 4.5 to 1 over both the darkest and the lightest map.
func (p phone) look(name string) {
	p.t.Helper()
	p.Screenshot(name)
	faults := browsertest.Eval[[]string](p.Page, `(() => {
		const faults = [], rgba = (text) => [...text.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
		const over = (below, [r, g, b, a]) => [r, g, b].map((c, i) => a * c + (1 - a) * below[i]);
		const light = (color) => color.map((c) => c / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
			.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
		const behind = (e, map) => e === app.match.panels ? map : over(behind(e.parentElement, map), rgba(getComputedStyle(e).backgroundColor));
		for (const e of app.match.panels.querySelectorAll(".card, .card *")) {
			const box = e.getBoundingClientRect(), what = e.tagName + "." + e.className + " " + e.textContent;
			if (box.width === 0) continue;
			if (e.matches("button, input, select") && Math.min(box.width, box.height) < 43.9) faults.push(what + " is small");
			if (e.matches(".card") && (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)) faults.push(what + " is cut off");
			if (![...e.childNodes].some((node) => node instanceof Text)) continue;
			for (const map of [[0, 0, 0], [255, 255, 255]]) {
				const ground = behind(e, map), [a, b] = [light(ground), light(over(ground, rgba(getComputedStyle(e).color)))];
				if (Math.max(a / b, b / a) < 4.5) faults.push(what + " is faint");
			}
		}
		return faults;
	})()`)
	if len(faults) > 0 {
		p.t.Errorf("%s: %q", name, faults)
	}
}

func (p phone) wantPending(kinds string) {
	p.t.Helper()
	if got := browsertest.Eval[string](p.Page, "app.match.pending.commands.map(({kind}) => kind).join()"); got != kinds {
		p.t.Fatalf("the commands sent are %q, want %q", got, kinds)
	}
}

// bring moves the camera so that a player's name is at a point of the screen.
func (p phone) bring(player int, to browsertest.Point) {
	p.Run(fmt.Sprintf(`(() => {
		const {camera, scene} = app.match, [x, y] = scene.record("player", %d).numbers.slice(9), at = camera.toScreen({x: x + 0.5, y: y + 0.5});
		camera.drag(%v - at.x, %v - at.y);
		return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
	})()`, player, to.X, to.Y))
}

func TestFrontierOnAPhone(t *testing.T) {
	t.Parallel()
	page, _ := play(t, frontier.Game, sim.Options{"map": twoIslands(t), "bots": "2", "timer": "1"})
	p := phone{page, t}
	p.turn(390, 720)
	p.press("#play")
	p.Wait("app.match.frames > 0")
	step(page, 3)
	p.Wait("app.match.pace.paused")

	p.tap(tileOnScreen(page, "land && !owner"))
	p.Find(".coach button")
	p.look("phone-pick")
	p.wantPending("")
	p.press(".coach button")
	step(page, 3)
	p.Wait(`document.querySelector(".coach b").innerText === "Expand"`)
	p.look("phone-start")
	p.Run(`app.match.command("request_alliance", {target: 2})`) // which a bot accepts
	step(page, 85)
	p.Wait(`document.querySelector(".lines").innerText.includes("allied with you")`)

	// With the slider at a half, no tap sends anything, wherever the menu opens.
	p.tap(p.Find("#ratio"))
	p.Wait(`document.querySelector("#ratio").value >= 50`)
	for _, at := range []browsertest.Point{{X: 370, Y: 480}, {X: 200, Y: 470}, {X: 20, Y: 300}, {X: 190, Y: 330}} {
		p.bring(2, at)
		p.tap(at)
		p.Find("[data-order=donate_troops]")
		p.wantPending("")
		p.Run(`app.match.emit("orders")`)
	}
	p.bring(1, browsertest.Point{X: 195, Y: 360})
	p.tap(tileOnScreen(page, "land && !owner"))
	p.Find("[data-order=attack]")
	p.wantPending("")
	p.Run(`app.match.emit("orders")`)

	// In a pause, orders wait in a list, share the troops, and can be taken back.
	p.press("#pause")
	troops := browsertest.Eval[int](page, me+"[0]")
	share := browsertest.Eval[int](page, `document.querySelector("#ratio").valueAsNumber`)
	p.tap(tileOnScreen(page, "land && !owner"))
	p.press("[data-order=attack]")
	p.bring(2, browsertest.Point{X: 195, Y: 400})
	p.tap(browsertest.Point{X: 195, Y: 400})
	p.look("phone-menu")
	p.press("[data-order=donate_troops]")
	p.wantPending("attack")
	p.look("phone-gift")
	p.press("[data-order=donate_troops]")
	p.wantPending("attack,donate_troops")
	p.Wait(`app.match.pending.commands[1].fields.troops === %d`, (troops-troops*share/100)*share/100)
	p.Wait(`/1. Expand with.*2. .*Give troops/s.test(document.querySelector(".pending").innerText)`)
	p.look("phone-pending")
	p.press(".pending p:last-child button")
	p.press("#pause")
	step(page, 1)
	p.Wait(`document.querySelector(".affairs").innerText.includes("Expanding") && document.querySelector(".pending").hidden`)
	p.Wait(`%s[0] >= %d && !app.match.scene.all("message").some(({text}) => text.includes("gave"))`, me, troops-troops*share/100)

	// The map keeps its scale when the phone is turned, and the log goes on.
	p.Run("app.match.camera.zoomBy(2)") // or this small map would not fill the wider screen
	zoom := browsertest.Eval[float64](page, "app.match.camera.zoom")
	for i, size := range [][2]int64{{720, 390}, {390, 720}} {
		p.turn(size[0], size[1])
		p.Wait("Math.abs(app.match.camera.zoom - %v) < 0.001", zoom)
		phrase := []string{"hello", "thanks"}[i]
		p.Run(fmt.Sprintf(`app.match.command("quick_chat", {target: 2, phrase: %q})`, phrase))
		step(page, 31)
		p.Wait(`document.querySelector(".lines p").innerText.endsWith(%q)`, phrase)
		p.look("phone-turned-" + phrase)
	}

	step(page, 460)
	p.Run(`app.link.ask("step", 100)`)
	p.Wait(`/You (won|lost).*Rank\s+\d.. of 3.*Most tiles held/s.test(document.querySelector("#results").innerText)`)
	p.Screenshot("phone-results")
}

func TestBeingConqueredOnAPhone(t *testing.T) {
	t.Parallel()
	page, _ := play(t, frontier.Game, sim.Options{"map": twoIslands(t), "bots": "8"})
	p := phone{page, t}
	p.turn(390, 720)
	p.press("#play")
	p.Wait("app.match.frames > 0")
	step(page, 3)
	p.tap(tileOnScreen(page, "land && !owner"))
	p.press(".coach button")
	step(page, 3)
	p.Wait("app.match.scene.record('player', 1)")
	p.Run(`(async () => {
		for (let i = 0; i < 100 && app.match.scene.record("player", 1); i++) {
			const tick = await app.link.ask("step", 50);
			while (app.match.scene.tick < tick) await new Promise(requestAnimationFrame);
		}
	})()`)
	p.Wait(`document.querySelector(".coach b").innerText === "You have been conquered"`)
	p.Wait(`/conquered you$/.test(document.querySelector(".lines p").innerText)`)
	p.look("phone-conquered")
	p.press(".coach button")
	p.Wait(`/You lost\s+Conquered.*Rank\s+\d.. of 9.*Survived/s.test(document.querySelector("#results").innerText)`)
	p.Screenshot("phone-conquered-results")
}
