//go:build !js

package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// figure returns the value that a sheet shows under a label.
func figure(p *browsertest.Page, label string) string {
	script := fmt.Sprintf(`[...document.querySelectorAll(".sheet dt")].find((dt) => dt.textContent === %q).nextSibling.textContent`, label)
	p.Wait("%s", script)
	return browsertest.Eval[string](p, script)
}

func TestHordeOnAPhone(t *testing.T) {
	t.Parallel()
	p, replays := play(t, horde.Game, nil)
	p.Phone()
	p.Tap("[data-choice=quest]")
	p.Tap("summary")
	p.Audit("phone-horde-options")
	p.Run(`document.querySelector(".sheet").append(Object.assign(document.createElement("a"), {href: "#", id: "bad", textContent: "x"})); bad.style.color = "#456"`)
	if faults := p.Faults(); len(faults) != 3 {
		t.Errorf("a small, faint link has the faults %q", faults)
	}
	p.Run("bad.remove()")
	p.Type("[name=players]", "9")
	p.Tap("#play")
	p.Wait(`document.querySelector("[name=players]").validationMessage === "Team size must be a whole number from 1 to 4."`)
	p.Type("[name=players]", "1")
	p.Tap("#play")
	p.Wait("app.match.frames > 0")
	step(p, 1)
	p.Audit("phone-horde-play")

	// The fighter stays in view at a wall, however the phone is held.
	const inView = `[app.match.camera.toScreen({x: %s[0], y: %[1]s[1]})].every(({x, y}) => Math.min(x, y, innerWidth - x, innerHeight - y) > 40)`
	thumb := browsertest.Point{X: 40, Y: 500}
	p.Touch("touchStart", browsertest.Point{X: 120, Y: 500})
	p.Touch("touchMove", thumb)
	p.Wait("app.match.devices.sticks.left")
	step(p, 300)
	p.Wait("%s[0] < 20 && "+fmt.Sprintf(inView, fighter), fighter)
	p.Screenshot("phone-horde-wall")

	// A second finger works the toolbar, once, while the thumb goes on steering.
	p.Tap("#pause", thumb)
	p.Wait("app.match.pace.paused && app.match.devices.sticks.left")
	p.Audit("phone-horde-paused")
	p.Tap("#pause", thumb)
	p.Wait("!app.match.pace.paused")
	p.Tap("#menu", thumb)
	p.Audit("phone-horde-menu")
	p.Touch("touchEnd")
	p.Tap("#resume")
	p.Wait("!app.covered && !app.match.devices.sticks.left")

	for _, size := range [][2]int64{{720, 390}, {390, 720}} {
		p.Do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		p.Wait("app.match.camera.width === %d && Math.abs(app.match.camera.zoom - 390 / 576) < 0.01 && "+fmt.Sprintf(inView, fighter), size[0])
		p.Audit(fmt.Sprint("phone-horde-turned-", size[0]))
	}

	// Played alone, it waits for the choice of a perk.
	release := p.Hold("Space")
	p.MoveTo(browsertest.Point{X: 380, Y: 330})
	for !browsertest.Eval[bool](p, `!!(document.querySelector(".perks button") || app.match.ending)`) {
		p.Run(`{
			const {scene, camera, devices} = app.match, [x, y] = scene.record("player", 1).numbers, far = (i) => Math.hypot(i.x - x, i.y - y);
			devices.pointer = camera.toScreen(scene.items.filter((i) => /chaser|wanderer/.test(i.image)).sort((a, b) => far(a) - far(b))[0] ?? {x: 999, y});
		}`)
		step(p, 30)
	}
	release()
	p.Wait("app.match.pace.paused")
	p.Audit("phone-horde-perks")
	p.Touch("touchStart", thumb)
	p.Tap(".perks button", thumb)
	p.Wait("!app.match.pace.paused")
	p.Touch("touchEnd")
	step(p, 1)
	p.Wait(`%s[6] === 0 && !document.querySelector(".perks button")`, fighter)

	p.Tap("#debug")
	p.Find(".rows .row")
	shows(p, ".rows", "Most used weapon")
	p.Audit("phone-debugger")
	for tab := 2; tab <= browsertest.Eval[int](p, `document.querySelectorAll(".tabs button").length`); tab++ {
		p.Tap(fmt.Sprintf(".tabs button:nth-child(%d)", tab))
		p.Audit(fmt.Sprint("phone-debugger-", tab))
	}
	p.Tap("#leave")

	// The results are the player's, on the clock of the game and of its replay.
	p.Run(`app.link.ask("finish")`)
	p.Find("#next")
	p.Audit("phone-horde-results")
	player, err := replay.NewPlayer(readReplay(t, replays.only(t)), horde.Game.Reopen)
	must(t, err)
	must(t, player.Verify())
	s := player.Sim
	own, byTicks := view.Clock(s.Time().Milliseconds()), view.Clock(s.Rate().Duration(s.Tick()).Milliseconds())
	if shown := figure(p, "Time"); shown != own || own == byTicks {
		t.Errorf("the results say %s, the replay %s, and a count of ticks, which slow motion should have left behind, %s", shown, own, byTicks)
	}
	if sheet, score := p.Text("#results"), figure(p, "Score"); !strings.HasPrefix(sheet, "You won\n\nQuest complete") || !strings.HasPrefix(p.Text("#scores .own"), score) {
		t.Errorf("the results are %q", sheet)
	}
	p.Tap("#next")
	p.Wait(`app.match.info.options.quest === "2" && !app.covered`)

	// The scores outlast the page, and each quest has its own.
	p.Do(chromedp.Reload())
	p.Tap("[data-choice=quest]")
	p.Tap("#play")
	p.Wait("app.match.frames > 0")
	p.Run(`app.link.send("stop")`)
	p.Wait(`document.querySelectorAll("#scores li:not(.own)").length === 1 && !document.querySelector("#next")`)
}

func TestKickoffWithAGamepadOnAPhone(t *testing.T) {
	t.Parallel()
	p, _ := play(t, kickoff.Game, sim.Options{"seconds": "10"})
	p.Phone()
	p.PlugIn(1)
	focused := func(selector string) { p.Wait("document.activeElement.matches(%q)", selector) }
	goTo := func(way, selector string) {
		for i := 0; i < 12 && !browsertest.Eval[bool](p, fmt.Sprintf("document.activeElement.matches(%q)", selector)); i++ {
			p.PressPad(way)
		}
		focused(selector)
	}
	goTo("Up", "[name=name]")
	p.PressPad("Down", "Right", "Right", "A", "Down", "Right", "Right", "Left")
	p.Audit("phone-kickoff-options")
	goTo("Down", "#play")
	p.PressPad("A")
	p.Wait(`app.match.info.options.difficulty === "hard" && app.match.info.options.players === "3"`)

	// It waits for the player, also after a look at the menu.
	shows(p, ".paused", "You are Blue. Score at the top")
	p.Audit("phone-kickoff-waiting")

	// The rink stands on end and fills the screen, until the phone is turned. A name stays above its car.
	const corner = `(({x, y}) => Math.hypot(x - %d, y - %d) < 1)(app.match.camera.toScreen({x: 19, y: 10}))`
	p.Wait(corner, 374, 51)
	p.Run(`app.match.renderer.context.fillText = function (text, ...rest) {
		(window.texts ??= {})[text] = this.getTransform(); CanvasRenderingContext2D.prototype.fillText.call(this, text, ...rest) }; 0`)
	p.Wait(`(({b, e, f}, car) => b === 0 && Math.abs(e - car.x) < 1 && f < car.y - 20)(texts[app.match.name], app.match.camera.toScreen({x: -7, y: 0}))`)
	phone{p, t}.turn(720, 390)
	p.Wait(corner, 669, 374)
	shows(p, ".paused", "Score on the right")
	phone{p, t}.turn(390, 720)

	p.PressPad("Back")
	focused("#resume")
	p.PressPad("B")
	p.Wait("!app.covered && app.match.pace.paused")
	p.Run("pads[0].axes[0] = 1")
	p.Wait("!app.match.pace.paused")
	step(p, 200)
	p.Wait(onTheBoards, 1)
	p.Run("pads[0].axes[0] = 0")
	p.Screenshot("phone-kickoff-play")

	// A second finger dashes while a thumb steers, and is no pinch.
	thumb := browsertest.Point{X: 90, Y: 600}
	p.Touch("touchStart", thumb)
	p.Touch("touchStart", thumb, browsertest.Point{X: 300, Y: 600})
	p.Touch("touchMove", browsertest.Point{X: 90, Y: 560}, browsertest.Point{X: 340, Y: 600})
	p.Wait(`app.match.devices.sticks.left && app.match.devices.down.has("MouseLeft") && app.match.camera.pan.x === 0`)
	p.Touch("touchEnd")

	// Space is held through the end, and the results stay.
	release := p.Hold("Space")
	p.Run(`app.link.ask("finish")`)
	for !browsertest.Eval[bool](p, "app.covered") {
		p.Repeat("Space")
	}
	p.Wait(`document.activeElement.id === "again"`)
	p.Repeat("Space")
	release()
	p.Run("new Promise((done) => setTimeout(done, 200))")
	p.Wait("app.covered && app.match.ending")
	if outcome, team := p.Text(".outcome"), figure(p, "Team"); !strings.HasPrefix(outcome, "You ") || team != "Blue" {
		t.Errorf("the results are %q", p.Text("#results"))
	}
	p.Audit("phone-kickoff-results")
	p.PressPad("A")
	p.Wait("!app.covered && !app.match.ending")

	// A press that comes as the results do, as from a hand that hammers, reaches no button.
	p.Run(`app.on("results", () => queueMicrotask(() => window.exposed = !document.querySelector(".screen").inert || document.activeElement.id === "again"));
		app.match.on("end", () => setInterval(() => dispatchEvent(new KeyboardEvent("keydown", {code: "Space", key: " "})), 20));
		app.link.ask("finish")`)
	p.Wait("window.exposed === false")
	p.Press("Space")
	p.Press("Enter")
	p.Run("new Promise((done) => setTimeout(done, 200))")
	p.Wait("app.covered && app.match.ending")
}
