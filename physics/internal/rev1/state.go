// Package rev1 is the physics of engine revision 1, which stored replays need. Nothing
// that it computes may change. It keeps no cache, and is written to be short.
//
// All its numbers are Q32.32. Turning is measured at the radius of gyration, and an
// impulse by the speed that it causes.
//
//isotick:deterministic
package rev1

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// Body, Joint and Contact have the layouts of package physics' own types, whose memory
// they are laid over.
type (
	// A Body is a rigid body.
	Body struct {
		center                     fixed.Vec2
		angle                      fixed.Num
		velocity                   fixed.Vec2
		spin                       fixed.Num
		push                       fixed.Vec2
		twist, mass                fixed.Num
		offset                     fixed.Vec2
		gyration, reach            fixed.Num
		damping, spinDamping, lift fixed.Num
		_                          ecs.List[Shape]
		idle                       fixed.Num
		island                     uint32
		joints, motion             uint8
		upright, asleep            bool
	}

	// A Joint holds two bodies together.
	Joint struct {
		a, b                   ecs.Entity
		anchorA, anchorB, axis fixed.Vec2
		angle, length          fixed.Num
		limit                  limit
		motor                  struct{ Speed, MaxForce fixed.Num }
		spring                 struct{ Hertz, DampingRatio, Offset fixed.Num }
		impulses               jointImpulses
		kind                   uint8
		collide                bool
		_                      [6]uint8
	}

	// A Contact is two shapes that touch.
	Contact struct {
		a, b                          ecs.Entity
		shapeA, shapeB, edges, sensor uint16
		impulses                      contactImpulses
	}
)

type limit struct{ Low, High fixed.Num }

type jointImpulses struct {
	locked                   [2]fixed.Num
	motor, spring, low, high fixed.Num
}

type contactImpulses struct {
	normal   [2]fixed.Num
	friction fixed.Num
}

// The kinds of body, and of joint.
const (
	dynamic, static                     = 0, 1
	revolute, prismatic, distance, weld = 0, 1, 2, 3
)

// A Shape is a convex part of a body, or a ray's start.
type Shape struct {
	// A chain's link keeps its neighbours' far ends after its own two points.
	Points                        [maxCorners]fixed.Vec2
	Count                         int
	Radius, Friction, Restitution fixed.Num
	Layers, Ignores, Group        uint32
	Sensor, Link                  bool
}

func (s *Shape) meets(t *Shape) bool {
	return s.Ignores&max(t.Layers, 1)|t.Ignores&max(s.Layers, 1) == 0 && (s.Group == 0 || s.Group != t.Group)
}

const (
	maxCorners  = 8
	maxPosition = 1_000_000
	maxExtent   = 10_000
	maxReach    = 500
	maxSpeed    = 400
	maxSpin     = 120
	maxArm      = 15
	maxAnchor   = 1000
	maxImpulse  = 2 * maxSpeed

	flatness   = 1 << 15 // two directions are alike if their cosine is within one part in this of 1
	grazeDepth = 8       // a fast body grazes what it enters by less than one part in this of its own depth

	contactHertz   = 30 // doubled against what cannot give way
	contactDamping = 10
	jointHertz     = 60
	jointDamping   = 2
	pushSpeed      = 3 // m/s: the fastest that overlap is undone
	impactSpeed    = 1 // m/s: a slower meeting neither bounces nor counts as a hit
)

var (
	slop     = fixed.Ratio(1, 200)   // m: the distance that is too small to matter
	foresee  = slop.MulInt(4)        // shapes this close are in contact already
	tieBreak = slop.DivInt(10)       // keeps rounding from choosing between equal features
	roundOff = fixed.Ratio(1, 1<<16) // m: more than rounding adds to a gap along the longest edge
	minBend  = fixed.Ratio(1, 100)   // the sine of the least angle that counts in a chain

	sleepSpeed = fixed.Ratio(1, 20) // m/s
	sleepDelay = fixed.Ratio(1, 2)  // s
)

var zero, one = fixed.Num{}, fixed.Int(1)

func half(n fixed.Num) fixed.Num { return fixed.Raw(n.Raw() / 2) }

func within(n fixed.Num, limit int64) fixed.Num {
	return n.Clamp(fixed.WrappingInt(-limit), fixed.WrappingInt(limit))
}

// inverse returns 1/n, rounded down, for an n of 1 or more. It is quicker than Div.
func inverse(n fixed.Num) fixed.Num { return fixed.Raw(int64(uint64(-n.Raw())/uint64(n.Raw()) + 1)) }

// right returns a vector turned a quarter turn from +Y toward +X.
func right(v fixed.Vec2) fixed.Vec2 { return fixed.Vec2{X: v.Y, Y: v.X.WrappingNeg()} }

// mulNearest rounds a product to nearest.
func mulNearest(a, b fixed.Num) fixed.Num {
	return fixed.Raw((a.WrappingAdd(a).WrappingMul(b).Raw() + 1) >> 1)
}

// shrink returns a share of a number, rounded toward zero, which it reaches.
func shrink(n, share fixed.Num) fixed.Num {
	return n.WrappingAbs().WrappingMul(share).WrappingMulInt(int64(n.Sign()))
}

// wake wakes the body, and in the next step all that it fell asleep with.
func (b *Body) wake() { b.asleep, b.idle = false, zero }

// spinLimit keeps the rim below the greatest speed.
func (b *Body) spinLimit() fixed.Num {
	if b.reach.Less(fixed.Int(maxSpeed / maxSpin)) {
		return fixed.Int(maxSpin)
	}
	return fixed.Int(maxSpin).Min(fixed.Int(maxSpeed).SaturatingDiv(b.reach))
}
