package geom

//isotick:allow-floats see the package's comment

import "math"

const (
	// Surfaces within flush of one plane are one surface. Far along it they may be
	// farther off, by flushSlope of the distance.
	flush      = 2e-3
	flushSlope = 2e-3
	// Two normals are the same if they are no farther apart than this.
	sameNormal = 1e-5
)

// A plane is a surface that a hull lies on, and cannot get behind.
type plane struct{ at, normal Vec }

// surface returns the plane of the first hull's surface at the deepest point.
func (m *Manifold) surface() plane {
	spot := m.Deepest()
	return plane{spot.At.Sub(m.Normal.Scale(Mul(spot.Gap, 0.5))), m.Normal}
}

// Differs reports whether two normals are not the same.
func Differs(a, b Vec) bool { return a.Sub(b).Stride() > sameNormal }

// rises reports whether a point, with a radius, stands out of the plane.
func (p plane) rises(point Vec, radius float64) bool {
	apart := point.Sub(p.at)
	return apart.Dot(p.normal)+radius > flush+Mul(math.Abs(apart.Cross(p.normal)), flushSlope)
}

// holds reports whether an edge, with a radius, lies in the plane.
func (p plane) holds(edge *Corner, radius float64) bool {
	return edge.Normal.Sub(p.normal).Stride() < flushSlope && edge.Height(p.at)-radius < flush
}

// covers reports whether an obstacle lies wholly behind the plane, or flush with it.
func (p plane) covers(obstacle *Hull) bool {
	for _, c := range obstacle.Corners {
		if p.rises(c.At, obstacle.Radius) {
			return false
		}
	}
	return true
}

// Smooth corrects the manifold of an obstacle A and a hull B, which has some depth and
// also meets a neighbour of that obstacle. It reports whether it changed anything.
//
// Where the two meet at or just below the neighbour's plane, the hull has caught a seam:
// a corner or side that the neighbour hides. If the obstacle rises out of the plane, as
// a ramp does, its nearest edge that does so takes over. Otherwise its edge in the
// plane does, if the hull is over that.
func (m *Meeting) Smooth(neighbour *Meeting, depth float64) bool {
	if m.Count == 0 || neighbour.Count == 0 || !Differs(m.Normal, neighbour.Normal) {
		return false
	}
	obstacle, h, on := &m.HullA, &m.HullB, neighbour.surface()
	// The hull may be where it would have sunk to by now, if the neighbour did not hold it.
	depth += Max(h.Extent(on.normal.Neg())-neighbour.HullB.Extent(on.normal.Neg()), 0)
	lowest := m.Deepest().Gap
	for _, spot := range m.Points[:m.Count] {
		height := spot.At.Sub(m.Normal.Scale(Mul(spot.Gap, 0.5))).Sub(on.at).Dot(on.normal)
		if spot.Gap < lowest+flush && (height > flush || height < -depth-flush) {
			return false
		}
	}
	if on.covers(obstacle) {
		// If each seems to hide the other, the one that meets with a face is right.
		if m.surface().covers(&neighbour.HullA) && m.askew() <= neighbour.askew() {
			return false
		}
		// A disc that is all but over the edge keeps its point, since its neighbour may lose its own.
		disc, over := len(h.Corners) == 1, m.Normal.Sub(on.normal).Stride() < flushSlope
		m.Count = 0
		if top := obstacle.facing(on.normal.Neg()); on.holds(&obstacle.Corners[top], obstacle.Radius) && len(obstacle.Corners) > 1 && (!disc || over) {
			m.face(obstacle, top, h, false)
		}
		return true
	}
	best, gap := -1, math.Inf(-1)
	for i, c := range obstacle.Corners {
		rises := on.rises(c.At, obstacle.Radius) || on.rises(obstacle.Corners[obstacle.next(i)].At, obstacle.Radius)
		if clear := c.clearance(h); len(obstacle.Corners) > 1 && rises && clear > gap && (i == 0 || !obstacle.Link) {
			best, gap = i, clear
		}
	}
	// An edge that the hull is well behind is not the one that it has met.
	if best < 0 || gap-obstacle.Radius-h.Radius < m.Gap-depth-flush || !Differs(m.Normal, obstacle.Corners[best].Normal) {
		return false
	}
	m.face(obstacle, best, h, true)
	return true
}

// askew returns how far the normal is from that of the nearest edge of A.
func (m *Meeting) askew() float64 {
	return m.HullA.Corners[m.HullA.facing(m.Normal.Neg())].Normal.Sub(m.Normal).Stride()
}

// Corner gives one point to hulls that meet only at their corners.
func (m *Meeting) Corner() {
	best := Separation{Gap: math.Inf(1)}
	for _, c := range m.HullB.Corners {
		if s := m.HullA.ToPoint(c.At); s.Gap < best.Gap {
			best = s
		}
	}
	m.Points[0], m.Count = Spot{best.From.Add(m.Normal.Scale(Mul(m.Gap, 0.5))), m.Gap}, 1
}
