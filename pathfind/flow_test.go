package pathfind

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
)

// checkFlow compares a field's answers for a cell with a plain search from that cell.
func checkFlow(t *testing.T, grid *Grid, field *FlowField, goals []Point, from Point) (found bool) {
	t.Helper()
	costTo, want := astar8.dijkstra(grid, from), int64(-1)
	for _, goal := range goals {
		if grid.Get(goal) != Blocked && costTo(goal) >= 0 && (want < 0 || costTo(goal) < want) {
			want = costTo(goal)
		}
	}
	cost, ok := field.Cost(from)
	if ok != (want >= 0) || cost != max(want, 0) {
		t.Fatalf("from %v to %v: the cost is %d, %t, want %d", from, goals, cost, ok, want)
	}
	at, sum := from, int64(0)
	for _, next := range field.Route(nil, from, NoLimit) {
		if step, ok := field.Next(at); !ok || step != next || astar8.moveCost(grid, at, next) == 0 {
			t.Fatalf("the route moves from %v to %v, and Next to %v", at, next, step)
		}
		at, sum = next, sum+astar8.moveCost(grid, at, next)
	}
	if _, more := field.Next(at); more || sum != cost || ok != (slices.Contains(goals, at) && grid.open(at)) {
		t.Fatalf("the route from %v to %v ends at %v and costs %d, want %d", from, goals, at, sum, cost)
	}
	return ok
}

func TestAFlowFieldLeadsAlongTheCheapestRoutes(t *testing.T) {
	r, found := rand.New(rand.NewPCG(1, 2)), 0
	for range scaled(400) {
		grid := randomGrid(t, r, 30, []int{1, 4, 255}[r.IntN(3)])
		goals := randomSources(r, grid)
		field := NewFlowField(grid, goals...)
		for range 5 {
			if checkFlow(t, grid, field, goals, randomCell(r, grid)) {
				found++
			}
		}
	}
	if found < scaled(200) {
		t.Errorf("only %d cells had a route", found)
	}
}

func TestARepairedFlowFieldEqualsAFreshOne(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range scaled(150) {
		heaviest := []int{1, 4, 255}[r.IntN(3)]
		grid := randomGrid(t, r, 30, heaviest)
		goals := randomSources(r, grid)
		field := NewFlowField(grid, goals...)
		for range 30 {
			edits := []int{1, 1, 1, 3, 40}[r.IntN(5)]
			if r.IntN(50) == 0 {
				edits = 3 * recentChanges
			}
			for range edits {
				if p := randomCell(r, grid); grid.contains(p) {
					grid.Set(p, uint8(min(r.IntN(3), 1)*(1+r.IntN(heaviest))))
				}
			}
			// Few questions leave the search unfinished for the next repair.
			fresh := NewFlowField(grid, goals...)
			for range []int{0, 1, 2, 900}[r.IntN(4)] {
				p := randomCell(r, grid)
				if got, want := flowAt(field, p), flowAt(fresh, p); got != want {
					t.Fatalf("at %v the repaired field has %v, and a fresh one %v", p, got, want)
				}
			}
		}
	}
}

type flowAnswer struct {
	cost      int64
	next      Point
	ok, moves bool
}

func flowAt(f *FlowField, p Point) (a flowAnswer) {
	a.cost, a.ok = f.Cost(p)
	a.next, a.moves = f.Next(p)
	return a
}

func TestAFlowFieldDoesOnlyTheWorkThatItMust(t *testing.T) {
	grid := fill(t, 200, 200, func(Point) uint8 { return 1 })
	field := NewFlowField(grid, Point{})
	reached := func() (n int) {
		for _, c := range field.cells {
			if c != 0 && c < unreached {
				n++
			}
		}
		return n
	}
	if field.Cost(Point{5, 5}); reached() > 100 {
		t.Errorf("a question about a near cell reached %d cells", reached())
	}
	field.Cost(Point{199, 199})
	grid.Set(Point{150, 40}, Blocked)
	if field.Cost(Point{}); reached() < 200*200-100 {
		t.Errorf("after one cell was blocked, only %d cells keep their cost", reached())
	}
	if allocations := testing.AllocsPerRun(10, func() {
		grid.Set(Point{1, 1}, 1-grid.Get(Point{1, 1}))
		field.Cost(Point{199, 199})
	}); allocations > 0 {
		t.Errorf("a repair allocates %v times", allocations)
	}
}

func TestFlowTiesFollowTheRules(t *testing.T) {
	got := NewFlowField(parse(t, "....", "....", "...."), Point{3, 2}).Route(nil, Point{}, NoLimit)
	if want := []Point{{1, 0}, {2, 1}, {3, 2}}; !slices.Equal(got, want) {
		t.Errorf("straight before diagonal: got %v, want %v", got, want)
	}
	got = NewFlowField(parse(t, "...", ".#.", "..."), Point{2, 1}).Route(nil, Point{0, 1}, 2)
	if want := []Point{{0, 0}, {1, 0}}; !slices.Equal(got, want) {
		t.Errorf("above before below: got %v, want %v", got, want)
	}
}

// nearestReachable returns the cells with a route from one cell that are nearest to another.
func nearestReachable(grid *Grid, from, goal Point) (nearest []Point) {
	goal = Point{min(max(goal.X, 0), grid.width-1), min(max(goal.Y, 0), grid.height-1)}
	costTo := astar8.dijkstra(grid, from)
	for i := range grid.width * grid.height {
		p := Point{i % grid.width, i / grid.width}
		switch {
		case costTo(p) < 0:
		case len(nearest) == 0 || squaredDistance(p, goal) < squaredDistance(nearest[0], goal):
			nearest = []Point{p}
		case squaredDistance(p, goal) == squaredDistance(nearest[0], goal):
			nearest = append(nearest, p)
		}
	}
	return nearest
}

func TestSharedFlowsLeadAsNearAsPossibleThroughRestores(t *testing.T) {
	r, l := rand.New(rand.NewPCG(5, 6)), newLand(t)
	flows, goals := NewFlows(l.grid, 3), []Point{{3, 3}, {40, 20}, {69, 0}, {-5, 100}}
	var saved ecs.Snapshot
	for range 1800 {
		l.walls.Set(r.IntN(landWidth*landHeight), 1<<40)
	}
	l.Save(&saved)
	for range scaled(300) {
		for range r.IntN(30) {
			l.walls.Set(r.IntN(landWidth*landHeight), []uint64{0, 3, 1 << 40}[r.IntN(3)])
		}
		if r.IntN(5) == 0 {
			if err := l.Restore(&saved); err != nil {
				t.Fatal(err)
			}
		}
		from, goal := randomCell(r, l.grid), goals[r.IntN(len(goals))]
		if found := checkFlow(t, l.grid, flows.Toward(from, goal), nearestReachable(l.grid, from, goal), from); found != l.grid.open(from) {
			t.Fatalf("from %v toward %v: found a route: %t", from, goal, found)
		}
	}
	if len(flows.kept) != 3 || len(flows.byKey) != 3 {
		t.Errorf("%d fields are kept under %d keys, with a limit of 3", len(flows.kept), len(flows.byKey))
	}
}

func TestUnitsWithOneGoalShareAField(t *testing.T) {
	flows := NewFlows(parse(t, "...", "..."), 0)
	if flows.Toward(Point{0, 0}, Point{2, 1}) != flows.Toward(Point{1, 1}, Point{2, 1}) {
		t.Error("two units got a field each")
	}
}
