// Package debugview draws what physics sees: shapes, contacts and joints. Use it
// as a game's whole view until there is a better one, or lay it over that.
package debugview

import (
	"math"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
	"github.com/isotick/isotick/sim"
	"github.com/isotick/isotick/view"
)

const (
	background = view.Color(0x14181fff)
	static     = view.Color(0x7fbf7fff)
	kinematic  = view.Color(0x6fa8ffff)
	awake      = view.Color(0xffc07aff)
	asleep     = view.Color(0x8a93a3ff)
	sensor     = view.Color(0xe6e65cff)
	contact    = view.Color(0xff5a5aff)
	joint      = view.Color(0x5ce6e6ff)

	// The layers lie above any that a game is likely to use.
	shapeLayer = math.MaxInt16 - 2
	markLayer  = shapeLayer + 1

	linesPerScreen = 600 // sets the width of a line
)

// A Config says how to draw.
type Config struct {
	// Camera is what to show, in the space's coordinates. With the zero Camera
	// the frame's camera and background are left alone.
	Camera view.Camera
	// YUp draws +Y upward. A view's own +Y is downward.
	YUp bool
}

// New returns the view. To lay it over another, call its New within the other's,
// and the function that it returns after the other has set the camera.
func New(config Config) *view.View {
	return &view.View{New: func(r sim.Reader, _ view.Viewpoint) func(*view.Frame) {
		return (&painter{Config: config, space: physics.NewReader(r.World)}).paint
	}}
}

// Item returns a shape of a body as a white item, for any view to restyle. A
// segment or a capsule is a line, and so has a Stroke in place of a Fill.
func Item(b *physics.Body, shape *physics.Shape) view.Item {
	const white = 0xffffffff
	points, radius := shape.Outline()
	item := view.Item{At: view.At(b.Position()), Angle: b.Angle().Float64()}
	switch len(points) {
	case 1:
		item.At = view.At(b.Position().SaturatingAdd(fixed.NewRot(b.Angle()).WrappingApply(points[0])))
		item.Radius, item.Fill = radius.Float64(), white
		return item
	case 2:
		item.Shape, item.Width, item.Stroke = view.Line, 2*radius.Float64(), white
	default:
		item.Shape, item.Fill = view.Polygon, white
	}
	for _, p := range points {
		item.Points = append(item.Points, view.At(p))
	}
	return item
}

type painter struct {
	Config
	space *physics.Reader
	frame *view.Frame
	line  float64 // its width
}

func (p *painter) paint(f *view.Frame) {
	if p.Camera != (view.Camera{}) {
		f.Camera, f.Background = view.Camera{Center: p.flip(p.Camera.Center), Size: p.Camera.Size}, background
	}
	p.frame, p.line = f, f.Camera.Size.Y/linesPerScreen
	p.shapes()
	p.joints()
	p.contacts()
}

func (p *painter) flip(at view.Point) view.Point {
	if p.YUp {
		at.Y = -at.Y
	}
	return at
}

func (p *painter) show(item view.Item) {
	if item.At = p.flip(item.At); p.YUp {
		item.Angle = -item.Angle
	}
	for i, at := range item.Points {
		item.Points[i] = p.flip(at)
	}
	p.frame.Show(item)
}

func (p *painter) shapes() {
	for e, b := range p.space.Bodies.All() {
		for i, shape := range p.space.Shapes(&b) {
			item, color := Item(&b, &shape), colorOf(&b, &shape)
			item.Entity, item.Key, item.Layer = e, uint32(i), shapeLayer
			switch {
			case item.Shape != view.Line:
				item.Fill, item.Stroke, item.Width = color.Fade(0.2), color, p.line
			case item.Width > 0:
				item.Stroke = color.Fade(0.6)
			default:
				item.Stroke, item.Width = color, p.line
			}
			if p.show(item); item.Shape == view.Circle { // a spoke shows it turning
				item.Shape, item.Points = view.Line, []view.Point{{}, {X: item.Radius}}
				p.show(item)
			}
		}
	}
}

func colorOf(b *physics.Body, shape *physics.Shape) view.Color {
	switch {
	case shape.Sensor:
		return sensor
	case b.Motion() == physics.Static:
		return static
	case b.Motion() == physics.Kinematic:
		return kinematic
	case b.Awake():
		return awake
	}
	return asleep
}

func (p *painter) joints() {
	for e, j := range p.space.Joints.All() {
		onA, onB, ok := p.space.Anchors(&j)
		if !ok {
			continue
		}
		path := []view.Point{view.At(onA), view.At(onB)}
		for _, at := range path {
			p.show(view.Item{Entity: e, Layer: markLayer, At: at, Radius: 3 * p.line, Fill: joint})
		}
		_, other := j.Bodies()
		b, _ := p.space.Bodies.Get(other)
		p.show(view.Item{Entity: e, Layer: markLayer, Shape: view.Line, Points: append(path, view.At(b.Center())), Stroke: joint, Width: p.line})
	}
}

// contacts shows each point with its normal.
func (p *painter) contacts() {
	for touch := range p.space.Touches() {
		if touch.Sensor {
			continue
		}
		for point, normal := range p.space.Points(touch) {
			p.show(view.Item{Layer: markLayer, Jump: true, At: view.At(point), Radius: 1.5 * p.line, Fill: contact})
			p.show(view.Item{Layer: markLayer, Jump: true, At: view.At(point), Shape: view.Line,
				Points: []view.Point{{}, view.At(normal).Scale(6 * p.line)}, Stroke: contact, Width: p.line / 2})
		}
	}
}
