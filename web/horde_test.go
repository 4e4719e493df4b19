//go:build !js

package web_test

import (
	"testing"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/internal/tests/browsertest"
)

const fighter = `app.match.scene.record("player", 1).numbers`

func TestPlayingHorde(t *testing.T) {
	t.Parallel()
	p, replays := play(t, horde.Game, nil)
	p.Click("[data-choice=quest]")
	p.Find("[data-choice='2']")
	shoot(p, "horde-start")
	p.Click("[data-choice=survival]")
	p.Type("[name=players]", "3")
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	step(p, 1)
	x := browsertest.Eval[int](p, fighter+"[0]")
	release := p.Hold("KeyD")
	step(p, 60)
	release()
	p.Wait("Math.abs(%s[0] - %d) <= 1", fighter, x+170) // a second's walk
	p.ClickAt(browsertest.Point{X: 900, Y: 200}, "left")
	step(p, 1)
	p.Wait(`%s[4] === 11 && app.speaker.played > 0`, fighter)

	for !browsertest.Eval[bool](p, `!!(document.querySelector(".perks button") || app.match.ending)`) {
		step(p, 120)
	}
	shoot(p, "horde-perks")
	p.Click(".perks button:nth-of-type(2)")
	step(p, 1)
	p.Wait(`%s[6] === 0 && !document.querySelector(".perks button")`, fighter)

	p.Press("BracketRight")
	p.Press("KeyH")
	p.Wait("app.match.pace.paused && app.match.pace.speed === 2")
	shoot(p, "horde-menu")
	p.Click("#stop")
	p.Wait(`app.match.ending.stats.perks_picked === "3"`)
	p.Find("#download")
	shoot(p, "horde-results")
	verifyNatively(t, horde.Game, replays.only(t), p.Text("#hash"))
}

func TestPlayingHordeWithThumbsAndAGamepad(t *testing.T) {
	t.Parallel()
	p, _ := play(t, horde.Game, nil)
	p.Phone()
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	step(p, 1)
	y := browsertest.Eval[int](p, fighter+"[1]")
	p.Touch("touchStart", browsertest.Point{X: 90, Y: 600}, browsertest.Point{X: 300, Y: 600})
	p.Touch("touchMove", browsertest.Point{X: 90, Y: 500}, browsertest.Point{X: 360, Y: 600})
	p.Wait("app.match.devices.sticks.left && app.match.devices.sticks.right")
	step(p, 60)
	p.Screenshot("horde-thumbs-phone")
	p.Touch("touchEnd")
	p.Wait("Math.abs(%s[1] - %d) <= 4 && %[1]s[4] < 10", fighter, y-170) // the first tick has the press, from before the thumbs moved

	// A browser has no way to plug one in.
	p.Run(`navigator.getGamepads = () => [{connected: true, mapping: "standard", axes: [0, 1, 0, 0], buttons: [,,,, {pressed: true}]}]`)
	step(p, 60)
	p.Wait("Math.abs(%s[1] - %d) <= 4 && %[1]s[4] === 12", fighter, y)
	p.Click("#menu")
	p.Wait("!app.match.devices.sticks.left && app.match.devices.down.size === 0")
}
