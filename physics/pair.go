package physics

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/isotick/isotick/physics/internal/bvh"
)

// pairing is the stepper's broad phase.
type pairing struct {
	// pairs has the solid shapes whose loose boxes overlap and of which one is awake, in
	// the order of their keys. Those whose swept boxes do not overlap change no result.
	pairs        []pair
	thinned      bool // it has only some of them
	withSleepers bool // it may have a dynamic body that is asleep

	tasks       []bvh.Task
	fresh       []pair
	crowd       []*proxy
	found       []pair
	counted     atomic.Int64 // pairs that all the parts have found
	order, room []uint64
}

// A pair is two shapes that may touch. If one's body is not dynamic, that is a.
type pair struct {
	key  pairKey
	a, b *proxy
}

// A pairKey is two shapes' keys, the lesser first.
type pairKey struct{ a, b uint64 }

func (k pairKey) before(l pairKey) bool { return k.a < l.a || k.a == l.a && k.b < l.b }

func (k pairKey) compare(l pairKey) int {
	if k.a != l.a {
		return cmp.Compare(k.a, l.a)
	}
	return cmp.Compare(k.b, l.b)
}

func pairUp(p, q *proxy) pair {
	p, q = ordered(p, q)
	if q.motion != Dynamic {
		return pair{pairKey{p.key, q.key}, q, p}
	}
	return pair{pairKey{p.key, q.key}, p, q}
}

// worthPairing reports whether two shapes whose loose boxes overlap may touch before they
// are paired again. It does not branch, so a loop can wait for many proxies at once.
func worthPairing(p, q *proxy) int {
	return bit[int](!p.fleet)&bit[int](!q.fleet) | bit[int](mayTouch(p, q))
}

// consider adds to those found the pairs of ids that it should. It overwrites the ids.
func (work *part) consider(proxies []*proxy, ids [][2]int32) {
	n := 0
	for _, id := range ids {
		ids[n] = id
		n += worthPairing(proxies[id[0]], proxies[id[1]])
	}
	for _, id := range ids[:n] {
		if p, q := proxies[id[0]], proxies[id[1]]; mayMeet(p, q) {
			work.found = append(work.found, pairUp(p, q))
		}
	}
}

// findPairs replaces the pairs of the shapes whose loose boxes have changed.
func (t *stepper) findPairs() {
	x := &t.index
	x.mend()
	const searchCost = 4 // of one shape, against finding all pairs at once
	switch {
	case t.thinned || searchCost*len(x.moved) > x.solids.moving.Len():
		t.pairAll()
	case len(x.moved) > 0:
		t.pairMoved()
	}
	if t.thinned = len(t.pairs)+len(t.found) > t.pairLimit(); t.thinned {
		t.pairCrowd()
	}
	t.withSleepers = t.withSleepers || len(t.found) > 0 && x.sleepers > 0
	t.mergeFound()
	for _, p := range x.moved {
		p.moved = false
	}
	x.moved = x.moved[:0]
}

// pairAll stops early if there are too many.
func (t *stepper) pairAll() {
	solids, pieces := &t.index.solids, 1
	if t.crew.Workers() > 1 {
		pieces = maxParts
	}
	t.pairs, t.tasks = t.pairs[:0], bvh.Tasks(t.tasks[:0], &solids.moving, &solids.moving, pieces)
	t.tasks = bvh.Tasks(t.tasks, &solids.moving, &solids.still, max(pieces/8, 1))
	t.counted.Store(0)
	parts := t.each(len(t.tasks), 1, func(t *stepper, work *part) {
		work.found = work.found[:0]
		work.worker.pairs.Run(t.tasks[work.from:work.to], func(ids [][2]int32) bool {
			before := len(work.found)
			work.consider(t.index.proxies, ids)
			return t.counted.Add(int64(len(work.found)-before)) <= int64(t.pairLimit())
		})
	})
	t.gatherFound(parts)
}

func (t *stepper) gatherFound(parts []part) {
	t.found, parts[0].found = parts[0].found, t.found[:0]
	for i := range parts {
		t.found = append(t.found, parts[i].found...)
	}
}

// pairMoved stops early if there are too many.
func (t *stepper) pairMoved() {
	kept := 0
	parts := t.each(len(t.pairs), pairsPerPart, func(t *stepper, work *part) {
		work.to = work.from + len(slices.DeleteFunc(t.pairs[work.from:work.to], func(p pair) bool { return p.a.moved || p.b.moved }))
	})
	for i := range parts {
		kept += copy(t.pairs[kept:], t.pairs[parts[i].from:parts[i].to])
	}
	t.pairs = t.pairs[:kept]
	t.counted.Store(0)
	const shapesPerPart = 16
	t.gatherFound(t.each(len(t.index.moved), shapesPerPart, (*stepper).pairSome))
}

func (t *stepper) pairSome(work *part) {
	x, w := &t.index, work.worker
	work.found = work.found[:0]
	for _, p := range x.moved[work.from:work.to] {
		if p.tree == nil || p.sensor {
			continue
		}
		if w.ids = w.pairs.Within(w.ids[:0], &x.solids.moving, p.loose); p.slot.awake {
			w.ids = w.pairs.Within(w.ids, &x.solids.still, p.loose)
		}
		before := len(work.found)
		for _, id := range w.ids {
			if q := x.proxies[id]; (!q.moved || p.key < q.key) && worthPairing(p, q) != 0 && mayMeet(p, q) {
				work.found = append(work.found, pairUp(p, q))
			}
		}
		if t.counted.Add(int64(len(work.found)-before)) > int64(t.pairLimit()) {
			return
		}
	}
}

// mergeFound sorts the pairs that were found, by entity and then within each, and adds them.
func (t *stepper) mergeFound() {
	t.order, t.fresh = t.order[:0], t.fresh[:0]
	for i := range t.found {
		t.order = append(t.order, t.found[i].key.a>>16<<32|uint64(i))
	}
	t.room = bvh.SortByHigh(t.order, t.room, bits.Len(uint(len(t.index.slots))))
	first := 0
	for i, key := range t.order {
		if t.fresh = append(t.fresh, t.found[uint32(key)]); i+1 == len(t.order) || t.order[i+1]>>32 != key>>32 {
			sortPairs(t.fresh[first:])
			first = i + 1
		}
	}
	if t.found = t.found[:0]; t.thinned {
		t.fresh = slices.Compact(t.fresh)
	}
	if len(t.pairs) == 0 {
		t.pairs, t.fresh = t.fresh, t.pairs
		return
	}
	t.pairs = merge(t.pairs, t.fresh, func(p, q *pair) bool { return p.key.before(q.key) })
}

func sortPairs(pairs []pair) {
	const few = 16
	if len(pairs) > few {
		//isotick:allow pairs with the same key are equal
		slices.SortFunc(pairs, func(p, q pair) int { return p.key.compare(q.key) })
		return
	}
	for i := 1; i < len(pairs); i++ {
		p, at := pairs[i], i
		for ; at > 0 && p.key.before(pairs[at-1].key); at-- {
			pairs[at] = pairs[at-1]
		}
		pairs[at] = p
	}
}
