package web

import (
	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web/internal/host"
)

// CheckKeys says why a game's key map does not fit the inputs and commands of a
// simulation of it.
func CheckKeys(game *isotick.Game, s *sim.Simulation) error {
	_, err := host.NewControls(s, host.KeysFor(game, s))
	return err
}
