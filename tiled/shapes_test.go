package tiled_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/tiled"
)

// inPixels prints each shape's radius and sorted corners.
func inPixels(shapes []physics.Shape) (all []string) {
	for _, shape := range shapes {
		points, radius := shape.Outline()
		var corners []string
		for _, p := range points {
			corners = append(corners, fmt.Sprintf("%v,%v", p.X.MulInt(16), p.Y.MulInt(16)))
		}
		slices.Sort(corners)
		all = append(all, fmt.Sprint(radius.MulInt(16), corners))
	}
	return all
}

func TestShapesFollowTheCollisionEditor(t *testing.T) {
	level := sample()
	ground := must(level.Layer("ground"))
	for class, want := range map[string]string{
		"slope": "[0 [32,72 32,80 48,80] 0 [112,72 112,80 96,80]]",
		"plank": "[0 [16,32 16,36 64,32 64,36]]",
		"wall":  "[0 [0,48 0,80 32,48 32,80] 0 [0,80 0,96 128,80 128,96] 0 [112,64 112,80 128,64 128,80]]",
	} {
		if got := fmt.Sprint(inPixels(must(ground.Shapes(func(t *tiled.Tile) bool { return t.Class == class })))); got != want {
			t.Errorf("the shapes of %s are %s, want %s", class, got, want)
		}
	}
	zones := inPixels(must(must(level.Layer("zones")).Shapes(nil)))
	if len(zones) != 5 || !slices.Contains(zones, "16 [112,16]") || !slices.Contains(zones, "0 [16,48 24,48]") {
		t.Errorf("a circle, an L and a line of two parts are %q", zones)
	}
	if got := fmt.Sprint(inPixels(must(level.Object(2).Shapes()))); got != "[0 [-8,-16 -8,16 8,-16 8,16]]" {
		t.Errorf("the turned tile is %s", got)
	}
	if got := must(must(level.Layer("front")).Shapes(nil)); len(got) != 5 {
		t.Errorf("the group has %q", inPixels(got))
	}
}

// The physics itself is asked, at the centre of every cell. Tiles of 31 by 17 pixels have no exact size.
func TestMergedShapesCoverTheSolidCellsOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 20 {
		cells := recoded(func(gids []uint32) string {
			text := make([]string, len(gids))
			for i := range text {
				text[i] = fmt.Sprint(min(random.IntN(2+round*round), 1))
			}
			return `<data encoding="csv">` + strings.Join(text, ",") + "</data>"
		})
		level := must(tiled.Read(edited(tmx, func(s string) string {
			return strings.Replace(cells(s), `tilewidth="16" tileheight="16"`, `tilewidth="31" tileheight="17"`, 1)
		}), tmx))
		layer := level.Layers[1]
		shapes, space := must(layer.Shapes(nil)), must(physics.New(sim.New(1), physics.Config{}))
		must(space.NewBody(physics.BodyDef{Motion: physics.Static}, shapes...))
		runs := 0
		for i := range 48 {
			x, y := i%8, i/8
			found := must(space.Overlaps(nil, physics.Circle(level.Units(31*x+15, 17*y+8), fixed.Ratio(1, 5))))
			if solid := layer.At(x, y).Tile != nil; (len(found) == 1) != solid || len(found) > 1 {
				t.Fatalf("%d shapes cover the cell %d, %d", len(found), x, y)
			} else if solid && layer.At(x-1, y).Tile == nil {
				runs++
			}
		}
		if len(shapes) > runs || round > 9 && len(shapes) >= runs {
			t.Errorf("%d runs became %d shapes", runs, len(shapes))
		}
	}
}

func TestTheTopmostThingGivesACellItsWeight(t *testing.T) {
	level := sample()
	want := []uint8{
		5, 1, 5, 5, 5, 1, 5, 5,
		1, 1, 5, 1, 1, 1, 5, 5,
		1, 2, 9, 2, 1, 1, 1, 1,
		0, 0, 9, 1, 1, 1, 1, 1,
		0, 0, 1, 9, 2, 9, 1, 0,
		0, 0, 0, 0, 0, 0, 0, 0,
	}
	if got := must(level.Weights("Cost")); !slices.Equal(got, want) {
		t.Errorf("the weights are %v", got)
	}
	if grid := must(level.Routes("cost")); grid.Get(pathfind.Point{X: 4, Y: 4}) != 2 || grid.Get(pathfind.Point{Y: 4}) != pathfind.Blocked {
		t.Error("the grid has other weights")
	}
	if _, err := level.Routes("age"); err == nil || !strings.Contains(err.Error(), `object 1 "oak": property "age" is "0.1"`) {
		t.Errorf("got %v", err)
	}
}

func TestALevelIsAnAsset(t *testing.T) {
	option := sim.TextOption("level", tmx, "the level")
	game := &isotick.Game{
		Rules:  &sim.Rules{Name: "walk", Options: []sim.AnyOption{option}, Setup: func(_ *sim.Simulation, c sim.Config) error { return second(tiled.Parse(c.Assets["level"])) }},
		Assets: []isotick.Asset{{Name: "level", Option: option, Files: os.DirFS("testdata"), Read: tiled.Pack}},
	}
	folder := t.TempDir()
	must(0, os.CopyFS(folder, edited("art/oak.tx", replacing("0.1", "0.5"))))
	config, carried, err := game.Prepare(sim.Config{Options: sim.Options{"level": filepath.Join(folder, tmx)}})
	must(0, err)
	must(0, os.RemoveAll(folder))
	config.Assets = carried
	for want, s := range map[string]*sim.Simulation{"0.1": must(game.New(sim.Config{})), "0.5": must(game.Reopen(config))} {
		if got := tiled.In(s.Reader().World, "level").Object(1).Properties["age"]; got != want {
			t.Errorf("the oak's age is %s, want %s", got, want)
		}
	}
}
