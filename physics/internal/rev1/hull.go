package rev1

import (
	"github.com/isotick/isotick/fixed"
)

// A hull is a shape as collision sees it: all within a radius of a convex core.
// A core of two corners has two edges, back to back.
type hull struct {
	count  int
	radius fixed.Num
	// A chain's link is solid only along the normal of edge 0. Its neighbours
	// at corners 0 and 1 have these normals, or zero at an end of the chain.
	oneSided   bool
	corners    [maxCorners]corner
	neighbours [2]fixed.Vec2
}

// A corner begins an edge, and has its outward normal.
type corner struct{ at, normal fixed.Vec2 }

// height returns how far a point is beyond the edge.
func (c *corner) height(p fixed.Vec2) fixed.Num { return dot(p.WrappingSub(c.at), c.normal) }

// newHull returns a shape's hull, measured from some point.
func newHull(s *Shape, from fixed.Vec2) hull {
	points, radius := s.Points[:s.Count], s.Radius
	h := hull{count: len(points), radius: radius, oneSided: s.Link}
	normal := func(a, b fixed.Vec2) fixed.Vec2 { return right(b.WrappingSub(a).Normalize()) }
	for i, p := range points {
		h.corners[i] = corner{p.WrappingSub(from), normal(p, points[h.next(i)])}
	}
	if h.oneSided {
		h.neighbours = [2]fixed.Vec2{normal(s.Points[2], points[0]), normal(points[1], s.Points[3])}
	}
	return h
}

func pointHull(at fixed.Vec2) hull { return hull{count: 1, corners: [maxCorners]corner{{at: at}}} }

func (h *hull) next(i int) int {
	if i+1 == h.count {
		return 0
	}
	return i + 1
}

// pose makes h another hull, turned and then shifted.
func (h *hull) pose(local *hull, at fixed.Vec2, turn fixed.Rot) {
	h.count, h.radius = local.count, local.radius
	for i := range local.corners[:local.count] {
		c := &local.corners[i]
		h.corners[i].at, h.corners[i].normal = turn.WrappingApply(c.at).WrappingAdd(at), turn.WrappingApply(c.normal)
	}
	if h.oneSided = local.oneSided; h.oneSided {
		h.neighbours = [2]fixed.Vec2{turn.WrappingApply(local.neighbours[0]), turn.WrappingApply(local.neighbours[1])}
	}
}

func (h *hull) bounds() box {
	low, high := h.corners[0].at, h.corners[0].at
	for i := 1; i < h.count; i++ {
		p := h.corners[i].at
		low.X, low.Y, high.X, high.Y = low.X.Min(p.X), low.Y.Min(p.Y), high.X.Max(p.X), high.Y.Max(p.Y)
	}
	return box{low, high}.grown(h.radius)
}

// middle returns a point well inside the hull.
func (h *hull) middle() (sum fixed.Vec2) {
	for _, c := range h.corners[:h.count] {
		sum = sum.WrappingAdd(c.at)
	}
	return sum.SaturatingDiv(fixed.WrappingInt(h.count))
}

// depth returns how far the middle is from the surface.
func (h *hull) depth() fixed.Num {
	if h.count < 3 {
		return h.radius
	}
	return h.radius.WrappingSub(h.toPoint(h.middle()).gap)
}

// behind reports whether a point is on the open side of a chain's link.
func (h *hull) behind(p fixed.Vec2) bool { return h.oneSided && h.corners[0].height(p).Less(zero) }

// A separation says how two things lie: the second is a gap along the normal
// from a point of the first. A negative gap is overlap.
type separation struct {
	gap          fixed.Num
	from, normal fixed.Vec2
}

func (s separation) reversed() separation {
	return separation{s.gap, s.from.WrappingAdd(s.normal.WrappingScale(s.gap)), s.normal.WrappingNeg()}
}

func betweenPoints(a, b fixed.Vec2) separation {
	if a == b {
		return separation{zero, a, fixed.Vec2{Y: one}}
	}
	return separation{a.Distance(b), a, b.WrappingSub(a).Normalize()}
}

// toPoint returns the separation of the core and a point.
func (h *hull) toPoint(p fixed.Vec2) separation {
	if h.count == 1 {
		return betweenPoints(h.corners[0].at, p)
	}
	edge, gap := 0, fixed.Lowest()
	for i := range h.corners[:h.count] {
		if d := h.corners[i].height(p); gap.Less(d) {
			edge, gap = i, d
		}
	}
	start, end, normal := h.corners[edge].at, h.corners[h.next(edge)].at, h.corners[edge].normal
	if zero.Less(gap) || h.count == 2 {
		switch {
		case normal.Cross(p.WrappingSub(start)).Less(zero):
			return betweenPoints(start, p)
		case zero.Less(normal.Cross(p.WrappingSub(end))):
			return betweenPoints(end, p)
		}
	}
	return separation{gap, p.WrappingSub(normal.WrappingScale(gap)), normal}
}

// nearestCorners returns the separation of two cores that do not overlap, which
// is always measured to a corner of one of them.
func nearestCorners(a, b *hull) separation {
	best := separation{gap: fixed.Highest()}
	for _, c := range b.corners[:b.count] {
		if s := a.toPoint(c.at); s.gap.Less(best.gap) {
			best = s
		}
	}
	for _, c := range a.corners[:a.count] {
		if s := b.toPoint(c.at); s.gap.Less(best.gap) {
			best = s.reversed()
		}
	}
	return best
}

func betweenCores(a, b *hull) separation {
	switch {
	case b.count == 1:
		return a.toPoint(b.corners[0].at)
	case a.count == 1:
		return b.toPoint(a.corners[0].at).reversed()
	}
	edgeA, gapA := a.bestEdge(b)
	edgeB, gapB := b.edgeBeyond(a, gapA)
	switch {
	case roundOff.WrappingNeg().Less(gapA.Max(gapB)): // segments in line have no gap across them
		return nearestCorners(a, b)
	case gapA.Less(gapB):
		return separation{gapB, b.corners[edgeB].at, b.corners[edgeB].normal}.reversed()
	}
	return separation{gapA, a.corners[edgeA].at, a.corners[edgeA].normal}
}

// between returns the separation of two hulls' surfaces.
func between(a, b *hull) separation { return betweenCores(a, b).padded(a, b) }

func overlap(a, b *hull) bool { return between(a, b).gap.Sign() <= 0 }

func (s separation) padded(a, b *hull) separation {
	return separation{s.gap.WrappingSub(a.radius).WrappingSub(b.radius), s.from.WrappingAdd(s.normal.WrappingScale(a.radius)), s.normal}
}

func (h *hull) bestEdge(other *hull) (edge int, gap fixed.Num) {
	return h.edgeBeyond(other, fixed.Lowest())
}

// edgeBeyond returns the first edge that another core is farthest beyond, and how far,
// among the gaps above a floor. It returns the floor if there are none.
func (h *hull) edgeBeyond(other *hull, floor fixed.Num) (edge int, gap fixed.Num) {
	gap = floor
	for i := range h.count {
		least := fixed.Highest()
		for _, c := range other.corners[:other.count] {
			least = least.Min(h.corners[i].height(c.at))
		}
		if gap.Less(least) {
			edge, gap = i, least
		}
	}
	return edge, gap
}

// facing returns the edge that most opposes a normal.
func (h *hull) facing(normal fixed.Vec2) (edge int) {
	least := fixed.Highest()
	for i, c := range h.corners[:h.count] {
		if d := dot(normal, c.normal); d.Less(least) {
			edge, least = i, d
		}
	}
	return edge
}

// dot rounds each product, unlike [fixed.Vec2.Dot].
func dot(v, w fixed.Vec2) fixed.Num { return v.X.WrappingMul(w.X).WrappingAdd(v.Y.WrappingMul(w.Y)) }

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

func (b *box) overlaps(c *box) bool {
	return (c.high.X.Raw()-b.low.X.Raw())|(c.high.Y.Raw()-b.low.Y.Raw())|(b.high.X.Raw()-c.low.X.Raw())|(b.high.Y.Raw()-c.low.Y.Raw()) >= 0
}
