package doctor

import (
	"sync/atomic"
	"time"

	"github.com/isotick/isotick/sim"
)

// Processor time is shared out leg by leg, in multiples of what the plain run
// spent there. No share depends on what comes later, so a longer replay is never
// checked less well than its own beginning.
const (
	legTicks = 256

	totalShare   = 15  // for playing, in all; repeats take what the others leave
	freshShare   = 1.5 // for starting processes
	otherShare   = 1.2 // for each of the other matches
	setUpShare   = 0.2
	restoreShare = 5   // must be left for restoring and repeating each tick at once
	drawsShare   = 1.5 // in a quick look, for following draws

	// An experiment that fits in its share covers every tick. One that does not gets sampledShare.
	turnsShare, checkShare, viewShare, sampledShare = 4.5, 2, 2, 1.5

	// leastTime is added to the shares of set-up and of the other matches.
	leastTime = 50 * time.Millisecond
	// leastTickCost is what a cheaper tick counts as, so that small games are checked harder.
	leastTickCost = 10 * time.Microsecond
)

// A leg is the account of legTicks ticks.
type leg struct {
	plain time.Duration // spent by the baseline
	spent atomic.Int64  // by the experiments
	runs  atomic.Int64  // how often all its ticks were stepped and compared
}

func (d *diagnosis) legAt(tick sim.Tick) *leg { return &d.legs[(tick-d.baseline.start)/legTicks] }

// legSpan returns the ticks of the leg that a tick is in.
func (d *diagnosis) legSpan(tick sim.Tick) (from, until sim.Tick) {
	from = tick - (tick-d.baseline.start)%legTicks
	return from, min(from+legTicks, d.baseline.end())
}

// tickCost is what a plain run spends on a tick, on average over its leg.
func (d *diagnosis) tickCost(tick sim.Tick) time.Duration {
	from, until := d.legSpan(tick)
	return max(d.legAt(tick).plain/time.Duration(until-from), leastTickCost)
}

// allowance is a share of the cost of some ticks.
func (d *diagnosis) allowance(share float64, from, until sim.Tick) (total time.Duration) {
	for from < until {
		_, end := d.legSpan(from)
		end = min(end, until)
		total, from = total+d.tickCost(from)*time.Duration(end-from), end
	}
	return time.Duration(share * float64(total))
}

// drawsBudget limits the comparison of draws in a quick look. Otherwise it is 0, for no limit.
func (d *diagnosis) drawsBudget() time.Duration {
	if !d.Quick {
		return 0
	}
	return max(d.allowance(drawsShare, d.baseline.start, d.baseline.end()), time.Second)
}
