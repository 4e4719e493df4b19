package rules

import (
	"slices"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

// registerPresentation plans cues from what the tick did. The plans run whether
// or not anything is drawn, so a headless run draws the same random numbers.
func (g *game) registerPresentation() {
	decals := sim.NewHooks[taker[state.Impact]](g.sim, "decal")
	decals.Add("scorch", g.scorch)
	decals.Add("streak", g.streak)
	decals.Add("default", g.splat)
	g.sim.Presentation.Add("decals", offerEach(state.ImpactKey.Handle(g.sim), decals))

	pickups := sim.NewHooks[taker[state.BonusPickup]](g.sim, "pickup_effect")
	pickups.Add("slow_motion", g.ownEffect(state.SlowBonus, state.Ripple))
	pickups.Add("freeze", g.ownEffect(state.FreezeBonus, state.Frost))
	pickups.Add("default", g.sparkle)
	g.sim.Presentation.Add("pickup_effects", offerEach(state.BonusPickupKey.Handle(g.sim), pickups))

	g.sim.Presentation.Add("sounds", g.planSounds)
}

// A taker reports whether it has dealt with something.
type taker[T any] func(*sim.Step, T) bool

// offerEach hands each of a tick's events to the first hook that takes it.
func offerEach[T any](events *sim.Events[T], takers *sim.Hooks[taker[T]]) func(*sim.Step) {
	return func(step *sim.Step) {
		for _, event := range events.All() {
			for _, take := range takers.All() {
				if take(step, event) {
					break
				}
			}
		}
	}
}

func (g *game) ownEffect(bonus state.BonusKind, kind state.EffectKind) taker[state.BonusPickup] {
	return func(step *sim.Step, pickup state.BonusPickup) bool {
		if pickup.Bonus == bonus {
			state.EffectKey.Emit(step, state.Effect{At: pickup.At, Radius: tables.Centre.Y, Kind: kind})
		}
		return pickup.Bonus == bonus
	}
}

func (g *game) sparkle(step *sim.Step, pickup state.BonusPickup) bool {
	state.EffectKey.Emit(step, state.Effect{At: pickup.At, Radius: tables.Drops.Reach, Kind: state.Sparkle})
	return true
}

func (g *game) showExplosion(step *sim.Step, at fixed.Vec2, radius fixed.Num) {
	state.ImpactKey.Emit(step, state.Impact{At: at, Cause: state.Explosion})
	state.EffectKey.Emit(step, state.Effect{At: at, Radius: radius, Kind: state.Fireball})
	state.SoundKey.Emit(step, state.Sound{At: at, Kind: state.ExplosionSound})
}

func (g *game) planSounds(step *sim.Step) {
	// One sound stands for all the kills of a tick.
	impacts := state.ImpactKey.Handle(g.sim).All()
	if i := slices.IndexFunc(impacts, func(impact state.Impact) bool { return impact.Fatal }); i >= 0 {
		state.SoundKey.Emit(step, state.Sound{At: impacts[i].At, Kind: state.KillSound})
	}
	for _, e := range state.DamageKey.Handle(g.sim).All() {
		g.soundFrom(step, e.Player, state.BiteSound)
	}
	for _, e := range state.PlayerDeathKey.Handle(g.sim).All() {
		g.soundFrom(step, e.Player, state.DeathSound)
	}
	for _, e := range state.BonusPickupKey.Handle(g.sim).All() {
		g.soundFrom(step, e.Player, state.PickupSound)
	}
	for _, e := range state.LevelUpKey.Handle(g.sim).All() {
		g.soundFrom(step, e.Player, state.LevelSound)
	}
}

func (g *game) soundFrom(step *sim.Step, seat sim.Seat, kind state.SoundKind) {
	at, _ := g.position.Read(g.match.Players[seat-1])
	state.SoundKey.Emit(step, state.Sound{At: at, Kind: kind, Player: seat})
}
