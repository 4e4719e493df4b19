package jsonl

import (
	"fmt"
	"math"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/replay/internal/jsonrow"
	"github.com/isotick/isotick/sim"
)

// maxTickBytes is the most of a tick's inputs and commands.
const maxTickBytes = 4 << 20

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
	if max(l.seats, l.inputs, l.commands) > jsonrow.MaxItems || l.bytes > maxTickBytes {
		return fmt.Errorf("tick %d is over the limit of %d seat changes, inputs or commands, or of %d bytes of them", l.tick, jsonrow.MaxItems, maxTickBytes)
	}
	return nil
}

// spooled lists what a script needs of a row, for as long as the program runs.
func (r *tickRow) spooled(c *wire.Codec) {
	wire.Number(c, "a line", &r.line, math.MaxInt)
	wire.List(c, "the seats", &r.tick.Seats, jsonrow.MaxItems, func(change *sim.SeatChange) {
		wire.Number(c, "a seat", &change.Seat, sim.MaxSeats)
		c.Bool(&change.Present)
	})
	for _, messages := range [...]*[]message{&r.inputs, &r.commands} {
		wire.List(c, "the messages", messages, jsonrow.MaxItems, func(m *message) {
			wire.Number(c, "a seat", &m.seat, sim.MaxSeats)
			c.Text(&m.kind)
			c.Bool(&m.absent)
			c.Bytes("a size", &m.fields)
			c.Bytes("a size", &m.data)
		})
	}
}
