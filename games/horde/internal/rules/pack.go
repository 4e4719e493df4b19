package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

func (g *game) frozen() bool { return g.match.Freeze.Sign() > 0 }

// march moves all creatures at once, with vector instructions where there are any.
func (g *game) march(step *sim.Step) {
	if g.frozen() {
		return
	}
	for _, columns := range g.marching.Columns() {
		positions, velocities := columns.Get()
		fixed.MulAddVecs(positions, velocities, step.DT)
	}
}

// steer gives a share of the creatures a new course, taking the rows in turns.
// The order of rows is state, so every peer picks the same ones.
func (g *game) steer(step *sim.Step) {
	if g.frozen() || len(g.fighters) == 0 {
		return
	}
	every := tables.Pack.SteerEvery
	for entities, columns := range g.steering.Columns() {
		creatures, positions, velocities := columns.Get()
		for i := int(step.Tick % sim.Tick(every)); i < len(entities); i += int(every) {
			c, at, velocity := &creatures[i], positions[i], &velocities[i]
			c.Staggered = false
			kind := &tables.Creatures[c.Kind]
			if kind.Wanders {
				*velocity = wander(step, at, *velocity).Scale(speedOf(c))
				continue
			}
			course := g.chase(c, at).Add(g.elbowRoom(entities[i], at, kind.Radius))
			*velocity = velocity.Lerp(course.Scale(speedOf(c)), tables.Pack.Agility)
		}
	}
}

// wander returns a direction that drifts at random and keeps to the arena.
func wander(step *sim.Step, at, velocity fixed.Vec2) fixed.Vec2 {
	if inArena(at, tables.Arena.Verge) != at {
		velocity = velocity.Normalize().Add(tables.Centre.Sub(at).Normalize())
	}
	turn := tables.Pack.Meander.Mul(step.DT).MulInt(int64(tables.Pack.SteerEvery))
	return stray(step.Rand, velocity.Normalize(), turn)
}

// chase returns the direction to the nearest fighter, bent by the creature's veer.
func (g *game) chase(c *state.Creature, at fixed.Vec2) fixed.Vec2 {
	toward := g.fighters[0].Sub(at)
	for _, other := range g.fighters[1:] {
		if way := other.Sub(at); squaredLength(way).Less(squaredLength(toward)) {
			toward = way
		}
	}
	if !within(toward, fixed.Vec2{}, tables.Pack.VeerBeyond) {
		toward = toward.Add(toward.Perp().Scale(fixed.Raw(int64(c.Veer) << 25))) // up to 45°
	}
	return toward.Normalize()
}

// elbowRoom returns a push away from the creatures that crowd one.
func (g *game) elbowRoom(e ecs.Entity, at fixed.Vec2, radius fixed.Num) fixed.Vec2 {
	var away fixed.Vec2
	g.near = g.pack.InRadius(g.near[:0], at, radius.Add(tables.Pack.Elbow))
	for _, other := range g.near {
		if other.Entity != e {
			away = away.Add(at.Sub(other.Position))
		}
	}
	return away.Normalize().Scale(tables.Pack.Shove)
}
