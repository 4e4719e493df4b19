package pathfind

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestFindersAgreeWithDijkstra(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, r *rand.Rand) {
		ends := map[Status]int{}
		for range scaled(60) {
			grid := randomGrid(t, r, 150, []int{1, 3, 255}[r.IntN(3)])
			finder, sources := k.build(grid), randomSources(r, grid)
			least := k.dijkstra(grid, sources...)
			for range 10 {
				goal := randomCell(r, grid)
				path, result := finder.FindNearest(nil, sources, goal, NoLimit)
				k.check(t, grid, sources, goal, path, result, least(goal))
				ends[result.Status]++
			}
		}
		if ends[Found] == 0 || ends[Unreachable] == 0 {
			t.Errorf("queries ended %v; want some of each", ends)
		}
	})
}

func TestJumpPointOnEvery4x4Grid(t *testing.T) {
	const quarter = 1 << 14
	for first := 0; first < 1<<16; first += quarter {
		t.Run(strconv.Itoa(first), func(t *testing.T) {
			t.Parallel()
			check4x4Grids(t, first, first+quarter)
		})
	}
}

// check4x4Grids tries every pair of cells on the grids whose open cells are the
// bits of a number from first up to end.
func check4x4Grids(t *testing.T, first, end int) {
	grid := fill(t, 4, 4, func(Point) uint8 { return Blocked })
	finder := NewJumpPoint(grid)
	cell := func(i int32) Point { return Point{i % 4, i / 4} }
	stride := 1
	if testing.Short() {
		stride = 101
	}
	var path []Point
	for pattern := first; pattern < end; pattern += stride {
		for i := range int32(16) {
			grid.Set(cell(i), uint8(pattern>>i&1))
		}
		for i := range int32(16) {
			if !grid.open(cell(i)) {
				continue
			}
			sources := []Point{cell(i)}
			least := jumpPoint.dijkstra(grid, cell(i))
			for j := range int32(16) {
				var result Result
				path, result = finder.Find(path[:0], cell(i), cell(j), NoLimit)
				jumpPoint.check(t, grid, sources, cell(j), path, result, least(cell(j)))
			}
		}
	}
}

// The used finder has also answered queries that the fresh one never saw, as
// when one peer's view asks for routes of its own.
func TestEditedGridAnswersAsAFreshOne(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, r *rand.Rand) {
		found := 0
		for range scaled(20) {
			grid := randomGrid(t, r, 130, 3)
			used := k.build(grid)
			for range 15 {
				used.Find(nil, randomCell(r, grid), randomCell(r, grid), r.IntN(50))
				corner, size := randomCell(r, grid), 1+r.Int32N(2)*r.Int32N(30)
				if r.IntN(2) == 0 { // on either side of a sector's border
					corner.X = max(corner.X&^(sectorSide-1)-r.Int32N(2), 0)
				}
				paint(grid, corner, size, 1+r.Int32N(size), uint8(r.IntN(3)))

				fresh := k.build(fill(t, int(grid.width), int(grid.height), grid.Get))
				sources, goal, limit := randomSources(r, grid), randomCell(r, grid), []int{5, NoLimit, NoLimit}[r.IntN(3)]
				want, wantResult := fresh.FindNearest(nil, sources, goal, limit)
				slices.Reverse(sources)
				got, result := used.FindNearest(nil, sources, goal, limit)
				if result != wantResult || !slices.Equal(got, want) {
					t.Fatalf("%v to %v: used finder gave %+v %v, fresh one %+v %v", sources, goal, result, got, wantResult, want)
				}
				found += min(len(got), 1)
			}
		}
		if found == 0 {
			t.Error("no query found a route")
		}
	})
}

// walled returns a grid on which the route between the top corners is a detour.
func walled(t testing.TB) (grid *Grid, from, to Point) {
	grid = fill(t, 100, 70, func(Point) uint8 { return 1 })
	paint(grid, Point{50, 0}, 1, 65, Blocked)
	return grid, Point{0, 0}, Point{99, 0}
}

func TestStepLimitIsExact(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, _ *rand.Rand) {
		grid, from, to := walled(t)
		finder, prefix := k.build(grid), []Point{{7, 7}}
		want, full := finder.Find(nil, from, to, NoLimit)
		path, result := finder.Find(prefix, from, to, int(full.Steps))
		if full.Status != Found || result != full || !slices.Equal(path, append(prefix, want...)) {
			t.Errorf("with just enough steps: %+v %v; want %+v %v after the prefix", result, path, full, want)
		}
		for _, limit := range []int32{full.Steps - 1, 0, -1} {
			path, result = finder.Find(prefix, from, to, int(limit))
			if result != (Result{Status: GaveUp, Steps: max(limit, 0)}) || !slices.Equal(path, prefix) {
				t.Errorf("limit %d: %+v %v; want to give up there", limit, result, path)
			}
		}
	})
}

func TestOddEnds(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, _ *rand.Rand) {
		finder, open := k.build(parse(t, ".#")), Point{}
		if path, result := finder.Find(nil, open, open, 1); len(path) != 1 || result != (Result{Found, 1, 0}) {
			t.Errorf("staying put: %+v %v", result, path)
		}
		for _, bad := range []Point{{1, 0}, {2, 0}, {0, -1}, {math.MinInt32, math.MaxInt32}} {
			_, there := finder.Find(nil, open, bad, NoLimit)
			_, back := finder.Find(nil, bad, open, NoLimit)
			_, none := finder.FindNearest(nil, nil, open, NoLimit)
			if there != (Result{}) || back != (Result{}) || none != (Result{}) {
				t.Errorf("%v: %+v, %+v and %+v; want unreachable in no steps", bad, there, back, none)
			}
		}
	})
}

func TestLongestSides(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, _ *rand.Rand) {
		for _, far := range []Point{{MaxSide - 1, 0}, {0, MaxSide - 1}} {
			grid := fill(t, int(far.X+1), int(far.Y+1), func(Point) uint8 { return 255 })
			path, result := k.build(grid).Find(nil, far, Point{}, NoLimit)
			k.check(t, grid, []Point{far}, Point{}, path, result, k.dijkstra(grid, far)(Point{}))
		}
	})
}

func TestRoundCounterWraps(t *testing.T) {
	grid, from, to := walled(t)
	finder := NewAStar(grid, FourWay)
	want, _ := finder.Find(nil, from, to, NoLimit)
	finder.cells.round = math.MaxUint16
	if got, _ := finder.Find(nil, from, to, NoLimit); len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	forEachKind(t, func(t *testing.T, k kind, _ *rand.Rand) {
		grid, from, to := walled(t)
		finder, sources := k.build(grid), []Point{from, {0, 40}, {40, 1}}
		var path []Point
		allocations := testing.AllocsPerRun(3, func() {
			grid.Set(Point{50, 64}, 1)
			path, _ = finder.Find(path[:0], from, to, NoLimit)
			grid.Set(Point{50, 64}, Blocked)
			path, _ = finder.FindNearest(path[:0], sources, to, NoLimit)
		})
		if allocations != 0 || len(path) == 0 {
			t.Errorf("%v allocations for a route of %d cells", allocations, len(path))
		}
	})
}
