package doctor

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/isotick/isotick/sim"
)

// A job is one experiment on a range of ticks. Jobs run side by side.
type job struct {
	d *diagnosis
	experiment
	from  *keyframe
	until sim.Tick
	work  func(*job) error

	batch  *batch
	limit  atomic.Int64 // the last tick that is still of interest
	trial  trial
	ration ration
	probe  *probe
	played sim.Tick
	found  *finding
	err    error
}

// A batch is jobs in the order in which they are believed.
type batch struct {
	name string
	jobs []*job

	mutex       sync.Mutex // also keeps calls of Progress apart
	done, total sim.Tick
}

func (d *diagnosis) newJob(x experiment, from *keyframe, until sim.Tick, work func(*job) error) *job {
	j := &job{d: d, experiment: x, from: from, until: until, work: work, ration: newRation(x.share, d.Thorough)}
	j.trial = trial{name: "a run " + x.name, build: d.Self, variation: x.variation}
	j.limit.Store(math.MaxInt64)
	return j
}

// cores is how many jobs run at once. Goroutines would share a game's package variables.
func (d *diagnosis) cores() int {
	if d.Self.shared != nil {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// runJobs returns the finding of the first job that has one. A finding ends the
// jobs after it at once, and those before it when they have passed its tick.
func (d *diagnosis) runJobs(name string, jobs []*job) (*finding, error) {
	b := &batch{name: name, jobs: jobs}
	for _, j := range jobs {
		j.batch, b.total = b, b.total+j.until-j.from.tick
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(d.cores(), len(jobs)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(jobs); i = int(next.Add(1)) - 1 {
				b.run(i)
			}
		})
	}
	workers.Wait()
	for _, j := range jobs {
		if err := d.excuse(j.experiment, j.err); err != nil || d.report.Cause != "" {
			return nil, err
		}
		if j.experiment != settingUp {
			d.report.log(j.name, j.played, j.found != nil)
		}
		if j.found != nil {
			return j.found, nil
		}
	}
	return nil, nil
}

func (b *batch) run(i int) {
	j := b.jobs[i]
	if j.limit.Load() < int64(j.from.tick) {
		return
	}
	if j.err = j.work(j); j.found == nil {
		j.close()
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for k, other := range b.jobs {
		if k > i {
			other.limit.Store(-1)
		} else {
			other.limit.Store(min(other.limit.Load(), int64(j.found.tick)))
		}
	}
}

// going reports whether the job has any reason to play on.
func (j *job) going() bool { return j.found == nil && int64(j.probe.tick) <= j.limit.Load() }

func (j *job) close() {
	if j.probe != nil {
		j.probe.close()
	}
}

// begin starts a fresh process at a keyframe.
func (j *job) begin(k *keyframe) error {
	j.close()
	d := j.d
	j.trial.from = k
	p, opened, err := d.open(j.trial)
	if j.probe = p; err != nil {
		return err
	}
	j.trial.After = opened.After
	if j.checkStart(opened); j.found == nil && k.snapshot != nil {
		return j.load(k)
	}
	return nil
}

func (j *job) checkStart(opened reply) {
	if opened.Refusal != nil || opened.Hash != j.d.recording.header.Hash {
		j.found = &finding{
			experiment: j.experiment, trial: j.trial, probe: j.probe, tick: j.probe.tick,
			outcome: opened.Hash, atStart: true, refusal: opened.Refusal,
		}
	}
}

func (j *job) load(k *keyframe) error {
	j.trial.from = k
	return j.probe.load(k)
}

// playTo plays on, a leg at a time, and counts the ticks as covered.
func (j *job) playTo(until sim.Tick) error {
	for j.going() && j.probe.tick < until {
		from := j.probe.tick
		_, end := j.d.legSpan(from)
		r := j.ration.limit(j.d, request{Until: min(end, until)}, from)
		spent, err := j.play(r)
		if err != nil {
			return err
		}
		if j.probe.tick == end {
			j.d.legAt(from).runs.Add(1)
		}
		j.cover(from, j.ration.settle(j.d, r, from, j.probe.tick, spent))
	}
	return nil
}

// cover counts the ticks from one up to the probe's as played, but for some that were left out.
func (j *job) cover(from, leftOut sim.Tick) {
	ticks := j.probe.tick - from
	if j.found != nil {
		ticks++
	}
	j.played += ticks - leftOut
	j.batch.mutex.Lock()
	defer j.batch.mutex.Unlock()
	j.batch.done += ticks
	j.d.progress(j.batch.name, j.batch.done, j.batch.total)
}

// play sends one request, and charges the leg that it starts in.
func (j *job) play(r request) (time.Duration, error) {
	from := j.probe.tick
	s, err := j.probe.perform(r, j.d.baseline)
	if err != nil {
		return 0, err
	}
	j.d.legAt(from).spent.Add(s.Spent)
	if j.Surveyed && !j.d.Quick {
		j.d.rare = append(j.d.rare, s.Rare...)
	}
	if s.departed {
		j.found = newFinding(j.experiment, j.trial, j.probe, s)
	}
	return time.Duration(s.Spent), nil
}
