//go:build !js

package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/render"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/window/internal/gpu"
	"github.com/isotick/isotick/window/internal/sound"
)

const (
	defaultWidth, defaultHeight = 1280, 720
	// smallestPixel keeps text readable in a small window.
	smallestPixel          = 0.7
	slowestSpeed, topSpeed = 0.5, 8
)

// A Window plays one game's matches. It is an ebiten.Game, whose Update should be
// called once a frame; see ebiten.SyncWithFPS.
type Window struct {
	game   *isotick.Game
	config Config
	ctx    context.Context
	stop   context.CancelFunc

	match  *match
	failed error // the matches' errors so far
	last   time.Time
	speed  float64
	paused bool
	menu   bool
	quit   bool
	notice notices

	size      image.Point // of the screen, in its own pixels
	devices   devices
	painter   *gpu.Painter
	projector *render.Projector
	mixer     *sound.Mixer
	hearing   bool // the mixer has been given to the sound device
}

// Run plays a game in a window, until the player closes that or the context ends.
// Call it from the main goroutine, and only once in a process.
func Run(ctx context.Context, game *isotick.Game, config Config) error {
	w, err := New(ctx, game, config)
	if err != nil {
		return err
	}
	ebiten.SetWindowTitle(cmp.Or(config.Title, heading(game.Rules.Name)))
	ebiten.SetWindowSize(cmp.Or(max(config.Width, 0), defaultWidth), cmp.Or(max(config.Height, 0), defaultHeight))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(config.Fullscreen)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err = ebiten.RunGame(ownDrawing{w}); err != nil {
		err = fmt.Errorf("the window: %w", err)
	}
	return errors.Join(err, w.Close())
}

type ownDrawing struct{ *Window }

func (w ownDrawing) Draw(screen *ebiten.Image) {
	if w.config.Draw == nil {
		w.Window.Draw(screen)
	} else {
		w.config.Draw(w.Window, screen)
	}
}

// New begins or joins a match, for a program that calls ebiten.RunGame itself. Close
// the window after that.
func New(ctx context.Context, game *isotick.Game, config Config) (_ *Window, err error) {
	if game.View == nil {
		if config.Draw == nil {
			return nil, fmt.Errorf("%s has no View, so there is nothing to show; write one, or set Config.Draw", game.Rules.Name)
		}
		blank := *game
		blank.View, game = &view.View{New: func(sim.Reader, view.Viewpoint) func(*view.Frame) { return func(*view.Frame) {} }}, &blank
	}
	if len(config.Names) == 0 {
		config.Names = []string{""}
	}
	if config.Keyboards == nil {
		config.Keyboards = []map[string]string{secondKeyboard(game.Keys)}
	}
	w := &Window{game: game, config: config, speed: 1, size: image.Pt(defaultWidth, defaultHeight)}
	if w.painter, err = gpu.NewPainter(); err != nil {
		return nil, err
	}
	files := game.View.Files
	w.projector, w.mixer = render.NewProjector(w.painter, files), sound.NewMixer(files)
	w.ctx, w.stop = context.WithCancel(ctx)
	if w.match, err = w.begin(); err != nil {
		w.stop()
		return nil, err
	}
	return w, nil
}

func (w *Window) begin() (*match, error) {
	if w.config.Link != "" {
		return join(w.ctx, w.game, &w.config)
	}
	return start(w.game, &w.config)
}

// Close leaves the match and finishes its recording. It returns the errors that ended any match.
func (w *Window) Close() error {
	defer w.stop()
	w.end(false, nil)
	return w.failed
}

func (w *Window) end(finished bool, cause error) {
	if w.match.result != nil {
		return
	}
	result := w.match.end(finished, cause)
	w.failed, w.menu, w.paused = errors.Join(w.failed, result.Err), false, false
	if w.config.OnEnd != nil {
		w.config.OnEnd(result)
	}
}

// Scene returns the first player's latest scene. It is nil until an online match begins.
func (w *Window) Scene() *view.Scene { return w.match.people[0].scene }

// Blend returns how far this frame is from the tick before the scene's, at 0, to its own, at 1.
func (w *Window) Blend() float64 { return w.match.blend }

// Camera returns the first player's, which takes the world to the screen.
func (w *Window) Camera() *player.Camera { return &w.match.people[0].camera }

// State reads the state that is shown. There is none before an online match begins, or
// in an authoritative one. Ask in each frame, since a repair or a new match replaces it.
func (w *Window) State() (_ sim.Reader, ok bool) {
	if w.match.shown == nil {
		return sim.Reader{}, false
	}
	return w.match.shown.Reader(), true
}

// Layout gives the screen a pixel for each of the display's.
func (w *Window) Layout(outsideWidth, outsideHeight int) (width, height int) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	w.size = image.Pt(max(int(math.Ceil(float64(outsideWidth)*scale)), 1), max(int(math.Ceil(float64(outsideHeight)*scale)), 1))
	w.projector.LeastPixel = max(smallestPixel*scale, min(float64(w.size.X)/defaultWidth, float64(w.size.Y)/defaultHeight))
	return w.size.X, w.size.Y
}

// Update reads the devices, runs the ticks that are due, and plays their sounds. It
// returns ebiten.Termination once the player quits or the context ends.
func (w *Window) Update() error {
	now := time.Now()
	elapsed := now.Sub(cmp.Or(w.last, now))
	w.last = now
	w.control(w.devices.read(len(w.match.people), w.config.Keyboards), elapsed)
	if w.quit || w.ctx.Err() != nil {
		return ebiten.Termination
	}
	m := w.match
	if m.result != nil {
		m.frameCameras(w.size)
		return nil
	}
	if w.paused || w.menu || ebiten.IsWindowMinimized() {
		elapsed = 0
	}
	ended, err := m.update(time.Duration(float64(elapsed) * w.speed))
	m.frameCameras(w.size)
	w.tellNews()
	if ended || err != nil {
		w.end(err == nil, err)
	}
	return nil
}

// control gives each player's devices to their controls, or to the sheet that lies over the match.
func (w *Window) control(all []player.Devices, elapsed time.Duration) {
	m := w.match
	covered := w.menu || m.showsResult() || w.Scene() == nil
	for i, p := range m.people {
		devices, free := all[i], []string(nil)
		if covered {
			devices, free = player.Devices{Pointer: devices.Pointer, HasPointer: devices.HasPointer}, devices.Pressed
		}
		if p.scene != nil {
			if covered || !ebiten.IsFocused() {
				p.controls.Cancel()
			}
			unused, err := p.controls.Update(devices, p.scene, elapsed)
			w.notice.problem(errors.Join(err, m.send(p)))
			free = append(free, unused...)
		}
		for _, key := range free {
			w.obey(key, covered)
		}
	}
}

// obey acts on one of the window's own keys.
func (w *Window) obey(key string, covered bool) {
	switch local := w.match.conn == nil && w.match.result == nil; {
	case key == "Escape" || key == "KeyH" || key == "PadBack":
		w.menu = !w.menu
	case key == "KeyM" && w.config.Mute:
		w.config.Mute = false
		w.notice.news("The sound is on")
	case key == "KeyM":
		w.config.Mute = true
		w.notice.news("The sound is off")
	case key == "F11":
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	case covered && key == "KeyQ":
		w.quit = true
	case covered && (key == "Enter" || key == "PadStart"):
		if w.menu {
			w.menu = false
		} else if w.match.result != nil {
			w.playAgain()
		}
	case local && (key == "KeyP" || key == "PadStart"):
		w.paused = !w.paused
	case local && (key == "BracketLeft" || key == "BracketRight"):
		w.speed = min(max(w.speed*map[string]float64{"BracketLeft": 0.5, "BracketRight": 2}[key], slowestSpeed), topSpeed)
		w.notice.news(fmt.Sprintf("Speed %v×", w.speed))
	}
}

func (w *Window) playAgain() {
	if conn := w.match.conn; conn != nil {
		ctx, cancel := context.WithTimeout(w.ctx, lobbyPatience)
		defer cancel()
		link, err := conn.Rematch(ctx)
		if w.notice.problem(err); err != nil {
			return
		}
		w.config.Link, w.config.Dial.Token = link, conn.Token()
	}
	next, err := w.begin()
	if w.notice.problem(err); err == nil {
		w.match, w.speed = next, 1
	}
}

// tellNews plays the frame's sounds, and shows why commands were refused.
func (w *Window) tellNews() {
	for _, text := range w.match.news() {
		w.notice.news(text)
	}
	scene, camera := w.Scene(), w.Camera()
	if scene == nil || w.config.Mute {
		return
	}
	for _, s := range scene.Sounds {
		var from view.Point
		if at := camera.ToScreen(s.At); s.At != (view.Point{}) {
			from = view.XY(2*at.X/camera.Screen.X-1, 2*at.Y/camera.Screen.Y-1)
		}
		if w.notice.problem(w.mixer.Play(s, from)); !w.hearing {
			w.hearing = true
			go func() {
				if err := w.mixer.Serve(w.ctx); err != nil {
					w.notice.problem(fmt.Errorf("there is no sound: %w", err))
				}
			}()
		}
	}
}

// Draw draws the view, and the window's own messages over it.
func (w *Window) Draw(screen *ebiten.Image) {
	w.DrawView(screen)
	w.DrawMessages(screen)
}

// DrawView is the first half of Draw: each player's scene, and the box that they drag.
func (w *Window) DrawView(screen *ebiten.Image) {
	defer w.painter.End()
	screen.Clear()
	for i, pane := range w.match.panes(screen.Bounds()) {
		p := w.match.people[i]
		if w.painter.Begin(screen.SubImage(pane).(*ebiten.Image)); p.scene == nil {
			w.painter.Clear(backdropColor)
			continue
		}
		w.notice.problem(w.projector.Draw(p.scene, w.match.blend, p.camera.Shown()))
		if box, ok := p.controls.Box(); ok {
			w.show(view.Item{
				Shape: view.Rect, At: box.Min.Add(box.Max).Scale(0.5), Size: box.Max.Sub(box.Min),
				Fill: 0xffffff26, Stroke: 0xffffffe0, Width: 1.5 * w.projector.Pixel() / p.camera.Scale(),
			})
		}
	}
}
