package bvh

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

// Run visits the task's pairs, until visit returns false. It reports whether it finished.
func (k Task) Run(visit func(a, b int32) bool) bool {
	if k.t == k.u && k.a == k.b {
		return k.within(k.a, visit)
	}
	return k.between(k.a, k.b, visit)
}

func (k *Task) within(at int32, visit func(a, b int32) bool) bool {
	n := &k.t.nodes[at]
	return n.isLeaf() || k.within(n.children[0], visit) && k.within(n.children[1], visit) && k.between(n.children[0], n.children[1], visit)
}

// between opens the larger of two nodes. It writes both of the pairs that follow, and
// keeps those that overlap by counting, since a branch on that is hard to predict.
func (k *Task) between(first, second int32, visit func(a, b int32) bool) bool {
	left, right := k.t.nodes, k.u.nodes
	if !left[first].box.Overlaps(&right[second].box) {
		return true
	}
	const room = 32
	var stack [room][2]int32
	stack[0] = [2]int32{first, second}
	for n := 1; n > 0; {
		n--
		i, j := stack[n%room][0], stack[n%room][1]
		a, b := &left[i], &right[j]
		switch {
		case a.children[0]|b.children[0] == 0:
			if !visit(a.item(), b.item()) {
				return false
			}
		case n+2 > room:
			if !k.between(i, j, visit) {
				return false
			}
		case b.isLeaf() || !a.isLeaf() && a.size > b.size:
			for _, child := range a.children {
				stack[n%room] = [2]int32{child, j}
				n += count(left[child].box.Overlaps(&b.box))
			}
		default:
			for _, child := range b.children {
				stack[n%room] = [2]int32{i, child}
				n += count(right[child].box.Overlaps(&a.box))
			}
		}
	}
	return true
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
