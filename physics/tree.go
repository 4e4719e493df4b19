package physics

import "github.com/isotick/isotick/fixed"

// A tree is a hierarchy of bounding boxes over proxies. Its shape depends on its
// history, so nothing may depend on the order in which it finds things.
type tree struct {
	nodes  []node // 0 stands for none
	spare  []int32
	root   int32
	leaves []node // scratch for rebuild
}

type node struct {
	box      box
	parent   int32
	children [2]int32 // zero in a leaf
	proxy    *proxy
}

func (t *tree) allocate(n node) int32 {
	at := int32(len(t.nodes))
	if last := len(t.spare) - 1; last >= 0 {
		at, t.spare = t.spare[last], t.spare[:last]
		t.nodes[at] = n
	} else {
		t.nodes = append(t.nodes, n)
	}
	if n.proxy != nil {
		n.proxy.leaf = at
	}
	return at
}

func (t *tree) join(a, b int32) int32 {
	at := t.allocate(node{box: t.nodes[a].box.union(t.nodes[b].box), children: [2]int32{a, b}})
	t.nodes[a].parent, t.nodes[b].parent = at, at
	return at
}

// rebuild makes a good tree of the proxies that are in use.
func (t *tree) rebuild(proxies []*proxy) {
	t.nodes, t.spare, t.leaves, t.root = append(t.nodes[:0], node{}), t.spare[:0], t.leaves[:0], 0
	for _, p := range proxies {
		if p.leaf = 0; p.slot != nil {
			t.leaves = append(t.leaves, node{box: p.loose, proxy: p})
		}
	}
	if len(t.leaves) > 0 {
		t.root = t.divide(t.leaves)
	}
}

// divide cuts the leaves' centres in the middle of their longer side.
func (t *tree) divide(leaves []node) int32 {
	if len(leaves) == 1 {
		return t.allocate(leaves[0])
	}
	center := func(i int) fixed.Vec2 { return leaves[i].box.low.WrappingAdd(leaves[i].box.high) }
	span := box{center(0), center(0)}
	for i := range leaves {
		span = span.union(box{center(i), center(i)})
	}
	size, middle, cut := span.size(), span.low.WrappingAdd(span.high), 0
	tall := size.X.Less(size.Y)
	for i := range leaves {
		if c := center(i); !tall && c.X.WrappingMulInt(2).Less(middle.X) || tall && c.Y.WrappingMulInt(2).Less(middle.Y) {
			leaves[cut], leaves[i] = leaves[i], leaves[cut]
			cut++
		}
	}
	if cut == 0 {
		cut = len(leaves) / 2
	}
	return t.join(t.divide(leaves[:cut]), t.divide(leaves[cut:]))
}

// insert puts a proxy beside the leaf that it is cheapest to reach.
func (t *tree) insert(p *proxy) {
	leaf, at := t.allocate(node{box: p.loose, proxy: p}), t.root
	if at == 0 {
		t.root = leaf
		return
	}
	cost := func(i int32) fixed.Num {
		return t.nodes[i].box.union(p.loose).girth().WrappingMulInt(2).WrappingSub(t.nodes[i].box.girth())
	}
	for t.nodes[at].proxy == nil {
		children := t.nodes[at].children
		if at = children[0]; cost(children[1]).Less(cost(at)) {
			at = children[1]
		}
	}
	parent := t.nodes[at].parent
	t.replace(parent, at, t.join(at, leaf))
}

func (t *tree) remove(p *proxy) {
	leaf, parent := p.leaf, t.nodes[p.leaf].parent
	p.leaf, t.spare = 0, append(t.spare, leaf)
	if parent == 0 {
		t.root = 0
		return
	}
	children := t.nodes[parent].children
	t.spare = append(t.spare, parent)
	t.replace(t.nodes[parent].parent, parent, children[0]+children[1]-leaf)
}

// replace swaps one child of a parent for another, and refits the boxes above.
func (t *tree) replace(parent, old, child int32) {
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
		n.box = t.nodes[n.children[0]].box.union(t.nodes[n.children[1]].box)
	}
}

// search visits the proxies whose loose boxes overlap a box, which visit may
// shrink. If admit is not nil, it must accept their boxes too.
func (t *tree) search(within *box, admit func(*box) bool, visit func(*proxy)) {
	if t.root == 0 {
		return
	}
	var room [64]int32
	for stack := append(room[:0], t.root); len(stack) > 0; {
		n := &t.nodes[stack[len(stack)-1]]
		switch stack = stack[:len(stack)-1]; {
		case !n.box.overlaps(within) || admit != nil && !admit(&n.box):
		case n.proxy != nil:
			visit(n.proxy)
		default:
			stack = append(stack, n.children[0], n.children[1])
		}
	}
}
