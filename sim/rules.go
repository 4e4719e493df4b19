package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
)

// latestEngine is the newest revision of the runtime's own behaviour.
const latestEngine = ecs.LatestRevision

// A Version is one edition of a game's rules, and the revision of the runtime
// that it runs on. Both stay runnable for good, so that old replays verify.
// In [Rules.Versions], an Engine of 0 gives new runs the latest revision.
type Version struct{ Rules, Engine int }

var defaultVersion = Version{Rules: 1, Engine: latestEngine}

// Rules is the recipe for a game's simulation.
type Rules struct {
	Name string
	// Versions lists the editions that Setup can build, oldest first. Add one
	// whenever a change alters results. The default is rules 1 on the latest engine.
	Versions []Version
	// Rate is the tick rate. The default is 60 a second.
	Rate Rate
	// Seats, if not nil, is the option that says how many seats there are. Scripts,
	// lobbies and --players set it, whatever its name. It need not be in Options.
	// For a fixed number, call [Simulation.SetSeats] in Setup.
	Seats   *Option[int]
	Options []AnyOption
	// SeatOptions have a value for each seat, such as a team or a character, which its
	// player chooses in the lobby. Read them with [Option.For]. Setup can refuse choices
	// that do not go together by returning an error.
	SeatOptions []AnyOption
	// Authoritative says that the game has secrets, such as a hand of cards. Online it
	// can then be played only in the mode in which each player gets just their own view.
	Authoritative bool
	// Setup registers state, inputs, commands, systems and statistics, and
	// builds the first state. It must depend on nothing but its arguments.
	Setup func(*Simulation, Config) error
}

// A Config is all that a run starts from.
type Config struct {
	Version int // of the rules; 0 means the latest
	// Engine is the revision of the runtime, as a file names it. With 0, it is
	// the one that the version of the rules names, or else the latest.
	Engine  int
	Seed    uint64
	Options Options // any left out have their defaults
	// Assets are constants loaded from outside, by name. Each is registered
	// in the world, and must not be changed afterwards.
	Assets map[string][]byte
}

// New sets a simulation up and starts it. Setup gets the config with its
// version, its engine and every option filled in.
func (r *Rules) New(config Config) (*Simulation, error) {
	if err := r.check(); err != nil {
		return nil, fmt.Errorf("sim: rules %q: %w", r.Name, err)
	}
	version, err := r.VersionFor(config)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(r.Rate, defaultRate).check(version.Engine); err != nil {
		return nil, fmt.Errorf("sim: rules %q: %w", r.Name, err)
	}
	if config.Options, err = r.OptionsFor(config); err != nil {
		return nil, err
	}
	config.Version, config.Engine = version.Rules, version.Engine
	s := newSimulation(config.Seed, origin{r.Name, version, cmp.Or(r.Rate, defaultRate), maps.Clone(config.Options), r.AllOptions(), r.SeatOptions})
	s.authoritative = r.Authoritative
	if err := r.setUp(s, config); err != nil {
		return nil, fmt.Errorf("setting up %s: %w", r.Name, err)
	}
	return s, nil
}

// Authoritative returns [Rules.Authoritative].
func (s *Simulation) Authoritative() bool { return s.authoritative }

func (r *Rules) setUp(s *Simulation, config Config) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = setUpError(value)
		}
	}()
	for _, name := range slices.Sorted(maps.Keys(config.Assets)) {
		ecs.RegisterAsset(s.World, name, config.Assets[name])
	}
	if r.Seats != nil {
		s.SetSeats(r.Seats.In(config.Options))
	}
	if err := r.Setup(s, config); err != nil {
		return err
	}
	if err := s.checkSeatOptions(); err != nil {
		return err
	}
	return s.Start()
}

// AllVersions returns Versions or its default, with each engine filled in.
func (r *Rules) AllVersions() []Version {
	if len(r.Versions) == 0 {
		return []Version{defaultVersion}
	}
	versions := slices.Clone(r.Versions)
	for i := range versions {
		versions[i].Engine = cmp.Or(versions[i].Engine, latestEngine)
	}
	return versions
}

// VersionFor returns the rules and the engine that a config runs on, or an
// error if this build lacks either.
func (r *Rules) VersionFor(config Config) (Version, error) {
	version, err := r.FindVersion(config.Version)
	if err == nil && (config.Engine < 0 || config.Engine > latestEngine) {
		err = fmt.Errorf("it needs engine revision %d, but this build has revisions 1 to %d; update %s", config.Engine, latestEngine, r.Name)
	}
	if err != nil {
		return Version{}, err
	}
	version.Engine = cmp.Or(config.Engine, version.Engine)
	return version, nil
}

// check finds mistakes in the recipe itself.
func (r *Rules) check() error {
	if err := plain.CheckName(r.Name); err != nil {
		return err
	}
	if r.Setup == nil {
		return errors.New("there is no Setup function")
	}
	previous := 0
	for _, v := range r.AllVersions() {
		if v.Rules <= previous || v.Engine < 1 || v.Engine > latestEngine {
			return fmt.Errorf("version %+v: rules must rise from 1, and the latest engine is %d", v, latestEngine)
		}
		previous = v.Rules
	}
	options, names := slices.Concat(r.AllOptions(), r.SeatOptions), r.optionNames()
	for _, option := range r.SeatOptions {
		names = append(names, option.Describe().Name)
	}
	for i, name := range names {
		if clash, _ := findSeatOption(r.SeatOptions, name); clash != nil || slices.Contains(names[:i], name) {
			return fmt.Errorf("two options are named %q", name)
		}
		if _, err := options[i].canonical(options[i].Describe().Default); err != nil {
			return fmt.Errorf("the default of option %s: %w", name, err)
		}
	}
	return nil
}

// FindVersion returns a version of the rules, or the latest for 0. If this build
// lacks it, the error names the versions that it has.
func (r *Rules) FindVersion(rules int) (Version, error) {
	versions := r.AllVersions()
	first, latest := versions[0], versions[len(versions)-1]
	if rules == 0 {
		return latest, nil
	}
	var numbers []int
	for _, v := range versions {
		if v.Rules == rules {
			return v, nil
		}
		numbers = append(numbers, v.Rules)
	}
	have := fmt.Sprint(numbers)
	switch {
	case first == latest:
		have = fmt.Sprint(first.Rules)
	case latest.Rules-first.Rules == len(versions)-1:
		have = fmt.Sprintf("%d to %d", first.Rules, latest.Rules)
	}
	remedy := "use a build that still has them"
	if rules > latest.Rules {
		remedy = "update " + r.Name
	}
	return Version{}, fmt.Errorf("it needs %s rules %d, but this build has rules %s; %s", r.Name, rules, have, remedy)
}

// AllOptions returns Options, with Seats in front unless it is among them.
func (r *Rules) AllOptions() []AnyOption {
	if r.Seats == nil || slices.Contains(r.Options, AnyOption(r.Seats)) {
		return r.Options
	}
	return append([]AnyOption{r.Seats}, r.Options...)
}

// SeatsOption describes the option that says how many seats there are: Seats, or
// else one named "players". Its Name is empty if the number cannot be chosen.
func (r *Rules) SeatsOption() OptionInfo {
	if r.Seats != nil {
		return r.Seats.Describe()
	}
	if i := slices.Index(r.optionNames(), "players"); i >= 0 {
		return r.Options[i].Describe()
	}
	return OptionInfo{}
}

func (r *Rules) optionNames() (names []string) {
	for _, option := range r.AllOptions() {
		names = append(names, option.Describe().Name)
	}
	return names
}

// Resolve checks options, and returns every option of the game with its value
// in canonical form. Of SeatOptions it returns only those that are given.
func (r *Rules) Resolve(options Options) (Options, error) { return r.resolve(options, false) }

// OptionsFor is [Rules.Resolve] for a config. If that is of a new run, which names no
// engine, it also refuses a number that would round to zero or lose most of its digits.
func (r *Rules) OptionsFor(config Config) (Options, error) {
	return r.resolve(config.Options, config.Engine == 0)
}

func (r *Rules) resolve(options Options, isNew bool) (Options, error) {
	declared, names := r.AllOptions(), r.optionNames()
	resolved := make(Options, len(names))
	for _, option := range declared {
		resolved[option.Describe().Name] = option.Describe().Default
	}
	for _, name := range slices.Sorted(maps.Keys(options)) {
		option, _ := findSeatOption(r.SeatOptions, name)
		if i := slices.Index(names, name); i >= 0 {
			option = declared[i]
		} else if option == nil {
			return nil, fmt.Errorf("%s has no option %.64q; %s", r.Name, name, suggest.Hint(name, append(names, r.seatOptionNames()...)))
		}
		value, err := option.canonical(options[name])
		if err == nil && isNew {
			err = option.admit(options[name])
		}
		if err != nil {
			return nil, fmt.Errorf("%s option %s: %w", r.Name, name, err)
		}
		resolved[name] = value
	}
	return resolved, nil
}
