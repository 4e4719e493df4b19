package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/frontier/internal/rulebook"
	"github.com/isotick/isotick/games/frontier/internal/state"
)

// A front is an attack's heap of tiles while it is worked on. The list has room
// to spare until close, so that a push need not resize it.
type front struct {
	lists *ecs.Lists[state.FrontTile]
	list  ecs.List[state.FrontTile]
	heap  []state.FrontTile
}

const frontSpare = 64

// openFront makes room before it takes the items, since a list that grows while
// they are held must move.
func (m *Match) openFront(a *state.Attack, room int) front {
	n := m.fronts.Len(a.Front)
	return front{m.fronts, a.Front, m.fronts.Resize(a.Front, n+room)[:n]}
}

func (f *front) close() { f.lists.Resize(f.list, len(f.heap)) }

// frontTile gives a tile its place in an attack's front. Free land falls in the order of
// its distance, counted on from the key of the tile before, so that a territory grows
// round at any speed. By the order of time, which rules 1 use there too, it grows square.
func (m *Match) frontTile(a *state.Attack, t state.Tile, support, before int32) state.FrontTile {
	r := &rulebook.Combat
	roll := r.DelayLow + int32(m.Rand.IntN(int(r.DelayHigh-r.DelayLow)+1))
	halfWeights := rulebook.Grounds[m.Territory.Relief(t)].HalfWeights
	if a.Target == state.Nobody && m.revised {
		return state.FrontTile{Key: before + rulebook.ExpansionDelay(roll, support, halfWeights), Tile: t}
	}
	return state.FrontTile{Key: 4*int32(m.Now()) + rulebook.FrontDelay(roll, support, halfWeights), Tile: t}
}

func (f *front) empty() bool { return len(f.heap) == 0 }

func (f *front) push(t state.FrontTile) {
	n := len(f.heap)
	if n == cap(f.heap) {
		f.heap = f.lists.Resize(f.list, n+frontSpare)
	}
	f.heap = f.heap[:n+1]
	rise(f.heap, n, t)
}

// pop moves the gap at the top down to a leaf and fills it from there, which
// needs no branch that depends on the keys.
func (f *front) pop() state.FrontTile {
	n := len(f.heap) - 1
	heap, first, last := f.heap, f.heap[0], f.heap[n]
	gap := 0
	for child := 1; child < n; child = 2*gap + 1 {
		child += int(uint32(heap[child+1].Key-heap[child].Key) >> 31)
		heap[gap], gap = heap[child], child
	}
	rise(heap, gap, last)
	f.heap = heap[:n]
	return first
}

// rise puts a tile in the gap at i, or as far above it as its key demands.
func rise(heap []state.FrontTile, i int, t state.FrontTile) {
	for i > 0 && t.Key < heap[(i-1)/2].Key {
		heap[i], i = heap[(i-1)/2], (i-1)/2
	}
	heap[i] = t
}

// rebuild makes a heap of some of its own tiles, which lie at its start.
func (f *front) rebuild(tiles []state.FrontTile) {
	for i, t := range tiles {
		rise(tiles, i, t)
	}
	f.heap = tiles
}
