//go:build !js

package web_test

import (
	"testing"

	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// Chromium has no limit as low as that of Safari on iOS, so the test gives it that one:
// a canvas of more than 4096² pixels takes no paint.
const iOSCanvas = `{
	const put = CanvasRenderingContext2D.prototype.putImageData;
	CanvasRenderingContext2D.prototype.putImageData = function (...args) {
		if (this.canvas.width * this.canvas.height <= 4096 ** 2) put.apply(this, args);
	};
	0;
}`

func TestALayerLargerThanACanvasIsDrawnWithoutSeams(t *testing.T) {
	t.Parallel()
	const side, corner = 4104, 4096 // the corner is where four canvases meet
	game := plainGame()
	game.View = &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		tiles := view.NewTiles(side, side)
		tiles.Palette = []view.Color{0x00ff00ff, 0xff0000ff}
		return func(f *view.Frame) {
			for i := 0; i < 16 && r.Tick() > 0; i++ {
				tiles.Set((corner-2+i/4)*side+corner-2+i%4, 1)
			}
			f.Camera, f.Background = view.Camera{Center: view.XY(corner+0.137, corner+0.291), Size: view.XY(13, 13)}, 0x0000ffff
			f.ShowTiles(tiles)
		}
	}}
	p, _ := play(t, game, nil)
	p.Run(iOSCanvas)
	p.Click("#play")
	const filled = `((color) => {
		const {camera, renderer} = app.match, {x, y} = camera.toScreen({x: %d, y: %[1]d}), reach = Math.floor(1.9 * camera.zoom);
		return renderer.context.getImageData(x - reach, y - reach, 2 * reach, 2 * reach).data.every((value, i) => value === color[i %% 4]);
	})(%s)`
	p.Wait(filled, corner, "[0, 255, 0, 255]")
	step(p, 1)
	p.Wait(filled, corner, "[255, 0, 0, 255]")
}

func TestALayerThatIsPaintedInPartsEqualsOnePaintedAfresh(t *testing.T) {
	t.Parallel()
	p, _ := play(t, plainGame(), nil)
	wrong := browsertest.Eval[int](p, `import("isotick/tiles.js").then(({TilePicture}) => {
		let seed = 1;
		const random = (n) => (seed = seed * 48271 % 2147483647) % n, [width, height] = [131, 70];
		const tiles = {width, height, cells: new Uint16Array(width * height), changed: null,
			palette: Uint32Array.of(0x000000ff, 0xff0000ff, 0x00ff00ff), edges: Uint32Array.of(0x0000ffff, 0xffff00ff)};
		const pixels = (picture, layer) => {
			const context = new OffscreenCanvas(width, height).getContext("2d");
			picture.update(layer), picture.draw(context, 0, 0, 1);
			return context.getImageData(0, 0, width, height).data.join();
		};
		const kept = new TilePicture();
		for (let round = 0; round < 80; round++) {
			for (let n = random(8); n > 0; n--) { // often on the border of a patch
				const i = Math.min(32 * random(3) + random(3) + 30, height - 1) * width + (32 * random(5) + random(3) + width - 1) % width;
				tiles.cells[i] = random(3), tiles.changed?.push(i);
			}
			if (random(2)) [tiles.cells, tiles.changed] = [tiles.cells.slice(), null];
			if (random(12) === 0) tiles.palette = Uint32Array.of(255 + 256 * random(256), 0xff0000ff, 0x00ff00ff);
			if (pixels(kept, tiles) !== pixels(new TilePicture(), {...tiles, changed: null})) return round;
		}
		return -1;
	})`)
	if wrong >= 0 {
		t.Errorf("they differ in round %d", wrong)
	}
}
