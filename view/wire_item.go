package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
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
	write: (*writer).item,
	read:  (*reader).item,
}

func ownSlice[T comparable](old, now []T) []T {
	if slices.Equal(old, now) {
		return old
	}
	return slices.Clone(now)
}

func (it *Item) style() uint64 {
	return uint64(it.Shape) | uint64(it.Space)<<3 | uint64(it.Align)<<7 | bit(1<<9, it.Bold) | bit(1<<10, it.Jump)
}

func (r *reader) style(it *Item) {
	style := r.Uint("a style", 1<<11-1)
	it.Shape, it.Space, it.Align = Shape(style&7), Space(style>>3&15), Align(style>>7&3)
	it.Bold, it.Jump = style&(1<<9) != 0, style&(1<<10) != 0
	if it.Shape >= shapeCount || it.Space >= spaceCount || it.Align >= alignCount {
		r.Failf("style %d is unknown", style)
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
		bit(itemLag, a.Lag != b.Lag)
}

func (w *writer) item(base, it *Item) {
	mask := itemMask(base, it)
	w.uint(mask)
	for ; mask != 0; mask &= mask - 1 {
		switch mask & -mask {
		case itemX:
			w.step(base.At.X, it.At.X)
		case itemY:
			w.step(base.At.Y, it.At.Y)
		case itemAngle:
			turn := toTurnSteps(it.Angle) - toTurnSteps(base.Angle)
			w.int((turn+stepsPerTurn/2)&(stepsPerTurn-1) - stepsPerTurn/2)
		case itemFill:
			w.color(it.Fill)
		case itemSize:
			w.move(base.Size, it.Size)
		case itemRadius:
			w.step(base.Radius, it.Radius)
		case itemText:
			w.text(it.Text)
		case itemEntity:
			w.uint(uint64(it.Entity.Index()))
			w.uint(it.Entity.ID() >> 32)
		case itemKey:
			w.uint(uint64(it.Key))
		case itemLayer:
			w.int(int64(it.Layer))
		case itemStyle:
			w.uint(it.style())
		case itemStroke:
			w.color(it.Stroke)
		case itemWidth:
			w.step(base.Width, it.Width)
		case itemPoints:
			w.points(it.Points)
		case itemPath:
			w.path(it.Path.waypoints)
		case itemImage:
			w.text(it.Image)
		case itemLag:
			w.step(base.Lag, it.Lag)
		}
	}
}

func (r *reader) item(base *Item) Item {
	it := *base
	for mask := r.Uint("an item's fields", allItemFields); mask != 0; mask &= mask - 1 {
		switch mask & -mask {
		case itemX:
			it.At.X = r.step(it.At.X)
		case itemY:
			it.At.Y = r.step(it.At.Y)
		case itemAngle:
			it.Angle = fromTurnSteps(toTurnSteps(it.Angle) + r.int())
		case itemFill:
			it.Fill = r.color()
		case itemSize:
			it.Size = r.move(it.Size)
		case itemRadius:
			it.Radius = r.step(it.Radius)
		case itemText:
			it.Text = r.text()
		case itemEntity:
			it.Entity = r.entity()
		case itemKey:
			it.Key = uint32(r.Uint("a key", math.MaxUint32))
		case itemLayer:
			it.Layer = r.layer()
		case itemStyle:
			r.style(&it)
		case itemStroke:
			it.Stroke = r.color()
		case itemWidth:
			it.Width = r.step(it.Width)
		case itemPoints:
			it.Points = readList(r, "points", maxPoints, r.move)
		case itemPath:
			it.Path = Path{r.path()}
		case itemImage:
			it.Image = r.text()
		case itemLag:
			it.Lag = r.step(it.Lag)
		}
	}
	return it
}

func (w *writer) points(points []Point) {
	w.count(len(points))
	var last Point
	for _, p := range points {
		w.move(last, p)
		last = p
	}
}

func (w *writer) path(path []Waypoint) {
	w.count(len(path))
	var last Waypoint
	for _, next := range path {
		w.move(last.At, next.At)
		w.int(int64(next.Tick - last.Tick))
		last = next
	}
}

func (r *reader) path() []Waypoint {
	return readList(r, "waypoints", maxPoints, func(last Waypoint) Waypoint {
		return Waypoint{r.move(last.At), r.tick(last.Tick)}
	})
}

func (r *reader) tick(from sim.Tick) sim.Tick {
	return sim.Tick(r.shift("a tick", int64(from), -maxTick, maxTick))
}

func (r *reader) layer() int16 { return int16(r.shift("a layer", 0, math.MinInt16, math.MaxInt16)) }

func (r *reader) entity() (e ecs.Entity) {
	index, generation := r.Uint("an entity", math.MaxUint32), r.Uint("an entity", math.MaxUint32)
	if index|generation == 0 {
		return e
	}
	var room [24]byte
	if err := e.UnmarshalText(fmt.Appendf(room[:0], "%d:%d", index, generation)); err != nil {
		r.Failf("%v", err)
	}
	return e
}

// Effects never change, so an encoder and its stage share them.
var effectCodec = codec[*Effect]{
	name: "effects", limit: maxEffects, zero: &Effect{},
	compare: func(a, b **Effect) int { return cmp.Compare((*a).serial, (*b).serial) },
	equal:   func(_, _ **Effect) bool { return true },
	own:     func(_, now **Effect) *Effect { return *now },
	write:   func(w *writer, base, now **Effect) { w.effect(*base, *now) },
	read:    func(r *reader, base **Effect) *Effect { return r.effect(*base) },
}

// The fields of an effect beside its item.
const (
	effectBorn = 1 << iota
	effectLife
	effectDrift
	effectGrowth
	allEffectFields = 1<<iota - 1
)

func (w *writer) effect(base, e *Effect) {
	w.item(&base.Item, &e.Item)
	mask := bit(effectBorn, e.Born != base.Born) | bit(effectLife, e.Life != base.Life || e.Fade != base.Fade) |
		bit(effectDrift, e.Drift != base.Drift) | bit(effectGrowth, e.Growth != base.Growth)
	w.uint(mask)
	if mask&effectBorn != 0 {
		w.int(int64(e.Born - base.Born))
	}
	if mask&effectLife != 0 {
		w.uint(uint64(e.Life.Milliseconds()))
		w.uint(uint64(e.Fade.Milliseconds()))
	}
	if mask&effectDrift != 0 {
		w.move(Point{}, e.Drift)
	}
	if mask&effectGrowth != 0 {
		w.step(0, e.Growth)
	}
}

func (r *reader) effect(base *Effect) *Effect {
	e := *base
	e.Item = r.item(&base.Item)
	mask := r.Uint("an effect's fields", allEffectFields)
	if mask&effectBorn != 0 {
		e.Born = r.tick(e.Born)
	}
	if mask&effectLife != 0 {
		life := r.Uint("an effect's life", uint64(maxLife.Milliseconds()))
		e.Life = time.Duration(life) * time.Millisecond
		e.Fade = time.Duration(r.Uint("an effect's fade", life)) * time.Millisecond
	}
	if mask&effectDrift != 0 {
		e.Drift = r.move(Point{})
	}
	if mask&effectGrowth != 0 {
		e.Growth = r.step(0)
	}
	return &e
}
