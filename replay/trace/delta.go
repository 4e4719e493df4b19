package trace

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"github.com/isotick/isotick/internal/wire"
)

// appendDelta appends how a row differs from what it was, which counts as zeros
// beyond its end: for each 8 bytes a mask of those that differ, and then each of
// them as the exclusive or of old and new.
func appendDelta(out, old, now []byte) []byte {
	old = old[:min(len(old), len(now))]
	n := len(out)
	out = slices.Grow(out, (len(now)/8+1)*9)
	out = out[:cap(out)]
	for at := 0; at < len(now); at += 8 {
		flipped, group := word(old, at)^word(now, at), (*[9]byte)(out[n:])
		mask, size := byte(0), 1
		for ; flipped != 0; size++ {
			shift := uint(bits.TrailingZeros64(flipped)) & 0x38
			group[size], mask = byte(flipped>>shift), mask|1<<(shift/8)
			flipped &^= 0xff << shift
		}
		group[0], n = mask, n+size
	}
	return out[:n]
}

func word(data []byte, at int) (w uint64) {
	if at+8 <= len(data) {
		return binary.LittleEndian.Uint64(data[at:])
	}
	for i := at; i < len(data); i++ {
		w |= uint64(data[i]) << (8 * (i - at))
	}
	return w
}

// applyDelta changes a row that has its new size, and tells where.
func applyDelta(d *wire.Decoder, row []byte, changed func(at int)) {
	for start := 0; start < len(row); start += 8 {
		head := d.Bytes(1)
		if head == nil {
			return
		}
		mask := head[0]
		for _, flipped := range d.Bytes(bits.OnesCount8(mask)) {
			at := start + bits.TrailingZeros8(mask)
			if at >= len(row) {
				d.Fail(errors.New("a change lies beyond its row"))
				return
			}
			row[at] ^= flipped
			changed(at)
			mask &= mask - 1
		}
	}
}

func allZero(data []byte) bool {
	for at := 0; at < len(data); at += 8 {
		if word(data, at) != 0 {
			return false
		}
	}
	return true
}
