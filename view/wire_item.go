package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/wire"
)

// The fields of an item, as bits of its mask. Those that change most come
// first, to fit one byte.
const (
	itemX = 1 << iota
	itemY
	itemAngle
	itemFill
	itemSize
	itemRadius
	itemText
	itemEntity
	itemKey
	itemLayer
	itemStyle
	itemStroke
	itemWidth
	itemPoints
	itemPath
	itemImage
	itemLag
	itemRegion
	itemAnimation
	itemSince
	itemParallax
	allItemFields = 1<<iota - 1
)

var itemCodec = codec[Item]{
	name: "items", limit: maxItems, compare: compareItems,
	equal: func(a, b *Item) bool { return itemMask(a, b) == 0 },
	own: func(old, now *Item) Item {
		it := *now
		it.Points = ownSlice(old.Points, now.Points)
		return it
	},
	fields: (*coder).item,
}

func ownSlice[T comparable](old, now []T) []T {
	if slices.Equal(old, now) {
		return old
	}
	return slices.Clone(now)
}

func (it *Item) style() uint64 {
	return uint64(it.Shape) | uint64(it.Space)<<3 | uint64(it.Align)<<7 | bit(1<<9, it.Bold) | bit(1<<10, it.Jump) | uint64(it.Flip)<<11
}

func (c *coder) style(it *Item) {
	style := c.Uint("a style", it.style(), 1<<14-1)
	if c.Reading {
		it.Shape, it.Space, it.Align = Shape(style&7), Space(style>>3&15), Align(style>>7&3)
		it.Bold, it.Jump, it.Flip = style&(1<<9) != 0, style&(1<<10) != 0, Flip(style>>11)
	}
	if it.Shape >= shapeCount || it.Space >= spaceCount || it.Align >= alignCount {
		c.In.Failf("style %d is unknown", style)
	}
}

func itemMask(a, b *Item) uint64 {
	return bit(itemX, a.At.X != b.At.X) |
		bit(itemY, a.At.Y != b.At.Y) |
		bit(itemAngle, a.Angle != b.Angle) |
		bit(itemFill, a.Fill != b.Fill) |
		bit(itemSize, a.Size != b.Size) |
		bit(itemRadius, a.Radius != b.Radius) |
		bit(itemText, a.Text != b.Text) |
		bit(itemEntity, a.Entity != b.Entity) |
		bit(itemKey, a.Key != b.Key) |
		bit(itemLayer, a.Layer != b.Layer) |
		bit(itemStyle, a.style() != b.style()) |
		bit(itemStroke, a.Stroke != b.Stroke) |
		bit(itemWidth, a.Width != b.Width) |
		bit(itemPoints, !slices.Equal(a.Points, b.Points)) |
		bit(itemPath, !a.Path.equal(b.Path)) |
		bit(itemImage, a.Image != b.Image) |
		bit(itemLag, a.Lag != b.Lag) |
		bit(itemRegion, a.Region != b.Region) |
		bit(itemAnimation, !a.Animation.equal(b.Animation)) |
		bit(itemSince, a.Since != b.Since) |
		bit(itemParallax, a.Parallax != b.Parallax)
}

func (c *coder) item(base, it *Item) {
	for mask := c.Uint("an item's fields", itemMask(base, it), allItemFields); mask != 0; mask &= mask - 1 {
		switch mask & -mask {
		case itemX:
			c.step(base.At.X, &it.At.X)
		case itemY:
			c.step(base.At.Y, &it.At.Y)
		case itemAngle:
			from := toTurnSteps(base.Angle)
			turn := (toTurnSteps(it.Angle)-from+stepsPerTurn/2)&(stepsPerTurn-1) - stepsPerTurn/2
			set(c, &it.Angle, fromTurnSteps(from+c.int(turn)))
		case itemFill:
			c.color(&it.Fill)
		case itemSize:
			c.move(base.Size, &it.Size)
		case itemRadius:
			c.step(base.Radius, &it.Radius)
		case itemText:
			c.text(&it.Text)
		case itemEntity:
			c.entity(&it.Entity)
		case itemKey:
			wire.Number(&c.Codec, "a key", &it.Key, math.MaxUint32)
		case itemLayer:
			c.layer(&it.Layer)
		case itemStyle:
			c.style(it)
		case itemStroke:
			c.color(&it.Stroke)
		case itemWidth:
			c.step(base.Width, &it.Width)
		case itemPoints:
			series(c, "the number of points", &it.Points, maxPoints, c.move)
		case itemPath:
			series(c, "the number of waypoints", &it.Path.waypoints, maxPoints, func(before Waypoint, w *Waypoint) {
				c.move(before.At, &w.At)
				c.tick(before.Tick, &w.Tick)
			})
		case itemImage:
			c.text(&it.Image)
		case itemLag:
			c.step(base.Lag, &it.Lag)
		case itemRegion:
			c.region(base.Region, &it.Region)
		case itemAnimation:
			c.animation(base.Animation, &it.Animation)
		case itemSince:
			c.tick(base.Since, &it.Since)
		case itemParallax:
			c.parallax(&it.Parallax)
		}
	}
}

func (c *coder) entity(e *ecs.Entity) {
	index, generation := c.Uint("an entity", uint64(e.Index()), math.MaxUint32), c.Uint("an entity", e.ID()>>32, math.MaxUint32)
	if c.Reading {
		c.In.Fail(e.UnmarshalText(fmt.Appendf(make([]byte, 0, 24), "%d:%d", index, generation)))
	}
}

// Effects never change, so an encoder and its stage share them.
var effectCodec = codec[*Effect]{
	name: "effects", limit: maxEffects, zero: &Effect{},
	compare: func(a, b **Effect) int { return cmp.Compare((*a).serial, (*b).serial) },
	equal:   func(_, _ **Effect) bool { return true },
	own:     func(_, now **Effect) *Effect { return *now },
	fields: func(c *coder, base, now **Effect) {
		if c.Reading {
			*now = new(**base)
		}
		c.effect(*base, *now)
	},
}

// The fields of an effect beside its item.
const (
	effectBorn = 1 << iota
	effectLife
	effectDrift
	effectGrowth
	allEffectFields = 1<<iota - 1
)

func (c *coder) effect(base, e *Effect) {
	c.item(&base.Item, &e.Item)
	mask := c.Uint("an effect's fields", bit(effectBorn, e.Born != base.Born)|bit(effectLife, e.Life != base.Life || e.Fade != base.Fade)|
		bit(effectDrift, e.Drift != base.Drift)|bit(effectGrowth, e.Growth != base.Growth), allEffectFields)
	if mask&effectBorn != 0 {
		c.tick(base.Born, &e.Born)
	}
	if mask&effectLife != 0 {
		c.milliseconds("an effect's life", &e.Life, maxLife)
		c.milliseconds("an effect's fade", &e.Fade, e.Life)
	}
	if mask&effectDrift != 0 {
		c.move(Point{}, &e.Drift)
	}
	if mask&effectGrowth != 0 {
		c.step(0, &e.Growth)
	}
}

func (c *coder) milliseconds(what string, d *time.Duration, limit time.Duration) {
	set(c, d, time.Millisecond*time.Duration(c.Uint(what, uint64(d.Milliseconds()), uint64(limit.Milliseconds()))))
}
