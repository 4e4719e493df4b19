package tiled

import (
	"fmt"

	"github.com/isotick/isotick/fixed"
)

// A Shape is the form of an object.
type Shape uint8

// The shapes. An object that shows a tile is a Rectangle.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	Text
)

// An Object is something that was placed in an object layer. It has what its template
// gives it, and the class and properties of its tile, unless it overrides those.
type Object struct {
	ID          int
	Name, Class string
	Properties  Properties
	Layer       *Layer // nil for the collision shape of a tile
	Visible     bool

	Shape Shape
	// At is the centre, as for a view's item or a body. For a polygon or a polyline, it is
	// the origin of Points.
	At     fixed.Vec2
	Size   fixed.Vec2
	Angle  fixed.Num    // in radians and clockwise, about At
	Points []fixed.Vec2 // before they are turned by Angle
	Cell   Cell         // the tile that it shows, if any
	Label  Label        // of a Text
}

// A Label is what a text object shows.
type Label struct {
	Text   string
	Pixels int // the size of the font
	Color  Color
	Bold   bool
	// Across and Down align it in the object: 0 is left or top, 1 the middle, and 2 right or bottom.
	Across, Down int
}

// String names the object for a message, as in `object 12 "door"`.
func (o *Object) String() string {
	if o.Name == "" {
		return fmt.Sprintf("object %d", o.ID)
	}
	return fmt.Sprintf("object %d %.64q", o.ID, o.Name)
}

// Decode is [Properties.Decode], with the object's ID and name in an error.
func (o *Object) Decode(into any) error {
	if err := o.Properties.Decode(into); err != nil {
		return fmt.Errorf("%v: %w", o, err)
	}
	return nil
}

// ellipseCorners is how many corners stand in for an ellipse.
const ellipseCorners = 16

// Outline returns the object's corners in the level, as for a patrol's route. An ellipse
// or a capsule gets 16 or 18 of them.
func (o *Object) Outline() []fixed.Vec2 {
	corners, reach := o.Points, half(o.Size)
	switch o.Shape {
	case Point:
		corners = []fixed.Vec2{{}}
	case Rectangle, Text:
		corners = []fixed.Vec2{reach.Neg(), FlipY.apply(reach), reach, FlipX.apply(reach)}
	case Ellipse:
		corners = arc(nil, fixed.Vec2{}, reach, 0, ellipseCorners-1)
	case Capsule:
		end, radius := o.capsule()
		round, first := fixed.Vec2{X: radius, Y: radius}, 0
		if end.X.Sign() > 0 {
			first = -ellipseCorners / 4
		}
		corners = arc(nil, end, round, first, first+ellipseCorners/2)
		corners = arc(corners, end.Neg(), round, first+ellipseCorners/2, first+ellipseCorners)
	}
	outline := make([]fixed.Vec2, len(corners))
	for i, corner := range corners {
		outline[i] = o.place(corner)
	}
	return outline
}

func arc(corners []fixed.Vec2, center, reach fixed.Vec2, first, last int) []fixed.Vec2 {
	for i := first; i <= last; i++ {
		way := fixed.NewRot(fixed.Pi().MulInt(int64(2 * i)).DivInt(ellipseCorners))
		corners = append(corners, center.Add(fixed.Vec2{X: way.Cos.Mul(reach.X), Y: way.Sin.Mul(reach.Y)}))
	}
	return corners
}

// capsule returns the centre of one of the object's round ends, from At, and their radius.
func (o *Object) capsule() (end fixed.Vec2, radius fixed.Num) {
	reach := half(o.Size)
	radius = reach.X.Min(reach.Y)
	return reach.Sub(fixed.Vec2{X: radius, Y: radius}), radius
}

// place takes a point of the object into the level.
func (o *Object) place(p fixed.Vec2) fixed.Vec2 {
	if o.Angle.Sign() != 0 {
		p = fixed.NewRot(o.Angle).Apply(p)
	}
	return o.At.Add(p)
}
