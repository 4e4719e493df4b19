package doctor

import "github.com/isotick/isotick/ecs"

// setUpName stands for a system in a report about the first state.
const setUpName = "(set-up)"

// setUpRuns is how often set-up is repeated to see whether it varies.
const setUpRuns = 8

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
	}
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

// examineStart explains a first state that is not the recorded one in both builds.
func (d *diagnosis) examineStart(own, other *observation) error {
	r := d.report
	r.diverged(d.recording.start)
	r.System, r.Headline = setUpName, "diverged in set-up, before the first tick"
	for range setUpRuns {
		p, opened, err := d.open(d.plain(nil))
		if err != nil {
			return err
		}
		if opened.Hash != own.trace.Outcome {
			r.conclude(UnorderedIteration, detailVaries)
			return d.compareStarts(own, firstState(trial{name: "another"}, p, opened.Hash))
		}
		p.close()
	}
	if other.trace.Outcome == own.trace.Outcome {
		r.conclude(Unknown, "Set-up gives the same state every time, but not the recorded one. "+detailOtherBuild)
		r.note(adviceAgainst)
		return nil
	}
	r.conclude(DifferentComputation, detailComputation)
	return d.compareStarts(own, other)
}

func (d *diagnosis) compareStarts(a, b *observation) error {
	expected, actual := d.takeSides(d.recording.header.Hash, a, b)
	return d.compareStates(moment{expected, expected.trace.Outcome}, moment{actual, actual.trace.Outcome}, nil)
}
