// Skirmish is a strategy game for two teams. Try "go run . play", and see docs/how-to/strategy.md.
package main

import (
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/examples/skirmish/game"
)

func main() { cli.Main(game.Game) }
