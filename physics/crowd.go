package physics

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/physics/internal/bvh"
)

// A space has room for this many pairs that may touch. Beyond that, dynamic shapes that
// each may touch more than pairsPerShape others pair with only a few of each other.
const (
	sparePairs      = 1 << 15
	pairsPerShape   = 32
	crowdNeighbours = 6 // on either side, along a Z-order curve
)

func (t *stepper) pairLimit() int {
	return sparePairs + pairsPerShape*(t.index.solids.moving.Len()+t.index.solids.still.Len())
}

// pairCrowd finds the pairs by their swept boxes, so that whether it must leave some out
// is a function of the state.
func (t *stepper) pairCrowd() {
	t.pairs, t.found, t.crowd = t.pairs[:0], t.found[:0], t.crowd[:0]
	for p := range t.index.awakeSolids {
		t.pairWith(p, t.pairLimit()-len(t.found), func(q *proxy) bool { return !q.slot.awake || p.key < q.key })
		if len(t.found) > t.pairLimit() {
			t.thinCrowd()
			return
		}
	}
}

// thinCrowd takes time in proportion to the number of shapes, even if all are at one point.
// It may find a pair twice.
func (t *stepper) thinCrowd() {
	x := &t.index
	t.found = t.found[:0]
	for p := range x.awakeSolids {
		most, before := pairsPerShape, len(t.found)
		if p.motion != Dynamic {
			most = t.pairLimit()
		}
		if t.pairWith(p, most, func(*proxy) bool { return true }); len(t.found)-before <= most {
			continue
		}
		t.found, t.crowd = t.found[:before], append(t.crowd, p)
		x.search(&x.solids.still, p.swept, func(q *proxy) {
			if q.motion != Dynamic && mayMeet(p, q) {
				t.found = append(t.found, pairUp(p, q))
			}
		})
	}
	//isotick:allow no two proxies have the same key
	slices.SortFunc(t.crowd, func(p, q *proxy) int {
		return cmp.Or(cmp.Compare(p.tight.ZOrder(), q.tight.ZOrder()), cmp.Compare(p.key, q.key))
	})
	for i, p := range t.crowd {
		for _, q := range t.crowd[max(i-crowdNeighbours, 0):i] {
			if mayMeet(p, q) && mayTouch(p, q) {
				t.found = append(t.found, pairUp(p, q))
			}
		}
	}
}

// pairWith adds the pairs of a shape and those that it may touch and are wanted. It stops
// once it has added more than some number.
func (t *stepper) pairWith(p *proxy, most int, wanted func(*proxy) bool) {
	x, within, limit := &t.index, p.swept, len(t.found)+most
	visit := func(id int32) {
		if q := x.proxies[id]; wanted(q) && mayMeet(p, q) && mayTouch(p, q) {
			if t.found = append(t.found, pairUp(p, q)); len(t.found) > limit {
				within = bvh.Nowhere()
			}
		}
	}
	x.solids.moving.Search(&within, nil, visit)
	x.solids.still.Search(&within, nil, visit)
}

// awakeSolids yields the shapes of the bodies that are awake, but for sensors.
func (x *index) awakeSolids(yield func(*proxy) bool) {
	for _, slot := range x.awake {
		for _, p := range slot.proxies {
			if !p.sensor && !yield(p) {
				return
			}
		}
	}
}
