//go:build !js

package web_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/web"
	"github.com/isotick/isotick/web/internal/host"
)

// A folder holds the replays of a test's matches.
type folder string

func (f folder) only(t *testing.T) string {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(string(f), "[^.]*")) // a server keeps its journals in a hidden folder
	if len(names) != 1 {
		t.Fatalf("the recordings are %q", names)
	}
	return names[0]
}

// play opens a game's start screen, with a native host behind it. Time stands
// in its matches until the test steps them, so a busy machine changes nothing.
func play(t *testing.T, game *isotick.Game, options sim.Options) (*browsertest.Page, folder) {
	t.Helper()
	browsertest.Need(t)
	games, replays := []*isotick.Game{game}, t.TempDir()
	local, err := web.Site{Games: games, Seed: "1", Options: options}.Local()
	must(t, err)
	local.AddFeature(stepping)
	local.Record = func(game string) (io.WriteCloser, string, error) {
		file, err := os.CreateTemp(replays, game)
		return file, "replays/" + game + ".isr", err
	}
	p := browsertest.Open(t, browsertest.ServeLocal(t, local))
	p.Find("#play")
	return p, folder(replays)
}

// A standing driver lets no time pass.
type standing struct{ *host.Local }

func (s standing) Update(time.Duration) (sim.Frame, error) { return s.Local.Update(0) }

func stepping(h *host.Host) {
	host.Handle(h, "start", func(setup host.Setup) (any, error) {
		if err := h.Start(setup); err != nil {
			return nil, err
		}
		h.Match().Driver = standing{h.Match().Driver.(*host.Local)}
		return nil, nil
	})
	host.Handle(h, "finish", func(struct{}) (_ any, err error) { // lets the autopilot play to the end
		local := h.Local()
		local.Provider, h.Match().Stage.Skimming = local.Game.Autopilots(local.Sim), true
		for err == nil && !local.Sim.Over() {
			_, err = local.Step()
		}
		return nil, err
	})
	host.Handle(h, "step", func(ticks int) (_ any, err error) {
		for i := 0; i < ticks && err == nil; i++ {
			_, err = h.Match().Driver.(standing).Step()
		}
		return h.Match().Sim.Tick(), err
	})
}

// step runs some ticks with what the player has done so far, and waits until they are drawn.
func step(p *browsertest.Page, ticks int) {
	const frame = "await new Promise(requestAnimationFrame)"
	p.Run(fmt.Sprintf(`(async () => {
		%s;
		const tick = await app.link.ask("step", %d);
		do %[1]s; while (app.match.scene.tick < tick);
	})()`, frame, ticks))
}

// shoot saves a screen at both widths, if screenshots are wanted.
func shoot(p *browsertest.Page, name string) {
	if os.Getenv("ISOTICK_SCREENSHOTS") == "" {
		return
	}
	const settle = "new Promise((done) => setTimeout(done, 600))"
	p.Run(settle)
	p.Screenshot(name)
	p.Phone()
	p.Run(settle)
	p.Screenshot(name + "-phone")
	p.Do(chromedp.EmulateViewport(1280, 720))
	p.Run(settle)
}

func verifyNatively(t *testing.T, game *isotick.Game, file, hash string) {
	t.Helper()
	reader := readReplay(t, file)
	player, err := replay.NewPlayer(reader, game.Reopen)
	must(t, err)
	must(t, player.Verify())
	if got := player.Sim.Hash().String(); got != hash || reader.Claims() == nil || player.Sim.Tick() == 0 {
		t.Errorf("the replay ends at tick %d with %s and claims %v; the page showed %s", player.Sim.Tick(), got, reader.Claims(), hash)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readReplay(t *testing.T, file string) *replay.Reader {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	reader, err := replay.NewReader(bytes.NewReader(data))
	must(t, err)
	return reader
}

func ticksOf(t *testing.T, file string) (ticks []sim.ResolvedTick) {
	t.Helper()
	for reader := readReplay(t, file); ; {
		tick, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return ticks
		}
		must(t, err)
		var kept sim.ResolvedTick
		for _, in := range tick.Inputs {
			kept.Inputs = append(kept.Inputs, sim.Input{Data: bytes.Clone(in.Data)})
		}
		for _, c := range tick.Commands {
			kept.Commands = append(kept.Commands, sim.Command{Data: bytes.Clone(c.Data)})
		}
		ticks = append(ticks, kept)
	}
}

// twoIslands writes a small map for Frontier, and returns its folder. Their middles
// are at (70, 60) and (190, 60).
func twoIslands(t *testing.T) string {
	t.Helper()
	folder, drawing := t.TempDir(), image.NewNRGBA(image.Rect(0, 0, 260, 120))
	for _, x := range []int{70, 190} {
		draw.Draw(drawing, image.Rect(x-45, 20, x+45, 100), image.NewUniform(color.NRGBA{B: 140, A: 255}), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, drawing))
	must(t, os.WriteFile(filepath.Join(folder, "image.png"), file.Bytes(), 0o666))
	must(t, os.WriteFile(filepath.Join(folder, "info.json"), []byte(`{"name": "Two islands", "nations": []}`), 0o666))
	return folder
}

// onScreen returns where the middle of a cell of the world is.
func onScreen(p *browsertest.Page, x, y float64) browsertest.Point {
	return browsertest.Eval[browsertest.Point](p, fmt.Sprintf("app.match.camera.toScreen({x: %v, y: %v})", x+0.5, y+0.5))
}
