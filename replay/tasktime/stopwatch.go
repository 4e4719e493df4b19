package tasktime

import (
	"math/bits"
	"time"

	"github.com/isotick/isotick/sim"
)

// A Stopwatch times ticks in constant memory. It counts them in buckets whose
// bounds have 7 significant bits, so a quantile is at most 1.6% too high.
type Stopwatch struct {
	started    time.Time
	sum, worst time.Duration
	ticks      int64
	buckets    [64 << fineBits]int64
}

const fineBits = 6

// Timing is how long ticks took, with their hashes.
type Timing struct {
	Mean float64 `json:"tick_mean_us"`
	P99  float64 `json:"tick_p99_us"`
	Max  float64 `json:"tick_max_us"`
}

// Start begins to time a tick.
func (w *Stopwatch) Start() { w.started = time.Now() }

// Stop is the layer that must come first.
func (w *Stopwatch) Stop(result *sim.TickResult) error {
	result.Hash()
	w.Lap()
	return nil
}

// Lap counts the time since Start as one tick.
func (w *Stopwatch) Lap() { w.add(time.Since(w.started)) }

// Total is the time of all ticks.
func (w *Stopwatch) Total() time.Duration { return w.sum }

func (w *Stopwatch) add(took time.Duration) {
	w.sum, w.worst, w.ticks = w.sum+took, max(w.worst, took), w.ticks+1
	dropped := max(bits.Len64(uint64(took))-1-fineBits, 0)
	w.buckets[dropped<<fineBits+int(took>>dropped)]++
}

// Percentile returns a time that so many of a hundred ticks stayed within.
func (w *Stopwatch) Percentile(n int64) time.Duration {
	left := max((w.ticks*n+99)/100, 1)
	for i, count := range &w.buckets {
		if left -= count; left <= 0 {
			dropped := max(i>>fineBits-1, 0)
			return min(time.Duration(i-dropped<<fineBits+1)<<dropped-1, w.worst)
		}
	}
	return w.worst
}

// Timing sums the ticks up.
func (w *Stopwatch) Timing() Timing {
	return Timing{Microseconds(w.sum / time.Duration(max(w.ticks, 1))), Microseconds(w.Percentile(99)), Microseconds(w.worst)}
}

// After returns a provider that starts the stopwatch once a tick is ready, which leaves
// the autopilot's thinking out.
func (w *Stopwatch) After(p sim.Provider) sim.Provider { return timedProvider{p, w} }

type timedProvider struct {
	sim.Provider
	watch *Stopwatch
}

func (p timedProvider) Next(tick sim.Tick) (*sim.ResolvedTick, sim.Status, error) {
	defer p.watch.Start()
	return p.Provider.Next(tick)
}
