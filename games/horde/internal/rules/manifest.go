package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/sim"
)

// A perkHook acts for a fighter who has the perk.
type perkHook func(*sim.Step, fighter)

// A perk fills one or more slots of a tick.
type perk struct {
	id state.Perk
	// onPick runs once for each rank.
	onPick perkHook
	// dt scales the tick for everyone, once however many fighters have the perk.
	dt func(fixed.Num) fixed.Num
	// playerTick runs after the fighter moves and before they fire.
	playerTick perkHook
	// effects runs in the fight, after the creatures have moved.
	effects perkHook
	// death runs at 0 health. One that restores some ends the round of hooks.
	death perkHook
}

// manifest lists the perks in the order that their hooks run. Last word comes
// before second wind, so it also goes off at a death that is then undone.
func (g *game) manifest() []perk {
	return []perk{
		{id: state.HeavyRounds, onPick: loadHeavyRounds},
		{id: state.QuickHands, onPick: quickenHands},
		{id: state.Runner, onPick: quickenFeet},
		{id: state.ThickSkin, onPick: g.thickenSkin},
		{id: state.Reflexes, dt: sharpenReflexes},
		{id: state.Regeneration, playerTick: g.regenerate},
		{id: state.Adrenaline, playerTick: g.pumpAdrenaline},
		{id: state.Radiance, effects: g.radiate},
		{id: state.Magnet, effects: g.attractBonuses},
		{id: state.LastWord, death: g.blast},
		{id: state.SecondWind, death: g.revive},
	}
}

// perkHooks are the manifest sorted into its slots, so that systems call on
// perks without knowing them.
type perkHooks struct {
	onPick                     [state.Perks]perkHook
	playerTick, effects, death *sim.Hooks[perkHook]
}

func (g *game) registerPerks() {
	g.perks = perkHooks{
		playerTick: sim.NewHooks[perkHook](g.sim, "player_tick"),
		effects:    sim.NewHooks[perkHook](g.sim, "effects"),
		death:      sim.NewHooks[perkHook](g.sim, "death"),
	}
	for _, p := range g.manifest() {
		g.perks.onPick[p.id] = p.onPick
		p.fill(g.perks.playerTick, p.playerTick)
		p.fill(g.perks.effects, p.effects)
		p.fill(g.perks.death, p.death)
		if p.dt != nil {
			g.sim.TimeScale.Add(p.id.String(), func(dt fixed.Num) fixed.Num {
				if g.anyoneHas(p.id) {
					return p.dt(dt)
				}
				return dt
			})
		}
	}
}

func (p perk) fill(slot *sim.Hooks[perkHook], hook perkHook) {
	if hook == nil {
		return
	}
	slot.Add(p.id.String(), func(step *sim.Step, f fighter) {
		if f.Ranks[p.id] > 0 {
			hook(step, f)
		}
	})
}

func (g *game) anyoneHas(id state.Perk) bool {
	for f := range g.fighting() {
		if f.Ranks[id] > 0 {
			return true
		}
	}
	return false
}

func (g *game) applyPerkEffects(step *sim.Step) {
	for f := range g.fighting() {
		for _, hook := range g.perks.effects.All() {
			hook(step, f)
		}
	}
}
