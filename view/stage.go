package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/internal/guard"
	"github.com/isotick/isotick/sim"
)

// A Stage runs a view on a simulation, and keeps its scene.
type Stage struct {
	// Skimming makes ticks cheap that will not be drawn, as in a time-lapse: the
	// scene takes their effects and sounds, and keeps its items, tiles and figures.
	Skimming bool

	view      *View
	reader    sim.Reader
	viewpoint Viewpoint
	describe  func(*Frame)
	backdrop  []*Tiles

	frame Frame
	scene Scene
	room  arena  // holds the scene's slices while the frame fills its own
	spare []Item // the items of the scene before
	order []placed

	epoch    uint64 // the world's, at the latest scene
	cuts     uint64 // how often the scene has started afresh
	serial   uint64 // of the latest effect
	framed   bool   // its layers are told of frames
	sounds   news[Sound]
	refusals news[string]
}

// placed is an item's rank, and its index in the frame.
type placed struct {
	rank
	index int
}

// NewStage starts a view, and makes the scene of the present state. Here and
// later, a panic in the view becomes an error.
func NewStage(v *View, r sim.Reader, viewpoint Viewpoint) (*Stage, error) {
	if v == nil || v.New == nil {
		return nil, errors.New("the game has no view")
	}
	if int(viewpoint.Seat) > r.Seats() {
		return nil, fmt.Errorf("there is no seat %d to view from: the game has %d, and 0 is a spectator's", viewpoint.Seat, r.Seats())
	}
	s := &Stage{view: v, reader: r, viewpoint: viewpoint}
	if err := s.Refresh(); err != nil {
		return nil, err
	}
	return s, nil
}

// Scene returns the latest scene. Call it in each frame: after an Update of a runner or
// a client, the scene has the sounds and refusals that no earlier frame's call returned.
func (s *Stage) Scene() *Scene {
	s.sounds.see()
	s.refusals.see()
	return &s.scene
}

// Attach adds the stage to the layers that follow each tick: presentation
// makes the scene, and reactions tell the viewpoint of its refused commands.
func (s *Stage) Attach(layers *sim.Layers) {
	layers.Presentation = append(layers.Presentation, func(*sim.TickResult) error { return s.Refresh() })
	layers.Reactions = append(layers.Reactions, s.react)
	layers.Frames = append(layers.Frames, func() {
		s.framed = true
		s.showNews()
	})
}

func (s *Stage) showNews() {
	s.scene.Sounds, s.scene.Refusals = s.sounds.current(s.framed), s.refusals.current(s.framed)
}

func (s *Stage) react(result *sim.TickResult) error {
	var reasons []string
	for _, refusal := range result.Refusals {
		if refusal.Seat == s.viewpoint.Seat || s.viewpoint.Plays(refusal.Seat) {
			reasons = append(reasons, cleanText(refusal.Kind+": "+refusal.Reason.Error()))
		}
	}
	s.refusals.tell(s.scene.Tick, reasons, func(a, b string) bool { return a == b })
	s.showNews()
	return nil
}

// Refresh makes the scene of the present state. The layers call it after each
// tick; call it yourself after a seek or a restore. After an error the scene
// is as it was.
func (s *Stage) Refresh() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = guard.Recovered(cause, guard.NoTick, "")
		}
		if err != nil {
			err = fmt.Errorf("the view of tick %d: %w", s.reader.Tick(), err)
		}
	}()
	restored := s.reader.World.Epoch() != s.epoch
	cut := s.describe == nil || restored && s.viewpoint.Predicted == nil
	if s.describe == nil && s.view.Backdrop != nil {
		s.backdrop = s.view.Backdrop(s.reader)
	}
	if cut {
		s.frame.Camera, s.frame.Background = Camera{Center: XY(640, 360), Size: XY(1280, 720)}, 0x000000ff
		s.frame.PixelArt, s.frame.rigging = false, rigging{}
		s.frame.predicted, s.frame.alias = s.viewpoint.Predicted, s.viewpoint.Alias
		s.describe = s.view.New(s.reader, s.viewpoint)
	}
	s.frame.reset(s.reader.Tick(), s.reader.Rate())
	s.frame.skimming = s.Skimming && !cut
	s.frame.ShowTiles(s.backdrop...)
	s.describe(&s.frame)
	if s.reader.Over() {
		s.recordResult()
	}
	if err := s.frame.check(); err != nil {
		return err
	}
	s.epoch = s.reader.World.Epoch()
	s.takeFrame(cut)
	return nil
}

// takeFrame makes the frame the scene. A cut breaks with the scene before.
func (s *Stage) takeFrame(cut bool) {
	f, scene := &s.frame, &s.scene
	camera := f.shaken()
	if cut {
		scene.Items, scene.Camera, scene.Effects = scene.Items[:0], camera, nil
		s.sounds.forget()
		s.refusals.forget()
		s.cuts++
	}
	scene.Tick, scene.Rate, scene.Seat = s.reader.Tick(), s.reader.Rate(), s.viewpoint.Seat
	if !f.skimming {
		s.takePicture(camera)
	}
	s.takeEffects()
	s.sounds.tell(scene.Tick, f.sounds, func(a, b Sound) bool { return a.File == b.File })
	s.refusals.fresh = 0
	s.showNews()
}

// takePicture swaps the frame's lists for the scene's, to be filled again.
func (s *Stage) takePicture(camera Camera) {
	f, scene := &s.frame, &s.scene
	scene.Items, s.spare = s.sortItems(s.spare[:0]), scene.Items
	scene.follow(s.spare, scene.Camera)
	scene.Camera, scene.Background, scene.PixelArt = camera, f.Background, f.PixelArt

	slices.SortStableFunc(f.tiles, func(a, b *Tiles) int { return cmp.Compare(a.Layer, b.Layer) })
	slices.SortFunc(f.records, func(a, b Record) int { return compareRecords(&a, &b) })
	scene.Tiles, f.tiles = f.tiles, scene.Tiles
	scene.Records, f.records = f.records, scene.Records
	scene.HUD, f.hud = f.hud, scene.HUD
	s.room, f.room = f.room, s.room
}

func (s *Stage) sortItems(sorted []Item) []Item {
	s.order = s.order[:0]
	for i := range s.frame.items {
		s.order = append(s.order, placed{s.frame.items[i].rank(), i})
	}
	slices.SortFunc(s.order, func(a, b placed) int {
		if a.rank == b.rank {
			return a.index - b.index
		}
		return a.compare(b.rank)
	})
	for _, p := range s.order {
		sorted = append(sorted, s.frame.items[p.index])
	}
	return sorted
}

// takeEffects ends old effects and begins the frame's. It cancels those of a
// tick that is being shown again: if they still happen they are begun anew,
// at the same age.
func (s *Stage) takeEffects() {
	scene := &s.scene
	scene.Effects = slices.DeleteFunc(scene.Effects, func(e *Effect) bool {
		return e.Born >= scene.Tick || e.Life > 0 && e.over(e.age(float64(scene.Tick-1), scene.Rate))
	})
	for _, e := range s.frame.effects {
		s.serial++
		e.Born, e.serial = scene.Tick, s.serial
		scene.Effects = append(scene.Effects, e)
	}
	scene.Effects = slices.Delete(scene.Effects, 0, max(len(scene.Effects)-maxEffects, 0))
}
