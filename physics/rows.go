package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/physics/internal/kernel"
)

// A rowSolver solves a few constraints until they agree, which one pass of the kernels
// does not. It speeds Gauss-Seidel up by Nesterov's momentum, with adaptive restarts.
type rowSolver struct {
	solved int // counts solves of a row
	rows   []row
	before []kernel.Motion // room for the velocities before an impact
}

// precision is the share of an impulse or a speed that rounding leaves uncertain.
const precision = 2e-6

// A coupling is two bodies, and how an impulse between them changes their velocities.
type coupling struct {
	a, b                           *kernel.Motion
	shareA, shareB, leverA, leverB float32
	mass                           float32 // in kg, which gives impulses a common measure
}

// A row constrains two bodies along one direction, in the units of the kernels.
type row struct {
	coupling
	x, y, armA, armB float32
	// Solving makes the impulse keep × impulse − inertia × (keep × speed + bias).
	inertia, keep, bias float32
	impulse, low, high  float32
	// A row of friction is bounded by the impulses of the span rows before it.
	friction    float32
	span        int
	restitution float32
	home        *float32 // where a kernel keeps the impulse

	change, onward float32 // from the last sweep, and from momentum
}

func (t *stepper) couple(a, b int32) coupling {
	traitsA, traitsB := &t.env.Traits[a], &t.env.Traits[b]
	c := coupling{a: &t.env.Velocities[a], b: &t.env.Velocities[b], mass: 1 / (traitsA.InverseMass + traitsB.InverseMass)}
	c.shareA, c.shareB = mul32(traitsA.InverseMass, c.mass), mul32(traitsB.InverseMass, c.mass)
	c.leverA, c.leverB = mul32(c.shareA, traitsA.Lever), mul32(c.shareB, traitsB.Lever)
	return c
}

// add returns a new rigid row that can only push. It is good until the next is added.
func (s *rowSolver) add(c *coupling, x, y, armA, armB float32) *row {
	s.rows = append(s.rows, row{})
	r := &s.rows[len(s.rows)-1]
	r.coupling, r.x, r.y, r.armA, r.armB, r.keep, r.high = *c, x, y, armA, armB, 1, kernel.MaxJolt
	if give := mul32(x, x) + mul32(y, y) + mul32(mul32(armA, c.leverA), armA) + mul32(mul32(armB, c.leverB), armB); give > 0 {
		r.inertia = 1 / give
	}
	return r
}

// addFriction follows the rows of a contact's points, which begin at some place.
func (s *rowSolver) addFriction(first int, armA, armB, friction, belt float32) *row {
	normal := &s.rows[first]
	r := s.add(&normal.coupling, normal.y, -normal.x, armA, armB)
	r.friction, r.span, r.bias = friction, len(s.rows)-1-first, -belt
	return r
}

// speedAlong returns how fast two bodies part along a direction.
func speedAlong(a, b *kernel.Motion, x, y, armA, armB float32) float32 {
	return mul32(b.X-a.X, x) + mul32(b.Y-a.Y, y) + (mul32(b.Turn, armB) - mul32(a.Turn, armA))
}

func (r *row) speed() float32 { return speedAlong(r.a, r.b, r.x, r.y, r.armA, r.armB) }

// apply leaves a body that cannot give way alone, since other workers may be reading it.
func (r *row) apply(impulse float32) {
	r.impulse += impulse
	x, y := mul32(r.x, impulse), mul32(r.y, impulse)
	if a := r.a; r.shareA != 0 {
		a.X, a.Y, a.Turn = a.X-mul32(x, r.shareA), a.Y-mul32(y, r.shareA), a.Turn-mul32(impulse, mul32(r.armA, r.leverA))
	}
	if b := r.b; r.shareB != 0 {
		b.X, b.Y, b.Turn = b.X+mul32(x, r.shareB), b.Y+mul32(y, r.shareB), b.Turn+mul32(impulse, mul32(r.armB, r.leverB))
	}
}

// sweep solves each row once. It returns the greatest change of a speed, and a number that
// is negative if the changes go against the way that the impulses have been going.
func (s *rowSolver) sweep() (greatest, agreement float32) {
	s.solved += len(s.rows)
	for i := range s.rows {
		r := &s.rows[i]
		if r.span > 0 {
			load := s.rows[i-1].impulse
			if r.span > 1 {
				load += s.rows[i-2].impulse
			}
			r.high = mul32(r.friction, max(load, 0))
			r.low = -r.high
		}
		wanted := mul32(r.keep, r.impulse) - mul32(r.inertia, mul32(r.keep, r.speed())+r.bias)
		if r.change = min(max(wanted, r.low), r.high) - r.impulse; r.change != 0 && r.inertia != 0 {
			r.apply(r.change)
			speed := r.change / r.inertia
			agreement += mul32(mul32(r.onward+r.change, speed), r.mass)
			greatest = max(greatest, speed, -speed)
		}
	}
	return greatest, agreement
}

// converge sweeps until no speed changes by more than a tolerance, but only so often.
func (s *rowSolver) converge(sweeps int, tolerance float32) {
	for i := range s.rows {
		s.rows[i].onward = 0
	}
	for n, run := 1, float32(0); ; n, run = n+1, run+1 {
		greatest, agreement := s.sweep()
		if greatest <= tolerance || n >= sweeps {
			return
		}
		if agreement < 0 {
			run = 0
		}
		momentum := run / (run + 3)
		for i := range s.rows {
			r := &s.rows[i]
			if r.onward = mul32(momentum, r.onward+r.change); r.onward != 0 {
				r.apply(r.onward)
			}
		}
	}
}

// collide solves an impact at some speed, by Poisson's law: once the rows have stopped
// closing, each gives back a share of the impulse that this took.
func (s *rowSolver) collide(sweeps int, speed float32) {
	tolerance, bounces := mul32(speed, precision), false
	s.converge(sweeps, tolerance)
	for i := range s.rows {
		if r := &s.rows[i]; r.restitution > 0 && r.impulse > 0 {
			r.apply(mul32(r.impulse, r.restitution))
			r.low, bounces = r.impulse, true
		}
	}
	if bounces {
		s.converge(sweeps, tolerance)
	}
}
