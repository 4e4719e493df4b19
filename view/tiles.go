package view

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
)

// Tiles is a layer of cells, each a number that picks a colour or a tile. Make it
// once and show it in every frame: it costs only what changed.
type Tiles struct {
	Layer    int16   // it lies below the items of the same layer
	Origin   Point   // its top left corner in the world
	CellSize float64 // in the world's units
	// Palette has the colour of each number. One beyond its end draws nothing.
	Palette []Color
	// Edges has the colour, unless that is zero or missing, of a cell beside
	// one with another number. It draws borders at no cost in updates.
	Edges []Color
	// Tileset, unless it is empty, has the picture of each number, and takes the
	// place of Palette and Edges. Its animations began with the match.
	Tileset  []Tile
	Tiling         // of the tileset
	Parallax Point // as [Item.Parallax]

	width, height int
	cells         []uint16
	follow        func() // brings the cells up to date with a grid

	journal []int32 // the latest cells written
	first   uint64  // the stamp before journal[0]
}

// NewTiles returns a layer of zero cells, each one unit wide. It panics if the
// size is not positive or is over the limit of a scene.
func NewTiles(width, height int) *Tiles {
	if width < 1 || height < 1 || width > maxCells/height {
		panic(fmt.Errorf("view: %d by %d tiles are not from 1 to %d cells", width, height, maxCells))
	}
	return &Tiles{CellSize: 1, width: width, height: height, cells: make([]uint16, width*height), first: 1}
}

// GridTiles returns a layer that follows a grid of the world. Its function
// gives the number for a cell, and is called only for cells that were written.
func GridTiles[T any](grid ecs.GridReader[T], number func(index int, cell T) uint16) *Tiles {
	t := NewTiles(grid.Size())
	var stamp uint64
	var changed []int
	t.follow = func() {
		var known bool
		changed, known = grid.ChangedSince(stamp, changed[:0])
		for _, i := range changed {
			t.Set(i, number(i, grid.Get(i)))
		}
		if stamp == 0 { // nobody has seen the cells yet, so they need no journal
			for i := range t.cells {
				t.cells[i] = number(i, grid.Get(i))
			}
			t.forget()
			known = true
		}
		for i := 0; !known && i < len(t.cells); i++ {
			t.Set(i, number(i, grid.Get(i)))
		}
		stamp = grid.Stamp()
	}
	return t
}

// Size returns the layer's width and height in cells.
func (t *Tiles) Size() (width, height int) { return t.width, t.height }

// Get returns the number of the cell at index y*width + x.
func (t *Tiles) Get(index int) uint16 { return t.cells[index] }

// Set writes a cell.
func (t *Tiles) Set(index int, number uint16) {
	if t.cells[index] == number {
		return
	}
	t.cells[index] = number
	if len(t.journal) >= max(len(t.cells)/4, 256) {
		half := len(t.journal) / 2
		t.first += uint64(half)
		t.journal = slices.Delete(t.journal, 0, half)
	}
	t.journal = append(t.journal, int32(index))
}

// Color returns the colour of a cell, by Palette and Edges.
func (t *Tiles) Color(x, y int) Color {
	i := y*t.width + x
	n := t.cells[i]
	if int(n) < len(t.Edges) && t.Edges[n] != 0 &&
		(x > 0 && t.cells[i-1] != n || x+1 < t.width && t.cells[i+1] != n ||
			y > 0 && t.cells[i-t.width] != n || y+1 < t.height && t.cells[i+t.width] != n) {
		return t.Edges[n]
	}
	if int(n) < len(t.Palette) {
		return t.Palette[n]
	}
	return 0
}

// Stamp names the present cells, for a renderer to remember.
func (t *Tiles) Stamp() uint64 { return t.first + uint64(len(t.journal)) }

// ChangedSince appends the indices of the cells changed since a stamp, some
// perhaps more than once. It returns false if that is too long ago, or if the
// stamp is 0; then any cell may have changed.
func (t *Tiles) ChangedSince(stamp uint64, indices []int) ([]int, bool) {
	if stamp < t.first || stamp > t.Stamp() {
		return indices, false
	}
	for _, i := range t.journal[stamp-t.first:] {
		indices = append(indices, int(i))
	}
	return indices, true
}

// forget makes every earlier stamp too old.
func (t *Tiles) forget() { t.first, t.journal = t.Stamp()+1, t.journal[:0] }

// SoftTiles returns a layer of one colour that follows a grid of the world, such as a
// fog. Its function gives the opacity of a cell, from 0 to 1, which fades into that of the
// next. It is called only for cells that were written. The layer has four by four
// cells for each of the grid's, which is one unit wide unless you scale CellSize.
func SoftTiles[T any](grid ecs.GridReader[T], color Color, opacity func(cell T) float64) *Tiles {
	const parts, levels = 4, 63
	coarse := GridTiles(grid, func(_ int, cell T) uint16 { return uint16(Color(levels).Fade(opacity(cell))) })
	t := NewTiles(parts*coarse.width, parts*coarse.height)
	for level := range levels + 1 {
		t.Palette = append(t.Palette, color.Fade(float64(level)/levels))
	}
	// blend sets the parts from a cell's middle up to those of its neighbours.
	blend := func(x, y int) {
		at := func(x, y int) int {
			return int(coarse.cells[min(max(y, 0), coarse.height-1)*coarse.width+min(max(x, 0), coarse.width-1)])
		}
		a, b, c, d := at(x, y), at(x+1, y), at(x, y+1), at(x+1, y+1)
		for i := range parts * parts {
			across, down := i%parts, i/parts
			if column, row := parts*x+parts/2+across, parts*y+parts/2+down; min(column, row) >= 0 && column < t.width && row < t.height {
				const whole = 2 * parts
				right, below := 2*across+1, 2*down+1
				sum := (a*(whole-right)+b*right)*(whole-below) + (c*(whole-right)+d*right)*below
				t.Set(row*t.width+column, uint16((sum+whole*whole/2)/(whole*whole)))
			}
		}
	}
	var stamp uint64
	var changed []int
	t.CellSize = 1.0 / parts
	t.follow = func() {
		var known bool
		coarse.follow()
		changed, known = coarse.ChangedSince(stamp, changed[:0])
		for i := 0; !known && i < len(coarse.cells); i++ {
			changed = append(changed, i)
		}
		for _, i := range changed {
			for corner := range 4 {
				blend(i%coarse.width-corner%2, i/coarse.width-corner/2)
			}
		}
		stamp = coarse.Stamp()
	}
	return t
}
