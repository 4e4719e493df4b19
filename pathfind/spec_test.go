package pathfind

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// This file is docs/spec/route-algorithms.md, written out
// plainly. The finders must match it cell for cell and step for step.

func TestFindersFollowTheSpecification(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, r *rand.Rand) {
		answer, side := k.specifiedCells, 50
		if !k.optimal {
			answer, side = specifiedGates, 120
		}
		found := 0
		for range scaled(60) {
			grid := randomGrid(t, r, side, 2)
			finder := k.build(grid)
			for range 4 {
				sources, goal := randomSources(r, grid), randomCell(r, grid)
				got, result := finder.FindNearest(nil, sources, goal, NoLimit)
				if len(got) == 0 {
					continue
				}
				found++
				if want, steps := answer(grid, sources, goal); !slices.Equal(got, want) || result.Steps != steps {
					t.Fatalf("%v to %v: got %v in %d steps, want %v in %d", sources, goal, got, result.Steps, want, steps)
				}
			}
		}
		if found == 0 {
			t.Error("no query found a route")
		}
	})
}

// An offer is a route to a place, with its keys in the queue's order.
type offer struct {
	keys  []int64
	cost  int64
	route []Point
}

// A plainQueue holds the standing offer for each place.
type plainQueue[Place comparable] struct {
	waiting map[Place]offer
	settled map[Place]bool
}

func newPlainQueue[Place comparable]() plainQueue[Place] {
	return plainQueue[Place]{map[Place]offer{}, map[Place]bool{}}
}

func (q plainQueue[Place]) offer(place Place, o offer) {
	if old, ok := q.waiting[place]; !q.settled[place] && (!ok || o.cost < old.cost) {
		q.waiting[place] = o
	}
}

func (q plainQueue[Place]) take() (Place, offer) {
	first := slices.MinFunc(slices.Collect(maps.Keys(q.waiting)), func(a, b Place) int {
		return slices.Compare(q.waiting[a].keys, q.waiting[b].keys)
	})
	o := q.waiting[first]
	delete(q.waiting, first)
	q.settled[first] = true
	return first, o
}

func readingOrder(p, q Point) int { return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X)) }

func (k kind) specifiedCells(grid *Grid, sources []Point, goal Point) (route []Point, steps int32) {
	q := newPlainQueue[Point]()
	extend := func(from offer, cells ...Point) {
		o := offer{cost: from.cost, route: slices.Concat(from.route, cells)}
		for i := max(len(from.route), 1); i < len(o.route); i++ {
			o.cost += k.moveCost(grid, o.route[i-1], o.route[i])
		}
		p := cells[len(cells)-1]
		left := int64(manhattan(p, goal)) * Straight
		if k.diagonal {
			left = octile(p, goal)
		}
		o.keys = []int64{o.cost + left, int64(squaredDistance(p, goal)), int64(p.Y), int64(p.X)}
		q.offer(p, o)
	}
	for _, p := range sources {
		if grid.open(p) {
			extend(offer{}, p)
		}
	}
	for {
		at, o := q.take()
		if steps++; at == goal {
			return o.route, steps
		}
		for _, move := range slices.Concat(sides[:], corners[:]) {
			if k.weighted && k.moveCost(grid, at, at.add(move)) > 0 {
				extend(o, at.add(move))
			} else if !k.weighted && sweeps(grid, o.route, move) {
				specifiedSweep(grid, at, move, goal, func(cells []Point) { extend(o, cells...) })
			}
		}
	}
}

// sweeps reports whether the last cell of a route sweeps in a direction.
func sweeps(grid *Grid, route []Point, move Point) bool {
	if move.X*move.Y == 0 || len(route) == 1 {
		return move.X*move.Y != 0
	}
	at, behind := route[len(route)-1], route[len(route)-2]
	side := move.sub(at.sub(behind))
	return manhattan(side, Point{}) == 1 && grid.open(at.add(side)) && !grid.open(behind.add(side))
}

func specifiedSweep(grid *Grid, at, move, goal Point, offer func([]Point)) {
	var slant []Point
	for at != goal {
		for _, part := range []Point{{move.X, 0}, {0, move.Y}} {
			cells, stop := slices.Clone(slant), walk(grid, at, part)
			for p := at.add(part); grid.open(p); p = p.add(part) {
				if cells = append(cells, p); p == stop || p == goal {
					offer(cells)
					break
				}
			}
		}
		if jumpPoint.moveCost(grid, at, at.add(move)) == 0 {
			return
		}
		at = at.add(move)
		slant = append(slant, at)
	}
	offer(slant)
}

func sectorCorner(p Point) Point { return Point{p.X / 32 * 32, p.Y / 32 * 32} }

// distances counts the moves from the seeds to each cell that is allowed.
func distances(grid *Grid, seeds []Point, allowed func(Point) bool) map[Point]int64 {
	moves := map[Point]int64{}
	for _, p := range seeds {
		moves[p] = 0
	}
	for waiting := slices.Clone(seeds); len(waiting) > 0; waiting = waiting[1:] {
		for _, move := range sides {
			p := waiting[0].add(move)
			if _, seen := moves[p]; !seen && grid.open(p) && allowed(p) {
				moves[p] = moves[waiting[0]] + 1
				waiting = append(waiting, p)
			}
		}
	}
	return moves
}

func sectorDistances(grid *Grid, seeds ...Point) map[Point]int64 {
	return distances(grid, seeds, func(p Point) bool { return sectorCorner(p) == sectorCorner(seeds[0]) })
}

// descent returns the descent from the nearest of some cells, if any is reached.
func descent(moves map[Point]int64, cells ...Point) (route []Point) {
	cells = slices.DeleteFunc(slices.Clone(cells), func(p Point) bool { _, ok := moves[p]; return !ok })
	for len(cells) > 0 {
		at := slices.MinFunc(cells, func(p, q Point) int { return cmp.Or(cmp.Compare(moves[p], moves[q]), readingOrder(p, q)) })
		route, cells = append(route, at), nil
		for _, move := range sides {
			if n, ok := moves[at.add(move)]; ok && n < moves[at] {
				cells = append(cells, at.add(move))
			}
		}
	}
	return route
}

// openLine returns the line between two cells, or nil if it is blocked.
func openLine(grid *Grid, from, to Point) []Point {
	l := newLine(from, to)
	if cells := l.appendTo(nil); !slices.ContainsFunc(cells, func(p Point) bool { return !grid.open(p) }) {
		return cells
	}
	return nil
}

func smoothed(grid *Grid, route []Point) []Point {
	left, good, blocked := len(route)-1, 1, 0
	if left == 0 {
		return route
	}
	try := func(k int) {
		if openLine(grid, route[0], route[k]) != nil {
			good = k
		} else {
			blocked = k
		}
	}
	for k := 8; blocked == 0 && good < left; k *= 2 {
		try(min(k, left))
	}
	for blocked-good > max(1, good/16) {
		try((good + blocked) / 2)
	}
	return append(openLine(grid, route[0], route[good]), smoothed(grid, route[good:])[1:]...)
}

func reversed(route []Point) []Point {
	route = slices.Clone(route)
	slices.Reverse(route)
	return route
}

// gateCells returns the cells inside the gates on one border of a sector.
func gateCells(grid *Grid, corner, out Point) (cells []Point) {
	var stretch []Point
	for i := range int32(32 * 32) {
		p := corner.add(Point{i % 32, i / 32})
		if q := p.add(out); q.X < 0 || q.Y < 0 || sectorCorner(q) == corner {
			continue
		}
		if grid.open(p) && grid.open(p.add(out)) {
			stretch = append(stretch, p)
		} else if len(stretch) > 0 {
			cells, stretch = append(cells, stretch[len(stretch)/2]), nil
		}
	}
	if len(stretch) > 0 {
		cells = append(cells, stretch[len(stretch)/2])
	}
	return cells
}

func specifiedGates(grid *Grid, sources []Point, goal Point) (route []Point, steps int32) {
	toGoal := distances(grid, []Point{goal}, grid.open)
	sources = slices.DeleteFunc(slices.Clone(sources), func(p Point) bool { _, ok := toGoal[p]; return !ok })
	if route = descent(toGoal, sources...); len(route)-1 <= 31 {
		return smoothed(grid, route), 1
	}
	crossings, steps := specifiedCrossings(grid, sources, goal)
	route = nil
	at := goal
	for back := reversed(crossings); len(back) > 0; at, back = back[1], back[2:] {
		cells := openLine(grid, at, back[0])
		if cells == nil {
			cells = descent(sectorDistances(grid, back[0]), at)
		}
		route = append(route, cells...)
	}
	route = append(route, reversed(descent(sectorDistances(grid, at), sources...))...)
	return smoothed(grid, reversed(smoothed(grid, route))), 1 + steps
}

// specifiedCrossings returns the two cells of each gate on the route, in order.
// A gate's place is its two cells, and a sector's is its corner twice.
func specifiedCrossings(grid *Grid, sources []Point, goal Point) (crossings []Point, steps int32) {
	q, bySector := newPlainQueue[[2]Point](), map[Point][]Point{}
	for _, p := range sources {
		corner, distance := sectorCorner(p), int64(manhattan(p, goal))
		bySector[corner] = append(bySector[corner], p)
		q.offer([2]Point{corner, corner}, offer{cost: distance, keys: []int64{16 * distance, 0, 1, int64(corner.Y), int64(corner.X)}})
	}
	best, toGoal := offer{cost: math.MaxInt64}, sectorDistances(grid, goal)
	if direct := descent(toGoal, sources...); direct != nil {
		best.cost = 16 * int64(len(direct)-1)
	}
	for ; len(q.waiting) > 0; steps++ {
		place, o := q.take()
		if o.keys[0] >= best.cost {
			break
		}
		seeds := bySector[place[0]]
		if o.route == nil {
			o.cost = 0
		} else {
			seeds = o.route[len(o.route)-1:]
			if n, ok := toGoal[seeds[0]]; ok && o.cost+16*n < best.cost {
				best = offer{cost: o.cost + 16*n, route: o.route}
			}
		}
		moves := sectorDistances(grid, seeds...)
		for side, out := range sides {
			for position, inside := range gateCells(grid, sectorCorner(seeds[0]), out) {
				if n, ok := moves[inside]; ok {
					cells := [2]Point{inside, inside.add(out)}
					entered, cost, route := sectorCorner(cells[1]), o.cost+16*(n+1), slices.Concat(o.route, cells[:])
					slices.SortFunc(cells[:], readingOrder)
					q.offer(cells, offer{[]int64{
						cost + 18*int64(manhattan(cells[0], goal)), int64(squaredDistance(cells[0], goal)),
						0, int64(entered.Y), int64(entered.X), int64(3 - side), int64(position),
					}, cost, route})
				}
			}
		}
	}
	return best.route, steps
}
