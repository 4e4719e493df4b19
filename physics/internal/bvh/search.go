package bvh

import "slices"

// Search visits the items whose boxes overlap one, which visit may shrink. If admit is
// not nil, it must accept their boxes too, and any that hold them.
func (t *Tree) Search(within *Box, admit func(Box) bool, visit func(item int32)) {
	if t.root == 0 {
		return
	}
	var room [64]int32
	for stack := append(room[:0], t.root); len(stack) > 0; {
		n := &t.nodes[stack[len(stack)-1]]
		switch stack = stack[:len(stack)-1]; {
		case !n.box.Overlaps(within) || admit != nil && !admit(n.box):
		case n.isLeaf():
			visit(n.item())
		default:
			stack = append(stack, n.children[0], n.children[1])
		}
	}
}

// A Task is a part of a search for overlapping pairs: those with an item below each
// of two nodes, or with both below one.
type Task struct {
	t, u *Tree
	a, b int32
}

// Tasks appends about n tasks that together find each overlapping pair of an item of t
// and one of u once. The two may be one tree.
func Tasks(tasks []Task, t, u *Tree, n int) []Task {
	if t.root == 0 || u.root == 0 {
		return tasks
	}
	return Task{t, u, t.root, u.root}.split(tasks, n)
}

func (k Task) split(tasks []Task, n int) []Task {
	a := &k.t.nodes[k.a]
	switch {
	case n <= 1 || a.isLeaf():
		return append(tasks, k)
	case k.t == k.u && k.a == k.b:
		tasks = append(tasks, Task{k.t, k.u, a.children[0], a.children[1]})
		tasks = Task{k.t, k.u, a.children[0], a.children[0]}.split(tasks, n/2)
		return Task{k.t, k.u, a.children[1], a.children[1]}.split(tasks, n/2)
	}
	tasks = Task{k.t, k.u, a.children[0], k.b}.split(tasks, n/2)
	return Task{k.t, k.u, a.children[1], k.b}.split(tasks, n/2)
}

// Pairs is room in which to run tasks.
//
// Whether two boxes overlap is hard to predict, and so is which of two nodes is larger.
// So it takes many pairs of nodes in a loop that has no branches: each step writes both
// pairs that follow from one, and keeps those that overlap by counting them.
type Pairs struct {
	open, opening [][2]int32 // of nodes
	items         [batch][2]int32
	lone          [1]node // a leaf that stands for a box
	inner         []int32
}

const batch = 256

// Run visits the tasks' pairs of items, some at a time, until visit returns false.
// Visit may overwrite them.
func (p *Pairs) Run(tasks []Task, visit func(items [][2]int32) bool) {
	for _, k := range tasks {
		p.begin(k)
		for len(p.open) > 0 {
			if items := p.advance(k.t.nodes, k.u.nodes); len(items) > 0 && !visit(items) {
				return
			}
		}
	}
}

// Within appends the items whose boxes overlap one. It is faster than [Tree.Search] if
// there are many.
func (p *Pairs) Within(items []int32, t *Tree, box Box) []int32 {
	if t.root == 0 || !t.nodes[t.root].box.Overlaps(&box) {
		return items
	}
	p.lone[0].box = box
	for p.open = append(p.open[:0], [2]int32{t.root, 0}); len(p.open) > 0; {
		for _, pair := range p.advance(t.nodes, p.lone[:]) {
			items = append(items, pair[0])
		}
	}
	return items
}

// begin opens a task's pair of nodes, or else the two children of each node below its one.
func (p *Pairs) begin(k Task) {
	p.open = p.open[:0]
	left, right := k.t.nodes, k.u.nodes
	if k.t != k.u || k.a != k.b {
		p.open = append(p.open, [2]int32{k.a, k.b})[:count(left[k.a].box.Overlaps(&right[k.b].box))]
		return
	}
	for p.inner = append(p.inner[:0], k.a)[:count(!left[k.a].isLeaf())]; len(p.inner) > 0; {
		last := len(p.inner) - 1
		children := left[p.inner[last]].children
		a, b := &left[children[0]], &left[children[1]]
		p.open = append(p.open, children)[:len(p.open)+count(a.box.Overlaps(&b.box))]
		p.inner = append(p.inner[:last], children[0])[:last+count(!a.isLeaf())]
		p.inner = append(p.inner, children[1])[:len(p.inner)+count(!b.isLeaf())]
	}
}

// advance takes a batch of the open pairs, and returns the pairs of items among them.
func (p *Pairs) advance(left, right []node) (items [][2]int32) {
	rest := max(len(p.open)-batch, 0)
	p.opening = append(p.opening[:0], p.open[rest:]...)
	open := slices.Grow(p.open[:rest], 2*batch)[:rest+2*batch]
	opened, found := descend(left, right, p.opening, (*[2 * batch][2]int32)(open[rest:]), &p.items)
	p.open = open[:rest+opened]
	return p.items[:found]
}

// plainDescend takes up to a batch of pairs. It writes the items of those that are two
// leaves. In each of the others it opens the larger node, and writes the pairs that overlap.
func plainDescend(left, right []node, pairs [][2]int32, next *[2 * batch][2]int32, items *[batch][2]int32) (opened, found int) {
	trees := [2][]node{left, right}
	for _, pair := range pairs {
		nodes := [2]*node{&left[pair[0]], &right[pair[1]]}
		side := count(nodes[0].size < nodes[1].size) & 1
		if nodes[side].isLeaf() {
			items[found] = [2]int32{nodes[0].item(), nodes[1].item()}
			found++
			continue
		}
		for _, child := range nodes[side].children {
			pair[side] = child
			next[opened] = pair
			opened += count(trees[side][child].box.Overlaps(&nodes[side^1].box))
		}
	}
	return opened, found
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
