package geom

//isotick:allow-floats see the package's comment

import "math"

// A Flat is the manifold of two edges that lie flat against each other. Its points are
// measured from an origin between the edges, along the normal turned toward +Y from +X.
type Flat struct {
	Origin, Normal Vec
	First, Second  struct{ Along, Gap float64 }
}

// Resume returns the manifold of the edges that met last time, if those still lie flat.
// Then no other axis can be better, and a search is saved. Depth is that of hull b.
func Resume(a, b *Hull, edges uint8, depth float64) (f Flat, ok bool) {
	number := uint(edges&^ofSecond) - 1
	edge, facing := int(number/MaxCorners%(2*MaxCorners)), int(number%MaxCorners)
	if edges&ofSecond != 0 {
		a, b, edge, facing = b, a, facing, edge
	}
	if edge >= len(a.Corners) || facing >= len(b.Corners) || a.Link || b.Link {
		return f, false
	}
	start, normal := a.Corners[edge].At, a.Corners[edge].Normal
	p, q := b.Corners[b.next(facing)].At.Sub(start), b.Corners[facing].At.Sub(start)
	p, q = Vec{normal.Cross(p), normal.Dot(p)}, Vec{normal.Cross(q), normal.Dot(q)}
	from, to := p.X-min(p.X, 0), min(q.X, normal.Cross(a.Corners[a.next(edge)].At.Sub(start)))

	const mostTilt, mostSlope = 4e-3, 0.02
	width := to - from
	if width < minWidth {
		return f, false
	}
	slope := (q.Y - p.Y) / (q.X - p.X)
	first, tilt := p.Y-a.Radius-b.Radius+Mul(from-p.X, slope), Mul(width, slope)
	f.Origin, f.Normal = start.Add(normal.Scale(a.Radius+Mul(first, 0.5))), normal
	f.First.Along, f.First.Gap, f.Second.Along, f.Second.Gap = from, first, to, first+tilt
	if edges&ofSecond != 0 {
		f.Normal, f.First.Along, f.First.Gap, f.Second.Along, f.Second.Gap = normal.Neg(), -to, first+tilt, -from, first
	}
	sunk := Mul(min(first, first+tilt), -4)
	return f, math.Abs(tilt) < mostTilt && math.Abs(slope) < mostSlope && sunk < width && sunk < depth
}
