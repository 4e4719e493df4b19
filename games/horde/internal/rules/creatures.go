package rules

import (
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// A vigour scales a kind's health and speed, in percent.
type vigour struct{ health, pace int64 }

var ordinary = vigour{100, 100}

func (g *game) spawnCreature(step *sim.Step, kind state.CreatureKind, v vigour, at, direction fixed.Vec2) {
	spread := int64(tables.Pack.PaceSpread)
	c := state.Creature{
		Kind:   kind,
		Health: int16(min(int64(tables.Creatures[kind].Health)*v.health/100, math.MaxInt16)),
		Pace:   uint16(min(v.pace+step.Rand.Range(-spread, spread+1), math.MaxUint16)),
		Veer:   int8(step.Rand.Range(-math.MaxInt8, math.MaxInt8+1)),
	}
	g.creatures.Spawn(c, at, direction.Scale(speedOf(&c)))
}

// enter brings a creature in from a side, unless the arena is full.
func (g *game) enter(step *sim.Step, kind state.CreatureKind, v vigour, side tables.Side) bool {
	if g.creatures.Count() >= int(tables.Pack.Most) {
		return false
	}
	at := entrance(step.Rand, side)
	g.spawnCreature(step, kind, v, at, tables.Centre.Sub(at).Normalize())
	return true
}

func speedOf(c *state.Creature) fixed.Num {
	return percent(tables.Creatures[c.Kind].Speed, int32(c.Pace))
}

// reap removes the killed. The loop does not visit a brood that it hatches.
func (g *game) reap(step *sim.Step) {
	for entities, columns := range g.fallen.Columns() {
		creatures, positions := columns.Get()
		for i := range creatures {
			if c := &creatures[i]; c.Health == 0 {
				g.credit(c)
				g.hatch(step, c, positions[i])
				g.dropBonus(step, positions[i])
				g.sim.World.Destroy(entities[i])
			}
		}
	}
}

func (g *game) credit(c *state.Creature) {
	g.tally.Kills++
	g.tally.Score += int64(tables.Creatures[c.Kind].Score)
	g.player(c.Attacker).Kills++
}

// hatch fans a brood out evenly from its parent.
func (g *game) hatch(step *sim.Step, parent *state.Creature, at fixed.Vec2) {
	brood := tables.Creatures[parent.Kind].Brood
	if brood == 0 {
		return
	}
	first := state.Angle(step.Rand.Uint32())
	for i := range int32(brood) {
		direction := (first + state.Angle(i<<16/int32(brood))).Direction()
		offset := direction.Scale(tables.Creatures[state.Hatchling].Radius)
		g.spawnCreature(step, state.Hatchling, vigour{ordinary.health, int64(parent.Pace)}, at.Add(offset), direction)
	}
}
