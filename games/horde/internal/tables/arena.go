package tables

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
)

// Arena is the ground, from (0, 0) to Size.
var Arena = struct {
	Size fixed.Vec2
	// Verge is how far outside the arena creatures appear.
	Verge fixed.Num
	// Patience is how many ticks a match waits when nobody is fighting.
	Patience uint16
}{
	Size:     fixed.Vec2{X: num("1536"), Y: num("1152")},
	Verge:    num("72"),
	Patience: 60 * 60,
}

// Centre is the middle of the arena.
var Centre = Arena.Size.Scale(num("0.5"))

// Decals sizes the marks on the ground.
var Decals = struct {
	DripChance     fixed.Num // that a blow which does not kill leaves a mark
	Drip, Scorch   fixed.Num // radii
	Splat, Streak  fixed.Num // in radii of the creature
	Scatter, Shift fixed.Num // the most that a size varies, and how far a mark lies behind the blow
}{
	DripChance: num("0.2"), Drip: num("7"), Scorch: num("30"),
	Splat: num("1.7"), Streak: num("2.6"), Scatter: num("0.25"), Shift: num("8"),
}

// StainSquare returns the cell of the stains in which a decal lies.
func StainSquare(decal state.Decal) int {
	along := func(at int16, length fixed.Num, cells int) int {
		return min(max(int(at)*cells/int(length.Floor()), 0), cells-1)
	}
	return along(decal.Y, Arena.Size.Y, state.StainRows)*state.StainColumns + along(decal.X, Arena.Size.X, state.StainColumns)
}
