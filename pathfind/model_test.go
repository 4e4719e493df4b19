package pathfind

import (
	"container/heap"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// parse builds a grid from rows of '#' (blocked), '.' (weight 1) and digits.
func parse(t testing.TB, rows ...string) *Grid {
	return fill(t, len(rows[0]), len(rows), func(p Point) uint8 {
		return uint8(strings.IndexByte("#.23456789", rows[p.Y][p.X]))
	})
}

func fill(t testing.TB, width, height int, weight func(Point) uint8) *Grid {
	t.Helper()
	grid, err := NewGrid(width, height)
	if err != nil {
		t.Fatal(err)
	}
	for y := range int32(height) {
		for x := range int32(width) {
			grid.Set(Point{x, y}, weight(Point{x, y}))
		}
	}
	return grid
}

// randomGrid scatters specks and blocks, from none to very many.
func randomGrid(t testing.TB, r *rand.Rand, maxSide, maxWeight int) *Grid {
	specks := []int{0, 0, 2, 10, 25, 40}[r.IntN(6)]
	grid := fill(t, 1+r.IntN(maxSide), 1+r.IntN(maxSide), func(Point) uint8 {
		if r.IntN(100) < specks {
			return Blocked
		}
		return uint8(1 + r.IntN(maxWeight))
	})
	for range r.IntN(8) {
		paint(grid, randomCell(r, grid), 1+r.Int32N(grid.width/2+1), 1+r.Int32N(grid.height/2+1), Blocked)
	}
	return grid
}

func paint(grid *Grid, corner Point, width, height int32, weight uint8) {
	for y := corner.Y; y < min(corner.Y+height, grid.height); y++ {
		for x := corner.X; x < min(corner.X+width, grid.width); x++ {
			grid.Set(Point{x, y}, weight)
		}
	}
}

func randomCell(r *rand.Rand, grid *Grid) Point {
	return Point{r.Int32N(grid.width), r.Int32N(grid.height)}
}

// randomSources returns one cell as often as it returns several.
func randomSources(r *rand.Rand, grid *Grid) []Point {
	sources := []Point{randomCell(r, grid)}
	for range r.IntN(2) * r.IntN(12) {
		sources = append(sources, randomCell(r, grid))
	}
	return sources
}

// scaled returns n, or a tenth of it under -short.
func scaled(n int) int {
	if testing.Short() {
		return max(n/10, 1)
	}
	return n
}

// A kind is a finder and the rules of movement that it claims to follow.
type kind struct {
	name               string
	build              func(*Grid) Finder
	diagonal, weighted bool
	optimal            bool
}

var (
	astar4    = kind{"astar4", func(g *Grid) Finder { return NewAStar(g, FourWay) }, false, true, true}
	astar8    = kind{"astar8", func(g *Grid) Finder { return NewAStar(g, EightWay) }, true, true, true}
	jumpPoint = kind{"jumppoint", func(g *Grid) Finder { return NewJumpPoint(g) }, true, false, true}
	hierarchy = kind{"hierarchy", func(g *Grid) Finder { return NewHierarchy(g) }, false, false, false}
)

func forEachKind(t *testing.T, test func(*testing.T, kind, *rand.Rand)) {
	for _, k := range []kind{astar4, astar8, jumpPoint, hierarchy} {
		t.Run(k.name, func(t *testing.T) { test(t, k, rand.New(rand.NewPCG(1, 2))) })
	}
}

// moveCost returns the cost of one move, or 0 if it is not allowed.
func (k kind) moveCost(grid *Grid, from, to Point) int64 {
	weight := int64(grid.Get(to))
	if !k.weighted {
		weight = min(weight, 1)
	}
	dx, dy := to.X-from.X, to.Y-from.Y
	switch dx*dx + dy*dy {
	case 1:
		return weight * Straight
	case 2:
		if k.diagonal && grid.Get(Point{from.X, to.Y}) != Blocked && grid.Get(Point{to.X, from.Y}) != Blocked {
			return weight * Diagonal
		}
	}
	return 0
}

type reached struct {
	at   Point
	cost int64
}

type plainHeap []reached

func (h plainHeap) Len() int           { return len(h) }
func (h plainHeap) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h plainHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *plainHeap) Push(x any)        { *h = append(*h, x.(reached)) }
func (h *plainHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// dijkstra returns a function that gives the least cost from the sources to a
// cell, or -1. It shares no code with the finders.
func (k kind) dijkstra(grid *Grid, sources ...Point) func(Point) int64 {
	costs := slices.Repeat([]int64{-1}, len(grid.weights))
	cost := func(p Point) *int64 { return &costs[p.Y*grid.width+p.X] }
	var waiting plainHeap
	offer := func(p Point, c int64) {
		if *cost(p) < 0 || c < *cost(p) {
			*cost(p) = c
			heap.Push(&waiting, reached{p, c})
		}
	}
	for _, p := range sources {
		if grid.Get(p) != Blocked {
			offer(p, 0)
		}
	}
	for len(waiting) > 0 {
		r := heap.Pop(&waiting).(reached)
		for i := range int32(9) {
			to := Point{r.at.X + i%3 - 1, r.at.Y + i/3 - 1}
			if c := k.moveCost(grid, r.at, to); c > 0 {
				offer(to, r.cost+c)
			}
		}
	}
	return func(p Point) int64 { return *cost(p) }
}

// check fails unless an answer is a legal route with the cost that it claims,
// and agrees with the least cost, which is -1 if there is no route.
func (k kind) check(t testing.TB, grid *Grid, sources []Point, goal Point, path []Point, result Result, least int64) {
	fail := func(why string) {
		t.Helper()
		t.Fatalf("%d×%d grid, %v to %v: %s: %+v, least cost %d, path %v", grid.width, grid.height, sources, goal, why, result, least, path)
	}
	if least < 0 {
		if result.Status != Unreachable || len(path) > 0 {
			fail("there should be no route")
		}
		return
	}
	if result.Status != Found || !slices.Contains(sources, path[0]) || !grid.open(path[0]) || path[len(path)-1] != goal {
		fail("wrong ends")
	}
	var sum int64
	for i := 1; i < len(path); i++ {
		c := k.moveCost(grid, path[i-1], path[i])
		if c == 0 {
			fail("illegal move")
		}
		sum += c
	}
	if sum != result.Cost || sum != least && (k.optimal || least <= exactRange*Straight) {
		fail("wrong cost")
	}
}
