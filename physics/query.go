package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/bvh"
	"github.com/isotick/isotick/physics/internal/geom"
)

// A Cast is the first thing in the way of a ray or a shape. Its zero value, with
// no Body, means that nothing is.
type Cast struct {
	Part
	Point  fixed.Vec2
	Normal fixed.Vec2 // out of what was hit
	Share  fixed.Num  // of the way, from 0 to 1
}

// CastRay returns what a ray hits first. It passes through sensors, the open sides of
// chains and one-way shapes, and whatever it starts inside.
func (s *Space) CastRay(from, by fixed.Vec2, filter Filter) (Cast, error) {
	if err := refuse(checkPoint("a ray's start", from, maxPosition)); err != nil {
		return Cast{}, err
	}
	point := Shape{kind: round, count: 1, points: [maxCorners]fixed.Vec2{from}, Filter: filter}
	return s.cast(&point, by)
}

// CastShape is [Space.CastRay] for a shape in the world's coordinates, with its own
// filter. What the shape rests on stops it at once, unless it moves along that or away.
func (s *Space) CastShape(shape Shape, by fixed.Vec2) (Cast, error) {
	if err := refuse(shape.check(maxPosition), s.checkShapes([]Shape{shape})); err != nil {
		return Cast{}, err
	}
	return s.cast(&shape, by)
}

func (s *Space) cast(shape *Shape, by fixed.Vec2) (Cast, error) {
	if err := refuse(checkUpTo("the length of a cast", by.Length(), maxExtent)); err != nil {
		return Cast{}, err
	}
	s.ready()
	c := s.index.lendCaster()
	defer s.index.returnCaster(c)
	shape.setHull(&c.hull, fixed.Vec2{})
	c.filter = shape.Filter
	if s.onRevision1() {
		var candidates []*proxy
		c.search(geom.NewVec(by), func(p *proxy) float64 {
			candidates = append(candidates, p)
			return 1
		})
		sortProxies(candidates)
		return s.castRevision1(shape, by, candidates), nil
	}
	hit, ok := c.cast(geom.NewVec(by))
	if !ok {
		return Cast{}, nil
	}
	return Cast{hit.part(), hit.point.Fixed(), hit.normal.Fixed(), geom.Fixed(hit.share)}, nil
}

// Overlaps appends the shapes, sensors included, that overlap one in the world's
// coordinates and meet its filter. They are in order of entity index and number.
func (s *Space) Overlaps(found []Part, shape Shape) ([]Part, error) {
	if err := refuse(shape.check(maxPosition), s.checkShapes([]Shape{shape})); err != nil {
		return found, err
	}
	s.ready()
	c := s.index.lendCaster()
	defer s.index.returnCaster(c)
	shape.setHull(&c.hull, fixed.Vec2{})
	for _, p := range c.around(c.hull.Bounds(), shape.Filter, &s.index.solids, &s.index.sensors) {
		if s.onRevision1() && s.overlapsRevision1(&shape, p) || !s.onRevision1() && geom.Near(&p.hull, &c.hull, 0) {
			found = append(found, p.part())
		}
	}
	return found, nil
}

// around returns the shapes that meet a filter and may be in a box, in the order of their keys.
func (c *caster) around(box geom.Box, filter Filter, forests ...*forest) []*proxy {
	c.nearby = c.nearby[:0]
	visit := func(p *proxy) {
		if filter.meets(p.filter) {
			c.nearby = append(c.nearby, p)
		}
	}
	for _, f := range forests {
		c.index.search(&f.moving, gridBox(box), visit)
		c.index.search(&f.still, gridBox(box), visit)
	}
	sortProxies(c.nearby)
	return c.nearby
}

// search visits the solid shapes along the hull's way. Visit returns the share of the way
// beyond which it wants no more.
func (c *caster) search(by geom.Vec, visit func(*proxy) float64) {
	start := c.hull.Bounds().Grown(c.skin + slop)
	path, across := gridBox(start.Swept(by)), by.Unit().Right()
	spread := geom.Vec{X: math.Abs(across.X), Y: math.Abs(across.Y)}
	// Both are twice their size, and in the trees' units.
	center, width := start.Low.Add(start.High).Dot(across), start.High.Sub(start.Low).Dot(spread)
	center, width = geom.Mul(center, perMetre), geom.Mul(width, perMetre)
	linesUp := func(b bvh.Box) bool {
		low, high := geom.Vec{X: float64(b.Left), Y: float64(b.Bottom)}, geom.Vec{X: float64(b.Right), Y: float64(b.Top)}
		return math.Abs(low.Add(high).Dot(across)-center) <= high.Sub(low).Dot(spread)+width
	}
	for _, tree := range [...]*bvh.Tree{&c.index.solids.still, &c.index.solids.moving} {
		tree.Search(&path, linesUp, func(id int32) {
			if p := c.index.proxies[id]; p.slot != c.self && p.slot != c.passing && c.filter.meets(p.filter) {
				if share := visit(p); share < 1 {
					path = gridBox(start.Swept(by.Scale(share)))
				}
			}
		})
	}
}
