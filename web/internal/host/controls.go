package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

// maxWaiting is the most commands that wait for a tick, as in a pause.
const maxWaiting = 256

// Controls holds what the page's player did until a tick takes it.
type Controls struct {
	types map[string]*plain.Type // by kind of command; the input's is under ""
	// fields says, by kind and then by name, which of the key map's fields
	// take fractions. The page rounds the others.
	fields map[string]map[string]bool

	buttons []int // where the input's bools are

	held, pressed []byte
	waiting       []sim.Command
	// forward, if not nil, gets each input as it comes.
	forward func(input []byte, press bool) error
}

// NewControls returns a player's controls, or says why the key map does not fit
// the simulation.
func NewControls(s *sim.Simulation, keys view.KeyMap) (*Controls, error) {
	c := &Controls{types: map[string]*plain.Type{}, fields: map[string]map[string]bool{}}
	schema := s.Schema()
	for _, input := range schema.Input {
		c.types[""], c.held = plain.TypeOf(input.Zero), plain.Bytes(input.Zero)
		c.buttons = c.types[""].Layout().Bools()
	}
	for _, command := range schema.Commands {
		c.types[command.Name] = plain.TypeOf(command.Zero)
	}
	if err := c.check(keys); err != nil {
		return nil, fmt.Errorf("the key map of %s: %w", s.Game(), err)
	}
	return c, nil
}

// take returns the input for the next tick, which is nil if the game takes
// none, and the commands since the last call. Both are the caller's to keep.
func (c *Controls) take() (input []byte, commands []sim.Command) {
	if input, commands = c.held, c.waiting; c.pressed != nil {
		input = c.pressed
	}
	c.pressed, c.waiting = nil, nil
	return input, commands
}

// pilot is the page's player as an [isotick.Pilot].
func (c *Controls) pilot(tick *isotick.Controls) {
	input, commands := c.take()
	if input != nil {
		tick.Input(c.value("", input))
	}
	for _, command := range commands {
		tick.Command(c.value(command.Kind, command.Data))
	}
}

// value turns what encode made into a pointer to the game's own type.
func (c *Controls) value(kind string, data []byte) any {
	typ := c.types[kind]
	value := reflect.New(typ.Go())
	typ.Unpack(typ.Memory(value.UnsafePointer(), 1), data)
	return value.Interface()
}

// encode turns the fields of the input or of a command into bytes.
func (c *Controls) encode(kind string, fields []byte) ([]byte, error) {
	typ := c.types[kind]
	switch {
	case typ == nil && kind == "":
		return nil, errors.New("this game takes no inputs, only commands")
	case typ == nil:
		kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(c.types)), func(k string) bool { return k == "" })
		return nil, fmt.Errorf("there is no command %.64q; %s", kind, suggest.Hint(kind, kinds))
	case fields == nil:
		return plain.Bytes(typ.Zero()), nil
	}
	value, err := typ.ParseJSON(fields)
	return plain.Bytes(value), err
}

// An order is the body of an input or a command.
type order struct {
	Kind   string          `json:"kind"`
	Fields json.RawMessage `json:"fields"`
	// Press marks an input that a tick must see, however soon the next comes.
	Press bool `json:"press"`
}

// controls returns nil unless the page's player has a seat in a running match.
func (h *Host) controls() *Controls {
	if h.match == nil || h.match.ended {
		return nil
	}
	return h.match.Controls
}

func (h *Host) input(o order) (any, error) {
	c := h.controls()
	if c == nil {
		return nil, nil // it crossed the match's end
	}
	data, err := c.encode("", o.Fields)
	if err != nil {
		return nil, fmt.Errorf("input: %w", err)
	}
	if c.held = data; o.Press {
		c.pressed = data
	}
	if c.forward != nil {
		return nil, c.forward(data, o.Press)
	}
	return nil, nil
}

func (h *Host) command(o order) (any, error) {
	c := h.controls()
	switch {
	case c == nil:
		return nil, nil
	case o.Kind == "":
		return nil, errors.New("a command needs a kind")
	case len(c.waiting) >= maxWaiting:
		return nil, fmt.Errorf("%d commands are waiting for the next tick already", maxWaiting)
	}
	data, err := c.encode(o.Kind, o.Fields)
	if err != nil {
		return nil, fmt.Errorf("command %.64q: %w", o.Kind, err)
	}
	c.waiting = append(c.waiting, sim.Command{Kind: o.Kind, Data: data})
	return nil, nil
}
