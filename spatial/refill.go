package spatial

import (
	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// A refill replaces all of a grid's entries, some columns at a time, with distinct
// entities. From one tick to the next most keep their row and their cell, so it
// overwrites the nodes in order and fixes only the chains of the others.
type refill struct {
	*Grid
	done  int // how many nodes it has overwritten
	steps int // how far it may still walk along chains; below 0, it has given them up
}

func (g *Grid) beginRefill() refill { return refill{Grid: g, steps: len(g.nodes)} }

func (r *refill) add(entities []ecs.Entity, positions []fixed.Vec2) {
	for i := 0; i < len(entities); i++ {
		n := nudge(r.nodes[r.done:], entities[i:], positions[i:], r.shift)
		i, r.done = i+n, r.done+n
		if i < len(entities) {
			r.put(entities[i], positions[i])
		}
	}
}

// nudge moves nodes for as long as each keeps its entity and its cell, and returns how many.
func nudge(nodes []node, entities []ecs.Entity, positions []fixed.Vec2, shift uint8) int {
	count, size := min(len(nodes), len(entities)), uint64(1)<<shift
	nodes, entities, positions = nodes[:count], entities[:count], positions[:count]
	for i := range nodes {
		n, p := &nodes[i], positions[i]
		if n.Entity != entities[i] || uint64((n.Position.X.Raw()^p.X.Raw())|(n.Position.Y.Raw()^p.Y.Raw())) >= size {
			return i
		}
		n.Position = p
	}
	return count
}

func (r *refill) put(e ecs.Entity, position fixed.Vec2) {
	place := uint32(r.done)
	if r.done == len(r.nodes) {
		r.nodes = append(r.nodes, node{})
	} else {
		r.unlink(place)
	}
	r.reserve(e)
	cell := r.cellAt(position)
	r.nodes[place] = node{Entry{e, position}, cell, r.heads[cell]}
	r.places[e.Index()], r.heads[cell] = place, link(place+1)
	r.done++
}

// unlink takes a node out of its chain. Once that has cost as much as making all
// chains again would, it only drops the chain.
func (r *refill) unlink(place uint32) {
	n := &r.nodes[place]
	l := &r.heads[n.cell]
	for ; r.steps >= 0 && *l != link(place+1); r.steps-- {
		l = &r.nodes[*l-1].next
	}
	if r.steps >= 0 {
		*l = n.next
	} else {
		r.heads[n.cell] = 0
	}
}

func (r *refill) end() {
	for place := r.done; place < len(r.nodes); place++ {
		r.unlink(uint32(place))
	}
	r.nodes = r.nodes[:r.done]
	if r.steps >= 0 {
		return
	}
	r.clearHeads()
	for i := range r.nodes {
		n := &r.nodes[i]
		n.next, r.heads[n.cell] = r.heads[n.cell], link(i+1)
	}
}
