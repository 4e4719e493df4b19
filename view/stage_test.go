package view

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

func texts(s *Scene) (all string) {
	for it := range s.ItemsAt(1) {
		all += it.Text
	}
	return all
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.01 }

func TestOrderIsLayerEntityKeyAndThenAsShown(t *testing.T) {
	r := newRig(t)
	first, second := r.entities[1], r.entities[2]
	scene := r.show(Viewpoint{}, func(f *Frame) {
		f.Begin(Effect{Item: Item{Text: "g"}})
		f.Show(Item{Text: "h", Layer: 1}, Item{Text: "f", Entity: second}, Item{Text: "e", Entity: first, Key: 1},
			Item{Text: "c", Entity: first}, Item{Text: "d", Entity: first}, Item{Text: "b"}, Item{Text: "a", Layer: -1, Entity: second})
	})
	if got := texts(scene); got != "abcdefgh" {
		t.Errorf("got %s", got)
	}
}

func TestItemsGlideFromTheirOwnLastPlace(t *testing.T) {
	r := newRig(t)
	scene := r.show(Viewpoint{}, func(f *Frame) {
		f.Camera.Center = XY(100*r.now(), 0)
		if r.now() == 0 {
			f.Show(Item{Entity: r.entities[0], At: XY(-50, 0)}) // gone by the next tick
		} else {
			f.Show(Item{Entity: r.entities[3], At: XY(7, 0)}) // new in it
		}
		f.Show(Item{Entity: r.entities[1], At: XY(10*r.now(), 0), Angle: 0.4*r.now() - 0.2})
		f.Show(Item{Entity: r.entities[2], At: XY(10*r.now(), 0), Jump: true})
	})
	r.step(1)
	got := slices.Collect(scene.ItemsAt(0.25))
	if got[0].At.X != 2.5 || got[1].At.X != 10 || got[2].At.X != 7 || scene.CameraAt(0.25).Center.X != 25 {
		t.Errorf("got %v and %v", got, scene.CameraAt(0.25))
	}
	if angle := math.Remainder(got[0].Angle, 2*math.Pi); !near(angle, -0.1) {
		t.Errorf("turned the long way round, to %v", angle)
	}
}

func TestAnItemFollowsItsPath(t *testing.T) {
	r := newRig(t)
	scene := r.show(Viewpoint{}, func(f *Frame) {
		f.Show(Item{Path: NewPath([]Waypoint{{XY(0, 0), 0}, {XY(20, 0), 2}, {XY(20, 8), 3}}...), Lag: 1})
	})
	for _, want := range []pose{{XY(0, 0), 0}, {XY(5, 0), 0}, {XY(15, 0), 0}, {XY(20, 4), math.Pi / 2}, {XY(20, 8), math.Pi / 2}} {
		r.step(1)
		if got := slices.Collect(scene.ItemsAt(0.5))[0]; got.pose() != want {
			t.Errorf("before tick %d: got %v, want %v", scene.Tick, got.pose(), want)
		}
	}
}

func TestEffectsAgeAndDecalsStay(t *testing.T) {
	r := newRig(t)
	scene := r.show(Viewpoint{}, func(f *Frame) {
		if r.now() == 1 {
			f.Begin(Effect{Item: Item{Radius: 4, Fill: 0xc8}, Life: time.Second, Fade: time.Second, Drift: XY(8, 0), Growth: 1})
			f.Begin(Effect{Item: Item{Text: "stain"}})
		}
		if r.now() == 100 {
			for range maxEffects {
				f.Begin(Effect{})
			}
		}
	})
	r.step(30)
	if got := slices.Collect(scene.ItemsAt(1))[0]; got.At.X != 6 || got.Radius != 7 || got.Fill != 0x64 {
		t.Errorf("half way through its life: %+v", got)
	}
	if r.step(69); len(scene.Effects) != 1 || texts(scene) != "stain" {
		t.Errorf("%d effects are left", len(scene.Effects))
	}
	if r.step(1); len(scene.Effects) != maxEffects || texts(scene) != "" {
		t.Error("the oldest decal did not make room")
	}
}

func TestABlackSpriteFadesToNothing(t *testing.T) {
	shadow := Effect{Item: Item{Shape: Sprite, Fill: 0x00000040}, Life: time.Second, Fade: time.Second}
	if fill := shadow.animate(0.999, nil).Fill; fill == 0 || fill&0xff != 0 {
		t.Errorf("its tint is %08x", uint32(fill))
	}
}

func TestRollbackRepeatsNoCueAndCancelsWrongOnes(t *testing.T) {
	r := newRig(t)
	cues := map[sim.Tick][]string{2: {"shot", "miss"}}
	predicted := func(e ecs.Entity) bool { return e == r.entities[1] }
	scene := r.show(Viewpoint{Predicted: predicted}, func(f *Frame) {
		for _, cue := range cues[r.sim.Tick()] {
			f.Play(Sound{File: cue})
			f.Begin(Effect{Item: Item{Text: cue}})
		}
		f.HUD("", fmt.Sprint(f.Predicted(r.entities[0]), f.Predicted(r.entities[1])))
	})
	l := link{Encoder: NewEncoder(r.stage)}
	var saved ecs.Snapshot
	r.must(r.sim.Save(&saved))
	r.step(2)
	if got := l.pass(t); len(got.Sounds) != 2 || got.HUD[0].Text != "false true" {
		t.Fatalf("got %v and %v", got.Sounds, got.HUD)
	}
	r.must(r.sim.Restore(&saved))
	cues[2] = []string{"shot", "shot", "hit"}
	r.step(3)
	if got := fmt.Sprint(l.pass(t).Sounds); got != "[{shot 1 {0 0}} {hit 1 {0 0}}]" || texts(scene) != "shotshothit" || l.got != 1 {
		t.Errorf("got sounds %s and effects %s, %d updates after a full one", got, texts(scene), l.got)
	}
}

func TestSkimmingKeepsOnlyCues(t *testing.T) {
	r := newRig(t)
	scene := r.show(Viewpoint{}, func(f *Frame) {
		f.Show(Item{Text: fmt.Sprint(r.now())})
		f.Begin(Effect{Item: Item{Text: fmt.Sprint(" ", f.Skimming())}})
	})
	r.stage.Skimming = true
	if r.step(2); texts(scene) != "0 false true true" {
		t.Errorf("while skimming, got %q", texts(scene))
	}
	r.stage.Skimming = false
	if r.step(1); texts(scene) != "3 false true true false" {
		t.Errorf("afterwards, got %q", texts(scene))
	}
}

func TestASeekStartsAfresh(t *testing.T) {
	r := newRig(t)
	made := 0
	stage, err := NewStage(&View{New: func(sim.Reader, Viewpoint) func(*Frame) {
		made++
		return func(f *Frame) { f.Begin(Effect{}); f.Show(Item{At: XY(r.now(), 0)}) }
	}}, r.sim.Reader(), Viewpoint{})
	r.must(err)
	stage.Attach(&r.runner.Layers)
	e := NewEncoder(stage)
	r.step(3)
	var saved ecs.Snapshot
	r.must(r.sim.Save(&saved))
	r.step(3)
	e.Append(nil)
	r.must(r.sim.Restore(&saved))
	r.must(stage.Refresh())
	scene, err := new(Decoder).Apply(e.Append(nil))
	r.must(err)
	if x := slices.Collect(stage.Scene().ItemsAt(0))[0].At.X; made != 2 || len(scene.Effects) != 1 || x != 3 {
		t.Errorf("made %d times, with %d effects, gliding from %v", made, len(scene.Effects), x)
	}
}

func TestABackdropOutlastsASeek(t *testing.T) {
	r := newRig(t)
	made := 0
	stage, err := NewStage(&View{
		Backdrop: func(sim.Reader) []*Tiles {
			made++
			ground := NewTiles(100, 100)
			for i := range 100 * 100 {
				ground.Set(i, uint16(i%7))
			}
			return []*Tiles{ground}
		},
		New: func(sim.Reader, Viewpoint) func(*Frame) {
			marks := NewTiles(8, 1)
			return func(f *Frame) { marks.Set(int(r.now()), 1); f.ShowTiles(marks) }
		},
	}, r.sim.Reader(), Viewpoint{})
	r.must(err)
	stage.Attach(&r.runner.Layers)
	l := link{Encoder: NewEncoder(stage)}
	var saved ecs.Snapshot
	r.must(r.sim.Save(&saved))
	r.step(3)
	l.pass(t)
	r.must(r.sim.Restore(&saved))
	r.must(stage.Refresh())
	update := l.Append(nil)
	scene, err := l.Apply(update)
	r.must(err)
	if made != 1 || len(update) > 100 || scene.Tiles[0].Get(9999) != 9999%7 || scene.Tiles[1].Get(0) != 1 || scene.Tiles[1].Get(3) != 0 {
		t.Errorf("made %d times; the update has %d bytes, and leaves the marks %v", made, len(update), scene.Tiles[1].cells)
	}
	if _, err := new(Decoder).Apply(update); err == nil {
		t.Error("a decoder without the backdrop took the update")
	}
}

func TestOnlyTheViewpointsRefusalsAreTold(t *testing.T) {
	r := newRig(t)
	scene := r.show(Viewpoint{Seat: 2}, func(*Frame) {})
	r.must(r.sim.Queue().Command(0, 1, order{Wrong: true}))
	r.must(r.sim.Queue().Command(0, 2, order{Wrong: true}))
	if r.step(1); !slices.Equal(scene.Refusals, []string{"order: it is wrong"}) {
		t.Errorf("got %q", scene.Refusals)
	}
	if r.step(1); len(scene.Refusals) > 0 {
		t.Errorf("a tick later, got %q", scene.Refusals)
	}
}

func TestGridTilesReadOnlyWhatChanged(t *testing.T) {
	r := newRig(t)
	reads := 0
	tiles := GridTiles(ecs.ReadGrid[uint16](r.sim.Reader().World, "ground"), func(_ int, n uint16) uint16 { reads++; return n })
	tiles.Palette, tiles.Edges = []Color{1, 2}, []Color{0, 3}
	r.show(Viewpoint{}, func(f *Frame) { f.ShowTiles(tiles) })
	reads = 0
	for _, i := range []int{0, 1, 40} {
		r.grid.Set(i, 1)
	}
	r.step(2)
	if got := [...]Color{tiles.Color(0, 0), tiles.Color(1, 0), tiles.Color(2, 0)}; reads != 3 || got != [...]Color{2, 3, 1} {
		t.Errorf("%d reads gave the colours %v", reads, got)
	}
}

func TestAViewsMistakesAreErrors(t *testing.T) {
	r := newRig(t)
	for want, v := range map[string]*View{
		"the game has no view":            nil,
		"the view of tick 0: panic: oops": viewOf(func(*Frame) { panic("oops") }),
		"unknown shape":                   viewOf(func(f *Frame) { f.Show(Item{Shape: 99}) }),
		"goes back from tick 2 to 1":      viewOf(func(*Frame) { NewPath(Waypoint{Tick: 2}, Waypoint{Tick: 1}) }),
		"33 numbers in a record":          viewOf(func(f *Frame) { f.Record("", 0, "", make([]int64, 33)...) }),
		"0 by 5 tiles":                    viewOf(func(*Frame) { NewTiles(0, 5) }),
	} {
		if _, err := NewStage(v, r.sim.Reader(), Viewpoint{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := NewStage(viewOf(func(*Frame) {}), r.sim.Reader(), Viewpoint{Seat: 3}); err == nil {
		t.Error("seat 3 of 2 is accepted")
	}
}
