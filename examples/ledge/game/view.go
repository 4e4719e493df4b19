package game

import (
	"fmt"
	"math"
	"time"

	"github.com/isotick/isotick/examples/ledge/rules"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/tiled"
	"github.com/isotick/isotick/tiled/scenery"
	"github.com/isotick/isotick/view"
	"github.com/isotick/isotick/view/aseprite"
)

func newView(r sim.Reader, viewpoint view.Viewpoint) func(*view.Frame) {
	level, space, goal := tiled.In(r.World, "level"), physics.NewReader(r.World), rules.Goal.In(r.Options())
	land, spots := scenery.New(level, scenery.Config{Files: files, Spawned: []string{"gem"}}), level.Objects("gem")
	sheets := []*aseprite.Sheet{aseprite.MustRead(files, "data/fox.json"), aseprite.MustRead(files, "data/hare.json")}
	heroes, gems, noises := rules.Heroes.In(r.World), rules.Gems.In(r.World), rules.Noises.In(r)
	return func(f *view.Frame) {
		f.PixelArt, f.Camera.Size, f.Camera.Bounds = true, view.XY(15, 15), land.Bounds
		land.Show(f)
		for _, gem := range gems.All() {
			if gem.Wait == 0 {
				f.Show(land.Sprite(spots[gem.Index]))
			}
		}
		for e, hero := range heroes.All() {
			body, _ := space.Bodies.Get(e)
			character, _ := space.Character(e)
			at, name := view.At(body.Position()).Add(view.XY(0, -0.25)), viewpoint.Name(hero.Seat) // the sprite is taller than the body
			it := view.Item{Entity: e, Shape: view.Sprite, At: at, Size: view.XY(1.5, 1.5), Animation: sheets[hero.Seat-1].Animation(pose(hero, &character)), Flip: map[bool]view.Flip{true: view.FlipX}[hero.Left]}
			f.Show(it, view.Item{Entity: e, Shape: view.Text, At: at.Add(view.XY(0, -1)), Text: name, Size: view.XY(3, 0.4), Bold: true, Fill: 0xffffffff, Stroke: 0x2b1d33ff, Width: 0.05})
			f.HUD(name, fmt.Sprintf("%d / %d", hero.Gems, goal))
			if hero.Seat == max(viewpoint.Seat, 1) {
				f.Follow(at.Add(view.XY(0, -1.5)), time.Second/5)
			}
			if int(hero.Gems) >= goal {
				f.Verdict(name+" wins", hero.Seat == viewpoint.Seat)
			}
		}
		for noise := range noises {
			body, _ := space.Bodies.Get(noise.Hero)
			burst(f, noise.Kind, view.At(body.Position()))
		}
	}
}

// pose returns a tag of the hero's sprite sheet.
func pose(hero rules.Hero, c *physics.Character) string {
	switch speed := view.At(c.Velocity()); {
	case hero.Dazed > 0:
		return "dazed"
	case !c.OnGround():
		return map[bool]string{true: "jump", false: "fall"}[speed.Y < 0]
	case math.Abs(speed.X) > 1:
		return "run"
	}
	return "stand"
}

func burst(f *view.Frame, kind uint8, at view.Point) {
	f.Play(view.Sound{File: []string{"data/jump.wav", "data/spring.wav", "data/stomp.wav", "data/gem.wav"}[kind], At: at})
	spark := view.Item{Shape: view.Rect, At: at, Size: view.XY(0.19, 0.19), Fill: []view.Color{0xffffff80, 0xff8d7aff, 0xffffffff, 0xffe66bff}[kind]}
	if kind == rules.Stomped {
		f.Shake(0.3, time.Second/3)
	}
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		f.Begin(view.Effect{Item: spark, Life: time.Second / 3, Fade: time.Second / 6, Drift: view.XY(cos, sin).Scale(0.8)})
	}
}
