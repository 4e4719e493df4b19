package view

import (
	"fmt"
	"math"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// A Decoder rebuilds scenes from an [Encoder]'s updates. Its zero value waits
// for a full update.
type Decoder struct {
	scene   Scene
	started bool
	got     uint64 // updates since the last full one

	items   list[Item]
	effects list[*Effect]
	hud     list[Readout]
	records list[Record]
}

// Apply returns the scene after one more update. After an error, the decoder
// needs a full update again.
func (d *Decoder) Apply(update []byte) (*Scene, error) {
	r := &coder{wire.Codec{Reading: true, In: *wire.NewDecoder(update)}}
	tiles := d.scene.Tiles
	full := d.readHead(r)
	before, camera := d.items.now, d.scene.Camera
	r.tick(d.scene.Tick, &d.scene.Tick)
	sections := r.In.Uint("the sections", allSections)
	if sections&keepsTiles != 0 {
		if d.scene.Tiles = tiles; !full || len(tiles) == 0 {
			r.In.Failf("it keeps tiles from a scene that is not here")
		}
	}
	d.readSections(r, sections)
	if r.In.Finish() != nil {
		*d = Decoder{}
		return nil, fmt.Errorf("view: bad update: byte %d: %w", r.In.Offset(), r.In.Err())
	}
	s := &d.scene
	s.Items, s.Effects, s.HUD, s.Records = d.items.now, d.effects.now, d.hud.now, d.records.now
	if full {
		camera = s.Camera
	}
	s.follow(before, camera)
	return s, nil
}

func (d *Decoder) readHead(r *coder) (full bool) {
	if sequence := r.In.Uint("the sequence", sequenceLength); sequence != 0 {
		if !d.started || sequence != d.got%sequenceLength+1 {
			r.In.Failf("it does not follow the one before; a full update is needed")
		}
		d.got++
		return false
	}
	if version := r.In.Uint("the version", math.MaxUint32); version != wireVersion {
		r.In.Failf("it has format %d, but this build reads %d", version, wireVersion)
	}
	*d = Decoder{started: true}
	d.scene.Rate = sim.Rate{Ticks: uint32(r.In.Uint("the rate", math.MaxUint32)), Seconds: uint32(r.In.Uint("the rate", math.MaxUint32))}
	if d.scene.Rate.Ticks == 0 || d.scene.Rate.Seconds == 0 {
		r.In.Failf("the rate has a zero")
	}
	d.scene.Seat = sim.Seat(r.In.Uint("the seat", sim.MaxSeats))
	return true
}

func (d *Decoder) readSections(r *coder, sections uint64) {
	s := &d.scene
	s.Sounds, s.Refusals = nil, nil
	for ; sections != 0; sections &= sections - 1 {
		switch sections & -sections {
		case hasItems:
			d.items.readScript(r, &itemCodec)
		case hasCamera:
			r.camera(s.Camera, &s.Camera)
		case hasEffects:
			d.effects.readScript(r, &effectCodec)
		case hasSounds:
			wire.List(&r.Codec, "the number of sounds", &s.Sounds, maxNews, r.sound)
		case hasHUD:
			d.hud.readScript(r, &readoutCodec)
		case hasRecords:
			d.records.readScript(r, &recordCodec)
		case hasTiles:
			s.Tiles = r.tiles(s.Tiles)
		case hasRefusals:
			wire.List(&r.Codec, "the number of refusals", &s.Refusals, maxNews, r.text)
		case hasBackground:
			r.color(&s.Background)
		case hasBounds:
			r.bounds(s.Camera, &s.Camera)
		case hasPixelArt:
			s.PixelArt = r.Flag(false)
		}
	}
}
