package rules

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/spatial"
)

// A game holds handles, hooks and caches. None of it is state: that is all in
// the world.
type game struct {
	sim    *sim.Simulation
	mode   *tables.Mode
	inputs *sim.Inputs[state.Input]

	// A resource never moves, so these pointers outlive a restore.
	match *state.Match
	tally *state.Tally
	siege *state.Siege
	quest *state.Quest

	matchPart sim.Access // for systems that declare what they read

	position, velocity *ecs.Component[fixed.Vec2]
	players            movers[state.Player]
	creatures          movers[state.Creature]
	shots              things[state.Shot]
	bonuses            things[state.Bonus]
	blasts             *sim.Executions[state.Blast]
	floor              *ecs.Grid[state.Decal]
	stains             *ecs.Grid[state.Decal] // nil under rules 1

	perks perkHooks

	marching *ecs.Query2[fixed.Vec2, fixed.Vec2]
	steering *ecs.Query3[state.Creature, fixed.Vec2, fixed.Vec2]
	fallen   *ecs.Query2[state.Creature, fixed.Vec2]
	ageing   *ecs.Query1[state.Bonus]
	pack     *spatial.Index // of the creatures

	// Scratch space.
	fighters []fixed.Vec2 // where the fighting players stand in this tick
	near     []spatial.Entry
}

// gridCell affects speed alone.
const gridCell = 32

func newGame(s *sim.Simulation, mode state.Mode) *game {
	w := s.World
	match := state.MatchKey.Register(w, state.Match{Mode: mode})
	g := &game{
		sim:       s,
		mode:      &tables.Modes[mode],
		match:     match.Get(),
		matchPart: match,
		tally:     state.TallyKey.Register(w, state.Tally{}).Get(),
		siege:     state.SiegeKey.Register(w, state.Siege{Due: tables.Modes[mode].Opening}).Get(),
		quest:     state.QuestKey.Register(w, state.Quest{}).Get(),
		position:  state.PositionKey.Register(w),
		velocity:  state.VelocityKey.Register(w),
		floor:     state.FloorKey.Register(w, state.Floor, 1),
	}
	if s.Version().Rules > 1 {
		g.stains = state.StainsKey.Register(w, state.StainColumns, state.StainRows)
	}
	registerEvents(s)
	g.players = registerMovers(g, state.PlayerKey)
	g.creatures = registerMovers(g, state.CreatureKey)
	g.shots = registerThings(g, state.ShotKey)
	g.bonuses = registerThings(g, state.BonusKey)

	// The world need not hash, save or index again what a loop takes read-only.
	creature := g.creatures.data
	g.marching = ecs.NewQuery2(g.position, g.velocity, ecs.With(creature), ecs.ReadOnly(g.velocity))
	g.steering = ecs.NewQuery3(creature, g.position, g.velocity, ecs.ReadOnly(g.position))
	g.fallen = ecs.NewQuery2(creature, g.position, ecs.ReadOnly(creature, g.position))
	g.ageing = ecs.NewQuery1(g.bonuses.data)
	g.pack = spatial.NewIndex(g.position, spatial.Box{Max: tables.Arena.Size}, fixed.Int(gridCell), ecs.With(creature))
	return g
}

func registerEvents(s *sim.Simulation) {
	state.BonusPickupKey.Register(s)
	state.WeaponChangeKey.Register(s)
	state.PerkPickKey.Register(s)
	state.LevelUpKey.Register(s)
	state.DamageKey.Register(s)
	state.HealKey.Register(s)
	state.PlayerDeathKey.Register(s)
	state.ImpactKey.RegisterCue(s)
	state.DecalKey.RegisterCue(s)
	state.EffectKey.RegisterCue(s)
	state.SoundKey.RegisterCue(s)
}

// things are the entities that have a T and a position.
type things[T any] struct {
	data *ecs.Component[T]
	*ecs.Query2[T, fixed.Vec2]
	*ecs.Spawner2[T, fixed.Vec2]
}

func registerThings[T any](g *game, key ecs.ComponentKey[T]) things[T] {
	data := key.Register(g.sim.World)
	return things[T]{data, ecs.NewQuery2(data, g.position), ecs.NewSpawner2(data, g.position)}
}

// movers are the entities that have a T, a position and a velocity.
type movers[T any] struct {
	data *ecs.Component[T]
	*ecs.Query3[T, fixed.Vec2, fixed.Vec2]
	*ecs.Spawner3[T, fixed.Vec2, fixed.Vec2]
}

func registerMovers[T any](g *game, key ecs.ComponentKey[T]) movers[T] {
	data := key.Register(g.sim.World)
	return movers[T]{data, ecs.NewQuery3(data, g.position, g.velocity), ecs.NewSpawner3(data, g.position, g.velocity)}
}
