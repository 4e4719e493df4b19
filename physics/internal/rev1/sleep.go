package rev1

import (
	"slices"

	"github.com/isotick/isotick/fixed"
)

// disturb wakes a sleeping dynamic body. It accepts nil, for one that is gone.
func (s *slot) disturb() {
	if s != nil && s.motion == dynamic && s.body.asleep {
		s.body.wake()
	}
}

// disturbSleepers wakes those that touch, or are joined to, something awake.
func (s *space) disturbSleepers() {
	link := func(a, b *slot) {
		if a.awake != b.awake {
			a.disturb()
			b.disturb()
		}
	}
	for i := range s.constraints {
		if c := &s.constraints[i]; c.present != 0 && !c.sensor {
			link(c.a, c.b)
		}
	}
	for _, j := range s.joined {
		link(j.a, j.b)
	}
}

// wakeIslands wakes all that fell asleep with a body that has been woken, and
// returns how many dynamic bodies sleep on.
func (s *space) wakeIslands() (sleepers int) {
	var roused []uint32
	for _, slot := range s.slots {
		if b := slot.body; !b.asleep && b.island != 0 {
			roused, b.island = append(roused, b.island), 0
		}
	}
	slices.Sort(roused)
	for _, slot := range s.slots {
		b := slot.body
		if b.island != 0 && holds(roused, b.island) {
			b.wake()
			b.island = 0
		}
		if slot.awake = !b.asleep; b.asleep && b.motion == dynamic {
			sleepers++
		}
	}
	return sleepers
}

// An islandNode is a mover in a forest of disjoint sets.
type islandNode struct {
	parent   int32
	restless bool
}

type islands []islandNode

func (f islands) root(i int32) int32 {
	for f[i].parent != i {
		f[i].parent = f[f[i].parent].parent
		i = f[i].parent
	}
	return i
}

// link joins two dynamic bodies. Any other that is awake keeps its partner so.
func (f islands) link(a, b *slot) {
	if a.motion != dynamic {
		a, b = b, a
	}
	i := f.root(a.mover)
	if b.motion != dynamic {
		f[i].restless = f[i].restless || b.awake
		return
	}
	j := f.root(b.mover)
	i, j = min(i, j), max(i, j)
	f[j].parent, f[i].restless = i, f[i].restless || f[j].restless
}

// fallAsleep stops each island whose bodies have all been idle for long enough.
func (s *space) fallAsleep() {
	movers, drowsy := s.solver.movers, false
	forest := islands{{}}
	for i := 1; i < len(movers); i++ {
		restless := movers[i].slot.body.idle.Less(sleepDelay)
		forest, drowsy = append(forest, islandNode{int32(i), restless}), drowsy || !restless
	}
	if !drowsy {
		return
	}
	for _, c := range s.solver.contacts {
		forest.link(c.a, c.b)
	}
	for _, j := range s.joined {
		if j.moving() {
			forest.link(j.a, j.b)
		}
	}
	for i := 1; i < len(movers); i++ {
		if b, root := movers[i].slot.body, forest.root(int32(i)); !forest[root].restless {
			b.asleep, b.island = true, movers[root].slot.entity.Index()+1
			b.velocity, b.spin = fixed.Vec2{}, zero
		}
	}
}

func holds[T uint32 | uint64](sorted []T, n T) bool {
	_, found := slices.BinarySearch(sorted, n)
	return found
}
