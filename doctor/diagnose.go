package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/isotick/isotick"
	"github.com/isotick/isotick/replay"
	"github.com/isotick/isotick/replay/evidence"
	"github.com/isotick/isotick/sim"
)

// Options say more about what to examine, and how. The zero value works.
type Options struct {
	// Other is a second replay that should have gone as the first did.
	Other []byte
	// Checkpoints is the replay's checkpoint file.
	Checkpoints []byte

	// Self starts this program again, to serve the game in fresh processes. Without
	// it, or if it does not start, goroutines stand in for them. State in package
	// variables may then go unseen, and the report says so.
	Self *Build
	// Against is another build to compare this one with.
	Against *Build
	// Quick plays only samples of the ticks, so its status is never OK. Thorough
	// repeats every tick as often as the rare ones, whatever that costs.
	Quick, Thorough bool
	// Timeout is how long a probe may be silent. The default is a minute.
	Timeout time.Duration
	// Progress, if not nil, hears what the doctor is doing, and how far that has come.
	// The total is 0 where it is not known. Calls never overlap.
	Progress func(doing string, done, total int64)
}

// An inquiry is what the doctor is asked to explain.
type inquiry struct {
	Options
	game *isotick.Game
	file []byte
}

// Diagnose examines a replay or a desync bundle of a game. An error means that it
// could not be examined; a fault that it finds is in the report.
func Diagnose(ctx context.Context, game *isotick.Game, file []byte, options Options) (*Report, error) {
	c := inquiry{options, game, file}
	c.Timeout = cmp.Or(c.Timeout, time.Minute)
	if c.Self == nil {
		c.Self = inProcess(game, errors.New("the options name no program to start"))
	} else if err := c.Self.check(ctx, c.Timeout); err != nil { // as under an emulator
		c.Self = inProcess(game, err)
	}
	return c.diagnose(ctx)
}

// GameOf returns the one of some games that a replay or a desync bundle is of.
func GameOf(games []*isotick.Game, file []byte) (*isotick.Game, error) {
	if isBundle(file) {
		b, err := evidence.Read(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		side := cmp.Or(b.Expected, b.Actual)
		if side == nil { // then any game gives the same report
			return games[0], nil
		}
		file = side.Replay
	}
	reader, err := replay.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return isotick.FindGame(games, reader.Header.Game)
}

func isBundle(file []byte) bool { return bytes.HasPrefix(file, []byte(evidence.Magic)) }

func (c inquiry) diagnose(ctx context.Context) (*Report, error) {
	switch {
	case isBundle(c.file):
		return diagnoseBundle(ctx, c)
	case c.Other != nil:
		return diagnosePair(ctx, c)
	}
	d, err := newDiagnosis(ctx, c)
	if err != nil {
		return nil, err
	}
	defer d.close()
	return d.report, d.examineReplay()
}

// A diagnosis is the examination of one replay.
type diagnosis struct {
	inquiry
	ctx       context.Context
	recording *recording
	report    *Report

	// baseline is the course of this build's plain run, which every experiment
	// is held to. It ends with the first tick that departs from the recording.
	baseline  course
	keyframes []*keyframe // of the baseline, in order

	legs      []leg
	startCost time.Duration // of a process that takes over from another
	rare      []rarity      // in order
	// repeatedTicks counts the rare ticks that were repeated.
	repeatedTicks atomic.Int64

	layoutChanges string // from the other build, or else the recording, to this build

	opening sync.Mutex // guards probes
	probes  []*probe
	scratch [2]*sim.Simulation // to compare states in
}

// A keyframe is a state that a run can start from.
type keyframe struct {
	tick     sim.Tick
	snapshot []byte // nil for the replay's own start
	lead     bool   // it is a few ticks before one under suspicion
}

// The baseline keeps up to keyframeCount keyframes, where a fresh process would start anyway.
const keyframeCount = 16

func newDiagnosis(ctx context.Context, c inquiry) (*diagnosis, error) {
	r, err := readRecording(c.file)
	if err != nil {
		return nil, err
	}
	d := &diagnosis{inquiry: c, ctx: ctx, recording: r, baseline: course{start: r.start}}
	d.keyframes, d.legs = []*keyframe{{tick: r.start}}, make([]leg, len(r.outcomes)/legTicks+1)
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

func (d *diagnosis) turnTo(doing string) { d.progress(doing, 0, 0) }

func (d *diagnosis) progress(doing string, done, total sim.Tick) {
	if d.Progress != nil {
		d.Progress(doing, int64(done), int64(total))
	}
}

func (d *diagnosis) examineReplay() error {
	defer d.blameLayouts()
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
		err = d.examineFinding(found)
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
		r.note("A plain run diverges from the recording only at tick %s. Fix this fault, then look again.", grouped(last))
	}
	if !departed && d.recording.failure != "" {
		r.note("The run failed at tick %s, as recorded: %s", grouped(last), d.recording.failure)
	}
	if r.Cause == "" && d.Against == nil && !d.Quick {
		d.noteRepeats()
	}
	if r.Cause == "" && r.Status == OK && d.Quick {
		r.Status = Sampled
	}
	if d.Self.shared != nil {
		r.note("The runs used goroutines in place of fresh processes, so state in package variables may have gone unseen. The reason: %v", d.Self.shared)
	}
}

// playBaseline plays the replay plainly, and keeps keyframes on the way.
func (d *diagnosis) playBaseline(p *probe) (departed bool, err error) {
	defer p.close()
	r, opening := d.recording, p.spent
	apart := ((r.end()-r.start)/(keyframeCount*freshInterval) + 1) * freshInterval
	for p.tick < r.end() && !departed {
		d.progress(plainly, p.tick-r.start, r.end()-r.start)
		if p.tick > r.start && (p.tick-r.start)%apart == 0 {
			k, err := p.keyframe()
			if err != nil {
				return false, err
			}
			d.keyframes = append(d.keyframes, k)
		}
		account := d.legAt(p.tick)
		s, err := p.play(r.course, min(p.tick+legTicks, r.end()))
		if err != nil {
			return false, err
		}
		account.plain = time.Duration(s.Spent)
		account.spent.Add(s.Spent)
		account.runs.Add(1)
		d.baseline.outcomes, departed = append(d.baseline.outcomes, s.outcomes...), s.departed
	}
	// A process starts, sets up and loads a snapshot, which costs about as much as making one.
	d.startCost = opening + 2*(p.spent-opening)/time.Duration(len(d.keyframes))
	d.report.log(plainly, d.baseline.end()-r.start, departed)
	return departed, nil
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
	d.opening.Lock()
	d.probes = append(d.probes, p)
	d.opening.Unlock()
	opened, err := d.openIn(p, t)
	return p, opened, err
}

// openIn has a probe set the replay up, perhaps not for the first time.
func (d *diagnosis) openIn(p *probe, t trial) (reply, error) {
	r := request{Op: opOpen, Variation: t.variation, Layouts: d.Against != nil}
	if t.After[0] == asLongAsAllowed && !d.Thorough {
		r.Budget = int64(d.allowance(otherShare, d.baseline.start, d.baseline.end()) + leastTime)
	}
	p.tick = d.recording.start
	f, err := p.ask(r, d.recording.file)
	return f.reply, err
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
