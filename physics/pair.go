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
	found       []pair
	passed      int          // as in a part
	counted     atomic.Int64 // pairs that all the parts have come across, or a few less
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

func (k pairKey) compare(l pairKey) int { return cmp.Or(cmp.Compare(k.a, l.a), cmp.Compare(k.b, l.b)) }

func pairUp(p, q *proxy) pair {
	p, q = ordered(p, q)
	if q.motion != Dynamic {
		return pair{pairKey{p.key, q.key}, q, p}
	}
	return pair{pairKey{p.key, q.key}, p, q}
}

// consider adds two shapes whose loose boxes overlap to those found, unless they cannot
// touch before they are paired again.
func (work *part) consider(p, q *proxy) {
	switch {
	case !mayMeet(p, q):
	case (p.fleet || q.fleet) && !mayTouch(p, q):
		work.passed++
	default:
		work.found = append(work.found, pairUp(p, q))
	}
}

// A space has room for this many pairs whose swept boxes overlap. Beyond that, each
// dynamic shape pairs only with its nearest dynamic neighbours, and with all others.
const (
	sparePairs      = 1 << 15
	pairsPerShape   = 32
	crowdNeighbours = 12
)

func (t *stepper) pairLimit() int {
	return sparePairs + pairsPerShape*(t.index.solids.moving.Len()+t.index.solids.still.Len())
}

// findPairs replaces the pairs of the shapes whose loose boxes have changed.
func (t *stepper) findPairs() {
	x := &t.index
	x.mend()
	t.passed = 0
	const searchCost = 4 // of one shape, against finding all pairs at once
	switch {
	case t.thinned || searchCost*len(x.moved) > x.solids.moving.Len():
		t.pairAll()
	case len(x.moved) > 0:
		t.pairMoved()
	}
	if t.thinned = len(t.pairs)+len(t.found)+t.passed > t.pairLimit(); t.thinned {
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
		const stride = 256 // pairs between looks at the other parts' count
		proxies, limit, counted := t.index.proxies, int64(t.pairLimit()), 0
		work.found, work.passed = work.found[:0], 0
		for _, task := range t.tasks[work.from:work.to] {
			task.Run(func(a, b int32) bool {
				work.consider(proxies[a], proxies[b])
				if len(work.found)+work.passed-counted < stride {
					return true
				}
				counted += stride
				return t.counted.Add(stride) <= limit
			})
		}
	})
	t.found, parts[0].found = parts[0].found, t.found[:0]
	for i := range parts {
		t.found, t.passed = append(t.found, parts[i].found...), t.passed+parts[i].passed
	}
}

func (t *stepper) pairMoved() {
	x, limit, work := &t.index, t.pairLimit(), part{found: t.found[:0]}
	t.pairs = slices.DeleteFunc(t.pairs, func(p pair) bool { return p.a.moved || p.b.moved })
	for _, p := range x.moved {
		if p.tree == nil || p.sensor || len(work.found)+work.passed > limit {
			continue
		}
		visit := func(id int32) {
			if q := x.proxies[id]; !q.moved || p.key < q.key {
				work.consider(p, q)
			}
		}
		if x.solids.moving.Search(&p.loose, nil, visit); p.slot.awake {
			x.solids.still.Search(&p.loose, nil, visit)
		}
	}
	t.found, t.passed = work.found, work.passed
}

// pairCrowd finds the pairs by their swept boxes, so that whether it must leave some out
// is a function of the state.
func (t *stepper) pairCrowd() {
	t.pairs = t.pairs[:0]
	if t.pairNearest(t.pairLimit()); len(t.found) > t.pairLimit() {
		t.pairNearest(crowdNeighbours)
	}
}

// pairNearest gives each shape that is awake up to some dynamic neighbours. If that is the
// limit for all pairs, it stops once there are more.
func (t *stepper) pairNearest(most int) {
	type neighbour struct {
		distance int64
		*proxy
	}
	x, all := &t.index, most == t.pairLimit()
	var room [crowdNeighbours + 1]neighbour
	t.found = t.found[:0]
	for _, slot := range x.awake {
		for _, p := range slot.proxies {
			if p.sensor || all && len(t.found) > most {
				continue
			}
			nearest := room[:0]
			visit := func(q *proxy) {
				switch {
				case !mayMeet(p, q):
				case all || p.motion != Dynamic || q.motion != Dynamic:
					if !q.slot.awake || p.key < q.key {
						t.found = append(t.found, pairUp(p, q))
					}
				default:
					// Among equals, each takes those whose keys are most like its own.
					n, at := neighbour{separation(&p.swept, &q.swept), q}, len(nearest)
					for at > 0 && cmp.Or(cmp.Compare(n.distance, nearest[at-1].distance), cmp.Compare(p.key^q.key, p.key^nearest[at-1].key)) < 0 {
						at--
					}
					nearest = slices.Insert(nearest, at, n)
					nearest = nearest[:min(len(nearest), most)]
				}
			}
			x.search(&x.solids.moving, p.swept, visit)
			x.search(&x.solids.still, p.swept, visit)
			for _, n := range nearest {
				t.found = append(t.found, pairUp(p, n.proxy))
			}
		}
	}
}

// separation returns twice the distance between two boxes' centres, along the axes.
func separation(a, b *bvh.Box) int64 {
	x, y := int64(a.Left-b.Left)+int64(a.Right-b.Right), int64(a.Bottom-b.Bottom)+int64(a.Top-b.Top)
	return max(x, -x) + max(y, -y)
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
