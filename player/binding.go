package player

import (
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

// A Binding is a game's key map, with the types of the input and the commands that it
// fills in. Wherever a kind of command is asked for, "" stands for the input.
type Binding struct {
	// Keys lacks the commands that came after the version of the rules.
	Keys view.KeyMap
	// Fractions says, by kind and then by name, which of the key map's fields take
	// fractions. The others need whole numbers.
	Fractions map[string]map[string]bool

	types map[string]*plain.Type // by kind
}

// Bind says why a game's key map does not fit a simulation of it, or else returns the binding.
func Bind(game *isotick.Game, s *sim.Simulation) (*Binding, error) {
	b := &Binding{Keys: keysFor(game, s), Fractions: map[string]map[string]bool{}, types: map[string]*plain.Type{}}
	schema := s.Schema()
	for _, input := range schema.Input {
		b.types[""] = plain.TypeOf(input.Zero)
	}
	for _, command := range schema.Commands {
		b.types[command.Name] = plain.TypeOf(command.Zero)
	}
	if err := b.check(); err != nil {
		return nil, fmt.Errorf("the key map of %s: %w", s.Game(), err)
	}
	return b, nil
}

// Encode turns a JSON object, with fields as a script has them, into canonical bytes.
// Nil gives those of the zero value.
func (b *Binding) Encode(kind string, fields []byte) ([]byte, error) {
	typ := b.types[kind]
	switch {
	case typ == nil && kind == "":
		return nil, errors.New("this game takes no inputs, only commands")
	case typ == nil:
		kinds := slices.DeleteFunc(slices.Sorted(maps.Keys(b.types)), func(k string) bool { return k == "" })
		return nil, fmt.Errorf("there is no command %.64q; %s", kind, suggest.Hint(kind, kinds))
	case fields == nil:
		return plain.Bytes(typ.Zero()), nil
	}
	value, err := typ.ParseJSON(fields)
	return plain.Bytes(value), err
}

// Value turns what Encode made into a pointer to the game's own type.
func (b *Binding) Value(kind string, data []byte) any {
	typ := b.types[kind]
	value := reflect.New(typ.Go())
	typ.Unpack(typ.Memory(value.UnsafePointer(), 1), data)
	return value.Interface()
}
