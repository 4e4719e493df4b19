package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/player"
	"github.com/isotick/isotick/sim"
)

// maxWaiting is the most commands that wait for a tick, as in a pause.
const maxWaiting = 256

// Controls holds what the page's player did until a tick takes it.
type Controls struct {
	binding *player.Binding
	buttons []int // where the input's bools are

	held, pressed []byte
	waiting       []sim.Command
	numbers       []int // that the page gave to those commands
	// forward, if not nil, gets each input as it comes.
	forward func(input []byte, press bool) error
}

// NewControls returns a player's controls, or says why the key map does not fit
// the simulation.
func NewControls(game *isotick.Game, s *sim.Simulation) (*Controls, error) {
	binding, err := player.Bind(game, s)
	c := &Controls{binding: binding}
	for _, input := range s.Schema().Input {
		c.held, c.buttons = plain.Bytes(input.Zero), plain.TypeOf(input.Zero).Layout().Bools()
	}
	return c, err
}

// take returns the input for the next tick, which is nil if the game takes
// none, and the commands since the last call. Both are the caller's to keep.
func (c *Controls) take() (input []byte, commands []sim.Command) {
	if input, commands = c.held, c.waiting; c.pressed != nil {
		input = c.pressed
	}
	c.pressed, c.waiting, c.numbers = nil, nil, nil
	return input, commands
}

// pilot is the page's player as an [isotick.Pilot].
func (c *Controls) pilot(tick *isotick.Controls) {
	input, commands := c.take()
	if input != nil {
		tick.Input(c.binding.Value("", input))
	}
	for _, command := range commands {
		tick.Command(c.binding.Value(command.Kind, command.Data))
	}
}

// An order is the body of an input or a command.
type order struct {
	Kind   string          `json:"kind"`
	Fields json.RawMessage `json:"fields"`
	// Guest is the seat of the guest whose order it is, or 0 for the page's own player.
	Guest sim.Seat `json:"guest"`
	// Press marks an input that a tick must see, however soon the next comes.
	Press bool `json:"press"`
	// Number names a command, so that it can be withdrawn.
	Number int `json:"number"`
}

// controls returns nil unless the page's player, or that guest, has a seat in a running match.
func (h *Host) controls(guest sim.Seat) *Controls {
	if h.match == nil || h.match.ended {
		return nil
	} else if guest != 0 {
		return h.match.Guests[guest]
	}
	return h.match.Controls
}

func (h *Host) input(o order) (any, error) {
	c := h.controls(o.Guest)
	if c == nil {
		return nil, nil // it crossed the match's end
	}
	data, err := c.binding.Encode("", o.Fields)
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
	c := h.controls(o.Guest)
	switch {
	case c == nil:
		return nil, nil
	case o.Kind == "":
		return nil, errors.New("a command needs a kind")
	case len(c.waiting) >= maxWaiting:
		return nil, fmt.Errorf("%d commands are waiting for the next tick already", maxWaiting)
	}
	data, err := c.binding.Encode(o.Kind, o.Fields)
	if err != nil {
		return nil, fmt.Errorf("command %.64q: %w", o.Kind, err)
	}
	c.waiting = append(c.waiting, sim.Command{Kind: o.Kind, Data: data})
	c.numbers = append(c.numbers, o.Number)
	return nil, nil
}

// withdraw drops a command, unless a tick has taken it.
func (h *Host) withdraw(number int) (any, error) {
	if c := h.controls(0); c != nil {
		if i := slices.Index(c.numbers, number); i >= 0 {
			c.waiting, c.numbers = slices.Delete(c.waiting, i, i+1), slices.Delete(c.numbers, i, i+1)
		}
	}
	return nil, nil
}
