package view

import (
	"slices"
	"strings"
)

// A KeyMap says how keys, mouse, touch and gamepad make a game's inputs and
// commands. The browser page obeys it, and makes its help from it.
//
// Fields are named as in a script, with dots for nested ones: "move.x". A key
// is a KeyboardEvent.code such as "KeyW" or "Space", one of "MouseLeft",
// "MouseMiddle" and "MouseRight", or a gamepad's "PadA", "PadB", "PadX",
// "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadUp", "PadDown", "PadLeft" or
// "PadRight". The label says what it does, such as "Move".
//
// A code names a place on the keyboard, whatever letter a layout puts there. A key of
// the keyboard or the mouse may follow "Ctrl+", "Alt+" and "Shift+", in that order:
// "Ctrl+Digit1", "Shift+MouseLeft". On a Mac, the Command key also counts as Ctrl.
type KeyMap struct {
	Sticks   []Stick
	Aim      *Aim
	Buttons  []Button
	Commands []Command
}

// A Stick sets two fields of the input to a direction, right and down. The
// first is also a gamepad's left stick, and a thumb on a touch screen.
type Stick struct {
	Label string
	X, Y  string  // either may be empty
	Reach float64 // the value at full tilt; zero means 1
	// With no keys at all, they are WASD and the arrows.
	Up, Left, Down, Right []string
}

// An Aim sets fields of the input from the mouse, a gamepad's right stick or a
// second thumb. That thumb also holds "MouseLeft".
type Aim struct {
	Label string
	X, Y  string  // get the place in the world
	Angle string  // gets the direction to that place, clockwise from the right
	Turn  float64 // the value of a whole turn; zero means radians
	// From is the kind of a [Record] whose key is the seat, and whose first two
	// numbers are where the direction starts. By default the camera's centre is.
	From string
}

// A Button sets a bool of the input while a key is down. A press lasts for one
// tick at least.
type Button struct {
	Label string
	Field string
	Keys  []string
}

// A Command is sent each time one of its keys goes down. A tap on a touch
// screen is "MouseLeft", and a long press "MouseRight". A command that a tap
// does not send also gets a button there; the next tap says where.
type Command struct {
	Label  string
	Kind   string
	Fields map[string]any // those that are always the same
	X, Y   string         // get the pointer's place in the world
	Keys   []string
	// Box, unless it is zero, makes this a selection. The player drags a box with one of
	// the keys down, and the command is sent when that key goes up.
	Box Box
}

// A Box names the fields of a command that get the sides of a dragged box, in the world.
// Left is never more than Right, nor Top than Bottom. A click is a box of no size.
type Box struct{ Left, Top, Right, Bottom string }

// Keys returns every key that the map names, with its modifiers.
func (m KeyMap) Keys() (keys []string) {
	for _, stick := range m.Sticks {
		keys = slices.Concat(keys, stick.Up, stick.Left, stick.Down, stick.Right)
	}
	for _, button := range m.Buttons {
		keys = append(keys, button.Keys...)
	}
	for _, command := range m.Commands {
		keys = append(keys, command.Keys...)
	}
	return keys
}

// Chord returns the name that a key goes by if it is pressed with some modifiers down,
// until it is released. That is the one of the map's names for it that has the most of
// those modifiers and no others, or else the key's own.
func (m KeyMap) Chord(key string, ctrl, alt, shift bool) string {
	best := key
	for _, name := range m.Keys() {
		rest := name
		if ctrl {
			rest = strings.TrimPrefix(rest, "Ctrl+")
		}
		if alt {
			rest = strings.TrimPrefix(rest, "Alt+")
		}
		if shift {
			rest = strings.TrimPrefix(rest, "Shift+")
		}
		if rest == key && strings.Count(name, "+") > strings.Count(best, "+") {
			best = name
		}
	}
	return best
}
