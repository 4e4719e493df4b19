package rules

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

// A blow is damage on its way to a creature.
type blow struct {
	damage    int32
	by        sim.Seat
	cause     state.Cause
	direction fixed.Vec2 // zero for one that covers an area
}

// hurt leaves a creature that it kills to reap, which follows the fight.
func (g *game) hurt(step *sim.Step, victim spatial.Entry, b blow) {
	c := g.creatures.data.Get(victim.Entity)
	c.Health, c.Attacker = int16(max(int32(c.Health)-b.damage, 0)), b.by
	if !c.Staggered {
		velocity := g.velocity.Get(victim.Entity)
		c.Staggered, *velocity = true, velocity.Scale(tables.Pack.Stagger)
	}
	if c.Health == 0 || b.direction != (fixed.Vec2{}) {
		state.ImpactKey.Emit(step, state.Impact{
			At: victim.Position, Direction: b.direction, Cause: b.cause, Creature: c.Kind, Fatal: c.Health == 0,
		})
	}
}

func (g *game) hurtAround(step *sim.Step, centre fixed.Vec2, radius fixed.Num, b blow) {
	for _, victim := range g.touching(centre, radius) {
		g.hurt(step, victim, b)
	}
}

// touching returns the living creatures whose bodies reach into a circle. The
// slice is g.near.
func (g *game) touching(centre fixed.Vec2, radius fixed.Num) []spatial.Entry {
	g.near = g.pack.InRadius(g.near[:0], centre, radius.Add(tables.Pack.LargestRadius))
	return slices.DeleteFunc(g.near, func(entry spatial.Entry) bool { return !g.touches(entry, centre, radius) })
}

func (g *game) touches(entry spatial.Entry, centre fixed.Vec2, radius fixed.Num) bool {
	c, _ := g.creatures.data.Read(entry.Entity)
	return c.Health > 0 && within(entry.Position, centre, radius.Add(tables.Creatures[c.Kind].Radius))
}

func (g *game) alive(e ecs.Entity) bool {
	c, ok := g.creatures.data.Read(e)
	return ok && c.Health > 0
}

// blast sets off a ball of fire, which harms creatures alone.
func (g *game) blast(_ *sim.Step, f fighter) {
	g.blasts.Start(state.Blast{Centre: *f.at, Owner: f.Seat})
}

func (g *game) ignite(step *sim.Step, _ ecs.Entity, b *state.Blast) {
	g.showExplosion(step, b.Centre, tables.Blast.Reach)
}

func (g *game) burn(step *sim.Step, _ ecs.Entity, b *state.Blast) (done bool) {
	t := &tables.Blast
	b.Radius = b.Radius.Add(t.Speed.Mul(step.DT)).Min(t.Reach)
	if damage := int32(t.Burn.Mul(step.DT).Round()); damage > 0 {
		g.hurtAround(step, b.Centre, b.Radius, blow{damage: damage, by: b.Owner, cause: state.Explosion})
	}
	return b.Radius == t.Reach
}
