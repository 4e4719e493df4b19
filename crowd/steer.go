package crowd

//isotick:allow-floats see the package's comment

import (
	"math"
	"slices"

	"github.com/isotick/isotick/pathfind"
)

const (
	sightRadii  = 6    // how far a walker looks, in radii
	swerve      = 1.0  // how hard it turns from somebody straight ahead
	keepRight   = 0.15 // how far to its right somebody may be and still be passed on the right, in clearances
	reaction    = 0.12 // the seconds that it takes to change its velocity
	shuffle     = 6    // the least speed at which an agent makes way, in radii a second
	mostTouches = 16   // the contacts that one body finds, which bounds the cost of a pile
)

// A spot is the part of a body that every neighbour reads.
type spot struct {
	at     vec
	radius float64
}

// A role says how a body takes part in a sub-step.
type role uint8

const (
	standing role = iota
	walking
	holding
	escaping // from a blocked cell, heeding nobody
)

// A body is a member during a sub-step.
type body struct {
	to       vec // where it will be
	velocity vec
	heading  vec     // the direction to its waypoint
	left     float64 // the cost to its goal
	reach    float64 // the farthest that it may move
	member   *member
	cell     pathfind.Point
	role     role
	squeezes bool // past all who do not hold
	queued   bool // behind a walker that has the right of way
}

func (s *stepper) prepare(b *body, m *member, dt float64) {
	*b = body{to: m.at, velocity: m.velocity, member: m, cell: m.at.cell()}
	speed := clamp(m.speed, mul(m.radius, shuffle), math.MaxFloat64)
	switch {
	case m.agent.Hold:
		b.role, b.velocity = holding, vec{}
		s.holders++
	case s.ground.blocked(b.cell.X, b.cell.Y):
		b.role = escaping
		b.to = m.at.add(s.ground.wayOut(m.at, min(m.radius, widest)).sub(m.at).capped(mul(speed, dt)))
	case m.agent.status == Moving:
		ahead := toVec(m.agent.plan.waypoint).sub(m.at)
		distance := ahead.length()
		if distance > 0 {
			b.heading = ahead.times(1 / distance)
		}
		b.role, b.left, speed = walking, distance+toFloat(m.agent.plan.beyond), m.speed
		b.squeezes = m.agent.jammed.Sign() < 0
	}
	b.reach = clamp(mul(speed, dt), 0, m.stride())
}

// look finds what a body may touch in this sub-step, and steers it if it walks.
func (s *stepper) look(i int32, dt float64) {
	me, b := s.spots[i], &s.bodies[i]
	// Of two bodies, the larger finds their contact.
	sight := mul(me.radius, 2+longestStride)
	if b.role == walking {
		sight = mul(me.radius, sightRadii)
	}
	near, touches := s.within(me.at, sight), 0
	for _, j := range near {
		other := &s.spots[j]
		apart, limit := other.at.sub(me.at), me.radius+other.radius+mul(me.radius, longestStride)
		if apart.dot(apart) < mul(limit, limit) && (other.radius < me.radius || other.radius == me.radius && j > i) {
			s.touch(i, j)
			if touches++; touches == mostTouches {
				break
			}
		}
	}
	if b.role == walking && b.reach > 0 {
		if s.holders > 0 {
			s.detour(b, me, near)
		}
		s.steer(b, me, near, sight, dt)
	}
}

// within returns the bodies within a distance of a point.
func (s *stepper) within(at vec, distance float64) []int32 {
	s.runs = s.bins.around(s.runs[:0], at, distance)
	s.near = slices.Grow(s.near[:0], len(s.spots))
	near, n, limit := s.near[:len(s.spots)], 0, mul(distance, distance)
	for _, r := range s.runs {
		for j := r.first; j < r.end; j++ {
			apart := s.spots[j].at.sub(at)
			near[n] = j
			if apart.dot(apart) < limit { // which compiles to no branch
				n++
			}
		}
	}
	return near[:n]
}

// steer turns a walker aside from those that it would run into, and takes its step.
func (s *stepper) steer(b *body, me spot, near []int32, sight, dt float64) {
	m, turn := b.member, 0.0
	wish, right := b.heading.times(m.speed), b.heading.right()
	if b.squeezes {
		near = nil
	}
	for _, j := range near {
		other := &s.spots[j]
		apart := other.at.sub(me.at)
		ahead := apart.dot(b.heading)
		if ahead <= 0 || ahead > b.left {
			continue
		}
		them := &s.bodies[j]
		if them.role == holding || them.heading.dot(b.heading) > 0 && them.member.speed >= m.speed {
			continue // it queues behind those who go its way, unless they are slower
		}
		closing := wish.sub(them.velocity)
		gain := closing.dot(b.heading)
		if gain <= mul(m.speed, 0.1) {
			continue
		}
		// How far to the right the other will be when they are abreast, in clearances.
		aside := (apart.dot(right) - mul(closing.dot(right), ahead/gain)) / mul(me.radius+other.radius, 1.15)
		if math.Abs(aside) < 1 {
			urgency := mul(mul(1-mul(aside, aside), 1-ahead/sight), gain/m.speed)
			turn += math.Copysign(urgency, keepRight-aside)
		}
	}
	wish = b.heading.add(right.times(clamp(mul(turn, swerve), -1.5, 1.5))).capped(1).times(m.speed)
	velocity := b.velocity.add(wish.sub(b.velocity).times(clamp(dt/reaction, 0, 1)))
	if b.left < me.radius {
		b.to = me.at.add(b.heading.times(min(b.left, b.reach))) // it might circle its goal otherwise
	} else {
		b.to = me.at.add(velocity.times(dt).capped(b.reach))
	}
}
