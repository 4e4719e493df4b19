package doctor

import (
	"cmp"
	"slices"
	"time"

	"github.com/isotick/isotick/sim"
)

// Go ranges over a map of two entries in the rarer order one time in eight. So
// enoughRuns miss that order less than once in 200 times, and repeatCount once in 5,000.
const (
	enoughRuns  = 40
	repeatCount = 64
)

// A lap plays a leg and a little more, and goes back to its start.
const lapOvershoot = 8

// repeatJobs cuts the replay at keyframes, into a few pieces for each core.
func (d *diagnosis) repeatJobs() (jobs []*job) {
	joined := (len(d.keyframes)-1)/(2*d.cores()) + 1
	for i, k := range d.keyframes {
		if i%joined == 0 && (k.tick-d.baseline.start)%legTicks == 0 {
			jobs = append(jobs, d.newJob(repeated, k, k.tick, (*job).repeat))
		}
		jobs[len(jobs)-1].until = d.keyframeEnd(i)
	}
	return jobs
}

// repeat spends what the other experiments left of each leg's budget: first on
// its rare ticks, and then on laps of all of them.
func (j *job) repeat() error {
	if err := j.begin(j.from); err != nil {
		return err
	}
	var saved time.Duration // by the legs before, or overspent
	for j.going() && j.probe.tick < j.until {
		from, until := j.d.legSpan(j.probe.tick)
		account := j.d.legAt(from)
		allowed := j.d.allowance(totalShare, from, until) + saved
		left := func() time.Duration { return allowed - time.Duration(account.spent.Load()) }
		if err := j.repeatLeg(from, until, left); err != nil {
			return err
		}
		saved = max(left(), -j.d.allowance(totalShare, from, until))
		j.cover(from, 0)
	}
	return nil
}

func (j *job) repeatLeg(from, until sim.Tick, left func() time.Duration) error {
	d, account := j.d, j.d.legAt(from)
	if err := j.probe.mark(); err != nil {
		return err
	}
	each := 0 // how often an ordinary tick is restored at once; a lap restores them all anyway
	if left() > d.allowance(restoreShare, from, until) || d.Thorough {
		each = 1
	}
	for _, r := range d.chooseRepeats(from, until, left()) {
		if err := j.repeatTo(r.tick, each); err != nil {
			return err
		}
		if err := j.repeatTo(r.tick+1, r.times); err != nil {
			return err
		}
	}
	if err := j.repeatTo(until, each); err != nil || !j.going() {
		return err
	}
	account.runs.Add(int64(1 + each))
	j.trial.variation = variation{Laps: true}
	for lap, last := 1, false; !last; lap++ {
		runs := account.runs.Add(1)
		if last = runs >= enoughRuns || left() < 2*account.plain; d.Thorough {
			last = runs >= repeatCount
		}
		end := until
		if lap == 1 && !last {
			end = min(until+lapOvershoot, d.baseline.end())
		}
		if err := j.probe.rewind(from); err != nil {
			return err
		}
		if _, err := j.play(request{Until: end}); err != nil || j.found != nil || j.limit.Load() < int64(from) {
			return err
		}
	}
	return nil
}

// repeatTo plays on, and restores and repeats each tick some times.
func (j *job) repeatTo(until sim.Tick, times int) (err error) {
	if j.going() && j.probe.tick < until {
		j.trial.variation = variation{Repeats: times}
		_, err = j.play(request{Until: until, Repeats: times})
	}
	return err
}

type repetition struct {
	tick  sim.Tick
	times int
}

// chooseRepeats picks a leg's ticks to repeat, in order. Very rare ones are repeated
// whatever it costs. The other rare ones, rarest first, may take half of the time.
func (d *diagnosis) chooseRepeats(from, until sim.Tick, left time.Duration) (chosen []repetition) {
	rare := slices.Clone(d.rareBetween(from, until))
	slices.SortStableFunc(rare, func(a, b rarity) int { return a.Count - b.Count })
	left /= 2
	for _, r := range rare {
		times := enoughRuns - int(d.legAt(from).runs.Load())
		if left <= 0 && !d.isVeryRare(r) {
			break
		}
		chosen, left = append(chosen, repetition{r.Tick, times}), left-time.Duration(times)*d.tickCost(from)
	}
	slices.SortFunc(chosen, func(a, b repetition) int { return cmp.Compare(a.tick, b.tick) })
	d.repeatedTicks.Add(int64(len(chosen)))
	return chosen
}

// noteRepeats says how hard a replay without a finding was tried.
func (d *diagnosis) noteRepeats() {
	if d.baseline.end() == d.baseline.start {
		return
	}
	fewest := int64(repeatCount)
	for tick := d.baseline.start; tick < d.baseline.end(); tick += legTicks {
		fewest = min(fewest, d.legAt(tick).runs.Load())
	}
	d.report.Runs, d.report.RareTicks = int(fewest), int(d.repeatedTicks.Load())
}
