package player_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

type input struct {
	Move struct{ X, Y int8 }
	Aim  uint16
	Fire bool
}

type selection struct {
	Left, Top, Right, Bottom int32
	Add                      bool
}

type order struct{ To fixed.Vec2 }

var game = &isotick.Game{
	Rules: &sim.Rules{Name: "pad", Setup: func(s *sim.Simulation, _ sim.Config) error {
		s.SetSeats(1)
		inputs := sim.RegisterInputs[input](s)
		sim.RegisterCommand(s, sim.CommandKind[selection]{Name: "select", Apply: func(*sim.Step, sim.Seat, selection) {}})
		sim.RegisterCommand(s, sim.CommandKind[order]{Name: "order", Apply: func(*sim.Step, sim.Seat, order) {}})
		s.AddSystem(sim.Func("fire", 0, func(step *sim.Step) {
			if inputs.Of(1).Fire {
				step.End()
			}
		}))
		return nil
	}},
	Keys: view.KeyMap{
		Sticks:  []view.Stick{{X: "move.x", Y: "move.y", Reach: 100}},
		Aim:     &view.Aim{Angle: "aim", Turn: 360},
		Buttons: []view.Button{{Field: "fire", Keys: []string{"Space", "PadRT"}}},
		Commands: []view.Command{
			{Kind: "select", Box: box, Keys: []string{"MouseLeft"}},
			{Kind: "select", Box: box, Keys: []string{"Shift+MouseLeft"}, Fields: map[string]any{"add": true}},
			{Kind: "order", X: "to.x", Y: "to.y", Keys: []string{"MouseRight"}},
		},
	},
}

var box = view.Box{Left: "left", Top: "top", Right: "right", Bottom: "bottom"}

// newControls shows the world from (0, 0) to (100, 50), at 4 pixels a unit.
func newControls() (*isotick.Session, *player.Controls, *player.Camera) {
	session, err := game.Start(sim.Config{})
	if err != nil {
		panic(err)
	}
	binding, err := player.Bind(game, session.Sim)
	if err != nil {
		panic(err)
	}
	camera := &player.Camera{Framing: view.Camera{Center: view.XY(50, 25), Size: view.XY(100, 50)}, Screen: view.XY(400, 200)}
	return session, player.NewControls(binding, camera), camera
}

func keys(names ...string) []string { return names }

func mouse(x, y float64, down, pressed []string) player.Devices {
	return player.Devices{Pointer: view.XY(x, y), HasPointer: true, Down: down, Pressed: pressed}
}

func TestDevicesBecomeInputsAndCommands(t *testing.T) {
	left, right := keys("MouseLeft"), keys("MouseRight")
	shifted := mouse(40, 40, left, left)
	shifted.Shift = true
	moving := func(x, y int8, aim uint16, fire bool) any { return &input{struct{ X, Y int8 }{x, y}, aim, fire} }
	for name, c := range map[string]struct {
		frames           []player.Devices
		inputs, commands []any
	}{
		"a diagonal is no faster":   {frames: []player.Devices{{Down: keys("KeyD", "ArrowUp"), Pressed: keys("KeyD", "ArrowUp")}, {}}, inputs: []any{moving(71, -71, 0, false), moving(0, 0, 0, false)}},
		"a tap within one frame":    {frames: []player.Devices{{Pressed: keys("Space")}}, inputs: []any{moving(0, 0, 0, true), moving(0, 0, 0, false)}},
		"an aim outlasts its stick": {frames: []player.Devices{{Left: view.XY(-0.5, 0), Right: view.XY(0, 1)}, {}}, inputs: []any{moving(-50, 0, 90, false), moving(0, 0, 90, false)}},
		"the mouse aims":            {frames: []player.Devices{mouse(200, 0, nil, nil)}, inputs: []any{moving(0, 0, 270, false)}},
		"a box":                     {frames: []player.Devices{mouse(82, 20, left, left), mouse(30, 60, left, nil), mouse(9, 100, nil, nil)}, commands: []any{&selection{2, 5, 20, 25, false}}},
		"a click that slips":        {frames: []player.Devices{shifted, mouse(45, 40, nil, nil)}, commands: []any{&selection{10, 10, 10, 10, true}}},
		"an order":                  {frames: []player.Devices{mouse(2, 6, nil, right)}, commands: []any{&order{fixed.Vec2{X: fixed.Ratio(1, 2), Y: fixed.Ratio(3, 2)}}}},
		"a drag is no order":        {frames: []player.Devices{mouse(2, 6, right, right), mouse(50, 6, right, nil), mouse(2, 6, nil, nil)}, commands: []any{}},
	} {
		_, controls, camera := newControls()
		inputs, commands := []any{}, []any{}
		note := func(to *[]any) func(any) error { return func(value any) error { *to = append(*to, value); return nil } }
		for _, devices := range c.frames {
			if _, err := controls.Update(devices, &view.Scene{Camera: camera.Framing}, time.Millisecond); err != nil {
				t.Fatal(err)
			}
			_ = controls.Send(note(&inputs), note(&commands))
		}
		if c.inputs != nil && !reflect.DeepEqual(inputs, c.inputs) || c.commands != nil && !reflect.DeepEqual(commands, c.commands) {
			t.Errorf("%s: got %s and %s", name, show(inputs), show(commands))
		}
	}
}

func show(values []any) (text string) {
	for _, value := range values {
		text += fmt.Sprintf("%+v ", value)
	}
	return text
}

func TestFreeKeysWorkTheCamera(t *testing.T) {
	_, controls, camera := newControls()
	free, _ := controls.Update(player.Devices{Pressed: keys("Equal", "KeyW", "KeyP")}, &view.Scene{}, time.Second)
	if !slices.Equal(free, keys("Equal", "KeyP")) || math.Abs(camera.Scale()-4*1.4) > 1e-9 || camera.Shown().Center != view.XY(50, 25) {
		t.Errorf("the free keys are %q, and the camera shows %+v", free, camera.Shown())
	}
	camera.Reset()
	camera.Framing.Bounds = view.Area{Max: view.XY(100, 50)}
	spectator, turn := player.NewControls(nil, camera), mouse(100, 50, nil, nil)
	turn.Wheel = 4
	_, _ = spectator.Update(turn, &view.Scene{}, 0)
	if got := camera.ToWorld(turn.Pointer); math.Hypot(got.X-25, got.Y-12.5) > 1e-9 || camera.Scale() < 8 {
		t.Errorf("after a zoom to %v, the pointer is over %v", camera.Scale(), got)
	}
	for range 50 {
		_, _ = spectator.Update(player.Devices{Down: keys("KeyD"), Pressed: keys("KeyD")}, &view.Scene{}, time.Second)
	}
	if got := camera.ToWorld(camera.Screen).X; math.Abs(got-100) > 1e-9 {
		t.Errorf("the screen's right edge has stopped at %v, and not at the bounds", got)
	}
}

// A front end reads its devices in each frame, and runs the ticks that are due.
func Example() {
	session, controls, _ := newControls()
	match := player.NewLocal(session, map[sim.Seat]isotick.Pilot{1: controls.Pilot})
	for _, devices := range []player.Devices{{}, {Pressed: []string{"Space"}}, {}, {}} {
		const elapsed = 10 * time.Millisecond
		if _, err := controls.Update(devices, &view.Scene{}, elapsed); err != nil {
			panic(err)
		}
		if _, err := match.Update(elapsed); err != nil {
			panic(err)
		}
	}
	fmt.Println("a tick has seen the press:", match.Sim.Over())
	// Output: a tick has seen the press: true
}
