package netplay

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// inputPlace stands for the input among the places of the header's commands.
const inputPlace = -1

// forms turn the game's values into bytes, and need no simulation for it.
type forms struct {
	header *replay.Header
	names  []string // of the Go types: the input's, and then each command's
	known  map[reflect.Type]*plain.Type
}

// typesOf returns the type of the input, or nil, and then those of the header's commands.
func typesOf(s *sim.Simulation, h *replay.Header) []*plain.Type {
	schema, types := s.Schema(), make([]*plain.Type, 1+len(h.Commands))
	for _, input := range schema.Input {
		types[0] = plain.TypeOf(input.Zero)
	}
	for _, c := range schema.Commands {
		if place := placeOf(c.Name, h.Commands); place >= 0 {
			types[1+place] = plain.TypeOf(c.Zero)
		}
	}
	return types
}

func namesOf(types []*plain.Type) []string {
	names := make([]string, len(types))
	for i, t := range types {
		if t != nil {
			names[i] = t.Name()
		}
	}
	return names
}

// copyOf returns a copy of a value, or of what it points to, with slices of its own.
func copyOf(value any) (reflect.Value, error) {
	from := reflect.Indirect(reflect.ValueOf(value))
	if from.Kind() != reflect.Struct {
		return from, fmt.Errorf("an input or a command is a struct or a pointer to one, not %T", value)
	}
	to := reflect.New(from.Type()).Elem()
	to.Set(from)
	for i := range to.NumField() {
		if f := to.Field(i); f.Kind() == reflect.Slice && f.CanSet() {
			f.Set(reflect.AppendSlice(reflect.Zero(f.Type()), f))
		}
	}
	return to, nil
}

func (f *forms) typeOf(goType reflect.Type) (t *plain.Type, err error) {
	if t = f.known[goType]; t != nil {
		return t, nil
	}
	if t, err = plain.OfCommand(goType, f.header.Version.Rules, sim.MaxMessageSize); err == nil {
		f.known[goType] = t
	}
	return t, err
}

// encode returns a value's bytes, and its place among the commands or inputPlace.
func (f *forms) encode(value reflect.Value, isInput bool) (place int, data []byte, err error) {
	t, err := f.typeOf(value.Type())
	if err == nil {
		place, err = f.placeOf(t, isInput)
	}
	if err == nil {
		data, err = t.EncodeValue(nil, value)
	}
	return place, data, err
}

func (f *forms) placeOf(t *plain.Type, isInput bool) (int, error) {
	name, layout := t.Name(), t.Signature()
	switch {
	case isInput && f.names[0] == "":
		return 0, errors.New("this game takes no input")
	case isInput && (name != f.names[0] || layout != f.header.Input):
		return 0, fmt.Errorf("an input has the type %s with the layout %.200q, not %s with %.200q", f.names[0], f.header.Input, name, layout)
	case isInput:
		return inputPlace, nil
	}
	for place, c := range f.header.Commands {
		if name == f.names[1+place] && layout == c.Layout {
			return place, nil
		}
	}
	return 0, fmt.Errorf("no command of the match has the type %s with the layout %.200q", name, layout)
}
