package frontier_test

import (
	"math"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/games/frontier/internal/terrain"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

func TestTheViewShowsTheMatch(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole match")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := frontier.Game.New(sim.Config{Seed: 2, Options: sim.Options{"map": "random", "bots": "20", "nations": "12", "players": "1", "difficulty": "impossible", "timer": "8"}})
	check(err)
	stage, err := view.NewStage(frontier.Game.View, s.Reader(), view.Viewpoint{Seat: 1, Names: []string{"Ada"}})
	check(err)
	runner := sim.Runner{Sim: s, Provider: frontier.Game.Autopilots(s)}
	stage.Attach(&runner.Layers)
	encoder, decoder := view.NewEncoder(stage), new(view.Decoder)
	world, seen := state.NewReader(s.Reader().World), map[string]bool{}

	ground := state.ReadMap(s.Reader().World)
	var scene *view.Scene
	look := func() {
		stage.Skimming = false
		check(stage.Refresh())
		scene, err = decoder.Apply(encoder.Append(nil))
		check(err)
		for _, record := range scene.Records {
			seen[record.Kind], seen[record.Text] = true, true
		}
		seen["voyage"] = checkVoyages(t, world, ground, scene) || seen["voyage"]
	}
	for !s.Over() {
		stage.Skimming = true
		_, err := runner.Step()
		check(err)
		if s.Tick()%200 == 0 || state.BombKey.In(world.World).Count() > 0 && !seen["bomb"] {
			look()
		}
	}
	look()
	for _, want := range []string{"unit", "player", "attack", "alliance", "message", "bomb", "win", "hash", "voyage", "Ada"} {
		if !seen[want] {
			t.Errorf("no update had %s", want)
		}
	}
	territory := scene.Tiles[1]
	width, height := territory.Size()
	for i := range width * height {
		if holding := world.Holdings.Get(i); holding != state.Fallout && territory.Get(i) != uint16(holding.Owner()) {
			t.Fatalf("tile %d shows %d, but is held by %d", i, territory.Get(i), holding.Owner())
		}
	}
}

// checkVoyages finds each trade ship drawn where the rules have it, on water.
func checkVoyages(t *testing.T, world *state.Reader, ground *terrain.Map, scene *view.Scene) (found bool) {
	var drawn []ecs.Entity
	for item := range scene.ItemsAt(1) {
		if ship, ok := state.TraderKey.In(world.World).Get(item.Entity); ok {
			tile := world.Position(&ship.Voyage, scene.Tick-1)
			if off := math.Hypot(item.At.X-0.5-float64(tile.X), item.At.Y-0.5-float64(tile.Y)); off > 1.25 {
				t.Fatalf("at tick %d ship %v is drawn at %v, but is at %v", scene.Tick, item.Entity, item.At, tile)
			}
			if !ground.At(int(tile.X), int(tile.Y)).IsWater() {
				t.Fatalf("at tick %d ship %v is aground at %v", scene.Tick, item.Entity, tile)
			}
			drawn = append(drawn, item.Entity)
		}
	}
	if len(slices.Compact(drawn)) != state.TraderKey.In(world.World).Count() {
		t.Fatalf("%d of %d trade ships are drawn", len(drawn), state.TraderKey.In(world.World).Count())
	}
	return len(drawn) > 0
}
