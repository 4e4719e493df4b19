package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A JointKind says what a joint leaves free. Its limit, motor and spring act on
// that freedom, in radians and N·m or in metres and N.
type JointKind uint8

// The kinds of joint.
const (
	// Revolute is a hinge. Its angle is 0 when it is made.
	Revolute JointKind = iota
	// Prismatic lets B slide along an axis of A. Its travel is 0 when it is made.
	// Without a limit, it stops at the ends of the range that one may have.
	Prismatic
	// Distance keeps two points as far apart as they are when it is made. A
	// limit, a motor or a spring frees that length.
	Distance
	// Weld leaves nothing free, though a spring lets it bend.
	Weld
	// Wheel lets B turn, and slide along an axis of A. Its limit and spring are the
	// suspension, and its motor turns the wheel.
	Wheel
	// Mouse draws a point of B toward a target in the world, as if it were dragged
	// there. It has no body A. See [Space.SetTarget].
	Mouse
	// Servo, which is also known as a motor joint, draws B toward a target position and
	// angle that move with A. See [Space.SetTarget].
	Servo
)

func (k JointKind) slides() bool    { return k == Prismatic || k == Wheel }
func (k JointKind) hasTarget() bool { return k == Mouse || k == Servo }

// A Limit keeps a joint's angle, travel or length within a range. The zero Limit
// is none.
type Limit struct{ Low, High fixed.Num }

// A Motor drives a joint toward a speed. With a speed of zero it is friction.
type Motor struct {
	Speed    fixed.Num
	MaxForce fixed.Num // zero turns it off
}

// A Spring draws a joint back to how it was made, plus Offset.
type Spring struct {
	Hertz        fixed.Num // zero turns it off
	DampingRatio fixed.Num // 1 is just enough to stop it overshooting
	Offset       fixed.Num
}

// A JointDef describes a new joint between two bodies as they lie now. Its points
// and its axis are in the world's coordinates.
type JointDef struct {
	Kind    JointKind
	A, B    ecs.Entity
	Anchor  fixed.Vec2 // where they are joined; for Distance, the point of A
	AnchorB fixed.Vec2 // for Distance, the point of B
	Axis    fixed.Vec2 // for Prismatic and Wheel
	Limit   Limit
	Motor   Motor
	Spring  Spring
	// Collide lets the two bodies still collide with each other.
	Collide bool
	// MaxTorque is the most that a Servo applies, as Motor.MaxForce is for it and for a
	// Mouse. For these two, zero means no limit.
	MaxTorque fixed.Num
	// The joint breaks when it carries more than BreakForce or BreakTorque, unless that
	// is zero. See [Space.Broke].
	BreakForce, BreakTorque fixed.Num
}

// A strength is the component of a joint that has any of these limits.
type strength struct{ maxTorque, breakForce, breakTorque fixed.Num }

// A Break is a joint that was destroyed because it carried too much.
type Break struct {
	Joint, A, B ecs.Entity
	Force       fixed.Vec2 // on B
	Torque      fixed.Num
}

// A Joint is the component that makes an entity a joint.
type Joint struct {
	a, b                   ecs.Entity // both the same for a Mouse, whose anchor A is in the world
	anchorA, anchorB, axis fixed.Vec2 // in their bodies' coordinates; the axis in A's
	angle, length          fixed.Num  // between the bodies when it was made
	limit                  Limit
	motor                  Motor
	spring                 Spring
	impulses               jointImpulses

	kind    JointKind
	collide bool
	_       [6]uint8 // in place of padding, which is slow to hash
}

// jointImpulses are what each part of a joint applied last, as the acceleration that
// it gives the two bodies' centres against each other.
type jointImpulses struct {
	locked                   [2]fixed.Num
	motor, spring, low, high fixed.Num
}

// NewJoint creates an entity with a joint. Destroy the entity to remove it.
func (s *Space) NewJoint(def JointDef) (ecs.Entity, error) {
	if def.Kind != Distance {
		def.AnchorB = def.Anchor
	}
	if def.Kind == Mouse {
		def.A = def.B
	}
	a, errA := s.body(def.A)
	b, errB := s.body(def.B)
	if err := refuse(errA, errB); err != nil {
		return ecs.Entity{}, err
	}
	limits := strength{def.MaxTorque, def.BreakForce, def.BreakTorque}
	if err := refuse(def.check(a, b), s.needsRevision2(def.Kind > Weld || limits != strength{}, "a wheel, mouse, servo or breakable joint")); err != nil {
		return ecs.Entity{}, err
	}
	joint := Joint{
		a: def.A, b: def.B, anchorA: a.toLocal(def.Anchor), anchorB: b.toLocal(def.AnchorB),
		axis:  fixed.NewRot(a.angle).WrappingInverse().WrappingApply(def.Axis.Normalize()),
		angle: b.angle.WrappingSub(a.angle), length: def.Anchor.Distance(def.AnchorB),
		limit: def.Limit, motor: def.Motor, spring: def.Spring, kind: def.Kind, collide: def.Collide,
	}
	if def.Kind == Mouse {
		joint.anchorA = def.Anchor
	}
	if err := refuse(joint.check(a, b)); err != nil {
		return ecs.Entity{}, err
	}
	s.wakeJoined(def.A, def.B)
	e := s.world.Spawn()
	if s.Joints.Add(e, joint); limits != (strength{}) {
		s.strengths.Add(e, limits)
	}
	return e, nil
}

func (def *JointDef) check(a, b *Body) error {
	switch {
	case def.Kind > Servo:
		return fmt.Errorf("joint kind %d is not Revolute, Prismatic, Distance, Weld, Wheel, Mouse or Servo", def.Kind)
	case def.A == def.B && def.Kind != Mouse:
		return fmt.Errorf("a joint needs two bodies, but A and B are both %v", def.A)
	case a.motion != Dynamic && b.motion != Dynamic:
		return errors.New("a joint needs a dynamic body on at least one side")
	case def.Kind.slides() && def.Axis == fixed.Vec2{}:
		return errors.New("a prismatic or wheel joint needs an axis")
	case def.Kind.hasTarget() && (def.Limit != Limit{} || def.Spring.Offset != zero):
		return errors.New("a mouse or servo joint has no limit and no offset; use SetTarget")
	case def.Kind != Servo && def.MaxTorque != zero:
		return errors.New("only a servo joint has a MaxTorque; a hinge's or a wheel's is Motor.MaxForce")
	case def.Kind == Weld && def.Limit != Limit{}:
		return errors.New("a weld has no limit; use a revolute joint")
	case def.Kind == Distance:
		if err := checkRange("a distance joint's length", def.Anchor.Distance(def.AnchorB), minSize, fixed.Int(maxExtent)); err != nil {
			return err
		}
	}
	return cmp.Or(checkPoint("an anchor", def.Anchor, 2*maxPosition), checkPoint("an anchor", def.AnchorB, 2*maxPosition),
		checkUpTo("a spring's frequency", def.Spring.Hertz, maxRate), checkUpTo("a spring's damping ratio", def.Spring.DampingRatio, maxRate),
		checkRange("the greatest torque", def.MaxTorque, zero, fixed.Highest()),
		checkRange("the force that breaks a joint", def.BreakForce, zero, fixed.Highest()),
		checkRange("the torque that breaks a joint", def.BreakTorque, zero, fixed.Highest()))
}

// check covers all of a joint that its bodies' shapes have a say in.
func (j *Joint) check(a, b *Body) error {
	if j.kind == Mouse {
		return cmp.Or(b.checkAnchor(j.anchorB), j.motor.check(j.kind, a, b))
	}
	span := j.span(a)
	return cmp.Or(a.checkAnchor(j.anchorA), b.checkAnchor(j.anchorB), j.motor.check(j.kind, a, b),
		checkRange("a limit's low end", j.limit.Low, span.Low, span.High), checkRange("a limit's high end", j.limit.High, j.limit.Low, span.High),
		checkRange("a spring's offset", j.spring.Offset, span.Low, span.High))
}

// span returns the widest limit that the joint may have. A slider's travel is a
// lever on its body A.
func (j *Joint) span(a *Body) Limit {
	end := fixed.Int(maxExtent)
	if j.kind.slides() && a.motion == Dynamic {
		end = end.Min(a.gyration.WrappingMulInt(maxAnchor))
	}
	return Limit{end.WrappingNeg(), end}
}

func (b *Body) checkAnchor(local fixed.Vec2) error {
	if b.motion != Dynamic {
		return nil
	}
	return checkRange("the distance from a body's centre to its anchor", local.Distance(b.offset), zero, b.gyration.WrappingMulInt(maxAnchor))
}

// checkJoints checks a body's joints against the build that it is about to have.
func (s *Space) checkJoints(e ecs.Entity, reshaped *Body) error {
	for joint, row := range s.everyJoint.All() {
		j := row.Get()
		a, b := reshaped, reshaped
		switch e {
		case j.a:
			b = s.Bodies.Get(j.b)
		case j.b:
			a = s.Bodies.Get(j.a)
		default:
			continue
		}
		if a == nil || b == nil {
			continue
		}
		if err := j.check(a, b); err != nil {
			return fmt.Errorf("the new shapes do not suit joint %v: %w", joint, err)
		}
	}
	return nil
}

// check accepts nil for a body that is gone.
func (m Motor) check(kind JointKind, a, b *Body) error {
	if kind == Weld && m != (Motor{}) {
		return errors.New("a weld has no motor; use a revolute joint")
	}
	if kind.hasTarget() && m.Speed != zero {
		return errors.New("a mouse or servo joint's motor has no speed; use SetTarget")
	}
	limit := fixed.Int(maxSpeed)
	if (kind == Revolute || kind == Wheel) && a != nil && b != nil {
		limit = a.drivenSpin().Max(b.drivenSpin())
	}
	return cmp.Or(checkRange("a motor's speed", m.Speed, limit.WrappingNeg(), limit), checkRange("a motor's force", m.MaxForce, zero, fixed.Highest()))
}

// drivenSpin returns the fastest that a motor may turn the body.
func (b *Body) drivenSpin() fixed.Num {
	if b.motion != Dynamic {
		return zero
	}
	return b.spinLimit()
}

func (s *Space) joint(e ecs.Entity) (*Joint, error) {
	if j := s.Joints.Get(e); j != nil {
		return j, nil
	}
	return nil, refuse(fmt.Errorf("entity %v has no joint: it broke, or it or one of its bodies was destroyed", e))
}

// SetTarget tells a Mouse or a Servo joint where in the world to draw its anchor on B. A
// Servo also turns B to an angle, and from then on its target moves with A.
func (s *Space) SetTarget(joint ecs.Entity, point fixed.Vec2, angle fixed.Num) error {
	j, err := s.joint(joint)
	if err != nil {
		return err
	}
	if !j.kind.hasTarget() {
		return refuse(errors.New("only a mouse or servo joint has a target"))
	}
	a, err := s.body(j.a)
	if err := refuse(err, checkPoint("a target", point, maxPosition)); err != nil {
		return err
	}
	if j.kind == Servo {
		point, angle = a.toLocal(point), angle.Sub(a.angle)
		if err := refuse(a.checkAnchor(point)); err != nil {
			return err
		}
	} else {
		angle = zero
	}
	if point != j.anchorA || angle != j.angle {
		j.anchorA, j.angle = point, angle
		s.wakeJoined(j.a, j.b)
	}
	return nil
}

// SetMotor changes a joint's motor.
func (s *Space) SetMotor(joint ecs.Entity, motor Motor) error {
	j, err := s.joint(joint)
	if err != nil {
		return err
	}
	if err := refuse(motor.check(j.kind, s.Bodies.Get(j.a), s.Bodies.Get(j.b))); err != nil || motor == j.motor {
		return err
	}
	j.motor = motor
	s.wakeJoined(j.a, j.b)
	return nil
}

// wakeJoined leaves the ground alone, which would wake all that stands on it.
func (s *Space) wakeJoined(bodies ...ecs.Entity) {
	for _, e := range bodies {
		if b := s.Bodies.Get(e); b != nil && b.motion == Dynamic {
			b.wake()
		}
	}
}

// wakePartners wakes the bodies that are joined to one.
func (s *Space) wakePartners(e ecs.Entity) {
	s.refresh()
	for _, l := range s.index.slotFor(e).links {
		s.wakeJoined(l.a, l.b)
	}
}

// Bodies returns the two that the joint joins. A Mouse's A is the zero entity.
func (j *Joint) Bodies() (a, b ecs.Entity) {
	if j.kind == Mouse {
		return ecs.Entity{}, j.b
	}
	return j.a, j.b
}
