package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	white = 0xffffffff
	side  = 100
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// stageOf shows a view with one unit to a pixel.
func stageOf(describe func(*view.Frame)) *view.Stage {
	s := sim.New(1)
	return must(view.NewStage(&view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) {
		return func(f *view.Frame) {
			f.Camera = view.Camera{Center: view.XY(side/2, side/2), Size: view.XY(side, side)}
			describe(f)
		}
	}}, s.Reader(), view.Viewpoint{}))
}

// files has an image that is white on the left and blue on the right.
func files() fstest.MapFS {
	flag := image.NewRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		flag.Set(i%64, i/64, []color.RGBA{{255, 255, 255, 255}, {0, 0, 255, 255}}[i%64/32])
	}
	var data bytes.Buffer
	_ = png.Encode(&data, flag)
	return fstest.MapFS{"flag.png": {Data: data.Bytes()}, "notes.png": {Data: []byte("some plain text")}}
}

func drawn(items ...view.Item) *image.RGBA {
	scene := stageOf(func(f *view.Frame) { f.Show(items...) }).Scene()
	renderer := must(New(side, side, files()))
	renderer.projector.bare = false
	return must(renderer.Draw(scene, 1))
}

// ink returns how many pixels' worth of red there is, and where.
func ink(picture *image.RGBA) (area float64, bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			red := picture.RGBAAt(x, y).R
			if area += float64(red) / 255; red > 127 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirAreas(t *testing.T) {
	triangle := []view.Point{{X: 0, Y: 0}, {X: 30, Y: 0}, {X: 0, Y: 40}}
	for name, c := range map[string]struct {
		item view.Item
		area float64
	}{
		"circle":      {view.Item{Radius: 20, Fill: white}, math.Pi * 400},
		"faint":       {view.Item{Radius: 20, Fill: 0xffffff33}, math.Pi * 80},
		"ring":        {view.Item{Radius: 30, Stroke: white, Width: 4}, math.Pi * 240},
		"hairline":    {view.Item{Radius: 30, Stroke: white, Width: 0.25}, math.Pi * 15},
		"turned":      {view.Item{Shape: view.Rect, Size: view.XY(50, 20), Angle: 0.5, Fill: white}, 1000},
		"rounded":     {view.Item{Shape: view.Rect, Size: view.XY(50, 20), Radius: 8, Fill: white}, 1000 - 256 + math.Pi*64},
		"polygon":     {view.Item{Shape: view.Polygon, Points: triangle, Angle: 2, Fill: white}, 600},
		"clipped":     {view.Item{Shape: view.Polygon, Points: []view.Point{{X: -8e6, Y: 0}, {X: 8e6, Y: 0}, {X: 0, Y: 8e6}}, Fill: white}, 100 * 49.4},
		"line":        {view.Item{Shape: view.Line, Points: triangle[1:], Stroke: white, Width: 6}, 300 + math.Pi*9},
		"doubled":     {view.Item{Shape: view.Polygon, Points: triangle[1:], Stroke: 0xffffff33, Width: 6}, (300 + math.Pi*9) / 5},
		"glow":        {view.Item{Shape: view.Glow, Radius: 30, Fill: white}, math.Pi * 300},
		"sprite":      {view.Item{Shape: view.Sprite, Image: "flag.png", Size: view.XY(20, 30), Angle: 1}, 300},
		"dark sprite": {view.Item{Shape: view.Sprite, Image: "flag.png", Size: view.XY(80, 30), Fill: 0x330000ff}, 240},
	} {
		c.item.At = view.XY(50.3, 50.6)
		if area, _ := ink(drawn(c.item)); math.Abs(area/c.area-1) > 0.015 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, area, c.area)
		}
	}
}

func TestATallEdgeDoesNotStray(t *testing.T) {
	const rows, lean = 500, 0.9
	c := newCanvas(MinSide, rows)
	c.Fill([]view.Point{{}, {X: 10}, {X: 10 + lean, Y: rows}, {Y: rows}}, white)
	if area, _ := ink(c.picture); math.Abs(area-rows*(10+lean/2)) > rows/32 {
		t.Errorf("it covers %.1f pixels, want %.1f", area, rows*(10+lean/2))
	}
}

func TestSpacesAndTurns(t *testing.T) {
	box := view.Item{Shape: view.Rect, Size: view.XY(128, 256), Fill: white} // 10 by 20 in a picture 100 wide
	for want, change := range map[image.Rectangle]func(*view.Item){
		image.Rect(15, 20, 25, 40):  func(it *view.Item) { it.Space, it.At = view.Marker, view.XY(20, 30) },
		image.Rect(85, 80, 95, 100): func(it *view.Item) { it.Space, it.At = view.BottomRight, view.XY(-128, -128) },
		image.Rect(40, 0, 60, 5):    func(it *view.Item) { it.Space, it.Angle = view.Top, math.Pi/2 },
		image.Rect(0, 40, 5, 60):    func(it *view.Item) { it.Space = view.Left },
		image.Rect(40, 45, 60, 50): func(it *view.Item) {
			it.Space, it.Shape, it.Image, it.Angle = view.Middle, view.Sprite, "flag.png", math.Pi/2
		},
	} {
		item := box
		change(&item)
		if _, got := ink(drawn(item)); got != want {
			t.Errorf("drawn at %v, want %v", got, want)
		}
	}
}

func TestSmallPicturesHaveNoOverlays(t *testing.T) {
	for _, overlay := range []func(*view.Frame){
		func(f *view.Frame) { f.HUD("Score", 1200) },
		func(f *view.Frame) { f.Show(view.Item{Space: view.Middle, Radius: 20, Fill: white}) },
	} {
		for width, want := range map[int]bool{320: false, 640: true} {
			if area, _ := ink(must(must(New(width, 360, nil)).Draw(stageOf(overlay).Scene(), 1))); area > 0 != want {
				t.Errorf("a picture %d wide has %.0f pixels of overlay", width, area)
			}
		}
	}
}

func TestTextIsAlignedAndShrunk(t *testing.T) {
	text := view.Item{Shape: view.Text, Text: "HÉH", At: view.XY(50, 50), Size: view.XY(0, 20), Fill: white}
	_, centred := ink(drawn(text))
	if middle := centred.Min.X + centred.Max.X; middle < 98 || middle > 102 || centred.Max.Y != 57 || centred.Dx() < 35 {
		t.Errorf("centred text lies at %v", centred)
	}
	text.Stroke, text.Width = white, 3
	if _, got := ink(drawn(text)); got.Max.Y != centred.Max.Y+3 || got.Dx() < centred.Dx()+5 {
		t.Errorf("with a halo it lies at %v, and without at %v", got, centred)
	}
	text.Width, text.Align, text.Size.X = 0, view.AlignRight, 24
	if _, got := ink(drawn(text)); got.Min.X < 26 || got.Min.X > 28 || got.Max.X < 48 || got.Max.X > 50 {
		t.Errorf("shrunk to the left of 50 it lies at %v", got)
	}
}

func TestTilesAreAveragedAndLayered(t *testing.T) {
	board := view.NewTiles(200, 100)
	board.Layer, board.Origin, board.CellSize, board.Palette = 1, view.XY(10, 10), 0.25, []view.Color{0xff0000ff, 0x0000ffff}
	for i := range 200 * 100 {
		board.Set(i, uint16(i+i/200)%2)
	}
	scene := stageOf(func(f *view.Frame) {
		f.ShowTiles(board)
		f.Show(view.Item{At: view.XY(20, 20), Radius: 3, Fill: white}, view.Item{Layer: 1, At: view.XY(40, 20), Radius: 3, Fill: white})
	}).Scene()
	picture := must(must(New(side, side, nil)).Draw(scene, 1))
	for at, want := range map[image.Point]color.RGBA{
		{20, 20}: {128, 0, 128, 255}, {40, 20}: {255, 255, 255, 255}, {59, 34}: {128, 0, 128, 255}, {60, 34}: {0, 0, 0, 255},
	} {
		if got := picture.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

func TestRedoneTilesEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, cellSize := range []float64{0.3, 1, 2.7} {
		tiles := view.NewTiles(70, 50)
		tiles.Origin, tiles.CellSize = view.XY(-3.3, 4.1), cellSize
		tiles.Palette, tiles.Edges = []view.Color{0x00ff0080, 0xff000080, 0x0000ffff}, []view.Color{white}
		stage := stageOf(func(f *view.Frame) { f.ShowTiles(tiles) })
		kept := must(New(side, side, nil))
		for round := range 8 {
			for range 20 {
				tiles.Set(random.IntN(70*50), uint16(random.IntN(4)))
			}
			tiles.Palette[1] += view.Color(round / 6)
			fresh := must(must(New(side, side, nil)).Draw(stage.Scene(), 1))
			if !bytes.Equal(must(kept.Draw(stage.Scene(), 1)).Pix, fresh.Pix) {
				t.Fatalf("cells of %v differ in round %d", cellSize, round)
			}
		}
	}
}

func TestTinyCellsAreNotPatchedOneByOne(t *testing.T) {
	const changed, cells = 3000, 1000 * 1000
	if !worthPatching(changed, cells, 0.5) || worthPatching(changed, cells, 1.0/256) {
		t.Error("patching should pay at 4 cells to a pixel, and not at 65,536")
	}
}

func TestLoadingAnImageTakesLittleMoreThanKeepingIt(t *testing.T) {
	const pixels = 256 * 256
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 256, 256)))
	s := sprites{files: fstest.MapFS{"big.png": {Data: data.Bytes()}}, sheets: map[string]sheet{}}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(s.get(cutting{image: "big.png"}))
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / pixels; each > 24 {
		t.Errorf("it took %d bytes a pixel", each)
	}
}

func TestWildNumbersKeepThePictureOpaque(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	number := func() float64 { return []float64{0, 0.001, -5, 40, 70, 8e6, -8e6}[random.IntN(7)] }
	point := func() view.Point { return view.XY(number(), number()) }
	renderer := must(New(32, 32, files()))
	renderer.projector.bare = false
	for range 300 {
		tiles := view.NewTiles(3, 3)
		tiles.Origin, tiles.CellSize, tiles.Palette = point(), number(), []view.Color{view.Color(random.Uint32())}
		scene := stageOf(func(f *view.Frame) {
			f.Camera = view.Camera{Center: point(), Size: point()}
			f.ShowTiles(tiles)
			f.HUD("\x00世", "")
			for shape := range view.Glow + 1 {
				f.Show(view.Item{
					Shape: shape, Space: view.Space(random.IntN(4)), At: point(), Size: point(), Radius: number(), Angle: number(),
					Width: number(), Points: []view.Point{point(), point(), point()}, Text: ".", Image: "flag.png",
					Fill: view.Color(random.Uint32()), Stroke: view.Color(random.Uint32()),
				})
			}
		}).Scene()
		if !must(renderer.Draw(scene, 1)).Opaque() {
			t.Fatalf("a hole in %v", scene.Items)
		}
	}
}

func TestABadImageIsNamed(t *testing.T) {
	for name, want := range map[string]string{"gone.png": "does not exist", "notes.png": "not a PNG"} {
		scene := stageOf(func(f *view.Frame) { f.Show(view.Item{Shape: view.Sprite, Image: name}) }).Scene()
		_, err := must(New(side, side, files())).Draw(scene, 1)
		if err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
