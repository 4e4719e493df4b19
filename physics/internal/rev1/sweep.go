package rev1

import (
	"github.com/isotick/isotick/fixed"
)

// maxAdvances bounds the search for an impact. One that runs out stops short.
const maxAdvances = 32

// A sweep is a hull that moves and turns evenly, as a share goes from 0 to 1.
type sweep struct {
	local       *hull
	from, shift fixed.Vec2
	angle, turn fixed.Num
	reach       fixed.Num // of the hull's core from the point it turns about
}

func (w *sweep) pose(h *hull, share fixed.Num) {
	turn := fixed.Rot{Cos: one}
	if angle := w.angle.WrappingAdd(w.turn.WrappingMul(share)); angle != zero {
		turn = fixed.NewRot(angle)
	}
	h.pose(w.local, w.from.WrappingAdd(w.shift.WrappingScale(share)), turn)
}

// An impact is where a sweep first comes near an obstacle.
type impact struct {
	share fixed.Num
	separation
}

// advance finds when the gap to an obstacle first falls to a target, give or take
// a tolerance. Each advance is as long as the present gap proves to be safe, so
// it never steps over anything.
func (w *sweep) advance(obstacle *hull, target, tolerance fixed.Num) (at impact, ok bool) {
	var moving hull
	swing := w.reach.WrappingMul(w.turn.WrappingAbs())
	for i := range maxAdvances {
		w.pose(&moving, at.share)
		now := between(obstacle, &moving)
		if !target.WrappingAdd(tolerance).Less(now.gap) {
			if i > 0 && moving.radius == zero && obstacle.radius == zero { // so near, bare cores have no good normal
				now.normal = at.normal
			}
			return impact{at.share, now}, true
		}
		closing := swing.WrappingSub(w.shift.Dot(now.normal))
		if closing.Sign() <= 0 {
			return at, false
		}
		// Aiming short keeps rounding from carrying it through a segment.
		advance := now.gap.WrappingSub(target).WrappingSub(half(tolerance)).SaturatingDiv(closing)
		if one.WrappingSub(at.share).Less(advance) {
			return at, false
		}
		at = impact{at.share.WrappingAdd(advance), now}
	}
	return at, true
}

// freeShare returns how much of its step a fast body can take before it strikes
// something static. The contact that it has there stops it in the next step.
func (s *space) freeShare(slot *slot, shift fixed.Vec2, turn fixed.Num) fixed.Num {
	share := one
	for _, p := range slot.proxies {
		if p.Sensor {
			continue
		}
		w := sweep{&p.local, slot.center, shift, slot.angle, turn, p.local.reach()}
		path := p.tight.swept(shift).grown(w.reach.WrappingMul(turn.WrappingAbs().Min(fixed.Int(2))))
		for _, q := range s.statics {
			if !q.Sensor && q.tight.overlaps(&path) && mayMeet(p, q) && !s.keptApart(slot, q.slot) {
				share = share.Min(w.freeShare(&p.hull, &q.hull))
			}
		}
	}
	return share
}

// freeShare lets a graze pass, which contacts undo, so that sliding over the
// seams of a floor loses no time. It is a graze only if it is shallow all the way.
func (w *sweep) freeShare(start, obstacle *hull) fixed.Num {
	if obstacle.behind(start.middle()) {
		return one
	}
	at, ok := w.advance(obstacle, slop, slop.DivInt(4))
	if !ok {
		return one
	}
	depth := w.local.depth()
	inner := w.middleShare(start, obstacle, depth)
	graze := depth.DivInt(grazeDepth).Max(slop)
	if at.share == zero { // it touches already, so it can only be kept from sinking in
		// A search that runs out proves nothing, and must not brake a rotor by a wall.
		floor := at.gap.Min(zero).WrappingSub(graze)
		if sunk, ok := w.advance(obstacle, floor, slop.DivInt(4)); ok && sunk.gap.Less(floor.WrappingAdd(half(graze))) {
			return sunk.share.Min(inner)
		}
		return inner
	}
	if _, sinks := w.advance(obstacle, graze.WrappingNeg(), slop.DivInt(4)); !sinks {
		return inner
	}
	return at.share.Min(inner)
}

// middleShare returns how far the sweep goes with the hull's middle well outside
// an obstacle.
func (w *sweep) middleShare(start, obstacle *hull, depth fixed.Num) fixed.Num {
	first, middle := pointHull(start.middle()), pointHull(w.local.middle())
	now := between(obstacle, &first)
	inner := sweep{&middle, w.from, w.shift, w.angle, w.turn, middle.reach()}
	switch target := half(depth.Max(slop).Min(now.gap)); {
	case tieBreak.Less(now.gap):
		if at, ok := inner.advance(obstacle, target, target.DivInt(4)); ok {
			return at.share
		}
	case zero.Less(now.gap) && w.shift.Dot(now.normal).Less(zero): // there is no room left to give
		return zero
	}
	return one
}

// reach returns the distance from the origin to the farthest corner.
func (h *hull) reach() (reach fixed.Num) {
	for _, c := range h.corners[:h.count] {
		reach = reach.Max(c.at.Length())
	}
	return reach
}

// Cast returns where a shape in the world's coordinates first strikes a body's shape. It
// stops at least half its tolerance short, so the next cast from there is outside.
func Cast(shape *Shape, by fixed.Vec2, b *Body, obstacle *Shape) (share fixed.Num, point, normal fixed.Vec2, ok bool) {
	tolerance := fixed.Ratio(1, 1<<15)
	h, p := newHull(shape, fixed.Vec2{}), newProxy(b, obstacle)
	if path := h.bounds().grown(slop).swept(by); !p.tight.overlaps(&path) || p.hull.behind(h.middle()) {
		return share, point, normal, false
	}
	at, ok := (&sweep{local: &h, shift: by}).advance(&p.hull, zero, tolerance)
	strikes := at.share != zero || tolerance.DivInt(4).Less(at.gap) && at.gap.WrappingAdd(by.Dot(at.normal)).Sign() <= 0
	return at.share, at.from, at.normal, ok && strikes
}

// Overlap reports whether a shape in the world's coordinates overlaps a body's shape.
func Overlap(shape *Shape, b *Body, other *Shape) bool {
	h, p := newHull(shape, fixed.Vec2{}), newProxy(b, other)
	within := h.bounds()
	return p.tight.overlaps(&within) && overlap(&p.hull, &h)
}
