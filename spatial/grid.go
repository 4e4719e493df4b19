package spatial

import (
	"fmt"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

// An Entry is an entity at a position.
type Entry struct {
	Entity   ecs.Entity
	Position fixed.Vec2
}

// A Grid sorts points into square cells. Several goroutines may query it at
// once while nothing changes it.
type Grid struct {
	layout
	nodes []node
	heads []link // by cell
	// places has each entity's node, by entity index. It is never cleared, so
	// a place counts only if the node there has that index.
	places []uint32
}

// A node is an entry in the chain of its cell.
type node struct {
	Entry
	cell uint32
	next link
}

// A link is a node's place plus one, or 0 at the end of a chain.
type link uint32

// NewGrid returns an empty grid that is fastest for points within bounds.
// Points outside share the cells at the edge, and are still found. The cell
// size is rounded up to a power of two; about twice the usual query radius
// works well. NewGrid panics if the size is not positive, the bounds are
// crossed, or they need over 1<<24 cells.
func NewGrid(bounds Box, cellSize fixed.Num) *Grid {
	l, err := newLayout(bounds, cellSize)
	if err != nil {
		panic(fmt.Errorf("spatial: %w", err))
	}
	return &Grid{layout: l, heads: make([]link, l.columns*l.rows)}
}

// Len returns how many entities the grid holds.
func (g *Grid) Len() int { return len(g.nodes) }

// Position returns where the grid has e, or false if it lacks e.
func (g *Grid) Position(e ecs.Entity) (fixed.Vec2, bool) {
	if place, ok := g.find(e); ok {
		return g.nodes[place].Position, true
	}
	return fixed.Vec2{}, false
}

// Insert puts e at a position. It replaces any entry with e's index: e's own,
// or that of a destroyed entity whose index e took.
func (g *Grid) Insert(e ecs.Entity, position fixed.Vec2) {
	index := e.Index()
	g.reserve(e)
	place, count := g.places[index], uint32(len(g.nodes))
	if place < count && g.nodes[place].Entity.Index() == index {
		g.nodes[place].Entity = e
		g.move(place, position)
		return
	}
	g.places[index] = count
	cell := g.cellAt(position)
	g.nodes = append(g.nodes, node{Entry{e, position}, cell, g.heads[cell]})
	g.heads[cell] = link(count + 1)
}

// reserve gives e's index a place.
func (g *Grid) reserve(e ecs.Entity) {
	if index := e.Index(); uint(index) >= uint(len(g.places)) {
		g.places = slices.Grow(g.places, int(index)+1-len(g.places))[:index+1]
	}
}

// InsertMany is Insert for a query's columns, and faster; see [fixed.Vecs]. It
// panics if there are fewer positions than entities.
func (g *Grid) InsertMany(entities []ecs.Entity, positions []fixed.Vec2) {
	g.nodes = slices.Grow(g.nodes, len(entities))
	for i := 0; i < len(entities); i++ {
		if i += g.insertNew(entities[i:], positions[i:]); i < len(entities) {
			g.Insert(entities[i], positions[i])
		}
	}
}

// insertNew inserts entities for as long as each has a place and no entry, and
// returns how many. The nodes must have room, so that its loop makes no calls.
func (g *Grid) insertNew(entities []ecs.Entity, positions []fixed.Vec2) int {
	start := len(g.nodes)
	nodes, count := g.nodes[:start+len(entities)], uint32(start)
	for i, e := range entities {
		index := e.Index()
		if uint(index) >= uint(len(g.places)) {
			break
		}
		if place := g.places[index]; place < count && nodes[place].Entity.Index() == index {
			break
		}
		n, cell := &nodes[count], g.cellAt(positions[i])
		g.places[index] = count
		count++
		n.Entity, n.Position, n.cell, n.next = e, positions[i], cell, g.heads[cell]
		g.heads[cell] = link(count)
	}
	g.nodes = nodes[:count]
	return int(count) - start
}

// Move changes e's position. It returns false if the grid lacks e.
func (g *Grid) Move(e ecs.Entity, position fixed.Vec2) bool {
	place, ok := g.find(e)
	if ok {
		g.move(place, position)
	}
	return ok
}

// Remove takes e out. It returns false if the grid lacks e.
func (g *Grid) Remove(e ecs.Entity) bool {
	place, ok := g.find(e)
	if !ok {
		return false
	}
	*g.linkTo(place) = g.nodes[place].next
	last := uint32(len(g.nodes) - 1)
	if place != last {
		*g.linkTo(last) = link(place + 1)
		g.nodes[place] = g.nodes[last]
		g.places[g.nodes[place].Entity.Index()] = place
	}
	g.nodes = g.nodes[:last]
	return true
}

// wipeRatio is how many cells can be zeroed in bulk in the time of one apart.
const wipeRatio = 16

// Clear empties the grid and keeps its memory. It takes time in proportion to
// the entries, however many cells there are.
func (g *Grid) Clear() {
	g.clearHeads()
	g.nodes = g.nodes[:0]
}

func (g *Grid) clearHeads() {
	if len(g.heads)/wipeRatio <= len(g.nodes) {
		clear(g.heads)
	} else {
		for i := range g.nodes {
			g.heads[g.nodes[i].cell] = 0
		}
	}
}

func (g *Grid) find(e ecs.Entity) (place uint32, ok bool) {
	if uint(e.Index()) >= uint(len(g.places)) {
		return 0, false
	}
	place = g.places[e.Index()]
	return place, place < uint32(len(g.nodes)) && g.nodes[place].Entity == e
}

func (g *Grid) move(place uint32, position fixed.Vec2) {
	n := &g.nodes[place]
	n.Position = position
	if cell := g.cellAt(position); cell != n.cell {
		*g.linkTo(place) = n.next
		n.cell, n.next, g.heads[cell] = cell, g.heads[cell], link(place+1)
	}
}

// linkTo returns the link that leads to a node.
func (g *Grid) linkTo(place uint32) *link {
	l := &g.heads[g.nodes[place].cell]
	for *l != link(place+1) {
		l = &g.nodes[*l-1].next
	}
	return l
}
