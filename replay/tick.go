package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A Tick is what went into one step, and what came of it.
type Tick struct {
	sim.ResolvedTick
	// Hash is the root hash after the tick, if Hashed. A relay may never have
	// been told it.
	Hash   ecs.Hash
	Hashed bool
	// Failure says why the step failed, if it did. Such a tick has no hash,
	// and is the last.
	Failure string
}

var errTickSize = fmt.Errorf("its inputs and commands have over %d bytes, which is the limit", maxTickBytes)

func (t *Tick) check() error {
	size := 0
	for _, input := range t.Inputs {
		size += len(input.Data)
	}
	for _, c := range t.Commands {
		if err := checkText("the kind of a command", c.Kind, maxNameBytes); err != nil {
			return err
		}
		size += len(c.Kind) + len(c.Data)
	}
	switch {
	case t.Index >= maxTick:
		return fmt.Errorf("a replay ends before tick %d", int64(maxTick))
	case max(len(t.Seats), len(t.Inputs), len(t.Commands)) > maxTickItems:
		return fmt.Errorf("it has over %d seat changes, inputs or commands, which is the limit", maxTickItems)
	case size > maxTickBytes:
		return errTickSize
	case t.Hashed && t.Failure != "":
		return errors.New("it has both a hash and a failure")
	}
	return checkText("its failure", t.Failure, maxFailureBytes)
}

// A tickEncoder packs the ticks of one chunk.
type tickEncoder struct {
	bitWriter
	header *Header
	inputs *inputPacking
	roster []sim.Seat // whose inputs the last tick had
}

func (e *tickEncoder) reset() {
	e.bitWriter, e.roster = bitWriter{data: e.data[:0]}, e.roster[:0]
	e.inputs.reset()
}

func (e *tickEncoder) encode(t *Tick) {
	sameRoster := slices.EqualFunc(e.roster, t.Inputs, func(seat sim.Seat, in sim.Input) bool { return seat == in.Seat })
	if usual := sameRoster && t.Hashed && len(t.Seats)+len(t.Commands) == 0; !e.flag(usual) {
		e.flag(t.Hashed)
		e.bytes([]byte(t.Failure))
		e.encodeSeats(t)
		e.encodeCommands(t.Commands)
	}
	for _, input := range t.Inputs {
		e.inputs.write(&e.bitWriter, input)
	}
	if t.Hashed {
		e.bits(uint64(t.Hash), 64)
	}
}

func (e *tickEncoder) encodeSeats(t *Tick) {
	e.count(len(t.Seats))
	for _, change := range t.Seats {
		e.bits(uint64(change.Seat), 8)
		e.flag(change.Present)
	}
	e.count(len(t.Inputs))
	e.roster = e.roster[:0]
	for _, input := range t.Inputs {
		e.bits(uint64(input.Seat), 8)
		e.roster = append(e.roster, input.Seat)
	}
}

func (e *tickEncoder) encodeCommands(commands []sim.Command) {
	e.count(len(commands))
	for _, c := range commands {
		e.bits(uint64(c.Seat), 8)
		place := e.header.command(c.Kind)
		if e.count(place + 1); place < 0 {
			e.bytes([]byte(c.Kind))
		}
		e.encodeCommandData(c.Data)
	}
}

// encodeCommandData leaves runs of zeros out, where the format allows it and it pays.
func (e *tickEncoder) encodeCommandData(data []byte) {
	if e.header.format() > format.Oldest {
		var sparse wire.Encoder
		if sparse.Sparse(data); e.flag(len(sparse) < len(data) && len(data) <= sim.MaxMessageSize) {
			data = sparse
		}
	}
	e.bytes(data)
}

// A tickDecoder unpacks the ticks of one chunk, one at a time.
type tickDecoder struct {
	bitReader
	header *Header
	inputs *inputPacking
	roster []sim.Seat
	tick   Tick
	store  []byte // of the tick's inputs and commands
}

func (d *tickDecoder) reset(packed []byte) {
	d.bitReader, d.roster = bitReader{data: packed}, d.roster[:0]
	d.inputs.reset()
}

func (d *tickDecoder) decode(index sim.Tick) *Tick {
	t := &d.tick
	t.Reset(index)
	t.Hash, t.Hashed, t.Failure, d.store = 0, true, "", d.store[:0]
	if usual := d.flag(); !usual {
		t.Hashed = d.flag()
		t.Failure = string(d.bytes(nil, maxFailureBytes))
		d.decodeSeats()
		d.decodeCommands()
	}
	for i := 0; i < len(d.roster) && d.err == nil; i++ {
		t.Inputs = append(t.Inputs, sim.Input{Seat: d.roster[i], Data: d.keep(d.inputs.read(&d.bitReader, d.roster[i], d.store))})
	}
	if t.Hashed {
		t.Hash = ecs.Hash(d.bits(64))
	}
	d.fail(t.check())
	return t
}

// keep takes the store with some bytes appended, and returns those.
func (d *tickDecoder) keep(grown []byte) []byte {
	added := slices.Clip(grown[len(d.store):])
	if d.store = grown; len(grown) > maxTickBytes {
		d.fail(errTickSize)
	}
	return added
}

func (d *tickDecoder) seat() sim.Seat { return sim.Seat(d.bits(8)) }

func (d *tickDecoder) decodeSeats() {
	for n := d.count(maxTickItems); n > 0 && d.err == nil; n-- {
		d.tick.Seats = append(d.tick.Seats, sim.SeatChange{Seat: d.seat(), Present: d.flag()})
	}
	d.roster = d.roster[:0]
	for n := d.count(maxTickItems); n > 0 && d.err == nil; n-- {
		d.roster = append(d.roster, d.seat())
	}
}

func (d *tickDecoder) decodeCommands() {
	for n := d.count(maxTickItems); n > 0 && d.err == nil; n-- {
		c := sim.Command{Seat: d.seat()}
		if place := d.count(len(d.header.Commands)) - 1; place >= 0 {
			c.Kind = d.header.Commands[place].Kind
		} else {
			c.Kind = string(d.bytes(nil, maxNameBytes))
		}
		c.Data = d.keep(d.decodeCommandData())
		d.tick.Commands = append(d.tick.Commands, c)
	}
}

// decodeCommandData appends to the store.
func (d *tickDecoder) decodeCommandData() []byte {
	if d.header.format() == format.Oldest || !d.flag() {
		return d.bytes(d.store, maxTickBytes)
	}
	sparse := wire.NewDecoder(d.bytes(nil, sim.MaxMessageSize))
	data := sparse.Sparse(sim.MaxMessageSize)
	d.fail(sparse.Finish())
	return append(d.store, data...)
}
