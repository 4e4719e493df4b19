package pathfind

// Moves says which neighbours of a cell are one move away.
type Moves uint8

const (
	// FourWay allows moves along rows and columns.
	FourWay Moves = iota
	// EightWay also allows a diagonal move when both cells beside it are open.
	EightWay
)

// AStar is the [Finder] that heeds weights. It finds the cheapest route, and is
// fastest when the most common ground has weight 1. A step is one cell.
type AStar struct{ cells cellSearch }

// NewAStar returns an A* finder over a grid.
func NewAStar(grid *Grid, moves Moves) *AStar {
	return &AStar{newCellSearch(grid, moves == EightWay)}
}

// Find implements [Finder].
func (a *AStar) Find(path []Point, from, to Point, limit int) ([]Point, Result) {
	return a.FindNearest(path, []Point{from}, to, limit)
}

// FindNearest implements [Finder].
func (a *AStar) FindNearest(path, sources []Point, to Point, limit int) ([]Point, Result) {
	return a.cells.run(path, sources, to, limit, a.expand)
}

var corners = [4]Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}

func (a *AStar) expand(at Point, v visit) {
	for _, move := range sides {
		a.enter(at, move, v.cost, Straight)
	}
	if !a.cells.diagonal {
		return
	}
	for _, move := range corners {
		if a.cells.grid.flanked(at, move) {
			a.enter(at, move, v.cost, Diagonal)
		}
	}
}

func (a *AStar) enter(from, move Point, cost, length int64) {
	to := from.add(move)
	if weight := a.cells.grid.weight(to); weight != Blocked {
		a.cells.offer(to, cost+length*int64(weight), from.key())
	}
}

// flanked reports whether both cells beside a diagonal move are open.
func (g *Grid) flanked(from, move Point) bool {
	return g.open(Point{from.X + move.X, from.Y}) && g.open(Point{from.X, from.Y + move.Y})
}
