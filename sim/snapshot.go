package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/wire"
)

// docs/spec/snapshot.md specifies the portable form.
const (
	snapshotMagic   = "ISOS"
	snapshotVersion = 2
)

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
// It names the game, its versions and options, and each field of the state.
func (s *Simulation) MarshalBinary() ([]byte, error) {
	if err := s.expect("save", Running, Paused, Stopped); err != nil {
		return nil, err
	}
	o, le := &s.origin, binary.LittleEndian
	out := le.AppendUint32([]byte(snapshotMagic), snapshotVersion)
	out = le.AppendUint32(le.AppendUint32(out, uint32(o.version.Rules)), uint32(o.version.Engine))
	out = le.AppendUint32(appendString(out, o.game), uint32(len(o.options)))
	for _, name := range slices.Sorted(maps.Keys(o.options)) {
		out = appendString(appendString(out, name), o.options[name])
	}
	world, err := s.World.MarshalBinary()
	return append(le.AppendUint64(out, xxh3.Hash(out)), world...), err
}

func appendString(out []byte, s string) []byte {
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(s))), s...)
}

// UnmarshalBinary replaces the state with a portable snapshot's, which it loads by
// name as [ecs.World.Load] does. The simulation must have the snapshot's version of the
// rules, options and assets; [Rules.Migrate] takes it to a later version. A snapshot
// from an earlier engine revision is migrated. After an error all is as it was.
func (s *Simulation) UnmarshalBinary(data []byte) error {
	return s.replaceState(func() error {
		saved, err := parseSnapshot(data)
		if err != nil {
			return err
		}
		if err := s.origin.accept(saved); err != nil {
			return fmt.Errorf("sim: snapshot: %w", err)
		}
		return s.load(saved, nil)
	})
}

// LoadsUnchanged reports whether [Simulation.UnmarshalBinary] would give a snapshot's
// state the hash that it had. It would not if a field has been added or moved since.
func (s *Simulation) LoadsUnchanged(data []byte) bool {
	saved, err := parseSnapshot(data)
	return err == nil && saved.version == s.origin.version && s.origin.accept(saved) == nil && saved.world.Fits(s.World)
}

// accept says why a snapshot is of another run.
func (o *origin) accept(saved *snapshot) error {
	if v := saved.version; saved.game != o.game || v.Rules != o.version.Rules || v.Engine > o.version.Engine {
		return fmt.Errorf("it is of %.64q rules %d on engine %d, but this simulation is of %q rules %d on engine %d",
			saved.game, v.Rules, v.Engine, o.game, o.version.Rules, o.version.Engine)
	}
	for _, name := range slices.Sorted(maps.Keys(saved.options)) {
		if chosen, _ := findSeatOption(o.perSeat, name); chosen != nil {
			continue
		}
		option := o.option(name)
		if option == nil {
			return fmt.Errorf("it was made with the option %.64q, which these rules lack", name)
		}
		if value, err := option.canonical(saved.options[name]); err != nil || value != o.options[name] {
			return fmt.Errorf("it was made with the option %s=%.64q, but this simulation has %.64q", name, saved.options[name], o.options[name])
		}
	}
	for _, option := range o.declared {
		info := option.Describe()
		if _, known := saved.options[info.Name]; !known && saved.format > 1 && o.options[info.Name] != info.Default {
			return fmt.Errorf("it was made before the option %s existed, so that must have its default, %.64q", info.Name, info.Default)
		}
	}
	return o.acceptSeatOptions(saved.options)
}

func (o *origin) option(name string) AnyOption {
	if i := slices.IndexFunc(o.declared, func(option AnyOption) bool { return option.Describe().Name == name }); i >= 0 {
		return o.declared[i]
	}
	return nil
}

// A snapshot is a portable one that has been read.
type snapshot struct {
	format  int
	game    string
	version Version
	options Options // none in format 1
	world   *ecs.Saved
}

var errDamagedSnapshot = errors.New("sim: snapshot: it is damaged or cut short")

func parseSnapshot(data []byte) (*snapshot, error) {
	rest, ok := bytes.CutPrefix(data, []byte(snapshotMagic))
	if !ok {
		return nil, errors.New("sim: snapshot: this is not a snapshot of a simulation")
	}
	d := wire.NewDecoder(rest)
	number := func() int { return int(min(d.Fixed(4), math.MaxInt32)) }
	text := func() string { return string(d.Bytes(number())) }
	saved := &snapshot{format: number(), version: Version{number(), number()}, options: Options{}}
	if d.Err() == nil && (saved.format < 1 || saved.format > snapshotVersion) {
		return nil, fmt.Errorf("sim: snapshot: it has format %d, but this build reads formats 1 to %d; update isotick", saved.format, snapshotVersion)
	}
	if saved.game = text(); saved.format > 1 {
		for n := number(); n > 0 && d.Err() == nil; n-- {
			name := text()
			saved.options[name] = text()
		}
		if sum := xxh3.Hash(data[:len(data)-d.Len()]); d.Uint64() != sum {
			return nil, errDamagedSnapshot
		}
	}
	if d.Err() != nil || saved.version.Rules < 1 || saved.version.Engine < 1 {
		return nil, errDamagedSnapshot
	}
	var err error
	saved.world, err = ecs.ParseSaved(d.Rest())
	return saved, err
}

func (s *snapshot) seed() (seed uint64, err error) {
	defer func() {
		if recover() != nil {
			err = errDamagedSnapshot
		}
	}()
	return ecs.SavedResource[random](s.world, Random.Name()).Seed, nil
}
