package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

var strip = Sheet{Image: "a.png", Width: 8, Height: 6, Columns: 3, Margin: 1, Spacing: 2}

func (r *rig) ticks(n int) time.Duration {
	return time.Duration(seconds(float64(n), r.sim.Reader().Rate()) * float64(time.Second))
}

func TestAnAnimationStartsWhenAnItemGetsIt(t *testing.T) {
	r := newRig(t)
	walk, fall := strip.Animation(r.ticks(6), 0, 4), strip.Animation(r.ticks(6), 1, 2).Once()
	scene := r.show(Viewpoint{}, func(f *Frame) {
		f.Show(Item{Shape: Sprite, Animation: map[bool]*Animation{false: walk, true: fall}[r.now() >= 16]})
	})
	var got []Region
	for range 12 {
		r.step(3)
		for it := range scene.ItemsAt(0.5) {
			if got = append(got, it.Region); it.Size != XY(8, 6) || it.Image != "a.png" {
				t.Fatalf("the sprite is %+v", it)
			}
		}
	}
	a, b, c, d := Region{1, 1, 8, 6}, Region{11, 9, 8, 6}, Region{11, 1, 8, 6}, Region{21, 1, 8, 6}
	if want := []Region{a, a, b, b, a, c, c, d, d, d, d, d}; !slices.Equal(got, want) {
		t.Errorf("it showed %v, want %v", got, want)
	}
}

func TestATrimmedCelStaysInItsPlace(t *testing.T) {
	cel := Cel{Region: Region{50, 50, 4, 2}, Size: XY(16, 8), Offset: XY(12, 0)} // the top right corner
	for flip, want := range map[Flip][2]Point{
		0:                    {{12, -6}, {8, 4}},
		FlipX:                {{-12, -6}, {8, 4}},
		FlipY:                {{12, 6}, {8, 4}},
		FlipDiagonal | FlipX: {{6, 12}, {4, 8}},
	} {
		it := Item{Flip: flip, Size: flip.turn(XY(32, 16))}
		if it.showCel(cel); it.At != want[0] || it.Size != want[1] {
			t.Errorf("with flip %d it is %v large at %v, want %v", flip, it.Size, it.At, want)
		}
	}
}

// The plain model goes through every cell of many copies of the layer.
func TestALayerYieldsTheTilesOnTheScreen(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		tiles := NewTiles(5, 4)
		tiles.Tileset, tiles.CellSize, tiles.CellHeight = strip.Tileset(2), 2, 3
		tiles.Origin, tiles.Parallax = XY(random.Float64()*9, -4), XY(random.Float64(), 0.25)
		tiles.RepeatX, tiles.Upward = random.IntN(2) == 0, random.IntN(2) == 0
		for i := range 20 {
			tiles.Set(i, uint16(random.IntN(4)))
		}
		shown := Camera{Center: XY(random.Float64()*40-20, random.Float64()*10), Size: XY(13, 7)}
		var got, want []Point
		for it := range (&Scene{Rate: sim.Rate{Ticks: 1, Seconds: 1}, Tiles: []*Tiles{tiles}}).Picture(1, shown) {
			got = append(got, it.At.rounded())
		}
		for y := range 4 {
			if tiles.Upward {
				y = 3 - y
			}
			for x := -100; x < 100; x++ {
				at := XY(float64(2*x+1), float64(3*y)+1.5).Add(tiles.Origin).Add(tiles.Parallax.times(shown.Center))
				n, way := tiles.Get(5*y+(x+100)%5), at.Sub(shown.Center)
				if (n == 1 || n == 2) && (tiles.RepeatX || x >= 0 && x < 5) && math.Abs(way.X) < 7.5 && math.Abs(way.Y) < 5 {
					want = append(want, at.rounded())
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the tiles are at %v, want %v", got, want)
		}
	}
}

func TestAFollowedTargetStaysOnEveryScreen(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(3, 4))
	bounds, target := Area{Max: XY(200, 60)}, XY(100, 30)
	scene := r.show(Viewpoint{}, func(f *Frame) {
		f.Camera.Size, f.Camera.Bounds = XY(32, 18), bounds
		f.Follow(target, time.Second)
		if r.sim.Tick()%50 == 25 {
			f.Shake(100, r.ticks(10))
		}
	})
	lagged, shook := false, false
	for range 500 {
		before := target
		target = XY(min(max(target.X+random.NormFloat64()*9, 3), 197), min(max(target.Y+random.NormFloat64()*4, 3), 57))
		r.step(1)
		lagged, shook = lagged || scene.Camera.Center.Sub(target).X > 1, shook || scene.Camera.Offset != Point{}
		if quiet := r.sim.Tick()%50 < 25 || r.sim.Tick()%50 > 35; quiet && scene.Camera.Offset != (Point{}) {
			t.Fatalf("the camera shakes in tick %d", r.sim.Tick())
		}
		for _, screen := range []Point{{1280, 720}, {390, 720}, {844, 390}} {
			camera := scene.CameraAt(0.5)
			shown := camera.Fit(screen)
			if way := before.toward(target, 0.5).Sub(shown.Center); math.Abs(way.X) > shown.Size.X/2 || math.Abs(way.Y) > shown.Size.Y/2 {
				t.Fatalf("a screen of %v shows %+v, without %v", screen, shown, target)
			}
			corner := shown.Center.Sub(camera.Offset).Sub(shown.Size.Scale(0.5))
			if far := corner.Add(shown.Size); min(corner.X, corner.Y, 200-far.X, 60-far.Y) < -1e-9 {
				t.Fatalf("a screen of %v shows %v to %v", screen, corner, far)
			}
		}
	}
	if !lagged || !shook {
		t.Errorf("lagged: %v, shook: %v", lagged, shook)
	}
}

func TestAChordHasTheMostModifiersThatAreDown(t *testing.T) {
	keys := KeyMap{Commands: []Command{{Keys: []string{"Digit1", "Ctrl+Digit1", "Ctrl+Shift+Digit1", "Shift+MouseLeft"}}}}
	got := []string{
		keys.Chord("Digit1", false, false, false), keys.Chord("Digit1", false, false, true), keys.Chord("Digit1", true, false, false),
		keys.Chord("Digit1", true, true, true), keys.Chord("MouseLeft", true, false, true),
	}
	if want := []string{"Digit1", "Digit1", "Ctrl+Digit1", "Ctrl+Shift+Digit1", "Shift+MouseLeft"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSoftTilesFadeFromCellToCellAndFollowTheirGrid(t *testing.T) {
	world := ecs.NewWorld()
	grid := ecs.RegisterGrid[uint8](world, "fog", 3, 2)
	soft := func() *Tiles {
		return SoftTiles(ecs.ReadGrid[uint8](world.Reader(), "fog"), 0x102030ff, func(cell uint8) float64 { return float64(cell) })
	}
	opacities := func(tiles *Tiles) (all []Color) {
		new(Frame).ShowTiles(tiles)
		for i := range 12 * 8 {
			all = append(all, tiles.Color(i%12, i/12)&0xff)
		}
		return all
	}
	followed := soft()
	opacities(followed)
	grid.Set(1, 1)
	if got, want := opacities(followed)[:12], []Color{0, 0, 32, 97, 158, 223, 223, 158, 97, 32, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("the top row is %d", got)
	}
	for _, cell := range []int{5, 0, 1, 3} {
		if grid.Set(cell, 1-grid.Get(cell)); !slices.Equal(opacities(followed), opacities(soft())) {
			t.Errorf("after a write to cell %d, the layer differs from a new one", cell)
		}
	}
}
