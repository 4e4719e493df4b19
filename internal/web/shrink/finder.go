package shrink

import (
	"encoding/binary"
	"math/bits"
)

// How hard the search tries. They trade time for size, and are no part of the format.
const (
	tries  = 24 // earlier places of each key
	enough = 96 // bytes, at which a repeat is taken without a look for a better one
	// What symbols are thought to cost, in quarters of a bit.
	byteCost, recentCost, newCost = 20, 20, 36
	patience                      = 8 // how much more the next place's repeat must save

	tableBits         = 20
	shortKey, longKey = 4, 12 // bytes
)

// A repeat copies earlier bytes.
type repeat struct {
	length, distance int // the distance is less one
	saving           int // over literals
}

// A finder knows the earlier places of short keys, which find near repeats, and
// of long ones, which find those that too many short ones would hide.
type finder struct {
	data    []byte
	chains  [2]chain
	indexed int
}

// A chain lists places by the hash of the bytes there, latest first. 0 ends a list.
type chain struct {
	keySize         int
	latest, earlier []int32
}

func newFinder(data []byte) *finder {
	f := &finder{data: data}
	for i, keySize := range [...]int{shortKey, longKey} {
		f.chains[i] = chain{keySize, make([]int32, 1<<tableBits), make([]int32, len(data))}
	}
	return f
}

func (c *chain) list(key []byte) *int32 {
	const odd = 0x9e3779b97f4a7c15
	first, last := binary.LittleEndian.Uint64(key), uint64(0)
	if c.keySize > 8 {
		last = binary.LittleEndian.Uint64(key[c.keySize-8:])
	} else {
		first <<= 64 - 8*c.keySize
	}
	return &c.latest[(first^bits.RotateLeft64(last*odd, 29))*odd>>(64-tableBits)]
}

// best returns the repeat that saves most at a place, or none. Places must not go back.
func (f *finder) best(at int, known *recent) (best repeat) {
	if at+longKey > len(f.data) {
		return best
	}
	f.index(at)
	ahead := f.data[at:min(at+longest, len(f.data))]
	consider := func(distance, cost int) {
		length := common(f.data[at-distance-1:], ahead)
		if saving := length*byteCost - cost; saving > best.saving && length >= shortest {
			best = repeat{length, distance, saving}
		}
	}
	for age, distance := range known {
		if distance < at {
			consider(distance, recentCost+4*age)
		}
	}
	for i := range f.chains {
		c := &f.chains[i]
		for n, from := 0, int(*c.list(f.data[at:])); n < tries && from > 0 && best.length < enough; n, from = n+1, int(c.earlier[from]) {
			if best.length < len(ahead) && f.data[from+best.length] == ahead[best.length] || n == 0 {
				consider(at-from-1, newCost+4*bits.Len(uint(at-from)))
			}
		}
	}
	return best
}

func (f *finder) index(to int) {
	for i := range f.chains {
		c := &f.chains[i]
		for at := f.indexed; at < to; at++ {
			list := c.list(f.data[at:])
			c.earlier[at], *list = *list, int32(at)
		}
	}
	f.indexed = to
}

// common returns how many bytes of b are as in a, which is no shorter.
func common(a, b []byte) (n int) {
	for n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
