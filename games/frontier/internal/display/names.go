package display

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/isotick/isotick/games/frontier/internal/state"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	// surveyTicks is how often names are placed, and their troops written anew.
	surveyTicks = 10
	// spawnName is the size of a name until the match starts.
	spawnName = 2.5
	// letterWidth is about that of a bold letter, in sizes of the font.
	letterWidth = 0.58
	// The largest name, and the smallest on a lesser piece of a territory, are
	// these shares of the map's height.
	largestName, smallestExclave = 0.034, 0.009
)

// A label is a place for a player's name on the map.
type label struct {
	at   view.Point
	size float64
}

// heart returns where a player's name is, or would be.
func (s *side) heart() view.Point {
	if len(s.labels) == 0 {
		return middle(s.Home)
	}
	return s.labels[0].at
}

// placeNames labels each piece of a territory where it has most room.
func (d *display) placeNames() {
	a := &d.atlas
	width, _ := d.Holdings.Size()
	a.survey(func(x, y int) state.PlayerID { return d.Holdings.Get(y*width + x).Owner() })
	for i := range d.sides {
		s := &d.sides[i]
		s.labels, s.troops = s.labels[:0], brief(s.Troops)
	}
	slices.SortStableFunc(a.spots, func(p, q spot) int { return a.merit(q.sample) - a.merit(p.sample) })
	for _, spot := range a.spots {
		s, reach := &d.sides[spot.owner], a.reach(spot.sample)
		letters := float64(max(utf8.RuneCountInString(s.name), 5))
		size := min(0.85*reach, 2*nameShape*reach/(letterWidth*letters), largestName*d.size.Y)
		if len(s.labels) > 0 {
			if size *= 0.75; size < smallestExclave*d.size.Y {
				continue
			}
		}
		s.labels = append(s.labels, label{a.place(spot.sample), math.Ceil(2*size) / 2})
	}
}

func (d *display) showNames() {
	if d.now < d.match.Start { // when a pick may change in any tick
		for i := range d.sides {
			s := &d.sides[i]
			s.labels, s.troops = append(s.labels[:0], label{middle(s.Home), spawnName}), brief(s.Troops)
		}
	} else if period := d.now/surveyTicks + 1; period != d.surveyed {
		d.surveyed = period
		d.placeNames()
	}
	for i := range d.sides {
		if s := &d.sides[i]; s.Alive() && len(s.labels) > 0 {
			d.showLabels(s)
		}
	}
}

// showLabels names every piece, and tells more on the roomiest.
func (d *display) showLabels(s *side) {
	name := view.Item{Key: uint32(s.ID), Layer: nameLayer, Shape: view.Text, Jump: true, Fill: ink.Fade(0.9)}
	if s.Kind != state.Bot || s.bond != "" {
		name.Bold, name.Fill, name.Stroke = true, d.nameColor(s), ink.Fade(0.6)
	}
	// A line's size and its drop below the label's middle are in sizes of the name.
	line := func(it view.Item, l label, text string, drop, size float64) {
		it.Text, it.At, it.Size, it.Width = text, l.at.Add(view.XY(0, drop*l.size)), view.XY(0, size*l.size), 0.4+0.035*l.size
		d.Show(it)
	}
	plain := name
	plain.Bold = false
	line(name, s.labels[0], s.name, -0.42, 1)
	line(plain, s.labels[0], s.troops, 0.55, 0.72)
	if s.bond != "" {
		line(plain, s.labels[0], s.bond, 1.3, 0.72)
	}
	for _, l := range s.labels[1:] {
		line(plain, l, s.name, 0, 1)
	}
	if d.now < s.EmojiUntil {
		plain.Fill = gold
		line(plain, s.labels[0], spoken(s.Emoji), -1.35, 0.6)
	}
}

func (d *display) nameColor(s *side) view.Color {
	switch {
	case s.IsTraitor(d.now):
		return danger.Mix(white, 0.3)
	case s.bond != "":
		return friendly
	}
	return white
}

// showSpawns rings the humans until the match starts, since they are tiny.
func (d *display) showSpawns() {
	for i := range d.sides {
		if s := &d.sides[i]; s.Kind == state.Human && s.Alive() && d.now < d.match.Start {
			const pulse sim.Tick = 12
			phase := float64(d.now%pulse) / float64(pulse)
			d.Show(view.Item{
				Key: uint32(i), Layer: rangeLayer, Space: view.Marker, Jump: true, At: middle(s.Home),
				Radius: 8 + 14*phase, Stroke: s.bright.Mix(white, 0.5).Fade(1.2 - phase), Width: 2.5,
			})
		}
	}
}

// brief writes a number with three digits, as in 12.3K.
func brief(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	digits := strconv.FormatInt(n, 10)
	whole, unit := (len(digits)-1)%3+1, (len(digits)-1)/3-1
	text := digits[:whole]
	if whole < 3 {
		text += "." + digits[whole:3]
	}
	return text + "KMBTPE"[unit:unit+1]
}
