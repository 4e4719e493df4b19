//go:build !js

package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/server"
)

func TestPlayersAtOnePageShareAConnection(t *testing.T) {
	t.Parallel()
	replays := t.TempDir()
	host := hostMatches(t, server.Config{Games: []*isotick.Game{kickoff.Game}, Folder: replays, Limits: server.Limits{Silence: time.Minute}})
	p := browsertest.Open(t, host.URL(), "status of 401") // when it asks which guest was removed
	p.Phone()
	p.Find("[data-game=kickoff]")
	p.Audit("phone-lobby")
	p.Tap("[data-game=kickoff]")
	p.Type("[name=name]", "Ada")
	p.Type("[name=players]", "4")
	p.Tap("summary")
	p.Audit("phone-lobby-form")
	p.Type("[name=seed]", "lucky")
	p.Tap("#create")
	p.Wait(`document.querySelector("[name=seed]").validationMessage.startsWith("The seed must be a whole number")`)
	p.Type("[name=seed]", "7")
	p.Tap("#create")
	for seat := 2; seat <= 4; seat++ {
		p.Tap("#guest")
		p.Wait(`document.querySelectorAll(".seats .connected").length === %d && document.querySelectorAll("#choices select").length === %[1]d`, seat)
	}
	p.Audit("phone-room")
	p.Tap("[aria-label='Remove Ada 2']")
	p.Find(".seats .empty")
	p.Tap("#guest")
	shows(p, "[data-seat='2'].connected", "Ada 2") // and not a second Ada 4
	p.Tap("[aria-label='Remove Ada 4']")
	p.Wait(`document.querySelectorAll(".seats .connected").length === 3 && document.querySelector(".seats .empty")`)
	p.Run(`{ const team = document.querySelectorAll("#choices select")[1]; team.value = "blue"; team.dispatchEvent(new Event("change", {bubbles: true})) }`)
	shows(p, "[data-seat='2']", "Blue")

	p.Do(chromedp.Reload()) // all three come back
	p.Wait(`app.room.line && document.querySelectorAll(".seats .connected").length === 3`)
	p.Tap("#start")
	playing(p, 1)
	shows(p, ".notice", "Ada 2 needs a gamepad")
	p.Audit("phone-together")
	p.PlugIn(1)
	shows(p, ".notice", "Ada 3 needs a gamepad")
	p.PlugIn(2)
	p.Wait("app.match.guests.every(({pad}, i) => pad === i)")
	p.Run("pads[app.match.guests[0].pad].axes[0] = -1; pads[app.match.guests[1].pad].axes[0] = 1") // Ada is Orange, and so the south is to the left
	p.Wait(onTheBoards+` && app.match.scene.record("car", 3).numbers[1] < -900 && Math.abs(app.match.scene.record("car", 1).numbers[1]) < 100`, 2)
	release := p.Hold("KeyA")
	p.Wait(onTheBoards, 1)
	release()

	// The others play on when one of them is removed from elsewhere.
	p.Run(`window.before = app.match; app.room.ask("DELETE", "/members/" + app.room.ticket.guests[1].member, app.room.leader)`)
	p.Wait(`app.match !== before && app.match.guests.length === 1 && !app.covered && app.room.line.phase === "playing"`)

	p.Tap("#menu")
	p.Tap("#show-room")
	p.Tap("#end")
	p.Find("#rematch")
	shows(p, "#results", "Ada 2: Match ended")
	shows(p, ".outcome", "Ada")
	p.Audit("phone-together-results")
	verifyNatively(t, kickoff.Game, folder(replays).only(t), p.Text("#hash"))

	// In a rematch, those who played to the end keep their seats, teams and gamepads.
	p.Tap("#rematch")
	p.Wait(`document.querySelectorAll("#room .seats .connected").length === 2 && document.querySelectorAll(".seats .empty").length === 2`)
	shows(p, "[data-seat='2']", "Blue")
	p.Audit("phone-together-rematch")
	p.PlugIn(2)
	p.Tap("#start")
	playing(p, 1)
	p.Run("pads[0].axes[0] = -1")
	p.Wait(onTheBoards+` && Math.abs(app.match.scene.record("car", 1).numbers[1]) < 100`, 2)
}
