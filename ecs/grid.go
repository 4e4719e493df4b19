package ecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"reflect"
	"unsafe"
)

// MaxGridCells is the most cells that one grid holds.
const MaxGridCells = 1 << 27

// A Grid is the typed handle to a dense layer of cells. Cell (x, y) has the
// index y*width + x, and as with a slice an index out of range panics. Since
// every write goes through Set, hashing and saving a grid cost in proportion to
// what changed, not to its size.
type Grid[T any] struct {
	cells []T
	grid
}

type grid struct {
	described
	data          unsafe.Pointer // to the Grid's cells
	width, height int
	sum           uint64
	journal       journal
	history       history
}

// RegisterGrid adds a grid of zero cells. It panics if the name is taken, the
// size is out of range, or T is not plain data of 1, 2, 4 or 8 bytes.
func RegisterGrid[T any](w *World, name string, width, height int) *Grid[T] {
	d := w.describeNew(reflect.TypeFor[T](), name, KindGrid)
	if size := d.typ.Size; size != d.typ.Stride || size != 1 && size != 2 && size != 4 && size != 8 {
		panic(fmt.Errorf("ecs: %s: a cell must have 1, 2, 4 or 8 bytes and no padding; spread its fields over several grids", &d))
	}
	if width < 1 || height < 1 || width > MaxGridCells/height {
		panic(fmt.Errorf("ecs: %s: %d by %d is not from 1 to %d cells", &d, width, height, MaxGridCells))
	}
	d.shape += fmt.Sprintf(" %dx%d", width, height)
	data := allocate(uint64(width * height * d.typ.Size))
	g := &Grid[T]{
		cells: unsafe.Slice((*T)(data), width*height),
		grid:  grid{described: d, data: data, width: width, height: height, journal: newJournal(width * height), history: newHistory(d.typ)},
	}
	w.addPart(&g.grid, g)
	return g
}

// Get returns a cell.
func (g *Grid[T]) Get(index int) T { return g.cells[index] }

// Set writes a cell.
func (g *Grid[T]) Set(index int, value T) {
	g.world.mustBeAlone()
	cell := &g.cells[index]
	before := loadCell(unsafe.Pointer(cell), unsafe.Sizeof(value))
	*cell = value
	if after := loadCell(unsafe.Pointer(cell), unsafe.Sizeof(value)); after != before {
		g.changed(index, before, after)
	}
}

// Size returns the grid's width and height.
func (g *grid) Size() (width, height int) { return g.width, g.height }

// Index returns the index of cell (x, y), or false if that is off the grid.
func (g *grid) Index(x, y int) (int, bool) {
	if uint(x) >= uint(g.width) || uint(y) >= uint(g.height) {
		return 0, false
	}
	return y*g.width + x, true
}

// XY is the inverse of Index.
func (g *grid) XY(index int) (x, y int) { return index % g.width, index / g.width }

// Stamp names the grid's present contents, for a cache or a view to remember.
// It is not state, and never repeats for other contents, even after a restore.
func (g *grid) Stamp() uint64 { return g.journal.now() }

// ChangedSince appends the indices of the cells written since a stamp, some
// perhaps more than once. It returns false if that is too long ago, or if the
// stamp is 0; then any cell may have changed.
func (g *grid) ChangedSince(stamp uint64, indices []int) ([]int, bool) {
	edits, ok := g.journal.since(stamp)
	shift := g.typ.Size / 8 // a cell of 8 bytes is two units
	for _, e := range edits {
		indices = append(indices, int(e.unit>>shift))
	}
	return indices, ok
}

// loadCell reads a cell's bits in the machine's byte order.
func loadCell(cell unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(cell))
	case 2:
		return uint64(*(*uint16)(cell))
	case 4:
		return uint64(*(*uint32)(cell))
	}
	return *(*uint64)(cell)
}

func (g *grid) changed(index int, before, after uint64) {
	g.journal.note(index, g.typ.Size, before^after)
	if !g.typ.IsDense() {
		before, after = g.canonicalBits(before), g.canonicalBits(after)
	}
	g.sum += cellKey(index) * (mix(after) - mix(before))
}

// canonicalBits turns what loadCell read on a big-endian machine into the
// cell's canonical bytes as a little-endian number.
func (g *grid) canonicalBits(bits uint64) uint64 {
	var memory, canonical [8]byte
	binary.BigEndian.PutUint64(memory[:], bits<<(64-8*g.typ.Size))
	g.typ.Append(canonical[:0], unsafe.Pointer(&memory), 1)
	return binary.LittleEndian.Uint64(canonical[:])
}

// mix is a bijection of 64-bit numbers that keeps 0, so that an empty grid
// sums to 0 and any one changed cell changes the sum.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func cellKey(index int) uint64 { return mix(uint64(index)+0x9e3779b97f4a7c15) | 1 }

func (g *grid) memory() []byte { return g.typ.Memory(g.data, g.width*g.height) }
func (g *grid) unused() bool   { return false }
func (g *grid) hash() uint64   { return g.sum }

func (g *grid) values() iter.Seq2[Key, Value] { return g.indexedValues(g.data, g.width*g.height) }

// valuesUnlike yields the cells of each block that differs in another grid of its shape.
//
//go:noinline
func (g *grid) valuesUnlike(other *grid) iter.Seq2[Key, Value] {
	const block = 64 // bytes, which hold whole cells
	return func(yield func(Key, Value) bool) {
		mine, theirs := g.memory(), other.memory()
		for from := 0; from < len(mine); from += block {
			to := min(from+block, len(mine))
			if bytes.Equal(mine[from:to], theirs[from:to]) {
				continue
			}
			for i := from / g.typ.Size; i < to/g.typ.Size; i++ {
				if value, _ := g.value(Key{Index: i}); !yield(Key{Index: i}, value) {
					return
				}
			}
		}
	}
}

func (g *grid) value(k Key) (Value, bool) { return g.indexedValue(g.data, g.width*g.height, k.Index) }
