package netplay

import (
	"bytes"
	"slices"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// turn is a confirmed tick as it travels, without its index.
func (c *codec) turn(t *sim.ResolvedTick, kinds []replay.CommandLayout) {
	list(c, &t.Seats, sim.MaxSeats, func(change *sim.SeatChange) { c.seat(&change.Seat); c.flag(&change.Present) })
	list(c, &t.Inputs, sim.MaxSeats, func(in *sim.Input) { c.seat(&in.Seat); c.fixedBytes(&in.Data, c.inputSize) })
	list(c, &t.Commands, commandBytesInTurn/commandOverhead, func(command *sim.Command) {
		c.seat(&command.Seat)
		place := placeOf(command.Kind, kinds)
		if number(c, &place, len(kinds)); place >= 0 && place < len(kinds) {
			command.Kind = kinds[place].Kind
		} else {
			c.in.Failf("there is no command number %d", place)
		}
		c.sparse(&command.Data, sim.MaxMessageSize)
	})
}

func placeOf(kind string, kinds []replay.CommandLayout) int {
	return slices.IndexFunc(kinds, func(c replay.CommandLayout) bool { return c.Kind == kind })
}

func encodeTurn(tick sim.ResolvedTick, m *Match) []byte {
	var c codec
	c.turn(&tick, m.Header.Commands)
	return c.out
}

// decodeTurn returns a tick whose inputs are bytes of the encoded one.
func decodeTurn(index sim.Tick, encoded []byte, m *Match) (sim.ResolvedTick, error) {
	t, c := sim.ResolvedTick{Index: index}, codec{in: wire.NewDecoder(encoded), inputSize: m.InputSize}
	c.turn(&t, m.Header.Commands)
	return t, c.in.Finish()
}

func sameCommand(a, b sim.Command) bool {
	return a.Seat == b.Seat && a.Kind == b.Kind && bytes.Equal(a.Data, b.Data)
}

// An inputRing holds one seat's inputs for the ticks around the present.
type inputRing []timedInput

type timedInput struct {
	tick sim.Tick
	data []byte
}

func (r *inputRing) put(tick sim.Tick, data []byte) {
	if *r == nil {
		*r = make(inputRing, maxInputsAhead)
	}
	(*r)[tick%maxInputsAhead] = timedInput{tick, data}
}

// get returns nil if there is none.
func (r inputRing) get(tick sim.Tick) []byte {
	if r == nil || r[tick%maxInputsAhead].tick != tick {
		return nil
	}
	return r[tick%maxInputsAhead].data
}
