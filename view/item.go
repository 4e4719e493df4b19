package view

import (
	"cmp"
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/sim"
)

// An Item is one thing to draw. Set the fields that its shape uses.
type Item struct {
	// Entity is what the item shows, if anything. With Layer and Key it tells
	// the item from the others, from tick to tick; items that agree in all
	// three are matched in the order they were shown.
	Entity ecs.Entity
	Key    uint32
	// Layer is the depth: higher is nearer. Within a layer, items are drawn by
	// entity, then by key, then as shown.
	Layer int16

	Shape Shape
	Space Space
	Align Align // of text
	Bold  bool
	Jump  bool // do not glide here from the last tick's place
	Flip  Flip // of a sprite

	At     Point   // the centre, and the origin of Points
	Angle  float64 // in radians, clockwise; text does not turn
	Radius float64 // of a circle or a glow, or of a rectangle's corners
	Size   Point   // of a rectangle, or of a sprite, where zero means that of its region or cel; for text see [Text]
	Points []Point // of a line or a polygon
	// Path, if there is one, moves the item in place of At, and turns it to face
	// the way it goes. It travels in an update only when it changes.
	Path Path
	Lag  float64 // in ticks behind the path, so that a train's cars share one

	Fill, Stroke Color
	Width        float64 // of the stroke

	Text   string
	Image  string // a sprite's PNG file among [View.Files]
	Region Region // the part of Image to draw
	// Animation, if there is one, gives a sprite its Image and Region as time passes.
	Animation *Animation
	// Since is the tick in which the animation began. If it is zero, the stage sets
	// it to the tick since which the item has had this animation.
	Since sim.Tick

	// Parallax is the share of the camera's movement that the item goes along with:
	// it is drawn at At + Parallax * the screen's centre in the world. Scenery that is
	// far away has nearly 1, and scenery in front of the world has less than 0.
	Parallax Point
}

// A Shape says how an item is drawn.
type Shape uint8

// The shapes.
const (
	Circle  Shape = iota
	Rect          // Size, with corners of Radius
	Line          // through Points, in Stroke, with round ends
	Polygon       // closed, through Points
	Sprite        // Image or Animation stretched to Size, times Fill unless that is zero
	Text          // one line, Size.Y high; shrunk to a width of Size.X unless that is zero
	Glow          // Fill at the centre, fading to nothing at Radius
	shapeCount
)

// A Space says what an item's numbers measure.
type Space uint8

// The spaces. From TopLeft on, At counts pixels from that point of the screen.
const (
	World  Space = iota
	Marker       // placed in the world, but sized in pixels at any zoom
	TopLeft
	Top
	TopRight
	Left
	Middle
	Right
	BottomLeft
	Bottom
	BottomRight
	spaceCount
)

// An Align says which part of a text lies at the item's place.
type Align uint8

// The alignments. Text is always centred vertically.
const (
	AlignCenter Align = iota
	AlignLeft
	AlignRight
	alignCount
)

// A pose is the part of an item that is interpolated.
type pose struct {
	at    Point
	angle float64
}

func (it *Item) pose() pose { return pose{it.At, it.Angle} }

// poseAfter returns where the item glides from, given what it was a tick ago.
func (it *Item) poseAfter(before *Item) pose {
	if it.Jump || it.Shape != before.Shape || it.Space != before.Space || before.Path.exists() {
		return it.pose()
	}
	return before.pose()
}

func (it *Item) glide(from pose, blend float64) {
	it.At = from.at.toward(it.At, blend)
	if it.Angle != from.angle {
		it.Angle = from.angle + math.Remainder(it.Angle-from.angle, 2*math.Pi)*blend
	}
}

// A rank is an item's identity and its place in the order of drawing.
type rank struct{ high, low uint64 }

func (it *Item) rank() rank {
	layer := uint64(uint16(it.Layer) ^ 0x8000)
	generation := it.Entity.ID() >> 32
	return rank{layer<<32 | uint64(it.Entity.Index()), generation<<32 | uint64(it.Key)}
}

func (a rank) compare(b rank) int {
	if a.high != b.high {
		return cmp.Compare(a.high, b.high)
	}
	return cmp.Compare(a.low, b.low)
}

func compareItems(a, b *Item) int { return a.rank().compare(b.rank()) }

// round makes the item's own numbers exact in an update.
func (it *Item) round() {
	it.At, it.Size = it.At.rounded(), it.Size.rounded()
	it.Radius, it.Width, it.Lag = rounded(it.Radius), rounded(it.Width), rounded(it.Lag)
	it.Angle = fromTurnSteps(toTurnSteps(it.Angle))
	if it.Parallax != (Point{}) {
		it.Parallax = it.Parallax.roundedFinely()
	}
	it.Since = min(max(it.Since, -maxTick), maxTick)
	if it.Path.exists() {
		it.At = Point{}
	}
}
