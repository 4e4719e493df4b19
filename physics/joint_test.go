package physics

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// hang joins a unit box of 2 kg, two metres right of the origin, to the world.
func hang(t *testing.T, config Config, def JointDef) (s *scene, box, joint ecs.Entity) {
	s = newScene(t, config)
	def.A, def.B = s.add(fixedAt(0, 0)), s.add(at(2, 0), dense(brick(1, 1), 2))
	return s, def.B, s.join(def)
}

func limited(low, high float64) Limit { return Limit{Low: num(low), High: num(high)} }

func TestJointsComeToRestWhereTheyShould(t *testing.T) {
	spring := Spring{Hertz: one, DampingRatio: one}
	sag := 10 / (4 * math.Pi * math.Pi) // g/ω²
	for name, c := range map[string]struct {
		def         JointDef
		x, y, angle float64
	}{
		"hinge at its limit":     {JointDef{Limit: limited(-0.5, 1)}, 2 * math.Cos(0.5), -2 * math.Sin(0.5), -0.5},
		"hinge driven up":        {JointDef{Limit: limited(-1, 0.5), Motor: Motor{one, num(50)}}, 2 * math.Cos(0.5), 2 * math.Sin(0.5), 0.5},
		"hinge held by friction": {JointDef{Motor: Motor{MaxForce: num(60)}}, 2, 0, 0},
		"hinge too weak":         {JointDef{Limit: limited(-0.5, 1), Motor: Motor{one, num(30)}}, 2 * math.Cos(0.5), -2 * math.Sin(0.5), -0.5},
		"hinge on a spring":      {JointDef{Anchor: xy(2, 0), Spring: Spring{one, one, num(4)}}, 2, 0, 4},
		"slider at its limit":    {JointDef{Kind: Prismatic, Anchor: xy(2, 0), Axis: xy(3, 4), Limit: limited(-1, 1)}, 1.4, -0.8, 0},
		"slider driven up":       {JointDef{Kind: Prismatic, Axis: xy(0, 1), Limit: limited(-1, 1), Motor: Motor{one, num(22)}}, 2, 1, 0},
		"slider on a spring":     {JointDef{Kind: Prismatic, Anchor: xy(2, 0), Axis: xy(0, 1), Spring: spring}, 2, -sag, 0},
		"rod":                    {JointDef{Kind: Distance, Anchor: xy(2, 3), AnchorB: xy(2, 0)}, 2, 0, 0},
		"rope":                   {JointDef{Kind: Distance, Anchor: xy(2, 3), AnchorB: xy(2, 0), Limit: limited(0, 4)}, 2, -1, 0},
		"winch":                  {JointDef{Kind: Distance, Anchor: xy(2, 3), AnchorB: xy(2, 0), Limit: limited(1, 4), Motor: Motor{num(-1), num(30)}}, 2, 2, 0},
		"spring":                 {JointDef{Kind: Distance, Anchor: xy(2, 3), AnchorB: xy(2, 0), Spring: spring}, 2, -sag, 0},
		"weld":                   {JointDef{Kind: Weld, Anchor: xy(1.5, 0)}, 2, 0, 0},
		"soft weld":              {JointDef{Kind: Weld, Anchor: xy(2, 0), Spring: Spring{one, one, one}}, 2, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s, box, _ := hang(t, earth, c.def)
			s.run(200)
			s.near("x", s.read(box).x, c.x, 0.01)
			s.near("y", s.read(box).y, c.y, 0.01)
			s.near("the angle", s.read(box).angle, c.angle, 0.01)
		})
	}
}

func TestAMotorWakesItsBodyAndGivesItsTorque(t *testing.T) {
	s, box, joint := hang(t, sleepy, JointDef{Anchor: xy(2, 0)})
	if s.run(60); s.awake(box) {
		t.Fatal("it never slept")
	}
	s.must(s.SetMotor(joint, Motor{Speed: num(5), MaxForce: one}))
	s.run(60)
	s.near("the spin while it gathers speed", s.read(box).spin, 3, 1e-3) // the inertia is 1/3
	s.run(60)
	s.near("the spin at last", s.read(box).spin, 5, 1e-3)
}

func TestJoinedBodiesKeepTheirMomentum(t *testing.T) {
	for _, kind := range []JointKind{Revolute, Prismatic, Distance, Weld} {
		s := newScene(t, weightless)
		a, b := s.add(thrown(0, 0, 1, 4), brick(1, 1)), s.add(at(0.5, 0), dense(brick(1, 1), 3)) // overlapping, but joined
		s.join(JointDef{Kind: kind, A: a, B: b, Anchor: xy(0.25, 0), AnchorB: xy(0.75, 0.25), Axis: xy(1, 0)})
		s.run(60)
		p, q := s.read(a), s.read(b)
		s.near("momentum along x", p.vx+3*q.vx, 1, 1e-4)
		s.near("momentum along y", p.vy+3*q.vy, 4, 1e-4)
		s.near("angular momentum", p.x*p.vy-p.y*p.vx+p.spin/6+3*(q.x*q.vy-q.y*q.vx+q.spin/6), 0, 0.02)
		s.near("contacts", float64(s.touches()), 0, 0)
	}
}

func TestLosingAJointWakesTheBody(t *testing.T) {
	for _, destroyAnchor := range []bool{false, true} {
		s, box, joint := hang(t, sleepy, JointDef{Kind: Weld, Anchor: xy(2, 0)})
		s.run(60)
		if doomed, _ := s.Joints.Get(joint).Bodies(); destroyAnchor {
			s.sim.World.Destroy(doomed)
		} else {
			s.sim.World.Destroy(joint)
		}
		s.run(60)
		if s.near("the speed", s.read(box).vy, -10, 1e-3); s.sim.World.Alive(joint) {
			t.Error("the joint outlived its body")
		}
	}
}

func TestNewShapesMayNotLeaveAJointOutOfRange(t *testing.T) {
	for want, c := range map[string]struct {
		def   JointDef
		shape Shape
	}{
		"anchor":  {JointDef{Anchor: xy(300, 0)}, ball(0.006)},
		"speed":   {JointDef{Motor: Motor{num(100), one}}, ball(10)},
		"low end": {JointDef{Kind: Prismatic, Axis: xy(1, 0), Limit: limited(-300, 0)}, ball(0.006)},
	} {
		s := newScene(t, earth)
		c.def.A, c.def.B = s.add(at(0, 0), brick(2, 2)), s.add(fixedAt(0, 0))
		s.join(c.def)
		before := s.sim.Hash()
		if err := s.SetShapes(c.def.A, c.shape); err == nil || !strings.Contains(err.Error(), "joint 2:1") || !strings.Contains(err.Error(), want) || s.sim.Hash() != before {
			t.Errorf("got %v, want an error about the joint's %s, and no change", err, want)
		}
		s.must(s.SetShapes(c.def.A, brick(1, 1)))
		s.must(s.SetShapes(c.def.B, c.shape))
	}
}

// everySlider calls a test for a disc A of each size on a slider without a limit,
// and for each kind of partner, with the end of its range.
func everySlider(t *testing.T, test func(s *scene, a, b ecs.Entity, end float64)) {
	for _, radius := range []float64{0.006, 0.1, 3, 400} {
		for name, partner := range map[string]BodyDef{"static": {Motion: Static}, "dynamic": {}, "upright": {Upright: true}} {
			t.Run(fmt.Sprint(radius, name), func(t *testing.T) {
				s := newScene(t, weightless)
				a, b := s.add(at(0, 0), ball(radius)), s.add(partner, ball(radius))
				s.join(JointDef{Kind: Prismatic, A: a, B: b, Axis: xy(3, 4)})
				test(s, a, b, min(1000*radius/math.Sqrt2, 10_000))
			})
		}
	}
}

func (s *scene) apart(a, b ecs.Entity) float64 {
	return s.Bodies.Get(a).Center().Distance(s.Bodies.Get(b).Center()).Float64()
}

func TestASliderStopsAtTheEndOfItsRange(t *testing.T) {
	everySlider(t, func(s *scene, a, b ecs.Entity, end float64) {
		s.must(s.Place(a, xy(0.6*(end-4), 0.8*(end-4)), zero))
		s.must(s.Bodies.Get(a).SetVelocity(xy(6, 8), zero))
		s.run(60)
		s.near("the travel", s.apart(a, b), end, 0.01)
		s.near("the angle", s.read(a).angle, 0, 0.001)
	})
}

func TestASliderPlacedFarBeyondItsRangeIsDrawnBack(t *testing.T) {
	everySlider(t, func(s *scene, a, b ecs.Entity, _ float64) {
		s.must(s.Place(a, xy(6e5, 8e5), zero))
		s.run(60)
		s.near("the way back in a second", 1e6-s.apart(a, b), maxSpeed, 1)
	})
}

func TestAMotorMayNotOutrunTheSpinLimit(t *testing.T) {
	s := newScene(t, weightless)
	wheel := s.add(at(0, 0), ball(10))
	def := JointDef{A: s.add(fixedAt(0, 0)), B: wheel, Motor: Motor{num(41), num(2e9)}}
	_, errNew := s.NewJoint(def)
	fast := def.Motor
	def.Motor.Speed = num(40)
	for _, err := range []error{errNew, s.SetMotor(s.join(def), fast)} {
		if err == nil || !strings.Contains(err.Error(), "speed is 41; keep it from -40 to 40") {
			t.Errorf("got %v, want an error about the speed", err)
		}
	}
	s.run(60)
	s.near("the angle", s.read(wheel).angle, 40, 1e-3)
}

// Each pass adds to both impulses, which would overflow in the end.
func TestAMotorThatFightsAWeldStaysInRange(t *testing.T) {
	s := newScene(t, weightless)
	def := JointDef{A: s.add(fixedAt(0, 0)), B: s.add(at(0, 0), dense(ball(100), 1e-8)), Motor: Motor{num(4), num(2e9)}}
	motor := s.join(def)
	s.join(JointDef{Kind: Weld, A: def.A, B: def.B})
	s.run(60)
	s.near("the motor's impulse", s.Joints.Get(motor).impulses.motor.Float64()/240, kernel.MaxJolt, 1)
	s.near("the spin", s.read(def.B).spin, 0, 4)
}

func TestAPendulumSwingsAlikeAtEverySizeAndMass(t *testing.T) {
	for _, p := range specimens() {
		// Gravity grows with the length, so that each has a period of 2 s.
		length := min(3*p.size, 50)
		gravity := math.Pi * math.Pi * (length + p.gyration()*p.gyration()/length)
		if p.name != "box" || gravity > maxGravity {
			continue
		}
		s := newScene(t, Config{Gravity: xy(0, -gravity), NoSleep: true})
		e := s.aim(p, 1, 0)
		start, aside := s.Bodies.Get(e).Center(), length/20
		s.join(JointDef{A: s.add(fixedAt(0, 0)), B: e, Anchor: start.Add(xy(aside, math.Sqrt(length*length-aside*aside)))})
		s.run(30)
		s.near(fmt.Sprint(p, ": the way in a quarter of a period"), s.Bodies.Get(e).Center().Sub(start).X.Float64(), aside, aside/100)
	}
}

func TestASpringKeepsItsPeriodAtAnyStretchAndSize(t *testing.T) {
	for _, c := range []struct {
		kind                 JointKind
		radius, hertz, reach float64
	}{{Prismatic, 1, 1, 0.1}, {Prismatic, 1, 1, 20}, {Distance, 1, 1, 20}, {Revolute, 1, 1, 6}, {Revolute, 0.01, 1, 1}, {Revolute, 400, 0.125, 1}} {
		s := newScene(t, weightless)
		e := s.add(at(0, 0), ball(c.radius))
		def := JointDef{Kind: c.kind, A: s.add(fixedAt(0, 0)), B: e, Axis: xy(1, 0), Spring: Spring{Hertz: num(c.hertz), Offset: num(c.reach)}}
		if c.kind == Distance {
			def.Anchor = xy(-1, 0)
		}
		s.join(def)
		s.run(int(15 / c.hertz))
		s.near(fmt.Sprint(c, ": the travel in a quarter of the period"), s.read(e).x+s.read(e).angle, c.reach, c.reach/25)
	}
}

func TestAMotorHasItsForceBetweenAnyMasses(t *testing.T) {
	for _, mass := range []float64{1e-3, 0.15, 0.4, 100} {
		s := newScene(t, weightless)
		heavy, light := s.add(at(0, 0), dense(brick(1, 1), 1e9)), s.add(at(0, 0), dense(brick(1, 1), mass))
		s.join(JointDef{Kind: Prismatic, A: heavy, B: light, Axis: xy(1, 0), Motor: Motor{num(100), num(6 * mass)}})
		s.run(10)
		s.near(fmt.Sprint("the speed of ", mass, " kg"), s.read(light).vx, 1, 0.001)
	}
}
