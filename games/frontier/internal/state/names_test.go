package state

import (
	"strings"
	"testing"

	"github.com/isotick/isotick/games/frontier/internal/terrain"
)

func TestEveryBotHasItsOwnName(t *testing.T) {
	const mostBots = 2500
	seen := map[string]bool{}
	for id := PlayerID(1); id <= MaxHumans+terrain.MaxNations+mostBots; id++ {
		name := Name(&Player{ID: id, Kind: Bot}, nil)
		if seen[name] || len(strings.Fields(name)) != 2 || strings.ContainsAny(name, "0123456789") {
			t.Fatalf("bot %d is called %q", id, name)
		}
		seen[name] = true
	}
}
