package pathfind

import (
	"math"
	"slices"
)

// A FlowField gives every cell its cheapest eight-way route to the nearest of some
// goals, so that any number of units can share one search. The costs are those of
// [AStar].
//
// It searches outward from the goals only as far as it is asked about, and repairs
// itself when cells change. Neither shows in its answers. It takes 8 bytes a cell.
type FlowField struct {
	grid  *Grid
	goals []int32 // slots, sorted
	// cells has a border of blocked cells. Each cost in it is that of a real route,
	// and a cell that could lower a neighbour's cost is in the frontier.
	cells    []flowCell
	stride   int32
	frontier frontier
	seen     uint64  // the grid's count of changes
	suspects []int32 // scratch space for a repair
}

// A flowCell holds a cost above a weight's eight bits. A blocked cell is 0, which
// no route can lower.
type flowCell uint64

const (
	weightBits          = 8
	weightMask flowCell = 1<<weightBits - 1
	unreached           = math.MaxInt64 &^ weightMask
)

func (c flowCell) cost() flowCell { return c &^ weightMask }

// through returns the cost of a route that begins with a move into the cell.
func (c flowCell) through(length flowCell) flowCell {
	return c.cost() + (c&weightMask)*length<<weightBits
}

func unreachedCell(weight uint8) flowCell {
	if weight == Blocked {
		return 0
	}
	return unreached | flowCell(weight)
}

// NewFlowField returns the field that leads to some goals, in any order. A goal
// counts only while it is an open cell of the grid.
func NewFlowField(grid *Grid, goals ...Point) *FlowField {
	if grid.recent == nil {
		grid.recent = make([]Point, recentChanges)
	}
	f := &FlowField{grid: grid, stride: grid.width + 2}
	f.aim(goals)
	return f
}

// aim replaces the goals.
func (f *FlowField) aim(goals []Point) {
	f.goals = f.goals[:0]
	for _, goal := range goals {
		if f.grid.contains(goal) {
			f.goals = append(f.goals, f.slot(goal))
		}
	}
	slices.Sort(f.goals)
	f.cells = f.cells[:0]
}

func (f *FlowField) slot(p Point) int32 { return (p.Y+1)*f.stride + p.X + 1 }

// Cost returns the cost of the cheapest route from a cell to a goal, or false if
// there is none.
func (f *FlowField) Cost(from Point) (cost int64, ok bool) {
	if !f.reach(from) {
		return 0, false
	}
	return int64(f.cells[f.slot(from)] >> weightBits), true
}

// Next returns the second cell of the cheapest route from a cell. Of several, it
// takes a straight move before a diagonal one, and then the first in reading order.
// It returns the cell itself and false at a goal, and where there is no route.
func (f *FlowField) Next(from Point) (next Point, ok bool) {
	if !f.reach(from) {
		return from, false
	}
	move, ok := f.support(f.slot(from))
	return from.add(move), ok
}

// Route appends the cells that Next leads through, from the one after from up to a
// goal, but no more than limit of them.
func (f *FlowField) Route(path []Point, from Point, limit int) []Point {
	if !f.reach(from) {
		return path
	}
	for range limit {
		move, ok := f.support(f.slot(from))
		if !ok {
			break
		}
		from = from.add(move)
		path = append(path, from)
	}
	return path
}

// support returns the first move that begins a route of no more than a cell's cost.
func (f *FlowField) support(at int32) (Point, bool) {
	cells, cost := f.cells, f.cells[at].cost()
	for _, move := range sides {
		if c := cells[at+move.Y*f.stride+move.X]; c != 0 && c.through(Straight) <= cost {
			return move, true
		}
	}
	for _, move := range corners {
		row := at + move.Y*f.stride
		if c := cells[row+move.X]; c != 0 && c.through(Diagonal) <= cost && cells[row] != 0 && cells[at+move.X] != 0 {
			return move, true
		}
	}
	return Point{}, false
}

// reach searches until a cell's cost is final, and reports whether it has a route.
func (f *FlowField) reach(p Point) bool {
	if f.grid.Get(p) == Blocked {
		return false
	}
	if len(f.cells) == 0 || f.grid.changes-f.seen > recentChanges {
		f.restart()
	} else if f.seen != f.grid.changes {
		f.repair()
	}
	cell := &f.cells[f.slot(p)]
	for bucketOf(*cell) > f.frontier.bucket && f.frontier.advance() {
		f.settleBucket()
	}
	return *cell < unreached
}

func (f *FlowField) restart() {
	g := f.grid
	size := int(f.stride) * int(g.height+2)
	f.cells, f.seen = slices.Grow(f.cells[:0], size)[:size], g.changes
	for y := range g.height {
		row := f.cells[f.slot(Point{0, y}):][:g.width]
		for x, weight := range g.weights[y*g.width:][:len(row)] {
			row[x] = unreachedCell(weight)
		}
	}
	f.frontier.reset()
	for _, goal := range f.goals {
		if f.cells[goal] &= weightMask; f.cells[goal] != 0 {
			f.frontier.push(goal, 0)
		}
	}
}

// settleBucket offers routes through the cells of the frontier's first bucket to
// their neighbours.
func (f *FlowField) settleBucket() {
	cells, stride, q := f.cells, f.stride, &f.frontier
	offer := func(at int32, cost flowCell) {
		if c := cells[at]; cost|weightMask < c {
			cells[at] = cost | c&weightMask
			q.push(at, cost)
		}
	}
	for at, ok := q.pop(); ok; at, ok = q.pop() {
		c := cells[at]
		if bucketOf(c) != q.bucket { // it has been queued again, at a lower cost
			continue
		}
		straight, diagonal := c.through(Straight), c.through(Diagonal)
		left, right := cells[at-1] != 0, cells[at+1] != 0
		offer(at-1, straight)
		offer(at+1, straight)
		for _, row := range [2]int32{at - stride, at + stride} {
			if cells[row] == 0 {
				continue
			}
			offer(row, straight)
			if left {
				offer(row-1, diagonal)
			}
			if right {
				offer(row+1, diagonal)
			}
		}
	}
	q.bucket++
}
