package pathfind

import "slices"

// A cellSearch is a search whose places are the cells of a grid.
type cellSearch struct {
	search
	grid     *Grid
	diagonal bool // whether diagonal moves are allowed
	goal     Point
	across   uint32 // pages in a row of the grid; a page is 8×8 cells
}

func newCellSearch(grid *Grid, diagonal bool) cellSearch {
	s := cellSearch{grid: grid, diagonal: diagonal, across: uint32(grid.width+7) / 8}
	s.reserve(s.slot(Point{grid.width - 1, grid.height - 1}))
	return s
}

func (s *cellSearch) slot(p Point) uint32 {
	x, y := uint32(p.X), uint32(p.Y)
	return (y/8*s.across+x/8)*pageSize + y%8*8 + x%8
}

// run searches from the sources to the goal. It calls expand for each cell
// that it settles, which offers the cells that follow.
func (s *cellSearch) run(path, sources []Point, goal Point, limit int, expand func(at Point, v visit)) ([]Point, Result) {
	s.grid.catchUp()
	s.begin(limit)
	s.goal = goal
	for _, source := range sources {
		if s.grid.open(source) && s.grid.open(goal) {
			s.offer(source, 0, nowhere)
		}
	}
	for !s.queue.empty() {
		at := pointOf(s.queue.pop().place())
		v := s.visit(s.slot(at))
		if v.settled {
			continue
		}
		if !s.step() {
			return path, s.failed(GaveUp)
		}
		if at == goal {
			return s.trace(path), s.found(v.cost)
		}
		v.settled = true
		expand(at, *v)
	}
	return path, s.failed(Unreachable)
}

// offer queues a cell, unless it was already reached as cheaply.
func (s *cellSearch) offer(p Point, cost int64, parent uint32) {
	if !s.improve(s.visit(s.slot(p)), cost, parent) {
		return
	}
	if s.diagonal {
		cost += octile(p, s.goal)
	} else {
		cost += int64(manhattan(p, s.goal)) * Straight
	}
	s.queue.push(newEntry(cost, squaredDistance(p, s.goal), p.key()))
}

// trace appends the route to the goal. From a cell's parent to the cell,
// diagonal moves come first.
func (s *cellSearch) trace(path []Point) []Point {
	start := len(path)
	path = append(path, s.goal)
	for at := s.goal; ; {
		key := s.visit(s.slot(at)).parent
		if key == nowhere {
			slices.Reverse(path[start:])
			return path
		}
		parent := pointOf(key)
		d, slant := at.sub(parent), parent.toward(at)
		n := min(abs(d.X), abs(d.Y))
		bend := parent.add(Point{n * slant.X, n * slant.Y})
		path = appendRun(appendRun(path, at, bend), bend, parent)
		at = parent
	}
}

// appendRun appends the cells after from, up to and including to, which lies
// in the same row, column or diagonal.
func appendRun(path []Point, from, to Point) []Point {
	for move := from.toward(to); from != to; {
		from = from.add(move)
		path = append(path, from)
	}
	return path
}
