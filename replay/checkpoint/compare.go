package checkpoint

import (
	"cmp"
	"fmt"

	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/sim"
)

// drawsAround is how many draws are listed on each side of one that differs.
const drawsAround = 10

// absent stands for a value that one side does not have.
const absent = "none"

// A Difference is one figure on which two sides disagree.
type Difference struct {
	What     string `json:"what"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

// A Mismatch is all that differs between two checkpoints of one tick.
type Mismatch struct {
	Tick        sim.Tick     `json:"tick"`
	Differences []Difference `json:"differences"`
	// OnlyDraws says that state, statistics and events agree.
	OnlyDraws bool          `json:"only_draws"`
	FirstDraw *DrawMismatch `json:"first_draw"`
}

// A DrawMismatch is the first draw that the two sides made in different places.
type DrawMismatch struct {
	Tick     sim.Tick `json:"tick"`
	Index    int      `json:"index"` // among the draws of that tick, from 0
	Expected string   `json:"expected"`
	Actual   string   `json:"actual"`
	// Task and Site are those of the actual draw, or without one of the expected.
	Task string `json:"-"`
	Site string `json:"-"`
	// Around lists both sides' draws of that tick near it.
	Around []Difference `json:"around,omitempty"`
}

// Compare returns nil if two checkpoints of one tick agree. What happened since
// the last is compared only if both count from the same tick.
func Compare(expected, actual *Checkpoint) *Mismatch {
	m := &Mismatch{Tick: expected.Tick}
	m.note("hash", "%v", expected.Hash, actual.Hash)
	m.Differences = append(m.Differences, Differences("part ", expected.Parts, actual.Parts, true)...)
	m.note("rng_state", "%016x", expected.Random, actual.Random)
	// A build may gain a statistic or an event without changing its rules.
	m.Differences = append(m.Differences, Differences("statistic ", expected.Statistics, actual.Statistics, false)...)
	if expected.From == actual.From {
		m.Differences = append(m.Differences, Differences("events ", expected.Events, actual.Events, false)...)
		m.OnlyDraws = len(m.Differences) == 0
		m.compareDraws(expected.From, &expected.Draws, &actual.Draws)
	}
	if len(m.Differences) == 0 {
		return nil
	}
	return m
}

func (m *Mismatch) note(what, format string, expected, actual any) {
	if expected != actual {
		m.Differences = append(m.Differences, Difference{what, fmt.Sprintf(format, expected), fmt.Sprintf(format, actual)})
	}
}

// Differences compares figures by name. With all, it counts those that only one
// side has.
func Differences(prefix string, expected, actual []Figure, all bool) (found []Difference) {
	unmatched := map[string]string{}
	for _, f := range actual {
		unmatched[f.Name] = f.Value
	}
	for _, f := range expected {
		switch value, both := unmatched[f.Name]; {
		case both && value != f.Value:
			found = append(found, Difference{prefix + f.Name, f.Value, value})
		case !both && all:
			found = append(found, Difference{prefix + f.Name, f.Value, absent})
		}
		delete(unmatched, f.Name)
	}
	for _, f := range actual {
		if _, alone := unmatched[f.Name]; alone && all {
			found = append(found, Difference{prefix + f.Name, absent, f.Value})
		}
	}
	return found
}

func (m *Mismatch) compareDraws(from sim.Tick, expected, actual *Draws) {
	m.note("draws", "%d", expected.Count, actual.Count)
	m.note("draws for presentation", "%d", expected.Presentation, actual.Presentation)
	m.note("results of draws", "%016x", expected.Results, actual.Results)
	if m.FirstDraw = firstDifferentDraw(from, expected, actual); m.FirstDraw != nil {
		d := m.FirstDraw
		m.Differences = append(m.Differences, Difference{fmt.Sprintf("draw %d of tick %d", d.Index, d.Tick), d.Expected, d.Actual})
	}
}

func firstDifferentDraw(from sim.Tick, expected, actual *Draws) *DrawMismatch {
	comparison := draws.Comparison{SameCode: true, Alike: func(a, b *draws.Draw) bool { return a.Kind == b.Kind && a.System == b.System }}
	sitesA, sitesB := expected.asDraws(), actual.asDraws()
	for tick := range expected.Order {
		a, b := pick(sitesA, expected.Order[tick]), pick(sitesB, actual.Order[tick])
		first, _ := comparison.First(a, b)
		if first < 0 {
			continue
		}
		d := &DrawMismatch{Tick: from + sim.Tick(tick), Index: first, Expected: describe(a, first), Actual: describe(b, first)}
		culprit := cmp.Or(draws.At(b, first), draws.At(a, first))
		d.Task, d.Site = culprit.System, culprit.Site
		for i := max(first-drawsAround, 0); i < min(first+drawsAround+1, max(len(a), len(b))); i++ {
			d.Around = append(d.Around, Difference{fmt.Sprintf("draw %d", i), describe(a, i), describe(b, i)})
		}
		return d
	}
	return nil
}

func (d *Draws) asDraws() (sites []draws.Draw) {
	for _, s := range d.Sites {
		sites = append(sites, draws.Draw{Kind: s.Kind, Site: fmt.Sprintf("%s:%d", s.File, s.Line), System: s.Task})
	}
	return sites
}

func pick(sites []draws.Draw, order []uint32) []draws.Draw {
	picked := make([]draws.Draw, len(order))
	for i, place := range order {
		picked[i] = sites[place]
	}
	return picked
}

func describe(tick []draws.Draw, index int) string {
	if d := draws.At(tick, index); d != nil {
		return fmt.Sprintf("%s at %s in %s", d.Kind, d.Site, d.System)
	}
	return absent
}
