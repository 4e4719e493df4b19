package physics

//isotick:allow-floats see package geom

import "slices"

// An island that is too large to be a group is cut: each body in it that is far heavier
// than most gets a region of those that are nearest to it, which can be one.
const (
	heavyRatio    = 5            // to the island's mean mass
	regionBudget  = 4 * maxGroup // constraints, for all regions together
	restingRegion = 48           // constraints, for one whose body has no impact
	maxRegions    = 64
	// A body with more constraints than this bears on so many others that it needs no region.
	maxSupports = 16
)

// cutting is the stepper's room for regions.
type cutting struct {
	regions []uint8 // by mover; 0 for none
	heavy   []int32
	// A mover's neighbours, one for each constraint, are from its offset to the next one's.
	offsets, neighbours []int32
	reached             []int32
}

// isCut reports whether a constraint between two movers leads out of a region.
func (t *stepper) isCut(a, b int32) bool {
	return len(t.heavy) > 0 && t.regions[a] != t.regions[b] && t.isDynamic(a) && t.isDynamic(b)
}

// ends yields the movers of each contact and joint.
func (t *stepper) ends(yield func(a, b int32) bool) {
	for i := range t.constraints {
		if c := &t.constraints[i]; c.present && !yield(c.a, c.b) {
			return
		}
	}
	for i := range t.joined {
		if !yield(t.joined[i].a, t.joined[i].b) {
			return
		}
	}
}

// findHeavy lists the bodies that need a region, once the islands have been tallied, and
// reports whether there are any.
func (t *stepper) findHeavy() bool {
	for i := range int32(len(t.movers)) {
		y := t.tallyOf(i)
		if y.contacts+y.joints > maxGroup/2 && t.isDynamic(i) && float32(y.bodies) > mul32(mul32(y.mass, t.env.Traits[i].InverseMass), heavyRatio) {
			t.heavy = append(t.heavy, i)
		}
	}
	if len(t.heavy) == 0 {
		return false
	}
	t.offsets = resized(t.offsets, len(t.movers)+1)
	clear(t.offsets)
	for a, b := range t.ends {
		t.offsets[a]++
		t.offsets[b]++
	}
	t.heavy = slices.DeleteFunc(t.heavy, func(i int32) bool { return t.offsets[i] > maxSupports })
	if len(t.heavy) > maxRegions {
		t.heavy = t.heavy[:0]
	}
	return len(t.heavy) > 0
}

// cutRegions follows findHeavy, which has counted each mover's constraints.
func (t *stepper) cutRegions() {
	for i := range t.movers {
		t.offsets[i+1] += t.offsets[i]
	}
	t.neighbours = resized(t.neighbours, int(t.offsets[len(t.movers)]))
	for a, b := range t.ends {
		t.offsets[a]--
		t.neighbours[t.offsets[a]] = b
		t.offsets[b]--
		t.neighbours[t.offsets[b]] = a
	}
	t.regions = resized(t.regions, len(t.movers))
	clear(t.regions)
	for n, i := range t.heavy {
		if t.regions[i] == 0 {
			room := regionBudget / len(t.heavy)
			if !t.isStruck(i) {
				room = min(room, restingRegion)
			}
			t.grow(uint8(n+1), i, room)
		}
	}
}

func (t *stepper) isStruck(i int32) bool {
	return slices.ContainsFunc(t.impacts, func(pair int32) bool { return t.constraints[pair].a == i || t.constraints[pair].b == i })
}

// grow adds to a region the movers that are nearest to one, while it has room for their constraints.
func (t *stepper) grow(region uint8, from int32, room int) {
	neighbours := func(i int32) []int32 { return t.neighbours[t.offsets[i]:t.offsets[i+1]] }
	t.reached = append(t.reached[:0], from)
	for n := 0; n < len(t.reached); n++ {
		i := t.reached[n]
		if t.regions[i] != 0 || !t.isDynamic(i) {
			continue
		}
		for _, other := range neighbours(i) {
			room -= bit[int](t.regions[other] == region || !t.isDynamic(other))
		}
		if room < 0 {
			return
		}
		t.regions[i], t.reached = region, append(t.reached, neighbours(i)...)
	}
}
