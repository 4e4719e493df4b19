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

	defaultSubSteps = 4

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
	zero, one = fixed.Num{}, fixed.Int(1)

	minSize   = fixed.Ratio(1, 100) // m
	minRadius = fixed.Ratio(1, 200)
	leeway    = fixed.Ratio(1, 2_000_000) // m: what rounding may take from a size at its limit
	minMass   = fixed.Ratio(1, 10_000)
	minTick   = fixed.Ratio(1, maxTickRate) // s; nothing moves in a shorter one
	maxTick   = fixed.Ratio(1, minTickRate)
)

func within(n fixed.Num, limit int64) fixed.Num {
	return fixed.Raw(min(max(n.Raw(), -limit<<32), limit<<32))
}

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
