package player

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// keysFor returns a game's key map. Under older rules it lacks the commands that came later.
func keysFor(game *isotick.Game, s *sim.Simulation) view.KeyMap {
	keys, commands := game.Keys, s.Schema().Commands
	if latest, _ := game.Rules.FindVersion(0); s.Version().Rules == latest.Rules {
		return keys
	}
	keys.Commands = nil
	for _, command := range game.Keys.Commands {
		if slices.ContainsFunc(commands, func(c sim.Declaration) bool { return c.Name == command.Kind }) {
			keys.Commands = append(keys.Commands, command)
		}
	}
	return keys
}

// check tries a value in each field that the key map sets.
func (b *Binding) check() error {
	keys := b.Keys
	problems := checkKeys(keys)
	try := func(label, kind string, value any, fields ...string) {
		for _, field := range slices.DeleteFunc(fields, func(f string) bool { return f == "" }) {
			if _, err := b.Encode(kind, nested(field, value)); err != nil {
				problems = append(problems, fmt.Errorf("%q: %w", label, err))
			}
			if b.Fractions[kind] == nil {
				b.Fractions[kind] = map[string]bool{}
			}
			_, err := b.Encode(kind, nested(field, 0.5))
			b.Fractions[kind][field] = err == nil
		}
	}
	for _, stick := range keys.Sticks {
		try(stick.Label, "", -int64(max(stick.Reach, 1)), stick.X, stick.Y)
	}
	if aim := keys.Aim; aim != nil {
		try(aim.Label, "", 0, aim.X, aim.Y)
		try(aim.Label, "", int64(max(aim.Turn-1, 0)), aim.Angle)
	}
	for _, button := range keys.Buttons {
		try(button.Label, "", true, button.Field)
	}
	for _, command := range keys.Commands {
		if _, err := b.Encode(command.Kind, nil); err != nil {
			return fmt.Errorf("%q: %w", command.Label, err)
		}
		try(command.Label, command.Kind, 0, command.X, command.Y, command.Box.Left, command.Box.Top, command.Box.Right, command.Box.Bottom)
		for _, field := range slices.Sorted(maps.Keys(command.Fields)) {
			try(command.Label, command.Kind, command.Fields[field], field)
		}
	}
	return errors.Join(problems...)
}

// isKey reports whether a name is that of a key, with or without modifiers.
func isKey(name string) bool {
	for _, modifier := range []string{"Ctrl+", "Alt+", "Shift+"} {
		if !strings.HasPrefix(name, modifier+"Pad") {
			name = strings.TrimPrefix(name, modifier)
		}
	}
	for _, family := range strings.Fields("Key Digit Numpad F") {
		if rest, ok := strings.CutPrefix(name, family); ok && rest != "" {
			return family == "Numpad" || family == "F" && len(rest) <= 2 || len(rest) == 1 && rest == strings.ToUpper(rest)
		}
	}
	return slices.Contains(otherKeys, name)
}

var otherKeys = strings.Fields(`Space Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown
	ArrowUp ArrowLeft ArrowDown ArrowRight ShiftLeft ShiftRight Minus Equal BracketLeft BracketRight
	Backslash Semicolon Quote Backquote Comma Period Slash MouseLeft MouseMiddle MouseRight
	PadA PadB PadX PadY PadLB PadRB PadLT PadRT PadBack PadStart PadLS PadRS PadUp PadDown PadLeft PadRight`)

// reservedKeys close or change a tab or a window before a page hears of them.
var reservedKeys = strings.Fields(`Ctrl+KeyN Ctrl+KeyQ Ctrl+KeyT Ctrl+KeyW Ctrl+Tab Ctrl+PageUp Ctrl+PageDown Ctrl+F4
	Ctrl+Shift+KeyN Ctrl+Shift+KeyQ Ctrl+Shift+KeyT Ctrl+Shift+KeyW Ctrl+Shift+Tab Alt+F4 Alt+Tab Alt+Shift+Tab`)

func checkKeys(keys view.KeyMap) (problems []error) {
	for _, name := range keys.Keys() {
		if !isKey(name) {
			problems = append(problems, fmt.Errorf(`there is no key %q; keys are named like "KeyW", "Digit1", "ShiftLeft", "MouseLeft" and "Ctrl+Alt+Shift+KeyA"`, name))
		} else if slices.Contains(reservedKeys, name) {
			problems = append(problems, fmt.Errorf("browsers keep %q for themselves; choose another key", name))
		}
	}
	return problems
}

// nested returns the JSON that sets one field, whose name may have dots.
func nested(field string, value any) []byte {
	f := fields{values: map[string]any{}}
	f.set(field, value)
	data, err := json.Marshal(f.values)
	if err != nil {
		return []byte(err.Error()) // which is no JSON, and so is reported
	}
	return data
}
