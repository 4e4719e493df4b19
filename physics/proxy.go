package physics

//isotick:allow-floats see package geom

import (
	"math"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/bvh"
	"github.com/isotick/isotick/physics/internal/geom"
)

// A proxy is what the index knows of one shape. What each step reads comes first.
type proxy struct {
	// swept holds the shape for all of a step, and is a function of the state. The trees
	// have the loose box, which holds that and depends on history.
	swept, loose bvh.Box
	slot         *slot  // nil while it is unused
	key          uint64 // orders shapes by entity index, and then by number
	filter       Filter
	id           int32
	mover        int32 // as its slot's
	motion       Motion
	sensor       bool
	special      bool // it is one-way or a conveyor
	scenery      bool // it may lie flush with other shapes
	joined       bool // its body has joints
	moved        bool // since pairs were last looked for

	friction, restitution float32 // friction is the square root of the shape's
	reach, depth          float64 // as the methods of its local hull say
	hull                  geom.Hull

	tight geom.Box
	tree  *bvh.Tree // the one that it is in, if any
	seams int32     // during a step, the last of its contacts with scenery, plus one
	local geom.Hull // about the body's centre
	shape Shape
}

func shapeKey(e ecs.Entity, number uint16) uint64 { return uint64(e.Index())<<16 | uint64(number) }

func (p *proxy) part() Part { return Part{p.slot.entity, uint16(p.key)} }

// hull returns the shape's hull, measured from some point.
func (s *Shape) hull(from fixed.Vec2) geom.Hull {
	var room [maxCorners]geom.Vec
	points := room[:0]
	for _, p := range s.stored() {
		points = append(points, geom.NewVec(p.Sub(from)))
	}
	if s.kind == link {
		return geom.NewLink(points[2], points[0], points[1], points[3])
	}
	return geom.NewHull(geom.Float(s.radius), points...)
}

func (p *proxy) bind(owner *slot, number int, shape *Shape, b *Body) {
	*p = proxy{
		slot: owner, key: shapeKey(owner.entity, uint16(number)), id: p.id, moved: p.moved, shape: *shape, local: shape.hull(b.offset),
		filter: shape.Filter, motion: b.motion, sensor: shape.Sensor, special: shape.hasSurface(), joined: len(owner.links) > 0,
		friction: float32(math.Sqrt(geom.Float(shape.Friction))), restitution: float32(geom.Float(shape.Restitution)),
	}
	p.reach, p.depth = p.local.Reach(), p.local.Depth()
}

func (p *proxy) pose(center, facing geom.Vec) {
	p.hull.Pose(&p.local, center, facing)
	p.tight = p.hull.Bounds()
}

// path returns a box of all that the shape covers as its body shifts and turns.
func (p *proxy) path(from geom.Box, shift geom.Vec, turn float64) bvh.Box {
	return gridBox(from.Swept(shift).Grown(geom.Mul(p.reach, geom.Min(math.Abs(turn), 2)) + foresee/2))
}

// perMetre is the scale of the trees' boxes.
const perMetre = 1024

// gridBox rounds a box outward.
func gridBox(b geom.Box) bvh.Box {
	floor := func(x float64) int32 { return int32(int64(geom.Mul(x, perMetre)+1<<32) - 1<<32) }
	return bvh.Box{Left: floor(b.Low.X), Bottom: floor(b.Low.Y), Right: floor(b.High.X) + 1, Top: floor(b.High.Y) + 1}
}

// loosen makes sure that the loose box holds the swept one and is not much larger, and
// reports whether it had to change. A new one also holds where the shape is heading.
func (p *proxy) loosen(heading bvh.Box) bool {
	const mostMargin = perMetre / 16
	wanted := p.swept.Union(heading)
	girth := wanted.Girth()
	if p.loose.Contains(&p.swept) && p.loose.Girth() <= 2*girth {
		return false
	}
	p.loose = wanted.Grown(int32(min(girth/16, mostMargin)))
	return true
}

// stops reports whether the shape is solid where its outward normal is some direction.
func (p *proxy) stops(normal geom.Vec) bool {
	return !p.isOneWay() || normal.Dot(geom.NewVec(p.shape.OneWay).Unit().Turned(p.slot.facing)) > oneWayCosine
}

func (p *proxy) isOneWay() bool { return p.special && p.shape.OneWay != fixed.Vec2{} }

func (p *proxy) conveyor() float64 {
	if !p.special {
		return 0
	}
	return geom.Float(p.shape.Conveyor)
}

// mayMeet reports whether two shapes collide, or one senses the other.
func mayMeet(p, q *proxy) bool {
	switch {
	case p.slot == q.slot || !p.filter.meets(q.filter) || p.joined && q.joined && keptApart(p.slot, q.slot):
		return false
	case p.sensor || q.sensor:
		return p.sensor != q.sensor && (p.motion != Static || q.motion != Static)
	}
	return p.motion == Dynamic || q.motion == Dynamic
}

// flushWith reports whether two shapes can make up one surface.
func (p *proxy) flushWith(q *proxy) bool {
	return p != q && (p.slot == q.slot || p.motion != Dynamic && q.motion != Dynamic && p.mover|q.mover == 0 || p.motion == Static && q.motion == Static)
}
