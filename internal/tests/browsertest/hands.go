//go:build !js

package browsertest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A Point is a place on the screen, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Find waits until an element is enabled and uncovered, and returns its centre.
func (p *Page) Find(selector string) Point {
	p.t.Helper()
	p.Wait("%s", centreOf(selector))
	return Eval[Point](p, "found")
}

// centreOf returns a condition which, once it holds, leaves an element's centre in "found".
func centreOf(selector string) string {
	return fmt.Sprintf(`(() => {
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
		return !element.disabled && element.contains(document.elementFromPoint(x, y)) && (window.found = {x, y});
	})()`, selector)
}

// Click clicks on an element.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickAt(p.Find(selector), "left")
}

// ClickAt clicks the "left", "middle" or "right" button.
func (p *Page) ClickAt(at Point, button input.MouseButton) {
	p.t.Helper()
	p.MoveTo(at)
	p.Mouse("mousePressed", at, button)
	p.Mouse("mouseReleased", at, button)
}

// MoveTo moves the mouse.
func (p *Page) MoveTo(at Point) {
	p.t.Helper()
	p.Mouse("mouseMoved", at, "none")
}

// Mouse sends a "mousePressed", "mouseMoved" or "mouseReleased".
func (p *Page) Mouse(event input.DispatchMouseEventType, at Point, button input.MouseButton) {
	p.t.Helper()
	p.Do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonType(button), chromedp.ClickCount(1)))
}

// Touch sends a "touchStart", "touchMove" or "touchEnd", with all fingers that are then down.
func (p *Page) Touch(event input.DispatchTouchEventType, fingers ...Point) {
	p.t.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i + 1))})
	}
	_, err := chromedp.Call(p.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: event, TouchPoints: points})
	p.must("touch", err)
}

// A browser may take two taps within this distance and time for a double tap, which a sheet counts once.
const doubleTapReach, doubleTapTime = 100, 500 * time.Millisecond

// Tap taps an element with one finger, while some others stay down. It is never half of a double tap.
func (p *Page) Tap(selector string, others ...Point) {
	p.t.Helper()
	at := p.Find(selector)
	if len(others) == 0 && math.Hypot(at.X-p.tapped.X, at.Y-p.tapped.Y) < doubleTapReach {
		time.Sleep(doubleTapTime - time.Since(p.tappedAt))
		at = p.Find(selector)
	}
	defer func() { p.tapped, p.tappedAt = at, time.Now() }()
	p.Touch("touchStart", append(others[:len(others):len(others)], at)...)
	lifted := []*input.TouchPoint{{X: at.X, Y: at.Y, ID: new(float64(len(others) + 1))}}
	_, err := chromedp.Call(p.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: lifted})
	p.must("touch", err)
}

// PlugIn makes the page see some standard gamepads, in the array "pads". A browser has no way to plug one in.
func (p *Page) PlugIn(gamepads int) {
	p.t.Helper()
	p.Run(fmt.Sprintf(`window.pads = Array.from({length: %d}, (_, index) => ({
		index, id: "pad", connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false})),
	}));
	navigator.getGamepads = () => pads`, gamepads))
}

// PressPad presses buttons of the first gamepad in turn, such as "A" or "Down". Each stays
// down, and then up, until both the page's timers and its frames have seen that.
func (p *Page) PressPad(buttons ...string) {
	p.t.Helper()
	for _, name := range buttons {
		p.Run(fmt.Sprintf(`(async () => {
			for (const pressed of [false, true, false]) {
				pads[0].buttons[%d].pressed = pressed;
				await Promise.all([new Promise((done) => setTimeout(done, 40)), new Promise(requestAnimationFrame)]);
			}
		})()`, slices.Index(strings.Fields("A B X Y LB RB LT RT Back Start LS RS Up Down Left Right"), name)))
	}
}

// Type replaces the text of a field.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	for range 3 { // the field may move between finding it and the click
		if p.Click(selector); Eval[bool](p, fmt.Sprintf("document.activeElement.matches(%q)", selector)) {
			break
		}
	}
	p.Run("document.activeElement.select()")
	_, err := chromedp.Call(p.Context, input.InsertText, input.InsertTextParams{Text: text})
	p.must("typing", err)
}

// DoubleClick clicks twice on the place of an element, and lets the page act in between.
func (p *Page) DoubleClick(selector string, between func()) {
	p.t.Helper()
	at := p.Find(selector)
	p.ClickAt(at, "left")
	between()
	for _, event := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		p.Do(chromedp.MouseEvent(event, at.X, at.Y, chromedp.ButtonType("left"), chromedp.ClickCount(2)))
	}
}

// keyOf returns what a US keyboard sends for a code. A key with text also types it, or
// presses the button that has the focus.
func keyOf(code string) input.DispatchKeyEventParams {
	key := input.DispatchKeyEventParams{Code: code, Key: code}
	switch last := code[len(code)-1]; {
	case code == "Enter":
		key.Text, key.WindowsVirtualKeyCode = "\r", '\r'
	case code == "Space":
		key.Key, key.Text, key.WindowsVirtualKeyCode = " ", " ", ' '
	case strings.HasPrefix(code, "Key") || strings.HasPrefix(code, "Digit"):
		key.Text, key.WindowsVirtualKeyCode = strings.ToLower(string(last)), int64(last)
		key.Key = key.Text
	}
	return key
}

// Hold holds a key down, by its code such as "KeyW", until release is called.
func (p *Page) Hold(code string) (release func()) {
	p.t.Helper()
	key := keyOf(code)
	send := func(event input.DispatchKeyEventType) {
		key.Type = event
		_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, key)
		p.must(code, err)
	}
	send("keyDown")
	return func() { send("keyUp") }
}

// Repeat sends what a keyboard does while a key stays down.
func (p *Page) Repeat(code string) {
	p.t.Helper()
	key := keyOf(code)
	key.Type, key.AutoRepeat = "keyDown", new(true)
	_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, key)
	p.must(code, err)
}

// Press presses a key and lets it go.
func (p *Page) Press(code string) {
	p.t.Helper()
	p.Hold(code)()
}
