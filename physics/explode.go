package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
)

// An Explosion throws dynamic bodies away from a point.
type Explosion struct {
	Center fixed.Vec2
	// It has its full strength up to Radius, and fades to nothing over Falloff beyond that.
	Radius, Falloff fixed.Num
	// Impulse is in N·s for each metre of a shape's width, as seen from the centre. A
	// negative one draws bodies in.
	Impulse fixed.Num
	Filter  Filter
}

// Explode strikes each solid shape in reach at its nearest point, whatever lies between.
// A body that would go beyond the speed limits stops at them.
func (s *Space) Explode(x Explosion) error {
	if err := refuse(s.needsRevision2(true, "Explode"), checkPoint("an explosion's centre", x.Center, maxPosition),
		checkUpTo("an explosion's radius", x.Radius, maxExtent), checkUpTo("an explosion's falloff", x.Falloff, maxExtent)); err != nil {
		return err
	}
	s.ready()
	c := s.index.lendCaster()
	defer s.index.returnCaster(c)
	center, radius, falloff := geom.NewVec(x.Center), geom.Float(x.Radius), geom.Float(x.Falloff)
	var velocity geom.Vec
	var spin float64
	near := c.around(geom.Box{Low: center, High: center}.Grown(radius+falloff), x.Filter, &s.index.solids)
	for i, p := range near {
		if p.motion != Dynamic {
			continue
		}
		b, _ := s.Bodies.Read(p.slot.entity)
		if at, impulse, ok := p.blast(center, radius, falloff); ok {
			gain, gyration := impulse.Scale(geom.Float(x.Impulse)/geom.Float(b.mass)), geom.Float(b.gyration)
			velocity, spin = velocity.Add(gain), spin+at.Sub(p.slot.center).Cross(gain)/geom.Mul(gyration, gyration)
		}
		// A body's shapes follow each other, and the limits apply to their sum.
		if last := i+1 == len(near) || near[i+1].slot != p.slot; last && (velocity != geom.Vec{} || spin != 0) {
			s.Bodies.Get(p.slot.entity).gain(velocity, spin)
			velocity, spin = geom.Vec{}, 0
		}
	}
	return nil
}

// blast returns where an explosion of unit strength strikes a shape, and with what impulse.
func (p *proxy) blast(center geom.Vec, radius, falloff float64) (at, impulse geom.Vec, ok bool) {
	nearest, strength := p.hull.ToPoint(center), 1.0
	at, way := nearest.From, nearest.Normal.Neg()
	switch {
	case nearest.Gap > radius+falloff:
		return at, impulse, false
	case nearest.Gap > radius:
		strength -= (nearest.Gap - radius) / falloff
	case nearest.Gap < 0:
		at = p.hull.Middle()
		way = at.Sub(center).Unit()
	}
	width := p.hull.Extent(way.Right()) + p.hull.Extent(way.Right().Neg())
	return at, way.Scale(geom.Mul(width, strength)), true
}

// gain adds to a dynamic body's velocity and spin, within their limits, and wakes it.
func (b *Body) gain(velocity geom.Vec, spin float64) {
	if b.velocity = limitSpeed(geom.NewVec(b.velocity).Add(velocity)).Fixed(); !b.upright {
		b.spin = b.limitSpin(geom.Fixed(geom.Float(b.spin) + spin))
	}
	b.wake()
}
