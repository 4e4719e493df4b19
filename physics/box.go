package physics

import "github.com/isotick/isotick/fixed"

// A box is an axis-aligned bounding box.
type box struct{ low, high fixed.Vec2 }

func (b box) union(c box) box {
	return box{fixed.Vec2{X: b.low.X.Min(c.low.X), Y: b.low.Y.Min(c.low.Y)}, fixed.Vec2{X: b.high.X.Max(c.high.X), Y: b.high.Y.Max(c.high.Y)}}
}

func (b box) grown(by fixed.Num) box {
	margin := fixed.Vec2{X: by, Y: by}
	return box{b.low.WrappingSub(margin), b.high.WrappingAdd(margin)}
}

func (b box) swept(by fixed.Vec2) box {
	return b.union(box{b.low.WrappingAdd(by), b.high.WrappingAdd(by)})
}
func (b box) size() fixed.Vec2 { return b.high.WrappingSub(b.low) }
func (b box) girth() fixed.Num {
	return b.high.X.WrappingSub(b.low.X).WrappingAdd(b.high.Y.WrappingSub(b.low.Y))
}

// These two gather the signs of four differences, which saves three branches.

func (b *box) overlaps(c *box) bool {
	return (c.high.X.Raw()-b.low.X.Raw())|(c.high.Y.Raw()-b.low.Y.Raw())|(b.high.X.Raw()-c.low.X.Raw())|(b.high.Y.Raw()-c.low.Y.Raw()) >= 0
}

func (b *box) contains(c *box) bool {
	return (c.low.X.Raw()-b.low.X.Raw())|(c.low.Y.Raw()-b.low.Y.Raw())|(b.high.X.Raw()-c.high.X.Raw())|(b.high.Y.Raw()-c.high.Y.Raw()) >= 0
}

// linesUp reports whether two boxes overlap when seen along a path.
func (b *box) linesUp(c *box, across fixed.Vec2) bool {
	apart, size := c.low.WrappingAdd(c.high).WrappingSub(b.low).WrappingSub(b.high), c.size().WrappingAdd(b.size())
	return !size.Dot(fixed.Vec2{X: across.X.WrappingAbs(), Y: across.Y.WrappingAbs()}).Less(apart.Dot(across).WrappingAbs())
}
