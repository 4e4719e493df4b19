package shrink

import "math/bits"

const (
	chanceBits = 11
	evenChance = 1 << (chanceBits - 1)
	inertia    = 5       // a chance moves by a 32nd toward what happened
	leastWidth = 1 << 24 // below it, a byte of the interval is settled
)

// A chance is that of a 0, less evenChance, so that the zero value is even.
type chance int16

// A coder narrows an interval by each bit, and writes the bytes that are settled.
type coder struct {
	out   []byte
	low   uint64
	width uint32
	// A carry may yet change the first byte, and the 0xff of all others that are held.
	first byte
	held  int
}

func (c *coder) bit(p *chance, bit int) {
	zero := uint32(*p + evenChance)
	if bound := c.width >> chanceBits * zero; bit == 0 {
		c.width = bound
		*p += chance((1<<chanceBits - zero) >> inertia)
	} else {
		c.low, c.width = c.low+uint64(bound), c.width-bound
		*p -= chance(zero >> inertia)
	}
	c.widen()
}

// tree writes n bits from the highest, each in the context of those before.
func (c *coder) tree(chances []chance, n, value int) {
	for node := 1; n > 0; n-- {
		bit := value >> (n - 1) & 1
		c.bit(&chances[node], bit)
		node = node<<1 | bit
	}
}

// reverseTree is tree from the lowest bit.
func (c *coder) reverseTree(chances []chance, n, value int) {
	c.tree(chances, n, int(bits.Reverse8(uint8(value))>>(8-n)))
}

// evenBits writes n bits that nothing predicts.
func (c *coder) evenBits(n, value int) {
	for ; n > 0; n-- {
		c.width >>= 1
		c.low += uint64(c.width) * uint64(value>>(n-1)&1)
		c.widen()
	}
}

func (c *coder) widen() {
	if c.width < leastWidth {
		c.width <<= 8
		c.shift()
	}
}

func (c *coder) shift() {
	if top := c.low >> 24; top != 0xff {
		for carry := byte(top >> 8); c.held > 0; c.held-- {
			c.out, c.first = append(c.out, c.first+carry), 0xff
		}
		c.first = byte(top)
	}
	c.held++
	c.low = uint64(uint32(c.low) << 8)
}

func (c *coder) finish() []byte {
	for range 5 {
		c.shift()
	}
	return c.out
}
