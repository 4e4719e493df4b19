package pathfind

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
)

// MaxSide is the greatest width or height of a grid.
const MaxSide = 16384

// Blocked is the weight of a cell that cannot be entered.
const Blocked = 0

// A Grid holds a weight for each cell: [Blocked], or from 1 to 255, by which
// the cost of a move into the cell is multiplied. Cells off the grid are
// blocked. A grid takes a byte and a half a cell.
type Grid struct {
	width, height int32
	weights       []uint8

	// Which cells are open, for scanning along either axis.
	rows, columns bitPlane

	// edits counts the times a cell was opened or blocked, and edited holds
	// that count as of each sector's latest edit.
	edits  uint64
	edited []uint64

	// changes counts the times a weight changed, and recent is a ring of the latest
	// cells that did. It is nil until a flow field needs it.
	changes uint64
	recent  []Point

	source *ecs.Derived[struct{}] // keeps the cells current, if the grid follows another
}

// NewGrid returns a grid in which every cell is blocked. Width and height must
// be from 1 to [MaxSide].
func NewGrid(width, height int) (*Grid, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return nil, fmt.Errorf("pathfind: a grid of %d×%d cells is out of range; each side must be from 1 to %d", width, height, MaxSide)
	}
	w, h := int32(width), int32(height)
	return &Grid{
		width:   w,
		height:  h,
		weights: make([]uint8, w*h),
		rows:    newBitPlane(w, h),
		columns: newBitPlane(h, w),
		edited:  make([]uint64, sectorsIn(w)*sectorsIn(h)),
	}, nil
}

// Size returns the grid's width and height in cells.
func (g *Grid) Size() (width, height int) { return int(g.width), int(g.height) }

// Get returns a cell's weight.
func (g *Grid) Get(p Point) uint8 {
	g.catchUp()
	return g.weight(p)
}

// Weights returns every cell's weight in reading order, for code that reads many.
// The slice must not be written to, and is out of date once a cell changes.
func (g *Grid) Weights() []uint8 {
	g.catchUp()
	return g.weights
}

func (g *Grid) weight(p Point) uint8 {
	if !g.contains(p) {
		return Blocked
	}
	return g.weights[p.Y*g.width+p.X]
}

// Set changes a cell's weight. Finders see the change at their next query.
// Set panics if the cell is off the grid, or if the grid came from [Follow].
func (g *Grid) Set(p Point, weight uint8) {
	if g.source != nil {
		panic("pathfind: this grid follows one of the world; set the cell there")
	}
	if !g.contains(p) {
		panic(fmt.Sprintf("pathfind: cell (%d, %d) is off the %d×%d grid", p.X, p.Y, g.width, g.height))
	}
	g.set(p, weight)
}

func (g *Grid) set(p Point, weight uint8) {
	cell := &g.weights[p.Y*g.width+p.X]
	if *cell != weight && g.recent != nil {
		g.recent[g.changes%recentChanges] = p
		g.changes++
	}
	if (*cell == Blocked) != (weight == Blocked) {
		g.rows.flip(p.X, p.Y)
		g.columns.flip(p.Y, p.X)
		g.edits++
		g.edited[g.sectorOf(p)] = g.edits
	}
	*cell = weight
}

func (g *Grid) contains(p Point) bool {
	return uint32(p.X) < uint32(g.width) && uint32(p.Y) < uint32(g.height)
}

func (g *Grid) open(p Point) bool { return g.weight(p) != Blocked }

// sectorOf returns the index, in reading order, of the sector that holds p.
func (g *Grid) sectorOf(p Point) int32 {
	return p.Y>>sectorShift*sectorsIn(g.width) + p.X>>sectorShift
}
