package pathfind

import (
	"cmp"
	"slices"
)

// A bucket spans less cost than the cheapest move, so its cells cannot lower each
// other's costs and need no order. The ring spans more than the dearest move.
const (
	bucketBits  = 11
	ringBuckets = 512
)

func bucketOf(c flowCell) uint64 { return uint64(c >> (weightBits + bucketBits)) }

// A frontier is the queue of a flow field's search: a ring of buckets by cost.
type frontier struct {
	bucket uint64             // no queued cell is in an earlier one
	heads  [ringBuckets]int32 // of chains through nodes, which end with 0
	nodes  []frontierNode     // the first is unused
	free   int32
	queued int // in the ring
	// seeds are the cells that a repair queued, dearest first. Their costs lie too
	// far apart for the ring.
	seeds []seed
}

type frontierNode struct{ slot, next int32 }

type seed struct {
	cell flowCell
	slot int32
}

func (q *frontier) reset() {
	*q = frontier{nodes: append(q.nodes[:0], frontierNode{}), seeds: q.seeds[:0]}
}

func (q *frontier) push(slot int32, cost flowCell) {
	n := q.free
	if n == 0 {
		n, q.nodes = int32(len(q.nodes)), append(q.nodes, frontierNode{})
	}
	node, head := &q.nodes[n], &q.heads[bucketOf(cost)%ringBuckets]
	q.free = node.next
	*node, *head = frontierNode{slot, *head}, n
	q.queued++
}

// pop takes a cell from the first bucket.
func (q *frontier) pop() (slot int32, ok bool) {
	head := &q.heads[q.bucket%ringBuckets]
	n := *head
	if n == 0 {
		return 0, false
	}
	node := &q.nodes[n]
	*head, node.next, q.free = node.next, q.free, n
	q.queued--
	return node.slot, true
}

// advance readies the first bucket, and returns false if nothing is queued at all.
func (q *frontier) advance() bool {
	for last := len(q.seeds) - 1; last >= 0; last-- {
		s := q.seeds[last]
		if q.queued == 0 {
			q.bucket = bucketOf(s.cell)
		} else if bucketOf(s.cell) > q.bucket {
			break
		}
		q.push(s.slot, s.cell)
		q.seeds = q.seeds[:last]
	}
	return q.queued > 0
}

// suspend turns the cells in the ring into seeds.
func (q *frontier) suspend() {
	for ; q.queued > 0; q.bucket++ {
		for slot, ok := q.pop(); ok; slot, ok = q.pop() {
			q.addSeed(slot)
		}
	}
}

func (q *frontier) addSeed(slot int32) { q.seeds = append(q.seeds, seed{slot: slot}) }

// resume orders the seeds by the costs that they have now.
func (q *frontier) resume(cells []flowCell) {
	kept := q.seeds[:0]
	for _, s := range q.seeds {
		if c := cells[s.slot]; c != 0 && c < unreached {
			kept = append(kept, seed{c, s.slot})
		}
	}
	//isotick:allow seeds that compare equal are the same
	slices.SortFunc(kept, func(a, b seed) int { return cmp.Or(cmp.Compare(b.cell, a.cell), cmp.Compare(b.slot, a.slot)) })
	q.seeds, q.bucket = slices.Compact(kept), 0
}
