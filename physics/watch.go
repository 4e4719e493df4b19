package physics

import (
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A watch tells the index what to look at again.
type watch struct {
	bodies, joints *ecs.Watcher
	epoch          uint64
	current        bool // the watchers have been asked since the last step

	// edited has the bodies that the space's methods have changed since then. A query
	// looks at just these, since asking the watchers takes time for each pointer that
	// the running system holds.
	edited []ecs.Entity
	seen   int // how many of them a query has looked at

	// reshaped has the latest changes of shapes, and digest is what they led to. A
	// restore can change a body's shapes and leave the body as it is.
	reshaped []reshaping
	digest   uint64
}

// A reshaping is a body that got new shapes when the space's digest of all had some value.
type reshaping struct {
	body   ecs.Entity
	digest uint64
}

const maxReshapings = 2048

func (s *Space) noteEdit(e ecs.Entity) { s.index.watch.edited = append(s.index.watch.edited, e) }

func fold(digest uint64, words ...uint64) uint64 {
	for _, word := range words {
		digest = (digest ^ digest>>32 ^ word) * 0x9e3779b97f4a7c15
	}
	return digest
}

func (s *Shape) fold(digest uint64) uint64 {
	pairs := [...]fixed.Vec2{s.OneWay, {X: s.Density, Y: s.Friction}, {X: s.Restitution, Y: s.Conveyor}, {X: s.radius}}
	for _, list := range [...][]fixed.Vec2{pairs[:], s.stored()} {
		for _, p := range list {
			digest = fold(digest, uint64(p.X.Raw()), uint64(p.Y.Raw()))
		}
	}
	if s.Sensor {
		digest = fold(digest, 1)
	}
	return fold(digest, uint64(s.Filter.Layers), uint64(s.Filter.Ignores), uint64(s.Filter.Group), uint64(s.kind))
}

func (s *Space) noteShapes(e ecs.Entity, shapes []Shape) {
	if s.onRevision1() {
		return
	}
	w, rest := &s.index.watch, s.rest.Get()
	if w.epoch != s.world.Epoch() {
		s.refresh()
	}
	if len(w.reshaped) == maxReshapings {
		w.reshaped = slices.Delete(w.reshaped, 0, maxReshapings/2)
	}
	w.reshaped = append(w.reshaped, reshaping{e, rest.shapes})
	rest.shapes = fold(rest.shapes, e.ID())
	for i := range shapes {
		rest.shapes = shapes[i].fold(rest.shapes)
	}
	w.digest = rest.shapes
}

// ready brings the index up to date for a query.
func (s *Space) ready() {
	x, w := &s.index, &s.index.watch
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if w.current = w.current && w.epoch == s.world.Epoch() && !s.onRevision1(); w.current {
		for ; w.seen < len(w.edited); w.seen++ {
			s.see(w.edited[w.seen], false)
		}
	}
	if !w.current || x.bodies != s.Bodies.Count() {
		s.refresh()
	}
	x.mend()
}

// refresh shows the index all that has been written.
func (s *Space) refresh() {
	x, w := &s.index, &s.index.watch
	restored := w.epoch != s.world.Epoch()
	for _, list := range [...][]ecs.Entity{w.bodies.Changed(), w.edited} {
		for _, e := range list {
			s.see(e, restored)
		}
	}
	if restored {
		s.seeShapes()
	}
	for _, e := range w.joints.Changed() {
		if j, ok := s.Joints.Read(e); ok {
			x.seeJoint(e, &j)
		} else if l := entryFor(&x.links, e); l.entity == e {
			x.unlink(l)
		}
	}
	w.epoch, w.current, w.edited, w.seen = s.world.Epoch(), true, w.edited[:0], 0
}

func (s *Space) see(e ecs.Entity, restored bool) {
	if b, ok := s.Bodies.Read(e); ok {
		s.index.seeBody(e, &b, &s.shapeReader, restored)
	} else if slot := s.index.find(e); slot != nil {
		s.index.release(slot)
	}
}

// seeShapes compares the shapes that a restore may have changed. If it went back to a
// state that this space has been in, those are the ones that were given since.
func (s *Space) seeShapes() {
	w, known := &s.index.watch, -1
	if !s.onRevision1() {
		digest := s.rest.Get().shapes
		if digest == w.digest {
			return
		}
		w.digest, known = digest, slices.IndexFunc(w.reshaped, func(r reshaping) bool { return r.digest == digest })
	}
	if known >= 0 {
		for _, r := range w.reshaped[known:] {
			s.see(r.body, true)
		}
	} else {
		for _, slot := range s.index.slots {
			if slot != nil {
				s.see(slot.entity, true)
			}
		}
	}
	w.reshaped = w.reshaped[:max(known, 0)]
}

// caughtUp passes over what a step has written, which the index knows already.
func (s *Space) caughtUp() {
	w := &s.index.watch
	w.bodies.Changed()
	w.joints.Changed()
	w.current = false
}
