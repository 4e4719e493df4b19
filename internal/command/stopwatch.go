package command

import (
	"math/bits"
	"time"

	"github.com/isotick/isotick/internal/tasktime"
	"github.com/isotick/isotick/sim"
)

// A stopwatch times ticks in constant memory. It counts them in buckets whose
// bounds have 7 significant bits, so a quantile is at most 1.6% too high.
type stopwatch struct {
	started    time.Time
	sum, worst time.Duration
	ticks      int64
	buckets    [64 << fineBits]int64
}

const fineBits = 6

// timing is how long ticks took, with their hashes.
type timing struct {
	Mean float64 `json:"tick_mean_us"`
	P99  float64 `json:"tick_p99_us"`
	Max  float64 `json:"tick_max_us"`
}

func (w *stopwatch) start() { w.started = time.Now() }

// stop is the layer that must come first.
func (w *stopwatch) stop(result *sim.TickResult) error {
	result.Hash()
	w.add(time.Since(w.started))
	return nil
}

func (w *stopwatch) add(took time.Duration) {
	w.sum, w.worst, w.ticks = w.sum+took, max(w.worst, took), w.ticks+1
	dropped := max(bits.Len64(uint64(took))-1-fineBits, 0)
	w.buckets[dropped<<fineBits+int(took>>dropped)]++
}

// percentile returns a time that so many of a hundred ticks stayed within.
func (w *stopwatch) percentile(n int64) time.Duration {
	left := max((w.ticks*n+99)/100, 1)
	for i, count := range &w.buckets {
		if left -= count; left <= 0 {
			dropped := max(i>>fineBits-1, 0)
			return min(time.Duration(i-dropped<<fineBits+1)<<dropped-1, w.worst)
		}
	}
	return w.worst
}

func (w *stopwatch) timing() timing {
	return timing{tasktime.Microseconds(w.sum / time.Duration(max(w.ticks, 1))), tasktime.Microseconds(w.percentile(99)), tasktime.Microseconds(w.worst)}
}

// A timedProvider starts the stopwatch once a tick is ready, which leaves the
// autopilot's thinking out.
type timedProvider struct {
	sim.Provider
	watch *stopwatch
}

func (p timedProvider) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	defer p.watch.start()
	return p.Provider.Next(tick)
}
