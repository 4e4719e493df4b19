package doctor

import "slices"

// writeRepro gives the report a short replay in which a trial departs.
// Reproducing it needs one build beside this, or this alone.
func (e *examination) writeRepro(departing trial, needs *Build) error {
	wanted := course{e.baseline.start, append(slices.Clone(e.baseline.between(e.baseline.start, e.tick)), e.wanted())}
	return e.cutRepro(needs, func(from *keyframe) (bool, error) {
		departing.from = from
		p, err := e.begin(departing)
		if err != nil {
			return false, err
		}
		defer p.close()
		s, err := p.play(wanted, e.tick+1)
		return s.departed && p.tick == e.tick, err
	})
}

// cutRepro cuts the replay from the latest state that still shows the fault, or
// else from its start.
func (e *examination) cutRepro(needs *Build, shows func(from *keyframe) (bool, error)) (err error) {
	e.turnTo("a short replay")
	start := e.keyframes[0]
	for _, from := range []*keyframe{e.lead, e.keyframeFor(e.lead.tick - 1)} {
		if from.snapshot == nil {
			break
		}
		shown, err := shows(from)
		if err != nil {
			return err
		}
		if shown {
			start = from
			break
		}
	}
	e.report.NeedsAgainst = needs != e.Self
	e.report.Repro, err = e.recording.cut(start, e.tick, e.baseline)
	return err
}
