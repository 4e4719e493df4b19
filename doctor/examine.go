package doctor

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// leadTicks is how far ahead of a tick under suspicion its short replay starts.
const leadTicks = 4

// An observation is one run of the tick under suspicion.
type observation struct {
	trial trial
	trace *trace
	// state returns the world behind one of the trace's hashes, or nothing.
	state func(ecs.Hash) ([]byte, error)
	whole bool // the states are snapshots of a simulation, not of its world
}

// An examination is the close look at one tick.
type examination struct {
	*diagnosis
	tick sim.Tick
	// lead and before are states of a plain run: a few ticks ahead, and at the tick.
	lead, before *keyframe
	control      *observation // that run's tick
}

// examineFinding explains why a run departed from the baseline.
func (d *diagnosis) examineFinding(found *finding) error {
	if found.atStart {
		return d.examineOddStart(found)
	}
	return d.examine(found.tick, found)
}

// examine explains the tick at which a run departed from the baseline or, with
// no finding, the baseline from the recording.
func (d *diagnosis) examine(tick sim.Tick, found *finding) error {
	d.turnTo("tick " + grouped(tick) + ", task by task")
	e := &examination{diagnosis: d, tick: tick}
	earlier, err := e.approach()
	if err != nil {
		return err
	}
	if earlier != nil {
		return d.examine(earlier.tick, earlier)
	}
	if explained, err := e.lookAlone(found); explained || err != nil {
		return err
	}
	if found == nil {
		return e.searchForWitness()
	}
	return e.explain(found)
}

// approach makes the control run, from the nearest keyframe. If that departs on
// the way, there is an earlier tick to examine.
func (e *examination) approach() (earlier *finding, err error) {
	t := e.plain(e.keyframeFor(max(e.tick-leadTicks, e.baseline.start)))
	p, err := e.begin(t)
	if err != nil {
		return nil, err
	}
	var saved [2]*keyframe
	for i, stop := range []sim.Tick{max(e.tick-leadTicks, p.tick), e.tick} {
		s, err := p.play(e.baseline, stop)
		if err != nil {
			return nil, err
		}
		if s.departed {
			return newFinding(inFreshWorld, t, p, s), nil
		}
		if stop == e.baseline.start {
			saved[i] = e.keyframes[0]
		} else if saved[i], err = p.keyframe(); err != nil {
			return nil, err
		}
	}
	e.lead, e.before = saved[0], saved[1]
	e.control, err = observeNext(t, p)
	return nil, err
}

func observeNext(t trial, p *probe) (*observation, error) {
	traced, err := p.trace(false)
	return &observation{trial: t, trace: traced, state: p.state}, err
}

// observe runs a trial up to a tick and traces that. It returns nil if the run
// departs before.
func (d *diagnosis) observe(t trial, tick sim.Tick) (*observation, error) {
	p, err := d.begin(t)
	if err != nil {
		return nil, err
	}
	if s, err := p.play(d.baseline, tick); err != nil || s.departed {
		return nil, err
	}
	return observeNext(t, p)
}

// lookAlone tries what needs only the state before the tick. It comes first,
// since a tick that varies by itself would make any experiment look guilty.
func (e *examination) lookAlone(found *finding) (explained bool, err error) {
	if explained, err = e.explainUnsteadiness(e.plain(e.before)); err != nil {
		return false, err
	}
	if explained {
		return true, e.suspectStalePointer()
	}
	if found != nil && found.trial.build != e.Self {
		return e.explainUnsteadiness(e.against(e.before))
	}
	checked, err := e.observeChecked()
	if err != nil || checked.trace.Failure == nil || checked.trace.Failure.Finding == "" {
		return false, err
	}
	return true, e.contrast(e.control, checked, experiment{})
}

func (e *examination) observeChecked() (*observation, error) {
	return e.observe(trial{name: "a run in check mode", build: e.Self, variation: variation{Checked: true}, from: e.before}, e.tick)
}

// suspectStalePointer looks again at a system that seems to remember its earlier
// runs. What it remembers may only be that storage has grown.
func (e *examination) suspectStalePointer() error {
	if e.report.Cause == UnorderedIteration {
		return nil
	}
	checked, err := e.observeChecked()
	if err != nil {
		return err
	}
	if f := checked.trace.Failure; f != nil && f.Finding == findingStalePointer && f.Task == e.report.System {
		e.report.conclude(judgeFinding(f))
	}
	return nil
}

// searchForWitness looks for a run that differs from the baseline, where only
// the recording does so far.
func (e *examination) searchForWitness() error {
	if e.lead.tick > e.keyframeFor(e.tick).tick {
		e.lead.lead, e.keyframes = true, append(e.keyframes, e.lead)
	} else {
		e.keyframeFor(e.tick).lead = true
	}
	switch found, err := e.runExperiments(); {
	case err != nil || e.report.Cause != "":
		return err
	case found == nil:
		return e.stopAtRecording()
	case found.tick != e.tick || found.atStart:
		return e.examineFinding(found)
	default:
		return e.explain(found)
	}
}

// explain runs the finding's trial again beside a plain run, both traced.
func (e *examination) explain(found *finding) error {
	control, err := e.repeat(e.plain(nil), e.baseline.at(e.tick), e.control)
	if err != nil {
		return err
	}
	near := found.trial
	if near.from = e.keyframeFor(e.tick); found.trial.from != nil && found.trial.from.tick > near.from.tick {
		near.from = found.trial.from
	}
	odd, err := e.observe(near, e.tick)
	if err == nil && near.from != found.trial.from {
		odd, err = e.repeat(found.trial, found.outcome, odd)
	}
	switch {
	case err != nil:
		return err
	case control == nil:
		return e.stopAtStates(e.control, found)
	case odd == nil || odd.trace.Outcome == control.trace.Outcome:
		return e.stopAtStates(control, found)
	}
	return e.contrast(control, odd, found.experiment)
}

// repeat returns an observation if it has an outcome. If it has not, the tick
// depends on more than a keyframe holds, and the whole trial is run.
func (e *examination) repeat(t trial, outcome ecs.Hash, quick *observation) (*observation, error) {
	if quick != nil && quick.trace.Outcome == outcome {
		return quick, nil
	}
	return e.observe(t, e.tick)
}

// contrast reports how two runs of the tick differ, and blames an experiment.
func (e *examination) contrast(control, odd *observation, x experiment) error {
	e.report.diverged(e.tick)
	e.report.conclude(x.cause, x.detail)
	expected, actual := e.takeSides(e.wanted(), control, odd)
	c, err := e.compareTraces(expected, actual)
	if err != nil {
		return err
	}
	if f := odd.trace.Failure; f != nil && f.Finding != "" {
		e.report.conclude(judgeFinding(f))
	} else if control.trial.build != odd.trial.build {
		e.report.conclude(judgeBuilds(c))
	}
	return e.writeRepro(actual.trial, odd.trial.build)
}

// wanted is the outcome that the tick should have.
func (e *examination) wanted() ecs.Hash {
	if recorded := e.recording.at(e.tick); recorded != unknownOutcome {
		return recorded
	}
	return e.baseline.at(e.tick)
}

// takeSides calls expected the run that has the wanted outcome, or else the first.
func (d *diagnosis) takeSides(wanted ecs.Hash, a, b *observation) (expected, actual *observation) {
	if b.trace.Outcome == wanted && a.trace.Outcome != wanted {
		a, b = b, a
	}
	d.report.ExpectedFrom, d.report.ActualFrom = a.trial.name, b.trial.name
	if a.trace.Outcome != wanted {
		d.report.note("Neither of these two runs gives the recorded hash.")
	}
	return a, b
}

// stopAtStates reports a finding that did not repeat under the trace. Its probe
// still has the state that it came to.
func (e *examination) stopAtStates(control *observation, found *finding) error {
	r := e.report
	r.diverged(e.tick)
	if r.conclude(found.experiment.cause, found.experiment.detail); found.trial.Workers <= 1 {
		r.conclude(Unknown, "One run diverged here, and did not do so again.")
	}
	r.note("It did not repeat under the trace, so the values are those at the end of the tick. " +
		"go test -race and isotick vet may show the line.")
	odd := &observation{trial: found.trial, trace: &trace{Outcome: found.outcome, Failure: found.failure}, state: found.probe.state}
	expected, actual := e.takeSides(e.wanted(), control, odd)
	if err := e.compareEnds(expected, actual); err != nil {
		return err
	}
	return e.writeRepro(found.trial, found.trial.build)
}

// stopAtRecording reports a tick on which every run agrees, but not with the recording.
func (e *examination) stopAtRecording() error {
	r := e.report
	r.diverged(e.tick)
	r.conclude(Unknown, "Every run gives the same result, but not the recorded one. "+detailOtherBuild)
	r.Expected, r.Actual = e.recording.describe(e.tick), e.baseline.at(e.tick).String()
	r.ExpectedFrom, r.ActualFrom = "the recording", "every run"
	if f := e.control.trace.Failure; f != nil {
		r.blame(f.Task, f.Phase)
		r.Actual = f.Message
	}
	if e.tick > e.recording.start && e.recording.at(e.tick-1) == unknownOutcome {
		r.note("The ticks just before have no recorded hash, so it may have begun in one of them.")
	}
	if e.recording.header.Snapshot != nil {
		r.note("The replay starts from a snapshot, so the recorded run may have had state outside the world that the snapshot lacks.")
	}
	if e.Against != nil {
		r.note("%s agrees with this build, so neither is the one that recorded it.", e.Against.name)
	}
	r.note(adviceAgainst)
	if err := e.consultCheckpoints(); err != nil {
		return err
	}
	return e.writeRepro(e.plain(nil), e.Self)
}
