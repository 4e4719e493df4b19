package crowd

//isotick:allow-floats see the package's comment

import (
	"math/bits"
	"slices"
)

// The bins sort bodies by square, so that those in a row of squares are adjacent.
// The plane wraps around onto the bins, so a vast map needs no more than a small one.
type bins struct {
	scale  float64 // squares in a cell
	shift  int     // there are 1<<shift rows and columns
	starts []int32 // each bin's first body, and then their number
}

// reset makes room for some bodies, which look no farther than sight.
func (b *bins) reset(bodies int, side, sight float64) {
	b.scale = 1 / side
	across := 2*int(mul(sight, b.scale)) + 4 // so that no search meets a bin twice
	b.shift = max(bits.Len(uint(across)), bits.Len(uint(bodies))/2+1)
	size := 1<<(2*b.shift) + 1
	b.starts = slices.Grow(b.starts[:0], size)[:size]
	clear(b.starts)
}

func (b *bins) square(x float64) int32 { return floor(mul(x, b.scale)) }

func (b *bins) index(column, row int32) int32 {
	return (row<<b.shift + column) & int32(len(b.starts)-2)
}

// count notes a body's place, and returns its bin.
func (b *bins) count(at vec) int32 {
	bin := b.index(b.square(at.x), b.square(at.y))
	b.starts[bin]++
	return bin
}

// accumulate comes between counting all bodies and placing them.
func (b *bins) accumulate() {
	sum := int32(0)
	for i, n := range b.starts {
		sum += n
		b.starts[i] = sum
	}
}

// place returns the index of a body in a bin.
func (b *bins) place(bin int32) int32 {
	b.starts[bin]--
	return b.starts[bin]
}

// A run is the bodies from one index up to another.
type run struct{ first, end int32 }

// around appends runs that hold every body within a distance of a point.
func (b *bins) around(runs []run, at vec, distance float64) []run {
	left, right := b.square(at.x-distance), b.square(at.x+distance)
	for row, bottom := b.square(at.y-distance), b.square(at.y+distance); row <= bottom; row++ {
		first, last := b.index(left, row), b.index(right, row)
		if last < first {
			runs = append(runs, run{b.starts[first], b.starts[len(b.starts)-1]})
			first = 0
		}
		runs = append(runs, run{b.starts[first], b.starts[last+1]})
	}
	return runs
}
