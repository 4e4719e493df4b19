package physics

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/geom"
)

const maxOutline = 2048 // points

// Decompose splits an outline, which may be concave, into convex polygons for one body. The
// points go round in either order, and the outline may not cross or touch itself. Detail
// finer than a shape can have is left out: points within 1 cm of the one before, and
// slivers thinner than 5 mm.
func Decompose(outline ...fixed.Vec2) ([]Shape, error) {
	if len(outline) > maxOutline {
		return nil, refuse(fmt.Errorf("an outline has %d points; simplify it to %d, or use a chain", len(outline), maxOutline))
	}
	var kept []fixed.Vec2
	for _, p := range outline {
		if err := refuse(checkPoint("a point of an outline", p, maxExtent)); err != nil {
			return nil, err
		}
		if len(kept) == 0 || !p.Distance(kept[len(kept)-1]).Less(minSize) {
			kept = append(kept, p)
		}
	}
	for len(kept) > 1 && kept[0].Distance(kept[len(kept)-1]).Less(minSize) {
		kept = kept[:len(kept)-1]
	}
	points := make([]geom.Vec, len(kept))
	for i, p := range kept {
		points[i] = geom.NewVec(p)
	}
	if i, j, ok := geom.Crossing(points); ok {
		return nil, refuse(fmt.Errorf("an outline's edges from %v and from %v cross or touch", kept[i], kept[j]))
	}
	var shapes []Shape
	for _, piece := range geom.Decompose(points) {
		corners := make([]fixed.Vec2, len(piece))
		for i, point := range piece {
			corners[i] = kept[point]
		}
		if shape := Polygon(corners...); shape.check(maxExtent) == nil {
			shapes = append(shapes, shape)
		} else if geom.IsSolid(points, piece) {
			return nil, refuse(fmt.Errorf("the part of an outline at %v: %w", corners[0], shape.check(maxExtent)))
		}
	}
	if len(shapes) == 0 {
		return nil, refuse(errors.New("an outline has no area; it needs at least 3 points that are not in line"))
	}
	return shapes, nil
}
