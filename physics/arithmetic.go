package physics

import "github.com/isotick/isotick/fixed"

var zero, one = fixed.Num{}, fixed.Int(1)

func half(n fixed.Num) fixed.Num { return fixed.Raw(n.Raw() / 2) }

func within(n fixed.Num, limit int64) fixed.Num {
	return n.Clamp(fixed.WrappingInt(-limit), fixed.WrappingInt(limit))
}

// inverse returns 1/n, rounded down, for an n of 1 or more. It is quicker than Div.
func inverse(n fixed.Num) fixed.Num { return fixed.Raw(int64(uint64(-n.Raw())/uint64(n.Raw()) + 1)) }

// right returns a vector turned a quarter turn from +Y toward +X.
func right(v fixed.Vec2) fixed.Vec2 { return fixed.Vec2{X: v.Y, Y: v.X.WrappingNeg()} }

// Num.Mul rounds down. Where its result is fed back step after step, all would
// drift toward −X and −Y, so these two take its place.

// mulNearest rounds a product to nearest.
func mulNearest(a, b fixed.Num) fixed.Num {
	return fixed.Raw((a.WrappingAdd(a).WrappingMul(b).Raw() + 1) >> 1)
}

// shrink returns a share of a number, rounded toward zero, which it reaches.
func shrink(n, share fixed.Num) fixed.Num {
	return n.WrappingAbs().WrappingMul(share).WrappingMulInt(int64(n.Sign()))
}

// A factor is a Num that is ready to multiply by: its bits are high × 2³² + low,
// with both halves signed, as vector instructions want them.
type factor struct{ low, high int32 }

func newFactor(n fixed.Num) factor { return factor{int32(n.Raw()), int32((n.Raw() + 1<<31) >> 32)} }

// times gives the bits of [fixed.Num.Mul].
func (k factor) times(n fixed.Num) fixed.Num {
	a, low := n.Raw(), int64(k.low)
	return fixed.Raw(a*int64(k.high) + a>>32*low + int64(uint32(a))*low>>32)
}
