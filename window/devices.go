//go:build !js

package window

import (
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/view"
)

const deadZone = 0.2

var mouseButtons = [...]string{ebiten.MouseButtonLeft: "MouseLeft", ebiten.MouseButtonMiddle: "MouseMiddle", ebiten.MouseButtonRight: "MouseRight"}

// padButtons are in the order of the standard gamepad, which ebiten.StandardGamepadButton has too.
var padButtons = strings.Fields("PadA PadB PadX PadY PadLB PadRB PadLT PadRT PadBack PadStart PadLS PadRS PadUp PadDown PadLeft PadRight")

// keyName returns a key's name in a key map.
func keyName(key ebiten.Key) string {
	if name := key.String(); len(name) != 1 {
		return name
	}
	return "Key" + key.String()
}

// secondKeyboard gives a second player the arrows for the first stick, and the keys beside
// them for the buttons and then the commands, in the order of the key map.
func secondKeyboard(keys view.KeyMap) map[string]string {
	keyboard := map[string]string{}
	for i, arrow := range []string{"ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"} {
		if keyboard[arrow] = arrow; len(keys.Sticks) > 0 {
			if own := player.Cross(keys.Sticks[0])[i]; len(own) > 0 && !slices.Contains(own, arrow) {
				keyboard[arrow] = own[0]
			}
		}
	}
	spare := []string{"ShiftRight", "Slash", "Period", "Comma", "Quote", "Semicolon"}
	for _, tip := range tipsOf(view.KeyMap{Buttons: keys.Buttons, Commands: keys.Commands}) {
		if i := slices.IndexFunc(tip.keys, func(key string) bool { return !strings.Contains(key, "+") }); i >= 0 && len(spare) > 0 {
			keyboard[spare[0]], spare = tip.keys[i], spare[1:]
		}
	}
	return keyboard
}

// devices reads what is plugged in.
type devices struct {
	pads []ebiten.GamepadID // in the order in which they came
}

// read returns each player's devices. The first has the mouse, and all keys that no other has.
func (d *devices) read(players int, keyboards []map[string]string) []player.Devices {
	all := make([]player.Devices, players)
	owner := func(key ebiten.Key) (*player.Devices, string) {
		for i, keyboard := range keyboards[:min(len(keyboards), players-1)] {
			if name, ok := keyboard[keyName(key)]; ok {
				return &all[i+1], name
			}
		}
		return &all[0], keyName(key)
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		own, name := owner(key)
		own.Pressed = append(own.Pressed, name)
	}
	for _, key := range inpututil.AppendPressedKeys(nil) {
		own, name := owner(key)
		own.Down = append(own.Down, name)
	}
	first := &all[0]
	holds := func(names ...string) bool {
		return slices.ContainsFunc(slices.Concat(first.Down, first.Pressed), func(key string) bool { return slices.Contains(names, key) })
	}
	first.Ctrl, first.Alt, first.Shift = holds("ControlLeft", "ControlRight", "MetaLeft", "MetaRight"), holds("AltLeft"), holds("ShiftLeft", "ShiftRight")
	readMouse(first)
	connected := ebiten.AppendGamepadIDs(nil)
	d.pads = slices.DeleteFunc(d.pads, func(id ebiten.GamepadID) bool { return !slices.Contains(connected, id) })
	for _, id := range connected {
		if !slices.Contains(d.pads, id) && ebiten.IsStandardGamepadLayoutAvailable(id) {
			d.pads = append(d.pads, id)
		}
	}
	for i, id := range d.pads {
		readPad(&all[padOwner(i, len(d.pads), players)], id)
	}
	return all
}

// padOwner gives gamepads to the last players first, since the first ones have the keyboard.
func padOwner(pad, pads, players int) int { return (max(players-pads, 0) + pad) % players }

func readMouse(d *player.Devices) {
	d.Pointer, d.HasPointer = view.XY(ebiten.CursorPositionF()), true
	_, d.Wheel = ebiten.Wheel()
	for button, name := range mouseButtons {
		note(d, name, ebiten.IsMouseButtonPressed(ebiten.MouseButton(button)), inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(button)))
	}
}

func note(d *player.Devices, name string, down, pressed bool) {
	if down {
		d.Down = append(d.Down, name)
	}
	if pressed {
		d.Pressed = append(d.Pressed, name)
	}
}

func readPad(d *player.Devices, id ebiten.GamepadID) {
	for i, name := range padButtons {
		button := ebiten.StandardGamepadButton(i)
		note(d, name, ebiten.IsStandardGamepadButtonPressed(id, button), inpututil.IsStandardGamepadButtonJustPressed(id, button))
	}
	tilt := func(stick *view.Point, x, y ebiten.StandardGamepadAxis) {
		way := view.XY(ebiten.StandardGamepadAxisValue(id, x), ebiten.StandardGamepadAxisValue(id, y))
		if length := math.Hypot(way.X, way.Y); length > deadZone {
			*stick = way.Scale(1 / max(length, 1))
		}
	}
	tilt(&d.Left, ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
	tilt(&d.Right, ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
}
