package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// scorch takes an explosion itself, and leaves its victims to the others.
func (g *game) scorch(step *sim.Step, impact state.Impact) bool {
	if impact.Cause != state.Explosion || impact.Fatal {
		return false
	}
	g.mark(step, impact, state.Scorch, tables.Decals.Scorch, state.Angle(step.Rand.Uint32()))
	return true
}

// streak takes what a beam kills.
func (g *game) streak(step *sim.Step, impact state.Impact) bool {
	if impact.Cause != state.Beam || !impact.Fatal {
		return false
	}
	radius := tables.Creatures[impact.Creature].Radius.Mul(tables.Decals.Streak)
	g.mark(step, impact, state.Streak, radius, state.AngleOf(impact.Direction))
	return true
}

// splat takes all the rest.
func (g *game) splat(step *sim.Step, impact state.Impact) bool {
	t := &tables.Decals
	if impact.Fatal {
		g.mark(step, impact, state.Splat, tables.Creatures[impact.Creature].Radius.Mul(t.Splat), state.Angle(step.Rand.Uint32()))
	} else if step.Rand.Chance(t.DripChance) {
		g.mark(step, impact, state.Splat, t.Drip, state.Angle(step.Rand.Uint32()))
	}
	return true
}

func (g *game) mark(step *sim.Step, impact state.Impact, kind state.DecalKind, radius fixed.Num, angle state.Angle) {
	t := &tables.Decals
	at := impact.At.Add(impact.Direction.Scale(t.Shift))
	radius = radius.Mul(step.Rand.Uniform(one.Sub(t.Scatter), one.Add(t.Scatter)))
	decal := state.Decal{
		X: int16(at.X.Round()), Y: int16(at.Y.Round()), Turn: uint8(angle >> 8), Radius: uint8(radius.Round()),
		Kind: kind, Creature: impact.Creature,
	}
	state.DecalKey.Emit(step, decal)
	g.floor.Set(int(g.match.Decals%state.Floor), decal)
	g.match.Decals++
	if square := tables.StainSquare(decal); g.stains != nil && (impact.Fatal || kind == state.Scorch) && g.stains.Get(square).Radius == 0 {
		g.stains.Set(square, decal)
	}
}
