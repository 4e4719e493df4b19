package sim

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
)

// MaxMessageSize is the most canonical bytes of one input or command.
const MaxMessageSize = 4096

var (
	errNoInput   = errors.New("this game takes no input")
	errOtherType = errors.New("it has another type")
)

// Inputs holds each seat's input: a struct of plain data that arrives every
// tick, such as the keys held down. Its fields are its stored form, so choose
// small ones.
type Inputs[T any] struct {
	// Fill makes up an input that is absent or not known yet. It must depend
	// on its argument alone. If nil, the last input is repeated.
	Fill func(last T) T
	// Transform, if not nil, changes what systems see of an input in this tick.
	Transform func(step *Step, seat Seat, input T) T

	message[T]
	sim     *Simulation
	store   *ecs.Lists[T]
	last    ecs.List[T] // by seat less one, before Transform
	current []T
	given   []bool
}

type inputKind interface {
	messageKind
	start(seats int)
	recall()
	apply([]Input)
}

// RegisterInputs sets the game's type of input, during setup.
func RegisterInputs[T any](s *Simulation) *Inputs[T] {
	if s.mustRegister("type", "input", nil); s.input != nil {
		panic(errors.New("sim: a game has one type of input"))
	}
	in := &Inputs[T]{message: newMessage[T](s.mustBePlain(reflect.TypeFor[T](), "type", "input"), "type", "input", "player", "absent"), sim: s}
	in.store = ecs.RegisterLists[T](s.World, "sim.inputs")
	in.last = in.store.New(ecs.Entity{})
	s.input = in
	return in
}

// Of returns a seat's input in the running tick. It is zero for a seat whose
// player is not present. A time-scale hook runs before inputs arrive, and gets
// those of the tick before, without Transform.
func (in *Inputs[T]) Of(seat Seat) (input T) {
	if !in.sim.seats.exists(seat) {
		return input
	}
	return in.current[seat-1]
}

func (in *Inputs[T]) start(seats int) {
	in.store.Resize(in.last, seats)
	in.current, in.given = make([]T, seats), make([]bool, seats)
}

// recall takes what Of answers from the world, since current is in no snapshot.
func (in *Inputs[T]) recall() {
	for i := range min(len(in.current), in.store.Len(in.last)) {
		in.current[i] = in.store.At(in.last, i)
	}
}

func (in *Inputs[T]) apply(inputs []Input) {
	s, last := in.sim, in.store.Items(in.last)
	clear(in.given)
	for _, input := range inputs {
		err := s.seats.check(input.Seat)
		if err == nil {
			err = in.decode(input.Data)
		}
		if err != nil {
			s.result.refuse(input.Seat, "input", err)
			continue
		}
		last[input.Seat-1], in.given[input.Seat-1] = in.value, true
	}
	for i := range last {
		switch {
		case !s.Present(Seat(i + 1)):
			clear(last[i : i+1])
		case !in.given[i] && in.Fill != nil:
			last[i] = in.Fill(last[i])
		}
	}
	copy(in.current, last)
	in.transform()
}

func (in *Inputs[T]) transform() {
	for i := 0; in.Transform != nil && i < len(in.current); i++ {
		if seat := Seat(i + 1); in.sim.Present(seat) {
			in.current[i] = in.Transform(&in.sim.step, seat, in.current[i])
		}
	}
}

// A message is the type of an input or a command, which travels as bytes.
type message[T any] struct {
	name  string
	typ   *plain.Type
	value T // the one last decoded or encoded
}

type messageKind interface {
	Name() string
	layout() *plain.Type
	goType() reflect.Type
	// encode appends the bytes of a T or *T, or returns errOtherType.
	encode(dst []byte, value any) ([]byte, error)
}

// newMessage checks a type. Its fields share a JSON object with the reserved keys.
func newMessage[T any](typ *plain.Type, what, name string, reserved ...string) message[T] {
	if !typ.IsStruct() || typ.Size > MaxMessageSize {
		panic(fmt.Errorf("sim: %s %q: it must be a struct of at most %d bytes", what, name, MaxMessageSize))
	}
	for _, key := range typ.Keys() {
		if slices.Contains(reserved, key) {
			panic(fmt.Errorf("sim: %s %q: scripts use the key %q themselves; rename the field or give it a json tag", what, name, key))
		}
	}
	return message[T]{name: name, typ: typ}
}

// Name returns the name it was registered under.
func (m *message[T]) Name() string { return m.name }

func (m *message[T]) layout() *plain.Type { return m.typ }

func (m *message[T]) goType() reflect.Type { return reflect.TypeFor[T]() }

// hasSlices reports whether the layout is that of a plain twin of T.
func (m *message[T]) hasSlices() bool { return m.typ.Go() != m.goType() }

func (m *message[T]) decode(data []byte) (err error) {
	if m.hasSlices() {
		err = m.typ.DecodeTwin(reflect.ValueOf(&m.value).Elem(), data)
	} else {
		err = plain.Decode(m.typ, &m.value, data)
	}
	if err != nil {
		return fmt.Errorf("it is malformed: %w", err)
	}
	return nil
}

func (m *message[T]) encode(dst []byte, value any) ([]byte, error) {
	switch typed := value.(type) {
	case T:
		m.value = typed
	case *T:
		m.value = *typed
	default:
		if m.hasSlices() && reflect.TypeOf(value) == reflect.PointerTo(m.typ.Go()) { // tools know only the twin
			return m.typ.EncodeValue(dst, reflect.ValueOf(value).Elem())
		}
		return dst, errOtherType
	}
	if m.hasSlices() {
		return m.typ.EncodeValue(dst, reflect.ValueOf(&m.value).Elem())
	}
	return plain.Encode(m.typ, dst, &m.value), nil
}
