package cli

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
)

// Flags is a command's set of flags. Beside those of package pflag, it has kinds that
// check their values. What a setting holds when it is bound is its default. In help
// text, a `WORD` names the value.
type Flags struct {
	*pflag.FlagSet

	shell   *Shell
	choices map[string][]string // for completion, by the flag's name
	hasSet  bool                // --set takes a game's options
	inputs  []*string
	outputs []*outfile.Output
}

// add is Func with a default for the help to show.
func (f *Flags) add(name, fallback, help string, set func(string) error) {
	f.Func(name, help, set)
	f.Lookup(name).DefValue = fallback
}

// List binds words, given with commas or by repeating the flag.
func (f *Flags) List(words *[]string, name, help string) {
	f.Func(name, help, func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			*words = append(*words, strings.TrimSpace(word))
		}
		return nil
	})
}

// Input binds the name of a file that is read, which no output may then replace.
func (f *Flags) Input(path *string, name, help string) {
	f.inputs = append(f.inputs, f.path(path, name, help))
}

func (f *Flags) path(path *string, name, help string) *string {
	f.add(name, *path, help, func(text string) error {
		if *path = text; text == "" || strings.HasPrefix(text, "-") {
			return errors.New("it needs the name of a file")
		}
		return nil
	})
	return path
}

// Choice binds one of some words.
func (f *Flags) Choice(word *string, name string, choices []string, help string) {
	f.add(name, *word, help, func(text string) error {
		if !slices.Contains(choices, text) {
			return errors.New(suggest.Hint(text, choices))
		}
		*word = text
		return nil
	})
	f.choices[name] = choices
}

// Number binds a decimal number from low to high. A default outside that range
// stands for "not given".
func Number[T ~int | ~int64 | ~uint64](f *Flags, n *T, name string, low, high T, help string) {
	fallback := ""
	if low <= *n && *n <= high {
		fallback = fmt.Sprint(*n)
	}
	f.add(name, fallback, help, func(text string) error {
		given, ok := plain.WholeNumber(text)
		if !ok || !given.IsUint64() || given.Uint64() < uint64(low) || given.Uint64() > uint64(high) {
			return fmt.Errorf("it is not a whole number from %d to %d", low, high)
		}
		*n = T(given.Uint64())
		return nil
	})
}

// noTick is the value of a tick's flag that was not given.
const noTick sim.Tick = math.MaxInt64

const maxTick sim.Tick = 1 << 48

// tick binds a tick that has no default.
func (f *Flags) tick(tick *sim.Tick, name, help string) {
	*tick = noTick
	Number(f, tick, name, 0, maxTick, help)
}

// Options binds --set.
func (f *Flags) Options(options *sim.Options) {
	*options = sim.Options{}
	f.settings("set an option, as `KEY=VALUE`; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if (*options)[strings.TrimSpace(key)] = value; !ok {
			return errors.New("write it as KEY=VALUE")
		}
		return nil
	})
}

func (f *Flags) settings(help string, set func(string) error) {
	f.Func("set", help, set)
	f.hasSet = true
}

// jobs binds how many things are worked on at once.
func (f *Flags) jobs(n *int, things string) {
	*n = min(runtime.GOMAXPROCS(0), maxWorkers)
	Number(f, n, "jobs", 1, maxWorkers, "work on `N` "+things+" at once")
}

// stepping holds the settings that change how a simulation runs, but no result.
type stepping struct {
	workers int
	check   bool
}

const maxWorkers = 1024

func (st *stepping) flags(f *Flags) {
	st.workers = 1
	Number(f, &st.workers, "workers", 0, maxWorkers, "run systems on `N` goroutines, or 0 for one a core; changes no result")
	f.BoolVar(&st.check, "check", false, "check mode: slow, but fails at stale pointers and undeclared writes")
}

func (st stepping) apply(s *sim.Simulation) {
	if s.SetWorkers(st.workers); st.workers == 0 {
		s.SetWorkers(runtime.GOMAXPROCS(0))
	}
	if st.check {
		s.EnableChecks()
	}
}
