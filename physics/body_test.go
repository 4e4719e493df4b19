package physics

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/sim"
)

func TestMassAgreesWithSampling(t *testing.T) {
	shapes := []Shape{
		dense(Capsule(xy(-2, 1), xy(0, 2), num(0.5)), 3),
		Polygon(xy(1, 0), xy(1.5, 2), xy(3, 1), xy(2.5, -1)),
		dense(Circle(xy(-1, -1), num(0.8)), 0.5),
		dense(Polygon(xy(-1, -2.41), xy(1, -2.3), xy(0.5, -1)).Rounded(num(0.5)), 2),
	}
	var mass, x, y, moment float64
	const step = 0.04
	for i := range shapes {
		var h geom.Hull
		shapes[i].setHull(&h, fixed.Vec2{})
		for px := -3 + step/2; px < 3; px += step {
			for py := -3 + step/2; py < 3; py += step {
				if m := shapes[i].Density.Float64() * step * step; h.ToPoint(geom.Vec{X: px, Y: py}).Gap < 0 {
					mass, x, y, moment = mass+m, x+m*px, y+m*py, moment+m*(px*px+py*py)
				}
			}
		}
	}
	s := newScene(t, weightless)
	b := s.Bodies.Get(s.add(at(0, 0), shapes...))
	s.near("mass", b.Mass().Float64(), mass, mass/200)
	s.near("centre", b.Center().Distance(xy(x/mass, y/mass)).Float64(), 0, 0.01)
	s.near("gyration", b.gyration.Float64(), math.Sqrt(moment/mass-(x*x+y*y)/mass/mass), 0.01)
}

func TestForcesDampingAndLift(t *testing.T) {
	s := newScene(t, earth)
	floating := func(def BodyDef) ecs.Entity {
		def.Lift = one
		return s.add(def, dense(brick(1, 1), 2))
	}
	pushed, upright := floating(at(0, 0)), floating(BodyDef{Position: xy(0, 10), Upright: true})
	damped := floating(BodyDef{Position: xy(0, 20), Velocity: xy(1, 0), Spin: one, Damping: one, SpinDamping: num(2)})
	heavy := s.add(BodyDef{Position: xy(0, -10), Lift: num(-1)}, ball(1))
	for range 60 {
		for _, b := range []*Body{s.Bodies.Get(pushed), s.Bodies.Get(upright)} {
			s.must(b.ApplyForce(xy(4, 0), b.Center()))
			s.must(b.ApplyTorque(one))
		}
		s.run(1)
	}
	s.near("the pushed speed", s.read(pushed).vx, 2, 2e-5)
	s.near("the pushed spin", s.read(pushed).spin, 3, 3e-5)
	s.near("the upright angle", s.read(upright).angle, 0, 0)
	s.near("the damped speed", s.read(damped).vx, math.Exp(-1), 0.002)
	s.near("the damped spin", s.read(damped).spin, math.Exp(-2), 0.002)
	s.near("the heavy speed", s.read(heavy).vy, -20, 2e-4)
	s.run(1)
	s.near("the speed once the force ends", s.read(pushed).vx, 2, 2e-5)
}

func TestDampingBringsABodyToRestEitherWay(t *testing.T) {
	s := newScene(t, weightless)
	drifting := func(way float64) ecs.Entity {
		return s.add(BodyDef{Position: xy(5*way, 0), Velocity: xy(way, way), Spin: num(way), Damping: num(30), SpinDamping: num(30)}, ball(1))
	}
	a, b := drifting(1), drifting(-1)
	s.run(60)
	for _, e := range []ecs.Entity{a, b} {
		if body := s.Bodies.Get(e); body.Velocity() != (fixed.Vec2{}) || body.Spin() != zero {
			t.Errorf("body %v still moves: %+v", e, s.read(e))
		}
	}
	s.near("the sum of their places", s.read(a).x+s.read(b).x, 0, 1e-9)
}

func TestShapesComeBackAsTheyWereGivenAndLeaveNothingBehind(t *testing.T) {
	s := newScene(t, weightless)
	shapes := append(Chain(xy(0, 0), xy(1, 0), xy(2, 1)), regular(8, 1), debris(1), regular(5, 2), debris(2), brick(1, 2))
	shapes[2].Sensor, shapes[3].Filter = true, Filter{1, 2, 3}
	e, r := s.add(fixedAt(0, 0), shapes...), NewReader(s.sim.World.Reader())
	var got []Shape
	for _, shape := range r.Shapes(s.Bodies.Get(e)) {
		got = append(got, shape)
	}
	if !slices.Equal(got, shapes) {
		t.Errorf("got %v, want %v", got, shapes)
	}
	sizeAfter := func(changes int) int {
		for range changes {
			s.must(s.SetShapes(e, shapes...))
		}
		var snapshot ecs.Snapshot
		s.must(s.sim.Save(&snapshot))
		return snapshot.Size()
	}
	if first, later := sizeAfter(1), sizeAfter(10); later != first {
		t.Errorf("the snapshot grew from %d to %d bytes", first, later)
	}
}

func TestSpeedAndPositionStopAtTheirLimits(t *testing.T) {
	s := newScene(t, Config{Gravity: xy(600, -800)})
	e := s.add(at(0, 100-maxPosition), ball(1))
	s.run(60)
	s.near("speed", math.Hypot(s.read(e).vx, s.read(e).vy), maxSpeed, 1e-3)
	s.near("y", s.read(e).y, -maxPosition, 0)
}

func TestAKinematicPlatformCarriesABox(t *testing.T) {
	s := newScene(t, sleepy)
	platform, box := s.add(BodyDef{Motion: Kinematic}, brick(4, 1)), s.add(at(0, 1), brick(1, 1))
	if s.run(60); s.awake(box) {
		t.Fatal("the box is awake on a still platform")
	}
	s.must(s.Bodies.Get(platform).SetVelocity(xy(0.02, 0.01), zero)) // slow enough to sleep at
	s.run(300)
	s.near("the platform", s.read(platform).x, 0.1, 1e-6)
	s.near("the box's x", s.read(box).x, 0.1, 0.002)
	s.near("the box's y", s.read(box).y, 1.05, 0.002)
}

func TestMistakesAreRefusedClearly(t *testing.T) {
	s := newScene(t, earth)
	ground, box, dead := s.ground(), s.add(at(0, 1), brick(1, 1)), s.add(at(5, 1), ball(1))
	s.sim.World.Destroy(dead)
	body := func(def BodyDef, shapes ...Shape) error { _, err := s.NewBody(def, shapes...); return err }
	joint := func(def JointDef) error { _, err := s.NewJoint(def); return err }
	space := func(config Config) error { _, err := New(sim.New(1), config); return err }
	_, castErr := s.CastRay(xy(0, 0), xy(2e4, 0), Filter{})
	before := s.sim.Hash()
	for _, c := range []struct {
		err  error
		want string
	}{
		{body(at(0, 0)), "has no mass"},
		{body(at(0, 0), Shape{}), "shape 0: it is empty"},
		{body(at(0, 0), ball(1), Polygon(xy(0, 0), xy(1, 0))), "shape 1: a polygon needs 3 to 8"},
		{body(at(0, 0), Polygon(make([]fixed.Vec2, 9)...)), "3 to 8"},
		{body(at(0, 0), Polygon(xy(0, 0), xy(1, 0), xy(2, 0))), "not convex"},
		{body(at(0, 0), Polygon(xy(0, 0), xy(2, 0), xy(1, 0.2), xy(1, 2))), "not convex"},
		{body(at(0, 0), Polygon(xy(0, 0), xy(1, 0), xy(2, 0.001))), "thick"},
		{body(at(0, 0), brick(-1, -1)), "length of the edge"},
		{body(at(0, 0), ball(0.001)), "radius is 0.001; keep it from 0.005 to 5000"},
		{body(at(0, 0), ball(600)), "centre to its edge"},
		{body(fixedAt(0, 0), Segment(xy(-6000, 0), xy(6000, 0))), "length of the edge"},
		{body(fixedAt(0, 0), Segment(xy(2e9, 0), xy(-2e9, 0))), "a point is"},
		{body(fixedAt(0, 0), Chain(xy(0, 0))...), "at least 2 points"},
		{body(at(0, 0), Chain(xy(0, 0), xy(1, 0))...), "static or kinematic"},
		{body(at(0, 0), dense(ball(1), 1e-5)), "mass (area times density)"},
		{body(at(0, 0), dense(ball(400), 1e9), dense(ball(400), 1e9)), "mass (area times density)"},
		{body(at(0, 0), surfaced(ball(1), 3, 0)), "friction"},
		{body(at(2e6, 0), ball(1)), "position"},
		{body(thrown(0, 0, 300, 300), ball(1)), "speed"},
		{body(BodyDef{Spin: num(50)}, ball(10)), "spin is 50; keep it from -40 to 40"},
		{s.Bodies.Get(ground).SetVelocity(xy(1, 0), zero), "static"},
		{s.Bodies.Get(box).ApplyImpulse(xy(500, 0), xy(0, 1)), "speed"},
		{s.Bodies.Get(box).ApplyForce(xy(2e9, 0), xy(0, 1)), "per kilogram"},
		{s.Bodies.Get(box).ApplyTorque(num(2e9)), "angular acceleration"},
		{s.Place(dead, xy(0, 0), zero), "has no body"},
		{s.SetShapes(box), "has no mass"},
		{s.SetMotor(box, Motor{}), "has no joint"},
		{joint(JointDef{A: box, B: dead}), "has no body: it was destroyed"},
		{joint(JointDef{A: box, B: box}), "two bodies"},
		{joint(JointDef{A: box, B: ground, Kind: Prismatic}), "axis"},
		{joint(JointDef{A: box, B: ground, Kind: Distance}), "length"},
		{joint(JointDef{A: box, B: ground, Anchor: xy(900, 0)}), "anchor"},
		{joint(JointDef{A: box, B: ground, Anchor: xy(2e9, 0)}), "an anchor is"},
		{joint(JointDef{A: box, B: ground, Kind: Prismatic, Axis: xy(1, 0), Limit: limited(0, 409)}), "high end is 409; keep it from 0 to 408.2"},
		{joint(JointDef{A: box, B: ground, Kind: Prismatic, Axis: xy(1, 0), Spring: Spring{Offset: num(-409)}}), "offset"},
		{joint(JointDef{A: box, B: ground, Limit: Limit{Low: one}}), "high end"},
		{space(Config{SubSteps: 9}), "sub-steps"},
		{castErr, "length of a cast"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) || !strings.HasPrefix(c.err.Error(), "physics: ") {
			t.Errorf("got %v, want an error with %q", c.err, c.want)
		}
	}
	if s.sim.Hash() != before {
		t.Error("a refusal changed the world")
	}
}

func TestABodyAtItsSpinLimitCanStillBePushed(t *testing.T) {
	s := newScene(t, weightless)
	for i := range 20 {
		b := s.Bodies.Get(s.add(at(float64(30*i), 0), ball(0.1), Segment(xy(0, 0), xy(4+float64(i)/3, 0))))
		s.must(b.ApplyTorque(b.mass.Mul(b.gyration).Mul(b.gyration).MulInt(10_000)))
		s.run(1)
		s.must(b.ApplyImpulse(xy(0.01, 0), b.Center()))
	}
}
