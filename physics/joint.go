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
	Prismatic
	// Distance keeps two points as far apart as they are when it is made. A
	// limit, a motor or a spring frees that length.
	Distance
	// Weld leaves nothing free, though a spring lets it bend.
	Weld
)

// A Limit keeps a joint's angle, travel or length within a range.
type Limit struct {
	Low, High fixed.Num
	On        bool
}

// A Motor drives a joint toward a speed. With a speed of zero it is friction.
type Motor struct {
	Speed    fixed.Num
	MaxForce fixed.Num // zero turns it off
}

// A Spring draws a joint back to how it was made, plus Offset.
type Spring struct {
	Hertz   fixed.Num // zero turns it off
	Damping fixed.Num // 1 is just enough to stop it overshooting
	Offset  fixed.Num
}

// A JointDef describes a new joint between two bodies as they lie now. Its points
// and its axis are in the world's coordinates.
type JointDef struct {
	Kind    JointKind
	A, B    ecs.Entity
	Anchor  fixed.Vec2 // where they are joined; for Distance, the point of A
	AnchorB fixed.Vec2 // for Distance, the point of B
	Axis    fixed.Vec2 // for Prismatic
	Limit   Limit
	Motor   Motor
	Spring  Spring
	// Collide lets the two bodies still collide with each other.
	Collide bool
}

// A Joint is the component that makes an entity a joint.
type Joint struct {
	a, b                   ecs.Entity
	anchorA, anchorB, axis fixed.Vec2 // in their bodies' coordinates; the axis in A's
	angle, length          fixed.Num  // between the bodies when it was made
	low, high              fixed.Num
	motor                  Motor
	spring                 Spring
	impulses               jointImpulses

	kind             JointKind
	limited, collide bool
	_                [5]uint8 // in place of padding, which is slow to hash
}

// NewJoint creates an entity with a joint. Destroy the entity to remove it.
func (s *Space) NewJoint(def JointDef) (ecs.Entity, error) {
	if def.Kind != Distance {
		def.AnchorB = def.Anchor
	}
	a, errA := s.body(def.A)
	b, errB := s.body(def.B)
	if err := refuse(errA, errB); err != nil {
		return ecs.Entity{}, err
	}
	if err := refuse(def.check(a, b), a.checkAnchor(def.Anchor), b.checkAnchor(def.AnchorB), def.Motor.check(def.Kind, a, b), def.Spring.check()); err != nil {
		return ecs.Entity{}, err
	}
	s.wakeJoined(def.A, def.B)
	joint := Joint{
		a: def.A, b: def.B, anchorA: a.toLocal(def.Anchor), anchorB: b.toLocal(def.AnchorB),
		axis:  fixed.NewRot(a.angle).Inverse().Apply(def.Axis.Normalize()),
		angle: b.angle.Sub(a.angle), length: def.Anchor.Distance(def.AnchorB),
		low: def.Limit.Low, high: def.Limit.High, limited: def.Limit.On,
		motor: def.Motor, spring: def.Spring, kind: def.Kind, collide: def.Collide,
	}
	e := s.world.Spawn()
	s.Joints.Add(e, joint)
	return e, nil
}

func (def *JointDef) check(a, b *Body) error {
	switch limit := def.Limit; {
	case def.Kind > Weld:
		return fmt.Errorf("joint kind %d is not Revolute, Prismatic, Distance or Weld", def.Kind)
	case def.A == def.B:
		return fmt.Errorf("a joint needs two bodies, but A and B are both %v", def.A)
	case a.motion != Dynamic && b.motion != Dynamic:
		return errors.New("a joint needs a dynamic body on at least one side")
	case def.Kind == Prismatic && def.Axis == fixed.Vec2{}:
		return errors.New("a prismatic joint needs an axis")
	case def.Kind == Weld && limit.On:
		return errors.New("a weld has no limit; use a revolute joint")
	case !limit.On && limit != Limit{}:
		return errors.New("a joint's limit has a range but is not On")
	case def.Kind == Distance:
		if err := checkRange("a distance joint's length", def.Anchor.Distance(def.AnchorB), minSize, fixed.Int(maxExtent)); err != nil {
			return err
		}
	}
	return cmp.Or(checkSigned("a limit's low end", def.Limit.Low, maxExtent), checkRange("a limit's high end", def.Limit.High, def.Limit.Low, fixed.Int(maxExtent)))
}

func (b *Body) checkAnchor(anchor fixed.Vec2) error {
	limit := fixed.Int(4 * maxPosition)
	if b.motion == Dynamic {
		limit = b.gyration.MulInt(maxAnchor)
	}
	return checkRange("the distance from a body's centre to its anchor", anchor.Distance(b.center), zero, limit)
}

// checkAnchors checks a body's joints against the build that it is about to have.
func (s *Space) checkAnchors(e ecs.Entity, b *Body) (err error) {
	for _, row := range s.everyJoint.All() {
		switch j := row.Get(); {
		case j.a == e && s.Bodies.Has(j.b):
			err = cmp.Or(err, b.checkAnchor(b.toWorld(j.anchorA)))
		case j.b == e && s.Bodies.Has(j.a):
			err = cmp.Or(err, b.checkAnchor(b.toWorld(j.anchorB)))
		}
	}
	return err
}

// check accepts nil for a body that is gone.
func (m Motor) check(kind JointKind, a, b *Body) error {
	if kind == Weld && m != (Motor{}) {
		return errors.New("a weld has no motor; use a revolute joint")
	}
	limit := fixed.Int(maxSpeed)
	if kind == Revolute && a != nil && b != nil {
		limit = a.drivenSpin().Max(b.drivenSpin())
	}
	return cmp.Or(checkRange("a motor's speed", m.Speed, limit.Neg(), limit), checkRange("a motor's force", m.MaxForce, zero, fixed.Highest()))
}

// drivenSpin returns the fastest that a motor may turn the body.
func (b *Body) drivenSpin() fixed.Num {
	if b.motion != Dynamic {
		return zero
	}
	return b.spinLimit()
}

func (s Spring) check() error {
	return cmp.Or(checkUpTo("a spring's frequency", s.Hertz, maxRate), checkUpTo("a spring's damping", s.Damping, maxRate),
		checkSigned("a spring's offset", s.Offset, maxExtent))
}

// SetMotor changes a joint's motor.
func (s *Space) SetMotor(joint ecs.Entity, motor Motor) error {
	j := s.Joints.Get(joint)
	if j == nil {
		return refuse(fmt.Errorf("entity %v has no joint: it or one of its bodies was destroyed", joint))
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
			b.Wake()
		}
	}
}

// Bodies returns the two that the joint joins.
func (j *Joint) Bodies() (a, b ecs.Entity) { return j.a, j.b }

// A joined is a joint with its bodies, for one step.
type joined struct {
	*Joint
	a, b *slot
}

func (j joined) moving() bool { return j.a.mover != 0 || j.b.mover != 0 }

func (s *Space) dropBrokenJoints() {
	for e, row := range s.everyJoint.All() {
		if j := row.Get(); !s.Bodies.Has(j.a) || !s.Bodies.Has(j.b) {
			s.world.Destroy(e)
		}
	}
}

// gatherJoints also wakes the bodies that have lost one.
func (s *Space) gatherJoints() {
	s.joined, s.apart = s.joined[:0], s.apart[:0]
	for _, row := range s.everyJoint.All() {
		j := row.Get()
		a, b := s.index.find(j.a), s.index.find(j.b)
		a.joints++
		b.joints++
		if s.joined = append(s.joined, joined{j, a, b}); !j.collide {
			s.apart = append(s.apart, bodiesKey(a, b))
		}
	}
	sortIntegers(s.apart)
	for _, slot := range s.index.present {
		if slot.body.joints != uint8(slot.joints) {
			slot.body.joints = uint8(slot.joints)
			slot.disturb()
		}
	}
}

func bodiesKey(a, b *slot) uint64 {
	i, j := uint64(a.entity.Index()), uint64(b.entity.Index())
	return min(i, j)<<32 | max(i, j)
}

func (s *Space) keptApart(a, b *slot) bool {
	return a.joints > 0 && b.joints > 0 && holds(s.apart, bodiesKey(a, b))
}
