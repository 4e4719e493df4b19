package display

import (
	"math"
	"time"

	"github.com/isotick/isotick/games/horde/internal/state"
	"github.com/isotick/isotick/games/horde/internal/tables"
	"github.com/isotick/isotick/rng"
	"github.com/isotick/isotick/view"
)

const plateSide = 192.0

var arenaSize, arenaCentre = view.At(tables.Arena.Size), view.At(tables.Centre)

// layGround returns the items that never change.
func layGround() (items []view.Item) {
	wear := rng.New(1)
	for y := -plateSide; y <= arenaSize.Y; y += plateSide {
		for x := -plateSide; x <= arenaSize.X; x += plateSide {
			colour := view.Color(0x2c3548ff).Mix(0x374259ff, wear.Num().Float64())
			if min(x, y) < 0 || x == arenaSize.X || y == arenaSize.Y {
				colour = colour.Mix(void, 0.72)
			}
			items = append(items, view.Item{
				Layer: groundLayer, Shape: view.Sprite, Image: "art/plate.png",
				At: view.XY(x, y).Add(square(plateSide / 2)), Size: square(plateSide), Angle: math.Pi / 2 * float64(wear.IntN(4)),
				Fill: colour,
			})
		}
	}
	const paint, fence = view.Color(0x8fb4ff16), view.Color(0x5cc8ffff)
	return append(items,
		view.Item{Layer: markingLayer, Shape: view.Circle, At: arenaCentre, Radius: 250, Stroke: paint, Width: 10},
		view.Item{Layer: markingLayer, Shape: view.Circle, At: arenaCentre, Radius: 228, Stroke: paint, Width: 3},
		view.Item{Layer: markingLayer, Shape: view.Rect, At: arenaCentre, Size: square(120), Angle: math.Pi / 4, Stroke: paint, Width: 8},
		view.Item{Layer: underglowLayer, Shape: view.Rect, At: arenaCentre, Size: arenaSize, Radius: 4, Stroke: fence.Fade(0.14), Width: 14},
		view.Item{Layer: underglowLayer, Shape: view.Rect, At: arenaCentre, Size: arenaSize, Radius: 4, Stroke: fence.Fade(0.8), Width: 3},
	)
}

// Decals other than stains wear off, so that a long match does not bury the floor, and
// so that stains are never pushed out by the limit on a scene's effects.
const decalLife, decalFade = 45 * time.Second, 30 * time.Second

func (d *display) beginDecals() {
	for decal := range state.DecalKey.In(d.sim) {
		d.beginDecal(decal, d.isStain(decal))
	}
}

func (d *display) hasStains() bool { return d.sim.Version().Rules > 1 }

func (d *display) isStain(decal state.Decal) bool {
	return d.hasStains() && state.StainsKey.In(d.sim.World).Get(tables.StainSquare(decal)) == decal
}

// restoreDecals marks the ground from the world, for a view that starts in the
// middle of a match.
func (d *display) restoreDecals() {
	for square := 0; d.hasStains() && square < state.StainColumns*state.StainRows; square++ {
		if stain := state.StainsKey.In(d.sim.World).Get(square); stain.Radius > 0 {
			d.beginDecal(stain, true)
		}
	}
	floor := state.FloorKey.In(d.sim.World)
	for n := d.match.Decals - min(d.match.Decals, state.Floor); n < d.match.Decals; n++ {
		if decal := floor.Get(int(n % state.Floor)); !d.isStain(decal) {
			d.beginDecal(decal, false)
		}
	}
}

func (d *display) beginDecal(decal state.Decal, stays bool) {
	item := view.Item{
		Layer: decalLayer, Shape: view.Sprite, At: view.XY(float64(decal.X), float64(decal.Y)),
		Angle: radians(state.Angle(decal.Turn) << 8), Size: square(2 * float64(decal.Radius)),
		Fill: bloodColours[decal.Creature].Mix(ink, 0.5).Fade(0.42),
	}
	switch decal.Kind {
	case state.Scorch:
		item.Image, item.Fill, item.Size = "art/scorch.png", 0x05040890, item.Size.Scale(1.6)
	case state.Streak:
		item.Image = "art/streak.png"
	default:
		item.Image = [...]string{"art/splat0.png", "art/splat1.png"}[decal.Turn%2]
	}
	if stays {
		d.Begin(view.Effect{Item: item})
	} else {
		d.Begin(view.Effect{Item: item, Life: decalLife, Fade: decalFade})
	}
}
