package scenery_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isotick/isotick/internal/tests/refdata"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/tiled/scenery"
	"github.com/isotick/isotick/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	files := os.DirFS("../testdata")
	level := must(tiled.Read(files, "maps/all.tmx"))
	land := scenery.New(level, scenery.Config{Files: files, Spawned: []string{"tree"}})
	oak := land.Sprite(level.Objects("tree")[0])
	fmt.Println(land.Bounds, oak.Layer == land.Depth("things"), oak.Size, oak.Animation.At(0).Image)
	// Output: {{0 0} {8 6}} true {2 4} art/tree.png
}

// stageOf shows all of a level, with the camera moved by some way.
func stageOf(s *sim.Simulation, level *tiled.Level, config scenery.Config, moved view.Point) (*view.Stage, error) {
	return view.NewStage(&view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) {
		land := scenery.New(level, config)
		return func(f *view.Frame) {
			land.Show(f)
			f.PixelArt, f.Background = true, 0x000000ff
			f.Camera = view.Camera{Center: land.Bounds.Max.Scale(0.5).Add(moved), Size: land.Bounds.Max}
		}
	}}, s.Reader(), view.Viewpoint{})
}

func run(t *testing.T, folder, program string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil || testing.Short() {
		t.Skip("this needs the Tiled editor, and no -short")
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = folder, append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+folder, "XDG_RUNTIME_DIR="+folder)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", program, err, output)
	}
}

func readPNG(name string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(name)))))
}

var (
	imageLayer = regexp.MustCompile(`<imagelayer [^>]*>`)
	outlined   = regexp.MustCompile(`<object id="\d+"( name="[^"]*")?( type="[^"]*")? x=`)
	partial    = regexp.MustCompile(`x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)">\s*<image [^>]*source="([^"]*)"/>`)
)

// simplify changes a copy of some levels for the rasterizer. It hides the objects that the editor shows
// as outlines, and gives a file to each tile that is a part of an image, which Tiled knows only since 1.9.
func simplify(folder string) {
	for _, name := range append(must(filepath.Glob(folder+"/*.t[ms]x")), must(filepath.Glob(folder+"/*/*.t[ms]x"))...) {
		text := outlined.ReplaceAllStringFunc(string(must(os.ReadFile(name))), func(tag string) string {
			return strings.TrimSuffix(tag, "x=") + `visible="0" x=`
		})
		text = partial.ReplaceAllStringFunc(text, func(tile string) string {
			match := partial.FindStringSubmatch(tile)
			number := func(i int) int { return must(strconv.Atoi(match[i])) }
			part, file := image.NewNRGBA(image.Rect(0, 0, number(3), number(4))), match[1]+"-"+match[2]+".png"
			draw.Draw(part, part.Rect, readPNG(filepath.Join(filepath.Dir(name), match[5])), image.Pt(number(1), number(2)), draw.Src)
			var data bytes.Buffer
			must(0, png.Encode(&data, part))
			must(0, os.WriteFile(filepath.Join(filepath.Dir(name), file), data.Bytes(), 0o666))
			return fmt.Sprintf(`><image source=%q/>`, file)
		})
		must(0, os.WriteFile(name, []byte(text), 0o666))
	}
}

// bothPictures draws a level with the rasterizer and with a view, after some ticks of a sixtieth of a second.
func bothPictures(t *testing.T, files fs.FS, name string, ticks int) (got *image.RGBA, want image.Image) {
	folder := t.TempDir()
	must(0, os.CopyFS(folder, files))
	simplify(folder)
	// The rasterizer reads no templates. Tiled 1.8 can detach them, but then forgets that an image repeats.
	run(t, folder, "tiled", "--detach-templates", "--export-map", "tmx", name, name)
	path := filepath.Join(folder, name)
	must(0, os.WriteFile(path, imageLayer.ReplaceAllLiteral(must(os.ReadFile(path)), imageLayer.Find(must(fs.ReadFile(files, name)))), 0o666))
	run(t, folder, "tmxrasterizer", "--no-smoothing", "--advance-animations", fmt.Sprint(1+ticks*1000/60), name, "want.png")

	level, s := must(tiled.Read(files, name)), sim.New(1)
	must(0, s.Start())
	must(0, s.Advance(ticks))
	stage := must(stageOf(s, level, scenery.Config{Files: files}, view.Point{}))
	renderer := must(render.New(level.Width*level.TileWidth, level.Height*level.TileHeight, files))
	return must(renderer.Draw(stage.Scene(), 1)), readPNG(filepath.Join(folder, "want.png"))
}

// differences counts the pixels whose colour the other picture has at none of some offsets.
func differences(t *testing.T, got *image.RGBA, want image.Image, offsets ...image.Point) (differing int) {
	other, lit := image.NewRGBA(want.Bounds()), 0
	draw.Draw(other, other.Rect, want, image.Point{}, draw.Src)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 4 }
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			a := got.RGBAAt(x, y)
			if lit += int(min(a.R|a.G|a.B, 1)); !slices.ContainsFunc(offsets, func(by image.Point) bool {
				b := other.RGBAAt(x+by.X, y+by.Y)
				return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
			}) {
				differing++
			}
		}
	}
	if t.Logf("%d of %d lit pixels differ", differing, lit); lit < 5000 {
		t.Error("next to nothing was drawn")
	}
	return differing
}

func TestEveryFeatureDrawsAsInTiled(t *testing.T) {
	for _, ticks := range []int{1, 12} {
		got, want := bothPictures(t, os.DirFS("../testdata"), "maps/all.tmx", ticks)
		if differences(t, got, want, image.Pt(0, 1)) > 0 { // the rasterizer makes room for a layer that is moved up
			t.Errorf("the pictures of tick %d differ", ticks)
		}
	}
}

// An object that lies between pixels may go to either side, and only a view smooths the edges of one that is turned.
func TestTiledsOwnExamplesDrawAndExportAlike(t *testing.T) {
	files := os.DirFS(refdata.Path(t, "tiled"))
	exact, around := []image.Point{{}}, []image.Point{{}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}
	for name, c := range map[string]struct {
		offsets []image.Point
		allowed int
	}{
		"perspective_walls.tmx": {exact, 0}, "forest/forest.tmx": {exact, 0},
		"orthogonal-outside.tmx": {around, 0}, "sticker-knight/map/sandbox.tmx": {around, 20},
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			if got, want := bothPictures(t, files, name, 1); differences(t, got, want, c.offsets...) > c.allowed {
				t.Error("the pictures differ")
			}
			folder := t.TempDir()
			must(0, os.CopyFS(folder, files))
			run(t, folder, "tiled", "--export-map", "json", name, name+".json")
			if !bytes.Equal(must(tiled.Pack(os.DirFS(folder), name+".json")), must(tiled.Pack(files, name))) {
				t.Error("its JSON has another digest")
			}
		})
	}
}

func TestParallaxIsTiledsFactor(t *testing.T) {
	files := os.DirFS("../testdata")
	scene := must(stageOf(sim.New(1), must(tiled.Read(files, "maps/all.tmx")), scenery.Config{Files: files}, view.XY(1, 1))).Scene()
	for it := range scene.Picture(1, scene.Camera) { // the sky's first tile has its centre at 0.75, 0.875, and a factor of 0.5 along x
		if it.At != view.XY(1.25, 0.875) || it.Image != "art/sky.png" {
			t.Errorf("%s is at %v", it.Image, it.At)
		}
		return
	}
	t.Error("nothing is drawn")
}

func TestImagesAreFoundAmongTheViewsFiles(t *testing.T) {
	level := must(tiled.Read(os.DirFS("../testdata"), "maps/all.tmx"))
	for _, c := range []struct{ skies, folder, want string }{
		{"data/art/sky.png old/sky.png", "", "data/art/sky.png"},
		{"a/art/sky.png b/art/sky.png", "b/maps", "b/art/sky.png"},
		{"a/art/sky.png b/art/sky.png", "", `could be "a/art/sky.png" or "b/art/sky.png"`},
		{"art/night.png", "", `"../art/sky.png" is not among the view's files`},
	} {
		files := fstest.MapFS{"ground.png": {}, "tree.png": {}}
		for name := range strings.FieldsSeq(c.skies) {
			files[name] = &fstest.MapFile{}
		}
		stage, err := stageOf(sim.New(1), level, scenery.Config{Files: files, Folder: c.folder}, view.Point{})
		if err == nil && stage.Scene().Tiles[0].Tileset[1].Animation.At(0).Image != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("among %s: %v, want %s", c.skies, err, c.want)
		}
	}
}
