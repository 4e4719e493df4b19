package crowd

//isotick:allow-floats see the package's comment

const (
	packing  = 0.6 // the part of the ground that a settled group covers
	patience = 1.5 // the seconds that a walker tries to get past those who have arrived
	headway  = 0.3 // the part of its speed below which it counts as stalled

	// A walker that is first in line and still stalls for jamSeconds walks through
	// the others for squeezeRadii. Every jam has such a walker, so none lasts.
	jamSeconds   = 2
	squeezeRadii = 4
)

// settle stops the walkers that have run into those who stand at their goal.
func (s *stepper) settle() {
	for _, c := range s.contacts {
		walker, other := &s.bodies[c.a], &s.bodies[c.b]
		if walker.role != walking {
			walker, other = other, walker
		}
		if walker.role != walking || other.role == walking || other.to.sub(walker.to).length() > mul(c.clearance, 1+slop) {
			continue
		}
		m, theirs := walker.member, other.member.agent
		goal := s.inCells(m.agent.goal)
		if theirs.status == Arrived && s.inCells(theirs.goal).sub(goal).length() <= mul(walker.left, 0.5) {
			if toFloat(m.agent.stalled) >= patience || mul(mul(walker.left, walker.left), packing) <= s.settled[m.agent.goal] {
				m.arrive()
			}
		}
		if other.role == holding && other.to.sub(goal).length() < c.clearance {
			m.arrive()
		}
	}
}

func (m *member) arrive() {
	m.agent.order(Arrived, m.agent.goal)
	m.arrived = true
}

// finish gives a body's move to its member.
func (b *body) finish(dt float64) {
	m := b.member
	moved := b.to.sub(m.at)
	if least := mul(mul(m.radius, stillness), dt); b.role == standing && moved.dot(moved) < mul(least, least) {
		m.velocity = vec{}
		return
	}
	m.at, m.velocity = b.to, moved.times(1/dt)
	if b.role != walking || m.agent.status != Moving {
		return
	}
	b.countDelay(dt)
	if m.agent.plan.beyond.Sign() == 0 {
		if left := toVec(m.agent.plan.waypoint).sub(m.at).length(); left < 0x1p-10 || left < m.radius && toFloat(m.agent.stalled) >= patience {
			m.arrive()
		}
	}
}

// countDelay runs a walker's clocks forward while it makes little headway, and back otherwise.
func (b *body) countDelay(dt float64) {
	m, change := b.member, -dt
	if m.velocity.dot(b.heading) < mul(m.speed, headway) {
		change = dt
	}
	m.agent.stalled = toFixed(clamp(toFloat(m.agent.stalled)+change, 0, 2*patience))
	jammed := toFloat(m.agent.jammed)
	switch {
	case b.squeezes:
		jammed = clamp(jammed+dt, -farthest, 0)
	case jammed >= jamSeconds && m.speed > 0:
		jammed = -clamp(mul(m.radius, squeezeRadii)/m.speed, 0, 10*jamSeconds)
	case b.queued:
		jammed = clamp(jammed-dt, 0, jamSeconds)
	default:
		jammed = clamp(jammed+change, 0, jamSeconds)
	}
	m.agent.jammed = toFixed(jammed)
}
