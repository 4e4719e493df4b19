package view

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/isotick/isotick/sim"
)

// A Scene is all there is to see in the state at one tick. It belongs to the
// [Stage] or [Decoder] that made it, and is good until their next tick or
// update. Read it, and do not change it.
type Scene struct {
	Tick       sim.Tick
	Rate       sim.Rate
	Seat       sim.Seat // the viewpoint; 0 is a spectator's
	Background Color
	Camera     Camera
	PixelArt   bool // sprites are enlarged into sharp squares

	Tiles   []*Tiles  // by layer
	Items   []Item    // in the order of drawing
	Effects []*Effect // oldest first
	HUD     []Readout
	Records []Record // by kind and key

	// Sounds and Refusals are news: those since the last frame, or without frames those
	// of this tick or of this update. A frame has at most 256 of each.
	Sounds []Sound
	// Refusals say why commands of the viewpoint's seat changed nothing.
	Refusals []string

	from       []pose // where each item was a tick ago
	fromCamera Camera
}

// A Readout is one line of the head-up display, such as "Score" and "1200".
type Readout struct{ Label, Text string }

// A Record is a fact that is not drawn, for a page's own display: a player's
// figures, say. Only the numbers that change travel.
type Record struct {
	Kind    string
	Key     uint32
	Text    string
	Numbers []int64
}

func compareRecords(a, b *Record) int {
	return cmp.Or(strings.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key))
}

// Picture yields all that a renderer draws on the background, in order, for a screen
// that shows a camera from [Camera.Fit]. It is [Scene.ItemsAt] with parallax applied
// and with the layers of tiles in their places. A layer with a tileset comes as a
// sprite for each tile on the screen. Any other comes whole, as the second value,
// and the item's At is then where to draw its Origin.
func (s *Scene) Picture(blend float64, shown Camera) iter.Seq2[Item, *Tiles] {
	return func(yield func(Item, *Tiles) bool) {
		layers, age := s.Tiles, s.age(1, blend)
		tilesUpTo := func(layer int16) bool {
			for ; len(layers) > 0 && layers[0].Layer <= layer; layers = layers[1:] {
				var more bool
				if t := layers[0]; len(t.Tileset) > 0 {
					more = t.sprites(age, shown, func(it Item) bool { return yield(it, nil) })
				} else {
					more = yield(Item{Layer: t.Layer, At: t.Origin.Add(t.Parallax.times(shown.Center))}, t)
				}
				if !more {
					return false
				}
			}
			return true
		}
		for it := range s.ItemsAt(blend) {
			if it.Space <= Marker {
				it.At = it.At.Add(it.Parallax.times(shown.Center))
			}
			if !tilesUpTo(it.Layer) || !yield(it, nil) {
				return
			}
		}
		tilesUpTo(math.MaxInt16)
	}
}

// age returns the time since the start of the step that led to a tick, to the
// microsecond, so that rounding does not decide which cel shows.
func (s *Scene) age(since sim.Tick, blend float64) time.Duration {
	const longest = 1 << 52
	return time.Duration(min(max(math.Round(1e6*seconds(float64(s.Tick-since)+blend, s.Rate)), 0), longest)) * time.Microsecond
}

// ItemsAt yields the items and effects in the order of drawing, as they are at
// a blend from 0, a tick ago, to 1, this tick: moved, turned and faded, and with
// the Image and Region of an animation's present cel. In a layer, effects lie above
// items. An item's points are good until the next.
func (s *Scene) ItemsAt(blend float64) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		now := float64(s.Tick-1) + blend
		effects := slices.Clone(s.Effects)
		slices.SortStableFunc(effects, func(a, b *Effect) int { return cmp.Compare(a.Layer, b.Layer) })
		var scratch []Point
		for i := 0; i < len(s.Items) || len(effects) > 0; {
			var it Item
			if i < len(s.Items) && (len(effects) == 0 || s.Items[i].Layer <= effects[0].Layer) {
				it = s.Items[i]
				it.glide(s.from[i], blend)
				i++
			} else {
				effect := effects[0]
				effects = effects[1:]
				age := effect.age(now, s.Rate)
				if effect.over(age) {
					continue
				}
				it = effect.animate(age, &scratch)
			}
			if it.Path.exists() {
				on := it.Path.at(now - it.Lag)
				it.At, it.Angle = on.at, it.Angle+on.angle
			}
			if it.Animation != nil {
				it.showCel(it.Animation.At(s.age(it.Since, blend)))
			}
			if !yield(it) {
				return
			}
		}
	}
}

// follow finds where each item and the camera glide from, and when animations began.
func (s *Scene) follow(before []Item, camera Camera) {
	s.fromCamera, s.from = camera, s.from[:0]
	for old, now := range pairs(before, s.Items, compareItems) {
		if now != nil && now.Animation != nil && now.Since == 0 {
			now.Since = max(s.Tick, 1)
			if old != nil && old.Animation.equal(now.Animation) {
				now.Since = old.Since
			}
		}
		if old != nil && now != nil {
			s.from = append(s.from, now.poseAfter(old))
		} else if now != nil {
			s.from = append(s.from, now.pose())
		}
	}
}

// pairs walks two sorted lists together. It yields each element with its match
// in the other list, or with nil.
func pairs[T any](old, now []T, compare func(a, b *T) int) iter.Seq2[*T, *T] {
	return func(yield func(old, now *T) bool) {
		for i, j := 0, 0; i < len(old) || j < len(now); {
			order := -1
			if i == len(old) {
				order = 1
			} else if j < len(now) {
				order = compare(&old[i], &now[j])
			}
			var a, b *T
			if order <= 0 {
				a, i = &old[i], i+1
			}
			if order >= 0 {
				b, j = &now[j], j+1
			}
			if !yield(a, b) {
				return
			}
		}
	}
}
