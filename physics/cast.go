package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/physics/internal/geom"
)

const (
	castTolerance = 1.0 / (1 << 15) // m: how near a cast comes to what it hits
	// A hull that rests on a surface moves along it unless it heads in by more than this,
	// which is in metres, and by more than the slope that rounding gives a direction.
	castGraze = 1e-6
	castSlope = 1e-6
)

// A caster moves a hull through the index. Each query borrows one.
type caster struct {
	index  *index
	hull   geom.Hull
	filter Filter
	self   *slot   // a body that it passes through
	skin   float64 // how far short of things it stops

	// These are for a character, which has a skin and is never inside anything solid.
	passing  *slot // another body that it passes through
	dropping bool  // it passes through one-way shapes

	meeting, other geom.Meeting
	nearby         []*proxy
}

// A castHit is where a hull meets a shape.
type castHit struct {
	*proxy
	share         float64
	point, normal geom.Vec
}

func (x *index) lendCaster() *caster {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if last := len(x.casters) - 1; last >= 0 {
		c := x.casters[last]
		x.casters = x.casters[:last]
		return c
	}
	return &caster{index: x}
}

func (x *index) returnCaster(c *caster) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.casters = append(x.casters, c)
}

// cast returns the first shape in the hull's way that is not just a seam.
func (c *caster) cast(by geom.Vec) (castHit, bool) {
	var first castHit
	if by == (geom.Vec{}) {
		return first, false
	}
	c.search(by, func(p *proxy) float64 {
		m := &c.meeting
		if c.reach(p, by) && (first.proxy == nil || m.Share <= first.share) && c.isStoppedBy(p, by) {
			if first.proxy == nil || m.Share < first.share || p.key < first.key {
				spot := m.Deepest()
				first = castHit{p, m.Share, spot.At.Sub(m.Normal.Scale(geom.Mul(spot.Gap, 0.5))), m.Normal}
			}
		}
		if first.proxy == nil {
			return 1
		}
		return first.share
	})
	return first, first.proxy != nil
}

// look collides the hull with a shape, at a share of its way.
func (c *caster) look(m *geom.Meeting, p *proxy, by geom.Vec, share float64) {
	m.A, m.B = geom.Still(&p.hull), geom.Still(&c.hull)
	m.B.Shift = by
	m.Look(share, c.skin+slop)
}

// reach moves the meeting on to where the hull comes to a shape, if it does so from outside.
// A hull that has sunk in by less than half its depth is resting on the shape.
func (c *caster) reach(p *proxy, by geom.Vec) bool {
	m := &c.meeting
	if c.look(m, p, by, 0); c.isInside(m, p) {
		return false
	}
	return m.Advance(c.skin, castTolerance) != geom.Missed
}

func (c *caster) isInside(m *geom.Meeting, p *proxy) bool {
	switch {
	case p.hull.Beneath(&c.hull):
		return true
	case p.isOneWay():
		return m.Gap < -2*slop || c.dropping
	}
	return m.Gap < -castGraze && c.skin == 0 && m.Gap < -c.hull.Depth()/2-castGraze
}

// isStoppedBy decides that for a shape that the meeting has reached, and leaves the
// manifold there. If a neighbour hides the place, it goes on to the edge that is not hidden.
func (c *caster) isStoppedBy(p *proxy, by geom.Vec) bool {
	m, margin := &c.meeting, c.skin+slop
	if m.Touch(&m.HullA, &m.HullB, margin); m.Count == 0 && !p.hull.Link {
		m.Corner()
	}
	if !c.headsIn(m, p, by) {
		return false
	}
	if !p.scenery {
		return true
	}
	depth := geom.Max(c.hull.Depth(), slop)
	for _, n := range c.around(m.HullB.Bounds().Grown(margin), c.filter, &c.index.solids) {
		if !p.flushWith(n) || n.slot == c.self || n.slot == c.passing {
			continue
		}
		on := &c.other
		c.look(on, n, by, m.Share)
		if on.Touch(&on.HullA, &on.HullB, margin); on.Gap > c.skin+grazing || c.isInside(on, n) || !n.stops(on.Normal) {
			continue
		}
		if m.Smooth(on, depth) && !c.headsIn(m, p, by) {
			return false
		}
	}
	return true
}

func (c *caster) headsIn(m *geom.Meeting, p *proxy, by geom.Vec) bool {
	inward := geom.Mul(-by.Dot(m.Normal), 1-m.Share)
	return m.Count > 0 && p.stops(m.Normal) && inward > m.Gap-c.skin-castTolerance && -by.Dot(m.Normal) > castGraze+geom.Mul(by.Stride(), castSlope)
}
