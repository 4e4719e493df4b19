// Package shrink makes a wasm small for its way to a browser.
package shrink

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	headerSize               = 8 // the magic number and the version
	dataSection, countOfData = 11, 12
	i32Const, end            = 0x41, 0x0b
	// maxMemory bounds the address that a segment may reach.
	maxMemory = 256 << 20
)

// JoinSegments returns the same module with its initial memory in one data
// segment. Go's linker cuts that at runs of zeros into up to 100,000, whose
// addresses do not compress. A module of any other form is returned as it is.
func JoinSegments(wasm []byte) []byte {
	for rest := (&reader{data: wasm[min(headerSize, len(wasm)):]}); len(rest.data) > 0; {
		before := wasm[:len(wasm)-len(rest.data)]
		kind, body := rest.byte(), rest.vector()
		if rest.failed || kind == countOfData { // with a count, code may name segments
			break
		} else if kind != dataSection {
			continue
		}
		memory, ok := initialMemory(body)
		if !ok {
			break
		}
		head := binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory)))
		size := binary.AppendUvarint([]byte{dataSection}, uint64(len(head)+len(memory)))
		return slices.Concat(before, size, head, memory, rest.data)
	}
	return wasm
}

// initialMemory applies a data section, if each of its segments has a constant address.
func initialMemory(section []byte) (memory []byte, ok bool) {
	r := &reader{data: section}
	for n := r.number(); n > 0; n-- {
		if !bytes.Equal(r.take(2), []byte{0, i32Const}) {
			return nil, false
		}
		at, closing, data := r.number(), r.byte(), r.vector()
		if r.failed || closing != end || at > maxMemory {
			return nil, false
		}
		memory = append(memory, make([]byte, max(int(at)+len(data)-len(memory), 0))...)
		copy(memory[at:], data)
	}
	return memory, !r.failed && len(r.data) == 0 && len(memory) > 0
}

// A reader gives zeros once it has failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) take(n uint64) (taken []byte) {
	if r.failed = r.failed || n > uint64(len(r.data)); !r.failed {
		taken, r.data = r.data[:n], r.data[n:]
	}
	return taken
}

func (r *reader) byte() byte { return append(slices.Clip(r.take(1)), 0)[0] }

// number also reads a signed one that is not negative.
func (r *reader) number() uint64 {
	value, n := binary.Uvarint(r.data)
	r.failed = r.failed || n <= 0
	r.take(uint64(max(n, 0)))
	return value
}

func (r *reader) vector() []byte { return r.take(r.number()) }
