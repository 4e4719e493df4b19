// Package catalog finds a game among those of a program.
package catalog

import (
	"fmt"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/suggest"
)

// Find returns the game with a name, or an error that suggests another.
func Find(games []*isotick.Game, name string) (*isotick.Game, error) {
	var names []string
	for _, game := range games {
		if game.Rules.Name == name {
			return game, nil
		}
		names = append(names, game.Rules.Name)
	}
	return nil, fmt.Errorf("this program has no game %.64q; %s", name, suggest.Hint(name, names))
}
