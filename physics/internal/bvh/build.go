package bvh

import (
	"math/bits"
	"slices"
)

// rebuild makes a new tree by sorting the boxes' centres along a Z-order curve.
func (t *Tree) rebuild() {
	t.keys = t.keys[:0]
	for i := range t.nodes {
		// A node that is spare may still name an item.
		if n := &t.nodes[i]; i > 0 && n.isLeaf() {
			if e := &t.entries[n.item()]; e.leaf == int32(i) && !e.pending {
				t.keys = append(t.keys, uint64(n.item()))
			}
		}
	}
	for _, item := range t.pending {
		e := &t.entries[item]
		if e.pending, e.leaf = false, 0; e.present {
			t.keys = append(t.keys, uint64(item))
		}
	}
	t.nodes, t.spare, t.pending, t.root, t.edits = append(t.nodes[:0], node{}), t.spare[:0], t.pending[:0], 0, 0
	if t.reordered = false; len(t.keys) > 0 {
		t.root = t.build(t.keys)
	}
}

// build gives the boxes that are much larger than most a branch of their own. Among the
// others, each would swell all the nodes above it.
func (t *Tree) build(keys []uint64) int32 {
	const large = 4 // times the mean girth
	sum, small := int64(0), 0
	for _, key := range keys {
		sum += t.entries[key].box.Girth()
	}
	limit := large * (sum/int64(len(keys)) + 1)
	for i, key := range keys {
		if t.entries[key].box.Girth() <= limit {
			keys[i], keys[small] = keys[small], key
			small++
		}
	}
	t.order(keys[:small])
	root := t.divide(keys[:small])
	if small < len(keys) {
		root = t.join(root, t.build(keys[small:]))
	}
	return root
}

// codeBits is the length of a place on the curve. It goes above the item in a key.
const codeBits = 22

// order gives each key its place on a curve over all of them, and sorts them. It
// reports whether their places differ.
func (t *Tree) order(keys []uint64) bool {
	center := func(key uint64) (x, y int32) {
		b := &t.entries[uint32(key)].box
		return b.Left>>1 + b.Right>>1, b.Bottom>>1 + b.Top>>1
	}
	x, y := center(keys[0])
	span := Box{x, y, x, y}
	for _, key := range keys {
		x, y := center(key)
		span = span.Union(Box{x, y, x, y})
	}
	size := uint32(max(span.Right-span.Left, span.Top-span.Bottom))
	shift := max(bits.Len32(size)-codeBits/2, 0)
	for i, key := range keys {
		x, y := center(key)
		keys[i] = (spread(uint32(x-span.Left)>>shift)|spread(uint32(y-span.Bottom)>>shift)<<1)<<32 | uint64(uint32(key))
	}
	t.sorted = SortByHigh(keys, t.sorted, codeBits)
	return size > 0
}

// ZOrder returns the place of the box's centre on a curve that repeats every 2²⁰ units.
func (b Box) ZOrder() uint64 {
	return spread(uint32(uint16((b.Left>>1+b.Right>>1)>>4))) | spread(uint32(uint16((b.Bottom>>1+b.Top>>1)>>4)))<<1
}

// spread puts a zero between the bits of a number of up to 16.
func spread(n uint32) uint64 {
	n = (n | n<<8) & 0x00ff00ff
	n = (n | n<<4) & 0x0f0f0f0f
	n = (n | n<<2) & 0x33333333
	return uint64((n | n<<1) & 0x55555555)
}

// SortByHigh sorts keys by their upper halves, which have at most some bits. It
// takes and returns room to work in.
func SortByHigh(keys, room []uint64, length int) []uint64 {
	const few, digitBits = 200, 11
	if len(keys) < few {
		slices.Sort(keys)
		return room
	}
	room = slices.Grow(room[:0], len(keys))[:len(keys)]
	from, to := keys, room
	for shift := 32; shift < 32+length; shift += digitBits {
		var starts [1 << digitBits]int32
		for _, key := range from {
			starts[key>>shift%(1<<digitBits)]++
		}
		sum := int32(0)
		for i, count := range starts {
			starts[i], sum = sum, sum+count
		}
		for _, key := range from {
			at := &starts[key>>shift%(1<<digitBits)]
			to[*at] = key
			*at++
		}
		from, to = to, from
	}
	copy(keys, from)
	return room
}

// divide cuts sorted keys where their highest bit that differs does.
func (t *Tree) divide(keys []uint64) int32 {
	const crowd = 4 // keys in one place that are worth a finer curve
	if len(keys) == 1 {
		return t.newLeaf(int32(keys[0]))
	}
	cut := len(keys) / 2
	if differ := (keys[0] ^ keys[len(keys)-1]) >> 32; differ != 0 {
		bit := uint64(1) << (31 + bits.Len64(differ))
		cut = 0
		for n := len(keys); n > 1; n -= n / 2 {
			cut += n / 2 * int(^keys[cut+n/2]&bit>>bits.TrailingZeros64(bit))
		}
		cut++
	} else if len(keys) > crowd && t.order(keys) {
		return t.divide(keys)
	}
	return t.join(t.divide(keys[:cut]), t.divide(keys[cut:]))
}
