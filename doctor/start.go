package doctor

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/sim"
)

// setUpName stands for a system in a report about the first state.
const setUpName = "(set-up)"

// setUpRuns is how often set-up is repeated to see whether it varies. After
// fewestSetUps, that stops once it has taken mostSetUpTime.
const (
	setUpRuns, fewestSetUps = repeatCount, 8
	mostSetUpTime           = 5 * time.Second
)

// openBuilds opens the replay in both builds. If either refuses it or starts
// from another state, the report has its cause.
func (d *diagnosis) openBuilds() (own, other *probe, err error) {
	own, first, err := d.open(d.plain(nil))
	if err != nil || d.refused(d.Self, first.Refusal) {
		return nil, nil, err
	}
	second := first
	if d.Against != nil {
		other, second, err = d.open(d.against(nil))
		if err != nil || d.refused(d.Against, second.Refusal) {
			return nil, nil, err
		}
		d.report.Against = other.platform
	}
	d.layoutChanges = d.compareLayouts(second)
	if first.Hash != d.recording.header.Hash || second.Hash != first.Hash {
		err = d.examineStart(firstState(d.plain(nil), own, first.Hash), firstState(d.against(nil), other, second.Hash))
	}
	return own, other, err
}

func (d *diagnosis) refused(b *Build, r *refusal) bool {
	if r != nil {
		d.report.Status, d.report.Cause, d.report.Component = Refused, r.Cause, r.Asset
		d.report.Headline = "cannot be played by " + b.name
		d.report.Detail = r.Reason
	}
	return r != nil
}

// firstState is set-up, seen as a tick of one task.
func firstState(t trial, p *probe, hash ecs.Hash) *observation {
	return &observation{trial: t, state: p.state, trace: &trace{Outcome: hash}}
}

// compareLayouts says how this build's types differ from those in the other's
// reply. If that has none, or they are alike, it goes by the recording.
func (d *diagnosis) compareLayouts(other reply) string {
	s, err := d.scratchSim(0)
	if err != nil {
		return ""
	}
	changes := (&replay.Header{Layouts: other.Layouts}).Explain(new(replay.Divergence), s).Changes
	if changes != "" {
		return fmt.Sprintf("From %s to this build, %s.", d.Against.name, changes)
	}
	if changes = d.recording.header.Explain(new(replay.Divergence), s).Changes; changes != "" {
		return fmt.Sprintf("Since the recording, %s.", changes)
	}
	return ""
}

// blameLayouts takes changed types as the cause, where nothing better is known.
func (d *diagnosis) blameLayouts() {
	r := d.report
	if d.layoutChanges != "" && slices.Contains([]Cause{DifferentComputation, DifferentRules, Unknown}, r.Cause) && r.Status == Diverged {
		if len(r.Differences) > 0 && !strings.Contains(d.layoutChanges, strconv.Quote(r.Component)) {
			r.note("The layout of the state has changed too. %s", d.layoutChanges)
			return
		}
		r.conclude(DifferentRules, "The layout of the state has changed. "+d.layoutChanges+" "+adviceNewVersion)
	}
}

// blameSetUp starts a report about the first state. Its short replay is the first tick.
func (d *diagnosis) blameSetUp() (err error) {
	r := d.report
	r.diverged(d.recording.start)
	r.System, r.Headline, r.NeedsAgainst = setUpName, "diverged in set-up, before the first tick", d.Against != nil
	r.Repro, err = d.recording.cut(d.keyframes[0], min(d.recording.start, d.recording.end()-1), course{})
	return err
}

// findOddStart sets the replay up in fresh processes, until one has another state than own.
func (d *diagnosis) findOddStart(own *observation) (*observation, error) {
	for n, began := 0, time.Now(); n < setUpRuns && (n < fewestSetUps || time.Since(began) < mostSetUpTime); n++ {
		p, opened, err := d.open(d.plain(nil))
		if err != nil || opened.Hash != own.trace.Outcome {
			return firstState(trial{name: "another"}, p, opened.Hash), err
		}
		p.close()
	}
	return nil, nil
}

// examineStart explains a first state that is not the recorded one in both builds.
func (d *diagnosis) examineStart(own, other *observation) error {
	r := d.report
	if err := d.blameSetUp(); err != nil {
		return err
	}
	switch odd, err := d.findOddStart(own); {
	case err != nil:
		return err
	case odd != nil:
		r.conclude(UnorderedIteration, detailVaries)
		return d.compareStarts(own, odd)
	case other.trace.Outcome == own.trace.Outcome:
		r.conclude(Unknown, "Set-up gives the same state every time, but not the recorded one. "+detailOtherBuild)
		r.note(adviceAgainst)
		return nil
	case r.Against == thisPlatform():
		r.conclude(DifferentRules, "Set-up gives the two builds different first states, from the same seed, options and assets. "+adviceNewVersion)
	default:
		r.conclude(DifferentComputation, "Set-up gives the two builds different first states, from the same seed, options and assets. "+
			"Either its code has changed, or it computes differently on the other platform.")
	}
	return d.compareStarts(own, other)
}

// examineOddStart explains an experiment whose first state was not the baseline's.
func (d *diagnosis) examineOddStart(found *finding) error {
	r := d.report
	if err := d.blameSetUp(); err != nil {
		return err
	}
	p, opened, err := d.open(d.plain(nil))
	if err != nil {
		return err
	}
	own := firstState(d.plain(nil), p, opened.Hash)
	odd, err := d.findOddStart(own)
	switch {
	case err != nil:
		return err
	case odd != nil:
		r.conclude(UnorderedIteration, detailVaries)
		return d.compareStarts(own, odd)
	case found.trial.After != [otherMatches]sim.Tick{}:
		r.conclude(HiddenState, found.experiment.detail)
	default:
		r.conclude(HiddenState, "Set-up gives another state when the process has run it before. It changes something outside the world, "+
			"such as a counter or a table in a package variable.")
	}
	if found.refusal != nil {
		r.Component = found.refusal.Asset
		r.note("The replay then does not open: %s", found.refusal.Reason)
		return nil
	}
	return d.compareStarts(own, firstState(found.trial, found.probe, found.outcome))
}

// repeatSetUp sets the replay up again and again in one process.
func (j *job) repeatSetUp() error {
	d := j.d
	if err := j.begin(j.from); err != nil {
		return err
	}
	allowed := j.probe.spent + d.allowance(setUpShare, d.baseline.start, d.baseline.end()) + leastTime
	for n := 0; j.going() && n < enoughRuns && (n == 0 || j.probe.spent < allowed || d.Thorough); n++ {
		opened, err := d.openIn(j.probe, j.trial)
		if err != nil {
			return err
		}
		j.checkStart(opened)
	}
	return nil
}

func (d *diagnosis) compareStarts(a, b *observation) error {
	expected, actual := d.takeSides(d.recording.header.Hash, a, b)
	return d.compareStates(moment{expected, expected.trace.Outcome}, moment{actual, actual.trace.Outcome}, nil)
}
