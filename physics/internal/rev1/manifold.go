package rev1

import (
	"github.com/isotick/isotick/fixed"
)

// A manifold is where two hulls touch, or nearly do.
type manifold struct {
	normal fixed.Vec2 // from the first hull to the second
	points [2]spot
	// present has a bit for each of the points that exists.
	present uint8
	// edges names the two edges that meet. While it stays the same, so does the
	// meaning of each point, and its impulses carry over.
	edges uint8
}

// A spot lies midway between the surfaces.
type spot struct {
	at  fixed.Vec2
	gap fixed.Num
}

func (m *manifold) has(point int) bool { return m.present>>point&1 != 0 }

func (m *manifold) collide(a, b *hull) {
	switch {
	case a.oneSided:
		m.collideLink(a, b)
	case b.oneSided:
		m.collideLink(b, a)
		m.normal = m.normal.WrappingNeg()
	default:
		m.collideSolids(a, b)
	}
}

// collideSolids looks for a separating axis among the edges' normals.
func (m *manifold) collideSolids(a, b *hull) {
	m.present = 0
	if a.count == 1 || b.count == 1 {
		m.single(between(a, b))
		return
	}
	radii := a.radius.WrappingAdd(b.radius)
	edgeA, gapA := a.bestEdge(b)
	if foresee.Less(gapA.WrappingSub(radii)) {
		return
	}
	// Without a round corner to tell apart, only a gap that wins the tie matters.
	floor := gapA
	if radii == zero {
		floor = gapA.WrappingAdd(tieBreak)
	}
	edgeB, gap := b.edgeBeyond(a, floor)
	if gap == floor {
		gap = gapA
	}
	ofA := !gapA.WrappingAdd(tieBreak).Less(gap)
	switch {
	case foresee.Less(gap.WrappingSub(radii)):
	case radii == zero || gap.Less(tieBreak.WrappingNeg()):
		m.collideEdges(a, b, edgeA, edgeB, ofA)
	default: // round corners have normals of their own, unless an edge's is all but the same
		nearest, alike := nearestCorners(a, b), gap.DivInt(flatness)
		if gap.Less(tieBreak) {
			alike = tieBreak
		}
		if nearest.gap.Less(gap.WrappingAdd(alike)) {
			m.collideEdges(a, b, edgeA, edgeB, ofA)
		}
		if m.present == 0 {
			m.single(nearest.padded(a, b))
		}
	}
}

// collideEdges takes the normal of one of two edges.
func (m *manifold) collideEdges(a, b *hull, edgeA, edgeB int, ofA bool) {
	if ofA {
		edgeB = m.clip(a, edgeA, b)
	} else {
		edgeA = m.clip(b, edgeB, a)
		m.normal, m.points[0], m.points[1] = m.normal.WrappingNeg(), m.points[1], m.points[0]
		m.present = m.present>>1 | m.present&1<<1
	}
	m.edges = uint8(1 + edgeA*maxCorners + edgeB)
}

func (m *manifold) single(s separation) {
	m.present, m.edges = 0, 0
	if !foresee.Less(s.gap) {
		m.normal, m.present = s.normal, 1
		m.points[0] = spot{s.from.WrappingAdd(s.normal.WrappingScale(half(s.gap))), s.gap}
	}
}

// clip cuts the edge of b that faces an edge of a to that edge's width, and
// returns it. The points are in order along a's edge.
func (m *manifold) clip(a *hull, edge int, b *hull) (facing int) {
	start, normal := a.corners[edge].at, a.corners[edge].normal
	width := normal.Cross(a.corners[a.next(edge)].at.WrappingSub(start))

	// From here on, X runs along the edge and Y along its normal.
	facing = b.facing(normal)
	p, q := b.corners[b.next(facing)].at.WrappingSub(start), b.corners[facing].at.WrappingSub(start)
	p, q = fixed.Vec2{X: normal.Cross(p), Y: normal.Dot(p)}, fixed.Vec2{X: normal.Cross(q), Y: normal.Dot(q)}
	m.normal, m.present = normal, 0
	if q.X.Less(zero) || width.Less(p.X) {
		return facing
	}
	slant := q.WrappingSub(p)
	for i, end := range [2]fixed.Vec2{p, q} {
		if x := end.X.Clamp(zero, width); x != end.X && zero.Less(slant.X) {
			end = fixed.Vec2{X: x, Y: end.Y.WrappingAdd(x.WrappingSub(end.X).SaturatingMulDiv(slant.Y, slant.X))}
		}
		if gap := end.Y.WrappingSub(a.radius).WrappingSub(b.radius); !foresee.Less(gap) {
			turn := fixed.Rot{Cos: normal.X, Sin: normal.Y}
			m.points[i] = spot{start.WrappingAdd(turn.WrappingApply(fixed.Vec2{X: a.radius.WrappingAdd(half(gap)), Y: end.X})), gap}
			m.present |= 1 << i
		}
	}
	return facing
}

// collideLink keeps only those normals that the whole chain has there, so that
// nothing catches on a join.
func (m *manifold) collideLink(link, b *hull) {
	if m.present = 0; link.behind(b.middle()) {
		return
	}
	m.collideSolids(link, b)
	face := link.corners[0].normal
	if m.present == 0 || m.normal == face {
		return
	}
	lean := face.Cross(m.normal)
	neighbour, side := link.neighbours[1], int64(1)
	if lean.Less(zero) {
		neighbour, side = link.neighbours[0], -1
	}
	ridge := minBend.Less(face.Cross(neighbour).WrappingMulInt(side))
	switch sunk := slop.Less(m.depth()); {
	case neighbour == fixed.Vec2{}: // an end of the chain is a corner like any other
	case ridge && neighbour.Cross(m.normal).WrappingMulInt(side).Less(minBend): // between the two links' normals
	case b.count > 1 && (!ridge || sunk):
		// The face takes over. If it finds less of a sunk hull than there is, the
		// first points stay, or the hull could sink on between two links.
		first := *m
		if m.edges = uint8(1 + m.clip(link, 0, b)); sunk && m.depth().Less(half(first.depth())) {
			*m = first
			m.normal = face
		}
	case !ridge && lean.WrappingAbs().Less(minBend):
		m.normal = face
	default:
		m.present = 0
	}
}

// deepest returns the point with the lesser gap. There must be one.
func (m *manifold) deepest() *spot {
	if !m.has(0) || m.has(1) && m.points[1].gap.Less(m.points[0].gap) {
		return &m.points[1]
	}
	return &m.points[0]
}

// depth returns the overlap at the deeper point, or zero.
func (m *manifold) depth() fixed.Num {
	if m.present == 0 {
		return zero
	}
	return m.deepest().gap.WrappingNeg().Max(zero)
}
