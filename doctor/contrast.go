package doctor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/sim"
)

// A contrast is how two traces of one tick differ.
type contrast struct {
	culprit     pair
	difference  *ecs.Difference // the first field, if it was found
	rearranged  bool            // the culprit is missing on one side, or comes at another place
	drawsDiffer bool            // in any way
	drawsMoved  bool
}

// A taskKey finds a task in another trace, where a command may run many times.
type taskKey struct {
	name  string
	phase sim.Phase
	nth   int
}

// A pair is one task in two traces, the expected and the actual.
type pair struct {
	key   taskKey
	tasks [2]task
	// places are indices in the traces, or -1 where the task did not finish.
	places [2]int
}

func (t *trace) keys() []taskKey {
	keys, seen := make([]taskKey, len(t.Tasks)), map[taskKey]int{}
	for i, task := range t.Tasks {
		key := taskKey{name: task.Name, phase: task.Phase}
		keys[i] = taskKey{task.Name, task.Phase, seen[key]}
		seen[key]++
	}
	return keys
}

// after returns the state that a task left, or the last if it did not run.
func (t *trace) after(key taskKey) ecs.Hash {
	if i := slices.Index(t.keys(), key); i >= 0 {
		return t.Tasks[i].After
	}
	return t.Outcome
}

// pairUp matches tasks by name, in the order of the first trace. Where one
// trace lacks a task, it gets one that changes nothing.
func pairUp(a, b *trace) (pairs []pair) {
	keysA, keysB := a.keys(), b.keys()
	placesA, placesB := placesOf(keysA), placesOf(keysB)
	latest := [2]ecs.Hash{a.Before, b.Before}
	add := func(key taskKey) {
		p := pair{key: key, places: [2]int{placesA[key] - 1, placesB[key] - 1}}
		for side, t := range []*trace{a, b} {
			if p.tasks[side].After = latest[side]; p.places[side] >= 0 {
				p.tasks[side] = t.Tasks[p.places[side]]
			}
			latest[side] = p.tasks[side].After
		}
		pairs = append(pairs, p)
	}
	next := 0
	addOnlyInB := func(until int) {
		for ; next < until; next++ {
			if placesA[keysB[next]] == 0 {
				add(keysB[next])
			}
		}
	}
	for _, key := range keysA {
		addOnlyInB(placesB[key])
		add(key)
	}
	addOnlyInB(len(keysB))
	return pairs
}

// placesOf counts from 1, so that a missing key has 0.
func placesOf(keys []taskKey) map[taskKey]int {
	places := make(map[taskKey]int, len(keys))
	for i, key := range keys {
		places[key] = i + 1
	}
	return places
}

// parts returns those that the task left differently on the two sides.
func (p pair) parts() (names []string) {
	a, b := p.tasks[0].Changed, p.tasks[1].Changed
	for _, name := range slices.Concat(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))) {
		hashA, inA := a[name]
		if hashB, inB := b[name]; inA != inB || hashA != hashB {
			names = append(names, name)
		}
	}
	return names
}

func (p pair) changes(part string) bool {
	_, inA := p.tasks[0].Changed[part]
	_, inB := p.tasks[1].Changed[part]
	return inA || inB
}

func (p pair) oneSided() bool { return min(p.places[0], p.places[1]) < 0 }

// movedAmong reports whether some system is before this one on one side, and
// after it on the other.
func (p pair) movedAmong(pairs []pair) bool {
	return slices.ContainsFunc(pairs, func(other pair) bool {
		return !other.oneSided() && (other.places[0] < p.places[0]) != (other.places[1] < p.places[1])
	})
}

// compareTraces reports the first task that differs, its draws and its fields.
func (d *diagnosis) compareTraces(expected, actual *observation) (c contrast, err error) {
	pairs := pairUp(expected.trace, actual.trace)
	broke := expected.trace.Failure != nil || actual.trace.Failure != nil
	first := slices.IndexFunc(pairs, func(p pair) bool { return len(p.parts()) > 0 && (!broke || !p.oneSided()) })
	if first < 0 {
		return c, d.compareEnds(expected, actual)
	}
	c.culprit = pairs[first]
	d.report.blame(c.culprit.key.name, c.culprit.key.phase)
	c.rearranged = c.culprit.key.phase != sim.PhaseCommands && (c.culprit.oneSided() || c.culprit.movedAmong(pairs))
	_, c.drawsMoved = d.report.compareDraws(c.culprit.tasks[0].Draws, c.culprit.tasks[1].Draws)
	c.drawsDiffer = d.report.Draw != ""
	err = d.compareStates(moment{expected, c.culprit.tasks[0].After}, moment{actual, c.culprit.tasks[1].After}, c.culprit.parts())
	c.difference = d.report.first
	return c, err
}

// compareEnds reports what two runs came to, where their tasks show no difference.
func (d *diagnosis) compareEnds(expected, actual *observation) error {
	switch {
	case actual.trace.Failure != nil:
		return d.compareFailure(expected, actual, &d.report.Expected, &d.report.Actual)
	case expected.trace.Failure != nil:
		return d.compareFailure(actual, expected, &d.report.Actual, &d.report.Expected)
	}
	a, b, err := d.recallBoth(moment{expected, expected.trace.Outcome}, moment{actual, actual.trace.Outcome})
	if b == nil {
		return err
	}
	writer, parts := firstWriter(pairUp(expected.trace, actual.trace), unequalParts(a, b))
	if parts != nil {
		d.report.blame(writer.name, writer.phase)
		d.report.note("No trace shows the fault itself. The system is the first that writes to a part which differs, and the only one that writes to this.")
	}
	d.report.list(differences(a, b, parts))
	return nil
}

// firstWriter returns the first task that changes any of some parts, with those
// of them that no other task changes.
func firstWriter(pairs []pair, differing []string) (_ taskKey, own []string) {
	for i, p := range pairs {
		if !slices.ContainsFunc(differing, p.changes) {
			continue
		}
		for _, part := range differing {
			if p.changes(part) && !slices.ContainsFunc(pairs[i+1:], func(later pair) bool { return later.changes(part) }) {
				own = append(own, part)
			}
		}
		return p.key, own
	}
	return taskKey{}, nil
}

// compareFailure reports a step that broke off in one run. A finding of check
// mode names a part, and then the write that it is about can be shown.
func (d *diagnosis) compareFailure(sound, broken *observation, soundText, brokenText *string) error {
	f := broken.trace.Failure
	d.report.blame(f.Task, f.Phase)
	part, err := d.partNamedIn(f.Message)
	if err != nil || part == "" || !broken.trial.Checked {
		*soundText, *brokenText = "a finished task", f.Message
		return err
	}
	d.report.Component = part
	if f.Finding == findingStalePointer { // the plain run may have kept the write
		key := taskKey{name: f.Task, phase: f.Phase}
		return d.compareStates(moment{sound, sound.trace.after(key)}, moment{broken, f.State}, []string{part})
	}
	before := broken.trace.Before
	if n := len(broken.trace.Tasks); n > 0 {
		before = broken.trace.Tasks[n-1].After
	}
	d.report.ExpectedFrom, d.report.ActualFrom = "before the task", "after it"
	return d.compareStates(moment{broken, before}, moment{broken, f.State}, []string{part})
}

// compareDraws reports the first draw that differs, as [draws.Comparison.First] finds it.
func (r *Report) compareDraws(expected, actual []draws.Draw) (index int, moved bool) {
	if index, moved = (draws.Comparison{}).First(expected, actual); index >= 0 {
		a, b := draws.At(expected, index), draws.At(actual, index)
		r.showDraw(cmp.Or(b, a).Site, describeDraw(a), describeDraw(b))
	}
	return index, moved
}

func (r *Report) showDraw(site, expected, actual string) {
	r.RNGSite, r.Draw = site, fmt.Sprintf("%s (the other side: %s)", actual, expected)
}

func describeDraw(d *draws.Draw) string {
	if d == nil {
		return "no draw"
	}
	return fmt.Sprintf("%s %s = %s", d.Site, d.Kind, d.Result)
}
