//go:build linux

package window

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/games/frontier"
	"github.com/isotick/isotick/games/horde"
	"github.com/isotick/isotick/games/kickoff"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const frameWidth, frameHeight = 960, 540

// gallery shows every kind of thing that a view can.
var gallery = &isotick.Game{
	Rules: &sim.Rules{Name: "gallery", Setup: func(*sim.Simulation, sim.Config) error { return nil }},
	View:  &view.View{Files: fstest.MapFS{"sheet.png": {Data: sheetFile()}}, New: newGallery},
}

func sheetFile() []byte {
	sheet := image.NewNRGBA(image.Rect(0, 0, 64, 32))
	for i := range 64 * 32 {
		x, y := i%64, i/64
		sheet.SetNRGBA(x, y, color.NRGBA{uint8(x / 8 * 36), uint8(y / 4 * 36), uint8(x / 32 * 255), uint8(255 - (x/16+y/16)%2*100)})
	}
	var file bytes.Buffer
	_ = png.Encode(&file, sheet) // a buffer takes all
	return file.Bytes()
}

func newGallery(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	sheet := view.Sheet{Image: "sheet.png", Width: 32, Height: 32}
	large, small, floor := view.NewTiles(20, 6), view.NewTiles(1300, 150), view.NewTiles(4, 2)
	large.Origin, large.CellSize, large.Edges = view.XY(1.1, 40.2), 1.9, []view.Color{2: 0xffffffff}
	small.Origin, small.CellSize = view.XY(42, 44), 0.04
	large.Palette = []view.Color{0x406080ff, 0xff800080, 0x20c040ff}
	small.Palette = large.Palette
	floor.Origin, floor.CellSize, floor.Tileset, floor.Parallax = view.XY(65, 28), 5, sheet.Tileset(2), view.XY(0.1, 0)
	walk := sheet.Animation(100*time.Millisecond, 0, 1)
	star := []view.Point{{X: 0, Y: -5}, {X: 1.3, Y: -1.5}, {X: 5, Y: -1.5}, {X: 2, Y: 1}, {X: 3, Y: 4.5}, {X: 0, Y: 2.3}, {X: -3, Y: 4.5}, {X: -2, Y: 1}, {X: -5, Y: -1.5}, {X: -1.3, Y: -1.5}}
	hook := []view.Point{{X: -4, Y: -4}, {X: 4, Y: -4}, {X: 4, Y: -2}, {X: -2, Y: -2}, {X: -2, Y: 2}, {X: 4, Y: 2}, {X: 4, Y: 4}, {X: -4, Y: 4}}
	return func(f *view.Frame) {
		tick := int(r.Tick())
		f.Camera, f.Background, f.PixelArt = view.Camera{Center: view.XY(48, 27), Size: view.XY(96, 54)}, 0x182030ff, r.Seed() == 2
		f.HUD("Tick", tick)
		for i := range 20 * 6 {
			large.Set(i, uint16((i%20/4+i/60+min(tick, i)/7)%3))
		}
		for i := range 1300 * 10 {
			small.Set(tick%15*13000+i, uint16((i%1300/50+tick)%3))
		}
		for i := range 8 {
			floor.Set(i, uint16(i%3))
		}
		f.ShowTiles(large, small, floor)
		for i, it := range []view.Item{
			{Radius: 4, Fill: 0xff8800ff, Stroke: 0xffffff80, Width: 0.6},
			{Radius: 0.03, Fill: 0xffffffff},
			{Shape: view.Rect, Size: view.XY(8, 5), Radius: 1.5, Angle: 0.4, Fill: 0x4080ffc0, Stroke: 0xffff00ff, Width: 0.05},
			{Shape: view.Line, Points: star[:2], Stroke: 0xffffff90, Width: 1},
			{Shape: view.Line, Points: star, Stroke: 0x80ff8080, Width: 0.9},
			{Shape: view.Polygon, Points: star, Angle: 0.2, Fill: 0xffd040c0},
			{Shape: view.Polygon, Points: hook, Angle: 0.1, Fill: 0xff40d0c0, Stroke: 0xffffffff, Width: 0.2},
			{Shape: view.Glow, Radius: 5, Fill: 0xffe0a0ff},
			{Shape: view.Text, Text: "Größe ¾", Size: view.XY(9, 3), Bold: true, Fill: 0xffffffff, Stroke: 0xc02020ff, Width: 0.25},
			{Shape: view.Sprite, Image: "sheet.png", Size: view.XY(9, 6)},
			{Shape: view.Sprite, Image: "sheet.png", Size: view.XY(1.5, 0.8)},
			{Shape: view.Sprite, Image: "sheet.png", Region: sheet.Region(1), Size: view.XY(7, 7), Angle: 0.5, Fill: 0x80ff80c0},
			{Shape: view.Sprite, Animation: walk, Size: view.XY(8, 8), Flip: view.FlipX | view.FlipDiagonal},
			{Shape: view.Sprite, Image: "sheet.png", Size: view.XY(-8, 8)},
			{Space: view.Marker, Radius: 12, Fill: 0x40ffffff},
		} {
			it.At = view.XY(17.03+float64(i%7)*11, 7.26+float64(i/7)*12)
			f.Show(it)
		}
		f.Show(view.Item{Space: view.BottomRight, Shape: view.Text, At: view.XY(-20, -20), Align: view.AlignRight, Text: "In a corner", Size: view.XY(0, 20), Fill: 0xffffffff})
		f.Begin(view.Effect{Item: view.Item{At: view.XY(30, 32), Radius: 1, Fill: 0xff404060}, Life: time.Second / 4, Fade: time.Second / 5, Drift: view.XY(25, 0), Growth: 2})
	}
}

// The program "frames" lets the autopilot play some ticks in each frame, and saves the last frame.
func init() {
	programs["frames"] = func() {
		frames := 0
		Config{
			Record: func(string) (io.WriteCloser, error) { return os.Create("match.isr") },
			Draw: func(w *Window, screen *ebiten.Image) {
				w.paused = true
				for range 10 {
					if _, err := w.match.update(w.match.shown.Rate().Duration(1) + 1); err != nil {
						panic(err)
					}
				}
				w.match.blend = 1
				w.match.frameCameras(w.size)
				w.DrawView(screen)
				if frames++; frames == 8 {
					picture := image.NewRGBA(screen.Bounds())
					screen.ReadPixels(picture.Pix)
					var file bytes.Buffer
					if png.Encode(&file, picture) != nil || os.WriteFile("window.png", file.Bytes(), 0o666) != nil {
						panic("the frame was not saved")
					}
					w.quit = true
				}
			},
		}.Main(gallery, frontier.Game, horde.Game, kickoff.Game)
	}
}

func TestFramesAreThoseOfReplayRender(t *testing.T) {
	d := newDesktop(t)
	for _, args := range [][]string{{"gallery", "--seed=1"}, {"gallery", "--seed=2"}, {"horde", "--seed=3"}, {"kickoff", "--seed=4"}, {"frontier", "--seed=5"}} {
		d.open("frames", append(args, "--spectate", fmt.Sprint("--width=", frameWidth), fmt.Sprint("--height=", frameHeight))...).wait()
		d.start("frames", "replay", "render", "match.isr", "--out=render.png", "--tick=80", "--seat=0", fmt.Sprintf("--size=%dx%d", frameWidth, frameHeight)).wait()
		var pictures [2]image.Image
		for i, name := range []string{"window.png", "render.png"} {
			data, err := os.ReadFile(filepath.Join(d.folder, name))
			must(t, err)
			pictures[i], err = png.Decode(bytes.NewReader(data))
			must(t, err)
			if folder := os.Getenv("ISOTICK_SCREENSHOTS"); folder != "" {
				must(t, os.WriteFile(filepath.Join(folder, args[0]+args[1][len("--seed="):]+"-"+name), data, 0o666))
			}
		}
		// Edges may differ a little. A shape that is missing or misplaced spoils whole blocks.
		mean, worst, colors := compare(pictures[0], pictures[1])
		if t.Logf("%s: the mean difference is %.2f of 255, and that of the worst block %.1f", args, mean, worst); mean > 0.5 || worst > 10 || colors < 100 {
			t.Errorf("%s differs too much, or is empty with its %d colours", args, colors)
		}
	}
}

// compare returns the mean difference of two pictures, that of their worst block of 6 by 6
// pixels, and the number of colours in the first.
func compare(a, b image.Image) (mean, worst float64, colors int) {
	const side = 6
	blocks, seen := map[image.Point]float64{}, map[color.Color]bool{}
	for i := range frameWidth * frameHeight {
		at := image.Pt(i%frameWidth, i/frameWidth)
		p, q := color.RGBAModel.Convert(a.At(at.X, at.Y)).(color.RGBA), color.RGBAModel.Convert(b.At(at.X, at.Y)).(color.RGBA)
		apart := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
		difference := float64(max(apart(p.R, q.R), apart(p.G, q.G), apart(p.B, q.B)))
		blocks[at.Div(side)] += difference / (side * side)
		mean, worst, seen[p] = mean+difference/(frameWidth*frameHeight), max(worst, blocks[at.Div(side)]), true
	}
	return mean, worst, len(seen)
}
