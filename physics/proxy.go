package physics

//isotick:allow-floats see package geom

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/bvh"
	"github.com/isotick/isotick/physics/internal/geom"
)

// A proxy is what the index knows of one shape. What each step reads comes first.
type proxy struct {
	// swept holds the shape for all of a step, and spun holds it if it only turns. They and
	// its shift, in the same units, are functions of the state.
	swept, spun bvh.Box
	shift       [2]int32
	mover       int32 // as its slot's
	motion      Motion
	sensor      bool
	special     bool   // it is one-way or a conveyor
	scenery     bool   // it may lie flush with other shapes
	key         uint64 // orders shapes by entity index, and then by number
	slot        *slot  // nil while it is unused

	tight  bvh.Box // holds it as it lies
	loose  bvh.Box // what the trees have, which holds swept and depends on history
	filter Filter
	joined bool // its body has joints
	moved  bool // since pairs were last looked for
	fleet  bool // it is so fast that its pairs are good for one step only
	id     int32
	seams  int32 // during a step, the last of its contacts with scenery, plus one
	*prototype

	entity  ecs.Entity
	tree    *bvh.Tree // the one that it is in, if any
	hull    geom.Hull
	_       [8]byte        // makes a proxy five whole cache lines
	corners [4]geom.Corner // for the hull, unless it needs more
}

func shapeKey(e ecs.Entity, number uint16) uint64 { return uint64(e.Index())<<16 | uint64(number) }

func (p *proxy) part() Part { return Part{p.entity, uint16(p.key)} }

func newProxy(id int32) *proxy {
	p := &proxy{id: id}
	p.hull.Corners = p.corners[:]
	return p
}

func (p *proxy) bind(owner *slot, number int, of *prototype) {
	p.slot, p.entity, p.key, p.motion, p.joined = owner, owner.entity, shapeKey(owner.entity, uint16(number)), owner.motion, len(owner.links) > 0
	p.prototype, p.filter, p.sensor, p.special = of, of.shape.Filter, of.shape.Sensor, of.shape.hasSurface()
}

func (p *proxy) pose(center, facing geom.Vec) {
	p.hull.Pose(&p.local, center, facing)
	p.tight = gridBox(p.hull.Bounds())
}

// margin returns how far out of its tight box the shape can touch things, if its body turns
// and goes some distance. It allows for the rounding of gridShift.
func (p *proxy) margin(turn, distance float64) int32 {
	return int32(geom.Mul(p.swing(turn)+distance+foresee/2, perMetre)) + 2
}

// gridShift rounds a shift toward zero, so a box that is swept by it needs a margin of one.
func gridShift(by geom.Vec) [2]int32 {
	return [2]int32{int32(geom.Mul(by.X, perMetre)), int32(geom.Mul(by.Y, perMetre))}
}

// launch sets the boxes for a step in which the body would shift and turn.
func (p *proxy) launch(shift geom.Vec, turn float64) {
	p.spun, p.shift = p.tight.Grown(p.margin(turn, 0)), gridShift(shift)
	p.swept = p.spun.Swept(p.shift[0], p.shift[1])
}

// mayTouch reports whether two shapes come near each other in free flight.
func mayTouch(p, q *proxy) bool {
	relative := p.spun.Swept(p.shift[0]-q.shift[0], p.shift[1]-q.shift[1])
	return relative.Overlap(&q.spun)|p.swept.Overlap(&q.swept) >= 0
}

// perMetre is the scale of the trees' boxes.
const perMetre = 1024

// gridBox rounds a box outward.
func gridBox(b geom.Box) bvh.Box {
	floor := func(x float64) int32 { return int32(int64(geom.Mul(x, perMetre)+1<<32) - 1<<32) }
	return bvh.Box{Left: floor(b.Low.X), Bottom: floor(b.Low.Y), Right: floor(b.High.X) + 1, Top: floor(b.High.Y) + 1}
}

// loosen makes sure that the loose box holds the swept one and is not much larger, and
// reports whether the shape needs new pairs. If it is slow, a new box lasts for some steps.
func (p *proxy) loosen() bool {
	const mostMargin, ahead = perMetre / 20, 3
	girth, wasFleet := p.swept.Girth(), p.fleet
	margin, x, y := int32(min(girth/16, mostMargin)), p.shift[0], p.shift[1]
	switch p.fleet = max(x, -x, y, -y) > margin; {
	case p.fleet:
		p.loose = p.swept.Grown(margin / 4)
	case wasFleet || !p.loose.Contains(&p.swept) || p.loose.Girth() > 2*girth:
		p.loose = p.swept.Swept(ahead*x, ahead*y).Grown(margin)
	default:
		return false
	}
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
