package physics

import (
	"cmp"
	"slices"

	"github.com/isotick/isotick/ecs"
)

// A jointLink is what the index knows of one joint. It is among the links of the slots
// of both its bodies' indexes, even if those bodies are gone.
type jointLink struct {
	entity       ecs.Entity // zero while it is unused
	a, b         ecs.Entity
	slotA, slotB *slot
	collide      bool
	doubted      bool
}

func (l *jointLink) other(s *slot) *slot {
	if l.slotA == s {
		return l.slotB
	}
	return l.slotA
}

func compareLinks(l, m *jointLink) int { return cmp.Compare(l.entity.Index(), m.entity.Index()) }

// seeJoint brings a joint's link up to date.
func (x *index) seeJoint(e ecs.Entity, j *Joint) {
	l := entryFor(&x.links, e)
	if l.entity == e && l.a == j.a && l.b == j.b && l.collide == j.collide {
		return
	}
	x.unlink(l)
	l.entity, l.a, l.b, l.slotA, l.slotB, l.collide = e, j.a, j.b, x.slotFor(j.a), x.slotFor(j.b), j.collide
	x.joints++
	x.doubtJoint(l)
	for _, slot := range [...]*slot{l.slotA, l.slotB} {
		if at, found := slices.BinarySearchFunc(slot.links, l, compareLinks); !found {
			x.setLinks(slot, slices.Insert(slot.links, at, l))
		}
	}
}

// unlink forgets a link's joint, if it has one.
func (x *index) unlink(l *jointLink) {
	if l.entity.IsZero() {
		return
	}
	for _, slot := range [...]*slot{l.slotA, l.slotB} {
		if at, found := slices.BinarySearchFunc(slot.links, l, compareLinks); found {
			x.setLinks(slot, slices.Delete(slot.links, at, at+1))
		}
	}
	l.entity = ecs.Entity{}
	x.joints--
}

func (x *index) setLinks(slot *slot, links []*jointLink) {
	slot.links, x.rejoin, x.relist = links, true, true
	x.doubtCount(slot)
	for _, p := range slot.proxies {
		p.joined = len(links) > 0
		x.pairAgain(p)
	}
}

func (x *index) doubtJoint(l *jointLink) {
	if !l.doubted {
		l.doubted, x.doubts.joints = true, append(x.doubts.joints, l)
	}
}

// keptApart reports whether a joint keeps two bodies from colliding.
func keptApart(a, b *slot) bool {
	if len(b.links) < len(a.links) {
		a, b = b, a
	}
	for _, l := range a.links {
		if !l.collide && l.other(a) == b {
			return true
		}
	}
	return false
}
