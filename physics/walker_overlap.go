package physics

//isotick:allow-floats see package geom

import (
	"math"
	"slices"

	"github.com/isotick/isotick/physics/internal/geom"
)

// This file gets a character out of what has run into it, or what it was put in.

// yield lets the kinematic bodies that have run into the character push it, however fast.
func (w *walker) yield(ground castHit) {
	w.probe.around(w.body.hull.Bounds().Grown(characterSkin), w.shape.filter, &w.t.index.solids)
	m := &w.probe.meeting
	for _, p := range w.probe.nearby {
		if p.motion != Kinematic || p.mover == 0 || p.slot == w.shape.slot || ground.proxy != nil && p.slot == ground.slot {
			continue
		}
		m.A, m.B = w.t.forecast(p), geom.Still(&w.body.hull)
		if m.Look(0, foresee); m.Closing() <= 0 || m.Gap < -2*slop || m.HullA.Beneath(&m.HullB) || m.Advance(characterSkin, closed) != geom.Met {
			continue
		}
		if m.Count > 0 && p.stops(m.Normal) {
			hit := castHit{proxy: p, point: m.Deepest().At, normal: m.Normal}
			w.pushedBy(hit, geom.Mul(w.carriedBy(p, hit.point).Dot(hit.normal), 1-m.Share))
		}
	}
}

func (w *walker) pushedBy(hit castHit, distance float64) {
	if distance > 0 {
		w.note(hit)
		w.body.passing = hit.slot
		if hit.mover == 0 {
			w.body.passing = nil
		}
		w.slide(hit.normal.Scale(distance), false)
		w.body.passing = nil
	}
}

// recover gets the character out of what it overlaps, deepest first. Contacts push
// dynamic bodies out of it instead.
func (w *walker) recover() {
	for range maxSlides {
		deepest, gap := castHit{}, characterSkin/2
		for _, p := range w.probe.around(w.body.hull.Bounds().Grown(characterSkin), w.shape.filter, &w.t.index.solids) {
			var m geom.Manifold
			if p.motion == Dynamic || p.slot == w.shape.slot {
				continue
			}
			m.Touch(&p.hull, &w.body.hull, characterSkin)
			if m.Count > 0 && m.Gap < gap && p.stops(m.Normal) && !(p.isOneWay() && m.Gap < -2*slop) {
				deepest, gap = castHit{proxy: p, normal: m.Normal}, m.Gap
			}
		}
		before := w.shift
		if deepest.proxy != nil {
			w.pushedBy(deepest, characterSkin-gap)
		}
		if w.shift == before {
			return
		}
	}
}

// unbury frees a character whose middle was placed inside still scenery, from where the way
// out of one shape may lead into the next. It takes the shortest way along an axis, and
// prefers up.
func (w *walker) unbury() {
	const upward = 0.25 // of its length, which a way up counts as
	middle := w.body.hull.Middle()
	if !slices.ContainsFunc(w.scenery(geom.Box{Low: middle, High: middle}), func(p *proxy) bool { return !p.hull.Link && p.hull.ToPoint(middle).Gap < closed }) {
		return
	}
	up, weight := w.up, upward
	if up == (geom.Vec{}) {
		up, weight = geom.Vec{Y: 1}, 1
	}
	best, least := geom.Vec{}, math.Inf(1)
	for _, way := range [...]geom.Vec{up, up.Right(), up.Right().Neg(), up.Neg()} {
		if length := w.wayOut(way); geom.Mul(length, weight) < least {
			best, least = way.Scale(length), geom.Mul(length, weight)
		}
		weight = 1
	}
	w.advance(best)
}

// wayOut returns how far the character must go in a direction to be clear of still scenery.
// Beyond a few shapes, that is infinite.
func (w *walker) wayOut(way geom.Vec) (length float64) {
	const mostShapes = 8
	h, m := &w.probe.hull, &w.probe.meeting
	for range mostShapes {
		h.Pose(&w.body.hull, way.Scale(length), geom.Vec{X: 1})
		farther := 0.0
		for _, p := range w.scenery(h.Bounds()) {
			if m.Touch(&p.hull, h, 0); m.Count > 0 && m.Gap < -closed {
				farther = geom.Max(farther, p.hull.Extent(way)+h.Extent(way.Neg())+characterSkin)
			}
		}
		if farther == 0 {
			return length
		}
		length += farther
	}
	return math.Inf(1)
}

// scenery returns the shapes near a box that do not move, and are solid from all sides.
func (w *walker) scenery(near geom.Box) []*proxy {
	return slices.DeleteFunc(w.probe.around(near, w.shape.filter, &w.t.index.solids), func(p *proxy) bool {
		return p.motion == Dynamic || p.motion == Kinematic && p.mover != 0 || p.isOneWay()
	})
}
