package geom

//isotick:allow-floats see the package's comment

import "math"

// MaxCorners is the most that a hull has.
const MaxCorners = 8

// A Hull is all within a radius of a convex core. A core of two corners has two
// edges, back to back.
type Hull struct {
	Count int32
	// A chain's Link is solid only along the normal of edge 0. Corners 2 and 3 then hold
	// the normals of its neighbours at corners 0 and 1, or zero at an end of the chain.
	Link    bool
	Radius  float64
	Corners [MaxCorners]Corner
}

// A Corner begins an edge, and has its outward normal.
type Corner struct{ At, Normal Vec }

// Height returns how far a point is beyond the edge.
func (c *Corner) Height(p Vec) float64 { return p.Sub(c.At).Dot(c.Normal) }

// NewHull returns the hull of some points, which go round from +X toward +Y.
func NewHull(radius float64, points ...Vec) Hull {
	h := Hull{Count: int32(len(points)), Radius: radius}
	for i, p := range points {
		h.Corners[i] = Corner{p, normalOf(p, points[h.next(i)])}
	}
	return h
}

// NewLink returns the link from a to b of a chain that goes on to two more points.
func NewLink(before, a, b, after Vec) Hull {
	h := NewHull(0, a, b)
	h.Link, h.Corners[2].Normal, h.Corners[3].Normal = true, normalOf(before, a), normalOf(b, after)
	return h
}

func normalOf(from, to Vec) Vec { return to.Sub(from).Unit().Right() }

func (h *Hull) next(i int) int {
	if i+1 == int(h.Count) {
		return 0
	}
	return i + 1
}

// Core returns the corners.
func (h *Hull) Core() []Corner { return h.Corners[:h.Count] }

// Pose makes h another hull, turned and then shifted.
func (h *Hull) Pose(local *Hull, at, turn Vec) {
	h.Count, h.Radius, h.Link = local.Count, local.Radius, local.Link
	from := local.Core()
	if local.Link {
		from = local.Corners[:4]
	}
	for i := range from {
		to := &h.Corners[i&(MaxCorners-1)]
		to.At, to.Normal = from[i].At.Turned(turn).Add(at), from[i].Normal.Turned(turn)
	}
}

// Bounds returns the least box that holds the hull.
func (h *Hull) Bounds() Box {
	low, high := h.Corners[0].At, h.Corners[0].At
	for _, c := range h.Corners[1:h.Count] {
		low.X, low.Y, high.X, high.Y = min(low.X, c.At.X), min(low.Y, c.At.Y), max(high.X, c.At.X), max(high.Y, c.At.Y)
	}
	return Box{low, high}.Grown(h.Radius)
}

// Middle returns a point well inside the hull.
func (h *Hull) Middle() (sum Vec) {
	for _, c := range h.Core() {
		sum = sum.Add(c.At)
	}
	return sum.Scale(1 / float64(h.Count))
}

// Depth returns how far the middle is from the surface.
func (h *Hull) Depth() float64 {
	if h.Count < 3 {
		return h.Radius
	}
	return -h.ToPoint(h.Middle()).Gap
}

// Reach returns the distance from the origin to the farthest corner of the core.
func (h *Hull) Reach() (reach float64) {
	for _, c := range h.Core() {
		reach = Max(reach, c.At.Length())
	}
	return reach
}

// Extent returns how far the hull goes along a direction.
func (h *Hull) Extent(along Vec) float64 {
	most := h.Corners[0].At.Dot(along)
	for _, c := range h.Corners[1:h.Count] {
		most = Max(most, c.At.Dot(along))
	}
	return most + h.Radius
}

// Behind reports whether another hull's middle is on the open side of a chain's link.
func (h *Hull) Behind(other *Hull) bool { return h.Link && h.Corners[0].Height(other.Middle()) < 0 }

// bestEdge returns the first edge that another core is farthest beyond, and how far.
func (h *Hull) bestEdge(other *Hull) (edge int, gap float64) {
	gap = math.Inf(-1)
	for i := range h.Core() {
		if least := h.Corners[i&(MaxCorners-1)].clearance(other); least > gap {
			edge, gap = i, least
		}
	}
	return edge, gap
}

// clearance returns the height of a core's lowest corner.
func (c *Corner) clearance(h *Hull) float64 {
	least := h.Corners[0].At.Dot(c.Normal)
	for _, other := range h.Corners[1:h.Count] {
		least = min(least, other.At.Dot(c.Normal))
	}
	return least - c.At.Dot(c.Normal)
}

// facing returns the edge that most opposes a normal.
func (h *Hull) facing(normal Vec) (edge int) {
	least := math.Inf(1)
	for i, c := range h.Core() {
		if d := c.Normal.Dot(normal); d < least {
			edge, least = i, d
		}
	}
	return edge
}

// A Separation says how two things lie: the second is a gap along the normal from a
// point of the first. A negative gap is overlap.
type Separation struct {
	Gap          float64
	From, Normal Vec
}

// betweenPoints takes a normal to fall back on, for points too near to have their own.
func betweenPoints(a, b, normal Vec) Separation {
	apart := b.Sub(a)
	gap := apart.Length()
	if gap > roundOff {
		normal = apart.Scale(1 / gap)
	}
	return Separation{gap, a, normal}
}

// ToPoint returns the separation of the hull and a point.
func (h *Hull) ToPoint(p Vec) Separation {
	s := h.coreToPoint(p)
	return Separation{s.Gap - h.Radius, s.From.Add(s.Normal.Scale(h.Radius)), s.Normal}
}

func (h *Hull) coreToPoint(p Vec) Separation {
	if h.Count == 1 {
		return betweenPoints(h.Corners[0].At, p, Vec{Y: 1})
	}
	edge, gap := 0, math.Inf(-1)
	for i := range h.Core() {
		if d := h.Corners[i&(MaxCorners-1)].Height(p); d > gap {
			edge, gap = i, d
		}
	}
	if gap > 0 || h.Count == 2 {
		return h.edgeToPoint(edge, p)
	}
	normal := h.Corners[edge].Normal
	return Separation{gap, p.Sub(normal.Scale(gap)), normal}
}

// edgeToPoint returns the separation of one edge and a point in front of it.
func (h *Hull) edgeToPoint(edge int, p Vec) Separation {
	start, end, normal := h.Corners[edge].At, h.Corners[h.next(edge)].At, h.Corners[edge].Normal
	switch {
	case normal.Cross(p.Sub(start)) < -roundOff:
		return betweenPoints(start, p, normal)
	case normal.Cross(p.Sub(end)) > roundOff:
		return betweenPoints(end, p, normal)
	}
	gap := p.Sub(start).Dot(normal)
	return Separation{gap, p.Sub(normal.Scale(gap)), normal}
}
