package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/physics/internal/geom"
)

// Shapes that lie flush act as one surface. Nothing is worked out ahead for that: when a
// shape has contacts with two pieces of scenery, the plane of one may show that the other
// has only caught a seam.

// A seam is one of a dynamic shape's contacts with scenery, in a list for that shape.
type seam struct{ pair, previous int32 }

func (t *stepper) noteSeam(pair int32) {
	note := func(p, obstacle *proxy) {
		if p.motion != Dynamic || !obstacle.scenery {
			return
		}
		if p.seams == 0 {
			t.seamed = append(t.seamed, p)
		}
		t.seams = append(t.seams, seam{pair, p.seams})
		p.seams = int32(len(t.seams))
	}
	note(t.pairs[pair].a, t.pairs[pair].b)
	note(t.pairs[pair].b, t.pairs[pair].a)
}

func (t *stepper) smoothSeams() {
	const most = 64 // planes that one contact is tried against
	for _, p := range t.seamed {
		for x := p.seams; x != 0; x = t.seams[x-1].previous {
			for y, tries := p.seams, 0; y != 0 && tries < most; y, tries = t.seams[y-1].previous, tries+1 {
				if x != y {
					t.smooth(p, int(t.seams[x-1].pair), int(t.seams[y-1].pair))
				}
			}
		}
		p.seams = 0
	}
	t.seams, t.seamed = t.seams[:0], t.seamed[:0]
}

// obstacle returns a shape's partner in a pair, and the normal out of that.
func (t *stepper) obstacle(p *proxy, pair int) (*proxy, geom.Vec) {
	r := &t.env.Records[pair+1]
	normal := geom.Vec{X: float64(r.NormalX), Y: float64(r.NormalY)}
	if t.pairs[pair].a == p {
		return t.pairs[pair].b, normal.Neg()
	}
	return t.pairs[pair].a, normal
}

// smooth corrects one of a shape's contacts by the plane of another.
func (t *stepper) smooth(p *proxy, caught, support int) {
	c := &t.constraints[caught]
	obstacle, normal := t.obstacle(p, caught)
	ground, up := t.obstacle(p, support)
	other := &t.constraints[support]
	if !c.present || !other.present || !geom.Differs(normal, up) || !obstacle.flushWith(ground) || obstacle.hull.Adjoins(&ground.hull) {
		return
	}
	m, on := &t.workers[0].meeting, &t.workers[0].other
	look := func(m *geom.Meeting, obstacle *proxy, when float64) {
		m.A, m.B = t.forecast(obstacle), t.forecast(p)
		m.Look(when, 0)
		m.Touch(&m.HullA, &m.HullB, math.Inf(1))
	}
	look(m, obstacle, c.when)
	// The plane is the one that the shape is on at that time, or else the one that holds it.
	if look(on, ground, c.when); on.Gap > grazing || !m.Smooth(on, p.depth) {
		if look(on, ground, other.when); other.missed || !m.Smooth(on, p.depth) {
			return
		}
	}
	if c.present = m.Count > 0; !c.present {
		return
	}
	if t.pairs[caught].a == p {
		m.Flip()
	}
	var last *contact
	if now := newContact(p, obstacle); includes(t.old, &now) {
		last = &t.old[seek(t.old, now.key())]
	}
	c.missed = false
	t.record(caught, &m.Manifold, 0, last)
}
