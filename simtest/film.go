package simtest

import (
	"bytes"
	"errors"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// A film records a scenario. A replay cannot hold a change between ticks, so
// each such change starts another replay, from a snapshot. A nil film records
// nothing.
type film struct {
	sim     *sim.Simulation
	session *isotick.Session
	settled ecs.Hash // after set-up, or the latest tick

	replays [][]byte
	file    *bytes.Buffer
	writer  *replay.Writer // nil before the first tick
}

// prepare comes before each tick.
func (f *film) prepare() error {
	if f == nil {
		return nil
	}
	arranged := f.sim.Hash() != f.settled
	if f.writer != nil && !arranged {
		return nil
	}
	if err := f.cut(nil); err != nil {
		return err
	}
	header, err := f.session.Header()
	if err == nil && arranged {
		header.Snapshot, err = f.sim.MarshalBinary()
	}
	if err == nil {
		f.file = new(bytes.Buffer)
		f.writer, err = replay.NewWriter(f.file, header)
	}
	return err
}

func (f *film) record(result *sim.TickResult) error {
	if f == nil {
		return nil
	}
	f.settled = result.Hash()
	return f.writer.Write(&replay.Tick{ResolvedTick: *result.Source, Hash: f.settled, Hashed: true})
}

func (f *film) cut(claims *replay.Claims) error {
	if f.writer == nil {
		return nil
	}
	err := f.writer.Finish(claims)
	f.replays = append(f.replays, f.file.Bytes())
	return err
}

// finish returns the replays, in order.
func (f *film) finish() ([][]byte, error) {
	if f.writer == nil {
		return nil, errors.New("the scenario ran no tick, so it proves nothing; call Advance or Autopilot")
	}
	var claims *replay.Claims
	if f.sim.Hash() == f.settled {
		claims = replay.NewClaims(f.sim)
	}
	err := f.cut(claims)
	return f.replays, err
}
