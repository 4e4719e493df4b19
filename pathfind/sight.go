package pathfind

// FieldOfView appends the cells that can be seen from one, each once, up to a
// distance of radius + ½ between centres. Blocked cells hide what is behind them,
// and are seen themselves. Among open cells, sight is mutual. The first cell is from,
// unless that is off the grid or the radius is negative; then there are none.
//
// It only reads the grid, so it needs no scratch space and suits a split loop.
func (g *Grid) FieldOfView(cells []Point, from Point, radius int) []Point {
	g.catchUp()
	if radius < 0 || !g.contains(from) {
		return cells
	}
	r := int32(min(radius, 2*MaxSide))
	s := sight{grid: g, from: from, radius: r, reach: int64(r) * int64(r+1), cells: append(cells, from)}
	for _, s.ahead = range sides {
		s.across = Point{abs(s.ahead.Y), abs(s.ahead.X)}
		s.scan(1, slope{-1, 1}, slope{1, 1})
	}
	return s.cells
}

// A sight casts shadows through one quadrant at a time, row by row.
type sight struct {
	grid                *Grid
	from, ahead, across Point
	radius              int32
	reach               int64 // the greatest squared distance
	// Along each diagonal, sight takes in some open cells and the first wall.
	diagonals [4]struct {
		open int32
		wall bool
	}
	cells []Point
}

// A slope is a fraction, of columns over rows.
type slope struct{ columns, rows int64 }

// scan goes through the rows from depth on, between two slopes.
func (s *sight) scan(depth int32, low, high slope) {
	for ; depth <= s.radius; depth++ {
		d := int64(depth)
		// The columns in which the slopes cross the row's middle. A tie goes inward.
		first := floorDiv(2*d*low.columns+low.rows, 2*low.rows)
		last := -floorDiv(high.rows-2*d*high.columns, 2*high.rows)
		wasOpen := false
		for column := first; column <= last; column++ {
			c := int32(column)
			p := Point{s.from.X + s.ahead.X*depth + s.across.X*c, s.from.Y + s.ahead.Y*depth + s.across.Y*c}
			open, edge := s.grid.open(p), slope{2*column - 1, 2 * d}
			if open && !wasOpen && column > first {
				low = edge
			}
			lit := column*low.rows >= d*low.columns && column*high.rows <= d*high.columns
			if (open && lit || !open && s.grid.contains(p)) && column*column+d*d <= s.reach {
				s.see(p, abs(c) == depth, open)
			}
			if wasOpen && !open {
				s.scan(depth+1, low, edge)
			}
			wasOpen = open
		}
		if !wasOpen {
			return
		}
	}
}

// see appends a cell. One on a diagonal belongs to two quadrants, and may be seen
// from either or both.
func (s *sight) see(p Point, diagonal, open bool) {
	if diagonal {
		d := p.sub(s.from)
		seen := &s.diagonals[(sign(d.X)+1)/2+sign(d.Y)+1]
		switch {
		case open && abs(d.X) > seen.open:
			seen.open = abs(d.X)
		case !open && !seen.wall:
			seen.wall = true
		default:
			return
		}
	}
	s.cells = append(s.cells, p)
}

func floorDiv(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
