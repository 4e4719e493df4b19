package physics

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
)

// The ranges that the arithmetic is built for.
const (
	maxCorners  = 8
	maxShapes   = 1<<16 - 1 // of one body
	maxSubSteps = 8

	maxPosition = 1_000_000 // m from the origin, on each axis
	maxExtent   = 10_000    // m: of a shape or a cast, and from a static body to its shapes
	maxReach    = 500       // m from a moving body's centre to its shapes
	maxMass     = 1_000_000_000
	maxSpeed    = 400 // m/s, of a body's centre and of its rim about the centre
	maxSpin     = 120 // rad/s
	maxGravity  = 1000
	maxFriction = 2
	maxRate     = 1000 // of damping and springs, per second
	maxLeverage = 12   // a body's reach, in radii of gyration
	maxAnchor   = 1000 // from a dynamic body to a joint, and along its slider, in radii of gyration
	minTickRate = 4    // a second
	maxTickRate = 100_000
)

var (
	minSize   = fixed.Ratio(1, 100) // m
	minRadius = fixed.Ratio(1, 200)
	leeway    = fixed.Ratio(1, 2_000_000) // m: what rounding may take from a size at its limit
	minMass   = fixed.Ratio(1, 10_000)
	minTick   = fixed.Ratio(1, maxTickRate) // s; nothing moves in a shorter one
	maxTick   = fixed.Ratio(1, minTickRate)
)

// Tuning. Changing any of it changes results, and so needs an engine revision.
const (
	defaultSubSteps = 4

	flatness = 1 << 15 // two directions are alike if their cosine is within one part in this of 1

	grazeDepth = 8 // a fast body grazes what it enters by less than one part in this of its own depth

	contactHertz   = 30 // doubled against what cannot give way
	contactDamping = 10
	jointHertz     = 60
	jointDamping   = 2

	pushSpeed   = 3 // m/s: the fastest that overlap is undone
	impactSpeed = 1 // m/s: a slower meeting neither bounces nor counts as a hit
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

func checkRange(what string, value, low, high fixed.Num) error {
	if value.Less(low) || high.Less(value) {
		return fmt.Errorf("%s is %v; keep it from %v to %v", what, value, low, high)
	}
	return nil
}

func checkUpTo(what string, value fixed.Num, limit int64) error {
	return checkRange(what, value, zero, fixed.WrappingInt(limit))
}

func checkSigned(what string, value fixed.Num, limit int64) error {
	return checkRange(what, value, fixed.WrappingInt(-limit), fixed.WrappingInt(limit))
}

func checkPoint(what string, p fixed.Vec2, limit int64) error {
	if low, high := fixed.WrappingInt(-limit), fixed.WrappingInt(limit); p.X.Min(p.Y).Less(low) || high.Less(p.X.Max(p.Y)) {
		return fmt.Errorf("%s is %v; keep each part from %v to %v", what, p, low, high)
	}
	return nil
}

// refuse marks the first of some errors as this package's.
func refuse(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return fmt.Errorf("physics: %w", err)
		}
	}
	return nil
}
