package physics

//isotick:allow-floats see package geom

import (
	"cmp"
	"slices"
	"sync"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/physics/internal/bvh"
	"github.com/isotick/isotick/physics/internal/geom"
	"github.com/isotick/isotick/physics/internal/kernel"
)

// An index is a cache of where every shape is, and of which joints each body has. It
// answers the same whether it was built just now or has been kept up for hours, and
// keeping it up costs in proportion to what was written.
type index struct {
	mutex sync.Mutex // for systems that query side by side
	watch watch

	slots      []*slot // by entity index
	sleepers   int     // how many proxies of dynamic bodies are in a tree of those that are still
	bodies     int     // how many of those are in use
	proxies    []*proxy
	unused     []*proxy
	prototypes prototypeCache
	links      []*jointLink // by entity index
	joints     int

	// awake has every body that is, in order of entity index once it has been tidied.
	awake  []*slot
	untidy bool
	relist bool // their joints, or the places of those joints' bodies in it, may have changed
	rejoin bool // a joint may lead from one of them to a sleeper

	solids, sensors forest
	moved           []*proxy // since pairs were last looked for
	doubts          doubts
	casters         []*caster // that no query has borrowed
}

// A forest keeps the shapes of bodies that are awake apart from the others.
type forest struct{ moving, still bvh.Tree }

// A slot is what is known of one body.
type slot struct {
	body    *Body // good during a step in which it is awake
	entity  ecs.Entity
	proxies []*proxy
	first   [1]*proxy // room for those of most bodies
	center  geom.Vec  // the pose that its proxies have
	facing  geom.Vec
	depth   float64 // of its thinnest solid shape
	reach   float64 // of the farthest core of those
	bulge   float64 // the greatest of any
	mover   int32   // its place in the solver; 0 if it is still
	motion  Motion
	awake   bool
	listed  bool // it is in index.awake
	doubted bool // it is in doubts.counts

	seen  sighting
	links []*jointLink // in order of entity index
}

// A sighting is what the index has taken from a body.
type sighting struct {
	center fixed.Vec2
	angle  fixed.Num
	island uint32
	shapes ecs.List[storedShape]
	offset fixed.Vec2
}

// doubts are what may have changed without waking all that it should. They depend on
// history, so a step only takes them as hints of where to check the state.
type doubts struct {
	everything bool
	islands    []uint32
	places     []bvh.Box // where something that is not dynamic was
	joints     []*jointLink
	counts     []*slot // whose number of joints may have changed
}

// maxDoubts keeps the lists of islands and places short while no step is run.
const maxDoubts = 4096

// find returns the slot of a body, or nil.
func (x *index) find(e ecs.Entity) *slot {
	if i := int(e.Index()); i < len(x.slots) && !e.IsZero() {
		if s := x.slots[i]; s != nil && s.entity == e {
			return s
		}
	}
	return nil
}

// entryFor returns an entity's entry in a table, which it makes if there is none.
func entryFor[T any](table *[]*T, e ecs.Entity) *T {
	for int(e.Index()) >= len(*table) {
		*table = append(*table, nil)
	}
	if (*table)[e.Index()] == nil {
		(*table)[e.Index()] = new(T)
	}
	return (*table)[e.Index()]
}

func (x *index) slotFor(e ecs.Entity) *slot { return entryFor(&x.slots, e) }

// seeBody brings a body's slot up to date. After a restore, the handle of its shapes
// may name other ones.
func (x *index) seeBody(e ecs.Entity, b *Body, shapes *shapeReader, restored bool) {
	slot := x.slotFor(e)
	now := sighting{b.center, b.angle, b.island, b.shapes, b.offset}
	rebound := slot.entity != e || slot.seen.shapes != now.shapes || slot.seen.offset != now.offset || restored && !slot.hasShapes(b, shapes)
	if b.joints != uint8(len(slot.links)) {
		x.doubtCount(slot)
	}
	if !rebound && slot.seen == now && slot.awake != b.asleep {
		return
	}
	if rebound {
		x.release(slot)
		x.bind(slot, e, b, shapes)
	} else {
		x.doubtSupport(slot)
	}
	slot.seen = now
	slot.pose()
	x.setAwake(slot, !b.asleep)
}

func (s *slot) hasShapes(b *Body, shapes *shapeReader) bool {
	if s.motion != b.motion || len(s.proxies) != shapes.count(b) {
		return false
	}
	for i, p := range s.proxies {
		if p.shape != shapes.at(b, i) {
			return false
		}
	}
	return true
}

func (x *index) bind(slot *slot, e ecs.Entity, b *Body, shapes *shapeReader) {
	slot.entity, slot.motion, slot.depth, slot.reach, slot.bulge = e, b.motion, maxExtent, 0, 0
	if slot.proxies == nil {
		slot.proxies = slot.first[:0]
	}
	x.bodies++
	count := shapes.count(b)
	for i := range count {
		p, shape := x.newProxy(), shapes.at(b, i)
		p.bind(slot, i, x.prototypes.of(&shape, b.offset))
		p.scenery = b.motion != Dynamic || count > 1
		if slot.proxies = append(slot.proxies, p); !p.sensor {
			slot.depth, slot.reach, slot.bulge = min(slot.depth, p.depth), max(slot.reach, p.reach), max(slot.bulge, p.bulge)
		}
	}
}

func (x *index) newProxy() (p *proxy) {
	if last := len(x.unused) - 1; last >= 0 {
		p, x.unused = x.unused[last], x.unused[:last]
		return p
	}
	p = newProxy(int32(len(x.proxies)))
	x.proxies = append(x.proxies, p)
	return p
}

// release forgets a slot's body, if it has one.
func (x *index) release(slot *slot) {
	if slot.entity.IsZero() {
		return
	}
	x.doubtSupport(slot)
	for _, l := range slot.links {
		x.doubtJoint(l)
	}
	for _, p := range slot.proxies {
		x.file(p, nil)
		p.slot, x.unused = nil, append(x.unused, p)
	}
	x.bodies--
	x.untidy, x.relist = x.untidy || slot.listed, true
	slot.entity, slot.body, slot.proxies, slot.awake, slot.mover = ecs.Entity{}, nil, slot.proxies[:0], false, 0
}

// doubtSupport notes what may have fallen asleep against a body that is changing.
func (x *index) doubtSupport(slot *slot) {
	d := &x.doubts
	switch {
	case d.everything:
	case len(d.islands)+len(d.places) > maxDoubts:
		d.everything = true
	case slot.motion == Dynamic && slot.seen.island != 0:
		d.islands = append(d.islands, slot.seen.island)
	case slot.motion != Dynamic && !slot.awake:
		for _, p := range slot.proxies {
			d.places = append(d.places, p.swept)
		}
	}
}

func (x *index) doubtCount(slot *slot) {
	if !slot.doubted {
		slot.doubted, x.doubts.counts = true, append(x.doubts.counts, slot)
	}
}

// pose puts the proxies where the body was last seen.
func (s *slot) pose() {
	s.center, s.facing = geom.NewVec(s.seen.center), geom.Direction(geom.Float(s.seen.angle))
	for _, p := range s.proxies {
		p.pose(s.center, s.facing)
	}
}

// setAwake puts a body's shapes, as they lie now, in the trees that they belong in.
func (x *index) setAwake(slot *slot, awake bool) {
	x.rejoin, x.relist = true, true
	if slot.awake, slot.mover = awake, 0; awake != slot.listed {
		x.untidy = true
	}
	if awake && !slot.listed {
		slot.listed, x.awake = true, append(x.awake, slot)
	}
	for _, p := range slot.proxies {
		p.mover = 0
		p.launch(geom.Vec{}, 0)
		if tree := x.treeFor(p); p.loosen() || tree != p.tree {
			x.file(p, tree)
		}
	}
}

func (x *index) treeFor(p *proxy) *bvh.Tree {
	f := &x.solids
	if p.sensor {
		f = &x.sensors
	}
	switch {
	case p.slot.seen.island == switchedOff:
		return nil
	case p.slot.awake:
		return &f.moving
	}
	return &f.still
}

// file puts a proxy's loose box in a tree, or in none.
func (x *index) file(p *proxy, tree *bvh.Tree) {
	if p.tree != nil && p.tree != tree {
		p.tree.Delete(p.id)
	}
	if p.motion == Dynamic && p.tree == &x.solids.still {
		x.sleepers--
	}
	if p.motion == Dynamic && tree == &x.solids.still {
		x.sleepers++
	}
	if p.tree = tree; tree != nil {
		tree.Set(p.id, p.loose)
	}
	x.pairAgain(p)
}

func (x *index) pairAgain(p *proxy) {
	if !p.moved && !p.sensor {
		p.moved, x.moved = true, append(x.moved, p)
	}
}

func (x *index) mend() {
	for _, f := range [...]*forest{&x.solids, &x.sensors} {
		f.moving.Mend()
		f.still.Mend()
	}
}

// search visits the proxies of a tree whose swept boxes overlap one.
func (x *index) search(tree *bvh.Tree, within bvh.Box, visit func(*proxy)) {
	tree.Search(&within, nil, func(id int32) {
		if p := x.proxies[id]; p.swept.Overlaps(&within) {
			visit(p)
		}
	})
}

// prefetch readies the bodies that a loop over those that are awake will soon come to.
func (x *index) prefetch(now int) {
	const ahead = 4
	if now+2*ahead < len(x.awake) {
		kernel.Prefetch(x.awake[now+2*ahead])
		kernel.Prefetch(x.awake[now+ahead].first[0])
	}
}

// tidy leaves just the bodies that are awake in their list, in order.
func (x *index) tidy() {
	if !x.untidy {
		return
	}
	x.untidy = false
	x.awake = slices.DeleteFunc(x.awake, func(s *slot) bool {
		s.listed = s.awake
		return !s.awake
	})
	//isotick:allow no two bodies have the same index
	slices.SortFunc(x.awake, func(a, b *slot) int { return cmp.Compare(a.entity.Index(), b.entity.Index()) })
}

func sortProxies(proxies []*proxy) {
	//isotick:allow no two proxies have the same key
	slices.SortFunc(proxies, func(p, q *proxy) int { return cmp.Compare(p.key, q.key) })
}
