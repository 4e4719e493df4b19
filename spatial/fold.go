package spatial

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// SumOffsets returns the sum of the displacements from a point to some entries. It is exact,
// and panics only if the total is out of range, so the order of the entries cannot matter.
func SumOffsets(entries []Entry, from fixed.Vec2) fixed.Vec2 {
	var x, y total
	for i := range entries {
		p := &entries[i].Position
		x, y = x.plus(p.X, 1), y.plus(p.Y, 1)
	}
	n := -int64(len(entries))
	return fixed.Vec2{X: x.plus(from.X, n).num(), Y: y.plus(from.Y, n).num()}
}

// SumVecs is [SumOffsets] for the entries' values of a component, such as a velocity.
// An entry that lacks the component adds nothing.
func SumVecs[T vector](entries []Entry, c *ecs.Component[T]) fixed.Vec2 {
	var x, y total
	for i := range entries {
		value, _ := c.Read(entries[i].Entity)
		v := fixed.Vecs([]T{value})[0]
		x, y = x.plus(v.X, 1), y.plus(v.Y, 1)
	}
	return fixed.Vec2{X: x.num(), Y: y.num()}
}

// A total is a sum that cannot overflow on the way: that of the whole parts, and that
// of the raw bits, which wraps around.
type total struct{ whole, raw int64 }

func (t total) plus(n fixed.Num, times int64) total {
	return total{t.whole + n.Raw()>>32*times, t.raw + n.Raw()*times}
}

func (t total) num() fixed.Num {
	fractions := t.raw - t.whole<<32
	return fixed.Int(t.whole + fractions>>32).Add(fixed.Raw(fractions & math.MaxUint32))
}

// KeepCloser removes the entries that are some distance or more from a point, in place,
// and returns the rest in their order. It narrows one query's results faster than a
// second query would.
func KeepCloser(entries []Entry, point fixed.Vec2, distance fixed.Num) []Entry {
	if distance.Sign() <= 0 {
		return entries[:0]
	}
	box, limit, kept := boxAround(point, distance), squareOf(distance.Raw()), 0
	left, width := box.Min.X.Raw(), uint64(box.Max.X.Raw()-box.Min.X.Raw())
	top, height := box.Min.Y.Raw(), uint64(box.Max.Y.Raw()-box.Min.Y.Raw())
	for i := range entries {
		p := &entries[i].Position
		if oneIf(uint64(p.X.Raw()-left) <= width)&oneIf(uint64(p.Y.Raw()-top) <= height) != 0 && squaredDistance(*p, point).less(limit) {
			entries[kept] = entries[i]
			kept++
		}
	}
	return entries[:kept]
}
