package view

import (
	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// An Encoder packs a stage's scenes for one receiver, who must get every update
// in order. A newcomer gets an encoder of its own.
type Encoder struct {
	stage *Stage
	cuts  uint64 // the stage's, at the last update
	sent  uint64 // updates since the last full one
	body  coder
	cells []int

	// What the receiver has.
	tick             sim.Tick
	camera, bounds   Camera // each has only the fields of its section
	pixelArt         bool
	background       Color
	items            list[Item]
	effects          list[*Effect]
	hud              list[Readout]
	records          list[Record]
	tiles            []sentTiles
	sounds, refusals uint64 // counts of the stage's news
}

// sequenceLength is how far updates are counted before the count starts again.
const sequenceLength = 127

// NewEncoder returns an encoder whose first update is a full one.
func NewEncoder(s *Stage) *Encoder { return &Encoder{stage: s} }

// Append appends an update with what changed since the last one, however many
// ticks ago. After a seek or a restore it is a full one, but for a backdrop that
// the receiver has.
func (e *Encoder) Append(update []byte) []byte {
	w, s := coder{wire.Codec{Out: update}}, e.stage
	keeps := e.cuts != s.cuts && len(s.backdrop) > 0 && len(e.tiles) > 0
	if e.cuts != s.cuts {
		tiles := e.tiles
		if *e = (Encoder{stage: s, cuts: s.cuts, body: e.body}); keeps {
			e.tiles = tiles
		}
		e.sounds = s.sounds.count - uint64(s.sounds.fresh)
		e.refusals = s.refusals.count - uint64(s.refusals.fresh)
		w.Out.Count(0)
		w.Out.Count(wireVersion)
		w.Out.Uint(uint64(s.scene.Rate.Ticks))
		w.Out.Uint(uint64(s.scene.Rate.Seconds))
		w.Out.Uint(uint64(s.scene.Seat))
	} else {
		w.Out.Uint(e.sent%sequenceLength + 1)
		e.sent++
	}
	w.tick(e.tick, &s.scene.Tick)
	e.tick, e.body.Out = s.scene.Tick, e.body.Out[:0]
	w.Out.Uint(e.writeSections(&e.body, &s.scene) | bit(keepsTiles, keeps))
	return append(w.Out, e.body.Out...)
}

// writeSections writes the sections that changed, and returns their bits.
func (e *Encoder) writeSections(w *coder, scene *Scene) uint64 {
	camera, bounds := Camera{Center: scene.Camera.Center, Size: scene.Camera.Size}, Camera{Bounds: scene.Camera.Bounds, Offset: scene.Camera.Offset}
	return bit(hasItems, e.items.writeScript(w, &itemCodec, scene.Items)) |
		bit(hasCamera, writeChange(w, &e.camera, &camera, (*coder).camera)) |
		bit(hasEffects, e.effects.writeScript(w, &effectCodec, scene.Effects)) |
		bit(hasSounds, writeNews(w, &e.stage.sounds, &e.sounds, (*coder).sound)) |
		bit(hasHUD, e.hud.writeScript(w, &readoutCodec, scene.HUD)) |
		bit(hasRecords, e.records.writeScript(w, &recordCodec, scene.Records)) |
		bit(hasTiles, e.writeTiles(w, scene.Tiles)) |
		bit(hasRefusals, writeNews(w, &e.stage.refusals, &e.refusals, (*coder).text)) |
		bit(hasBackground, writeChange(w, &e.background, &scene.Background, func(c *coder, _ Color, now *Color) { c.color(now) })) |
		bit(hasBounds, writeChange(w, &e.bounds, &bounds, (*coder).bounds)) |
		bit(hasPixelArt, writeChange(w, &e.pixelArt, &scene.PixelArt, func(c *coder, _ bool, now *bool) { c.Flag(*now) }))
}

func writeChange[T comparable](w *coder, sent, now *T, write func(c *coder, base T, now *T)) bool {
	if *now == *sent {
		return false
	}
	write(w, *sent, now)
	*sent = *now
	return true
}

func writeNews[T any](w *coder, n *news[T], sent *uint64, write func(*coder, *T)) bool {
	fresh := n.since(*sent)
	if *sent = n.count; len(fresh) == 0 {
		return false
	}
	w.Out.Count(len(fresh))
	for i := range fresh {
		write(w, &fresh[i])
	}
	return true
}

func (c *coder) camera(base Camera, now *Camera) {
	c.move(base.Center, &now.Center)
	c.move(base.Size, &now.Size)
}

func (c *coder) bounds(base Camera, now *Camera) {
	c.move(base.Bounds.Min, &now.Bounds.Min)
	c.move(base.Bounds.Max, &now.Bounds.Max)
	c.move(base.Offset, &now.Offset)
}

func (c *coder) sound(s *Sound) {
	c.text(&s.File)
	c.step(1, &s.Volume)
	c.move(Point{}, &s.At)
}
