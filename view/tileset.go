package view

import (
	"cmp"
	"errors"
	"math"
	"time"
)

// A Tile is what a [Tiles.Tileset] draws in a cell.
type Tile struct {
	Animation *Animation // of one cel if it is still; nil draws nothing
	Flip      Flip
	// Size is in the world's units, and zero means the cell's. Offset moves the
	// tile's centre from that of the cell.
	Size, Offset Point
}

func (t Tile) equal(u Tile) bool {
	return t.Flip == u.Flip && t.Size == u.Size && t.Offset == u.Offset && t.Animation.equal(u.Animation)
}

// A Tiling says how a layer lays out the tiles of its tileset.
type Tiling struct {
	CellHeight float64 // zero means CellSize
	Tint       Color   // multiplies every tile, unless it is zero
	// RepeatX and RepeatY repeat the layer without end, as for a sky.
	RepeatX, RepeatY bool
	// Where tiles overlap, those further right and further down lie on top.
	// Leftward and Upward reverse that.
	Leftward, Upward bool
}

// roundArt makes the layer's tileset fit for an update.
func (t *Tiles) roundArt() error {
	t.Parallax, t.CellHeight = t.Parallax.roundedFinely(), max(rounded(t.CellHeight), 0)
	for i := range t.Tileset {
		tile := &t.Tileset[i]
		tile.Size, tile.Offset = tile.Size.rounded(), tile.Offset.rounded()
		if tile.Flip > allFlips {
			return errors.New("a tile has an unknown flip")
		}
		if tile.Animation != nil && len(tile.Animation.cels) == 0 {
			return errNoCels
		}
	}
	return within("tiles in a tileset", len(t.Tileset), maxColors)
}

// sprites yields the tiles that a screen shows, as sprites in the order of drawing.
func (t *Tiles) sprites(age time.Duration, shown Camera, yield func(Item) bool) bool {
	cell := Point{t.CellSize, cmp.Or(t.CellHeight, t.CellSize)}
	var overhang Point // how far a tile may reach from its cell's centre
	for _, tile := range t.Tileset {
		size := cmp.Or(tile.Size, cell)
		overhang.X = max(overhang.X, math.Abs(tile.Offset.X)+math.Abs(size.X)/2)
		overhang.Y = max(overhang.Y, math.Abs(tile.Offset.Y)+math.Abs(size.Y)/2)
	}
	first := t.Origin.Add(t.Parallax.times(shown.Center)).Add(cell.Scale(0.5))
	center, reach := shown.Center.Sub(first), shown.Size.Scale(0.5).Add(overhang)
	columns := cellsNear(center.X/cell.X, reach.X/cell.X, t.width, t.RepeatX, t.Leftward)
	rows := cellsNear(center.Y/cell.Y, reach.Y/cell.Y, t.height, t.RepeatY, t.Upward)
	for y := rows.first; y != rows.end; y += rows.step {
		row := t.cells[wrap(y, t.height)*t.width:]
		for x := columns.first; x != columns.end; x += columns.step {
			n := int(row[wrap(x, t.width)])
			if n >= len(t.Tileset) || t.Tileset[n].Animation == nil {
				continue
			}
			tile := &t.Tileset[n]
			at := first.Add(Point{float64(x), float64(y)}.times(cell)).Add(tile.Offset)
			it := Item{Layer: t.Layer, Shape: Sprite, At: at, Size: cmp.Or(tile.Size, cell), Flip: tile.Flip, Fill: t.Tint}
			it.showCel(tile.Animation.At(age))
			if !yield(it) {
				return false
			}
		}
	}
	return true
}

// A stride is some columns or rows, in the order of drawing.
type stride struct{ first, end, step int64 }

func cellsNear(center, reach float64, cells int, repeats, backward bool) stride {
	low, high := 0.0, float64(cells)
	if repeats {
		low, high = math.Floor(center)-maxRepeated/2, math.Floor(center)+maxRepeated/2
	}
	low, high = max(low, math.Floor(center-reach)+1), min(high, math.Ceil(center+reach))
	switch {
	case !(low < high && math.Abs(low) < 1<<53):
		return stride{}
	case backward:
		return stride{int64(high) - 1, int64(low) - 1, -1}
	}
	return stride{int64(low), int64(high), 1}
}

func wrap(i int64, n int) int {
	if uint64(i) < uint64(n) {
		return int(i)
	}
	return int((i%int64(n) + int64(n)) % int64(n))
}
