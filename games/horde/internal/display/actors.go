package display

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/view"
)

func (d *display) place(e ecs.Entity) view.Point {
	at, _ := d.positions.Get(e)
	return view.At(at)
}

func radians(a state.Angle) float64 { return a.Radians().Float64() }
func angleOf(v view.Point) float64  { return math.Atan2(v.Y, v.X) }

func toward(angle, length float64) view.Point {
	return view.XY(math.Cos(angle), math.Sin(angle)).Scale(length)
}

// stridesPerRadius is how many pictures of its walk a creature goes through in
// moving its own radius.
const stridesPerRadius = 2.2

func (d *display) showCreatures() {
	frozen := min(d.match.Freeze.Float64()*2, 1)
	velocities := state.VelocityKey.In(d.sim.World)
	for e, c := range state.CreatureKey.In(d.sim.World).All() {
		kind := &tables.Creatures[c.Kind]
		radius, at, stride := kind.Radius.Float64(), d.place(e), int(e.Index())
		velocity, _ := velocities.Get(e)
		light := lightAt(at)
		if frozen == 0 {
			stride += int(d.seconds * stridesPerRadius * kind.Speed.Float64() / radius)
		}
		body := view.Item{
			Entity: e, Layer: creatureLayer, Shape: view.Sprite, Image: creatureArt[stride%strides][c.Kind],
			At: at, Angle: angleOf(view.At(velocity)), Size: square(radius * 3.7), Fill: light,
		}
		d.Show(body)
		if frozen > 0 {
			body.Layer, body.Image, body.Size, body.Fill = iceLayer, "art/ice.png", square(radius*3), light.Fade(0.55*frozen)
			d.Show(body)
		}
	}
}

// lightAt lets creatures come out of the dark around the arena, instead of
// appearing at once.
func lightAt(at view.Point) view.Color {
	outside := max(-at.X, -at.Y, at.X-arenaSize.X, at.Y-arenaSize.Y, 0) / tables.Arena.Verge.Float64()
	return white.Mix(ink, min(outside, 1)*0.8).Fade(min(max(3-3*outside, 0), 1))
}

// The keys of a player's items, in the order of drawing.
const (
	gunKey = iota
	bodyKey
	shieldKey
	auraKey
	sightKey
	nameKey
	reloadKey
)

func (d *display) showPlayers() {
	for e, p := range state.PlayerKey.In(d.sim.World).All() {
		colour, at, aim := seatColours[p.Seat-1], d.place(e), radians(p.Aim)
		body := view.Item{
			Entity: e, Key: bodyKey, Layer: playerLayer, Shape: view.Sprite, Image: "art/fighter.png",
			At: at, Angle: aim, Size: square(46), Fill: colour,
		}
		switch p.Status {
		case state.Dead:
			body.Layer, body.Fill = underglowLayer, colour.Mix(ink, 0.55)
		case state.Away:
			body.Fill = colour.Fade(0.25)
		default:
			d.showFighter(e, &p, at, aim)
		}
		d.Show(body)
		if d.sim.Seats() > 1 {
			d.Show(view.Item{
				Entity: e, Key: nameKey, Layer: labelLayer, Shape: view.Text, Text: d.viewpoint.Name(p.Seat), Bold: true,
				At: at.Add(view.XY(0, -32)), Size: view.XY(140, 13), Fill: colour, Stroke: ink, Width: 2,
			})
		}
	}
}

func (d *display) showFighter(e ecs.Entity, p *state.Player, at view.Point, aim float64) {
	colour := seatColours[p.Seat-1]
	d.Show(
		view.Item{Entity: e, Layer: underglowLayer, Shape: view.Glow, At: at, Radius: 110, Fill: colour.Fade(0.2)},
		view.Item{
			Entity: e, Key: gunKey, Layer: playerLayer, Shape: view.Sprite, Image: weaponArt[p.Weapon],
			At: at.Add(toward(aim, 19)), Angle: aim, Size: square(32),
		},
	)
	if p.Seat == d.viewpoint.Seat {
		d.Show(view.Item{
			Entity: e, Key: sightKey, Layer: underglowLayer, Shape: view.Line, At: at, Angle: aim,
			Points: []view.Point{{X: 36}, {X: 190}}, Stroke: colour.Fade(0.22), Width: 1.5,
		})
	}
	if p.Ranks[state.Radiance] > 0 {
		glow := 1 - p.Glowing.Float64()/tables.Powers.RadiancePulse.Float64()
		d.Show(view.Item{
			Entity: e, Key: auraKey, Layer: underglowLayer, Shape: view.Circle, At: at, Radius: tables.Powers.RadianceReach.Float64(),
			Fill: green.Fade(0.02 + 0.05*glow), Stroke: green.Fade(0.12 + 0.25*glow), Width: 1.5,
		})
	}
	if shield := min(p.Shield.Float64(), 1); shield > 0 {
		d.Show(view.Item{
			Entity: e, Key: shieldKey, Layer: playerLayer, Shape: view.Circle, At: at, Radius: 25,
			Fill: colour.Fade(0.15 * shield), Stroke: white.Fade(0.8 * shield), Width: 1.5,
		})
	}
	if p.Reload.Sign() > 0 {
		d.Show(view.Item{
			Entity: e, Key: reloadKey, Layer: labelLayer, Shape: view.Line, At: at.Add(view.XY(-16, 28)),
			Points: []view.Point{{}, {X: 32 * reloaded(p)}}, Stroke: gold, Width: 3,
		})
	}
}

// reloaded returns how far a reload has come, from 0 to 1.
func reloaded(p *state.Player) float64 {
	return 1 - p.Reload.Float64()/tables.Weapons[p.Weapon].Reload.Float64()
}

// muzzle is how far from a fighter's centre the gun ends.
const muzzle = 32

func (d *display) showShots() {
	for e, shot := range state.ShotKey.In(d.sim.World).All() {
		look, at := &shotLooks[shot.Weapon], d.place(e)
		flown := tables.Weapons[shot.Weapon].Range.SaturatingSub(shot.Range).Float64() - muzzle
		if flown <= 0 {
			continue
		}
		tracer := view.Item{
			Entity: e, Layer: shotLayer, Shape: view.Line, At: at, Angle: angleOf(view.At(shot.Direction)),
			Points: []view.Point{{X: -min(look.length, flown)}, {}}, Stroke: look.colour.Fade(0.25), Width: look.width * 3,
		}
		d.Show(tracer)
		tracer.Stroke, tracer.Width = look.colour.Mix(white, 0.4), look.width
		d.Show(tracer)
		if shot.Weapon == state.Rockets && d.sim.Tick()%2 == 0 {
			d.beginSmoke(at)
		}
	}
}

func (d *display) showBlasts() {
	for e, blast := range state.BlastKey.In(d.sim.World).All() {
		at, radius := view.At(blast.Centre), blast.Radius.Float64()
		fresh := 1 - math.Pow(radius/tables.Blast.Reach.Float64(), 3)
		d.Show(view.Item{
			Entity: e, Layer: effectLayer, Shape: view.Circle, At: at, Radius: radius,
			Fill: flame.Fade(0.25 * fresh), Stroke: gold.Fade(fresh), Width: 4,
		})
	}
}

// blinkBelow is the life, in seconds, below which a bonus blinks.
const blinkBelow = 3

func (d *display) showBonuses() {
	for e, bonus := range state.BonusKey.In(d.sim.World).All() {
		life, colour, at := bonus.Life.Float64(), bonusColours[bonus.Kind], d.place(e)
		opacity, swell := 1.0, 1+0.06*math.Sin(life*6)
		if life < blinkBelow {
			opacity = 0.6 + 0.4*math.Sin(life*20)
		}
		icon := view.Item{Entity: e, Layer: bonusLayer, Shape: view.Sprite, At: at}
		if bonus.Kind == state.WeaponBonus {
			icon.Image, icon.Size, icon.Angle, icon.Fill = weaponArt[bonus.Weapon], square(30*swell), -0.5, white.Fade(opacity)
		} else {
			icon.Image, icon.Size, icon.Fill = bonusArt[bonus.Kind], square(20*swell), colour.Fade(opacity)
		}
		d.Show(
			view.Item{Entity: e, Layer: bonusLayer, Shape: view.Glow, At: at, Radius: 46, Fill: colour.Fade(0.45 * opacity)},
			view.Item{
				Entity: e, Layer: bonusLayer, Shape: view.Circle, At: at, Radius: 17 * swell,
				Fill: ink.Fade(0.9 * opacity), Stroke: colour.Fade(opacity), Width: 2,
			},
			icon,
		)
	}
}
