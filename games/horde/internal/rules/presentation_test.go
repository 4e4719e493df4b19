package rules

import (
	"testing"

	"github.com/isotick/isotick/games/horde/internal/state"
)

func TestTheFirstTakerMakesTheDecal(t *testing.T) {
	for weapon, kinds := range map[state.Weapon]string{state.Pistol: "[splat]", state.Railgun: "[streak]", state.Rockets: "[splat scorch]"} {
		a := quiet(t, 1)
		a.dummy(state.Wanderer, 1, 100, 0)
		a.shoot(weapon)
		for a.shots.Count() > 0 && a.tally.Kills == 0 {
			a.run(1)
		}
		var got []state.DecalKind
		for i, decal := range state.DecalKey.Handle(a.sim).All() {
			got = append(got, decal.Kind)
			want(t, "the floor", a.floor.Get(i), decal)
		}
		want(t, weapon.String(), got, kinds)
	}
}

func TestTwoBonusesHaveEffectsOfTheirOwn(t *testing.T) {
	for bonus, kinds := range [state.BonusKinds]string{
		state.HealBonus: "[sparkle]", state.WeaponBonus: "[sparkle]", state.BlastBonus: "[fireball sparkle]",
		state.SlowBonus: "[ripple]", state.FreezeBonus: "[frost]",
	} {
		a := quiet(t, 1)
		a.take(state.Bonus{Kind: state.BonusKind(bonus)})
		var got []state.EffectKind
		for _, effect := range state.EffectKey.Handle(a.sim).All() {
			got = append(got, effect.Kind)
		}
		want(t, state.BonusKind(bonus).String(), got, kinds)
	}
}

func TestEachWeaponHasItsSound(t *testing.T) {
	for weapon := range state.Weapon(state.Weapons) {
		a := quiet(t, 1)
		a.shoot(weapon)
		want(t, "the sound", state.SoundKey.Handle(a.sim).All()[0].Kind, weapon)
	}
}
