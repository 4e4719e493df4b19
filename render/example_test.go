package render_test

import (
	"fmt"
	"image"

	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
)

func Example() {
	match, err := kickoff.Game.Start(sim.Config{Seed: 1})
	if err != nil {
		panic(err)
	}
	studio, err := render.NewStudio(kickoff.Game.View, match.Sim.Reader(), render.Framing{Size: image.Pt(320, 200)})
	if err != nil {
		panic(err)
	}
	picture, err := studio.Draw(1)
	fmt.Println(picture.Bounds(), err)
	// Output: (0,0)-(320,200) <nil>
}
