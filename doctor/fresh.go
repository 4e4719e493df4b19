package doctor

import (
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

const (
	// freshInterval is the most ticks that one fresh process plays.
	freshInterval = 4 * legTicks
	// spareStarts is how many processes may be started ahead of their budget.
	spareStarts = 12
)

// planFreshStarts returns the ticks at which a new process takes over, in order.
// It starts one before a rare tick, which may use what lies outside the world,
// and one after, since the tick may have left something there. The rarer a tick,
// the deeper it may dig into the budget.
func (d *diagnosis) planFreshStarts() (starts []sim.Tick) {
	credit, last, rare := time.Duration(0), d.baseline.start, d.rare
	reserve := spareStarts * d.startCost
	for tick := d.baseline.start; tick < d.baseline.end(); tick++ {
		credit = min(credit+d.allowance(freshShare, tick, tick+1), 4*reserve)
		wanted := (tick-d.baseline.start)%freshInterval == 0
		for len(rare) > 0 && rare[0].Tick+1 < tick {
			rare = rare[1:]
		}
		for _, r := range rare[:min(len(rare), 2)] {
			floor := min(time.Duration(r.Count-2), 2) * reserve
			wanted = wanted || r.Tick <= tick && d.isVeryRare(r) && (credit > floor || d.Thorough)
		}
		if wanted && tick > last {
			starts, last, credit = append(starts, tick), tick, credit-d.startCost
		}
	}
	return starts
}

// freshJobs has a new process take over at each keyframe, and at some more ticks.
// Each hands its snapshot on to the next.
func (d *diagnosis) freshJobs(starts []sim.Tick) (jobs []*job) {
	for i, k := range d.keyframes {
		until := d.keyframeEnd(i)
		if d.Quick {
			until = d.sampleEnd(i)
		}
		jobs = append(jobs, d.newJob(inFreshWorld, k, until, func(j *job) error { return j.relay(starts) }))
	}
	return jobs
}

func (j *job) relay(starts []sim.Tick) (err error) {
	for k := j.from; ; {
		until := j.until
		if next, _ := slices.BinarySearch(starts, k.tick+1); next < len(starts) {
			until = min(until, starts[next])
		}
		if err = j.begin(k); err == nil {
			err = j.playTo(until)
		}
		if err != nil || until == j.until || !j.going() {
			return err
		}
		j.d.legAt(until).spent.Add(int64(j.d.startCost))
		if k, err = j.probe.keyframe(); err != nil {
			return err
		}
	}
}
