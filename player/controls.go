package player

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/view"
)

const (
	dragStart   = 6   // pixels that make a press a drag
	aimReach    = 150 // pixels from its origin at which a stick aims
	panSpeed    = 1   // heights of the screen a second
	wheelStep   = 1.25
	keyZoomStep = 1.4
	// maxWaiting is the most commands that wait for a tick, as in a pause.
	maxWaiting = 256
)

// Devices is the state of one player's keyboard, mouse and gamepad in one frame.
type Devices struct {
	// Down has the keys that are down, named as in a [view.KeyMap] but without modifiers.
	// Pressed has those that went down since the frame before, even if they are up again.
	Down, Pressed    []string
	Ctrl, Alt, Shift bool

	// Pointer is in pixels of the screen. Without one, the middle of the screen stands in.
	Pointer    view.Point
	HasPointer bool
	// Wheel is the notches by which it has turned away from the player.
	Wheel float64
	// Left and Right are a gamepad's sticks, each at most 1 long, and zero at rest.
	Left, Right view.Point
}

// Controls make one player's inputs and commands.
type Controls struct {
	binding *Binding
	camera  *Camera

	held    map[string]*press // by key
	devices Devices
	padded  bool       // a gamepad was used more recently than the pointer
	aimed   view.Point // where a stick last aimed, until the pointer moves

	input, pressed []byte // the latest, and one that a tick must see first
	sent           []byte
	commands       []any
}

// A press is a key that is down.
type press struct {
	name    string     // with its modifiers
	start   view.Point // on the screen
	place   view.Point // in the world
	dragged bool
}

// NewControls returns controls that point through a camera. With a nil binding they
// are a spectator's, and only work the camera.
func NewControls(binding *Binding, camera *Camera) *Controls {
	if binding == nil {
		binding = &Binding{}
	}
	return &Controls{binding: binding, camera: camera, held: map[string]*press{}}
}

// Update takes the devices of a frame, which came some time after the one before. It
// returns the keys that were pressed and that the key map leaves free.
func (c *Controls) Update(d Devices, scene *view.Scene, elapsed time.Duration) (free []string, err error) {
	moved := d.Pointer.Sub(c.devices.Pointer)
	if moved != (view.Point{}) {
		c.padded, c.aimed = false, view.Point{}
	}
	isPad := func(key string) bool { return strings.HasPrefix(key, "Pad") }
	c.padded = c.padded || d.Left != (view.Point{}) || slices.ContainsFunc(d.Down, isPad)
	if c.devices = d; d.Right != (view.Point{}) {
		c.aimed = d.Right
	}
	for _, key := range slices.Sorted(maps.Keys(c.held)) {
		if c.drag(key, moved); !slices.Contains(d.Down, key) || slices.Contains(d.Pressed, key) {
			err = errors.Join(err, c.release(key))
		}
	}
	for _, key := range d.Pressed {
		p := &press{name: c.binding.Keys.Chord(key, d.Ctrl, d.Alt, d.Shift), start: d.Pointer, place: c.pointedAt()}
		c.held[key] = p
		if c.takes(p.name) {
			err = errors.Join(err, c.send(p.name, false, p.place, p.place))
		} else if !isMouse(key) && !d.Ctrl && !d.Alt {
			free = append(free, key)
		}
	}
	if len(d.Pressed) > 0 {
		err = errors.Join(err, c.makeInput(scene))
		c.pressed = c.input
	}
	for _, key := range d.Pressed {
		if !slices.Contains(d.Down, key) {
			err = errors.Join(err, c.release(key))
		}
	}
	c.look(free, elapsed)
	return free, errors.Join(err, c.makeInput(scene))
}

func isMouse(name string) bool { return strings.Contains(name, "Mouse") }

// takes reports whether the key map acts when a key goes down. A mouse button that
// only sends commands does so when it goes up, unless it has dragged the picture.
func (c *Controls) takes(name string) bool {
	keys := &c.binding.Keys
	return slices.ContainsFunc(keys.Sticks, func(s view.Stick) bool {
		cross := Cross(s)
		return slices.Contains(slices.Concat(cross[:]...), name)
	}) || slices.ContainsFunc(keys.Buttons, func(b view.Button) bool {
		return slices.Contains(b.Keys, name)
	}) || slices.ContainsFunc(keys.Commands, func(command view.Command) bool {
		return slices.Contains(command.Keys, name) && (!isMouse(name) || command.Box != view.Box{})
	})
}

func (c *Controls) drag(key string, by view.Point) {
	if p := c.held[key]; isMouse(key) && !c.takes(p.name) {
		if p.dragged = p.dragged || length(c.devices.Pointer.Sub(p.start)) > dragStart; p.dragged {
			c.camera.Drag(by)
		}
	}
}

func (c *Controls) release(key string) error {
	p := c.held[key]
	switch delete(c.held, key); {
	case p == nil || p.dragged:
		return nil
	case c.takes(p.name):
		return c.send(p.name, true, p.place, c.corner(p))
	}
	return c.send(p.name, false, c.pointedAt(), c.pointedAt())
}

// Cancel lets go of every key without a click or a selection, as when a menu opens.
func (c *Controls) Cancel() { clear(c.held) }

// corner returns where a box ends. A hand that slips while it clicks makes none.
func (c *Controls) corner(p *press) view.Point {
	if to := c.pointedAt(); length(to.Sub(p.place))*c.camera.Scale() > dragStart {
		return to
	}
	return p.place
}

// Box returns the box that is being dragged, in the world, for the front end to draw.
func (c *Controls) Box() (_ view.Area, ok bool) {
	for _, key := range slices.Sorted(maps.Keys(c.held)) {
		for _, command := range c.binding.Keys.Commands {
			if p := c.held[key]; command.Box != (view.Box{}) && slices.Contains(command.Keys, p.name) {
				return between(p.place, c.corner(p)), true
			}
		}
	}
	return view.Area{}, false
}

func between(a, b view.Point) view.Area {
	return view.Area{Min: view.XY(min(a.X, b.X), min(a.Y, b.Y)), Max: view.XY(max(a.X, b.X), max(a.Y, b.Y))}
}

func length(p view.Point) float64 { return math.Hypot(p.X, p.Y) }

func (c *Controls) pointedAt() view.Point {
	if c.padded || !c.devices.HasPointer {
		return c.camera.Shown().Center
	}
	return c.camera.ToWorld(c.devices.Pointer)
}

// send sends a key's commands: either those with a box, or the others.
func (c *Controls) send(name string, boxes bool, from, to view.Point) error {
	for _, command := range c.binding.Keys.Commands {
		if !slices.Contains(command.Keys, name) || boxes != (command.Box != view.Box{}) {
			continue
		}
		if len(c.commands) >= maxWaiting {
			return fmt.Errorf("%d commands are waiting for the next tick already", maxWaiting)
		}
		f, box := c.fields(command.Kind), between(from, to)
		for field, value := range command.Fields {
			f.set(field, value)
		}
		f.setPlace(command.X, command.Y, to)
		f.setPlace(command.Box.Left, command.Box.Top, box.Min)
		f.setPlace(command.Box.Right, command.Box.Bottom, box.Max)
		data, err := f.encode()
		if err != nil {
			return fmt.Errorf("%s: %w", command.Label, err)
		}
		c.commands = append(c.commands, c.binding.Value(command.Kind, data))
	}
	return nil
}

// Cross returns a stick's keys for up, left, down and right.
func Cross(s view.Stick) [4][]string {
	if s.Up == nil && s.Left == nil && s.Down == nil && s.Right == nil {
		return [4][]string{{"KeyW", "ArrowUp"}, {"KeyA", "ArrowLeft"}, {"KeyS", "ArrowDown"}, {"KeyD", "ArrowRight"}}
	}
	return [4][]string{s.Up, s.Left, s.Down, s.Right}
}

func direction(stick view.Stick, isDown func(name string) bool) (way view.Point) {
	for i, keys := range Cross(stick) {
		if slices.ContainsFunc(keys, isDown) {
			way = way.Add([...]view.Point{{Y: -1}, {X: -1}, {Y: 1}, {X: 1}}[i])
		}
	}
	return way.Scale(1 / max(length(way), 1))
}

func (c *Controls) isDown(name string) bool {
	for _, p := range c.held {
		if p.name == name {
			return true
		}
	}
	return false
}

func (c *Controls) makeInput(scene *view.Scene) error {
	keys, f := &c.binding.Keys, c.fields("")
	for i, stick := range keys.Sticks {
		way := direction(stick, c.isDown)
		if i == 0 && c.devices.Left != (view.Point{}) {
			way = c.devices.Left
		}
		if stick.Reach != 0 {
			way = way.Scale(stick.Reach)
		}
		f.setNumber(stick.X, way.X, math.Round)
		f.setNumber(stick.Y, way.Y, math.Round)
	}
	if keys.Aim != nil {
		c.aim(keys.Aim, f, scene)
	}
	for _, button := range keys.Buttons {
		f.set(button.Field, slices.ContainsFunc(button.Keys, c.isDown))
	}
	if len(f.values) == 0 {
		return nil
	}
	input, err := f.encode()
	if err == nil {
		c.input = input
	}
	return err
}

func (c *Controls) aim(aim *view.Aim, f fields, scene *view.Scene) {
	from, place := scene.Camera.Center, c.pointedAt()
	for _, record := range scene.Records {
		if record.Kind == aim.From && record.Key == uint32(scene.Seat) && len(record.Numbers) >= 2 {
			from = view.XY(float64(record.Numbers[0]), float64(record.Numbers[1]))
		}
	}
	if c.aimed != (view.Point{}) {
		place = from.Add(c.aimed.Scale(aimReach / c.camera.Scale()))
	}
	angle := math.Mod(math.Atan2(place.Y-from.Y, place.X-from.X)+2*math.Pi, 2*math.Pi)
	if aim.Turn != 0 {
		angle = angle / (2 * math.Pi) * aim.Turn
	}
	f.setPlace(aim.X, aim.Y, place)
	f.setNumber(aim.Angle, angle, math.Floor)
}

// look works the camera with what the key map leaves free.
func (c *Controls) look(free []string, elapsed time.Duration) {
	keys, d, middle := &c.binding.Keys, &c.devices, c.camera.Screen.Scale(0.5)
	way := direction(view.Stick{}, func(name string) bool { return c.isDown(name) && !c.takes(name) })
	if len(keys.Sticks) == 0 && d.Left != (view.Point{}) {
		way = d.Left
	}
	seconds := min(elapsed.Seconds(), 0.1)
	if way != (view.Point{}) {
		c.camera.Drag(way.Scale(-panSpeed * c.camera.Screen.Y * seconds))
	}
	factor := 1.0
	if keys.Aim == nil || keys.Aim.Angle == "" {
		factor = math.Exp(-2 * d.Right.Y * seconds)
	}
	for _, key := range free {
		switch key {
		case "Minus":
			factor /= keyZoomStep
		case "Equal":
			factor *= keyZoomStep
		case "Home":
			c.camera.Reset()
		}
	}
	if c.camera.Zoom(factor, middle); d.HasPointer && len(keys.Sticks) == 0 {
		middle = d.Pointer
	}
	if d.Wheel != 0 {
		c.camera.Zoom(math.Pow(wheelStep, d.Wheel), middle)
	}
}

// Pilot plays a seat of a [Local] with what the player has done. A press lasts for one
// tick at least.
func (c *Controls) Pilot(tick *isotick.Controls) {
	if c.pressed != nil {
		tick.Input(c.binding.Value("", c.pressed))
	} else if c.input != nil {
		tick.Input(c.binding.Value("", c.input))
	}
	for _, command := range c.commands {
		tick.Command(command)
	}
	c.pressed, c.commands = nil, nil
}

// Send hands what the player has done to the Input and Command of a client that is
// online. Call it after each Update.
func (c *Controls) Send(input, command func(any) error) (err error) {
	for _, data := range [...][]byte{c.pressed, c.input} {
		if data != nil && !bytes.Equal(data, c.sent) {
			c.sent, err = data, errors.Join(err, input(c.binding.Value("", data)))
		}
	}
	for _, value := range c.commands {
		err = errors.Join(err, command(value))
	}
	c.pressed, c.commands = nil, nil
	return err
}

// fields are those of an input or a command, on their way to JSON.
type fields struct {
	binding *Binding
	kind    string
	values  map[string]any
}

func (c *Controls) fields(kind string) fields { return fields{c.binding, kind, map[string]any{}} }

// set sets a field, whose name may have dots.
func (f fields) set(name string, value any) {
	object := f.values
	for outer, rest, nested := strings.Cut(name, "."); nested; outer, rest, nested = strings.Cut(name, ".") {
		inner, _ := object[outer].(map[string]any)
		inner = maps.Collect(maps.All(inner)) // it may be the key map's own
		object[outer], object, name = inner, inner, rest
	}
	object[name] = value
}

func (f fields) setNumber(name string, value float64, round func(float64) float64) {
	if f.binding.Fractions[f.kind][name] {
		f.set(name, math.Round(value*1024)/1024)
	} else if name != "" {
		f.set(name, int64(round(value)))
	}
}

func (f fields) setPlace(x, y string, place view.Point) {
	f.setNumber(x, place.X, math.Floor)
	f.setNumber(y, place.Y, math.Floor)
}

func (f fields) encode() ([]byte, error) {
	data, err := json.Marshal(f.values)
	if err != nil {
		return nil, err
	}
	return f.binding.Encode(f.kind, data)
}
