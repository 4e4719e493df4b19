package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/isotick/isotick/ecs"
)

// docs/snapshot.md specifies the portable form.
const (
	snapshotMagic   = "ISOS"
	snapshotVersion = 1
)

// snapshotHeader follows the magic. The game's name and the world follow it.
type snapshotHeader struct{ Format, Rules, Engine, NameLength uint32 }

// Save copies the state between two ticks into a snapshot in memory.
func (s *Simulation) Save(to *ecs.Snapshot) error {
	err := s.expect("save", Running, Paused, Stopped)
	if err == nil {
		s.World.Save(to)
	}
	return err
}

// Restore returns to a state that this simulation, or one set up like it, has
// saved. It also revives a simulation that failed.
func (s *Simulation) Restore(from *ecs.Snapshot) error {
	return s.replaceState(func() error { return s.World.Restore(from) })
}

func (s *Simulation) replaceState(replace func() error) error {
	if err := s.expect("restore", Running, Paused, Failed); err != nil {
		return err
	}
	if err := replace(); err != nil {
		return err
	}
	s.clearTick()
	if s.state == Failed {
		s.state = Running
	}
	if s.sealed {
		s.Seal()
	}
	return nil
}

// MarshalBinary returns the portable snapshot of the state between two ticks.
// It names the game, versions and layout that it needs.
func (s *Simulation) MarshalBinary() ([]byte, error) {
	if err := s.expect("save", Running, Paused, Stopped); err != nil {
		return nil, err
	}
	o := &s.origin
	header := snapshotHeader{snapshotVersion, uint32(o.version.Rules), uint32(o.version.Engine), uint32(len(o.game))}
	out, err := binary.Append([]byte(snapshotMagic), binary.LittleEndian, header)
	if err != nil {
		return nil, err
	}
	world, err := s.World.MarshalBinary()
	return append(append(out, o.game...), world...), err
}

// UnmarshalBinary replaces the state with a portable snapshot's. The simulation
// must have been set up with the same rules, options and assets. After an
// error it is as it was.
func (s *Simulation) UnmarshalBinary(data []byte) error {
	return s.replaceState(func() error {
		world, engine, err := s.origin.open(data)
		if err != nil {
			return fmt.Errorf("sim: snapshot: %w", err)
		}
		if engine == 1 && s.longClock != nil {
			return s.unmarshalWithShortClock(world)
		}
		return s.World.UnmarshalBinary(world)
	})
}

// open checks a snapshot's header and returns the bytes of its world, and the
// engine revision that made it.
func (o *origin) open(data []byte) ([]byte, uint32, error) {
	data, ok := bytes.CutPrefix(data, []byte(snapshotMagic))
	if !ok {
		return nil, 0, errors.New("this is not a snapshot of a simulation")
	}
	var h snapshotHeader
	n, err := binary.Decode(data, binary.LittleEndian, &h)
	switch {
	case err == nil && h.Format != snapshotVersion:
		return nil, 0, fmt.Errorf("it has format %d, but this build reads format %d; update isotick", h.Format, snapshotVersion)
	case err != nil || uint64(h.NameLength) > uint64(len(data)-n):
		return nil, 0, errors.New("it is damaged or cut short")
	}
	game, world := string(data[n:][:h.NameLength]), data[n:][h.NameLength:]
	if game != o.game || h.Rules != uint32(o.version.Rules) || h.Engine < 1 || h.Engine > uint32(o.version.Engine) {
		return nil, 0, fmt.Errorf("it is of %.64q rules %d on engine %d, but this simulation is of %q rules %d on engine %d",
			game, h.Rules, h.Engine, o.game, o.version.Rules, o.version.Engine)
	}
	return world, h.Engine, nil
}
