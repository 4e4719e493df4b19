//go:build !js

package window

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/view"
)

// A tip says which keys do something.
type tip struct {
	label string
	keys  []string
}

func tipsOf(keys view.KeyMap) (tips []tip) {
	for i, stick := range keys.Sticks {
		t := tip{label: stick.Label}
		for n := range 2 { // such as WASD, and then the arrows
			for _, way := range player.Cross(stick) {
				t.keys = append(t.keys, way[min(n, len(way)):min(n+1, len(way))]...)
			}
		}
		if i == 0 {
			t.keys = append(t.keys, "PadLeft stick")
		}
		tips = append(tips, t)
	}
	if keys.Aim != nil {
		tips = append(tips, tip{keys.Aim.Label, []string{"Mouse", "PadRight stick"}})
	}
	for _, button := range keys.Buttons {
		tips = append(tips, tip{button.Label, button.Keys})
	}
	for _, command := range keys.Commands {
		t := tip{command.Label, slices.Clone(command.Keys)}
		for i := 0; command.Box != (view.Box{}) && i < len(t.keys); i++ {
			t.keys[i] = strings.NewReplacer("MouseLeft", "Drag", "MouseRight", "Right drag", "MouseMiddle", "Middle drag").Replace(t.keys[i])
		}
		tips = append(tips, t)
	}
	return tips
}

var keyLabels = map[string]string{
	"MouseLeft": "Click", "MouseRight": "Right click", "MouseMiddle": "Middle click", "Escape": "Esc", "ShiftLeft": "Shift", "ShiftRight": "Right shift",
	"ArrowUp": "↑", "ArrowLeft": "←", "ArrowDown": "↓", "ArrowRight": "→",
}

// labelOf names a key as the player's keyboard does.
func labelOf(name string) string {
	modifiers, name := name[:strings.LastIndex(name, "+")+1], name[strings.LastIndex(name, "+")+1:]
	short, printed := strings.TrimPrefix(strings.TrimPrefix(name, "Key"), "Digit"), ""
	if key := ebiten.Key(0); !strings.HasPrefix(name, "Digit") && key.UnmarshalText([]byte(short)) == nil {
		printed = strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key)))
	}
	return modifiers + cmp.Or(keyLabels[name], printed, strings.Replace(short, "Pad", "Pad ", 1))
}

// controlRows lists each player's keys for the game's own controls.
func (w *Window) controlRows() (rows []row) {
	people := w.match.people
	if people[0].seat == 0 {
		return nil
	}
	keyboards := w.config.Keyboards[:min(len(w.config.Keyboards), len(people)-1)]
	add := func(prefix string, keysFor func(name string) []string) {
		for _, t := range tipsOf(w.game.Keys) {
			var labels []string
			for _, name := range t.keys {
				for _, key := range keysFor(name) {
					labels = append(labels, labelOf(key))
				}
			}
			if len(labels) > 0 && t.label != "" {
				rows = append(rows, row{prefix + t.label, strings.Join(labels, "   ")})
			}
		}
	}
	add("", func(name string) []string {
		taken := slices.ContainsFunc(keyboards, func(keyboard map[string]string) bool { return keyboard[name] != "" })
		if taken || strings.HasPrefix(name, "Pad") && len(w.devices.pads) == 0 {
			return nil
		}
		return []string{name}
	})
	for i, keyboard := range keyboards {
		add(fmt.Sprintf("Player %d: ", i+2), func(name string) []string {
			return slices.DeleteFunc(slices.Sorted(maps.Keys(keyboard)), func(key string) bool { return keyboard[key] != name })
		})
	}
	return rows
}

// helpRows adds the window's own keys.
func (w *Window) helpRows() []row {
	rows := w.controlRows()
	if keys := w.game.Keys; len(keys.Sticks) == 0 && !slices.Contains(keys.Keys(), "ArrowLeft") {
		rows = append(rows, row{"Look around", "↑   ←   ↓   →"})
	}
	for _, t := range []tip{
		{"Zoom", []string{"Wheel", "Minus", "Equal"}}, {"Reset the camera", []string{"Home"}}, {"Pause", []string{"KeyP"}},
		{"Slower, faster", []string{"BracketLeft", "BracketRight"}}, {"Sound", []string{"KeyM"}}, {"Full screen", []string{"F11"}},
	} {
		var labels []string
		for _, name := range t.keys {
			if onlyLocal := name == "KeyP" || strings.HasPrefix(name, "Bracket"); !slices.Contains(w.game.Keys.Keys(), name) && (!onlyLocal || w.match.conn == nil) {
				labels = append(labels, labelOf(name))
			}
		}
		if labels != nil {
			rows = append(rows, row{t.label, strings.Join(labels, "   ")})
		}
	}
	return rows
}
