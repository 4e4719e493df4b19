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

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/datafile"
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
// seed changing fastest, then the last axis, and so on, and the design's row slowest.
type Plan struct {
	// Rules is the version of the rules. The default is the latest.
	Rules int
	// Ticks is where each run stops. With 0 it goes on to the game's end, and with
	// less than that it is only set up.
	Ticks sim.Tick
	// Seeds are tried with each setting. The default is the seed 1, or that of From.
	Seeds []uint64
	// Axes are tried in every combination. A number's value may be a range, written
	// LOW:HIGH:STEP, which has both its ends.
	Axes []Axis
	// Design lists settings, each of which is tried with every combination of Axes.
	Design Design
	// Hypercube is how many settings to draw as a Latin hypercube, from the axes whose
	// one value is a range without a step, LOW:HIGH. HypercubeSeed picks the draw.
	Hypercube     int
	HypercubeSeed uint64

	// Series keeps each run's statistics over time, for [Sweep.WriteSeries] and
	// [Sweep.Bands]. SeriesEvery is the interval, as a [datafile.Recorder] takes it.
	Series      bool
	SeriesEvery sim.Tick

	// From, if not nil, is a match that every run branches from, as by its Branch method,
	// which KeepState is for. It gives the rules and the options that the plan does not set.
	From      *isotick.Session `json:"-"`
	KeepState bool

	// ShareProcess does the runs in this process. That needs no [Isolate] and saves starting
	// a process for each, but the rules must keep nothing in package variables. A sample of
	// the runs is done again, and if one differs the sweep fails with [ErrSharedState].
	ShareProcess bool

	drawn *datafile.Hypercube
}

// Resolve checks a plan against a game's rules, fills in its defaults, spells its ranges
// and its hypercube out, and makes its values canonical.
func (p Plan) Resolve(rules *sim.Rules) (*Plan, error) {
	seed := uint64(1)
	if p.From != nil {
		p.Rules, seed = p.From.Sim.Version().Rules, p.From.Sim.Seed()
	}
	version, err := rules.FindVersion(p.Rules)
	if err != nil {
		return nil, err
	}
	p.Rules, p.Ticks, p.Axes = version.Rules, cmp.Or(p.Ticks, math.MaxInt64), slices.Clone(p.Axes)
	if len(p.Seeds) == 0 {
		p.Seeds = []uint64{seed}
	}
	if err := p.checkNames(); err != nil {
		return nil, err
	}
	if p.Hypercube > 0 {
		if err := p.drawHypercube(rules); err != nil {
			return nil, err
		}
	}
	if err := p.expand(rules); err != nil {
		return nil, err
	}
	for i := range p.Axes {
		axis := &p.Axes[i]
		if err := axis.resolve(rules); err != nil {
			return nil, err
		}
		if repeated, ok := firstRepeat(axis.Values); ok {
			return nil, fmt.Errorf("option %s has the value %.64q twice", axis.Name, repeated)
		}
	}
	if p.Design, err = p.Design.resolve(rules); err != nil {
		return nil, err
	}
	return &p, nil
}

func (p *Plan) checkNames() error {
	switch name, twice := firstRepeat(p.names()); {
	case twice && slices.ContainsFunc(p.Design, func(column Axis) bool { return column.Name == name }):
		return fmt.Errorf("option %s is set twice; the design already has a column for it", name)
	case twice:
		return fmt.Errorf("option %s is set twice; list its values once, with commas", name)
	}
	for _, axis := range p.set() {
		if len(axis.Values) == 0 {
			return fmt.Errorf("option %s has no values to try", axis.Name)
		}
	}
	return nil
}

// expand spells the ranges out, as far as the limits allow.
func (p *Plan) expand(rules *sim.Rules) error {
	settings := p.Design.settings()
	for i := 0; i < len(p.Axes) && settings <= MaxSettings; i++ {
		if err := p.Axes[i].expand(describe(rules, p.Axes[i].Name)); err != nil {
			return err
		}
		settings *= min(len(p.Axes[i].Values), MaxSettings+1)
	}
	if settings > MaxSettings || settings > MaxRuns/len(p.Seeds) {
		return fmt.Errorf("a sweep has at most %d settings and %d runs", MaxSettings, MaxRuns)
	}
	return nil
}

func (a *Axis) resolve(rules *sim.Rules) (err error) {
	a.Values = slices.Clone(a.Values)
	for i := 0; i < len(a.Values) && err == nil; i++ {
		a.Values[i], err = canonical(rules, a.Name, a.Values[i])
	}
	return err
}

func (a *Axis) varies() bool {
	return slices.ContainsFunc(a.Values, func(value string) bool { return value != a.Values[0] })
}

// canonical checks the value of an option for a new run.
func canonical(rules *sim.Rules, name, value string) (string, error) {
	resolved, err := rules.OptionsFor(sim.Config{Options: sim.Options{name: value}})
	return resolved[name], err
}

// describe finds an option, which may be a seat's. If there is none, its name is empty.
func describe(rules *sim.Rules, name string) sim.OptionInfo {
	for _, option := range rules.AllOptions() {
		if info := option.Describe(); info.Name == name {
			return info
		}
	}
	for _, option := range rules.SeatOptions {
		if info := option.Describe(); info.Name+"." == strings.TrimRight(name, "0123456789") {
			return info
		}
	}
	return sim.OptionInfo{}
}

// set returns the design's columns and then the axes.
func (p *Plan) set() []Axis { return slices.Concat(p.Design, p.Axes) }

func (p *Plan) names() (names []string) {
	for _, axis := range p.set() {
		names = append(names, axis.Name)
	}
	return names
}

// Settings returns how many combinations of values there are.
func (p *Plan) Settings() int {
	n := p.Design.settings()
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
	for _, column := range p.Design {
		options[column.Name] = column.Values[setting]
	}
	return options
}

// label names a setting by the options that vary.
func (p *Plan) label(setting int) string {
	var words []string
	options := p.options(setting)
	for _, axis := range p.set() {
		if axis.varies() {
			words = append(words, axis.Name+"="+options[axis.Name])
		}
	}
	return strings.Join(words, " ")
}

// Describe names a run for a person.
func (p *Plan) Describe(run int) string {
	return strings.TrimSpace(fmt.Sprintf("seed %d %s", p.seedOf(run), p.label(p.settingOf(run))))
}
