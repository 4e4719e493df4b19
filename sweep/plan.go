// Package sweep runs a game over many seeds and settings, and sums the runs up.
package sweep

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/isotick/isotick/sim"
)

// Limits of one sweep, whose rows are held in memory.
const (
	MaxRuns     = 1_000_000
	MaxSettings = 10_000
)

// An Axis is an option with the values to try.
type Axis struct {
	Name   string
	Values []string
}

// ParseAxis reads KEY=A,B,C. A value with a comma goes in double quotes.
func ParseAxis(text string) (Axis, error) {
	name, list, ok := strings.Cut(text, "=")
	if !ok {
		return Axis{}, errors.New("write it as KEY=VALUE,VALUE")
	}
	axis := Axis{Name: strings.TrimSpace(name), Values: []string{""}}
	if list == "" {
		return axis, nil
	}
	reader := csv.NewReader(strings.NewReader(list))
	reader.LazyQuotes, reader.TrimLeadingSpace = true, true
	rows, err := reader.ReadAll()
	if err != nil || len(rows) != 1 {
		return axis, errors.New("the values must be on one line, with commas between them")
	}
	axis.Values = rows[0]
	return axis, nil
}

// ParseSeeds reads seeds and ranges of them, such as "1-1000" or "3,7,10-12".
func ParseSeeds(text string) ([]uint64, error) {
	var seeds []uint64
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		switch {
		case errFirst != nil || errLast != nil:
			return nil, fmt.Errorf("%.40q is neither a seed nor a range such as 1-1000", part)
		case last < first:
			return nil, fmt.Errorf("the range %s runs backward", part)
		case last-first >= uint64(MaxRuns-len(seeds)):
			return nil, fmt.Errorf("a sweep has at most %d runs", MaxRuns)
		}
		for i := range last - first + 1 {
			seeds = append(seeds, first+i)
		}
	}
	if repeated, ok := firstRepeat(seeds); ok {
		return nil, fmt.Errorf("seed %d is given twice", repeated)
	}
	return seeds, nil
}

func firstRepeat[T comparable](values []T) (repeated T, ok bool) {
	seen := make(map[T]bool, len(values))
	for _, value := range values {
		if seen[value] {
			return value, true
		}
		seen[value] = true
	}
	return repeated, false
}

// A Plan is the product of settings and seeds. Its runs are numbered with the
// seed changing fastest, then the last axis, and so on.
type Plan struct {
	// Rules is the version of the rules. The default is the latest.
	Rules int
	// Ticks is where each run stops. With 0 it goes on to the game's end, and with
	// less than that it is only set up.
	Ticks sim.Tick
	// Seeds are tried with each setting. The default is the seed 1.
	Seeds []uint64
	Axes  []Axis
}

// Resolve checks a plan against a game's rules, fills in its defaults, and makes its
// values canonical.
func (p Plan) Resolve(rules *sim.Rules) (*Plan, error) {
	version, err := rules.FindVersion(p.Rules)
	if err != nil {
		return nil, err
	}
	p.Rules, p.Ticks, p.Axes = version.Rules, cmp.Or(p.Ticks, math.MaxInt64), slices.Clone(p.Axes)
	if len(p.Seeds) == 0 {
		p.Seeds = []uint64{1}
	}
	settings := 1
	for i := range p.Axes {
		axis := &p.Axes[i]
		if slices.ContainsFunc(p.Axes[:i], func(other Axis) bool { return other.Name == axis.Name }) {
			return nil, fmt.Errorf("option %s is set twice; list its values once, with commas", axis.Name)
		}
		if len(axis.Values) == 0 {
			return nil, fmt.Errorf("option %s has no values to try", axis.Name)
		}
		if settings *= len(axis.Values); settings > MaxSettings || settings > MaxRuns/len(p.Seeds) {
			return nil, fmt.Errorf("a sweep has at most %d settings and %d runs", MaxSettings, MaxRuns)
		}
		if err := axis.resolve(rules); err != nil {
			return nil, err
		}
	}
	return &p, nil
}

func (a *Axis) resolve(rules *sim.Rules) error {
	a.Values = slices.Clone(a.Values)
	for i, value := range a.Values {
		resolved, err := rules.OptionsFor(sim.Config{Options: sim.Options{a.Name: value}})
		if err != nil {
			return err
		}
		a.Values[i] = resolved[a.Name]
	}
	if repeated, ok := firstRepeat(a.Values); ok {
		return fmt.Errorf("option %s has the value %.64q twice", a.Name, repeated)
	}
	return nil
}

// Settings returns how many combinations of values there are.
func (p *Plan) Settings() int {
	n := 1
	for _, axis := range p.Axes {
		n *= len(axis.Values)
	}
	return n
}

// Runs returns how many runs there are.
func (p *Plan) Runs() int { return p.Settings() * len(p.Seeds) }

func (p *Plan) settingOf(run int) int { return run / len(p.Seeds) }
func (p *Plan) seedOf(run int) uint64 { return p.Seeds[run%len(p.Seeds)] }

func (p *Plan) options(setting int) sim.Options {
	options := sim.Options{}
	for _, axis := range slices.Backward(p.Axes) {
		options[axis.Name], setting = axis.Values[setting%len(axis.Values)], setting/len(axis.Values)
	}
	return options
}

// label names a setting by the options that vary.
func (p *Plan) label(setting int) string {
	var words []string
	options := p.options(setting)
	for _, axis := range p.Axes {
		if len(axis.Values) > 1 {
			words = append(words, axis.Name+"="+options[axis.Name])
		}
	}
	return strings.Join(words, " ")
}

// Describe names a run for a person.
func (p *Plan) Describe(run int) string {
	return strings.TrimSpace(fmt.Sprintf("seed %d %s", p.seedOf(run), p.label(p.settingOf(run))))
}
