package doctor

import (
	"time"

	"github.com/isotick/isotick/sim"
)

// A ration keeps an experiment to its share of the time. While that lasts, its
// variation applies to every tick. After that it applies to the very rare ticks,
// those that follow them, and as many evenly spaced ones as the share allows.
type ration struct {
	share  float64 // 0 is no limit
	credit time.Duration
	every  sim.Tick
}

const (
	// spareTime is the credit at the start, so that one slow moment changes nothing.
	spareTime = 50 * time.Millisecond
	// The cost is measured after the variation has applied to so many ticks.
	ticksMeasured = 64
)

func newRation(share float64, unlimited bool) ration {
	if unlimited {
		share = 0
	}
	return ration{share: share, credit: spareTime, every: 1}
}

// limit fits a request to the ration.
func (n *ration) limit(d *diagnosis, r request, from sim.Tick) request {
	if n.share == 0 {
		return r
	}
	r.Until, r.Every = min(r.Until, from+ticksMeasured*n.every), n.every
	inDebt := n.credit < -d.allowance(n.share, from, r.Until)
	for _, rare := range d.rareBetween(from-1, r.Until) {
		if n.every > 1 && d.isVeryRare(rare) && (!inDebt || rare.Count == 1) {
			r.Also = append(r.Also, rare.Tick, rare.Tick+1)
		}
	}
	return r
}

// settle charges what a request spent, and returns how many ticks it left out.
func (n *ration) settle(d *diagnosis, r request, from, until sim.Tick, spent time.Duration) (leftOut sim.Tick) {
	if n.share == 0 || from == until {
		return 0
	}
	for tick := from; tick < until; tick++ {
		if !r.appliesTo(tick) {
			leftOut++
		}
	}
	share := n.share
	if n.every > 1 {
		share = sampledShare
	}
	n.credit = min(n.credit+d.allowance(share, from, until)-spent, 2*spareTime+d.allowance(share, from, until))
	extra := (spent - d.allowance(1, from, until)) / time.Duration(max(until-from-leftOut, 1))
	if n.every = 1; n.credit < extra*ticksMeasured && extra > d.allowance(n.share-1, from, from+1) {
		n.every = sim.Tick(extra/d.allowance(sampledShare-1, from, from+1)) + 1
		if n.credit < 0 {
			n.every *= 2
		}
		n.every = min(n.every, legTicks)
	}
	return leftOut
}

// confirm plays a rationed finding again without the ration, since only such a
// run can be repeated exactly. It may then show the fault at an earlier tick.
func (j *job) confirm() error {
	rationed := j.found
	if rationed == nil || rationed.atStart || j.ration.share == 0 || j.played > rationed.tick-j.d.baseline.start {
		return nil
	}
	for _, from := range []*keyframe{j.d.keyframeFor(rationed.tick - 1), j.d.keyframes[0]} {
		t := j.trial
		t.from = from
		p, err := j.d.begin(t)
		if err != nil {
			return err
		}
		s, err := p.play(j.d.baseline, rationed.tick+1)
		if err != nil || s.departed {
			if err == nil {
				j.found = newFinding(j.experiment, t, p, s)
			}
			return err
		}
		p.close()
	}
	return nil
}
