//go:build !js

package kickoff_test

import (
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/web"
)

func TestAKeyDrivesTheCarInTheBrowser(t *testing.T) {
	const car = `app.match.scene.record("car", 1).numbers`
	browsertest.Need(t)
	games := []*isotick.Game{kickoff.Game}
	p := browsertest.Open(t, browsertest.Serve(t, web.Site{Games: games, Seed: "1"}))
	p.Click("#play")
	p.Wait(car)
	release := p.Hold("KeyS")
	p.Wait("%s[1] > 900", car) // against the boards
	release()
	p.Screenshot("kickoff")
}
