package spatial

import (
	"fmt"
	"math/bits"

	"github.com/isotick/isotick/fixed"
)

// maxCells is the most cells that a grid has. Each takes 4 bytes.
const maxCells = 1 << 24

// A layout maps the plane to cells. Cell edges lie on multiples of the cell
// size, and the outermost cells reach to the ends of the plane.
type layout struct {
	shift                    uint8 // a raw coordinate shifted by this numbers its cell
	left, right, top, bottom int64 // those numbers for the outermost cells
	columns, rows            int
}

func newLayout(bounds Box, cellSize fixed.Num) (layout, error) {
	if cellSize.Sign() <= 0 {
		return layout{}, fmt.Errorf("the cell size is %s, but must be positive", cellSize)
	}
	if bounds.empty() {
		return layout{}, fmt.Errorf("the bounds are crossed: Min %s lies beyond Max %s", bounds.Min, bounds.Max)
	}
	l := layout{shift: uint8(bits.Len64(uint64(cellSize.Raw() - 1)))}
	l.left, l.right = l.number(bounds.Min.X), l.number(bounds.Max.X)
	l.top, l.bottom = l.number(bounds.Min.Y), l.number(bounds.Max.Y)
	across, down := uint64(l.right-l.left), uint64(l.bottom-l.top)
	if across >= maxCells || down >= maxCells || (across+1)*(down+1) > maxCells {
		return layout{}, fmt.Errorf("bounds from %s to %s need over %d cells of size %s; use larger cells",
			bounds.Min, bounds.Max, maxCells, cellSize)
	}
	l.columns, l.rows = int(across+1), int(down+1)
	return l, nil
}

func (l *layout) number(n fixed.Num) int64 { return n.Raw() >> (l.shift & 63) }

func (l *layout) column(x fixed.Num) int { return int(min(max(l.number(x), l.left), l.right) - l.left) }
func (l *layout) row(y fixed.Num) int    { return int(min(max(l.number(y), l.top), l.bottom) - l.top) }

func (l *layout) cellAt(p fixed.Vec2) uint32 { return uint32(l.row(p.Y)*l.columns + l.column(p.X)) }

// A block is a rectangle of cells, its edges included.
type block struct{ left, right, top, bottom int }

func (l *layout) blockOver(b Box) block {
	return block{l.column(b.Min.X), l.column(b.Max.X), l.row(b.Min.Y), l.row(b.Max.Y)}
}

func (b block) cells() int { return (b.right - b.left + 1) * (b.bottom - b.top + 1) }
