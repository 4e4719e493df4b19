package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
)

// A Migration brings a saved state up to one version of the rules, or to one engine
// revision. What can be loaded by name needs none; docs/how-to/patches.md has examples.
type Migration struct {
	// Set one of these, to the version that made the change. The migration applies
	// when a state from before it is loaded into a simulation that has it.
	Rules, Engine int
	// Drop lists the parts and fields that are not loaded by name, such as "unit" or
	// "unit.Cargo.Weight": those that Run converts, and those that are lost on purpose.
	// Where they still exist they get what new ones get, and entities keep their
	// components, and lists their handles and lengths.
	Drop []string
	// Run, if not nil, is called once the rest has been loaded. It reads the old state
	// with [ecs.SavedComponent] and the like, and changes the world as setup does. It
	// must be deterministic. Those of the engine run first.
	Run func(old *ecs.Saved) error
}

func (m *Migration) String() string {
	if m.Engine > 0 {
		return fmt.Sprintf("the migration to engine revision %d", m.Engine)
	}
	return fmt.Sprintf("the migration to rules %d", m.Rules)
}

// AddMigration adds a migration during setup. One for a later version than the
// simulation's is ignored.
func (s *Simulation) AddMigration(m Migration) {
	s.mustRegister("setting", "migration", nil)
	if min(m.Rules, m.Engine) != 0 || max(m.Rules, m.Engine) < 2 {
		panic(fmt.Errorf("sim: a migration needs either Rules or Engine, set to the version that it leads to, from 2 up"))
	}
	s.migrations = append(s.migrations, m)
}

// migrationsFrom returns those that apply to a state, in the order that they run.
func (s *Simulation) migrationsFrom(old Version) []Migration {
	now := s.origin.version
	due := slices.DeleteFunc(slices.Clone(s.migrations), func(m Migration) bool {
		return (m.Engine <= old.Engine || m.Engine > now.Engine) && (m.Rules <= old.Rules || m.Rules > now.Rules)
	})
	slices.SortStableFunc(due, func(a, b Migration) int {
		return cmp.Or(cmp.Compare(a.Rules, b.Rules), cmp.Compare(a.Engine, b.Engine))
	})
	return due
}

// load replaces the state with one of this version or an earlier one. After an error
// the world is as it was.
func (s *Simulation) load(saved *snapshot, drop []string) error {
	due := s.migrationsFrom(saved.version)
	if len(due) == 0 {
		return s.World.Load(saved.world, drop...)
	}
	for _, m := range due {
		drop = append(drop, m.Drop...)
	}
	var before ecs.Snapshot
	s.World.Save(&before)
	if err := s.World.Load(saved.world, drop...); err != nil {
		return err
	}
	for _, m := range due {
		if err := s.runMigration(m, saved.world); err != nil {
			return cmp.Or(s.World.Restore(&before), fmt.Errorf("%s: %w", &m, err))
		}
	}
	return nil
}

func (s *Simulation) runMigration(m Migration, old *ecs.Saved) (err error) {
	if m.Run == nil {
		return nil
	}
	defer func() {
		if value := recover(); value != nil {
			err = setUpError(value)
		}
		err = cmp.Or(err, s.driver.EndTick())
	}()
	s.driver.BeginSetUp()
	return m.Run(old)
}

// Migrate returns a simulation of the config's version that goes on from a portable
// snapshot of that version or an earlier one. The state passes through each version
// between them: it is loaded by name, and then that version's migrations run.
//
// The seed and the options are the snapshot's. The config gives only the options that
// the snapshot lacks, which for format 1 are all. Each simulation is set up by open;
// if that is nil, by [Rules.New].
func (r *Rules) Migrate(data []byte, config Config, open func(Config) (*Simulation, error)) (*Simulation, error) {
	if open == nil {
		open = r.New
	}
	saved, err := parseSnapshot(data)
	if err != nil {
		return nil, err
	}
	path, err := r.migrationPath(saved, config)
	if err != nil {
		return nil, err
	}
	if config.Seed, err = saved.seed(); err != nil {
		return nil, err
	}
	config.Options = maps.Collect(maps.All(config.Options))
	maps.Copy(config.Options, saved.options)
	var s *Simulation
	for _, version := range path {
		if s != nil {
			if data, err = s.MarshalBinary(); err == nil {
				saved, err = parseSnapshot(data)
			}
		}
		if config.Version, config.Engine = version.Rules, version.Engine; err == nil {
			s, err = open(config)
		}
		if err == nil {
			err = s.migrate(saved, path[len(path)-1])
		}
		if err != nil {
			return nil, fmt.Errorf("migrating to %s rules %d on engine %d: %w", r.Name, version.Rules, version.Engine, err)
		}
	}
	return s, nil
}

// Adopt replaces the state with a portable snapshot from another build of the same game,
// for live editing. Unlike [Simulation.UnmarshalBinary], it lets the assets and the
// options differ, and keeps its own. Drop is as in a [Migration]. Call it right after set-up.
func (s *Simulation) Adopt(data []byte, drop ...string) error {
	saved, err := parseSnapshot(data)
	if err != nil {
		return err
	}
	if from, to := saved.version, s.origin.version; saved.game != s.origin.game || from.Rules > to.Rules || from.Engine > to.Engine {
		return fmt.Errorf("sim: snapshot: %w", s.origin.accept(saved))
	}
	return s.replaceState(func() error { return s.load(saved, slices.Concat(drop, saved.world.Names(ecs.KindAsset))) })
}

// migrationPath lists the versions that a state is loaded into, one after the other.
func (r *Rules) migrationPath(saved *snapshot, config Config) ([]Version, error) {
	to, err := r.VersionFor(config)
	from := saved.version
	switch {
	case err != nil:
		return nil, err
	case saved.game != r.Name:
		return nil, fmt.Errorf("it is a save of %.64q, not of %s", saved.game, r.Name)
	case from.Rules > to.Rules || from.Engine > to.Engine:
		return nil, fmt.Errorf("it has rules %d on engine %d, and cannot go back to rules %d on engine %d", from.Rules, from.Engine, to.Rules, to.Engine)
	}
	var path []Version
	for _, v := range r.AllVersions() {
		switch {
		case v.Rules == from.Rules && from != to && saved.format == 1:
			path = append(path, from) // its own version knows the names that format 1 lacks
		case v.Rules > from.Rules && v.Rules < to.Rules:
			path = append(path, Version{v.Rules, min(max(v.Engine, from.Engine), to.Engine)})
		}
	}
	return append(path, to), nil
}

// migrate loads one step of a path. Assets may change with the version of the rules.
func (s *Simulation) migrate(saved *snapshot, target Version) error {
	var drop []string
	if saved.version.Rules < target.Rules {
		drop = saved.world.Names(ecs.KindAsset)
	}
	return s.replaceState(func() error { return s.load(saved, drop) })
}
