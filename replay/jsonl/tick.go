package jsonl

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/internal/jsonrow"
	"github.com/isotick/isotick/sim"
)

// bytesKey holds, in hex, an input or a command that is no value of its type.
// The step refuses it, but a replay keeps it.
const bytesKey = "@bytes"

// A tickRow is a tick as it was written, before the game's types are known.
type tickRow struct {
	line     int
	tick     replay.Tick // without inputs and commands
	inputs   []message
	commands []message
}

// A message is an input or a command.
type message struct {
	seat   sim.Seat
	kind   string
	absent bool
	fields []byte // a JSON object, or empty if data was given
	data   []byte
}

func parseTick(f *jsonrow.Fields, line int) (*tickRow, error) {
	row := &tickRow{line: line}
	f.Need("tick")
	row.tick.Index = sim.Tick(f.Number("tick", math.MaxInt64))
	f.Each("seats", func(f *jsonrow.Fields) {
		f.Need("player", "present")
		row.tick.Seats = append(row.tick.Seats, sim.SeatChange{Seat: parseSeat(f), Present: f.Flag("present")})
	})
	f.Each("inputs", func(f *jsonrow.Fields) {
		m := message{seat: parseSeat(f), absent: f.Flag("absent")}
		if m.absent && f.Left() != nil {
			f.Fail(errors.New("an absent input has no fields"))
		}
		row.inputs = append(row.inputs, m.withBody(f))
	})
	f.Each("commands", func(f *jsonrow.Fields) {
		f.Need("player", "kind")
		row.commands = append(row.commands, message{seat: parseSeat(f), kind: f.Text("kind")}.withBody(f))
	})
	row.tick.Hashed = f.Unmarshal("hash", &row.tick.Hash)
	row.tick.Failure = f.Text("failure")
	return row, f.Finish()
}

func parseSeat(f *jsonrow.Fields) sim.Seat {
	f.Need("player")
	return sim.Seat(f.Number("player", sim.MaxSeats))
}

func (m message) withBody(f *jsonrow.Fields) message {
	if !f.Has(bytesKey) {
		m.fields = f.Rest()
		return m
	}
	var err error
	m.data, err = hex.DecodeString(f.Text(bytesKey))
	f.FailAt(bytesKey, err)
	return m
}

// seats returns every seat that the row names.
func (r *tickRow) seats() (seats []sim.Seat) {
	for _, change := range r.tick.Seats {
		seats = append(seats, change.Seat)
	}
	for _, messages := range [...][]message{r.inputs, r.commands} {
		for _, m := range messages {
			seats = append(seats, m.seat)
		}
	}
	return seats
}

// Types converts a game's inputs and commands between bytes and JSON.
type Types struct {
	// Missing says why the types are not known, which leaves only bytes.
	Missing error

	input      *plain.Type // nil if the game takes none
	commands   map[string]*plain.Type
	kinds      []string
	statistics []string
	doubles    []string // those of the statistics that are a double.Num
}

// NewTypes returns the types that a simulation has registered.
func NewTypes(s *sim.Simulation) *Types {
	schema, t := s.Schema(), &Types{commands: map[string]*plain.Type{}}
	for _, input := range schema.Input {
		t.input = plain.TypeOf(input.Zero)
	}
	for _, c := range schema.Commands {
		t.commands[c.Name], t.kinds = plain.TypeOf(c.Zero), append(t.kinds, c.Name)
	}
	for _, stat := range schema.Statistics {
		t.statistics = append(t.statistics, stat.Name)
		if plain.TypeOf(stat.Zero).Signature() == "double" {
			t.doubles = append(t.doubles, stat.Name)
		}
	}
	return t
}

// For returns the types if they have the layouts of a replay.
func (t *Types) For(h *replay.Header) *Types {
	fits := func(typ *plain.Type, layout string) bool { return typ != nil && typ.Signature() == layout }
	differs := !fits(t.input, h.Input) && (t.input != nil || h.Input != "") ||
		slices.ContainsFunc(h.Commands, func(c replay.CommandLayout) bool { return !fits(t.commands[c.Kind], c.Layout) })
	if differs {
		return &Types{Missing: fmt.Errorf("this build of %s has other inputs or commands than the header lists", h.Game)}
	}
	return t
}

// Command returns a copy of the value of a command, or false if it is malformed.
func (t *Types) Command(c sim.Command) (ecs.Value, bool) {
	return valueOf(t.commands[c.Kind], slices.Clone(c.Data))
}

func valueOf(typ *plain.Type, data []byte) (ecs.Value, bool) {
	if typ == nil {
		return ecs.Value{}, false
	}
	value, err := typ.Value(data)
	return value, err == nil
}

// resolve turns the fields of a row's messages into bytes.
func (t *Types) resolve(row *tickRow) error {
	for i := range row.inputs {
		if err := t.resolveMessage(&row.inputs[i], false); err != nil {
			return fmt.Errorf("inputs[%d]: %w", i, err)
		}
	}
	for i := range row.commands {
		if err := t.resolveMessage(&row.commands[i], true); err != nil {
			return fmt.Errorf("commands[%d]: %w", i, err)
		}
	}
	return nil
}

func (t *Types) resolveMessage(m *message, isCommand bool) error {
	typ := t.input
	if isCommand {
		typ = t.commands[m.kind]
	}
	switch {
	case len(m.fields) == 0 || m.absent:
		return nil
	case t.Missing != nil:
		return fmt.Errorf("its fields cannot be read, since %w", t.Missing)
	case typ == nil && isCommand:
		return fmt.Errorf("there is no command %.64q; %s", m.kind, suggest.Hint(m.kind, t.kinds))
	case typ == nil:
		return errors.New("this game takes no inputs, only commands")
	}
	value, err := typ.ParseJSON(m.fields)
	m.fields, m.data = nil, plain.Bytes(value)
	return err
}

// held is each seat's input, which holds until a row replaces it, calls it
// absent or has the seat's player leave.
type held struct {
	inputs []sim.Input
	tick   replay.Tick
}

// apply returns the tick of a resolved row, which is good until the next call.
// The row's own inputs come last, in its order.
func (h *held) apply(row *tickRow) *replay.Tick {
	var ended [sim.MaxSeats + 1]bool
	for _, change := range row.tick.Seats {
		ended[change.Seat] = ended[change.Seat] || !change.Present
	}
	for _, m := range row.inputs {
		ended[m.seat] = true
	}
	h.inputs = slices.DeleteFunc(h.inputs, func(in sim.Input) bool { return ended[in.Seat] })
	for _, m := range row.inputs {
		if !m.absent {
			h.inputs = append(h.inputs, sim.Input{Seat: m.seat, Data: m.data})
		}
	}
	h.tick = row.tick
	h.tick.Inputs = h.inputs
	for _, m := range row.commands {
		h.tick.Commands = append(h.tick.Commands, sim.Command{Seat: m.seat, Kind: m.kind, Data: m.data})
	}
	return &h.tick
}

// format returns the row of a tick. Before lists the seats that had an input
// in the last one: without a word of those, their inputs would hold.
func (t *Types) format(tick *replay.Tick, before []sim.Seat) Object {
	var seats, inputs, commands []any
	for _, change := range tick.Seats {
		seats = append(seats, Object{{"player", change.Seat}, {"present", change.Present}})
	}
	for _, in := range tick.Inputs {
		inputs = append(inputs, formatMessage(Object{{"player", in.Seat}}, t.input, in.Data))
	}
	for _, seat := range before {
		if !slices.ContainsFunc(tick.Inputs, func(in sim.Input) bool { return in.Seat == seat }) {
			inputs = append(inputs, Object{{"player", seat}, {"absent", true}})
		}
	}
	for _, c := range tick.Commands {
		commands = append(commands, formatMessage(Object{{"player", c.Seat}, {"kind", c.Kind}}, t.commands[c.Kind], c.Data))
	}
	row := Object{{"type", typeTick}, {"tick", tick.Index}}
	row = row.with(seats != nil, "seats", seats).with(inputs != nil, "inputs", inputs).with(commands != nil, "commands", commands)
	return row.with(tick.Hashed, "hash", tick.Hash).with(tick.Failure != "", "failure", tick.Failure)
}

func (o Object) with(wanted bool, key string, value any) Object {
	if wanted {
		return append(o, Member{key, value})
	}
	return o
}

func formatMessage(head Object, typ *plain.Type, data []byte) any {
	value, ok := valueOf(typ, data)
	if !ok {
		return append(head, Member{bytesKey, hex.EncodeToString(data)})
	}
	start, _ := head.MarshalJSON() // numbers, strings and values always marshal
	body, _ := value.MarshalJSON()
	return json.RawMessage(Merge(start, body))
}
