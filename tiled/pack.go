package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/internal/wire"
)

// magic starts a packed level, and ends with the number of its format.
const magic = "ISOLEVEL\x01"

// Pack reads a level with its tilesets and templates, and returns bytes that depend only
// on its values. It is for the Read field of an isotick.Asset, and [Parse] gets the level
// back from the asset. The format, encoding and compression of the files do not matter,
// and nor do tiles that the level does not use.
func Pack(files fs.FS, name string) ([]byte, error) {
	level, err := read(files, name)
	if err != nil {
		return nil, err
	}
	return append([]byte(magic), wire.Encode(func(c *wire.Codec) { packer{c, level, map[*Tile]int{}}.all() })...), nil
}

// Parse returns the level that [Pack] packed. The bytes may come from anyone.
func Parse(packed []byte) (*Level, error) {
	payload, ok := bytes.CutPrefix(packed, []byte(magic))
	if !ok {
		return nil, errors.New("the asset is no packed level; give the isotick.Asset the field Read: tiled.Pack")
	}
	level := &Level{}
	if err := wire.Decode(payload, func(c *wire.Codec) { packer{Codec: c, level: level}.all() }); err != nil {
		return nil, fmt.Errorf("the packed level is damaged: %w", err)
	}
	return level, nil
}

// Read returns the level in a file, exactly as [Pack] and [Parse] give it.
func Read(files fs.FS, name string) (*Level, error) {
	packed, err := Pack(files, name)
	if err != nil {
		return nil, err
	}
	return Parse(packed)
}

// In returns the level in a world's asset, for a view or an autopilot. It parses the
// asset anew, so call it once. It panics if the asset is no level.
func In(world ecs.Reader, asset string) *Level {
	level, err := Parse(ecs.ReadAsset[byte](world, asset))
	if err != nil {
		panic(fmt.Errorf("asset %q: %w", asset, err))
	}
	return level
}

// A packer lists a level's fields, to write or to read them. Replays hold the digest
// of what it writes, so a level must keep its bytes in every later release.
type packer struct {
	*wire.Codec
	level *Level
	codes map[*Tile]int // while writing
}

func (p packer) all() {
	l := p.level
	p.whole("the width", &l.Width, 1, MaxSide)
	p.whole("the height", &l.Height, 1, MaxSide)
	p.whole("a tile's width", &l.TileWidth, 1, maxPixels)
	p.whole("a tile's height", &l.TileHeight, 1, maxPixels)
	p.whole("the first column", &l.Left, -maxLength, maxLength)
	p.whole("the first row", &l.Top, -maxLength, maxLength)
	p.Text(&l.Class)
	p.properties(&l.Properties)
	wire.Number(p.Codec, "a colour", &l.Background, math.MaxUint32)
	p.vector(&l.ParallaxOrigin)
	p.Bool(&l.Leftward)
	p.Bool(&l.Upward)
	objects, cells, layers := 0, 0, 0
	list(p, "the number of tiles", &l.Tiles, MaxTiles, func(t *Tile) {
		p.tile(t, MaxObjects-objects)
		if objects += len(t.Collision); !p.Reading {
			p.codes[t] = len(p.codes) + 1
		}
	})
	list(p, "the number of layers", &l.Layers, MaxLayers, func(layer *Layer) {
		p.layer(layer, l.Layers[:layers], MaxObjects-objects, MaxCells-cells)
		objects, cells, layers = objects+len(layer.Objects), cells+len(layer.cells), layers+1
	})
}

func list[T any](p packer, what string, items *[]*T, limit int, item func(*T)) {
	wire.List(p.Codec, what, items, limit, func(pointer **T) {
		if p.Reading {
			*pointer = new(T)
		}
		item(*pointer)
	})
}

func (p packer) whole(what string, n *int, low, high int) {
	wire.Set(p.Codec, n, low+int(p.Uint(what, uint64(*n-low), uint64(high-low))))
}

func (p packer) number(n *fixed.Num) {
	raw := n.Raw()
	folded := p.Uint("a number", uint64(raw<<1^raw>>63), maxLength<<33)
	wire.Set(p.Codec, n, fixed.Raw(int64(folded>>1)^-int64(folded&1)))
}

func (p packer) vector(v *fixed.Vec2) {
	p.number(&v.X)
	p.number(&v.Y)
}

func (p packer) properties(all *Properties) {
	names, read := slices.Sorted(maps.Keys(*all)), Properties{}
	wire.List(p.Codec, "the number of properties", &names, maxProperties, func(name *string) {
		p.Text(name)
		value := (*all)[*name]
		p.Text(&value)
		read[*name] = value
	})
	if len(read) > 0 {
		wire.Set(p.Codec, all, read)
	}
}

// picture has a least size of 1 for a tile, and of 0 where there may be no picture.
func (p packer) picture(picture *Picture, least int) {
	p.Text(&picture.Image)
	p.whole("a picture's place", &picture.X, 0, maxPixels)
	p.whole("a picture's place", &picture.Y, 0, maxPixels)
	p.whole("a picture's width", &picture.Width, least, maxPixels)
	p.whole("a picture's height", &picture.Height, least, maxPixels)
	p.Bool(&picture.Keyed)
}

func (p packer) tile(t *Tile, objects int) {
	p.Text(&t.Tileset)
	p.whole("a tile's ID", &t.ID, 0, maxID)
	p.Text(&t.Class)
	p.properties(&t.Properties)
	p.picture(&t.Picture, 1)
	wire.List(p.Codec, "the number of frames", &t.Frames, maxPoints, func(f *Frame) {
		p.picture(&f.Picture, 1)
		milliseconds := int(f.Duration.Milliseconds())
		p.whole("a frame's duration", &milliseconds, 0, maxID)
		wire.Set(p.Codec, &f.Duration, time.Duration(milliseconds)*time.Millisecond)
	})
	list(p, "the number of objects", &t.Collision, objects, p.object)
	p.vector(&t.offset)
	p.Bool(&t.onGrid)
	p.Bool(&t.fits)
}

func (p packer) layer(l *Layer, earlier []*Layer, objects, cells int) {
	wire.Set(p.Codec, &l.level, p.level)
	p.Text(&l.Name)
	p.Text(&l.Class)
	wire.Number(p.Codec, "a layer's kind", &l.Kind, Group)
	if group := p.Uint("a layer's group", uint64(slices.Index(earlier, l.Group)+1), uint64(len(earlier))); group > 0 {
		wire.Set(p.Codec, &l.Group, earlier[group-1])
	}
	p.properties(&l.Properties)
	p.Bool(&l.Visible)
	wire.Number(p.Codec, "a colour", &l.Tint, math.MaxUint32)
	p.vector(&l.Offset)
	p.vector(&l.Parallax)
	switch l.Kind {
	case TileLayer:
		p.cells(l, cells)
	case ObjectLayer:
		list(p, "the number of objects", &l.Objects, objects, func(o *Object) {
			wire.Set(p.Codec, &o.Layer, l)
			p.object(o)
			code := cellCode(p.codes[o.Cell.Tile]<<flipBits) | cellCode(o.Cell.Flip)
			p.cell(&code)
			wire.Set(p.Codec, &o.Cell, p.level.cell(code))
		})
	case ImageLayer:
		p.picture(&l.Picture, 0)
		p.Bool(&l.RepeatX)
		p.Bool(&l.RepeatY)
	}
}

func (p packer) cells(l *Layer, limit int) {
	if n := p.level.Width * p.level.Height; p.Reading && n > min(limit, p.In.Len()) {
		p.In.Failf("a layer of %d cells is cut short, or over the limit", n)
	} else if p.Reading {
		l.cells = make([]cellCode, n)
	}
	for i := range l.cells {
		p.cell(&l.cells[i])
	}
}

func (p packer) cell(code *cellCode) {
	wire.Number(p.Codec, "a cell", code, cellCode(len(p.level.Tiles)<<flipBits|allFlips))
}

func (p packer) object(o *Object) {
	p.whole("an object's ID", &o.ID, 0, maxID)
	p.Text(&o.Name)
	p.Text(&o.Class)
	p.properties(&o.Properties)
	p.Bool(&o.Visible)
	wire.Number(p.Codec, "a shape", &o.Shape, Text)
	p.vector(&o.At)
	p.vector(&o.Size)
	p.number(&o.Angle)
	wire.List(p.Codec, "the number of points", &o.Points, maxPoints, p.vector)
	if label := &o.Label; o.Shape == Text {
		p.Text(&label.Text)
		p.whole("a font's size", &label.Pixels, 1, maxPixels)
		wire.Number(p.Codec, "a colour", &label.Color, math.MaxUint32)
		p.Bool(&label.Bold)
		p.whole("an alignment", &label.Across, 0, 2)
		p.whole("an alignment", &label.Down, 0, 2)
	}
}
