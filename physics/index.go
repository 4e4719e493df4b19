package physics

import (
	"sync"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// looseMargin is how far a shape may move before it looks for new neighbours.
// It changes no result.
var looseMargin = fixed.Ratio(1, 16)

// An index is a cache of where every shape is. It answers the same whether it
// was built just now or has been kept up for hours.
type index struct {
	mutex  sync.Mutex // for systems that query side by side
	stale  bool
	epoch  uint64
	newest ecs.Entity // the last body made, which a query loop may be holding back
	round  uint64     // counts refreshes

	slots   []*slot // by entity index
	present []*slot // of the bodies that exist
	earlier []*slot // of those that did a round ago
	proxies []*proxy
	unused  []*proxy
	statics int // how many proxies are of static bodies

	tree      tree
	misplaced []*proxy // in the tree
	edits     int      // of the tree since it was built
	moved     []*proxy // since pairs were last looked for
}

// A slot is what is known of one body.
type slot struct {
	body   *Body // good during a step
	entity ecs.Entity
	motion Motion
	awake  bool  // in this step
	mover  int32 // its place in the solver; 0 if it is still
	joints int32
	mass   fixed.Num
	lever  fixed.Num // 1/gyration, or zero if it cannot turn
	// colours has a bit for each colour that one of its constraints has taken.
	colours uint32

	center  fixed.Vec2 // the pose that its proxies have
	angle   fixed.Num
	shapes  ecs.List[storedShape]
	proxies []*proxy
	depth   fixed.Num // of its thinnest solid shape
	round   uint64
}

// A proxy is what is known of one shape.
type proxy struct {
	slot                  *slot  // nil while it is unused
	key                   uint64 // orders shapes by entity index, and then by number
	tight                 box
	friction, restitution fixed.Num // friction is the square root of the shape's
	sensor, moved         bool
	hull                  hull // in the world

	loose box
	leaf  int32
	local hull // about the body's centre
	shape Shape
}

func shapeKey(e ecs.Entity, number uint16) uint64 { return uint64(e.Index())<<16 | uint64(number) }

// find returns the slot of a body that existed at the last refresh, or nil.
func (x *index) find(e ecs.Entity) *slot {
	if i := int(e.Index()); i < len(x.slots) {
		if s := x.slots[i]; s != nil && s.entity == e && s.round == x.round {
			return s
		}
	}
	return nil
}

// ready brings the index up to date for a query.
func (s *Space) ready() {
	x := &s.index
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.stale || x.epoch != s.world.Epoch() {
		s.refresh()
	}
}

// refresh compares the index with the world, and redoes what differs.
func (s *Space) refresh() {
	x := &s.index
	restored := x.epoch != s.world.Epoch()
	x.round++
	x.present, x.earlier = x.earlier[:0], x.present
	for entities, columns := range s.everyBody.Columns() {
		bodies := columns.Get()
		for i, e := range entities {
			b, slot := &bodies[i], x.slotFor(e)
			rebound := slot.entity != e || slot.shapes != b.shapes || restored && !s.sameShapes(slot, b)
			if rebound {
				s.bind(slot, e, b)
			}
			if rebound || slot.center != b.center || slot.angle != b.angle {
				x.pose(slot, b)
			}
			slot.body, slot.round, slot.joints = b, x.round, 0
			x.present = append(x.present, slot)
		}
	}
	for _, slot := range x.earlier {
		if slot.round != x.round {
			x.release(slot)
		}
	}
	x.mendTree()
	x.epoch, x.stale = s.world.Epoch(), s.world.Alive(x.newest) && !s.Bodies.Has(x.newest)
}

func (x *index) slotFor(e ecs.Entity) *slot {
	for int(e.Index()) >= len(x.slots) {
		x.slots = append(x.slots, nil)
	}
	if x.slots[e.Index()] == nil {
		x.slots[e.Index()] = new(slot)
	}
	return x.slots[e.Index()]
}

// sameShapes is needed after a restore, when a handle may name other shapes.
func (s *Space) sameShapes(slot *slot, b *Body) bool {
	if slot.motion != b.motion || len(slot.proxies) != s.shapeReader.count(b) {
		return false
	}
	for i, p := range slot.proxies {
		if p.shape != s.shapeReader.at(b, i) {
			return false
		}
	}
	return true
}

func (s *Space) bind(slot *slot, e ecs.Entity, b *Body) {
	x := &s.index
	x.release(slot)
	slot.entity, slot.shapes, slot.motion, slot.mass, slot.depth = e, b.shapes, b.motion, b.mass, fixed.Int(maxExtent)
	for i, shape := range s.shapeReader.all(b) {
		p := x.newProxy()
		p.slot, p.key, p.shape, p.local, p.sensor = slot, shapeKey(e, uint16(i)), shape, newHull(&shape, b.offset), shape.Sensor
		p.friction, p.restitution = shape.Friction.SaturatingSqrt(), shape.Restitution
		p.loose = box{low: fixed.Vec2{X: one, Y: one}} // holds nothing
		if slot.proxies = append(slot.proxies, p); !p.sensor {
			slot.depth = slot.depth.Min(p.local.depth())
		}
	}
	if slot.motion == Static {
		x.statics += len(slot.proxies)
	}
}

func (x *index) newProxy() (p *proxy) {
	if last := len(x.unused) - 1; last >= 0 {
		p, x.unused = x.unused[last], x.unused[:last]
		return p
	}
	p = new(proxy)
	x.proxies = append(x.proxies, p)
	return p
}

func (x *index) release(slot *slot) {
	for _, p := range slot.proxies {
		p.slot, x.unused = nil, append(x.unused, p)
		x.displace(p)
	}
	if slot.motion == Static {
		x.statics -= len(slot.proxies)
	}
	slot.entity, slot.body, slot.proxies = ecs.Entity{}, nil, slot.proxies[:0]
}

func (x *index) pose(slot *slot, b *Body) {
	slot.center, slot.angle = b.center, b.angle
	turn := fixed.NewRot(b.angle)
	for _, p := range slot.proxies {
		p.hull.pose(&p.local, slot.center, turn)
		if p.tight = p.hull.bounds().grown(half(foresee)); !p.loose.contains(&p.tight) {
			p.loose = p.tight.grown(looseMargin)
			x.displace(p)
		}
	}
}

func (x *index) displace(p *proxy) {
	if x.misplaced = append(x.misplaced, p); !p.moved {
		p.moved, x.moved = true, append(x.moved, p)
	}
}

// mendTree edits the tree, until so much has changed that a new one is better.
func (x *index) mendTree() {
	misplaced := x.misplaced
	x.misplaced = x.misplaced[:0]
	if x.edits += len(misplaced); 2*x.edits > len(x.proxies) || len(x.tree.nodes) == 0 {
		x.edits = 0
		x.tree.rebuild(x.proxies)
		return
	}
	for _, p := range misplaced {
		if p.leaf != 0 {
			x.tree.remove(p)
		}
		if p.slot != nil {
			x.tree.insert(p)
		}
	}
}
