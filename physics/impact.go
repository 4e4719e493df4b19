package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// An impact is solved at the moment within a sub-step when its gap closes. The bodies'
// travel is then shifted so that moving for the whole sub-step at the new velocity ends
// where the bent path does. Its impulse is not kept, so it causes no rebound later.

// maxImpacts is how many a group has in a sub-step, one after another. The last takes
// all that are left together, roughly. So does the first, once they have taken impactBudget
// solves of a row in the step.
const (
	maxImpacts   = 32
	impactBudget = 4 * rowBudget
)

// A contact's arms hold while its bodies turn by up to this many radians.
const straightTurn = 0.25

// bounceSpeed returns the least at which a contact that bears no load bounces.
func (t *stepper) bounceSpeed(c *constraint, r *kernel.Record) float32 {
	gain := func(mover int32) float32 {
		traits := &t.env.Traits[mover]
		along := mul32(traits.GainX, r.NormalX) + mul32(traits.GainY, r.NormalY)
		return max(along, -along)
	}
	return min(max(mul32(max(gain(c.a), gain(c.b)), float32(bounceTicks*t.subSteps)), leastBounce), hitSpeed)
}

// closing returns a contact point's gap now, and how fast that is shrinking.
func (t *stepper) closing(c *constraint, r *kernel.Record, p *kernel.Spot) (gap, speed float32) {
	env := &t.env
	return p.Gap + speedAlong(&env.Travels[c.a], &env.Travels[c.b], r.NormalX, r.NormalY, p.ArmA, p.ArmB),
		-speedAlong(&env.Velocities[c.a], &env.Velocities[c.b], r.NormalX, r.NormalY, p.ArmA, p.ArmB)
}

// due returns how many seconds into the sub-step a contact has an impact, if it has one.
func (t *stepper) due(pair int32) (when float32, ok bool) {
	c, r := &t.constraints[pair], &t.env.Records[pair+1]
	when = t.env.H
	for _, p := range spots(r) {
		if p.Gap > kernel.Never/2 {
			continue
		}
		if gap, speed := t.closing(c, r, p); speed > c.impactSpeed && gap-mul32(speed, t.env.H) < 2*kernel.Closed {
			when, ok = min(when, max(gap, 0)/speed), true
		}
	}
	return when, ok
}

func (t *stepper) strikeAll() {
	if len(t.groups) > 0 {
		t.each(len(t.groups), groupsPerPart, func(t *stepper, work *part) {
			for i := work.from; i < work.to; i++ {
				if g := &t.groups[i]; g.struck {
					t.strikeGroup(g, work.worker)
				}
			}
		})
	}
	// In a large island each bounce is solved by itself, and the kernels see to the rest.
	for i, pair := range t.impacts {
		t.prefetchImpacts(t.impacts[i:])
		when, ok := t.due(pair)
		if !ok {
			continue
		}
		c, w := &t.constraints[pair], t.workers[0]
		if c.restitution == 0 {
			t.noteHit(pair, when)
			continue
		}
		bodies := [2]int32{c.b, c.a}
		alone := group{contacts: t.impacts[i : i+1], bodies: bodies[:]}
		if c.firm {
			alone.bodies = bodies[:1]
		}
		sweeps := 1
		if t.env.Records[pair+1].Second.Gap < kernel.Never/2 {
			sweeps = 3
		}
		t.strike(&alone, when, when, sweeps, w)
	}
}

// prefetchImpacts readies what some of the next few pairs need.
func (t *stepper) prefetchImpacts(pairs []int32) {
	const near, far = 2, 4
	if len(pairs) <= far {
		return
	}
	kernel.Prefetch(&t.constraints[pairs[far]])
	kernel.Prefetch(&t.env.Records[pairs[far]+1])
	if c := &t.constraints[pairs[near]]; c.restitution > 0 {
		for _, i := range [...]int32{c.a, c.b} {
			kernel.Prefetch(&t.starts[i])
			kernel.Prefetch((*[2]kink)(t.kinks[i][:]))
		}
	}
}

func (t *stepper) strikeGroup(g *group, w *worker) {
	now := float32(0)
	for n, most := 1, min(maxImpacts, 2+4*maxGroup/len(g.contacts)); n <= most; n++ {
		next, any := t.env.H, false
		for _, pair := range g.contacts {
			if when, ok := t.due(pair); ok {
				next, any = min(next, when), true
			}
		}
		if !any {
			return
		}
		now, w.rows.solved = max(now, next), 0
		if n == most || g.solved > impactBudget {
			t.strike(g, now, t.env.H, minSweeps, w)
			return
		}
		t.strike(g, now, now, 0, w)
		g.solved += w.rows.solved
	}
}

// noteHit returns which of a contact's points are closed by some time, and how fast each
// is closing. It keeps the first meeting in the step that is fast enough to report.
func (t *stepper) noteHit(pair int32, by float32) (shut [2]bool, speeds [2]float32) {
	c := &t.constraints[pair]
	r, first := &t.env.Records[pair+1], c.hitSpeed == 0
	for i, p := range spots(r) {
		gap, speed := t.closing(c, r, p)
		shut[i], speeds[i] = gap-mul32(speed, by) < 3*kernel.Closed, speed
		if first && shut[i] && speeds[i] > max(c.hitSpeed, hitSpeed) {
			c.hitSpeed, c.hitPoint, c.touching = speeds[i], uint8(i), true
		}
	}
	return shut, speeds
}

// strike solves an impact at some moment, among the points that are closed by another.
//
// A bouncy contact that is not closing yet is left out, and has its own impact next. That
// is how a blow passes along a row of balls to the last.
func (t *stepper) strike(g *group, now, by float32, sweeps int, w *worker) {
	s, fastest, ratio, contacts := &w.rows, float32(0), float32(1), 0
	s.rows = s.rows[:0]
	for _, joint := range g.joints {
		t.addJointRows(s, &t.joined[joint], nil)
	}
	held := len(g.joints) > 0
	for _, pair := range g.contacts {
		c, record := &t.constraints[pair], &t.env.Records[pair+1]
		shut, speeds := t.noteHit(pair, by)
		if !shut[0] && !shut[1] {
			continue
		}
		least, loaded := c.impactSpeed, record.Impulses[0]+record.Impulses[1] > 0
		if c.restitution > 0 && by == now && !(shut[0] && speeds[0] > least || shut[1] && speeds[1] > least) {
			held = held || loaded
			continue
		}
		ends, first := t.couple(c.a, c.b), len(s.rows)
		for i, p := range spots(record) {
			if shut[i] {
				if r := s.add(&ends, record.NormalX, record.NormalY, p.ArmA, p.ArmB); speeds[i] > least {
					r.restitution, fastest, c.touching = c.restitution, max(fastest, speeds[i]), true
					if !c.firm {
						ratio = max(ratio, ends.shareA/ends.shareB, ends.shareB/ends.shareA)
					}
				}
			}
		}
		if record.Friction > 0 {
			s.addFriction(first, record.TangentArmA, record.TangentArmB, record.Friction, record.Belt)
		}
		contacts, held = contacts+1, held || loaded
	}
	if sweeps == 0 {
		// To stop a heavy body takes sweeps in proportion to the root of its mass.
		sweeps = int(min(geom.Mul(float64(s.budget()), math.Sqrt(float64(ratio))), maxSweeps))
	}

	// A sub-step's velocity is that of its middle. A body in free flight bounces with
	// the one that it has at the moment itself, which keeps its energy.
	lead := float32(0)
	if contacts == 1 && !held {
		lead = mul32(now, t.env.PerH) - 0.5
	}
	s.before = s.before[:0]
	for _, i := range g.bodies {
		s.before = append(s.before, t.env.Velocities[i])
		t.addGain(i, lead)
	}
	s.collide(sweeps, fastest)
	for n, i := range g.bodies {
		t.addGain(i, -lead)
		t.bend(i, &s.before[n], now)
	}
	for _, pair := range g.contacts {
		t.measure(&t.constraints[pair], &t.env.Records[pair+1])
	}
}

// addGain adds some of a sub-step's gain to a mover's velocity.
func (t *stepper) addGain(i int32, share float32) {
	v, traits := &t.env.Velocities[i], &t.env.Traits[i]
	v.X, v.Y = v.X+mul32(traits.GainX, share), v.Y+mul32(traits.GainY, share)
}

// bend puts a kink in the path of a mover whose velocity has changed some seconds into the
// sub-step. A change that is only noise is undone, so that a symmetric bounce is exactly so.
func (t *stepper) bend(i int32, before *kernel.Motion, seconds float32) {
	v, travel := &t.env.Velocities[i], &t.env.Travels[i]
	noise := mul32(float32(linear(v).Sub(linear(before)).Stride()), 8*precision)
	quiet := func(speed *float32, before, scale float32) {
		if change := *speed - before; mul32(change, change) < mul32(mul32(noise, noise), scale) {
			*speed = before
		}
	}
	quiet(&v.X, before.X, 1)
	quiet(&v.Y, before.Y, 1)
	quiet(&v.Turn, before.Turn, t.env.Traits[i].Lever)
	if *v != *before {
		t.limit(i, v)
		at := onward(*travel, *before, seconds)
		t.addKink(i, float64(t.subStep)+float64(seconds/t.env.H), at)
		*travel = onward(at, *v, -seconds)
	}
}

// limit brings a velocity within those that a mover may have.
func (t *stepper) limit(i int32, v *kernel.Motion) {
	limited, spin := limitSpeed(linear(v)), t.env.Traits[i].SpinLimit
	v.X, v.Y, v.Turn = float32(limited.X), float32(limited.Y), min(max(v.Turn, -spin), spin)
}

// measure works a contact's gaps out again after an impact. If that has set its bodies
// turning too fast for a point that is far off, the point is left to confining.
func (t *stepper) measure(c *constraint, r *kernel.Record) {
	spin, left := t.env.Velocities[c.b].Turn-t.env.Velocities[c.a].Turn, mul32(float32(t.subSteps-t.subStep), t.env.H)
	batch, l := t.contactLane(c)
	for i, spot := range spots(r) {
		p := &batch.Points[i]
		if p.Gap[l], _ = t.closing(c, r, spot); p.Gap[l] > foresee && c.edges != 0 && mul32(max(spin, -spin), left) > straightTurn {
			spot.Gap, p.Start[l], p.Gap[l] = kernel.Never, kernel.Never, kernel.Never
			t.starts[c.b].unguarded = t.starts[c.b].unguarded || c.firm
		}
	}
}
