package display

import (
	"fmt"
	"math"
	"time"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const ms = time.Millisecond

func (d *display) playCues() {
	for impact := range state.ImpactKey.In(d.sim) {
		d.beginImpact(impact)
	}
	for effect := range state.EffectKey.In(d.sim) {
		d.beginEffect(effect)
	}
	for sound := range state.SoundKey.In(d.sim) {
		d.playSound(sound)
	}
	d.captionEvents()
}

func (d *display) captionEvents() {
	for e := range state.BonusPickupKey.In(d.sim) {
		if _, p, _ := state.PlayerAt(d.sim.World, e.Player); e.Bonus == state.WeaponBonus {
			d.beginCaption(e.Player, title(p.Weapon), gold, -44)
		} else if e.Bonus != state.HealBonus {
			d.beginCaption(e.Player, title(e.Bonus), bonusColours[e.Bonus], -44)
		}
	}
	for e := range state.DamageKey.In(d.sim) {
		d.beginCaption(e.Player, fmt.Sprint(-e.Amount), red, -24)
	}
	for e := range state.HealKey.In(d.sim) {
		d.beginCaption(e.Player, fmt.Sprint("+", e.Amount), green, -8)
	}
	for e := range state.LevelUpKey.In(d.sim) {
		d.beginCaption(e.Player, fmt.Sprint("Level ", e.Level), white, -64)
	}
	for e := range state.PerkPickKey.In(d.sim) {
		d.beginCaption(e.Player, title(e.Perk), gold, -64)
	}
}

func (d *display) playSound(sound state.Sound) {
	d.Play(view.Sound{File: soundFiles[sound.Kind], Volume: volumes[sound.Kind], At: view.At(sound.At)})
	if _, p, ok := state.PlayerAt(d.sim.World, sound.Player); ok && sound.Kind < state.Weapons {
		d.beginGlow(view.At(sound.At).Add(toward(radians(p.Aim), muzzle+2)), 17, shotLooks[sound.Kind].colour, 70*ms)
	}
}

func (d *display) beginImpact(impact state.Impact) {
	at, blood := view.At(impact.At), bloodColours[impact.Creature].Mix(white, 0.2)
	switch {
	case impact.Fatal && impact.Cause == state.Explosion: // dozens at once, in a glare of their own
		d.beginSparks(at, 3, 40, blood)
	case impact.Fatal:
		d.beginGlow(at, 24, blood.Fade(0.8), 220*ms)
		d.beginSparks(at, 6, 34, blood)
	case impact.Cause != state.Explosion:
		d.beginGlow(at, 13, white.Fade(0.85), 100*ms)
		d.beginSparks(at, 2, 22, blood)
	}
}

func (d *display) beginEffect(effect state.Effect) {
	at, radius := view.At(effect.At), effect.Radius.Float64()
	switch effect.Kind {
	case state.Fireball:
		d.beginGlow(at, radius*1.1, flame.Fade(0.85), 420*ms)
		d.beginGlow(at, radius*0.6, 0xfff4c8ff, 240*ms)
		d.beginRing(at, radius, gold, 300*ms)
		d.beginSparks(at, 10, radius*1.3, gold)
	case state.Frost:
		d.beginRing(at, radius, frost, 700*ms)
		d.beginSparks(at, 24, radius/2, frost)
	case state.Ripple:
		d.beginRing(at, radius, violet, 900*ms)
		d.beginRing(at, radius*0.6, violet, 1200*ms)
	default:
		d.beginRing(at, radius*1.5, white, 350*ms)
		d.beginSparks(at, 8, radius*1.6, white)
	}
}

func (d *display) beginGlow(at view.Point, radius float64, colour view.Color, life time.Duration) {
	d.Begin(view.Effect{
		Item: view.Item{Layer: effectLayer, Shape: view.Glow, At: at, Radius: radius, Fill: colour},
		Life: life, Fade: life, Growth: 0.4,
	})
}

func (d *display) beginSmoke(at view.Point) {
	d.Begin(view.Effect{
		Item: view.Item{Layer: iceLayer, Shape: view.Glow, At: at, Radius: 6, Fill: pale.Fade(0.4)},
		Life: 450 * ms, Fade: 450 * ms, Growth: 1.5,
	})
}

func (d *display) beginRing(at view.Point, radius float64, colour view.Color, life time.Duration) {
	const growth = 7
	d.Begin(view.Effect{
		Item: view.Item{Layer: effectLayer, Shape: view.Circle, At: at, Radius: radius / (1 + growth), Stroke: colour, Width: 3},
		Life: life, Fade: life, Growth: growth,
	})
}

// beginSparks scatters by place alone, so that a tick which is shown again
// after a rollback has the same sparks.
func (d *display) beginSparks(at view.Point, count int, reach float64, colour view.Color) {
	r := rng.Keyed(0, math.Float64bits(at.X), math.Float64bits(at.Y), uint64(count))
	for range count {
		angle, share := 2*math.Pi*r.Num().Float64(), r.Num().Float64()
		d.Begin(view.Effect{
			Item: view.Item{Layer: effectLayer, Shape: view.Circle, At: at, Radius: 3.2 - 1.6*share, Fill: colour},
			Life: 380 * ms, Fade: 220 * ms, Drift: toward(angle, reach*(0.4+0.6*share)), Growth: -0.4,
		})
	}
}

// beginCaption floats some words up from a height above a player.
func (d *display) beginCaption(seat sim.Seat, text string, colour view.Color, height float64) {
	e, _, _ := state.PlayerAt(d.sim.World, seat)
	d.Begin(view.Effect{
		Item: view.Item{
			Layer: labelLayer, Shape: view.Text, Text: text, Bold: true, At: d.place(e).Add(view.XY(0, height)),
			Size: view.XY(0, 15), Fill: colour, Stroke: ink, Width: 2,
		},
		Life: 1100 * ms, Fade: 400 * ms, Drift: view.XY(0, -22),
	})
}
