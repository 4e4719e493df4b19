//go:build !js

package debugger

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A cursor is a simulation at some tick of a history. Each goroutine has its own.
type cursor struct {
	*replay.Player
	history *History
	file    *bytes.Reader
	reader  *replay.Reader
}

func (h *History) newCursor() (_ *cursor, err error) {
	c := &cursor{history: h, file: bytes.NewReader(h.recorded())}
	if c.reader, err = replay.NewReader(c.file); err != nil {
		return nil, err
	}
	if c.Player, err = replay.NewPlayer(c.reader, c.setUp); err != nil {
		return nil, err
	}
	if h.keeper != nil {
		c.ShareKeyframes(h.keeper.Player)
	}
	return c, nil
}

// setUp lets a first state pass that is not the recorded one, so that it can be looked at.
func (c *cursor) setUp(config sim.Config) (*sim.Simulation, error) {
	s, err := c.history.game.Reopen(config)
	if header := c.reader.Header; err == nil && header.Snapshot == nil && s.Hash() != header.Hash {
		c.history.fail(header.Start, header.Explain(&replay.Divergence{
			Tick: header.Start, AtStart: true, Expected: header.Hash.String(), Actual: s.Hash().String(),
		}, s))
		header.Hash = s.Hash()
	}
	return s, err
}

// refresh takes in what a growing recording has gained.
func (c *cursor) refresh() error {
	data := c.history.recorded()
	if int64(len(data)) == c.file.Size() {
		return nil
	}
	c.file.Reset(data)
	return c.reader.Seek(c.Sim.Tick())
}

// step plays a tick that the recording should have. A bad one ends the history
// for everybody: with state outside its world, a game may fail on one cursor only.
func (c *cursor) step() error {
	tick := c.Sim.Tick()
	status, err := c.Step()
	if err == nil && status != sim.Ready {
		err = fmt.Errorf("it has no tick %d", tick)
	}
	if err != nil {
		c.history.fail(tick, err)
	}
	return err
}

// seek goes to a tick, or as near to it as the history is good.
func (c *cursor) seek(ctx context.Context, tick sim.Tick) error {
	if err := c.refresh(); err != nil {
		return err
	}
	for ctx.Err() == nil {
		tick = c.history.within(tick)
		// Beyond the keyframes it goes by strides, so that it can be abandoned.
		stride := min(tick, max(c.history.progress().Reached, c.Sim.Tick())+keyframeInterval)
		err := c.Seek(stride)
		if err == nil && stride == tick {
			return nil
		}
		if err != nil {
			if c.history.fail(c.badTick(err), err); c.history.within(tick) >= stride {
				return err // no shorter way is left to try
			}
		}
	}
	return ctx.Err()
}

// badTick returns the tick that a seek failed in.
func (c *cursor) badTick(err error) sim.Tick {
	if divergence, ok := errors.AsType[*replay.Divergence](err); ok {
		return divergence.Tick
	}
	return c.Sim.Tick()
}
