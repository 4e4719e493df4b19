//go:build !js

package window_test

import (
	"context"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/window"
)

func Example() {
	window.Main(kickoff.Game)
}

// Two players share the keyboard, and the program draws a text of its own on top.
func ExampleRun() {
	err := window.Run(context.Background(), kickoff.Game, window.Config{
		Names: []string{"Ada", "Bob"},
		Draw: func(w *window.Window, screen *ebiten.Image) {
			w.DrawView(screen)
			at := w.Camera().ToScreen(view.XY(0, 0))
			ebitenutil.DebugPrintAt(screen, "The origin", int(at.X), int(at.Y))
			w.DrawMessages(screen)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}
