package shrink

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The constants of LZMA, with the settings that page/unpack.js takes.
const (
	contextBits           = 2 // of the byte before a literal. Positions are no context.
	shortest, longest     = 2, 273
	states, literalStates = 12, 7
	// Distances of these slots have chances for all their bits, and longer ones for their lowest four.
	firstSlot, endSlot = 4, 14
	alignBits          = 4
)

// Pack returns data in the .lzma format, which "xz -d" also reads. Browsers
// unpack only gzip by themselves, whose short window leaves a wasm a third larger.
func Pack(data []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte{contextBits}, 1<<max(bits.Len(uint(len(data))), 12))
	e := &encoder{data: data, coder: coder{out: binary.LittleEndian.AppendUint64(header, uint64(len(data))), width: 1<<32 - 1, held: 1}}
	f := newFinder(data)
	for at, best := 0, (repeat{}); at < len(data); {
		if best.length == 0 {
			best = f.best(at, &e.recent)
		}
		next := repeat{}
		if best.length > 0 && best.length < enough {
			next = f.best(at+1, &e.recent)
		}
		if best.length == 0 || next.saving > best.saving+patience {
			e.literal(at)
			at, best = at+1, next
		} else {
			e.repeat(best)
			at, best = at+best.length, repeat{}
		}
	}
	return e.finish()
}

// An encoder has a chance for each decision in each of its contexts.
type encoder struct {
	coder
	data   []byte
	state  int // what the last few symbols were
	recent recent

	isRepeat, isRecent, isLong [states]chance
	isOlder                    [3][states]chance
	literals                   [1 << contextBits][0x300]chance
	newLength, recentLength    lengths
	slots                      [4][64]chance
	lowBits                    [1<<(endSlot/2) - endSlot + 1]chance
	align                      [1 << alignBits]chance
}

// recent holds the latest distances, each less one.
type recent [4]int

type lengths struct {
	beyond      [2]chance
	low, middle [8]chance
	high        [256]chance
}

// literal writes one byte. After a repeat, the byte that would have continued it
// is a context until a bit differs.
func (e *encoder) literal(at int) {
	e.bit(&e.isRepeat[e.state], 0)
	chances, expected, agreeing := &e.literals[0], 0, e.state >= literalStates
	if at > 0 {
		chances = &e.literals[e.data[at-1]>>(8-contextBits)]
	}
	if agreeing {
		expected = int(e.data[at-e.recent[0]-1])
	}
	for i, node := 7, 1; i >= 0; i-- {
		bit, place := int(e.data[at])>>i&1, node
		if agreeing {
			place += (1 + expected>>i&1) << 8
			agreeing = bit == expected>>i&1
		}
		e.bit(&chances[place], bit)
		node = node<<1 | bit
	}
	e.state = [states]int{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}[e.state]
}

func (e *encoder) repeat(r repeat) {
	age := e.recent.index(r.distance)
	e.bit(&e.isRepeat[e.state], 1)
	afterRepeat := e.state / literalStates
	if age < 0 {
		e.bit(&e.isRecent[e.state], 0)
		e.length(&e.newLength, r.length-shortest)
		e.distance(r)
		e.state, age = 7+3*afterRepeat, len(e.recent)-1
	} else {
		e.bit(&e.isRecent[e.state], 1)
		for i := 0; i <= age && i < len(e.isOlder); i++ {
			e.bit(&e.isOlder[i][e.state], min(age-i, 1))
		}
		if age == 0 {
			e.bit(&e.isLong[e.state], 1)
		}
		e.length(&e.recentLength, r.length-shortest)
		e.state = 8 + 3*afterRepeat
	}
	copy(e.recent[1:], e.recent[:age])
	e.recent[0] = r.distance
}

func (r *recent) index(distance int) int { return slices.Index(r[:], distance) }

func (e *encoder) length(l *lengths, n int) {
	for i, chances := range [][]chance{l.low[:], l.middle[:]} {
		if n < len(chances) {
			e.bit(&l.beyond[i], 0)
			e.tree(chances, 3, n)
			return
		}
		e.bit(&l.beyond[i], 1)
		n -= len(chances)
	}
	e.tree(l.high[:], 8, n)
}

// distance writes a slot, which is the count of bits and the second highest, and
// then the other bits.
func (e *encoder) distance(r repeat) {
	slot, more := r.distance, bits.Len(uint(r.distance))-2
	if r.distance >= firstSlot {
		slot = 2*more + r.distance>>more
	}
	e.tree(e.slots[min(r.length-shortest, len(e.slots)-1)][:], 6, slot)
	if slot < firstSlot {
		return
	}
	rest := r.distance & (1<<more - 1)
	if slot < endSlot {
		e.reverseTree(e.lowBits[r.distance-rest-slot:], more, rest)
		return
	}
	e.evenBits(more-alignBits, rest>>alignBits)
	e.reverseTree(e.align[:], alignBits, rest)
}
