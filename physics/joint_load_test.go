package physics

import (
	"math"
	"testing"

	"github.com/isotick/isotick/ecs"
)

func TestACarDrivesOnSprungWheels(t *testing.T) {
	s := newScene(t, sleepy)
	s.tiles(-5, 60, 1, true)
	chassis := s.add(at(0, 1), dense(brick(3, 0.5), 10))
	var wheels, joints []ecs.Entity
	for _, x := range []float64{-1, 1} {
		wheel := s.add(at(x, 0.4), surfaced(ball(0.4), 1.5, 0))
		wheels, joints = append(wheels, wheel), append(joints, s.join(JointDef{
			Kind: Wheel, A: chassis, B: wheel, Anchor: xy(x, 0.4), Axis: xy(0, 1), Spring: Spring{Hertz: num(6), DampingRatio: one}, Limit: limited(-0.3, 0.3),
		}))
	}
	s.run(300)
	// A spring's frequency is that of the two bodies against each other.
	wheelMass, chassisMass := math.Pi*0.16, 1/(1/15.0+1/(15*9.25/12))
	stiffness := (2 * math.Pi * 6) * (2 * math.Pi * 6) / (1/wheelMass + 1/chassisMass)
	s.near("the chassis's height", s.read(chassis).y, 1-75/stiffness, 0.003)
	force, _, err := s.JointForce(joints[0])
	s.must(err)
	s.near("the load on a wheel", force.Y.Float64(), -75, 0.5)

	s.must(s.SetMotor(joints[0], Motor{Speed: num(-10), MaxForce: num(20)}))
	s.run(300)
	s.near("the speed", s.read(chassis).vx, 4, 0.02)
	s.near("the idle wheel's spin", s.read(wheels[1]).spin, -10, 0.05)
	s.near("its place under the chassis", s.ahead(wheels[1], chassis), 1, 0.002)
}

func TestAMouseJointDragsAPointWithinItsForce(t *testing.T) {
	s := newScene(t, sleepy)
	box := s.add(BodyDef{SpinDamping: num(5)}, dense(brick(1, 1), 2))
	joint := s.join(JointDef{Kind: Mouse, B: box, Anchor: xy(0.5, 0.5)})
	s.must(s.SetTarget(joint, xy(5, 3), zero))
	s.run(1200)
	s.near("the corner's distance from the target", s.Bodies.Get(box).toWorld(xy(0.5, 0.5)).Distance(xy(5, 3)).Float64(), 0, 0.02)
	s.near("the angle at which it hangs", math.Abs(math.Remainder(s.read(box).angle, 2*math.Pi)), math.Pi/4, 0.01)
	if a, _ := s.Joints.Get(joint).Bodies(); !a.IsZero() || s.awake(box) {
		t.Errorf("body A is %v, and B is awake: %v", a, s.awake(box))
	}
	s.must(s.SetMotor(joint, Motor{MaxForce: num(30)}))
	s.must(s.SetTarget(joint, xy(5, 300), zero))
	s.run(60)
	s.near("the speed from 30 N against 20", s.read(box).vy, 5, 0.01)
}

func TestAServoHoldsAPoseThatMovesWithItsBase(t *testing.T) {
	s := newScene(t, Config{})
	base, box := s.add(BodyDef{Motion: Kinematic}), s.add(at(1, 0), dense(brick(1, 1), 6)) // its inertia is 1
	joint := s.join(JointDef{Kind: Servo, A: base, B: box, Anchor: xy(1, 0), Motor: Motor{MaxForce: num(600)}, MaxTorque: num(50)})
	s.must(s.SetTarget(joint, xy(3, 0), num(2)))
	s.run(3)
	s.near("the speed", s.read(box).vx, 5, 1e-3)
	s.near("the spin", s.read(box).spin, 2.5, 1e-3)
	s.run(120)
	s.must(s.Place(base, xy(0, 1), num(math.Pi/2)))
	s.run(180)
	r := s.read(box)
	s.near("the distance from the target", math.Hypot(r.x, r.y-4), 0, 1e-3)
	s.near("the angle", r.angle, 2+math.Pi/2, 1e-3)
}

func TestAJointReportsTheLoadThatItCarries(t *testing.T) {
	for name, c := range map[string]struct {
		def    JointDef
		torque float64
	}{
		"weld":         {JointDef{Kind: Weld}, 40},
		"braked hinge": {JointDef{Motor: Motor{MaxForce: num(99)}}, 40},
		"hinge":        {JointDef{Anchor: xy(2, 1)}, 0},
		"stop":         {JointDef{Limit: limited(0, 1)}, 40},
		"slider":       {JointDef{Kind: Prismatic, Axis: xy(1, 1), Limit: limited(0, 1)}, 40},
		"rod":          {JointDef{Kind: Distance, Anchor: xy(2, 3), AnchorB: xy(2, 0)}, 0},
		"wheel":        {JointDef{Kind: Wheel, Axis: xy(1, 0), Motor: Motor{MaxForce: num(99)}}, 40},
		"mouse":        {JointDef{Kind: Mouse, Anchor: xy(2, 0)}, 0},
		"servo":        {JointDef{Kind: Servo, Spring: Spring{Hertz: num(30), DampingRatio: one}}, 40},
	} {
		s, _, joint := hang(t, sleepy, c.def)
		s.run(200)
		force, torque, err := s.JointForce(joint)
		s.must(err)
		s.near(name+": the force's difference from the weight", force.Distance(xy(0, 20)).Float64(), 0, 0.2)
		s.near(name+": the torque", torque.Float64(), c.torque, 0.4)
	}
}

func TestAJointBreaksOnlyBeyondItsStrength(t *testing.T) {
	for _, c := range []struct {
		force, torque float64
		breaks        bool
	}{{45, 90, false}, {15, 0, true}, {0, 35, true}} {
		s, box, joint := hang(t, sleepy, JointDef{Kind: Weld, BreakForce: num(c.force), BreakTorque: num(c.torque)})
		var breaks []Break
		for range 60 {
			s.run(1)
			breaks = append(breaks, s.Broke.All()...)
		}
		if fell := s.read(box).y < -4; fell != c.breaks || s.sim.World.Alive(joint) == c.breaks || len(breaks) == 1 != c.breaks {
			t.Fatalf("%+v: the box is at %+v after %v", c, s.read(box), breaks)
		}
		if c.breaks && (breaks[0].Joint != joint || breaks[0].B != box || breaks[0].Force.Y.Float64() < c.force || breaks[0].Torque.Float64() < c.torque) {
			t.Errorf("%+v: the event is %+v", c, breaks[0])
		}
	}
}
