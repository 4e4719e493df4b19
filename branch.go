package isotick

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
)

// ErrShapesState is the error of a branch with an option that set-up uses to build the
// first state, such as the size of a population. The branch has the saved state in place
// of that, so the option would have part of its effect, or none. The same goes for a new
// seed, if the rules keep generators of their own in the state.
var ErrShapesState = errors.New("a branch keeps the saved state, so the new value would have part of its effect, or none")

// A Fork is a state that branches start from, made ready for one set of options.
type Fork struct {
	Snapshot []byte
	// Renew lists the assets and the fields of resources that only hold what set-up
	// worked out from the options, and so get new values.
	Renew []string
	// Generators lists the parts that hold an rng.PCG, which no new seed reaches. It is
	// empty if the caller has chosen to keep the state.
	Generators []string
	Parent     replay.Parent
	Names      []string
}

// Branch returns a new match that goes on from this one's state, with a seed and with some
// options changed. With this match's own seed, the random stream goes on as it would have.
// Recordings and saves of the branch name the state that it came from.
//
// An option that shapes the first state is refused with [ErrShapesState], unless
// keepState is set. So is a new seed, if the rules keep an rng.PCG in the state.
func (s *Session) Branch(seed uint64, changes sim.Options, keepState bool) (*Session, error) {
	fork, config, err := s.Fork(changes, keepState)
	if err != nil {
		return nil, err
	}
	config.Seed = seed
	return s.Game.Branch(fork, config)
}

// Fork is the first half of [Session.Branch], which many seeds can share. Give the config
// a seed, and pass both to [Game.Branch], in this process or in another.
func (s *Session) Fork(changes sim.Options, keepState bool) (_ *Fork, config sim.Config, err error) {
	version, options := s.Sim.Version(), s.Sim.Reader().Options()
	old := sim.Config{Version: version.Rules, Engine: version.Engine, Seed: s.Sim.Seed(), Options: options, Assets: s.carried}
	fork := &Fork{Parent: replay.Parent{Tick: s.Sim.Tick(), Hash: s.Sim.Hash(), Seed: old.Seed, Options: options}, Names: s.Names}
	if fork.Snapshot, err = s.Sim.MarshalBinary(); err != nil {
		return nil, config, err
	}
	if !keepState {
		fork.Generators = generatorsIn(s.Sim.World.Reader())
	}
	config, changed, err := s.Game.reconfigure(old, changes)
	if err != nil || changed == nil {
		return fork, config, err
	}
	before, err := s.Game.Reopen(old)
	if err != nil {
		return nil, config, err
	}
	after, err := s.Game.Reopen(config)
	if err != nil {
		return nil, config, err
	}
	var shaped []string
	if fork.Renew, shaped = compareSetUps(before.World.Reader(), after.World.Reader(), s.Sim.World.Reader()); shaped != nil && !keepState {
		return nil, config, fmt.Errorf("%s changes what set-up puts in %.200s: %w", strings.Join(changed, " or "), strings.Join(shaped, ", "), ErrShapesState)
	}
	return fork, config, nil
}

// Branch is the second half of [Session.Branch]. Like [Game.Reopen], it loads no files.
func (g *Game) Branch(fork *Fork, config sim.Config) (*Session, error) {
	if config.Seed != fork.Parent.Seed && len(fork.Generators) > 0 {
		return nil, fmt.Errorf("seed %d does not reach the rules' own generator in %.200s, as it does step.Rand and step.Keyed: %w",
			config.Seed, strings.Join(fork.Generators, ", "), ErrShapesState)
	}
	s, err := g.StartWithoutFiles(config)
	if err != nil {
		return nil, err
	}
	if err := s.Sim.Branch(fork.Snapshot, fork.Renew...); err != nil {
		return nil, fmt.Errorf("the saved state does not fit the branch's seed and options: %w", err)
	}
	s.Names, s.began, s.resumed, s.parent = fork.Names, s.Sim.Tick(), &replay.Resumed{Sim: s.Sim}, &fork.Parent
	return s, nil
}

// Parent returns the state that the match branched from, or nil.
func (s *Session) Parent() *replay.Parent { return s.parent }

// reconfigure changes some options, and loads the assets that they choose. It lists the
// options whose values are new, as in "rate=0.5".
func (g *Game) reconfigure(old sim.Config, changes sim.Options) (config sim.Config, changed []string, err error) {
	config = old
	config.Options, config.Assets = maps.Clone(old.Options), map[string][]byte{}
	maps.Copy(config.Assets, old.Assets)
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		if changes[name] == old.Options[name] && changes[name] != "" {
			continue
		}
		resolved, err := g.Rules.OptionsFor(sim.Config{Options: sim.Options{name: changes[name]}})
		if err != nil {
			return config, nil, err
		}
		if config.Options[name] = resolved[name]; resolved[name] != old.Options[name] {
			changed = append(changed, name+"="+resolved[name])
		}
	}
	if changed == nil {
		return config, nil, nil
	}
	for _, asset := range g.Assets {
		if asset.Since > config.Version || !asset.differs(old, config) {
			continue // it stays as it was in the save, whatever is on the disk now
		}
		delete(config.Assets, asset.Name)
		data, builtIn, err := asset.get(config, true)
		if err != nil {
			return config, nil, err
		}
		if !builtIn {
			config.Assets[asset.Name] = data
		}
	}
	return config, changed, nil
}

// differs reports whether two configs choose different assets.
func (a *Asset) differs(x, y sim.Config) bool {
	if a.Option != nil && a.Load == nil && a.BuiltIn == nil {
		return a.Option.In(x.Options) != a.Option.In(y.Options)
	}
	x.Assets, y.Assets = nil, nil
	first, _, errFirst := a.get(x, true)
	second, _, errSecond := a.get(y, true)
	return !bytes.Equal(first, second) || fmt.Sprint(errFirst) != fmt.Sprint(errSecond)
}

// compareSetUps sorts the differences between the first states under old and new options.
// Assets can be renewed, and so can the fields of resources that the run has left alone.
func compareSetUps(before, after, now ecs.Reader) (renew, shaped []string) {
	hashes := map[string]ecs.Hash{}
	for _, part := range before.Parts() {
		hashes[part.Name] = part.Hash
	}
	for _, part := range after.Parts() {
		switch hash, existed := hashes[part.Name]; {
		case hash == part.Hash || part.Name == sim.Random.Name():
		case part.Kind == ecs.KindAsset:
			renew = append(renew, part.Name)
		case part.Kind != ecs.KindResource:
			shaped = append(shaped, part.Name)
		case existed:
			was, is, reached := fieldsOf(before, part.Name), fieldsOf(after, part.Name), fieldsOf(now, part.Name)
			for _, field := range slices.Sorted(maps.Keys(is)) {
				switch {
				case bytes.Equal(was[field], is[field]):
				case bytes.Equal(was[field], reached[field]):
					renew = append(renew, field)
				default:
					shaped = append(shaped, field)
				}
			}
		}
	}
	return renew, shaped
}

// generatorsIn lists the parts in which the rules keep the state of a random generator.
func generatorsIn(world ecs.Reader) (names []string) {
	for _, part := range world.Parts() {
		typ := plain.TypeOf(part.Zero)
		if typ != nil && part.Kind != ecs.KindAsset && part.Name != sim.Random.Name() && holdsGenerator(typ.Go()) {
			names = append(names, part.Name)
		}
	}
	return names
}

func holdsGenerator(t reflect.Type) bool {
	switch {
	case t.ConvertibleTo(reflect.TypeFor[rng.PCG]()):
		return true
	case t.Kind() == reflect.Array:
		return holdsGenerator(t.Elem())
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if holdsGenerator(field.Type) {
				return true
			}
		}
	}
	return false
}

// fieldsOf returns a resource's bytes by paths without indices, as [ecs.World.Load] has them.
func fieldsOf(world ecs.Reader, resource string) map[string][]byte {
	fields := map[string][]byte{}
	value, _ := world.Value(resource, ecs.Key{})
	for path, scalar := range value.Fields() {
		name := resource
		for step := range strings.SplitSeq(path, ".") {
			if step, _, _ = strings.Cut(step, "["); step != "" {
				name += "." + step
			}
		}
		fields[name] = append(fields[name], plain.Bytes(scalar)...)
	}
	return fields
}
