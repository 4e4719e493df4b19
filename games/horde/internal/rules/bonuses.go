package rules

import (
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/sim"
)

func (g *game) dropBonus(step *sim.Step, at fixed.Vec2) {
	t := &tables.Drops
	if g.match.Drought.Sign() > 0 || !step.Rand.Chance(t.Chance) {
		return
	}
	g.match.Drought = t.Drought
	bonus := state.Bonus{Life: t.Life, Kind: state.BonusKind(step.Rand.Weighted(state.BonusKinds, g.bonusWeight))}
	countDown(&bonus.Life, step.DT) // this tick counts, though the others have already aged
	if bonus.Kind == state.WeaponBonus {
		bonus.Weapon = state.Weapon(step.Rand.Range(int64(state.Pistol)+1, state.Weapons))
	}
	g.bonuses.Spawn(bonus, inArena(at, t.Inset))
}

func (g *game) bonusWeight(kind int) int64 {
	if state.BonusKind(kind) == state.WeaponBonus && !g.mode.WeaponDrops {
		return 0
	}
	return int64(tables.Bonuses[kind].Weight)
}

func (g *game) ageBonuses(step *sim.Step) {
	for _, row := range g.ageing.All() {
		countDown(&row.Get().Life, step.DT)
	}
}

func (g *game) advanceBonuses(step *sim.Step) {
	countDown(&g.match.Slow, g.realDT())
	countDown(&g.match.Freeze, step.DT)
	countDown(&g.match.Drought, step.DT)
	for e, row := range g.bonuses.All() {
		bonus, at := row.Get()
		if f, ok := g.finder(*at); ok {
			state.BonusPickupKey.Emit(step, state.BonusPickup{Player: f.Seat, Bonus: bonus.Kind, At: *at})
			g.grant(step, f, bonus)
			bonus.Life = fixed.Num{}
		}
		if bonus.Life.Sign() == 0 {
			g.sim.World.Destroy(e)
		}
	}
}

// finder returns the nearest fighter within reach of a bonus. A tie goes to the
// one who joined first.
func (g *game) finder(at fixed.Vec2) (nearest fighter, found bool) {
	least := tables.Drops.Reach.Mul(tables.Drops.Reach)
	for f := range g.fighting() {
		if distance := squaredLength(f.at.Sub(at)); distance.Less(least) {
			nearest, least, found = f, distance, true
		}
	}
	return nearest, found
}

func (g *game) grant(step *sim.Step, f fighter, bonus *state.Bonus) {
	switch row := &tables.Bonuses[bonus.Kind]; bonus.Kind {
	case state.HealBonus:
		g.heal(step, f, row.Health)
	case state.WeaponBonus:
		if bonus.Weapon != f.Weapon {
			state.WeaponChangeKey.Emit(step, state.WeaponChange{Player: f.Seat, From: f.Weapon, To: bonus.Weapon})
		}
		arm(f.Player, bonus.Weapon)
	case state.SlowBonus:
		g.match.Slow = row.Duration
	case state.FreezeBonus:
		g.match.Freeze = row.Duration
	case state.BlastBonus:
		g.blast(step, f)
	}
}
