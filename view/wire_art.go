package view

import (
	"slices"

	"github.com/isotick/isotick/internal/wire"
)

// The parts of a cel that differ from its base, as bits of its mask.
const (
	celImage = 1 << iota
	celRegion
	celDuration
	celTrim
	allCelParts = 1<<iota - 1
)

func (c *coder) region(base Region, r *Region) {
	set(c, &r.X, int32(c.shift("a region", int64(base.X), int64(r.X), 0, maxRegion)))
	set(c, &r.Y, int32(c.shift("a region", int64(base.Y), int64(r.Y), 0, maxRegion)))
	set(c, &r.Width, int32(c.shift("a region", int64(base.Width), int64(r.Width), 0, maxRegion)))
	set(c, &r.Height, int32(c.shift("a region", int64(base.Height), int64(r.Height), 0, maxRegion)))
	if !r.valid() {
		c.In.Fail(badRegion(*r))
	}
}

func (c *coder) parallax(p *Point) {
	fine := p.Scale(stepsPerUnit)
	c.move(Point{}, &fine)
	set(c, p, fine.Scale(1.0/stepsPerUnit))
}

// animation tells each cel against the one before, and the first against the last of a base.
func (c *coder) animation(base *Animation, field **Animation) {
	var before Cel
	if base != nil {
		before = base.cels[len(base.cels)-1]
	}
	var a Animation
	if !c.Reading && *field != nil {
		a = **field
	}
	wire.List(&c.Codec, "the number of cels", &a.cels, MaxCels, func(cel *Cel) {
		set(c, cel, before)
		c.cel(&before, cel)
		before = *cel
	})
	if len(a.cels) == 0 {
		set(c, field, nil)
		return
	}
	a.once = c.Flag(a.once)
	set(c, field, &a)
}

func (c *coder) cel(base, cel *Cel) {
	mask := c.Uint("a cel's parts", bit(celImage, cel.Image != base.Image)|bit(celRegion, cel.Region != base.Region)|
		bit(celDuration, cel.Duration != base.Duration)|bit(celTrim, cel.Size != base.Size || cel.Offset != base.Offset), allCelParts)
	if mask&celImage != 0 {
		c.text(&cel.Image)
	}
	if mask&celRegion != 0 {
		c.region(base.Region, &cel.Region)
	}
	if mask&celDuration != 0 {
		c.milliseconds("a cel's duration", &cel.Duration, maxLife)
	}
	if mask&celTrim != 0 {
		c.move(base.Size, &cel.Size)
		c.move(base.Offset, &cel.Offset)
	}
}

func (c *coder) tileset(tiles *[]Tile) {
	series(c, "the number of tiles", tiles, maxColors, func(before Tile, t *Tile) {
		c.animation(before.Animation, &t.Animation)
		wire.Number(&c.Codec, "a flip", &t.Flip, allFlips)
		c.move(before.Size, &t.Size)
		c.move(before.Offset, &t.Offset)
	})
}

// writeTileset writes a tileset, and returns a copy that remembers it.
func (c *coder) writeTileset(tiles []Tile) []Tile {
	c.tileset(&tiles)
	return slices.Clone(tiles)
}

func (c *coder) tiling(t *Tiling) {
	c.step(0, &t.CellHeight)
	c.color(&t.Tint)
	flags := c.Uint("a tiling", bit(1, t.RepeatX)|bit(2, t.RepeatY)|bit(4, t.Leftward)|bit(8, t.Upward), 15)
	set(c, t, Tiling{t.CellHeight, t.Tint, flags&1 != 0, flags&2 != 0, flags&4 != 0, flags&8 != 0})
	if t.CellHeight < 0 {
		c.In.Failf("a cell has a negative height")
	}
}
