package frontier

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// The test keeps its own record of each human, by looking at the world after each tick.
func TestEachHumanGetsTheirOwnResult(t *testing.T) {
	const humans = 8
	m := start(t, smallMatch(t, 3, 160, 100, sim.Options{"players": fmt.Sprint(humans), "bots": "0", "nations": "0", "timer": "4"}))
	world := state.NewReader(m.Reader().World)
	var most, left [humans + 1]int
	for !m.Over() {
		alive := int(m.statistic("players_alive"))
		m.play(1)
		for id := 1; id <= humans; id++ {
			p := world.Player(state.PlayerID(id))
			if most[id] = max(most[id], int(p.Tiles)); p.Life == state.Dead && left[id] == 0 {
				left[id] = alive
			}
		}
	}
	results, err := Game.View.Results(m.Reader(), nil)
	m.must(err)
	ranks, conquered := map[int]bool{}, 0
	for i, result := range results {
		id := i + 1
		outcome, largest := view.Lost, view.Term{Label: "Most tiles held"}.Figure(most[id])
		if int64(id) == m.statistic("winner") {
			outcome = view.Won
		}
		if result.Outcome != outcome || (result.Rank == 1) != (outcome == view.Won) || ranks[result.Rank] || !slices.Contains(result.Figures, largest) {
			t.Errorf("seat %d, who held %d tiles at most, got %s", id, most[id], result)
		}
		if strings.HasPrefix(result.Detail, "You ") != (outcome == view.Won) {
			t.Errorf("seat %d is told %q", id, result.Detail)
		}
		if ranks[result.Rank] = true; left[id] == 0 {
			continue
		}
		if conquered++; result.Heading != "Conquered" || result.Rank != left[id] {
			t.Errorf("seat %d fell among %d players, and got %s", id, left[id], result)
		}
	}
	if conquered == 0 || conquered == humans {
		t.Errorf("%d of the humans were conquered", conquered)
	}
}
