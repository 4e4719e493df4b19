package ecs

import "math/bits"

const (
	fanShift = 5
	fanOut   = 1 << fanShift
)

// A node is a page of saved bytes, a branch over other nodes, or both. It never
// changes while more than one holder refers to it.
type node struct {
	// holders is read and written only by the world that made the node. A holder
	// that is dropped without a release leaves the node to the garbage collector.
	holders int32
	data    []byte
	kids    *[fanOut]*node
}

// A vector is a persistent array of nodes. Copies share all that neither has changed.
type vector struct {
	root   *node // the only element itself, if the length is 1
	length int
}

// depthFor returns how many branches lie above each element of a vector.
func depthFor(length int) int {
	return (bits.Len(uint(max(length, 1)-1)) + fanShift - 1) / fanShift
}

func kidAt(index, depth int) int { return index >> (fanShift * (depth - 1)) & (fanOut - 1) }

func (n *node) kid(i int) *node {
	if n == nil {
		return nil
	}
	return n.kids[i]
}

func (n *node) retain() *node {
	if n != nil {
		n.holders++
	}
	return n
}

// at returns an element, which may be nil.
func (v vector) at(index int) *node {
	n := v.root
	for depth := depthFor(v.length); depth > 0; depth-- {
		n = n.kid(kidAt(index, depth))
	}
	return n
}

// unlike calls f with each index, below both lengths, at which two vectors hold
// different nodes. It never enters a branch that they share.
func (v vector) unlike(other vector, f func(index int)) {
	length := min(v.length, other.length)
	depth := depthFor(length)
	compareNodes(v.first(depth), other.first(depth), depth, 0, length, f)
}

// first returns the leftmost node that has a given depth.
func (v vector) first(depth int) *node {
	n := v.root
	for range depthFor(v.length) - depth {
		n = n.kid(0)
	}
	return n
}

func compareNodes(a, b *node, depth, from, length int, f func(int)) {
	switch {
	case a == b || from >= length:
	case depth == 0:
		f(from)
	default:
		for i := range fanOut {
			if left, right := a.kid(i), b.kid(i); left != right {
				compareNodes(left, right, depth-1, from+i<<(fanShift*(depth-1)), length, f)
			}
		}
	}
}

// A nodePool recycles one world's nodes, so that a steady save allocates nothing.
type nodePool struct {
	branches []*node
	pages    [64][]*node // by the class of their capacity
}

// pageClass rounds a size up, by little for the sizes that whole blocks have.
func pageClass(size int) (class, capacity int) {
	const step, stepShift, lastStep = 256, 8, 8192
	if size > step && size <= lastStep {
		steps := (size + step - 1) >> stepShift
		return 31 + steps, steps << stepShift
	}
	class = bits.Len(uint(max(size, 32) - 1))
	return class, 1 << class
}

func pop[T any](stack *[]T) (top T, ok bool) {
	n := len(*stack) - 1
	if n < 0 {
		return top, false
	}
	top, (*stack)[n] = (*stack)[n], top
	*stack = (*stack)[:n]
	return top, true
}

// page returns a node with a copy of data.
func (p *nodePool) page(data []byte) *node {
	class, capacity := pageClass(len(data))
	n, ok := pop(&p.pages[class])
	if !ok {
		n = &node{data: make([]byte, 0, capacity)}
	}
	n.holders, n.data = 1, append(n.data[:0], data...)
	return n
}

// branch returns a node whose kids are all nil.
func (p *nodePool) branch() *node {
	n, ok := pop(&p.branches)
	if !ok {
		n = &node{kids: new([fanOut]*node)}
	}
	n.holders, n.data = 1, n.data[:0]
	return n
}

func (p *nodePool) release(n *node) {
	if n != nil {
		if n.holders--; n.holders == 0 {
			p.recycle(n)
		}
	}
}

func (p *nodePool) recycle(n *node) {
	if n.kids == nil {
		class, _ := pageClass(cap(n.data))
		p.pages[class] = append(p.pages[class], n)
		return
	}
	for _, kid := range n.kids {
		p.release(kid)
	}
	clear(n.kids[:])
	p.branches = append(p.branches, n)
}

// replace puts a node, whose holder the place becomes, in place of another.
func (p *nodePool) replace(place **node, n *node) {
	p.release(*place)
	*place = n
}

// overwrite leaves a page with a copy of data in a place.
func (p *nodePool) overwrite(place **node, data []byte) {
	if n := *place; n != nil && n.holders == 1 && n.kids == nil && len(data) <= cap(n.data) {
		n.data = n.data[:len(data)]
		copy(n.data, data)
		return
	}
	p.replace(place, p.page(data))
}

// own returns the place of an element, after copying the shared branches above it.
func (p *nodePool) own(v *vector, index int) **node {
	place := &v.root
	for depth := depthFor(v.length); depth > 0; depth-- {
		if n := *place; n == nil || n.holders > 1 {
			p.replace(place, p.copyBranch(n))
		}
		place = &(*place).kids[kidAt(index, depth)]
	}
	return place
}

func (p *nodePool) copyBranch(from *node) *node {
	n := p.branch()
	if from != nil {
		*n.kids = *from.kids
		for _, kid := range n.kids {
			kid.retain()
		}
	}
	return n
}

// resize cuts a vector, or extends it with nil.
func (p *nodePool) resize(v *vector, length int) {
	for i := length; i < v.length; i++ {
		p.replace(p.own(v, i), nil)
	}
	depth := depthFor(length)
	if depth < depthFor(v.length) {
		p.replace(&v.root, v.first(depth).retain())
	}
	for range depth - depthFor(v.length) {
		above := p.branch()
		above.kids[0], v.root = v.root, above
	}
	v.length = length
}
