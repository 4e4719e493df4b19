package main

import (
	"slices"
	"sync"
	"time"
)

const (
	rounds     = 101
	roundTime  = time.Millisecond // short, so that most rounds escape interruption
	warmRounds = 5
)

// A sampler does a round of work and returns the nanoseconds for one unit of it.
type sampler func() float64

// compare takes rounds of each side in turn, and keeps their medians.
func compare(ours, baseline sampler) result {
	var a, b []float64
	for range warmRounds + rounds {
		a, b = append(a, ours()), append(b, baseline())
	}
	return result{Ours: median(a[warmRounds:]), Baseline: median(b[warmRounds:])}
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func mean(samples []float64) (sum float64) {
	for _, sample := range samples {
		sum += sample
	}
	return sum / float64(len(samples))
}

func nanoseconds(work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start))
}

// repeated samples one call of work, by filling a round with calls. An untimed
// call comes first, since the other side has just had the caches.
func repeated(work func()) sampler {
	work()
	calls := 1 + int(float64(roundTime)/(1+nanoseconds(work)))
	return func() float64 {
		work()
		return nanoseconds(func() {
			for range calls {
				work()
			}
		}) / float64(calls)
	}
}

// after is repeated for work that needs some other work before each call, which is not timed.
func after(prepare, work func()) sampler {
	once := func() float64 {
		prepare()
		return nanoseconds(work)
	}
	once()
	calls := 1 + int(float64(roundTime)/(1+once()))
	return func() (sum float64) {
		once()
		for range calls {
			sum += once()
		}
		return sum / float64(calls)
	}
}

// per samples one of n equal items of another sampler's work.
func per(n int, s sampler) sampler { return func() float64 { return s() / float64(n) } }

// A pair is the plain counterpart of a fixed.Vec2.
type pair struct{ x, y int64 }

// pairs returns n pairs that are not zero, so that each has memory of its own.
func pairs(n int) []pair {
	values := make([]pair, n)
	for i := range values {
		values[i] = pair{int64(i), 1}
	}
	return values
}

// plainMove is the quickest form of the loop that was found; indexing both
// slices for each field is a third slower.
//
//go:noinline
func plainMove(pos, vel []pair) {
	for i, v := range vel[:len(pos)] {
		p := &pos[i]
		p.x += v.x
		p.y += v.y
	}
}

const unitEntities = 100_000

// unit samples U: one pass of pos += vel over 100,000 entities in plain slices.
// Other work leaves the caches so that it takes several passes to be at its
// quickest again, and a slow U would flatter every ratio to it.
var unit = sync.OnceValue(func() sampler {
	const warmPasses = 30
	pos, vel := pairs(unitEntities), pairs(unitEntities)
	pass := repeated(func() { plainMove(pos, vel) })
	return func() float64 {
		for range warmPasses {
			plainMove(pos, vel)
		}
		return pass()
	}
})

// smallUnit samples u, which is U for one entity.
func smallUnit() sampler { return per(unitEntities, unit()) }

// sink keeps the compiler from dropping work whose result is unused.
var sink uint64
