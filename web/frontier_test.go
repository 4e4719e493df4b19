//go:build !js

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/sim"
)

const me = `app.match.scene.record("player", 1).numbers`

// tileOnScreen finds a tile, the nearest to the middle of the screen at the
// centre of a square of 5 by 5 whose owner and ground meet a condition.
func tileOnScreen(p *browsertest.Page, condition string) browsertest.Point {
	return browsertest.Eval[browsertest.Point](p, fmt.Sprintf(`(() => {
		const {camera, scene: {tiles: [ground, owners]}} = app.match;
		const fits = (i) => ((owner, land) => %s)(owners.cells[i], ground.cells[i] > 32);
		const middle = camera.toWorld({x: camera.width / 2, y: camera.height / 2});
		for (let r = 0; r < 2000; r++) {
			const x = Math.floor(middle.x + r / 4 * Math.cos(r)), y = Math.floor(middle.y + r / 4 * Math.sin(r));
			if (Array.from({length: 25}, (_, n) => (y - 2 + Math.floor(n / 5)) * ground.width + x - 2 + n %% 5).every(fits))
				return camera.toScreen({x: x + 0.5, y: y + 0.5});
		}
	})()`, condition))
}

// wantClear shows a large toast, and checks that no toast lies on top of an element.
func wantClear(t *testing.T, p *browsertest.Page, selector string) {
	t.Helper()
	clear := browsertest.Eval[bool](p, fmt.Sprintf(`(() => {
		app.toast(%q + " must stay in sight.".repeat(20));
		const element = document.querySelector(%[1]q), toasts = [...document.querySelectorAll(".toasts p")];
		return element.checkVisibility() && toasts.length > 0 && toasts.every((toast) => {
			toast.style.pointerEvents = "auto";
			const {left, right, top, bottom} = toast.getBoundingClientRect();
			return Array.from({length: 20}, (_, i) => document.elementsFromPoint(left + (right - left) * (i + 0.5) / 20, [top + 4, bottom - 4][i %% 2]))
				.every((pile) => !pile.includes(element) || pile.indexOf(element) < pile.indexOf(toast));
		});
	})()`, selector))
	if !clear {
		t.Errorf("a toast covers %s", selector)
	}
}

func TestPlayingFrontier(t *testing.T) {
	t.Parallel()
	p, replays := play(t, frontier.Game, sim.Options{"bots": "100", "difficulty": "easy", "nations": "10", "timer": "1"})
	p.Type("[name=name]", "<b>Ada</b>")
	shoot(p, "frontier-start")
	p.Click("#play")
	p.Wait(`document.querySelector(".coach").innerText.includes("Choose where to start")`)
	step(p, 3)
	p.Wait("app.match.pace.paused")
	p.Press("KeyP") // which must not let the time for spawning run out unseen
	p.Wait("!app.match.pace.paused")
	step(p, 1)
	p.Wait("app.match.pace.paused")
	shoot(p, "frontier-spawn")
	p.ClickAt(tileOnScreen(p, "!land"), "left")
	p.Wait(`document.querySelector(".toasts").textContent === "Choose land that nobody holds"`)
	p.MoveTo(browsertest.Eval[browsertest.Point](p, `(([x, y]) => app.match.camera.toScreen({x: x + 0.5, y: y + 0.5}))(app.match.scene.record("player", 20).numbers.slice(9))`))
	p.Wait(`/^[A-Z][a-z]+ [A-Z][a-z]+\nBot.*troops/s.test(document.querySelector(".hover").innerText)`)
	p.Run(`app.match.renderer.context.fillText = function (text, ...rest) { (window.named ??= new Set()).add(text); CanvasRenderingContext2D.prototype.fillText.call(this, text, ...rest) }; 0`)
	p.Wait(`app.match.scene.all("player").filter(({text, numbers}) => numbers[3] === 2 && named.has(text)).length >= 8`)
	p.ClickAt(onScreen(p, 484, 284), "left") // a first pick, which is then changed
	p.Find(".coach button")
	pick := tileOnScreen(p, "land && !owner")
	p.ClickAt(pick, "left")
	p.Screenshot("frontier-pick")
	p.Run(fmt.Sprintf("window.pick = app.match.camera.toWorld({x: %v, y: %v})", pick.X, pick.Y))
	p.Press("Enter")
	step(p, 3)
	p.Wait("%s[2] > 0 && app.match.camera.magnification > 1 && !app.match.pace.paused", me)
	p.Wait("Math.hypot(%s[9] - pick.x, %[1]s[10] - pick.y) < 6", me)
	p.Wait(`document.querySelector(".board .own").innerText.includes("<b>Ada</b>")`)

	p.Press("KeyE")
	troops := browsertest.Eval[int](p, me+"[0]")
	p.ClickAt(tileOnScreen(p, "land && !owner"), "left")
	step(p, 1)
	p.Wait(`app.match.scene.all("attack").some(({numbers: [sent, by]}) => by === 1 && sent === %d)`, troops*30/100)
	step(p, 10)
	p.Click("[data-order=cancel_attack]")
	step(p, 100)
	p.Wait(`%s[2] > 80 && !document.querySelector("[data-order=cancel_attack]")`, me)
	p.ClickAt(tileOnScreen(p, "land && !owner"), "left")
	step(p, 390)

	p.Press("Digit4")
	p.ClickAt(tileOnScreen(p, "owner === 1"), "left")
	p.ClickAt(tileOnScreen(p, "owner > 11"), "right")
	p.Screenshot("frontier-menu") // a change of size would close it
	p.Click("[data-order=request_alliance]")
	step(p, 85)
	p.Wait(`document.querySelector("[data-item=defence_post] i").textContent === "1"`)
	p.Wait(`document.querySelector(".lines").textContent.includes("allied with you")`)
	p.Wait(`app.match.scene.all("alliance").some(({numbers: [a, b]}) => (a === 1 || b === 1) && app.match.scene.tiles[1].edges[a + b - 1] === 0x3dff88ff)`)
	shoot(p, "frontier-play")

	// Nothing that is said in passing covers a menu or the results, and it does not move them.
	p.ClickAt(browsertest.Point{X: 500, Y: 200}, "right")
	wantClear(t, p, ".orders")
	p.Press("Escape")
	p.Run(`app.on("results", () => app.match.refuse("attack: too late"))`)
	step(p, 100)
	p.Wait(`app.covered`)
	p.Run(`app.match.refuse("attack: too late again")`)
	if said := p.Text(".toasts"); strings.Contains(said, "Too late") {
		t.Errorf("the results come with %q", said)
	}
	before := p.Find("#results h1")
	if wantClear(t, p, "#results"); p.Find("#results h1") != before {
		t.Error("a toast moved the results")
	}
	p.Run(`document.querySelector(".toasts").replaceChildren()`)
	p.Wait(`/You lost.*led when time ran out.*Rank\s+\d+.. of 111.*Structures built\s+1/s.test(document.querySelector("#results").innerText)`)
	shoot(p, "frontier-results")
	verifyNatively(t, frontier.Game, replays.only(t), p.Text("#hash"))
}

func TestWinningFrontierWithABombAndABoat(t *testing.T) {
	t.Parallel()
	p, _ := play(t, frontier.Game, sim.Options{"map": twoIslands(t), "bots": "0"})
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	step(p, 3)
	p.ClickAt(onScreen(p, 70, 60), "left")
	p.Click(".coach button")
	step(p, 3)
	p.Wait("app.match.scene.record('player', 1)")
	p.Press("Home")
	p.Press("Digit8")
	p.Wait(`document.querySelector(".coach").innerText.includes("needs a finished silo")`)
	p.Press("Escape")
	for range 4 {
		p.ClickAt(onScreen(p, 27, 22), "left")
		step(p, 4500) // for the gold
	}
	p.Wait("%s[2] > 7000", me)
	p.Click("[data-item=silo]")
	p.ClickAt(onScreen(p, 70, 60), "left")
	step(p, 200)
	p.Press("Digit8")
	p.MoveTo(onScreen(p, 215, 40))
	p.Screenshot("frontier-aim")
	p.ClickAt(onScreen(p, 215, 40), "left")
	step(p, 20)
	p.Wait(`document.querySelector(".lines").innerText.includes("You launched an atom bomb")`)
	p.ClickAt(onScreen(p, 150, 80), "right")
	p.Click("[data-order=boat]")
	step(p, 15)
	p.Wait(`document.querySelector(".affairs").innerText.includes("at sea")`)
	shoot(p, "frontier-boat")

	p.Phone()
	p.Wait("app.match.camera.width < 400 && app.match.camera.magnification === 2.5")
	p.Touch("touchStart", browsertest.Point{X: 150, Y: 400}, browsertest.Point{X: 250, Y: 400})
	p.Touch("touchMove", browsertest.Point{X: 100, Y: 400}, browsertest.Point{X: 300, Y: 400})
	p.Wait("Math.abs(app.match.camera.magnification - 5) < 0.01")
	p.Touch("touchEnd")

	p.Run(`app.link.ask("step", 1000)`)
	p.Wait(`document.querySelector("#results h1").innerText === "Victory"`)
	p.Wait(`app.match.ending.stats.transports_landed === "1" && app.match.ending.stats.bombs_launched === "1"`)
	shoot(p, "frontier-victory")
}

func TestTheCoachSendsAnIslanderToSeaAndNotToExpand(t *testing.T) {
	t.Parallel()
	p, _ := play(t, frontier.Game, sim.Options{"map": twoIslands(t), "bots": "1"})
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	step(p, 3)
	p.Run(`app.match.command("spawn", {x: app.match.scene.tiles[1].cells.indexOf(2) % 260 > 130 ? 70 : 190, y: 60})`) // away from the bot
	step(p, 3)
	p.Wait(`document.querySelector(".coach b").innerText === "Expand"`)
	p.Run(`(async () => {
		for (let i = 0; i < 8; i++) {
			app.match.command("attack", {target: 0, troops: 20000});
			await app.link.ask("step", 120);
		}
	})()`)
	step(p, 1)
	p.Wait(`%s[2] === 90 * 80 && document.querySelector(".coach b").innerText === "Set sail"`, me)

	// Once the only other shore is a friend's, a boat has nowhere to go.
	p.Run(`app.match.command("request_alliance", {target: 2})`)
	step(p, 200)
	p.Wait(`app.match.scene.all("alliance").length === 1 && !document.querySelector(".coach b")`)

	// Later news of others goes below the player's own.
	p.Run(`{
		const {scene} = app.match, all = scene.all.bind(scene), other = {text: "News of others", numbers: [scene.tick, 2, 0]};
		scene.all = (kind) => kind === "message" ? [...all(kind), other] : all(kind);
	}`)
	step(p, 1)
	p.Wait(`/^[^\n]*allied with you.*News of others$/s.test(document.querySelector(".lines").innerText)`)
}
