package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// A Frame takes a view's description of one tick. It starts empty: what is not
// shown again is gone. Its methods copy what they get, but for tiles.
type Frame struct {
	// Camera and Background keep their values from tick to tick. At first they
	// show (0, 0) to (1280, 720), on black.
	Camera     Camera
	Background Color
	// PixelArt enlarges sprites and tiles into sharp squares, where they would be
	// smoothed. It keeps its value too.
	PixelArt bool

	tick    sim.Tick
	rate    sim.Rate
	rigging rigging

	items     []Item
	tiles     []*Tiles
	effects   []*Effect
	sounds    []Sound
	hud       []Readout
	records   []Record
	room      arena
	skimming  bool
	predicted func(ecs.Entity) bool
	alias     func(ecs.Entity) ecs.Entity
	err       error
}

// An arena holds the slices of one scene, so that a frame allocates nothing.
type arena struct {
	points  []Point
	numbers []int64
}

func (a *arena) reset() {
	a.points, a.numbers = a.points[:0], a.numbers[:0]
}

// keep copies values to the end of a store.
func keep[T any](store *[]T, values []T) []T {
	if len(values) == 0 {
		return nil
	}
	*store = append(*store, values...)
	return slices.Clip((*store)[len(*store)-len(values):])
}

func (f *Frame) reset(tick sim.Tick, rate sim.Rate) {
	f.tick, f.rate = tick, rate
	f.endShakes()
	f.items, f.tiles, f.effects = f.items[:0], f.tiles[:0], f.effects[:0]
	f.sounds, f.hud, f.records = f.sounds[:0], f.hud[:0], f.records[:0]
	f.room.reset()
	f.err = nil
}

// Show adds items to the scene.
func (f *Frame) Show(items ...Item) {
	if f.skimming {
		return
	}
	for i := range items {
		f.items = append(f.items, items[i])
		f.adopt(&f.items[len(f.items)-1], &f.room)
	}
}

// ShowTiles adds layers of tiles to the scene.
func (f *Frame) ShowTiles(layers ...*Tiles) {
	if f.skimming {
		return
	}
	for _, t := range layers {
		if t.follow != nil {
			t.follow()
		}
		t.Origin, t.CellSize = t.Origin.rounded(), max(rounded(t.CellSize), fromSteps(1))
		f.fail(within("colours", max(len(t.Palette), len(t.Edges)), maxColors))
		f.fail(t.roundArt())
		f.tiles = append(f.tiles, t)
	}
}

// Begin starts an effect, which then lasts by itself.
func (f *Frame) Begin(effect Effect) {
	f.adopt(&effect.Item, &arena{})
	effect.round()
	if effect.Animation != nil {
		effect.Since = cmp.Or(effect.Since, f.tick)
	}
	f.effects = append(f.effects, &effect)
}

// Play plays a sound.
func (f *Frame) Play(sound Sound) {
	volume := min(max(rounded(cmp.Or(sound.Volume, 1)), fromSteps(1)), 1)
	f.sounds = append(f.sounds, Sound{cleanText(sound.File), volume, sound.At.rounded()})
}

// HUD adds a line to the head-up display. The value is printed as by fmt.Print.
func (f *Frame) HUD(label string, value any) {
	f.hud = append(f.hud, Readout{cleanText(label), cleanText(fmt.Sprint(value))})
}

// Record adds a [Record] to the scene.
func (f *Frame) Record(kind string, key uint32, text string, numbers ...int64) {
	f.fail(within("numbers in a record", len(numbers), maxNumbers))
	f.records = append(f.records, Record{cleanText(kind), key, cleanText(text), keep(&f.room.numbers, numbers)})
}

// Verdict says how the match has ended for the viewpoint's seat, such as "Blue
// wins". The page heads its results with the one of the last tick.
func (f *Frame) Verdict(heading string, won bool) {
	var flag int64
	if won {
		flag = 1
	}
	f.Record("verdict", 0, heading, flag)
}

// Skimming reports that nobody will see this tick, so only its effects and
// sounds count. A costly view can then leave the rest out.
func (f *Frame) Skimming() bool { return f.skimming }

// Predicted reports whether an entity exists only in ticks that the network
// has not confirmed.
func (f *Frame) Predicted(e ecs.Entity) bool { return f.predicted != nil && f.predicted(e) }

// Alias returns the handle that the scene's items have for an entity. That is the entity's
// own, except in the authoritative mode. Use it to put a handle in a record.
func (f *Frame) Alias(e ecs.Entity) ecs.Entity {
	if f.alias == nil || e.IsZero() {
		return e
	}
	return f.alias(e)
}

// adopt makes an item the scene's own, and fit for an update.
func (f *Frame) adopt(it *Item, room *arena) {
	it.Entity = f.Alias(it.Entity)
	if it.Shape >= shapeCount || it.Space >= spaceCount || it.Align >= alignCount || it.Flip > allFlips {
		f.fail(errors.New("an item has an unknown shape, space, alignment or flip"))
	}
	if !it.Region.valid() {
		f.fail(badRegion(it.Region))
	}
	if it.Animation != nil && len(it.Animation.cels) == 0 {
		f.fail(errNoCels)
	} else if it.Shape == Sprite && it.Size == (Point{}) {
		it.Size = it.naturalSize()
	}
	f.fail(within("points in an item", len(it.Points), maxPoints))
	it.round()
	it.Text, it.Image = cleanText(it.Text), cleanText(it.Image)
	it.Points = keep(&room.points, it.Points)
	for i, p := range it.Points {
		it.Points[i] = p.rounded()
	}
}

func (f *Frame) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// check returns the first mistake in the finished frame.
func (f *Frame) check() error {
	cells := 0
	for _, t := range f.tiles[:min(len(f.tiles), maxTileLayers)] {
		cells = min(cells+len(t.cells), 2*maxCells)
	}
	return cmp.Or(f.err,
		within("items", len(f.items), maxItems),
		within("records", len(f.records), maxItems),
		within("lines of HUD", len(f.hud), maxNews),
		within("layers of tiles", len(f.tiles), maxTileLayers),
		within("cells", cells, maxCells))
}

// cleanText cuts text to the limit and makes it UTF-8. Players write some of
// it, so neither is a mistake of the view.
func cleanText(text string) string {
	if text == "" || len(text) <= maxText && utf8.ValidString(text) {
		return text
	}
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}
