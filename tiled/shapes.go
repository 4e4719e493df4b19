package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics"
)

const (
	maxShapes = 1<<16 - 1 // as many as a body may have
	maxPieces = 1 << 22   // before they are merged
	maxReach  = 10_000    // from the origin, as for a static body
)

// Shapes returns the solid parts of a layer, for a static body at the origin. A tile has
// the shapes of Tiled's collision editor, or else fills its cell. Upright rectangles that
// line up are merged. An object layer gives [Object.Shapes] of each object, and a group
// those of its layers. It does not matter what is hidden.
//
// Only the tiles for which solid returns true count, or all if it is nil.
func (l *Layer) Shapes(solid func(*Tile) bool) ([]physics.Shape, error) {
	var s shaper
	for _, layer := range l.level.Layers {
		if !layer.within(l) {
			continue
		}
		if err := s.addLayer(layer, solid); err != nil {
			return nil, fmt.Errorf("layer %.64q: %w", layer.Path(), err)
		}
	}
	return s.finish()
}

func (l *Layer) within(group *Layer) bool {
	return l == group || l.Group != nil && l.Group.within(group)
}

// Shapes returns the object's shapes, for a body whose position is the object's At and whose
// angle is zero. A concave polygon is split up, and a polyline becomes segments. An object
// with a tile has that tile's collision shapes, or else its rectangle. A point has none.
func (o *Object) Shapes() ([]physics.Shape, error) {
	var s shaper
	centered := *o
	centered.At = fixed.Vec2{}
	if err := s.addObject(&centered); err != nil {
		return nil, err
	}
	return s.finish()
}

// A shaper collects shapes, and keeps upright rectangles apart to merge them.
type shaper struct {
	shapes []physics.Shape
	boxes  []box
	pieces int
}

// A box has its low and high end along each axis, in steps of 1/65536.
type box [2]struct{ low, high int32 }

func (s *shaper) addLayer(l *Layer, solid func(*Tile) bool) error {
	for _, o := range l.Objects {
		if o.Cell.Tile == nil || solid == nil || solid(o.Cell.Tile) {
			if err := s.addObject(o); err != nil {
				return err
			}
		}
	}
	solids, level := make([]bool, 1+len(l.level.Tiles)), l.level
	for i := 0; i < len(level.Tiles) && l.Kind == TileLayer; i++ {
		solids[1+i] = solid == nil || solid(level.Tiles[i])
	}
	for i, code := range l.cells {
		if !solids[code>>flipBits] {
			continue
		}
		x, y := i%level.Width, i/level.Width
		if err := s.addCell(level, level.cell(code), level.Units(x*level.TileWidth, y*level.TileHeight).Add(l.Offset)); err != nil {
			return fmt.Errorf("the cell %d, %d: %w", level.Left+x, level.Top+y, err)
		}
	}
	return nil
}

func (s *shaper) addCell(level *Level, c Cell, corner fixed.Vec2) error {
	if len(c.Collision) == 0 {
		size := level.CellSize()
		return s.add(&Object{At: corner.Add(half(size)), Size: size}, nil)
	}
	center, size := level.Box(c)
	return s.addTile(level, &Object{At: corner.Add(center), Size: size, Cell: c})
}

func (s *shaper) addObject(o *Object) (err error) {
	if o.Cell.Tile != nil && len(o.Cell.Collision) > 0 {
		err = s.addTile(o.Layer.level, o)
	} else {
		err = s.add(o, nil)
	}
	if err != nil {
		return fmt.Errorf("%v: %w", o, err)
	}
	return nil
}

// addTile adds the collision shapes of an object's tile, flipped and stretched with it.
func (s *shaper) addTile(level *Level, o *Object) error {
	c := o.Cell
	own, size := level.Units(c.Picture.Width, c.Picture.Height), (c.Flip & FlipDiagonal).apply(o.Size)
	for _, part := range c.Collision {
		err := s.add(part, func(p fixed.Vec2) fixed.Vec2 { return o.place(c.Flip.apply(stretched(p.Sub(half(own)), own, size))) })
		if err != nil {
			return fmt.Errorf("tile %d of %.64q: %w", c.ID, c.Tileset, err)
		}
	}
	return nil
}

// add adds an object's own shape, with each point moved by a function unless that is nil.
func (s *shaper) add(o *Object, move func(fixed.Vec2) fixed.Vec2) error {
	moved := func(p fixed.Vec2) fixed.Vec2 {
		if move != nil {
			p = move(p)
		}
		return snapped(p)
	}
	outline := o.Outline()
	if s.pieces += 1 + len(outline)/8; s.pieces > maxPieces || len(s.shapes) > maxShapes {
		return errTooMany
	}
	for i := range outline {
		if outline[i] = moved(outline[i]); fixed.Int(maxReach).Less(outline[i].X.Abs().Max(outline[i].Y.Abs())) {
			return fmt.Errorf("it reaches more than %d tiles from the origin", maxReach)
		}
	}
	switch {
	case o.Shape == Polyline:
		for outline = slices.Compact(outline); len(outline) > 1; outline = outline[1:] {
			s.shapes = append(s.shapes, physics.Segment(outline[0], outline[1]))
		}
	case o.Shape == Point || o.Shape == Text || o.Shape != Polygon && o.Size.X.Min(o.Size.Y).Sign() <= 0:
	case (o.Shape == Capsule || o.Shape == Ellipse && o.Size.X == o.Size.Y) && s.addRound(o, moved):
	case !s.addBox(outline):
		pieces, err := physics.Decompose(outline...)
		s.shapes = append(s.shapes, pieces...)
		return err
	}
	return nil
}

var errTooMany = errors.New("there are more shapes than the 65,535 that a body may have; split the layer")

// addRound adds a circle or a capsule, unless it was stretched more one way than the other.
func (s *shaper) addRound(o *Object, moved func(fixed.Vec2) fixed.Vec2) bool {
	end, radius := o.capsule()
	a, b := moved(o.place(end)), moved(o.place(end.Neg()))
	across, down := moved(o.place(end.Add(fixed.Vec2{X: radius}))).Distance(a), moved(o.place(end.Add(fixed.Vec2{Y: radius}))).Distance(a)
	switch {
	case fixed.Ratio(1, 1024).Less(across.Sub(down).Abs()):
		return false
	case a == b:
		s.shapes = append(s.shapes, physics.Circle(a, across))
	default:
		s.shapes = append(s.shapes, physics.Capsule(a, b, across))
	}
	return true
}

// addBox adds an outline if it is an upright rectangle.
func (s *shaper) addBox(outline []fixed.Vec2) bool {
	if len(outline) != 4 {
		return false
	}
	a, c := outline[0], outline[2]
	b, d := fixed.Vec2{X: a.X, Y: c.Y}, fixed.Vec2{X: c.X, Y: a.Y}
	if a.X == c.X || a.Y == c.Y || [2]fixed.Vec2{b, d} != [2]fixed.Vec2{outline[1], outline[3]} && [2]fixed.Vec2{d, b} != [2]fixed.Vec2{outline[1], outline[3]} {
		return false
	}
	steps := func(n fixed.Num) int32 { return int32(n.Raw() >> 16) }
	s.boxes = append(s.boxes, box{{steps(a.X.Min(c.X)), steps(a.X.Max(c.X))}, {steps(a.Y.Min(c.Y)), steps(a.Y.Max(c.Y))}})
	return true
}

// merge joins boxes that touch or overlap along an axis, and have the same ends along the other.
func merge(boxes []box, along int) []box {
	across := 1 - along
	slices.SortStableFunc(boxes, func(a, b box) int {
		return cmp.Or(cmp.Compare(a[across].low, b[across].low), cmp.Compare(a[across].high, b[across].high), cmp.Compare(a[along].low, b[along].low))
	})
	merged := boxes[:0]
	for _, b := range boxes {
		if last := len(merged) - 1; last >= 0 && merged[last][across] == b[across] && merged[last][along].high >= b[along].low {
			merged[last][along].high = max(merged[last][along].high, b[along].high)
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

func (s *shaper) finish() ([]physics.Shape, error) {
	boxes := merge(merge(s.boxes, 0), 1)
	if len(boxes)+len(s.shapes) > maxShapes {
		return nil, errTooMany
	}
	corner := func(x, y int32) fixed.Vec2 {
		return fixed.Vec2{X: fixed.Raw(int64(x) << 16), Y: fixed.Raw(int64(y) << 16)}
	}
	for _, b := range boxes {
		x, y := b[0], b[1]
		s.shapes = append(s.shapes, physics.Polygon(corner(x.low, y.low), corner(x.high, y.low), corner(x.high, y.high), corner(x.low, y.high)))
	}
	return s.shapes, nil
}

// NewBody adds a static body to a space, with all [Layer.Shapes] of the layer that has a
// name or a path. Unless adjust is nil, it is called for each shape first, to set its
// friction or to make it one-way.
func (l *Level) NewBody(space *physics.Space, layer string, adjust func(*physics.Shape)) (ecs.Entity, error) {
	found, err := l.Layer(layer)
	if err != nil {
		return ecs.Entity{}, err
	}
	shapes, err := found.Shapes(nil)
	if err != nil {
		return ecs.Entity{}, err
	}
	for i := 0; i < len(shapes) && adjust != nil; i++ {
		adjust(&shapes[i])
	}
	body, err := space.NewBody(physics.BodyDef{Motion: physics.Static}, shapes...)
	if err != nil {
		return body, fmt.Errorf("layer %.64q: %w", layer, err)
	}
	return body, nil
}
