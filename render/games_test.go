package render_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// story plays a match, and returns its every draw and hash. With a viewpoint,
// it is also described, packed and drawn.
func story(t *testing.T, game *isotick.Game, options sim.Options, viewpoint *view.Viewpoint) (lines []string, draws int) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := game.New(sim.Config{Seed: 3, Options: options})
	check(err)
	s.Observe(sim.Observer{Draw: func(task sim.Task, draw rng.Draw) {
		lines, draws = append(lines, fmt.Sprint(task, draw.Site, draw.Result)), draws+1
	}})
	runner := sim.Runner{Sim: s, Provider: game.Autopilots(s)}
	if viewpoint != nil {
		stage, err := view.NewStage(game.View, s.Reader(), *viewpoint)
		check(err)
		stage.Attach(&runner.Layers)
		renderer, err := render.New(64, 36, game.View.Files)
		check(err)
		encoder := view.NewEncoder(stage)
		runner.Layers.Reactions = append(runner.Layers.Reactions, func(*sim.TickResult) (err error) {
			if encoder.Append(nil); s.Tick()%20 == 0 {
				_, err = renderer.Draw(stage.Scene(), 0.5)
			}
			return err
		})
	}
	for range 400 {
		_, err := runner.Step()
		check(err)
		lines = append(lines, s.Hash().String())
	}
	return lines, draws
}

func TestLookingChangesNoDrawAndNoHash(t *testing.T) {
	games := map[*isotick.Game]sim.Options{horde.Game: {"players": "2"}}
	if !testing.Short() {
		games[frontier.Game] = sim.Options{"players": "2", "map": "random", "bots": "10", "nations": "5"}
	}
	for game, options := range games {
		headless, draws := story(t, game, options, nil)
		if draws < 20 {
			t.Errorf("%s drew only %d numbers", game.Rules.Name, draws)
		}
		for seat := range sim.Seat(3) {
			if seen, _ := story(t, game, options, &view.Viewpoint{Seat: seat, Names: []string{"Ada"}}); !slices.Equal(seen, headless) {
				t.Errorf("%s went differently when seen from seat %d", game.Rules.Name, seat)
			}
		}
	}
}
