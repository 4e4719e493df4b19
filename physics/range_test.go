package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A form is a kind of body whose measures have closed forms. They are given for
// one of size 1, about its centre of mass.
type form struct {
	name   string
	shapes func(size float64) []Shape
	// The sizes at which its edges, radii and reach are just within range.
	least, greatest float64
	area, spread    float64 // spread is inertia per mass
	// The nose is its point farthest along +X when it is turned by tilt.
	tilt, noseX, noseY float64
}

func regular(corners int, radius float64) Shape {
	var points []fixed.Vec2
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		points = append(points, xy(radius*cos, radius*sin))
	}
	return Polygon(points...)
}

func forms() []form {
	const tilt = 0.25
	sin, cos := math.Sincos(tilt)
	polygon := func(name string, n int) form {
		step := 2 * math.Pi / float64(n)
		return form{name, func(size float64) []Shape { return []Shape{regular(n, size)} },
			0.00501 / math.Sin(step/2), 499, float64(n) / 2 * math.Sin(step), (2 + math.Cos(step)) / 6, tilt, cos, sin}
	}
	const capsuleArea = 4 + math.Pi // a 2 by 2 square, and a disc of radius 1 in two halves
	return []form{
		{"circle", func(size float64) []Shape { return []Shape{ball(size)} }, 0.005, 499, math.Pi, 0.5, 0, 1, 0},
		{"capsule", func(size float64) []Shape { return []Shape{Capsule(xy(-size, 0), xy(size, 0), num(size))} },
			0.005, 249, capsuleArea, (8.0/3 + 1.5*math.Pi + 8.0/3) / capsuleArea, tilt, cos + 1, sin},
		{"box", func(size float64) []Shape { return []Shape{brick(2*size, 2*size)} }, 0.005, 353, 4, 2.0 / 3, -tilt, cos + sin, cos - sin},
		{"plank", func(size float64) []Shape { return []Shape{brick(2*size, size/5)} }, 0.05, 497, 0.4, 4.04 / 12, -tilt, cos + sin/10, cos/10 - sin},
		polygon("triangle", 3), polygon("octagon", 8),
		// Segments and chains have no mass, so only a body with more shapes can be one.
		{"dumbbell", func(size float64) []Shape {
			a, b := xy(-2*size, 0), xy(2*size, 0)
			return []Shape{Circle(a, num(size)), Segment(a, b), Circle(b, num(size))}
		}, 0.005, 166, 2 * math.Pi, 4.5, tilt, 2*cos + 1, 2 * sin},
	}
}

// A specimen is a form at some size and mass.
type specimen struct {
	form
	size, mass float64
}

// specimens returns each form at the ends of the ranges of size and mass, and
// between them.
func specimens() (all []specimen) {
	for _, f := range forms() {
		for _, size := range []float64{f.least, 0.1, 1, 30, f.greatest} {
			area := f.area * size * size
			for _, mass := range []float64{1e-4, 0.01, 1, 1e4, 1e9} {
				// Densities are rounded inward, and the mass is what follows.
				density := math.Floor(min(mass/area*0.999, maxMass) * (1 << 32))
				if mass < 1 {
					density = math.Ceil(mass / area * 1.001 * (1 << 32))
				}
				all = append(all, specimen{f, size, density / (1 << 32) * area})
			}
		}
	}
	return all
}

func (p specimen) String() string {
	return fmt.Sprintf("%s of %.3g m and %.3g kg", p.name, p.size, p.mass)
}

func (p specimen) gyration() float64 { return p.size * math.Sqrt(p.spread) }

// give returns the speed that the nose gains per unit of impulse along X.
func (p specimen) give() float64 { return (1 + p.noseY*p.noseY/p.spread) / p.mass }

// far is where the tests take place, since precision must not depend on that.
const far = 9e5

// aim adds a bouncy, slippery specimen with its nose at (far, far), pointing along
// +X or −X and moving that way.
func (s *scene) aim(p specimen, way, speed float64) ecs.Entity {
	shapes := p.shapes(p.size)
	for i := range shapes {
		shapes[i] = surfaced(dense(shapes[i], p.mass/(p.area*p.size*p.size)), 0, 1)
	}
	def := thrown(far-way*p.noseX*p.size, far-way*p.noseY*p.size, way*speed, 0)
	def.Angle = num(p.tilt + (1-way)*math.Pi/2)
	return s.add(def, shapes...)
}

// gained checks a body's change of velocity, along X, and its spin. Each may be off
// by 1% and some speed.
func (s *scene) gained(p specimen, e ecs.Entity, from, change, spin, allowed float64) {
	s.t.Helper()
	r := s.read(e)
	s.near(fmt.Sprint(p, ": the change of velocity"), r.vx-from, change, math.Abs(change)/100+allowed)
	s.near(fmt.Sprint(p, ": the velocity across"), r.vy, 0, math.Abs(change)/100+allowed)
	s.near(fmt.Sprint(p, ": the spin"), r.spin, spin, math.Abs(spin)/100+allowed/p.gyration())
}

func TestAnImpulseGivesTheRightVelocityAndSpinAtEverySizeAndMass(t *testing.T) {
	s := newScene(t, weightless)
	for _, p := range specimens() {
		for _, speed := range []float64{0.001, 0.1} {
			for _, lever := range []float64{0, p.size} {
				e := s.aim(p, 1, 0)
				b := s.Bodies.Get(e)
				s.must(b.ApplyImpulse(xy(p.mass*speed, 0), b.Center().Sub(xy(0, lever))))
				s.run(2)
				s.gained(p, e, 0, speed, speed*lever/(p.gyration()*p.gyration()), 0)
				s.sim.World.Destroy(e)
			}
		}
	}
}

// atOnce has ticks so short that a collision is over before anything has turned,
// as the closed forms assume.
func atOnce(t *testing.T) *scene {
	return newTimedScene(t, weightless, func(fixed.Num) fixed.Num { return num(1e-4) })
}

// floor is the error in a speed that is allowed beside the 1%, in m/s.
const floor = 1e-5

func TestABodyBouncesOffEveryKindOfWallAtEverySizeAndMass(t *testing.T) {
	const speed = 1.05
	s := atOnce(t)
	low, high := xy(0, -600), xy(0, 600)
	for _, wall := range []Shape{Segment(low, high), Chain(low, high)[0], brick(2, 1200).Moved(xy(1, 0), zero), Capsule(xy(1, -600), xy(1, 600), one), Circle(xy(5000, 0), num(5000))} {
		w := s.add(fixedAt(far, far), wall)
		for _, p := range specimens() {
			impulse := -2 * speed / p.give()
			if spin := -impulse / p.mass * p.noseY / p.spread / p.size; math.Abs(spin) < maxSpin {
				e := s.aim(p, 1, speed)
				s.run(1)
				s.gained(p, e, speed, impulse/p.mass, spin, floor)
				s.sim.World.Destroy(e)
			}
		}
		s.sim.World.Destroy(w)
	}
}

// Each specimen strikes discs, capsules and boxes of every size and mass. Nose first,
// that is off the centres of all but the discs.
func TestBodiesOfEverySizeAndMassCollideAsTheyShould(t *testing.T) {
	const speed = 1.05
	s, all, count := atOnce(t), specimens(), 0
	var targets []specimen
	for _, q := range all {
		if q.name == "box" { // struck on a face, halfway from its middle to a corner
			q.tilt, q.noseX, q.noseY = 0, 1, 0.5
		}
		if q.name == "circle" || q.name == "capsule" || q.name == "box" {
			targets = append(targets, q)
		}
	}
	for i, p := range all {
		for j, q := range targets {
			impulse := 2 * speed / (p.give() + q.give())
			spinP, spinQ := impulse/p.mass*p.noseY/p.spread/p.size, impulse/q.mass*q.noseY/q.spread/q.size
			if max(math.Abs(spinP), math.Abs(spinQ)) > maxSpin || testing.Short() && (i+j)%16 != 0 {
				continue
			}
			a, b := s.aim(p, 1, speed), s.aim(q, -1, 0)
			s.run(1)
			s.gained(p, a, speed, -impulse/p.mass, spinP, floor)
			if s.gained(q, b, 0, impulse/q.mass, spinQ, floor); t.Failed() {
				t.Fatal("that was when a ", p, " struck a ", q)
			}
			s.sim.World.Destroy(a)
			s.sim.World.Destroy(b)
			count++
		}
	}
	if count < 500 {
		t.Errorf("only %d collisions", count)
	}
}
