//go:build !js

package web_test

import "testing"

func TestCommandsGivenInAPauseAreListedAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	p, replays := play(t, plainGame(), nil)
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	p.Press("KeyP")
	p.ClickAt(onScreen(p, 3, 12), "left")
	p.Press("KeyT")
	p.ClickAt(onScreen(p, 5, 12), "left")
	p.Wait(`/1. Plant a tree.*2. Plant in the top row.*3. Plant a tree/s.test(document.querySelector(".pending").innerText)`)
	shoot(p, "plain-pending")
	p.Click(`[aria-label="Cancel: Plant in the top row"]`)
	p.Wait(`!document.querySelector(".pending").innerText.includes("top row")`)
	p.Press("KeyP")
	step(p, 2)
	p.Wait(`document.querySelector(".pending").hidden && app.match.pending.commands.length === 0`)
	p.Run(`app.link.send("stop")`)
	p.Find("#again")
	if ticks := ticksOf(t, replays.only(t)); len(ticks[0].Commands) != 2 || len(ticks[1].Commands) != 0 {
		t.Errorf("the ticks are %v", ticks)
	}
}
