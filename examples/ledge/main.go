// Ledge is a platformer for two. Try "go run . play", and see docs/how-to/platformer.md.
package main

import (
	"github.com/isotick/isotick/cli"
	"github.com/isotick/isotick/examples/ledge/game"
)

func main() { cli.Main(game.Game) }
