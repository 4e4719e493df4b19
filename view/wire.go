package view

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/isotick/isotick/internal/wire"
	"github.com/isotick/isotick/sim"
)

// wireVersion opens a full update. docs/spec/view-updates.md specifies the format.
const wireVersion = 1

// The sections of an update, as bits of its mask.
const (
	hasItems = 1 << iota
	hasCamera
	hasEffects
	hasSounds
	hasHUD
	hasRecords
	hasTiles
	hasRefusals
	hasBackground
	keepsTiles // only in a full update
	hasBounds  // and the camera's offset
	hasPixelArt
	allSections = 1<<iota - 1
)

// A coder writes or reads the format's primitives. Most are told against a base,
// which is what the decoder already has.
type coder struct{ wire.Codec }

// set gives a field a value, but only while reading.
func set[T any](c *coder, field *T, value T) { wire.Set(&c.Codec, field, value) }

// int writes a difference or reads one, and returns whichever it was.
func (c *coder) int(n int64) int64 {
	zigzag := c.Uint("a difference", uint64(n<<1^n>>63), math.MaxUint64)
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// shift is int for a number from low to high, as its difference from a base.
func (c *coder) shift(what string, base, n, low, high int64) int64 {
	if n = base + c.int(n-base); n < low || n > high {
		c.In.Failf("%d is out of range for %s", n, what)
		return base
	}
	return n
}

func (c *coder) step(base float64, x *float64) {
	if c.Reading {
		*x = fromSteps(c.shift("a length", toSteps(base), 0, -maxSteps, maxSteps))
	} else {
		c.Out = binary.AppendVarint(c.Out, toSteps(*x)-toSteps(base))
	}
}

func (c *coder) move(base Point, p *Point) {
	c.step(base.X, &p.X)
	c.step(base.Y, &p.Y)
}

func (c *coder) tick(base sim.Tick, t *sim.Tick) {
	set(c, t, sim.Tick(c.shift("a tick", int64(base), int64(*t), -maxTick, maxTick)))
}

func (c *coder) layer(l *int16) {
	set(c, l, int16(c.shift("a layer", 0, int64(*l), math.MinInt16, math.MaxInt16)))
}

func (c *coder) color(color *Color) {
	if c.Reading {
		*color = Color(bits.ReverseBytes32(uint32(c.In.Fixed(4))))
	} else {
		c.Out = binary.BigEndian.AppendUint32(c.Out, uint32(*color))
	}
}

func (c *coder) text(text *string) {
	if c.Text(text); len(*text) > maxText {
		c.In.Failf("a text has %d bytes, over the limit of %d", len(*text), maxText)
	}
}

// series is a list in which each element is told against the one before.
func series[T any](c *coder, what string, list *[]T, limit int, element func(before T, now *T)) {
	var before T
	wire.List(&c.Codec, what, list, limit, func(now *T) {
		element(before, now)
		before = *now
	})
}

// bit returns a flag if a condition holds.
func bit(flag uint64, set bool) uint64 {
	if set {
		return flag
	}
	return 0
}
