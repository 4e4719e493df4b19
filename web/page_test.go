//go:build !js

package web_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/internal/tests/testgames"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// gallery shows every shape, space and kind of movement, on tiles that change.
func gallery(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
	tiles := view.NewTiles(testgames.Side, testgames.Side)
	tiles.Palette, tiles.Edges = []view.Color{0x203040ff, 0xc04040ff, 0x40c04080}, []view.Color{0, 0xffff00ff}
	corners := []view.Point{{X: -1, Y: -1}, {X: 2}, {Y: 1}}
	path := view.NewPath(view.Waypoint{At: view.XY(5, 14)}, view.Waypoint{At: view.XY(13, 10), Tick: 40})
	return func(f *view.Frame) {
		tick := int(r.Tick())
		tiles.Set(17+tick%3+tick/3%12*testgames.Side, uint16(1+tick/12%2))
		tiles.Palette[0] = 0x203040ff + view.Color(tick/10%4)<<28
		f.Camera = view.Camera{Center: view.XY(8, 8), Size: view.XY(16, 16)}
		f.ShowTiles(tiles)
		f.Show(
			view.Item{At: view.XY(6+float64(tick)/10, 3), Radius: 1.5, Fill: 0xff8800ff, Stroke: 0xffffffff, Width: 0.3},
			view.Item{Shape: view.Rect, At: view.XY(12, 8), Size: view.XY(5, 2), Angle: 0.5, Radius: 0.5, Fill: 0x3080ffc0},
			view.Item{Shape: view.Polygon, Points: corners, Fill: 0xff40ffff, Path: path},
			view.Item{Shape: view.Line, At: view.XY(7, 8), Points: corners, Angle: 2, Stroke: 0x80ffffff, Width: 0.4},
			view.Item{Shape: view.Glow, Space: view.Marker, At: view.XY(14, 14), Radius: 70, Fill: 0xffffffff},
			view.Item{Shape: view.Rect, Space: view.BottomLeft, At: view.XY(100, -60), Size: view.XY(120, 80), Fill: 0x00ff00ff},
		)
		f.Verdict("<i>Nobody</i> wins", false)
		if tick == 5 {
			f.Begin(view.Effect{Item: view.Item{At: view.XY(18, 4), Radius: 1, Fill: 0xffffffff}, Life: 1e9, Fade: 1e9, Growth: 1, Drift: view.XY(0, 6)})
		}
	}
}

// plainGame has a view and a key map, and no JavaScript.
func plainGame() *isotick.Game {
	game := testgames.Orchard(testgames.Edition{})
	game.View = &view.View{New: gallery}
	game.Keys = view.KeyMap{
		Sticks:  []view.Stick{{Label: "Walk", X: "move_x", Y: "move_y", Reach: 1000}},
		Aim:     &view.Aim{Label: "Point", X: "aim_x", Y: "aim_y"},
		Buttons: []view.Button{{Label: "Pick", Field: "fire", Keys: []string{"Space"}}},
		Commands: []view.Command{
			{Label: "Plant a tree", Kind: "plant", X: "x", Y: "y", Keys: []string{"MouseLeft"}},
			{Label: "Plant in the top row", Kind: "plant", X: "x", Keys: []string{"KeyT"}},
		},
	}
	return game
}

func TestAGameWithoutJavaScriptGetsAPage(t *testing.T) {
	t.Parallel()
	game := plainGame()
	p, replays := play(t, game, nil)
	if tips := p.Text(".tips"); !strings.Contains(tips, "Plant a tree") || !strings.Contains(tips, "W A S D") {
		t.Errorf("the help says %q", tips)
	}
	shoot(p, "plain-start")
	p.Click("summary")
	p.Type("[name=soil]", "page_test.go")
	p.Click("#play")
	p.Wait(`document.querySelector(".problem").innerText.includes("a page cannot load files")`)
	p.Type("[name=soil]", "loam")
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	for range 6 {
		step(p, 5)
	}
	comparePictures(t, canvasOf(t, p), referencePicture(t, game, 30))
	p.Run("for (const item of app.match.scene.items) item.generation = 1") // as if they were entities'
	const thingsAt = "app.match.renderer.itemsAt(app.match.scene, 1, app.match.camera.toScreen({x: %v, y: %v})).length"
	p.Wait(thingsAt+" === 1 && "+thingsAt+" === 0", 6.2, 9.8, 8.8, 8)   // on the line, and beside it
	p.Wait(thingsAt+" === 1 && "+thingsAt+" === 0", 13.5, 9, 12.9, 6.2) // the same for the rectangle

	from := onScreen(p, 8, 8)
	p.Press("Equal")
	p.Mouse("mousePressed", from, "left")
	p.Mouse("mouseMoved", browsertest.Point{X: from.X - 63, Y: from.Y}, "left")
	p.Mouse("mouseReleased", browsertest.Point{X: from.X - 63, Y: from.Y}, "left")
	p.Wait("Math.abs(app.match.camera.pan.x - 1) < 0.01") // a cell has 45 pixels, times 1.4
	p.ClickAt(onScreen(p, 3, 9), "left")
	p.ClickAt(onScreen(p, 17, 9), "left")
	p.Press("Space")
	step(p, 2)
	p.Wait(`document.querySelector(".toasts").textContent.startsWith("Plant: ")`)
	shoot(p, "plain-play")
	p.Phone()
	p.Click(".touch-buttons :last-child")
	p.Find(".armed")
	p.ClickAt(onScreen(p, 7, 9), "left")
	step(p, 1)
	p.Press("KeyH")
	p.Click("#stop")
	p.Find("#download")
	shoot(p, "plain-results")
	if heading := p.Text("#results h1"); heading != "<i>Nobody</i> wins" {
		t.Errorf("the results are headed %q", heading)
	}

	ticks := ticksOf(t, replays.only(t))
	planted, pressed, released := ticks[30].Commands, ticks[30].Inputs[0].Data, ticks[31].Inputs[0].Data
	if len(planted) != 2 || !bytes.Equal(planted[0].Data, []byte{3, 0, 0, 0, 9, 0, 0, 0}) {
		t.Errorf("two clicks and a drag made the commands %v", planted)
	}
	if placed := ticks[32].Commands; len(placed) != 1 || !bytes.Equal(placed[0].Data, []byte{7, 0, 0, 0, 0, 0, 0, 0}) {
		t.Errorf("a touch button and a tap made the commands %v", placed)
	}
	if !bytes.Equal(pressed, []byte{0, 0, 0, 0, 17, 0, 9, 0, 1, 0}) || released[8] != 0 {
		t.Errorf("a press between two ticks made the inputs %v and %v", pressed, released)
	}
}

func canvasOf(t *testing.T, p *browsertest.Page) image.Image {
	t.Helper()
	data, _ := base64.StdEncoding.DecodeString(browsertest.Eval[string](p, `(() => {
		app.match.renderer.draw(app.match.scene, 1);
		return app.match.canvas.toDataURL().split(",")[1];
	})()`))
	picture, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return picture
}

func referencePicture(t *testing.T, game *isotick.Game, ticks int) image.Image {
	t.Helper()
	s, err := game.New(sim.Config{Seed: 1})
	must(t, err)
	stage, err := view.NewStage(game.View, s.Reader(), view.Viewpoint{Seat: 1})
	must(t, err)
	for range ticks {
		must(t, s.Advance(1))
		must(t, stage.Refresh())
	}
	renderer, err := render.New(1280, 720, game.View.Files)
	must(t, err)
	picture, err := renderer.Draw(stage.Scene(), 1)
	must(t, err)
	return picture
}

// comparePictures allows for edges, which each renderer smooths in its own way.
func comparePictures(t *testing.T, got, want image.Image) {
	t.Helper()
	differing, lit := 0, 0
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			r, g, b, _ := got.At(x, y).RGBA()
			wantR, wantG, wantB, _ := want.At(x, y).RGBA()
			if apart := func(a, b uint32) bool { return max(a, b)-min(a, b) > 12<<8 }; apart(r, wantR) || apart(g, wantG) || apart(b, wantB) {
				differing++
			}
			lit += int(min(wantR+wantG+wantB, 1))
		}
	}
	if t.Logf("%d of %d lit pixels differ", differing, lit); differing > lit/200 || lit < 720*720 {
		t.Error("the page and the reference renderer draw different pictures")
	}
}
