// Isotick-window plays the bundled games and the examples in a desktop window, as in "isotick-window window horde".
package main

import (
	ledge "github.com/isotick/isotick/examples/ledge/game"
	skirmish "github.com/isotick/isotick/examples/skirmish/game"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/window"
)

func main() { window.Main(frontier.Game, horde.Game, kickoff.Game, skirmish.Game, ledge.Game) }
