package geom

//isotick:allow-floats see the package's comment

import "math"

// MaxCorners is the most that a hull has.
const MaxCorners = 8

// A Hull is all within a radius of a convex core. A core of two corners has two
// edges, back to back.
type Hull struct {
	Corners []Corner
	Radius  float64
	// A chain's Link is solid only along the normal of edge 0. Two more corners, beyond the
	// length, hold the normals of its neighbours at corners 0 and 1, or zero at an end.
	Link bool
	// The core is a parallelogram, as a box is, whose extents take less work.
	boxy bool
}

// A Corner begins an edge, and has its outward normal.
type Corner struct{ At, Normal Vec }

// Height returns how far a point is beyond the edge.
func (c *Corner) Height(p Vec) float64 { return p.Sub(c.At).Dot(c.Normal) }

// Set makes h the hull of some points, which go round from +X toward +Y.
func (h *Hull) Set(radius float64, points ...Vec) {
	h.resize(len(points))
	h.Radius, h.Link = radius, false
	h.boxy = len(points) == 4 && points[0].Add(points[2]).Sub(points[1].Add(points[3])).Stride() < roundOff/4
	for i, p := range points {
		h.Corners[i] = Corner{p, normalOf(p, points[h.next(i)])}
	}
}

// SetLink makes h the link from a to b of a chain that goes on to two more points.
func (h *Hull) SetLink(before, a, b, after Vec) {
	h.resize(linkCorners)
	h.Corners[2], h.Corners[3] = Corner{Normal: normalOf(before, a)}, Corner{Normal: normalOf(b, after)}
	h.Set(0, a, b)
	h.Link = true
}

const linkCorners = 4

// resize keeps the hull's memory if that is enough.
func (h *Hull) resize(n int) {
	if cap(h.Corners) < n {
		h.Corners = make([]Corner, MaxCorners)
	}
	h.Corners = h.Corners[:n]
}

func normalOf(from, to Vec) Vec { return to.Sub(from).Unit().Right() }

func (h *Hull) next(i int) int {
	if i+1 == len(h.Corners) {
		return 0
	}
	return i + 1
}

// Pose makes h another hull, turned and then shifted.
func (h *Hull) Pose(local *Hull, at, turn Vec) {
	from := local.Corners
	if h.Radius, h.Link, h.boxy = local.Radius, local.Link, local.boxy; local.Link {
		from = from[:linkCorners]
	}
	if cap(h.Corners) < len(from) {
		h.resize(len(from))
	}
	to := h.Corners[:len(from)]
	if h.boxy {
		to, from := (*[4]Corner)(to), (*[4]Corner)(from)
		p, q, r := from[0].At.Turned(turn).Add(at), from[1].At.Turned(turn).Add(at), from[2].At.Turned(turn).Add(at)
		m, n := from[0].Normal.Turned(turn), from[1].Normal.Turned(turn)
		to[0].At, to[1].At, to[2].At, to[3].At = p, q, r, r.Add(p.Sub(q))
		to[0].Normal, to[1].Normal, to[2].Normal, to[3].Normal = m, n, Vec{}.Sub(m), Vec{}.Sub(n)
		h.Corners = h.Corners[:4]
		return
	}
	for i := range from {
		to[i].At, to[i].Normal = from[i].At.Turned(turn).Add(at), from[i].Normal.Turned(turn)
	}
	h.Corners = h.Corners[:len(local.Corners)]
}

// axes returns the middle of a boxy core, and half of each of two edges.
func (h *Hull) axes() (middle, u, v Vec) {
	c := h.Corners[:3]
	u, v = c[1].At.Sub(c[0].At).Scale(0.5), c[2].At.Sub(c[1].At).Scale(0.5)
	return c[0].At.Add(u).Add(v), u, v
}

// Bounds returns the least box that holds the hull.
func (h *Hull) Bounds() Box {
	if h.boxy {
		middle, u, v := h.axes()
		half := Vec{math.Abs(u.X) + math.Abs(v.X) + h.Radius, math.Abs(u.Y) + math.Abs(v.Y) + h.Radius}
		return Box{middle.Sub(half), middle.Add(half)}
	}
	// The least of the negations is quicker to find than the greatest.
	low, negated := h.Corners[0].At, h.Corners[0].At.Neg()
	for i := 1; i < len(h.Corners); i++ {
		at := h.Corners[i].At
		low.X, low.Y, negated.X, negated.Y = min(low.X, at.X), min(low.Y, at.Y), min(negated.X, -at.X), min(negated.Y, -at.Y)
	}
	return Box{low, negated.Neg()}.Grown(h.Radius)
}

// Middle returns a point well inside the hull.
func (h *Hull) Middle() (sum Vec) {
	for _, c := range h.Corners {
		sum = sum.Add(c.At)
	}
	return sum.Scale(1 / float64(len(h.Corners)))
}

// Depth returns how far the middle is from the surface.
func (h *Hull) Depth() float64 {
	if len(h.Corners) < 3 {
		return h.Radius
	}
	return -h.ToPoint(h.Middle()).Gap
}

// Reach returns the distance from the origin to the farthest corner of the core.
func (h *Hull) Reach() (reach float64) {
	for _, c := range h.Corners {
		reach = Max(reach, c.At.Length())
	}
	return reach
}

// Bulge returns the most that any turn about the origin adds to the extent in a direction.
func (h *Hull) Bulge() float64 { return h.Reach() + h.coreToPoint(Vec{}).Gap }

// Extent returns how far the hull goes along a direction.
func (h *Hull) Extent(along Vec) float64 {
	most := h.Corners[0].At.Dot(along)
	for _, c := range h.Corners[1:] {
		most = Max(most, c.At.Dot(along))
	}
	return most + h.Radius
}

// Behind reports whether another hull's middle is on the open side of a chain's link.
func (h *Hull) Behind(other *Hull) bool { return h.Link && h.Corners[0].Height(other.Middle()) < 0 }

// Beneath is [Hull.Behind] for the start of a way. A hull that is in front of a neighbour
// across a ridge is not beneath the link, since it may go round and meet their corner.
func (h *Hull) Beneath(other *Hull) bool {
	if !h.Behind(other) {
		return false
	}
	c, middle := h.Corners[:linkCorners], other.Middle()
	before, face, after := c[2].Normal, c[0].Normal, c[3].Normal
	return (before.Cross(face) <= minBend || middle.Sub(c[0].At).Dot(before) < 0) && (face.Cross(after) <= minBend || middle.Sub(c[1].At).Dot(after) < 0)
}

// Adjoins reports whether two hulls are neighbours in a chain, and so allow for each other.
func (h *Hull) Adjoins(other *Hull) bool {
	leads := func(a, b []Corner) bool {
		return a[1].At == b[0].At && a[3].Normal == b[0].Normal && b[2].Normal == a[0].Normal
	}
	return h.Link && other.Link && (leads(h.Corners[:linkCorners], other.Corners[:linkCorners]) || leads(other.Corners[:linkCorners], h.Corners[:linkCorners]))
}

// bestEdge returns the first edge that another core is farthest beyond, and how far.
func (h *Hull) bestEdge(other *Hull) (edge int, gap float64) {
	gap = math.Inf(-1)
	if !other.boxy {
		for i := range h.Corners {
			if least := h.Corners[i].clearance(other); least > gap {
				edge, gap = i, least
			}
		}
		return edge, gap
	}
	middle, u, v := other.axes()
	spread := func(n Vec) float64 { return math.Abs(u.Dot(n)) + math.Abs(v.Dot(n)) }
	if !h.boxy {
		for i := range h.Corners {
			if least := h.Corners[i].Height(middle) - spread(h.Corners[i].Normal); least > gap {
				edge, gap = i, least
			}
		}
		return edge, gap
	}
	// Opposite edges share a spread. Which is best is hard to predict, so nothing branches on it.
	c := (*[4]Corner)(h.Corners)
	first, second := spread(c[0].Normal), spread(c[1].Normal)
	gaps := [4]float64{c[0].Height(middle) - first, c[1].Height(middle) - second, c[2].Height(middle) - first, c[3].Height(middle) - second}
	even, odd := 2*less(gaps[0], gaps[2]), 1+2*less(gaps[1], gaps[3])
	edge = even + (odd-even)*less(gaps[even&3], gaps[odd&3])
	return edge, gaps[edge&3]
}

func less(a, b float64) int {
	if a < b {
		return 1
	}
	return 0
}

// clearance returns the height of a core's lowest corner.
func (c *Corner) clearance(h *Hull) float64 {
	least := h.Corners[0].At.Dot(c.Normal)
	for i := 1; i < len(h.Corners); i++ {
		least = min(least, h.Corners[i].At.Dot(c.Normal))
	}
	return least - c.At.Dot(c.Normal)
}

// facing returns the edge that most opposes a normal.
func (h *Hull) facing(normal Vec) (edge int) {
	least := math.Inf(1)
	for i := range h.Corners {
		if d := h.Corners[i].Normal.Dot(normal); d < least {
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
	if len(h.Corners) == 1 {
		return betweenPoints(h.Corners[0].At, p, Vec{Y: 1})
	}
	edge, gap := 0, math.Inf(-1)
	for i := range h.Corners {
		if d := h.Corners[i].Height(p); d > gap {
			edge, gap = i, d
		}
	}
	if gap > 0 || len(h.Corners) == 2 {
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
