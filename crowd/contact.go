package crowd

//isotick:allow-floats see the package's comment

import "math"

const (
	passes = 4 // over the contacts in a sub-step

	// Of two walkers, the one nearer its goal has the right of way, and takes only
	// this share of the step apart. That order is the same throughout a crowd, so the
	// first always gets through, and those behind cannot press it into a jam.
	leaderShare = 0.15

	slop      = 0.02 // the overlap that is left alone, in clearances
	stillness = 0.02 // the least speed at which a standing agent moves at all, in radii a second
)

// A contact is two bodies that may overlap in this sub-step.
type contact struct {
	a, b      int32
	clearance float64
	share     float64 // a's part of the step apart
}

func (s *stepper) touch(i, j int32) {
	a, b, share := &s.bodies[i], &s.bodies[j], 0.5
	switch {
	case a.role == escaping || b.role == escaping || a.role == holding && b.role == holding:
		return
	case a.role == holding:
		share = 0
	case b.role == holding:
		share = 1
	case a.squeezes || b.squeezes:
		return
	case a.role == walking && (b.role == standing || a.left < b.left):
		share, b.queued = leaderShare, true
	case b.role == walking:
		share, a.queued = 1-leaderShare, true
	}
	s.contacts = append(s.contacts, contact{i, j, s.spots[i].radius + s.spots[j].radius, share})
}

// separate moves bodies out of each other and out of walls.
func (s *stepper) separate() {
	for _, c := range s.contacts {
		if c.share < 0.5 {
			s.giveWay(c.b, c.a, c.clearance)
		} else if c.share > 0.5 {
			s.giveWay(c.a, c.b, c.clearance)
		}
	}
	for range passes {
		for k := range s.contacts {
			c := &s.contacts[k]
			a, b := &s.bodies[c.a], &s.bodies[c.b]
			apart, least := b.to.sub(a.to), mul(c.clearance, 1-slop)
			square := apart.dot(apart)
			if square >= mul(least, least) {
				continue
			}
			distance := math.Sqrt(square)
			overlap := mul(c.clearance, 1-slop/2) - distance
			if distance < 0x1p-20 {
				apart, distance = scatter(k), 1
			}
			push := apart.times(overlap / distance)
			a.to, b.to = a.to.sub(push.times(c.share)), b.to.add(push.times(1-c.share))
		}
		for i := range s.bodies {
			if b, me := &s.bodies[i], &s.spots[i]; b.role <= walking {
				b.to = s.ground.slide(b.cell, me.at.add(b.to.sub(me.at).capped(b.reach)), clamp(me.radius, 0, widest))
			}
		}
	}
}

// giveWay takes back as much of a walker's step as would press on another body.
func (s *stepper) giveWay(walker, other int32, clearance float64) {
	b, at := &s.bodies[walker], s.spots[walker].at
	if b.role != walking {
		return
	}
	apart := s.bodies[other].to.sub(b.to)
	square := apart.dot(apart)
	if square >= mul(clearance, clearance) {
		return
	}
	if toward := s.spots[other].at.sub(at); toward != (vec{}) {
		toward = toward.times(1 / toward.length())
		b.to = b.to.sub(toward.times(clamp(b.to.sub(at).dot(toward), 0, clearance-math.Sqrt(square))))
	}
}

// scatter returns a direction in which two bodies on one point part.
func scatter(n int) vec {
	bits := uint32(n+1) * 0x9E3779B1
	v := vec{float64(bits>>16) - 32767.5, float64(bits&0xFFFF) - 32767.5}
	return v.times(1 / v.length())
}
