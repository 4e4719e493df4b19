package view

import (
	"time"

	"github.com/isotick/isotick/sim"
)

// An Effect is an item that outlives the tick that began it, and is animated
// by whoever draws it: a spark, a blast, a stain on the floor.
type Effect struct {
	Item
	// Life is how long it lasts. Zero makes a decal, which stays until it is
	// the oldest of too many effects.
	Life time.Duration
	// Fade is the last part of its life, in which it fades away.
	Fade time.Duration
	// Drift is how far it moves, and Growth by what share of its size it grows,
	// in its whole life. Both start quickly and slow down.
	Drift  Point
	Growth float64
	// Born is the tick of the first scene that has it. The stage sets it.
	Born sim.Tick

	serial uint64 // rises along a scene's effects
}

// maxLife keeps a life in milliseconds within 32 bits.
const maxLife = 24 * time.Hour

func (e *Effect) round() {
	e.Life = (min(max(e.Life, 0), maxLife) + time.Millisecond - 1).Truncate(time.Millisecond)
	e.Fade = min(max(e.Fade, 0), e.Life).Truncate(time.Millisecond)
	e.Drift, e.Growth = e.Drift.rounded(), rounded(e.Growth)
}

// age returns the effect's age in seconds at a time in ticks. Its life starts
// with the step that led to the scene it was born in.
func (e *Effect) age(now float64, rate sim.Rate) float64 {
	return seconds(now-float64(e.Born-1), rate)
}

func seconds(ticks float64, rate sim.Rate) float64 {
	return ticks * float64(rate.Seconds) / float64(rate.Ticks)
}

func (e *Effect) over(age float64) bool { return e.Life > 0 && age >= e.Life.Seconds() }

// animate returns the item at an age. Its points are made in the scratch space.
func (e *Effect) animate(age float64, scratch *[]Point) Item {
	it := e.Item
	if e.Life == 0 {
		return it
	}
	left := e.Life.Seconds() - max(age, 0)
	if left < e.Fade.Seconds() {
		if it.Shape == Sprite && it.Fill == 0 {
			it.Fill = 0xffffffff
		}
		opacity := left / e.Fade.Seconds()
		it.Fill, it.Stroke = it.Fill.Fade(opacity), it.Stroke.Fade(opacity)
		if it.Shape == Sprite && it.Fill == 0 { // a black one has faded away, and zero would mean no tint
			it.Fill = 0xffffff00
		}
	}
	rest := left / e.Life.Seconds()
	progress := 1 - rest*rest
	it.At = it.At.Add(e.Drift.Scale(progress))
	if e.Growth != 0 {
		scale := max(1+e.Growth*progress, 0)
		it.Radius, it.Size = it.Radius*scale, it.Size.Scale(scale)
		*scratch = (*scratch)[:0]
		for _, p := range it.Points {
			*scratch = append(*scratch, p.Scale(scale))
		}
		it.Points = *scratch
	}
	return it
}

// A Sound is played once.
type Sound struct {
	File   string  // among [View.Files]
	Volume float64 // up to 1; zero means 1
	// At is where in the world it comes from. Zero means everywhere.
	At Point
}
