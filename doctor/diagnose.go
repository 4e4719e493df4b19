package doctor

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

// A Case is what the doctor is asked to explain.
type Case struct {
	Games []*isotick.Game
	// File is a replay or a desync bundle.
	File []byte
	// Other, if not nil, is a second replay that should have gone as File did.
	Other []byte
	// Checkpoints, if not nil, is the checkpoint file of File.
	Checkpoints []byte

	// Self is the build that Games belong to, and Against, if not nil, another.
	Self, Against *Build
	// Thorough runs every experiment on every tick, however long that takes.
	Thorough bool
	// Timeout is how long a probe may be silent. The default is DefaultTimeout.
	Timeout time.Duration
	// Progress, if not nil, hears what the doctor turns to.
	Progress func(doing string)
}

// Diagnose explains a case. An error means that it could not be examined.
func Diagnose(ctx context.Context, c Case) (*Report, error) {
	c.Timeout = cmp.Or(c.Timeout, DefaultTimeout)
	switch {
	case bytes.HasPrefix(c.File, []byte(evidence.Magic)):
		return diagnoseBundle(ctx, c)
	case c.Other != nil:
		return diagnosePair(ctx, c)
	}
	d, err := newDiagnosis(ctx, c)
	if err != nil {
		return nil, err
	}
	defer d.close()
	return d.report, d.diagnose()
}

// A diagnosis is the examination of one replay.
type diagnosis struct {
	Case
	ctx       context.Context
	game      *isotick.Game
	recording *recording
	report    *Report

	// baseline is the course of this build's plain run, which every experiment
	// is held to. It ends with the first tick that departs from the recording.
	baseline  course
	keyframes []*keyframe // of the baseline, in order

	probes  []*probe
	scratch [2]*sim.Simulation // to compare states in
}

// A keyframe is a state that a run can start from.
type keyframe struct {
	tick     sim.Tick
	snapshot []byte        // nil for the replay's own start
	spent    time.Duration // by the baseline, from here to the next keyframe
	lead     bool          // it is a few ticks before one under suspicion
}

// keyframeCount is how many legs the baseline is cut into.
const keyframeCount = 8

func newDiagnosis(ctx context.Context, c Case) (*diagnosis, error) {
	r, err := readRecording(c.File)
	if err != nil {
		return nil, err
	}
	game, err := isotick.FindGame(c.Games, r.header.Game)
	if err != nil {
		return nil, err
	}
	d := &diagnosis{Case: c, ctx: ctx, game: game, recording: r, baseline: course{start: r.start}}
	d.keyframes = []*keyframe{{tick: r.start}}
	d.report = &Report{Status: OK, Game: r.header.Game, Ticks: r.end() - r.start}
	if r.incomplete {
		d.report.Status = Incomplete
	}
	return d, nil
}

func (d *diagnosis) close() {
	for _, p := range d.probes {
		p.close()
	}
}

func (d *diagnosis) turnTo(doing string) {
	if d.Progress != nil {
		d.Progress(doing)
	}
}

func (d *diagnosis) diagnose() error {
	own, other, err := d.openBuilds()
	if err != nil || d.report.Cause != "" {
		return err
	}
	departed, err := d.playBaseline(own)
	if err != nil {
		return err
	}
	var found *finding
	if other != nil {
		found, err = d.compareBuilds(other)
	} else if !departed {
		found, err = d.runExperiments()
	}
	switch {
	case err != nil:
		return err
	case found != nil:
		err = d.examine(found.tick, found)
	case departed:
		err = d.examine(d.baseline.end()-1, nil)
	case other != nil:
		err = d.compareDrawOrder()
	case d.report.Cause == "":
		err = d.compareDrawsWithCheckpoints()
	}
	d.remark(departed)
	return err
}

// remark says what else the reader should know about the recording.
func (d *diagnosis) remark(departed bool) {
	last, r := d.baseline.end()-1, d.report
	if departed && r.Tick != nil && *r.Tick != last {
		r.note("A plain run departs from the recording only at tick %s. Mend this fault, then look again.", grouped(last))
	}
	if !departed && d.recording.failure != "" {
		r.note("The run broke off at tick %s, as recorded: %s", grouped(last), d.recording.failure)
	}
	if d.Self.shared {
		r.note("No process could be started, so every run shared this one. State in package variables may have gone unseen.")
	}
}

// playBaseline plays the replay plainly, and keeps keyframes on the way.
func (d *diagnosis) playBaseline(p *probe) (departed bool, err error) {
	defer p.close()
	d.turnTo(plainly)
	r := d.recording
	leg := (r.end() - r.start + keyframeCount - 1) / keyframeCount
	for p.tick < r.end() && !departed {
		if p.tick > r.start {
			k, err := p.keyframe()
			if err != nil {
				return false, err
			}
			d.keyframes = append(d.keyframes, k)
		}
		s, err := p.play(r.course, min(p.tick+leg, r.end()), 0)
		if err != nil {
			return false, err
		}
		d.keyframes[len(d.keyframes)-1].spent = time.Duration(s.Spent)
		d.baseline.outcomes, departed = append(d.baseline.outcomes, s.outcomes...), s.departed
	}
	d.report.log(plainly, d.baseline.end()-r.start, departed)
	return departed, nil
}

// spent is what the baseline cost.
func (d *diagnosis) spent() (total time.Duration) {
	for _, k := range d.keyframes {
		total += k.spent
	}
	return total
}

// keyframeFor returns the last keyframe that is not past a tick.
func (d *diagnosis) keyframeFor(tick sim.Tick) *keyframe {
	found := d.keyframes[0]
	for _, k := range d.keyframes {
		if k.tick <= tick {
			found = k
		}
	}
	return found
}

// A trial says how to make a run.
type trial struct {
	name  string // as in "a run in check mode"
	build *Build
	variation
	from *keyframe // nil for the replay's start
}

const plainly = "plainly"

func (d *diagnosis) plain(from *keyframe) trial {
	if d.Against != nil {
		return trial{name: d.Self.name, build: d.Self, from: from}
	}
	return trial{name: "a plain run", build: d.Self, from: from}
}

// open starts a probe on the replay. If its build cannot play that, the reply says why.
func (d *diagnosis) open(t trial) (*probe, reply, error) {
	p, err := t.build.probe(d.ctx, d.Timeout)
	if err != nil {
		return nil, reply{}, err
	}
	d.probes, p.tick = append(d.probes, p), d.recording.start
	f, err := p.ask(request{Op: opOpen, Variation: t.variation}, d.recording.file)
	return p, f.reply, err
}

// begin starts a trial in a fresh process.
func (d *diagnosis) begin(t trial) (*probe, error) {
	p, opened, err := d.open(t)
	switch {
	case err != nil:
		return nil, err
	case opened.Refusal != nil:
		return nil, fmt.Errorf("%s %w: %s", t.build.name, errDeclined, printable(opened.Refusal.Reason))
	case t.from != nil && t.from.snapshot != nil:
		return p, p.load(t.from)
	}
	return p, nil
}
