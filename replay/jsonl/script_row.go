package jsonl

import (
	"bytes"
	"fmt"
	"math"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A tickLoad adds up the rows of one tick, which together must fit in a replay's.
type tickLoad struct {
	tick                           sim.Tick
	seats, inputs, commands, bytes int
}

func (l *tickLoad) add(row *tickRow) error {
	if row.tick.Index != l.tick {
		*l = tickLoad{tick: row.tick.Index}
	}
	l.seats, l.inputs, l.commands = l.seats+len(row.tick.Seats), l.inputs+len(row.inputs), l.commands+len(row.commands)
	for _, messages := range [...][]message{row.inputs, row.commands} {
		for _, m := range messages {
			l.bytes += len(m.kind) + len(m.data)
		}
	}
	if max(l.seats, l.inputs, l.commands) > maxItems || l.bytes > maxTickBytes {
		return fmt.Errorf("tick %d is over the limit of %d seat changes, inputs or commands, or of %d bytes of them", l.tick, maxItems, maxTickBytes)
	}
	return nil
}

// pack writes what a script needs of a row, for as long as the program runs.
func (r *tickRow) pack(e *wire.Encoder) {
	e.Count(r.line)
	e.Count(len(r.tick.Seats))
	for _, change := range r.tick.Seats {
		e.Count(int(change.Seat))
		e.Bool(change.Present)
	}
	for _, messages := range [...][]message{r.inputs, r.commands} {
		e.Count(len(messages))
		for _, m := range messages {
			e.Count(int(m.seat))
			e.Text(m.kind)
			e.Bool(m.absent)
			for _, body := range [...][]byte{m.fields, m.data} {
				e.Count(len(body))
				e.Bytes(body)
			}
		}
	}
}

func unpackRow(tick sim.Tick, record []byte) (*tickRow, error) {
	d := wire.NewDecoder(bytes.Clone(record)) // inputs are held for longer than the record
	seat := func() sim.Seat { return sim.Seat(d.Count("a seat", sim.MaxSeats)) }
	body := func() []byte { return d.Bytes(d.Count("a size", d.Len())) }
	unpack := func() message {
		return message{seat: seat(), kind: d.Text(), absent: d.Bool(), fields: body(), data: body()}
	}
	row := &tickRow{line: d.Count("a line", math.MaxInt)}
	row.tick.Index = tick
	row.tick.Seats = wire.List(d, "seats", maxItems, func() sim.SeatChange { return sim.SeatChange{Seat: seat(), Present: d.Bool()} })
	row.inputs = wire.List(d, "inputs", maxItems, unpack)
	row.commands = wire.List(d, "commands", maxItems, unpack)
	return row, d.Finish()
}
