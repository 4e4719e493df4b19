package tiled

import "github.com/isotick/isotick/fixed"

func pixels(x, y int) fixed.Vec2 { return fixed.Vec2{X: fixed.Int(x), Y: fixed.Int(y)} }

func transposed(v fixed.Vec2) fixed.Vec2 { return fixed.Vec2{X: v.Y, Y: v.X} }

func half(v fixed.Vec2) fixed.Vec2 { return fixed.Vec2{X: v.X.DivInt(2), Y: v.Y.DivInt(2)} }

// bounded keeps what a file may have multiplied together within maxLength.
func bounded(v fixed.Vec2) fixed.Vec2 {
	limit := fixed.Int(maxLength)
	return fixed.Vec2{X: v.X.Clamp(limit.Neg(), limit), Y: v.Y.Clamp(limit.Neg(), limit)}
}

// stretched returns where a point goes when a box takes another size.
func stretched(p, from, to fixed.Vec2) fixed.Vec2 {
	return bounded(fixed.Vec2{X: p.X.SaturatingMulDiv(to.X, from.X), Y: p.Y.SaturatingMulDiv(to.Y, from.Y)})
}

// apply flips an offset from a tile's centre.
func (f Flip) apply(p fixed.Vec2) fixed.Vec2 {
	if f&FlipDiagonal != 0 {
		p = transposed(p)
	}
	if f&FlipX != 0 {
		p.X = p.X.Neg()
	}
	if f&FlipY != 0 {
		p.Y = p.Y.Neg()
	}
	return p
}

// snapped rounds to 1/65536, so that edges which meet in the editor are equal.
func snapped(p fixed.Vec2) fixed.Vec2 {
	const step = 1 << 16
	return fixed.Vec2{X: fixed.Raw((p.X.Raw() + step/2) &^ (step - 1)), Y: fixed.Raw((p.Y.Raw() + step/2) &^ (step - 1))}
}
