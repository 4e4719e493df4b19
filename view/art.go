package view

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// A Region is a part of an image, in pixels from its top left corner. The zero
// Region is the whole image.
type Region struct{ X, Y, Width, Height int32 }

func (r Region) size() Point { return Point{float64(r.Width), float64(r.Height)} }

func (r Region) valid() bool {
	return r == Region{} || min(r.X, r.Y) >= 0 && min(r.Width, r.Height) > 0 && max(r.X, r.Y, r.Width, r.Height) <= maxRegion
}

// A Flip mirrors a sprite's picture. Combine them with |.
type Flip uint8

// The flips. The diagonal one comes first, and the sprite's Size is that of the result.
const (
	FlipX        Flip = 1 << iota // swaps left and right
	FlipY                         // swaps top and bottom
	FlipDiagonal                  // swaps x and y; with FlipX it makes a quarter turn clockwise
	allFlips     = 1<<iota - 1
)

// turn returns a size after the flip.
func (f Flip) turn(size Point) Point {
	if f&FlipDiagonal != 0 {
		return Point{size.Y, size.X}
	}
	return size
}

// apply returns an offset from the centre after the flip.
func (f Flip) apply(p Point) Point {
	p = f.turn(p)
	if f&FlipX != 0 {
		p.X = -p.X
	}
	if f&FlipY != 0 {
		p.Y = -p.Y
	}
	return p
}

// A Cel is one frame of an [Animation].
type Cel struct {
	Image    string // a PNG file among [View.Files]
	Region   Region
	Duration time.Duration // in whole milliseconds
	// If empty margins were trimmed off, Size is the frame's size in pixels before
	// that, and Offset is where the region's top left corner lay in it.
	Size, Offset Point
}

// An Animation is a series of cels that the renderer plays. It never changes, so
// make it once and share it.
type Animation struct {
	cels []Cel
	once bool
}

// NewAnimation returns an animation that loops. It panics if there are no cels or
// too many, or if a region is negative or empty.
func NewAnimation(cels ...Cel) *Animation {
	if len(cels) == 0 || len(cels) > MaxCels {
		panic(fmt.Errorf("view: an animation has %d cels, and needs from 1 to %d", len(cels), MaxCels))
	}
	a := &Animation{cels: slices.Clone(cels)}
	for i := range a.cels {
		c := &a.cels[i]
		if !c.Region.valid() {
			panic(fmt.Errorf("view: cel %d of an animation: %w", i, badRegion(c.Region)))
		}
		c.Image, c.Size, c.Offset = cleanText(c.Image), c.Size.rounded(), c.Offset.rounded()
		c.Duration = min(max(c.Duration, 0), maxLife).Round(time.Millisecond)
	}
	return a
}

var errNoCels = errors.New("an animation has no cels; make it with NewAnimation")

func badRegion(r Region) error {
	return fmt.Errorf("the region %+v must start at 0 or more and be 1 or more wide and high, with no number over %d", r, maxRegion)
}

// Once returns the same animation, but it stops at its last cel.
func (a *Animation) Once() *Animation { return &Animation{a.cels, true} }

// Duration returns how long it takes to show every cel once.
func (a *Animation) Duration() (total time.Duration) {
	for i := range a.cels {
		total += a.cels[i].Duration
	}
	return total
}

// At returns the cel that shows some time after the start.
func (a *Animation) At(age time.Duration) Cel {
	if age = max(age, 0); !a.once {
		age %= max(a.Duration(), 1)
	}
	for i := range a.cels {
		if age -= a.cels[i].Duration; age < 0 {
			return a.cels[i]
		}
	}
	return a.cels[len(a.cels)-1]
}

func (a *Animation) equal(b *Animation) bool {
	return a == b || a != nil && b != nil && a.once == b.once && slices.Equal(a.cels, b.cels)
}

// naturalSize returns the size of a sprite's region or first cel, in pixels.
func (it *Item) naturalSize() Point {
	if it.Animation == nil {
		return it.Flip.turn(it.Region.size())
	}
	first := &it.Animation.cels[0]
	return it.Flip.turn(cmp.Or(first.Size, first.Region.size()))
}

// showCel gives a sprite the image, place and size of a cel.
func (it *Item) showCel(cel Cel) {
	it.Image, it.Region, it.Animation = cel.Image, cel.Region, nil
	part := cel.Region.size()
	if cel.Size.X <= 0 || cel.Size.Y <= 0 || part == (Point{}) {
		return
	}
	whole := it.Flip.turn(cel.Size)
	scale := Point{it.Size.X / whole.X, it.Size.Y / whole.Y}
	shift := it.Flip.apply(cel.Offset.Add(part.Sub(cel.Size).Scale(0.5))).times(scale)
	sin, cos := math.Sincos(it.Angle)
	it.At = it.At.Add(Point{shift.X*cos - shift.Y*sin, shift.X*sin + shift.Y*cos})
	it.Size = it.Flip.turn(part).times(scale)
}

// A Sheet is an image that holds pictures of one size in rows. They are numbered
// from 0, left to right and then top to bottom.
type Sheet struct {
	Image         string // a PNG file among [View.Files]
	Width, Height int    // of one picture, in pixels
	Columns       int    // zero means that there is one row
	// Margin is the pixels around all pictures, and Spacing those between two.
	Margin, Spacing int
}

// Region returns where a picture lies in the image.
func (s Sheet) Region(picture int) Region {
	column, row := picture, 0
	if s.Columns > 0 {
		column, row = picture%s.Columns, picture/s.Columns
	}
	x, y := s.Margin+column*(s.Width+s.Spacing), s.Margin+row*(s.Height+s.Spacing)
	return Region{int32(x), int32(y), int32(s.Width), int32(s.Height)}
}

// Animation returns a loop of pictures, which each show for the same time.
func (s Sheet) Animation(each time.Duration, pictures ...int) *Animation {
	cels := make([]Cel, len(pictures))
	for i, picture := range pictures {
		cels[i] = Cel{Image: s.Image, Region: s.Region(picture), Duration: each}
	}
	return NewAnimation(cels...)
}

// Tileset returns the first pictures as a [Tiles.Tileset], in which the number 0
// is an empty cell and the number n is picture n - 1.
func (s Sheet) Tileset(pictures int) []Tile {
	tiles := make([]Tile, 1+pictures)
	for picture := range pictures {
		tiles[1+picture].Animation = s.Animation(0, picture)
	}
	return tiles
}
