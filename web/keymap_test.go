//go:build !js

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/tests/browsertest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// army shows in its HUD what it was last told: the input, and the commands of the latest tick.
func army() *isotick.Game {
	type walk struct{ X, Y int8 }
	type order struct{ What, X0, Y0, X1, Y1 int32 }
	const orders sim.EventKey[order] = "order"
	const walks sim.EventKey[walk] = "walk"
	setUp := func(s *sim.Simulation, _ sim.Config) error {
		s.SetSeats(1)
		ordered, walked, inputs := orders.Register(s), walks.Register(s), sim.RegisterInputs[walk](s)
		sim.RegisterCommand(s, sim.CommandKind[order]{Name: "order", Apply: func(step *sim.Step, _ sim.Seat, o order) { ordered.Emit(step, o) }})
		s.AddSystem(sim.Func("walk", 0, func(step *sim.Step) { walked.Emit(step, inputs.Of(1)) }))
		return nil
	}
	newView := func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		ordered, walked := orders.In(r), walks.In(r)
		return func(f *view.Frame) {
			f.Camera = view.Camera{Center: view.XY(8, 8), Size: view.XY(16, 16)}
			for w := range walked {
				f.HUD("", w)
			}
			for o := range ordered {
				f.HUD("", o)
			}
		}
	}
	bind := func(what int, key string, box view.Box) view.Command {
		return view.Command{Label: "Order " + key, Kind: "order", Fields: map[string]any{"what": what}, Keys: []string{key}, Box: box}
	}
	box := view.Box{Left: "x0", Top: "y0", Right: "x1", Bottom: "y1"}
	return &isotick.Game{Rules: &sim.Rules{Name: "army", Setup: setUp}, View: &view.View{New: newView}, Keys: view.KeyMap{
		Sticks: []view.Stick{{Label: "Walk", X: "x", Y: "y"}},
		Commands: []view.Command{
			bind(1, "MouseLeft", box), bind(2, "Shift+MouseLeft", box), bind(3, "Digit1", view.Box{}), bind(4, "Ctrl+Digit1", view.Box{}), bind(5, "KeyZ", view.Box{}),
		},
	}}
}

func TestBoxesModifiersLayoutsAndOddGamepads(t *testing.T) {
	t.Parallel()
	p, _ := play(t, army(), nil)
	p.Click("#play")
	p.Wait("app.match.frames > 0")
	expect := func(what, want string) {
		t.Helper()
		step(p, 1)
		if got := browsertest.Eval[string](p, `app.match.scene.hud.map((line) => line.text).join("")`); got != want {
			t.Errorf("%s gave %s, want %s", what, got, want)
		}
	}
	key := func(event input.DispatchKeyEventType, code, typed string, modifiers chromedp.Modifier) {
		_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code, Key: typed, Modifiers: int64(modifiers)})
		must(t, err)
	}
	press := func(code, typed string, modifiers chromedp.Modifier) {
		key("keyDown", code, typed, modifiers)
		key("keyUp", code, typed, modifiers)
	}
	drag := func(from, to browsertest.Point, modifiers chromedp.Modifier) {
		for i, event := range []input.DispatchMouseEventType{"mousePressed", "mouseMoved", "mouseReleased"} {
			at := []browsertest.Point{from, to, to}[i]
			p.Do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonType("left"), chromedp.ClickCount(1), chromedp.ButtonModifiers(modifiers)))
		}
	}

	drag(onScreen(p, 9, 3), onScreen(p, 2, 7), 0)
	p.ClickAt(onScreen(p, 5, 6), "left")
	drag(onScreen(p, 1, 2), onScreen(p, 3, 4), chromedp.ModifierShift)
	expect("two boxes and a click", "{0 0}{1 2 3 9 7}{1 5 6 5 6}{2 1 2 3 4}")

	// On AZERTY, the key of 1 types "&". Ctrl goes up first here, and a Mac never tells that the digit went up.
	key("keyDown", "ControlLeft", "Control", chromedp.ModifierCtrl)
	key("keyDown", "Digit1", "&", chromedp.ModifierCtrl)
	key("keyUp", "ControlLeft", "Control", 0)
	key("keyUp", "Digit1", "&", 0)
	press("Digit1", "&", 0)
	key("keyDown", "MetaLeft", "Meta", chromedp.ModifierMeta)
	key("keyDown", "Digit1", "&", chromedp.ModifierMeta)
	key("keyUp", "MetaLeft", "Meta", 0)
	press("Digit1", "1", chromedp.ModifierShift)
	expect("the digit with and without modifiers", "{0 0}{4 0 0 0 0}{3 0 0 0 0}{4 0 0 0 0}{3 0 0 0 0}")

	key("keyDown", "KeyW", "z", 0)
	expect("AZERTY's Z", "{0 -1}")
	key("keyUp", "KeyW", "z", 0)
	press("KeyZ", "w", 0)
	expect("AZERTY's W", "{0 0}{5 0 0 0 0}")
	// The hint fades after some seconds, and then has no visible text.
	if help := browsertest.Eval[string](p, `document.querySelector(".hint").textContent`); !strings.Contains(help, "Z Q S D") {
		t.Errorf("on AZERTY the help says %q", help)
	}
	press("KeyM", ",", 0)
	press("Semicolon", "m", 0)
	p.Wait("app.speaker.muted")

	// A German keyboard has + where a US one has ], and its ] needs AltGr, or Option on a Mac.
	press("BracketRight", "+", 0)
	p.Wait("app.match.camera.magnification > 1 && app.match.pace.speed === 1")
	press("Slash", "-", 0)
	press("Digit6", "]", chromedp.ModifierAlt)
	p.Wait("Math.abs(app.match.camera.magnification - 1) < 1e-9 && app.match.pace.speed === 2")

	// A browser has no way to plug a gamepad in. This one has a trigger that rests at -1 on its second axis.
	p.Run(`window.pad = {connected: true, mapping: "", axes: [0, -1, -1, -1], buttons: []}; navigator.getGamepads = () => [pad]`)
	expect("an unknown gamepad at rest", "{0 0}")
	p.Run("pad.axes = [0, 0, -1, -1]")
	step(p, 1)
	p.Run("pad.axes = [1, 0, -1, -1]")
	expect("its stick", "{1 0}")
	p.Run("pad.connected = false")
	expect("unplugging it", "{0 0}")
	p.Wait("Math.abs(app.match.camera.magnification - 1) < 1e-9")

	p.Phone()
	p.Wait("app.match.camera.width < 500")
	p.Touch("touchStart", onScreen(p, 14, 9))
	p.Touch("touchMove", onScreen(p, 10, 4))
	p.Touch("touchEnd")
	expect("a finger's box", "{0 0}{1 10 4 14 9}")
}
