package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A Motion says what moves a body.
type Motion uint8

// The kinds of motion.
const (
	Dynamic   Motion = iota // gravity, forces, contacts and joints
	Static                  // nothing
	Kinematic               // only the velocity that it is given
)

// A BodyDef describes a new body. Its zero value is dynamic, and at rest at the
// origin.
type BodyDef struct {
	Motion   Motion
	Position fixed.Vec2
	Angle    fixed.Num
	Velocity fixed.Vec2
	Spin     fixed.Num // rad/s
	// Damping and SpinDamping slow it by about that share each second.
	Damping, SpinDamping fixed.Num
	// Lift is the share of gravity that it is spared, so its gravity scale is
	// 1 − Lift: with 1 it floats, and with −1 it falls twice as hard.
	Lift fixed.Num
	// Upright keeps it from turning.
	Upright bool
	// Asleep makes it start asleep, and so at rest until something touches or pushes it.
	Asleep bool
	// Disabled makes it start switched off; see [Space.SetEnabled].
	Disabled bool
}

// A Body is the component that makes an entity a rigid body.
type Body struct {
	center   fixed.Vec2 // of mass, in the world
	angle    fixed.Num
	velocity fixed.Vec2
	spin     fixed.Num
	// What this tick's forces and torques come to, in m/s² and rad/s².
	push  fixed.Vec2
	twist fixed.Num

	build
	damping, spinDamping, lift fixed.Num
	shapes                     ecs.List[storedShape] // replaced, never changed

	idle fixed.Num // seconds for which it has been coming to rest
	// island names the contacts that it fell asleep with, or is switchedOff.
	island  uint32
	joints  uint8 // as of the last step, wrapping; a change wakes it
	motion  Motion
	upright bool
	asleep  bool
}

// switchedOff is the island of a body that is disabled, and so asleep too.
const switchedOff = 1<<32 - 1

// NewBody creates an entity with a body. Destroying the entity is all it takes
// to remove the body: its joints and contacts go in the next step.
func (s *Space) NewBody(def BodyDef, shapes ...Shape) (ecs.Entity, error) {
	build, err := weigh(def.Motion, shapes)
	if err := refuse(def.check(), err, s.checkShapes(shapes), s.needsRevision2(def.Asleep || def.Disabled, "a body that starts asleep or disabled")); err != nil {
		return ecs.Entity{}, err
	}
	b := Body{build: build, damping: def.Damping, spinDamping: def.SpinDamping, lift: def.Lift, motion: def.Motion, upright: def.Upright}
	b.place(def.Position, def.Angle)
	if err := b.SetVelocity(def.Velocity, def.Spin); err != nil {
		return ecs.Entity{}, err
	}
	if b.asleep = def.Asleep || def.Disabled; def.Disabled {
		b.island = switchedOff
	}
	e := s.world.Spawn()
	s.storeShapes(e, &b, shapes)
	s.Bodies.Add(e, b)
	return e, nil
}

func (def *BodyDef) check() error {
	if def.Motion > Kinematic {
		return fmt.Errorf("motion %d is not Dynamic, Static or Kinematic", def.Motion)
	}
	if def.Asleep && (def.Velocity != fixed.Vec2{} || def.Spin != zero) {
		return errors.New("a body that starts asleep can have no velocity or spin")
	}
	return cmp.Or(checkPoint("position", def.Position, maxPosition), checkSigned("lift", def.Lift, maxGravity),
		checkUpTo("damping", def.Damping, maxRate), checkUpTo("spin damping", def.SpinDamping, maxRate))
}

func (s *Space) body(e ecs.Entity) (*Body, error) {
	if b := s.Bodies.Get(e); b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("entity %v has no body: it was destroyed, or never had one", e)
}

// Place puts a body somewhere at once, whatever is in the way.
func (s *Space) Place(e ecs.Entity, position fixed.Vec2, angle fixed.Num) error {
	b, err := s.body(e)
	if err := refuse(err, checkPoint("position", position, maxPosition)); err != nil {
		return err
	}
	b.place(position, angle)
	s.noteEdit(e)
	return nil
}

// SetShapes replaces a body's shapes, and with them its mass.
func (s *Space) SetShapes(e ecs.Entity, shapes ...Shape) error {
	b, err := s.body(e)
	if err != nil {
		return refuse(err)
	}
	build, err := weigh(b.motion, shapes)
	if err := refuse(err, s.checkShapes(shapes), s.checkCharacter(e, shapes)); err != nil {
		return err
	}
	reshaped := *b
	reshaped.build = build
	reshaped.place(b.Position(), b.angle)
	if err := s.checkJoints(e, &reshaped); err != nil {
		return refuse(err)
	}
	*b = reshaped
	s.storeShapes(e, b, shapes)
	return nil
}

// SetEnabled switches a body on or off. While it is off it keeps its place and its
// velocity, nothing collides with it, queries miss it, and its joints do nothing.
func (s *Space) SetEnabled(e ecs.Entity, enabled bool) error {
	b, err := s.body(e)
	if err := refuse(err, s.needsRevision2(true, "SetEnabled")); err != nil || b.Enabled() == enabled {
		return err
	}
	s.noteEdit(e)
	if b.asleep, b.idle, b.island = !enabled, zero, 0; !enabled {
		b.island = switchedOff
		s.wakePartners(e)
	}
	return nil
}

func (b *Body) place(position fixed.Vec2, angle fixed.Num) {
	b.center, b.angle = position.WrappingAdd(fixed.NewRot(angle).WrappingApply(b.offset)), angle
	b.wake()
}

// Motion returns what moves the body.
func (b *Body) Motion() Motion { return b.motion }

// Position returns where the origin of the body's coordinates is.
func (b *Body) Position() fixed.Vec2 { return b.toWorld(fixed.Vec2{}) }

// Center returns where the centre of mass is.
func (b *Body) Center() fixed.Vec2 { return b.center }

// Angle returns how far the body has turned, counting whole turns.
func (b *Body) Angle() fixed.Num { return b.angle }

// Velocity returns that of the centre of mass. For a character, see [Character.Velocity].
func (b *Body) Velocity() fixed.Vec2 { return b.velocity }

// Spin returns the angular velocity.
func (b *Body) Spin() fixed.Num { return b.spin }

// Mass returns the mass of a dynamic body, and zero for any other.
func (b *Body) Mass() fixed.Num { return b.mass }

// Awake reports whether the body is being simulated.
func (b *Body) Awake() bool { return !b.asleep }

// Enabled reports whether the body is switched on.
func (b *Body) Enabled() bool { return b.island != switchedOff }

// wake wakes the body, and in the next step all that it fell asleep with.
func (b *Body) wake() {
	if b.Enabled() {
		b.asleep, b.idle = false, zero
	}
}

func (b *Body) toWorld(local fixed.Vec2) fixed.Vec2 {
	return b.center.WrappingAdd(fixed.NewRot(b.angle).WrappingApply(local.WrappingSub(b.offset)))
}

func (b *Body) toLocal(point fixed.Vec2) fixed.Vec2 {
	return fixed.NewRot(b.angle).WrappingInverse().WrappingApply(point.WrappingSub(b.center)).WrappingAdd(b.offset)
}

// spinLimit keeps the rim below the greatest speed.
func (b *Body) spinLimit() fixed.Num {
	if b.reach.Less(fixed.Int(maxSpeed / maxSpin)) {
		return fixed.Int(maxSpin)
	}
	return fixed.Int(maxSpin).Min(fixed.Int(maxSpeed).SaturatingDiv(b.reach))
}

// SetVelocity sets the velocity and the spin. After an error, here and in the
// methods that apply something, the body is as it was.
func (b *Body) SetVelocity(velocity fixed.Vec2, spin fixed.Num) error {
	if b.spinDamping == ofCharacter {
		return refuse(errors.New("this body is a character's; set the velocity of its Character, from Space.Characters"))
	}
	if b.upright {
		spin = zero
	}
	if velocity == b.velocity && spin == b.spin {
		return nil
	}
	if b.motion == Static {
		return refuse(errors.New("a static body cannot move; make it kinematic"))
	}
	limit := b.spinLimit()
	if err := refuse(checkUpTo("speed", velocity.Length(), maxSpeed), checkRange("spin", spin, limit.WrappingNeg(), limit)); err != nil {
		return err
	}
	b.velocity, b.spin = velocity, spin
	b.wake()
	return nil
}

// ApplyImpulse strikes a dynamic body at a point of the world, in N·s.
func (b *Body) ApplyImpulse(impulse, at fixed.Vec2) error {
	linear, angular, err := b.response(impulse, at)
	if err != nil || b.motion != Dynamic {
		return err
	}
	return b.SetVelocity(b.velocity.WrappingAdd(linear), b.spin.WrappingAdd(angular))
}

// ApplyForce pushes a dynamic body at a point of the world during the next
// step, in N.
func (b *Body) ApplyForce(force, at fixed.Vec2) error {
	linear, angular, err := b.response(force, at)
	if err != nil {
		return err
	}
	return b.accelerate(linear, angular)
}

// ApplyTorque turns a dynamic body during the next step, in N·m.
func (b *Body) ApplyTorque(torque fixed.Num) error {
	if b.motion != Dynamic {
		return nil
	}
	return b.accelerate(fixed.Vec2{}, b.perInertia(torque.SaturatingDiv(b.mass)))
}

// maxPush is the greatest acceleration, in m/s² or rad/s².
const maxPush = 100_000

// response divides by mass first, so that no product leaves the range.
func (b *Body) response(load, at fixed.Vec2) (linear fixed.Vec2, angular fixed.Num, err error) {
	if b.motion != Dynamic {
		return fixed.Vec2{}, zero, nil
	}
	linear = load.SaturatingDiv(b.mass)
	err = refuse(checkPoint("the force or impulse per kilogram", linear, maxPush), checkPoint("the lever", at.WrappingSub(b.center), maxExtent))
	return linear, b.perInertia(at.WrappingSub(b.center).Cross(linear)), err
}

// perInertia turns a moment per kilogram into a change of spin. It saturates
// well short of the range, so that adding to the result cannot wrap.
func (b *Body) perInertia(moment fixed.Num) fixed.Num {
	if b.upright {
		return zero
	}
	return within(moment.SaturatingDiv(b.gyration).SaturatingDiv(b.gyration), 1<<30)
}

func (b *Body) accelerate(linear fixed.Vec2, angular fixed.Num) error {
	push, twist := b.push.WrappingAdd(linear), b.twist.WrappingAdd(angular)
	if err := refuse(checkPoint("acceleration", push, maxPush), checkSigned("angular acceleration", twist, maxPush)); err != nil {
		return err
	}
	if b.Enabled() && (push != b.push || twist != b.twist) {
		b.push, b.twist = push, twist
		b.wake()
	}
	return nil
}
