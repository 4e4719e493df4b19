package frontier

import (
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/event"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func TestAPlayerIsShownTheirOwnAttacksAndCaptures(t *testing.T) {
	const humans = 4
	m := start(t, smallMatch(t, 3, 320, 200, sim.Options{"players": "4", "bots": "10", "nations": "0", "timer": "10"}))
	world := state.NewReader(m.Reader().World)
	attacks, captures := state.AttackKey.In(world.World), event.CaptureKey.In(m.Reader())
	var stages [humans + 1]*view.Stage
	for seat := 1; seat <= humans; seat++ {
		stage, err := view.NewStage(Game.View, m.Reader(), view.Viewpoint{Seat: sim.Seat(seat)})
		m.must(err)
		stage.Attach(&m.runner.Layers)
		stage.Skimming, stages[seat] = true, stage
	}
	look := func(id state.PlayerID) *view.Scene {
		stage := stages[id]
		stage.Skimming = false
		m.must(stage.Refresh())
		scene, err := new(view.Decoder).Apply(view.NewEncoder(stage).Append(nil))
		m.must(err)
		stage.Skimming = true
		return scene
	}
	marked, told := map[ecs.Entity]bool{}, 0
	for !m.Over() && told < 2 {
		m.play(1)
		for capture := range captures {
			for _, id := range [...]state.PlayerID{capture.Player, capture.Victim} {
				if id == state.Nobody || id > humans || capture.Item == state.DefencePost {
					continue
				}
				tells := func(r view.Record) bool {
					return r.Kind == "message" && strings.Contains(r.Text, " captured a ") && strings.HasPrefix(r.Text, "You ") == (id == capture.Player)
				}
				if told++; !slices.ContainsFunc(look(id).Records, tells) {
					t.Errorf("player %d is not told of %+v", id, capture)
				}
			}
		}
		if m.Tick()%100 != 0 {
			continue
		}
		for item := range look(1).ItemsAt(1) {
			if attack, ok := attacks.Get(item.Entity); ok {
				if marked[item.Entity] = true; attack.Owner != 1 && attack.Target != 1 {
					t.Errorf("player 1 is shown an attack by %d on %d", attack.Owner, attack.Target)
				}
			}
		}
	}
	if len(marked) == 0 || told == 0 {
		t.Errorf("%d attacks were marked and %d captures told in %d ticks", len(marked), told, m.Tick())
	}
}
