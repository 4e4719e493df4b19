package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// An experiment plays the replay in some way, and knows what a difference means.
type experiment struct {
	name string
	variation
	// share, if not 0, is what it may cost in plain runs; see ration.
	share  float64
	cause  Cause
	detail string
}

const workerCount = 4

var (
	inFreshWorld = experiment{name: "restored into a fresh process", cause: HiddenState,
		detail: "A new process that loads a snapshot goes on differently from the one that saved it. " +
			"Something outside the world carries over from tick to tick: a package variable, a closure or a cache."}
	settingUp = experiment{name: "set up again"}
	repeated  = experiment{name: "again and again", cause: HiddenState,
		detail: "Stepping ticks again from the same state changes the result. Something outside the world remembers the times before."}

	// These each play the replay from its start, in one process. Where several find
	// a fault, the first of them is believed.
	wholeRuns = []experiment{
		{"once more, task by task", variation{Surveyed: true}, 0, HiddenState,
			"Two plain runs differ. Something outside the process reaches the rules, such as a file or the clock."},
		{"after mispredicted ticks", variation{Mispredicted: true}, 0, HiddenState,
			"Running ahead with wrong inputs and restoring changes the result. Something outside the world, such as a cache, " +
				"remembers ticks that never happened."},
		{"after other matches", variation{After: [otherMatches]sim.Tick{asLongAsAllowed, asLongAsAllowed}}, 0, HiddenState,
			"The result changes when the process has first played a match with another seed, options or assets. " +
				"One match leaves something for the next, such as a table that is filled once, or a pool."},
		{"with parallel work reversed", variation{Reversed: true}, 0, Race,
			"The result depends on the order of work that may run in parallel. The system reads something that it does not declare, " +
				"or the rows of its split loop share something."},
		{"with 4 workers", variation{Workers: workerCount}, 0, Race,
			"Several workers give another result than one. Work that runs in parallel shares something, such as a scratch buffer."},
	}
	// These do too, but their cost grows with the state and not with the tick.
	rationedRuns = []experiment{
		{"in several worlds by turns", variation{Turns: true}, turnsShare, HiddenState,
			"A world that did not run the tick before goes on differently from the one that did. " +
				"Something outside the world carries over from tick to tick, such as a cache, or a variable or a pointer that a system keeps."},
		{"in check mode", variation{Checked: true}, checkShare, HiddenState, "Check mode, which guards storage and assets, changes the result."},
		{"with the view and the autopilot", variation{Watched: true}, viewShare, HiddenState,
			"Running the view and the autopilot changes the result. They share something with the rules, outside the world."},
	}
)

// A finding is a run that departed from the baseline. Its probe stays open.
type finding struct {
	experiment experiment
	trial      trial
	probe      *probe
	tick       sim.Tick
	outcome    ecs.Hash
	failure    *failure
	// atStart says that set-up gave another state, or that the replay did not open.
	atStart bool
	refusal *refusal
}

func newFinding(x experiment, t trial, p *probe, s stretch) *finding {
	return &finding{experiment: x, trial: t, probe: p, tick: p.tick, outcome: s.outcomes[len(s.outcomes)-1], failure: s.Failure}
}

// runExperiments returns the first finding, if there is one.
func (d *diagnosis) runExperiments() (*finding, error) {
	jobsFor := func(experiments []experiment) (jobs []*job) {
		for _, x := range experiments {
			jobs = append(jobs, d.newJob(x, d.keyframes[0], d.baseline.end(), (*job).playWhole))
		}
		return jobs
	}
	whole := func() []*job {
		return append([]*job{d.newJob(settingUp, d.keyframes[0], d.baseline.start, (*job).repeatSetUp)}, jobsFor(wholeRuns)...)
	}
	phases := []func() []*job{
		whole, // which finds the rare ticks for the others
		func() []*job { return append(jobsFor(rationedRuns), d.freshJobs(d.planFreshStarts())...) },
		d.repeatJobs,
	}
	if d.Quick { // its runs hop from keyframe to keyframe, so those must be known to be sound
		phases = []func() []*job{func() []*job { return slices.Concat(d.freshJobs(nil), whole(), jobsFor(rationedRuns)) }}
	}
	for i, phase := range phases {
		if found, err := d.runJobs(fmt.Sprintf("experiments, round %d of %d", i+1, len(phases)), phase()); found != nil || err != nil || d.report.Cause != "" {
			return found, err
		}
	}
	return nil, nil
}

// excuse turns the error of an experiment into a note or a finding, where it is one.
func (d *diagnosis) excuse(x experiment, err error) error {
	switch {
	case err == nil:
	case x.Watched && errors.Is(err, errDeclined): // a broken view is no desync
		d.report.note("The run %s stopped early: %v", x.name, err)
	case x.Workers > 1 && strings.Contains(err.Error(), "fatal error: concurrent map"):
		d.report.Status, d.report.Headline = Diverged, "crashed "+x.name
		d.report.conclude(Race, "Work that runs in parallel shares a map. "+err.Error())
	default:
		return fmt.Errorf("playing it %s: %w", x.name, err)
	}
	return nil
}

// playWhole plays all ticks, or for a quick look the first few after each keyframe.
func (j *job) playWhole() error {
	if err := j.begin(j.from); err != nil {
		return err
	}
	if !j.d.Quick {
		return cmp.Or(j.playTo(j.until), j.confirm())
	}
	for i, k := range j.d.keyframes {
		if !j.going() {
			break
		}
		if j.probe.tick != k.tick {
			if err := j.load(k); err != nil {
				return err
			}
		}
		if err := j.playTo(j.d.sampleEnd(i)); err != nil {
			return err
		}
	}
	return j.confirm()
}

// A quick look plays one part in sampledPart of the ticks, and at least sampledTicks after each keyframe.
const sampledPart, sampledTicks = 8, 64

// sampleEnd returns where a quick look stops after a keyframe.
func (d *diagnosis) sampleEnd(i int) sim.Tick {
	from, until := d.keyframes[i].tick, d.keyframeEnd(i)
	if d.keyframes[i].lead {
		return until
	}
	return min(from+max((until-from)/sampledPart, sampledTicks), until)
}

func (d *diagnosis) keyframeEnd(i int) sim.Tick {
	if i+1 < len(d.keyframes) {
		return d.keyframes[i+1].tick
	}
	return d.baseline.end()
}
