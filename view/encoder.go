package view

import "github.com/isotick/isotick/sim"

// An Encoder packs a stage's scenes for one receiver, who must get every update
// in order. A newcomer gets an encoder of its own.
type Encoder struct {
	stage *Stage
	cuts  uint64 // the stage's, at the last update
	sent  uint64 // updates since the last full one
	body  writer
	cells []int

	// What the receiver has.
	tick             sim.Tick
	camera           Camera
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
	w, s := writer(update), e.stage
	keeps := e.cuts != s.cuts && len(s.backdrop) > 0 && len(e.tiles) > 0
	if e.cuts != s.cuts {
		tiles := e.tiles
		if *e = (Encoder{stage: s, cuts: s.cuts, body: e.body}); keeps {
			e.tiles = tiles
		}
		e.sounds = s.sounds.count - uint64(s.sounds.fresh)
		e.refusals = s.refusals.count - uint64(s.refusals.fresh)
		w.count(0)
		w.count(wireVersion)
		w.uint(uint64(s.scene.Rate.Ticks))
		w.uint(uint64(s.scene.Rate.Seconds))
		w.uint(uint64(s.scene.Seat))
	} else {
		w.uint(e.sent%sequenceLength + 1)
		e.sent++
	}
	w.int(int64(s.scene.Tick - e.tick))
	e.tick, e.body = s.scene.Tick, e.body[:0]
	w.uint(e.writeSections(&e.body, &s.scene) | bit(keepsTiles, keeps))
	return append(w, e.body...)
}

// writeSections writes the sections that changed, and returns their bits.
func (e *Encoder) writeSections(w *writer, scene *Scene) uint64 {
	return bit(hasItems, e.items.writeScript(w, &itemCodec, scene.Items)) |
		bit(hasCamera, e.writeCamera(w, scene.Camera)) |
		bit(hasEffects, e.effects.writeScript(w, &effectCodec, scene.Effects)) |
		bit(hasSounds, writeNews(w, &e.stage.sounds, &e.sounds, (*writer).sound)) |
		bit(hasHUD, e.hud.writeScript(w, &readoutCodec, scene.HUD)) |
		bit(hasRecords, e.records.writeScript(w, &recordCodec, scene.Records)) |
		bit(hasTiles, e.writeTiles(w, scene.Tiles)) |
		bit(hasRefusals, writeNews(w, &e.stage.refusals, &e.refusals, (*writer).text)) |
		bit(hasBackground, e.writeBackground(w, scene.Background))
}

func (e *Encoder) writeCamera(w *writer, camera Camera) bool {
	if camera == e.camera {
		return false
	}
	w.move(e.camera.Center, camera.Center)
	w.move(e.camera.Size, camera.Size)
	e.camera = camera
	return true
}

func (e *Encoder) writeBackground(w *writer, background Color) bool {
	if background == e.background {
		return false
	}
	w.color(background)
	e.background = background
	return true
}

func writeNews[T any](w *writer, n *news[T], sent *uint64, write func(*writer, T)) bool {
	fresh := n.since(*sent)
	if *sent = n.count; len(fresh) == 0 {
		return false
	}
	w.count(len(fresh))
	for _, item := range fresh {
		write(w, item)
	}
	return true
}

func (w *writer) sound(s Sound) {
	w.text(s.File)
	w.step(1, s.Volume)
	w.move(Point{}, s.At)
}
