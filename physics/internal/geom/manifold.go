package geom

//isotick:allow-floats see the package's comment

import "math"

const (
	roundOff = 1e-8 // m: more than rounding adds to a distance
	tieBreak = 5e-4 // m: keeps rounding from choosing between equal features
	minWidth = 1e-6 // m: two edges that share less only pass each other's corners
	minBend  = 0.01 // the sine of the least angle that counts in a chain
	sunk     = 5e-3 // m: overlap that is more than resting on something
)

// A Manifold says how two hulls lie, and where they touch or nearly do.
type Manifold struct {
	// The hulls are at least Gap apart along Normal, which is from the first to the
	// second. That holds even if there are no points.
	Normal Vec
	Gap    float64
	Points [2]Spot
	Count  int
	// Edges names the two edges that meet. While it stays the same, so does the
	// meaning of each point.
	Edges uint8
}

// A Spot lies midway between two surfaces.
type Spot struct {
	At  Vec
	Gap float64
}

// Deepest returns the point with the lesser gap. There must be one.
func (m *Manifold) Deepest() *Spot {
	if m.Count == 2 && m.Points[1].Gap < m.Points[0].Gap {
		return &m.Points[1]
	}
	return &m.Points[0]
}

// Flip makes the manifold that of the same hulls in the other order.
func (m *Manifold) Flip() {
	if m.Normal = m.Normal.Neg(); m.Count == 2 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
	}
}

// Touch is [Manifold.Collide], except that a chain's link has only the normals that
// the whole chain has there.
func (m *Manifold) Touch(a, b *Hull, margin float64) {
	switch {
	case a.Link:
		m.touchLink(a, b, margin)
	case b.Link:
		m.touchLink(b, a, margin)
		m.Flip()
	default:
		m.Collide(a, b, margin)
	}
}

// Collide looks for a separating axis, and finds the points of hulls that are within
// a margin of each other. A tie goes to the first hull's edge.
func (m *Manifold) Collide(a, b *Hull, margin float64) {
	switch {
	case len(b.Corners) == 1:
		m.single(a.coreToPoint(b.Corners[0].At), a, b, margin)
		return
	case len(a.Corners) == 1:
		m.single(b.coreToPoint(a.Corners[0].At), b, a, margin)
		m.Normal = m.Normal.Neg()
		return
	}
	radii := a.Radius + b.Radius
	edgeA, gapA := a.bestEdge(b)
	if m.Normal, m.Gap, m.Count = a.Corners[edgeA].Normal, gapA-radii, 0; m.Gap > margin {
		return
	}
	edgeB, gapB := b.bestEdge(a)
	if gapB-radii > margin {
		m.Normal, m.Gap = b.Corners[edgeB].Normal.Neg(), gapB-radii
		return
	}
	// Hulls that are apart are never taken to overlap.
	owner := 0
	if gapB > gapA+tieBreak || gapB > radii+roundOff && gapA < radii {
		edgeA, owner = m.collideEdge(b, edgeB, gapB, a, margin), ofSecond
		m.Flip()
	} else {
		edgeB = m.collideEdge(a, edgeA, gapA, b, margin)
	}
	if m.Count == 2 {
		m.Edges = uint8(1 + edgeA*MaxCorners + edgeB + owner)
	}
}

// ofSecond is the bit of a manifold's Edges that says that the normal is the second hull's.
const ofSecond = 1 << 7

// SameEdges reports whether two manifolds have the same two edges meet.
func SameEdges(a, b uint8) bool { return (a^b)&^ofSecond == 0 }

// single makes one point from the separation of two cores.
func (m *Manifold) single(s Separation, a, b *Hull, margin float64) {
	m.Normal, m.Gap, m.Count, m.Edges = s.Normal, s.Gap-a.Radius-b.Radius, 0, 0
	if m.Gap <= margin {
		m.Points[0], m.Count = Spot{s.From.Add(s.Normal.Scale(a.Radius + Mul(m.Gap, 0.5))), m.Gap}, 1
	}
}

// collideEdge takes the normal of an edge of a, unless two round corners are nearest
// and have their own. It returns the edge of b that faces it.
func (m *Manifold) collideEdge(a *Hull, edge int, gap float64, b *Hull, margin float64) (facing int) {
	facing = m.clip(a, edge, b)
	radii := a.Radius + b.Radius
	m.Gap = gap - radii
	rounded := radii > 0 && gap > -roundOff
	switch {
	case !rounded && (m.Count > 0 || len(a.Corners) > 2 || len(b.Corners) > 2):
		return facing
	case m.Count > 0 && m.Deepest().Gap < m.Gap+roundOff: // b's lowest corner is over the edge
		return facing
	}
	nearest := b.edgeToPoint(facing, a.Corners[edge].At)
	if other := b.edgeToPoint(facing, a.Corners[a.next(edge)].At); math.Abs(other.Gap) < math.Abs(nearest.Gap) {
		nearest = other
	}
	if m.Count == 0 || nearest.Normal != b.Corners[facing].Normal && nearest.Gap-radii < m.Deepest().Gap {
		if nearest.Gap > 0 {
			m.single(nearest, b, a, margin)
			m.Normal = m.Normal.Neg()
		}
	}
	return facing
}

// clip cuts the edge of b that faces an edge of a to that edge's width, and returns it.
// The points are in order along a's edge.
func (m *Manifold) clip(a *Hull, edge int, b *Hull) (facing int) {
	facing = b.facing(a.Corners[edge].Normal)
	start, normal := a.Corners[edge].At, a.Corners[edge].Normal
	width := normal.Cross(a.Corners[a.next(edge)].At.Sub(start))

	// From here on, X runs along the edge and Y along its normal.
	p, q := b.Corners[b.next(facing)].At.Sub(start), b.Corners[facing].At.Sub(start)
	p, q = Vec{normal.Cross(p), normal.Dot(p)}, Vec{normal.Cross(q), normal.Dot(q)}
	m.Normal, m.Count, m.Edges = normal, 0, 0
	if q.X < minWidth || p.X > width-minWidth {
		return facing
	}
	if run := q.X - p.X; run > roundOff {
		slope := (q.Y - p.Y) / run
		before, beyond := -min(p.X, 0), -min(width-q.X, 0)
		p, q = Vec{p.X + before, p.Y + Mul(before, slope)}, Vec{q.X - beyond, q.Y - Mul(beyond, slope)}
	}
	radii := a.Radius + b.Radius
	gapP, gapQ := p.Y-radii, q.Y-radii
	m.Points[0] = Spot{start.Add(Vec{a.Radius + Mul(gapP, 0.5), p.X}.Turned(normal)), gapP}
	m.Points[1] = Spot{start.Add(Vec{a.Radius + Mul(gapQ, 0.5), q.X}.Turned(normal)), gapQ}
	m.Count = 2
	return facing
}

// face makes the manifold that of one edge of a, wherever b is. If b is beyond the edge's
// ends, it has points only if the edge is to be extended.
func (m *Manifold) face(a *Hull, edge int, b *Hull, extend bool) {
	face := &a.Corners[edge]
	gap := face.clearance(b)
	if len(b.Corners) > 1 {
		facing := m.clip(a, edge, b)
		m.Gap, m.Edges = gap-a.Radius-b.Radius, uint8(1+edge*MaxCorners+facing)
		if m.Count > 0 || !extend {
			return
		}
	}
	lowest := b.Corners[0].At
	for _, c := range b.Corners {
		if face.Height(c.At) < face.Height(lowest) {
			lowest = c.At
		}
	}
	m.single(Separation{gap, lowest.Sub(face.Normal.Scale(gap)), face.Normal}, a, b, math.Inf(1))
}

func (m *Manifold) depth() float64 {
	if m.Count == 0 {
		return 0
	}
	return Max(-m.Deepest().Gap, 0)
}

func (m *Manifold) touchLink(link, b *Hull, margin float64) {
	if m.Collide(link, b, margin); link.Behind(b) {
		m.Count = 0
	}
	face := link.Corners[0].Normal
	if m.Count == 0 || m.Normal == face {
		return
	}
	lean := face.Cross(m.Normal)
	neighbour, side := link.Corners[:linkCorners][3].Normal, 1.0
	if lean < 0 {
		neighbour, side = link.Corners[:linkCorners][2].Normal, -1
	}
	ridge := Mul(face.Cross(neighbour), side) > minBend
	switch deep := m.depth() > sunk; {
	case neighbour == Vec{}: // an end of the chain is a corner like any other
	case ridge && Mul(neighbour.Cross(m.Normal), side) < minBend: // between the two links' normals
	case len(b.Corners) > 1 && (!ridge || deep):
		// The face takes over. If it finds less of a sunk hull than there is, the
		// first points stay, or the hull could sink on between two links.
		first := *m
		if m.face(link, 0, b, !ridge); deep && m.depth() < Mul(first.depth(), 0.5) {
			*m = first
			m.Normal = face
		}
	case !ridge:
		m.face(link, 0, b, true)
	default:
		m.Count = 0
	}
}

// Near reports whether two hulls are no more than a gap apart.
func Near(a, b *Hull, gap float64) bool {
	var m Manifold
	m.Collide(a, b, gap)
	return m.Gap <= gap
}
