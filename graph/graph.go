// Package graph links entities into a network whose edges have no direction, such as
// friendships or trade partners. Edges come and go, and are world state. It also makes
// the usual random networks. For edges with a direction, use an [ecs.Relation].
//
//isotick:deterministic
package graph

import (
	"iter"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// A Key names a network, as an [ecs.ComponentKey] names a component.
type Key string

// A Graph is a network. Any entity can be a node, and destroying it removes its edges.
// Two nodes have one edge at most, and no node has an edge to itself.
type Graph struct {
	Reader
	world *ecs.World
	links *ecs.Relation // which has each edge in both directions
}

// A Reader reads a network.
type Reader struct{ links ecs.RelationReader }

// Register adds a network to a world. It panics if the name is taken, or on engine revision 1.
func (k Key) Register(w *ecs.World) *Graph {
	links := ecs.RegisterRelation(w, string(k), ecs.RelationOptions{})
	return &Graph{Reader{links.RelationReader}, w, links}
}

// In returns a reader of the network, for a view or an autopilot.
func (k Key) In(r ecs.Reader) Reader { return Reader{ecs.ReadRelation(r, string(k))} }

// Connect adds an edge, which is a structural change. It returns false if the edge
// exists, if both ends are the same, or if either is stale.
func (g *Graph) Connect(a, b ecs.Entity) bool {
	return a != b && !g.Connected(a, b) && g.links.Link(a, b) == nil && g.links.Link(b, a) == nil
}

// Disconnect removes an edge. It returns false if there is none.
func (g *Graph) Disconnect(a, b ecs.Entity) bool { return g.links.Unlink(a, b) && g.links.Unlink(b, a) }

// Connected reports whether two nodes have an edge.
func (r Reader) Connected(a, b ecs.Entity) bool {
	if r.Degree(b) < r.Degree(a) {
		a, b = b, a
	}
	return r.links.Linked(a, b)
}

// Degree returns how many edges a node has.
func (r Reader) Degree(e ecs.Entity) int { return r.links.TargetCount(e) }

// Neighbours yields a node's neighbours in the order they were connected. The loop may
// change the network: it visits those that were connected when it began and still are.
func (r Reader) Neighbours(e ecs.Entity) iter.Seq[ecs.Entity] { return r.links.Targets(e) }

// RandomNeighbour returns one of a node's neighbours, each equally likely, or false if it has none.
func (r Reader) RandomNeighbour(random *rng.Rand, e ecs.Entity) (ecs.Entity, bool) {
	if degree := r.Degree(e); degree > 0 {
		return r.links.TargetAt(e, random.IntN(degree)), true
	}
	return ecs.Entity{}, false
}
