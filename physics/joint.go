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
)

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
	limit                  Limit
	motor                  Motor
	spring                 Spring
	impulses               jointImpulses

	kind    JointKind
	collide bool
	_       [6]uint8 // in place of padding, which is slow to hash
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
	if err := refuse(def.check(a, b)); err != nil {
		return ecs.Entity{}, err
	}
	joint := Joint{
		a: def.A, b: def.B, anchorA: a.toLocal(def.Anchor), anchorB: b.toLocal(def.AnchorB),
		axis:  fixed.NewRot(a.angle).WrappingInverse().WrappingApply(def.Axis.Normalize()),
		angle: b.angle.WrappingSub(a.angle), length: def.Anchor.Distance(def.AnchorB),
		limit: def.Limit, motor: def.Motor, spring: def.Spring, kind: def.Kind, collide: def.Collide,
	}
	if err := refuse(joint.check(a, b)); err != nil {
		return ecs.Entity{}, err
	}
	s.wakeJoined(def.A, def.B)
	e := s.world.Spawn()
	s.Joints.Add(e, joint)
	return e, nil
}

func (def *JointDef) check(a, b *Body) error {
	switch {
	case def.Kind > Weld:
		return fmt.Errorf("joint kind %d is not Revolute, Prismatic, Distance or Weld", def.Kind)
	case def.A == def.B:
		return fmt.Errorf("a joint needs two bodies, but A and B are both %v", def.A)
	case a.motion != Dynamic && b.motion != Dynamic:
		return errors.New("a joint needs a dynamic body on at least one side")
	case def.Kind == Prismatic && def.Axis == fixed.Vec2{}:
		return errors.New("a prismatic joint needs an axis")
	case def.Kind == Weld && def.Limit != Limit{}:
		return errors.New("a weld has no limit; use a revolute joint")
	case def.Kind == Distance:
		if err := checkRange("a distance joint's length", def.Anchor.Distance(def.AnchorB), minSize, fixed.Int(maxExtent)); err != nil {
			return err
		}
	}
	return cmp.Or(checkPoint("an anchor", def.Anchor, 2*maxPosition), checkPoint("an anchor", def.AnchorB, 2*maxPosition),
		checkUpTo("a spring's frequency", def.Spring.Hertz, maxRate), checkUpTo("a spring's damping ratio", def.Spring.DampingRatio, maxRate))
}

// check covers all of a joint that its bodies' shapes have a say in.
func (j *Joint) check(a, b *Body) error {
	span := j.span(a)
	return cmp.Or(a.checkAnchor(j.anchorA), b.checkAnchor(j.anchorB), j.motor.check(j.kind, a, b),
		checkRange("a limit's low end", j.limit.Low, span.Low, span.High), checkRange("a limit's high end", j.limit.High, j.limit.Low, span.High),
		checkRange("a spring's offset", j.spring.Offset, span.Low, span.High))
}

// span returns the widest limit that the joint may have. A slider's travel is a
// lever on its body A.
func (j *Joint) span(a *Body) Limit {
	end := fixed.Int(maxExtent)
	if j.kind == Prismatic && a.motion == Dynamic {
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
	limit := fixed.Int(maxSpeed)
	if kind == Revolute && a != nil && b != nil {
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
			b.wake()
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
