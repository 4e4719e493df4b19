package physics

import (
	"cmp"
	"errors"
	"iter"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A CharacterDef describes a new character. For StepHeight, Snap and PushForce, zero
// means the default and a negative number means none.
type CharacterDef struct {
	Position fixed.Vec2
	// Up is against gravity unless it is set. If there is neither, the game is seen from
	// above: the character has no ground, and slides along all that it meets.
	Up fixed.Vec2
	// Lift is the share of gravity that it is spared, as in a [BodyDef].
	Lift fixed.Num
	// MaxSlope is the steepest ground that it can stand on, in radians. Zero means 50°.
	MaxSlope fixed.Num
	// StepHeight is the highest step that it walks up, and Snap is the farthest that it
	// is drawn down to stay on the ground. Both default to a fifth of its height.
	StepHeight, Snap fixed.Num
	// PushForce is the most with which it pushes a dynamic body. The default is 200 N.
	PushForce fixed.Num
}

const defaultPushForce = 200

// ofCharacter is the spin damping of a character's body, which no other can have.
var ofCharacter = fixed.Int(-1)

// A Character is the component of a body that each step moves by sliding it along what is
// in its way. Set its velocity here, and read its position from its [Body].
type Character struct {
	velocity fixed.Vec2 // over its ground, while it has one
	drift    fixed.Vec2 // in the air, the level velocity of the ground that it left

	up                                  fixed.Vec2
	slopeCosine, stepHeight, snap, push fixed.Num

	ground   bump
	bumps    [maxBumps]bump
	dropping bool
	_        [7]uint8 // in place of padding, which is slow to hash
}

const maxBumps = 4

// A bump is a shape that a character has met. The zero bump is none.
type bump struct {
	body   ecs.Entity
	shape  uint64
	normal fixed.Vec2
}

func (b *bump) part() Part { return Part{b.body, uint16(b.shape)} }

// NewCharacter creates an entity with a character and a kinematic body. The first shape
// is the one that slides, and any others must be sensors.
func (s *Space) NewCharacter(def CharacterDef, shapes ...Shape) (ecs.Entity, error) {
	if err := refuse(s.needsRevision2(true, "a character"), checkCharacterShapes(shapes), def.check()); err != nil {
		return ecs.Entity{}, err
	}
	e, err := s.NewBody(BodyDef{Motion: Kinematic, Position: def.Position, Lift: def.Lift, Upright: true}, shapes...)
	if err != nil {
		return e, err
	}
	s.Bodies.Get(e).spinDamping = ofCharacter
	up := cmp.Or(def.Up, s.state.Get().gravity.Neg()).Normalize()
	points, radius := shapes[0].Outline()
	low, high := fixed.Highest(), fixed.Lowest()
	for _, p := range points {
		low, high = low.Min(p.Dot(up)), high.Max(p.Dot(up))
	}
	fifth := high.Sub(low).Add(radius.MulInt(2)).DivInt(5)
	s.Characters.Add(e, Character{
		up: up, slopeCosine: cmp.Or(def.MaxSlope, fixed.Pi().MulInt(50).DivInt(180)).Cos(),
		stepHeight: cmp.Or(def.StepHeight, fifth).Max(zero), snap: cmp.Or(def.Snap, fifth).Max(zero),
		push: cmp.Or(def.PushForce, fixed.Int(defaultPushForce)).Max(zero),
	})
	return e, nil
}

func (def *CharacterDef) check() error {
	return cmp.Or(checkPoint("the up direction", def.Up, maxExtent), checkRange("the steepest slope", def.MaxSlope, zero, fixed.Ratio(3, 2)),
		checkSigned("the step height", def.StepHeight, maxReach), checkSigned("the snapping distance", def.Snap, maxReach))
}

func checkCharacterShapes(shapes []Shape) error {
	if len(shapes) == 0 || shapes[0].Sensor || shapes[0].kind == segment || shapes[0].kind == link {
		return errors.New("a character's first shape must be a solid circle, capsule or polygon")
	}
	for _, shape := range shapes[1:] {
		if !shape.Sensor {
			return errors.New("a character has one solid shape; make the others sensors")
		}
	}
	return nil
}

// checkCharacter checks the shapes that a body is about to have, if it is a character.
func (s *Space) checkCharacter(e ecs.Entity, shapes []Shape) error {
	if s.onRevision1() || !s.Characters.Has(e) {
		return nil
	}
	return checkCharacterShapes(shapes)
}

// Velocity returns the velocity that is left after the last step's gravity and collisions.
// On the ground it is level, and is measured against the ground.
func (c *Character) Velocity() fixed.Vec2 { return c.velocity }

// SetVelocity sets the velocity. After an error, the character is as it was.
func (c *Character) SetVelocity(velocity fixed.Vec2) error {
	if err := refuse(checkUpTo("a character's speed", velocity.Length(), maxSpeed)); err != nil {
		return err
	}
	c.velocity = velocity
	return nil
}

// Walk sets the sideways speed of a character that has an up direction, and leaves its
// rise or fall alone. It is toward +X whether up is +Y or −Y.
func (c *Character) Walk(speed fixed.Num) error {
	side := c.up.Perp()
	if side.X.Sign() < 0 {
		side = side.Neg()
	}
	return c.setSpeed(side, speed)
}

// Jump sets the upward speed, whether or not the character is on the ground.
func (c *Character) Jump(speed fixed.Num) error { return c.setSpeed(c.up, speed) }

func (c *Character) setSpeed(along fixed.Vec2, speed fixed.Num) error {
	if along == (fixed.Vec2{}) {
		return refuse(errors.New("a character that is seen from above cannot Walk or Jump; use SetVelocity"))
	}
	if err := refuse(checkSigned("a character's speed", speed, maxSpeed)); err != nil {
		return err
	}
	// A fall at the speed limit is no mistake of the caller's, so the step slows the sum.
	c.velocity = along.Perp().Scale(c.velocity.Dot(along.Perp())).Add(along.Scale(speed))
	return nil
}

// DropThrough makes the character fall through the one-way shape that it stands on, if any.
func (c *Character) DropThrough() { c.dropping = true }

// OnGround reports whether the character stood on something after the last step.
func (c *Character) OnGround() bool { return !c.ground.body.IsZero() }

// Ground returns what the character stands on, and the normal out of that. The part's
// Body is zero if there is nothing.
func (c *Character) Ground() (part Part, normal fixed.Vec2) { return c.ground.part(), c.ground.normal }

// Touched yields up to four shapes that the character ran into, stood on or was pushed by
// in the last step, each with the normal out of it.
func (c *Character) Touched() iter.Seq2[Part, fixed.Vec2] {
	return func(yield func(Part, fixed.Vec2) bool) {
		for _, b := range c.bumps {
			if b.body.IsZero() || !yield(b.part(), b.normal) {
				return
			}
		}
	}
}
