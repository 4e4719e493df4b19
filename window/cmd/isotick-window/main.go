// Isotick-window plays the bundled games in a desktop window, as in "isotick-window window horde".
package main

import (
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/window"
)

func main() { window.Main(frontier.Game, horde.Game, kickoff.Game) }
