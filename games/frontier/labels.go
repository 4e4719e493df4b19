package frontier

import (
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
)

// labels name the players, and lead to them from tiles and from the fields that hold their numbers.
func labels(r sim.Reader) isotick.Labels {
	match, land := state.NewReader(r.World), state.ReadMap(r.World)
	placeOf := func(id state.PlayerID) string {
		if id == state.Nobody || id > match.LastPlayer() {
			return ""
		}
		return fmt.Sprintf("%s %v[%d]", state.PlayersKey, match.Match.Get().Players, id)
	}
	return isotick.Labels{
		Names: func(yield func(place, name string) bool) {
			for _, p := range match.Players.All(match.Match.Get().Players) {
				if p.ID != state.Nobody && !yield(placeOf(p.ID), state.Name(&p, land)) {
					return
				}
			}
		},
		Link: func(_, _ string, value any) string {
			switch value := value.(type) {
			case state.Holding:
				return placeOf(value.Owner())
			case state.PlayerID:
				return placeOf(value)
			}
			return ""
		},
	}
}
