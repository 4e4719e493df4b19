package command

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/outfile"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
	"github.com/isotick/isotick/sim"
)

// Flags binds a command's flags to its settings. What a setting holds when it
// is bound is its default. In help text, a `WORD` names the value.
type Flags struct {
	all     []*flagValue
	inputs  []*string
	outputs []*outfile.Output
	session *Session
}

// A flagValue is one flag, in the form that both flag and pflag take.
type flagValue struct {
	name, help, fallback string
	set                  func(string) error
	isSwitch, given      bool
	choices              []string // if it takes one of some words
}

func (v *flagValue) String() string   { return v.fallback }
func (v *flagValue) IsBoolFlag() bool { return v.isSwitch }

func (v *flagValue) Type() string {
	if v.isSwitch {
		return "bool"
	}
	return "value"
}

func (v *flagValue) Set(text string) error {
	v.given = true
	return v.set(text)
}

// Func binds a flag that calls set each time it is given.
func (f *Flags) Func(name, help string, set func(string) error) { f.add(name, "", help, set) }

// add is Func with a default for the help to show.
func (f *Flags) add(name, fallback, help string, set func(string) error) {
	f.all = append(f.all, &flagValue{name: name, help: help, fallback: fallback, set: set})
}

// Given reports whether the user gave a flag.
func (f *Flags) Given(name string) bool {
	return slices.ContainsFunc(f.all, func(v *flagValue) bool { return v.name == name && v.given })
}

// Switch binds a flag that takes no value.
func (f *Flags) Switch(on *bool, name, help string) {
	f.Func(name, help, func(text string) (err error) {
		if *on, err = strconv.ParseBool(text); err != nil {
			return errors.New("it is neither true nor false")
		}
		return nil
	})
	f.all[len(f.all)-1].isSwitch = true
}

// Text binds any text.
func (f *Flags) Text(text *string, name, help string) {
	f.add(name, *text, help, func(given string) error {
		*text = given
		return nil
	})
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

// Input binds the name of a file that is read.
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
	f.all[len(f.all)-1].choices = choices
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

// Tick binds a tick that has no default.
func (f *Flags) Tick(tick *sim.Tick, name, help string) {
	*tick = noTick
	Number(f, tick, name, 0, maxTick, help)
}

// Options binds --set.
func (f *Flags) Options(options *sim.Options) {
	*options = sim.Options{}
	f.Func("set", "set an option, as `KEY=VALUE`; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if (*options)[strings.TrimSpace(key)] = value; !ok {
			return errors.New("write it as KEY=VALUE")
		}
		return nil
	})
}

// Jobs binds how many things are worked on at once.
func (f *Flags) Jobs(n *int, things string) {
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
	f.Switch(&st.check, "check", "check mode: slow, but fails at stale pointers and undeclared writes")
}

func (st stepping) apply(s *sim.Simulation) {
	if s.SetWorkers(st.workers); st.workers == 0 {
		s.SetWorkers(runtime.GOMAXPROCS(0))
	}
	if st.check {
		s.EnableChecks()
	}
}
