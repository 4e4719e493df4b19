package checkpoint

import (
	"cmp"
	"fmt"
	"slices"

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
	pairs := newPairing(expected.Sites, actual.Sites)
	for tick := range expected.Order {
		a, b := expected.Order[tick], actual.Order[tick]
		for i := range max(len(a), len(b)) {
			if i >= min(len(a), len(b)) || !pairs.match(a[i], b[i]) {
				return describeDraw(from, tick, i, expected, actual)
			}
		}
	}
	return nil
}

// A pairing matches the sites of two builds as they draw side by side. Code may
// have moved up or down between the builds, so line numbers need not be equal:
// they must only pair off one to one, and keep their order within each file.
type pairing struct {
	expected, actual []Site
	partners         map[uint32]uint32
	lines            map[string][][2]int // by file
}

func newPairing(expected, actual []Site) *pairing {
	return &pairing{expected, actual, map[uint32]uint32{}, map[string][][2]int{}}
}

func (p *pairing) match(expected, actual uint32) bool {
	if partner, paired := p.partners[expected]; paired {
		return partner == actual
	}
	a, b := p.expected[expected], p.actual[actual]
	crosses := func(other [2]int) bool { return cmp.Compare(a.Line, other[0]) != cmp.Compare(b.Line, other[1]) }
	if a.Task != b.Task || a.Kind != b.Kind || a.File != b.File || slices.ContainsFunc(p.lines[a.File], crosses) {
		return false
	}
	p.partners[expected], p.lines[a.File] = actual, append(p.lines[a.File], [2]int{a.Line, b.Line})
	return true
}

func describeDraw(from sim.Tick, tick, index int, expected, actual *Draws) *DrawMismatch {
	d := &DrawMismatch{
		Tick: from + sim.Tick(tick), Index: index, Expected: expected.describe(tick, index), Actual: actual.describe(tick, index),
	}
	for i := max(index-drawsAround, 0); i < min(index+drawsAround+1, max(len(expected.Order[tick]), len(actual.Order[tick]))); i++ {
		d.Around = append(d.Around, Difference{fmt.Sprintf("draw %d", i), expected.describe(tick, i), actual.describe(tick, i)})
	}
	return d
}

func (d *Draws) describe(tick, index int) string {
	if index >= len(d.Order[tick]) {
		return absent
	}
	return d.Sites[d.Order[tick][index]].String()
}
