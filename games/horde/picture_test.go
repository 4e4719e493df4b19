//go:build !js

package horde_test

import (
	"io/fs"
	"testing"

	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/view"
)

func TestAWholeRunShowsEveryImageAndNoOther(t *testing.T) {
	long(t)
	m, used := newMatch(t, 1, nil), map[string]bool{}
	stage := m.watch(1)
	m.runner.Layers.Presentation = nil // a glimpse now and then is enough
	for !m.Over() {
		m.play(37)
		must(t, stage.Refresh())
		for item := range stage.Scene().ItemsAt(1) {
			if item.Shape == view.Sprite {
				used[item.Image] = true
			}
		}
	}
	images, err := fs.Glob(horde.Game.View.Files, "art/*")
	must(t, err)
	for _, name := range images {
		if !used[name] {
			t.Errorf("%s is never shown", name)
		}
	}
	if len(used) != len(images) {
		t.Errorf("%d images are shown, but there are %d", len(used), len(images))
	}
}

func TestThePlayerIsDrawnInTheMiddle(t *testing.T) {
	m := newMatch(t, 1, nil)
	m.play(1)
	renderer, err := render.New(320, 180, horde.Game.View.Files)
	must(t, err)
	picture, err := renderer.Draw(m.watch(1).Scene(), 1)
	must(t, err)
	if player, floor := picture.RGBAAt(159, 90), picture.RGBAAt(260, 100); player.B < 160 || player.R > player.B/2+30 || floor.B > 90 || floor.B < 30 {
		t.Errorf("the player is %v and the floor %v", player, floor)
	}
}
