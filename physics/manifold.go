package physics

// A manifold is where two hulls touch, or nearly do.
type manifold struct {
	normal vec // from the first hull to the second
	points [2]spot
	// present has a bit for each of the points that exists.
	present uint8
	// edges names the two edges that meet. While it stays the same, so does the
	// meaning of each point, and its impulses carry over.
	edges uint8
}

// A spot lies midway between the surfaces.
type spot struct {
	at  vec
	gap int64
}

func (m *manifold) has(point int) bool { return m.present>>point&1 != 0 }

func (m *manifold) collide(a, b *hull) {
	switch {
	case a.oneSided:
		m.collideLink(a, b)
	case b.oneSided:
		m.collideLink(b, a)
		m.normal = m.normal.neg()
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
	limit := a.radius + b.radius + foresee
	edgeA, gapA := a.bestEdge(b)
	if gapA > limit {
		return
	}
	edgeB, gapB := b.bestEdge(a)
	gap := max(gapA, gapB)
	if gap > limit {
		return
	}
	if limit == foresee || gap <= -tieBreak {
		m.collideEdges(a, b, edgeA, edgeB, gapB <= gapA+tieBreak)
		return
	}
	// Round corners have normals of their own, unless an edge's is all but the same.
	nearest := nearestCorners(a, b)
	if nearest.gap <= gap+gap/flatness+4 || gap < tieBreak && nearest.gap <= gap+tieBreak {
		m.collideEdges(a, b, edgeA, edgeB, gapB <= gapA+tieBreak)
	}
	if m.present == 0 {
		m.single(nearest.padded(a, b))
	}
}

// collideEdges takes the normal of one of two edges.
func (m *manifold) collideEdges(a, b *hull, edgeA, edgeB int, ofA bool) {
	if ofA {
		edgeB = m.clip(a, edgeA, b)
	} else {
		edgeA = m.clip(b, edgeB, a)
		m.normal, m.points[0], m.points[1] = m.normal.neg(), m.points[1], m.points[0]
		m.present = m.present>>1 | m.present&1<<1
	}
	m.edges = uint8(1 + edgeA*maxCorners + edgeB)
}

func (m *manifold) single(s separation) {
	m.present, m.edges = 0, 0
	if s.gap <= foresee {
		m.normal, m.present = s.normal, 1
		m.points[0] = spot{s.from.add(s.normal.scale(s.gap / 2)), s.gap}
	}
}

// clip cuts the edge of b that faces an edge of a to that edge's width, and
// returns it. The points are in order along a's edge.
func (m *manifold) clip(a *hull, edge int, b *hull) (facing int) {
	start, normal := a.corners[edge].at, a.corners[edge].normal
	along := normal.left()
	width := a.corners[a.next(edge)].at.sub(start).dot(along)

	// From here on, x runs along the edge and y along its normal.
	facing = b.facing(normal)
	p, q := b.corners[b.next(facing)].at.sub(start), b.corners[facing].at.sub(start)
	p, q = vec{p.dot(along), p.dot(normal)}, vec{q.dot(along), q.dot(normal)}
	m.normal, m.present = normal, 0
	if q.x < 0 || p.x > width {
		return facing
	}
	ends := [2]vec{p, q}
	if run := q.x - p.x; run > 0 && (p.x < 0 || q.x > width) {
		slope := (q.y - p.y) << ratioBits / run
		if p.x < 0 {
			ends[0] = vec{0, p.y - slope*p.x>>ratioBits}
		}
		if q.x > width {
			ends[1] = vec{width, q.y - slope*(q.x-width)>>ratioBits}
		}
	}
	for i, end := range ends {
		if gap := end.y - a.radius - b.radius; gap <= foresee {
			m.points[i] = spot{start.add(vec{a.radius + gap/2, end.x}.turn(normal)), gap}
			m.present |= 1 << i
		}
	}
	return facing
}

// collideLink keeps only those normals that the whole chain has there, so that
// nothing catches on a join.
func (m *manifold) collideLink(link, b *hull) {
	const tolerance = whole / 100 // the sine of an angle
	if m.present = 0; link.behind(b.middle()) {
		return
	}
	m.collideSolids(link, b)
	face := link.corners[0].normal
	lean := face.cross(m.normal)
	if m.present == 0 || m.normal == face {
		return
	}
	neighbour, side := link.neighbours[1], int64(1)
	if lean < 0 {
		neighbour, side = link.neighbours[0], -1
	}
	ridge := side*face.cross(neighbour) > tolerance
	switch sunk := m.depth() > slop; {
	case neighbour == vec{}: // an end of the chain is a corner like any other
	case ridge && side*neighbour.cross(m.normal) <= tolerance: // between the two links' normals
	case b.count > 1 && (!ridge || sunk):
		// The face takes over. If it finds less of a sunk hull than there is, the
		// first points stay, or the hull could sink on between two links.
		first := *m
		if m.edges = uint8(1 + m.clip(link, 0, b)); sunk && m.depth() < first.depth()/2 {
			*m = first
			m.normal = face
		}
	case !ridge && abs(lean) <= tolerance:
		m.normal = face
	default:
		m.present = 0
	}
}

// depth returns the overlap at the deeper point, or zero.
func (m *manifold) depth() (depth int64) {
	for i, p := range m.points {
		if m.has(i) {
			depth = max(depth, -p.gap)
		}
	}
	return depth
}
