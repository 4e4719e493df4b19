package physics

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/fixed"
)

// castTolerance is how near a cast comes to what it hits.
var castTolerance = fixed.Ratio(1, 1<<15)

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
	point := pointHull(from)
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
	w := sweep{local: h, shift: by}
	start := h.bounds().grown(slop)
	path, across := start.swept(w.shift), by.Normalize().WrappingPerp()
	var first *proxy
	var best impact
	s.index.tree.search(&path, func(b *box) bool { return start.linesUp(b, across) }, func(p *proxy) {
		if p.sensor || !filter.meets(p.shape.Filter) || !p.tight.overlaps(&path) || p.hull.behind(h.middle()) || !s.Bodies.Has(p.slot.entity) {
			return
		}
		at, ok := w.advance(&p.hull, zero, castTolerance)
		if ok && w.strikes(at) && (first == nil || at.share.Less(best.share) || at.share == best.share && p.key < first.key) {
			first, best, path = p, at, start.swept(by.WrappingScale(at.share))
		}
	})
	if first == nil {
		return Cast{}, nil
	}
	return Cast{first.part(), best.from, best.normal, best.share}, nil
}

// strikes tells an impact from a start inside something, or on its surface. A cast
// stops at least half its tolerance short, so the next one from there is outside.
func (w *sweep) strikes(at impact) bool {
	return at.share != zero || castTolerance.DivInt(4).Less(at.gap) && at.gap.WrappingAdd(w.shift.Dot(at.normal)).Sign() <= 0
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
		if p.tight.overlaps(&within) && shape.Filter.meets(p.shape.Filter) && s.Bodies.Has(p.slot.entity) && overlap(&p.hull, &h) {
			found = append(found, p.part())
		}
	})
	//isotick:allow no two parts have the same key
	slices.SortFunc(found[had:], func(a, b Part) int { return cmp.Compare(shapeKey(a.Body, a.Shape), shapeKey(b.Body, b.Shape)) })
	return found, nil
}
