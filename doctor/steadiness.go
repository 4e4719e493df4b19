package doctor

import (
	"math/big"
	"slices"

	"github.com/isotick/isotick/ecs"
)

// A tick is stepped mostSamples times in each of two processes, to see whether it
// varies by itself, or until it has shown enough outcomes.
const mostSamples, enoughOutcomes = repeatCount, 8

// explainUnsteadiness steps the tick again and again from one state. If the
// results differ, their pattern gives the cause.
func (e *examination) explainUnsteadiness(t trial) (explained bool, err error) {
	first, err := e.sample(t, 0)
	if err != nil {
		return false, err
	}
	second, err := e.sample(t, len(first))
	if err != nil {
		return false, err
	}
	samples := slices.Concat(first, second)
	if countOutcomes(samples) == 1 {
		return false, nil
	}
	a, b := e.pickPair(samples)
	e.report.diverged(e.tick)
	expected, actual := e.takeSides(e.wanted(), a, b)
	c, err := e.compareTraces(expected, actual)
	if err != nil {
		return false, err
	}
	rising, err := e.rising(samples, c)
	if err != nil {
		return false, err
	}
	e.report.conclude(judgeSamples(first, second, rising, t.build.shared != nil))
	t.Repeats = repeatCount
	return true, e.writeRepro(t, t.build)
}

// sample traces the tick n times in one fresh process, or for 0 as often as is useful.
func (e *examination) sample(t trial, n int) (samples []*observation, err error) {
	p, err := e.begin(t)
	if err != nil {
		return nil, err
	}
	enough := func() bool {
		if n > 0 {
			return len(samples) == n
		}
		return len(samples) == mostSamples || countOutcomes(samples) == enoughOutcomes
	}
	for !enough() {
		traced, err := p.trace(len(samples) > 0)
		if err != nil {
			return nil, err
		}
		o := &observation{trial: t, trace: traced, state: p.state}
		o.trial.name = "one run by " + t.build.name
		samples = append(samples, o)
	}
	return samples, nil
}

func outcomesOf(samples []*observation) []ecs.Hash {
	outcomes := make([]ecs.Hash, len(samples))
	for i, o := range samples {
		outcomes[i] = o.trace.Outcome
	}
	return outcomes
}

func countOutcomes(samples []*observation) int {
	return len(slices.Compact(slices.Sorted(slices.Values(outcomesOf(samples)))))
}

// pickPair returns two runs that differ, the first as recorded if any is.
func (e *examination) pickPair(samples []*observation) (a, b *observation) {
	a = samples[0]
	for _, o := range append([]*observation{e.control}, samples...) {
		if o.trace.Outcome == e.wanted() {
			a = o
		}
	}
	b = samples[slices.IndexFunc(samples, func(o *observation) bool { return o.trace.Outcome != a.trace.Outcome })]
	b.trial.name = "another run by " + b.trial.build.name + ", from the same state"
	return a, b
}

// rising reports whether the field that differs only ever grew, over so many
// samples that chance would not have it so.
func (e *examination) rising(samples []*observation, c contrast) (bool, error) {
	if c.difference == nil || countOutcomes(samples) < enoughOutcomes && len(samples) < mostSamples {
		return false, nil
	}
	var last *big.Rat
	for _, o := range slices.CompactFunc(slices.Clone(samples), func(a, b *observation) bool { return a.trace.Outcome == b.trace.Outcome }) {
		value, err := e.number(moment{o, o.trace.after(c.culprit.key)}, *c.difference)
		if err != nil || value == nil || last != nil && value.Cmp(last) < 0 {
			return false, err
		}
		last = value
	}
	return true, nil
}

func judgeSamples(first, second []*observation, rising, shared bool) (Cause, string) {
	switch {
	case countOutcomes(first) == 1 && countOutcomes(second) == 1:
		return HiddenState, "The tick gives one result in one process and another in the next. It depends on something fixed at the start, " +
			"such as the environment, the clock, or a map that set-up ranged over."
	case slices.Equal(outcomesOf(first), outcomesOf(second)):
		return HiddenState, "Running the tick again from the same state changes its result, in the same way in every process. " +
			"It reads and changes something outside the world, such as a package variable or a cache."
	case rising:
		return HiddenState, "The value grows each time the tick is run from the same state, as a clock or a counter outside the world does."
	case shared:
		return Unknown, "Running the tick again from the same state changes its result. " +
			"Without fresh processes, a package variable cannot be told from map order."
	}
	return UnorderedIteration, detailVaries
}
