package graph

import (
	"fmt"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
	"github.com/isotick/isotick/rng"
)

// ConnectRandom connects each pair of nodes with probability p, which is the network of
// Erdős, Rényi and Gilbert. It takes time for the nodes and the edges, not for the pairs.
//
// Like the other generators, it needs distinct nodes that have no edges yet. It changes
// nothing if it returns an error.
func (g *Graph) ConnectRandom(r *rng.Rand, nodes []ecs.Entity, p fixed.Num) error {
	if err := g.check(nodes, p); err != nil {
		return err
	}
	for i, node := range nodes {
		// Floyd's method picks some of the earlier nodes, with one draw for each.
		for j := i - int(r.Binomial(int64(i), p)); j < i; j++ {
			if !g.Connect(node, nodes[r.IntN(j+1)]) {
				g.Connect(node, nodes[j])
			}
		}
	}
	return nil
}

// ConnectSmallWorld makes the network of Watts and Strogatz. The nodes form a ring in which
// each has the nearest k as neighbours, and then one end of each edge moves to a random
// node with probability p. The degree k must be even, and less than the number of nodes.
func (g *Graph) ConnectSmallWorld(r *rng.Rand, nodes []ecs.Entity, k int, p fixed.Num) error {
	n := len(nodes)
	if k < 0 || k%2 != 0 || k >= n {
		return fmt.Errorf("graph: a small world of %d nodes cannot have the degree %d; it must be even, and from 0 to below the number of nodes", n, k)
	}
	if err := g.check(nodes, p); err != nil {
		return err
	}
	for distance := 1; distance <= k/2; distance++ {
		for i, node := range nodes {
			g.Connect(node, nodes[(i+distance)%n])
		}
	}
	for distance := 1; distance <= k/2; distance++ {
		for i, node := range nodes {
			if r.Chance(p) && g.Degree(node) < n-1 {
				for moved := false; !moved; {
					moved = g.Connect(node, nodes[r.IntN(n)])
				}
				g.Disconnect(node, nodes[(i+distance)%n])
			}
		}
	}
	return nil
}

// ConnectPreferential makes the scale-free network of Barabási and Albert. The first m + 1
// nodes are all connected. Each later one connects to m earlier ones, which it picks in
// proportion to their degree. M must be at least 1, and less than the number of nodes.
func (g *Graph) ConnectPreferential(r *rng.Rand, nodes []ecs.Entity, m int) error {
	if m < 1 || m >= len(nodes) {
		return fmt.Errorf("graph: each of %d nodes cannot attach to %d others; that must be from 1 to below the number of nodes", len(nodes), m)
	}
	if err := g.check(nodes, fixed.Num{}); err != nil {
		return err
	}
	var ends []ecs.Entity // of all edges, so that a node is there as often as its degree
	for i, node := range nodes {
		for earlier := len(ends); g.Degree(node) < min(i, m); {
			other := nodes[g.Degree(node)]
			if i > m {
				other = ends[r.IntN(earlier)]
			}
			if g.Connect(node, other) {
				ends = append(ends, node, other)
			}
		}
	}
	return nil
}

func (g *Graph) check(nodes []ecs.Entity, p fixed.Num) error {
	if p.Sign() < 0 || fixed.Int(1).Less(p) {
		return fmt.Errorf("graph: the probability is %s, but must be from 0 to 1", p)
	}
	seen := make(map[ecs.Entity]bool, len(nodes))
	for _, e := range nodes {
		switch {
		case !g.world.Alive(e):
			return fmt.Errorf("graph: node %s: %w", e, ecs.ErrGone)
		case seen[e]:
			return fmt.Errorf("graph: node %s is listed twice", e)
		case g.Degree(e) > 0:
			return fmt.Errorf("graph: node %s already has edges in %q; generate a network before adding others", e, g.links.Name())
		}
		seen[e] = true
	}
	return nil
}
