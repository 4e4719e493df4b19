package physics

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/fixed"
)

// castTolerance is how near a cast comes to what it hits.
const castTolerance = metre >> 15

// A Cast is the first thing in the way of a ray or a shape. Its zero value, with
// no Body, means that nothing is.
type Cast struct {
	Part
	Point  fixed.Vec2
	Normal fixed.Vec2 // out of what was hit
	Share  fixed.Num  // of the way, from 0 to 1
}

func (p *proxy) part() Part { return Part{p.slot.entity, uint16(p.key)} }

// CastRay returns what a ray hits first. It passes through sensors, the open side
// of chains, and whatever it starts in.
func (s *Space) CastRay(from, by fixed.Vec2, filter Filter) (Cast, error) {
	if err := refuse(checkPoint("a ray's start", from, maxPosition)); err != nil {
		return Cast{}, err
	}
	point := pointHull(toPoint(from))
	return s.cast(&point, by, filter)
}

// CastShape is [Space.CastRay] for a shape in the world's coordinates, with its
// own filter.
func (s *Space) CastShape(shape Shape, by fixed.Vec2) (Cast, error) {
	if err := refuse(shape.check(maxPosition)); err != nil {
		return Cast{}, err
	}
	h := newHull(&shape, fixed.Vec2{})
	return s.cast(&h, by, shape.Filter)
}

func (s *Space) cast(h *hull, by fixed.Vec2, filter Filter) (Cast, error) {
	if err := refuse(checkUpTo("the length of a cast", by.Length(), maxExtent)); err != nil {
		return Cast{}, err
	}
	s.ready()
	// The hull is taken about a point of its own, to keep its numbers short.
	w, local := sweep{from: h.corners[0].at, shift: toPoint(by)}, *h
	for i := range local.corners[:local.count] {
		local.corners[i].at = local.corners[i].at.sub(w.from)
	}
	w.local = &local

	start := h.bounds().grown(slop)
	path, across := start.swept(w.shift), w.shift.unit().left()
	var first *proxy
	var best impact
	s.index.tree.search(&path, func(b *box) bool { return start.linesUp(b, across) }, func(p *proxy) {
		if p.sensor || !filter.meets(p.shape.Filter) || !p.tight.overlaps(&path) || p.hull.behind(h.middle()) || !s.Bodies.Has(p.slot.entity) {
			return
		}
		at, ok := w.advance(&p.hull, 0, castTolerance)
		if ok && w.strikes(at) && (first == nil || at.share.Less(best.share) || at.share == best.share && p.key < first.key) {
			first, best, path = p, at, start.swept(w.shift.times(at.share))
		}
	})
	if first == nil {
		return Cast{}, nil
	}
	return Cast{first.part(), best.from.point(), best.normal.direction(), best.share}, nil
}

// strikes tells an impact from a start inside something, or on its surface. A cast
// stops at least half its tolerance short, so the next one from there is outside.
func (w *sweep) strikes(at impact) bool {
	return at.share != zero || at.gap > castTolerance/4 && at.gap+w.shift.dot(at.normal) <= 0
}

// linesUp reports whether two boxes overlap when seen along a path. Either may be
// as large as the world, so it multiplies in Q32.32.
func (b *box) linesUp(c *box, across vec) bool {
	apart := c.low.add(c.high).sub(b.low).sub(b.high)
	size := c.high.sub(c.low).add(b.high).sub(b.low)
	d := across.direction()
	return abs(times(apart.x, d.X)+times(apart.y, d.Y)) <= times(size.x, d.X.Abs())+times(size.y, d.Y.Abs())
}

// Overlaps appends the shapes, sensors included, that overlap one in the world's
// coordinates and meet its filter. They are in order of entity index and number.
func (s *Space) Overlaps(found []Part, shape Shape) ([]Part, error) {
	if err := refuse(shape.check(maxPosition)); err != nil {
		return found, err
	}
	s.ready()
	h, had := newHull(&shape, fixed.Vec2{}), len(found)
	within := h.bounds()
	s.index.tree.search(&within, nil, func(p *proxy) {
		if p.tight.overlaps(&within) && shape.Filter.meets(p.shape.Filter) && s.Bodies.Has(p.slot.entity) && between(&p.hull, &h).gap <= 0 {
			found = append(found, p.part())
		}
	})
	//isotick:allow no two parts have the same key
	slices.SortFunc(found[had:], func(a, b Part) int { return cmp.Compare(shapeKey(a.Body, a.Shape), shapeKey(b.Body, b.Shape)) })
	return found, nil
}
