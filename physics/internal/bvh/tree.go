// Package bvh is a hierarchy of bounding boxes. A tree's shape depends on its history,
// so nothing may depend on the order in which it finds things.
//
//isotick:deterministic
package bvh

// A Box is an axis-aligned box. Its coordinates are within ±2³⁰.
type Box struct{ Left, Bottom, Right, Top int32 }

// Nowhere returns a box that overlaps none that is well within the range.
func Nowhere() Box { return Box{Left: 1<<30 - 1, Right: 1 - 1<<30} }

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Bottom, c.Bottom), max(b.Right, c.Right), max(b.Top, c.Top)}
}

// Grown returns the box with a margin.
func (b Box) Grown(by int32) Box { return Box{b.Left - by, b.Bottom - by, b.Right + by, b.Top + by} }

// Swept returns a box of all that this one covers as it is shifted.
func (b Box) Swept(x, y int32) Box {
	return Box{b.Left + x&(x>>31), b.Bottom + y&(y>>31), b.Right + x&^(x>>31), b.Top + y&^(y>>31)}
}

// Overlaps reports whether the boxes share a point.
func (b *Box) Overlaps(c *Box) bool { return b.Overlap(c) >= 0 }

// Overlap is negative unless they do. Gathering the signs of four differences saves
// three branches.
func (b *Box) Overlap(c *Box) int32 {
	return (c.Right - b.Left) | (c.Top - b.Bottom) | (b.Right - c.Left) | (b.Top - c.Bottom)
}

// Contains reports whether all of c is in b.
func (b *Box) Contains(c *Box) bool {
	return (c.Left-b.Left)|(c.Bottom-b.Bottom)|(b.Right-c.Right)|(b.Top-c.Top) >= 0
}

// Girth returns the width plus the height.
func (b Box) Girth() int64 { return int64(b.Right-b.Left) + int64(b.Top-b.Bottom) }

// A Tree holds boxes by small numbers, its items. Changes wait for [Tree.Mend], which
// must come before a search.
type Tree struct {
	nodes   []node // 0 stands for none
	spare   []int32
	root    int32
	entries []entry // by item
	pending []int32
	size    int
	edits   int // since it was built
	// reordered says that items have come or gone since then, or nodes have. If not, each
	// node comes after its children.
	reordered bool
	keys      []uint64 // scratch for building
	sorted    []uint64
}

type node struct {
	box      Box
	children [2]int32 // a leaf has none, and then its item
	parent   int32
	size     uint32 // half the girth plus one, or zero for a leaf
}

type entry struct {
	box              Box
	leaf             int32
	present, pending bool
}

func (n *node) isLeaf() bool { return n.children[0] == 0 }
func (n *node) item() int32  { return n.children[1] }

func (n *node) fit(box Box) { n.box, n.size = box, uint32(box.Girth()/2+1)*uint32(count(!n.isLeaf())) }

// Len returns how many items there are.
func (t *Tree) Len() int { return t.size }

// Set adds an item, or changes its box.
func (t *Tree) Set(item int32, box Box) {
	e := t.change(item)
	if e.box = box; !e.present {
		e.present, t.reordered = true, true
		t.size++
	}
}

// Delete removes an item that is there.
func (t *Tree) Delete(item int32) {
	t.change(item).present, t.reordered = false, true
	t.size--
}

func (t *Tree) change(item int32) *entry {
	for int(item) >= len(t.entries) {
		t.entries = append(t.entries, entry{})
	}
	e := &t.entries[item]
	if !e.pending {
		e.pending, t.pending = true, append(t.pending, item)
	}
	return e
}

// Mend edits the tree, unless so much has changed that a new one is better.
func (t *Tree) Mend() {
	if len(t.pending) == 0 {
		return
	}
	const editCost = 6 // in leaves of a new tree
	const refits = 4   // of a whole tree, after which a new one is better
	many := editCost*len(t.pending) > t.size
	if t.edits += len(t.pending); many && (t.reordered || t.edits > refits*t.size) || !many && t.edits > t.size {
		t.rebuild()
		return
	}
	if many {
		t.refit()
		return
	}
	t.reordered = true
	for _, item := range t.pending {
		e := &t.entries[item]
		if e.pending = false; e.leaf != 0 {
			t.remove(e.leaf)
		}
		if e.leaf = 0; e.present {
			t.insert(t.newLeaf(item))
		}
	}
	t.pending = t.pending[:0]
}

// refit changes the boxes, and keeps the shape of the tree.
func (t *Tree) refit() {
	for _, item := range t.pending {
		e := &t.entries[item]
		e.pending = false
		t.nodes[e.leaf].fit(e.box)
	}
	t.pending = t.pending[:0]
	for i := range t.nodes {
		if n := &t.nodes[i]; !n.isLeaf() {
			n.fit(t.nodes[n.children[0]].box.Union(t.nodes[n.children[1]].box))
		}
	}
}

func (t *Tree) allocate(box Box, first, second int32) int32 {
	at := int32(len(t.nodes))
	if last := len(t.spare) - 1; last >= 0 {
		at, t.spare = t.spare[last], t.spare[:last]
	} else {
		t.nodes = append(t.nodes, node{})
	}
	n := &t.nodes[at]
	n.children, n.parent = [2]int32{first, second}, 0
	n.fit(box)
	return at
}

func (t *Tree) newLeaf(item int32) int32 {
	e := &t.entries[item]
	e.leaf = t.allocate(e.box, 0, item)
	return e.leaf
}

func (t *Tree) join(a, b int32) int32 {
	at := t.allocate(t.nodes[a].box.Union(t.nodes[b].box), a, b)
	t.nodes[a].parent, t.nodes[b].parent = at, at
	return at
}

// insert puts a leaf beside the one that it is cheapest to reach.
func (t *Tree) insert(leaf int32) {
	at, box := t.root, t.nodes[leaf].box
	if at == 0 {
		t.root = leaf
		return
	}
	cost := func(i int32) int64 { return 2*t.nodes[i].box.Union(box).Girth() - t.nodes[i].box.Girth() }
	for !t.nodes[at].isLeaf() {
		children := t.nodes[at].children
		if at = children[0]; cost(children[1]) < cost(at) {
			at = children[1]
		}
	}
	parent := t.nodes[at].parent
	t.replace(parent, at, t.join(at, leaf))
}

func (t *Tree) remove(leaf int32) {
	parent := t.nodes[leaf].parent
	if t.spare = append(t.spare, leaf); parent == 0 {
		t.root = 0
		return
	}
	children := t.nodes[parent].children
	t.spare = append(t.spare, parent)
	t.replace(t.nodes[parent].parent, parent, children[0]+children[1]-leaf)
}

// replace swaps one child of a parent for another, and refits the boxes above.
func (t *Tree) replace(parent, old, child int32) {
	if t.nodes[child].parent = parent; parent == 0 {
		t.root = child
		return
	}
	if children := &t.nodes[parent].children; children[0] == old {
		children[0] = child
	} else {
		children[1] = child
	}
	for at := parent; at != 0; at = t.nodes[at].parent {
		n := &t.nodes[at]
		box := t.nodes[n.children[0]].box.Union(t.nodes[n.children[1]].box)
		if box == n.box {
			return
		}
		n.fit(box)
	}
}
