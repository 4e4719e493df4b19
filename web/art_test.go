//go:build !js

package web_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// patchwork is a sheet of four pictures, in which no two pixels are alike.
func patchwork(t *testing.T) fstest.MapFS {
	sheet := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range 64 {
		sheet.SetNRGBA(i%8, i/8, color.NRGBA{uint8(30 + i%8*30), uint8(30 + i/8*30), uint8(i * 97), 255})
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, sheet))
	return fstest.MapFS{"sheet.png": {Data: file.Bytes()}}
}

// studio shows every kind of art, to a camera that follows a runner into a corner and shakes there.
func studio(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	sheet := view.Sheet{Image: "sheet.png", Width: 4, Height: 4, Columns: 2}
	cycle := sheet.Animation(70*time.Millisecond, 0, 1, 2, 3)
	trimmed := view.NewAnimation(view.Cel{Image: sheet.Image, Region: view.Region{X: 1, Width: 2, Height: 3}, Size: view.XY(4, 4), Offset: view.XY(2, 0)})
	sky, ground := view.NewTiles(2, 1), view.NewTiles(20, 1)
	sky.Tileset, sky.CellSize, sky.Parallax = sheet.Tileset(4), 8, view.XY(0.5, 0.75)
	sky.Layer, sky.Tiling = -1, view.Tiling{CellHeight: 12, Tint: 0x80c0ffff, RepeatX: true, RepeatY: true}
	sky.Set(0, 1)
	sky.Set(1, 4)
	ground.CellSize, ground.Origin = 4, view.XY(0, 36)
	for i := range 20 {
		ground.Tileset = append(ground.Tileset, view.Tile{Animation: cycle, Flip: view.Flip(i % 8), Size: view.XY(4, 8), Offset: view.XY(0, -2)})
		ground.Set(i, uint16(i))
	}
	return func(f *view.Frame) {
		runner := view.XY(max(60-2*float64(r.Tick()), 4), 28)
		f.PixelArt, f.Camera.Size, f.Camera.Bounds = true, view.XY(64, 36), view.Area{Max: view.XY(200, 40)}
		if f.Follow(runner, time.Second/4); r.Tick() == 28 {
			f.Shake(1, time.Second)
		}
		f.ShowTiles(sky, ground)
		f.Show(view.Item{Shape: view.Sprite, At: runner, Animation: cycle, Flip: view.FlipX})
		for i := range 8 {
			at := view.XY(4+8*float64(i), 12)
			f.Show(view.Item{Shape: view.Sprite, At: at, Size: view.XY(8, 8), Animation: trimmed, Flip: view.Flip(i)},
				view.Item{Shape: view.Sprite, At: at, Image: sheet.Image, Region: sheet.Region(i % 4), Flip: view.Flip(i), Parallax: view.XY(0, 0.5)})
		}
	}
}

func TestThePageDrawsArtAsTheRendererDoes(t *testing.T) {
	t.Parallel()
	game := testgames.Orchard(testgames.Edition{})
	game.View = &view.View{New: studio, Files: patchwork(t)}
	p, _ := play(t, game, nil)
	p.Click("#play")
	p.Wait(`app.match.frames > 0 && app.match.renderer.sprites.picture({image: "sheet.png"}, 0xffffff)`)
	for _, tick := range []int{15, 30} {
		step(p, 15)
		p.Run("app.match.pace.paused = true") // for a blend of 1
		comparePictures(t, canvasOf(t, p), referencePicture(t, game, tick))
	}
	p.Do(chromedp.EmulateViewport(390, 720))
	p.Wait(`app.match.camera.width === 390 && (({x, y}) => x > 10 && x < 40 && y > 0 && y < 720)(app.match.camera.toScreen({x: 4, y: 28}))`)

	// Turned for an upright screen, it is the same picture.
	p.Do(chromedp.EmulateViewport(720, 1280))
	for side, turn := range map[string]string{"left": "0, -1, 1, 0, 0, 720", "right": "0, 1, -1, 0, 1280, 0"} {
		p.Wait("app.match.camera.width === 720")
		p.Run(fmt.Sprintf(`{
			const {camera, renderer, scene, canvas} = app.match;
			camera.upward = %q;
			renderer.draw(scene, 1);
			const back = Object.assign(document.createElement("canvas"), {width: 1280, height: 720}), context = back.getContext("2d");
			context.setTransform(%s);
			context.drawImage(canvas, 0, 0);
			canvas.toDataURL = () => back.toDataURL();
		}`, side, turn))
		comparePictures(t, canvasOf(t, p), referencePicture(t, game, 30))
	}
}
