package web

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/sim"
)

// CheckKeys says why a game's key map does not fit the inputs and commands of a
// simulation of it.
func CheckKeys(game *isotick.Game, s *sim.Simulation) error {
	_, err := player.Bind(game, s)
	return err
}
