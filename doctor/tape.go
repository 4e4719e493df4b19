package doctor

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A tape gives a replay's ticks, with a few in hand so that a run can go ahead
// and come back.
type tape struct {
	reader *replay.Reader
	held   []*sim.ResolvedTick // in order, without gaps
}

func (t *tape) at(index sim.Tick) (*sim.ResolvedTick, error) {
	for len(t.held) == 0 || t.held[len(t.held)-1].Index < index {
		tick, err := t.reader.Next()
		if err != nil {
			return nil, fmt.Errorf("the replay has no tick %d: %w", index, err)
		}
		t.held = append(t.held, cloneTick(&tick.ResolvedTick))
	}
	return t.held[index-t.held[0].Index], nil
}

// forget lets go of the ticks before one.
func (t *tape) forget(index sim.Tick) {
	for len(t.held) > 0 && t.held[0].Index < index {
		t.held = t.held[1:]
	}
}

func (t *tape) seek(index sim.Tick) error {
	t.held = nil
	return t.reader.Seek(index)
}

func cloneTick(tick *sim.ResolvedTick) *sim.ResolvedTick {
	clone := &sim.ResolvedTick{
		Index: tick.Index, Seats: slices.Clone(tick.Seats), Inputs: slices.Clone(tick.Inputs), Commands: slices.Clone(tick.Commands),
	}
	for i := range clone.Inputs {
		clone.Inputs[i].Data = bytes.Clone(clone.Inputs[i].Data)
	}
	for i := range clone.Commands {
		clone.Commands[i].Data = bytes.Clone(clone.Commands[i].Data)
	}
	return clone
}
