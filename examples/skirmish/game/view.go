package game

import (
	"math"
	"strings"
	"time"

	"github.com/isotick/isotick/crowd"
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/examples/skirmish/rules"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/pathfind"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/tiled/scenery"
	"github.com/isotick/isotick/view"
)

const stainLayer, ringLayer, bodyLayer, turretLayer, fireLayer, fogLayer, markLayer = 0, 1, 2, 3, 4, 5, 6

var (
	// Each column is a picture of the table. Each team has two rows, which are the steps of a walk.
	sheet  = view.Sheet{Image: "data/units.png", Width: 96, Height: 96, Columns: 8}
	colors = [...]view.Color{0x58b4ffff, 0xff6b55ff, 0xf2f0e6ff}
)

// newView shows only what a team can see, since that is all that its players are sent.
func newView(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	land, team := scenery.New(tiled.In(r.World, "level"), scenery.Config{Files: files}), rules.TeamOf(r, viewpoint.Seat)
	kinds, units, positions, agents := rules.Kinds.In(r.World), rules.Units.In(r.World), rules.Positions.In(r.World), crowd.Agents.In(r.World)
	mounted, aboard, flags, armies := rules.Mounted.In(r.World), rules.Aboard.In(r.World), rules.Flags.In(r.World), rules.Armies.In(r.World)
	seen, blasts := seenBy(r, team), rules.Blasts.In(r)
	fog := view.SoftTiles(rules.Fog.In(r.World), 0x0a1020ff, func(cell pathfind.Seen) float64 {
		if cell.Visible(int(team)) {
			return 0
		}
		return 0.5
	})
	fog.Layer = fogLayer
	sprite := func(e ecs.Entity, u rules.Unit, at view.Point, layer int16, stride int) view.Item {
		picture, facing := int(kinds[u.Kind].Picture)+sheet.Columns*(2*int(u.Team)+stride), view.At(u.Facing)
		return view.Item{Entity: e, Layer: layer, Shape: view.Sprite, At: at, Angle: math.Atan2(facing.Y, facing.X), Size: view.XY(1.85, 1.85), Image: sheet.Image, Region: sheet.Region(picture)}
	}
	return func(f *view.Frame) {
		f.Camera = view.Camera{Center: land.Bounds.Max.Scale(0.5), Size: land.Bounds.Max, Bounds: land.Bounds}
		land.Show(f)
		f.HUD("Time left", view.Clock(1000*int64(rules.Seconds.In(r.Options()))-r.Time().Milliseconds()))
		if team != rules.Nobody {
			f.HUD([]string{"Your blue army", "Your red army"}[team], armies.Get()[team].Units)
			f.ShowTiles(fog)
		}
		showFlags(f, flags, armies.Get())
		goals := map[fixed.Vec2]bool{}
		for e, place := range positions.All() {
			u, _ := units.Get(e)
			if u.Team != team && !seen(place) {
				continue
			}
			agent, _ := agents.Get(e)
			k, at, stride := &kinds[u.Kind], view.At(place), (int(r.Tick())+int(e.Index()))/3%2*min(int(agent.Velocity.Length().Round()), 1)
			f.Show(sprite(e, u, at, bodyLayer, stride))
			for gun := range mounted.Sources(e) {
				turret, _ := units.Get(gun)
				f.Show(sprite(gun, turret, at, turretLayer, 0))
			}
			radius, health := k.Radius.Float64(), min(float64(u.Health)/float64(k.Health), 1)
			if !k.Infantry && health < 1 {
				f.Show(view.Item{Entity: e, Layer: fireLayer, Shape: view.Rect, At: at.Add(view.XY(0, -radius-0.25)), Size: view.XY(1.2*health, 0.16), Fill: view.Color(0xff4030ff).Mix(0x70f060ff, health), Stroke: 0x000000a0, Width: 0.04})
			}
			if riders := aboard.SourceCount(e); riders > 0 && u.Team == team {
				f.Show(view.Item{Entity: e, Key: 1, Layer: fireLayer, Shape: view.Text, At: at.Add(view.XY(0, radius+0.2)), Text: strings.Repeat("•", riders), Size: view.XY(0, 0.6), Fill: 0xffffffff})
			}
			if u.Selected && u.Owner == viewpoint.Seat {
				f.Show(view.Item{Entity: e, Layer: ringLayer, At: at, Radius: radius + 0.14, Fill: 0xffffff30, Stroke: 0xffffffd0, Width: 0.06})
				if goal := agent.Goal(); agent.Status() == crowd.Moving && !goals[goal] {
					goals[goal] = true
					f.Show(view.Item{Layer: markLayer, At: view.At(goal), Jump: true, Radius: 0.3 + float64(r.Tick()%10)/25, Stroke: 0xffffffe0, Width: 0.1})
				}
			}
		}
		for blast := range blasts {
			if seen(blast.To) {
				showBlast(f, blast, &kinds[blast.Kind], seen(blast.From))
			}
		}
	}
}

// showFlags shows who holds each flag and the points, which are no secrets.
func showFlags(f *view.Frame, flags ecs.ComponentReader[rules.Flag], armies [2]rules.Army) {
	for e, flag := range flags.All() {
		at, color := view.At(flag.At), colors[flag.Team]
		f.Show(view.Item{Entity: e, Layer: ringLayer, At: at, Radius: rules.FlagRadius, Fill: color.Fade(0.14), Stroke: color.Fade(0.8), Width: 0.1},
			view.Item{Entity: e, Layer: markLayer, Shape: view.Sprite, At: at.Add(view.XY(0, -1)), Size: view.XY(2.6, 2.6), Image: "data/flag.png", Fill: color})
	}
	for team, army := range armies {
		at := view.XY(float64(2*team-1)*42, 32)
		f.Show(view.Item{Space: view.Top, Layer: markLayer, Shape: view.Rect, At: at, Size: view.XY(78, 40), Radius: 8, Fill: 0x0b1018e0, Stroke: colors[team], Width: 2},
			view.Item{Space: view.Top, Layer: markLayer, Shape: view.Text, At: at, Size: view.XY(66, 26), Bold: true, Text: view.Term{}.Figure(army.Points).Value, Fill: colors[team]})
	}
}

// showBlast leaves the tracer out if that would give away a gun in the fog.
func showBlast(f *view.Frame, blast rules.Blast, k *rules.Kind, seesGun bool) {
	from, to, size, sound := view.At(blast.From), view.At(blast.To), k.Splash.Float64(), view.Sound{File: "data/shot.wav", Volume: 0.2}
	if way := to.Sub(from); blast.Death {
		size = max(4.5*k.Radius.Float64()-1.4, 0) // a soldier is too small to explode
		f.Begin(view.Effect{Item: view.Item{Layer: stainLayer, Shape: view.Glow, At: to, Radius: 0.5 + size/2, Fill: 0x1c140cc0}, Life: 25 * time.Second, Fade: 10 * time.Second})
	} else if seesGun {
		tracer := view.Item{Layer: fireLayer, Shape: view.Line, At: from.Add(way.Scale(0.1)), Points: []view.Point{{}, way.Scale(0.15)}, Stroke: 0xfff2b0ff, Width: 0.06 + size/12}
		f.Begin(view.Effect{Item: tracer, Life: time.Second / 6, Drift: way.Scale(0.75)})
	}
	if size > 0 {
		sound = view.Sound{File: "data/boom.wav", Volume: size / 2}
		f.Begin(view.Effect{Item: view.Item{Layer: fireLayer, Shape: view.Glow, At: to, Radius: size * 0.7, Fill: 0x38302ca0}, Life: 1500 * time.Millisecond, Fade: time.Second, Growth: 1, Drift: view.XY(0.5, -0.7)})
		f.Begin(view.Effect{Item: view.Item{Layer: fireLayer, Shape: view.Sprite, Image: "data/fire.png", At: to, Size: view.XY(size, size), Angle: to.X * 9}, Life: time.Second / 3, Fade: time.Second / 4, Growth: 1.2})
	}
	sound.At = to
	f.Play(sound)
}
