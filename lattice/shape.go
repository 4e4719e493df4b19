package lattice

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// A Shape is a rectangle of cells.
type Shape struct {
	Width, Height int
	// Wrap joins the opposite edges.
	Wrap bool
}

// Square returns a square that does not wrap around.
func Square(side int) Shape { return Shape{Width: side, Height: side} }

// Cells returns how many cells there are.
func (s Shape) Cells() int { return s.Width * s.Height }

// Index returns the cell at (x, y). Beyond an edge it wraps around, or returns false.
func (s Shape) Index(x, y int) (cell int, ok bool) {
	if s.Wrap {
		x, y = (x%s.Width+s.Width)%s.Width, (y%s.Height+s.Height)%s.Height
	} else if uint(x) >= uint(s.Width) || uint(y) >= uint(s.Height) {
		return 0, false
	}
	return y*s.Width + x, true
}

// XY is the inverse of Index. It panics if there is no such cell.
func (s Shape) XY(cell int) (x, y int) {
	if uint(cell) >= uint(s.Cells()) {
		panic(fmt.Errorf("lattice: there is no cell %d among %d by %d", cell, s.Width, s.Height))
	}
	return cell % s.Width, cell / s.Width
}

// A Neighbourhood is the cells around a cell, without that cell itself.
type Neighbourhood struct {
	radius  int
	diamond bool
}

// Moore returns the square of cells within a radius: 8 cells for a radius of 1.
func Moore(radius int) Neighbourhood { return newNeighbourhood(radius, false) }

// VonNeumann returns the diamond of cells within some straight moves: 4 cells for 1.
func VonNeumann(radius int) Neighbourhood { return newNeighbourhood(radius, true) }

func newNeighbourhood(radius int, diamond bool) Neighbourhood {
	if radius < 0 {
		panic(fmt.Errorf("lattice: a neighbourhood has the radius %d, which must not be negative", radius))
	}
	return Neighbourhood{min(radius, ecs.MaxGridCells), diamond}
}

// A run is the cells from one up to another.
type run struct{ first, end int }

// usualRuns is how many runs a caller makes room for on its stack.
const usualRuns = 12

// runs appends a neighbourhood's cells, row by row.
func (s *Shape) runs(runs []run, x, y int, n Neighbourhood) []run {
	if r := n.radius; !n.diamond && min(x, y) >= r && min(s.Width-x, s.Height-y) > r { // the usual case
		centre := y*s.Width + x
		for middle := centre - r*s.Width; middle <= centre+r*s.Width; middle += s.Width {
			if middle == centre {
				runs = append(runs, run{middle - r, middle}, run{middle + 1, middle + r + 1})
			} else {
				runs = append(runs, run{middle - r, middle + r + 1})
			}
		}
		return runs
	}
	top, bottom := s.reach(y, s.Height, n.radius)
	for dy := top; dy <= bottom; dy++ {
		radius := n.radius
		if n.diamond {
			radius -= max(dy, -dy)
		}
		row := y + dy
		if row < 0 {
			row += s.Height
		} else if row >= s.Height {
			row -= s.Height
		}
		left, right := s.reach(x, s.Width, radius)
		first, end, start := x+left, x+right+1, row*s.Width
		if first < 0 {
			runs, first = append(runs, run{start + first + s.Width, start + s.Width}), 0
		}
		if dy == 0 {
			runs, first = append(runs, run{start + first, start + x}), x+1
		}
		runs = append(runs, run{start + first, start + min(end, s.Width)})
		if end > s.Width {
			runs = append(runs, run{start, start + end - s.Width})
		}
	}
	return runs
}

// reach returns the least and the greatest offset along one axis. No two offsets
// between them name the same cell.
func (s *Shape) reach(at, side, radius int) (low, high int) {
	if s.Wrap {
		return -min(radius, side/2), min(radius, (side-1)/2)
	}
	return -min(radius, at), min(radius, side-1-at)
}

// Around appends the cells in the neighbourhood of a cell, in the reading order of their
// offsets. Each comes once, even if the neighbourhood wraps around onto itself.
func (s Shape) Around(cells []int, cell int, n Neighbourhood) []int {
	x, y := s.XY(cell)
	for _, r := range s.runs(make([]run, 0, usualRuns), x, y, n) {
		for i := r.first; i < r.end; i++ {
			cells = append(cells, i)
		}
	}
	return cells
}

// Random returns any cell, each equally likely.
func (s Shape) Random(r *rng.Rand) int { return r.IntN(s.Cells()) }

// RandomAround returns one of the cells of [Shape.Around], each equally likely, or the
// cell itself if there are none.
func (s Shape) RandomAround(r *rng.Rand, cell int, n Neighbourhood) int {
	cells := s.Around(make([]int, 0, usualCells), cell, n)
	if len(cells) == 0 {
		return cell
	}
	return cells[r.IntN(len(cells))]
}

// usualCells is the size of Moore(2), for which a caller makes room on its stack.
const usualCells = 24
