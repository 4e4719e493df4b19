package plain

// This file reads and writes values through unsafe pointers. Its invariant: a
// pointer passed with a count n addresses n values of the Type's Go type, one
// Stride apart. Plain data holds no pointers, so any bytes may be copied.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/isotick/isotick/double"
)

//isotick:allow it picks the way to canonical bytes, which are the same either way
var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// packing is the plan for turning a type into canonical bytes.
type packing struct {
	runs    []run
	moves   []move
	gaps    []gap
	checked bool // some bit patterns are not values
	dense   bool // memory is the canonical form
}

// A run is count adjacent integers of one width, at an offset in memory.
type run struct{ offset, width, count int }

// A move copies moveSize bytes from memory to canonical bytes. It may carry
// padding along, which the next move overwrites.
type move struct{ from, to int }

const moveSize = 16

func (t *Type) plan() {
	t.collect(t, 0)
	t.dense = littleEndian && t.Size == t.Stride
	covered, shift, at := 0, -1, 0
	for _, r := range t.runs {
		if r.offset-at != shift {
			covered, shift = at, r.offset-at
		}
		for at += r.width * r.count; covered < at; covered += moveSize {
			t.moves = append(t.moves, move{from: covered + shift, to: covered})
		}
	}
}

func (p *packing) collect(t *Type, offset int) {
	p.checked = p.checked || t.kind == kindBool || t.kind == kindDouble || t.kind == kindText || t.slice
	switch t.kind {
	case kindStruct:
		for _, f := range t.fields {
			p.collect(f.typ, offset+f.offset)
		}
		for _, f := range t.absent {
			p.collectAbsent(f, offset)
		}
	case kindArray:
		for i := 0; i < t.goType.Len() && t.Stride > 0; i++ {
			p.collect(t.elem, offset+i*t.elem.Stride)
		}
	case kindEntity, kindList:
		p.add(run{offset, 4, 2})
	case kindText:
		p.add(run{offset, 1, TextSize})
	default:
		p.add(run{offset, t.Size, 1})
	}
}

func (p *packing) add(r run) {
	if n := len(p.runs); n > 0 {
		if last := &p.runs[n-1]; last.width == r.width && last.offset+last.width*last.count == r.offset {
			last.count += r.count
			return
		}
	}
	p.runs = append(p.runs, r)
}

// Placement describes where the type's bytes lie in memory. Types that agree
// on it and on their signature can be copied to each other as memory.
func (t *Type) Placement() string { return fmt.Sprint(t.Stride, t.runs) }

// Memory returns n values as they lie in memory, padding included.
func (t *Type) Memory(values unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(values), n*t.Stride)
}

// Canonical returns the canonical bytes of n values: the values' own memory
// where that is the same, and otherwise a copy in scratch.
func (t *Type) Canonical(values unsafe.Pointer, n int, scratch *[]byte) []byte {
	if t.dense {
		return t.Memory(values, n)
	}
	*scratch = t.Append((*scratch)[:0], values, n)
	return *scratch
}

// Append appends the canonical bytes of n values to dst.
func (t *Type) Append(dst []byte, values unsafe.Pointer, n int) []byte {
	src := t.Memory(values, n)
	if t.dense || t.Size == 0 {
		return append(dst, src[:n*t.Size]...)
	}
	start := len(dst)
	dst = slices.Grow(dst, n*t.Size)[:start+n*t.Size]
	quick := 0
	if littleEndian {
		// Moves overshoot, so the last few values go field by field.
		quick = max(0, n-(moveSize+t.Size-1)/t.Size)
		t.packByMoves(dst[start:], src, quick)
	}
	t.convert(dst[start+quick*t.Size:], src[quick*t.Stride:], true)
	return dst
}

func (t *Type) packByMoves(dst, src []byte, n int) {
	to, from := unsafe.Pointer(unsafe.SliceData(dst)), unsafe.Pointer(unsafe.SliceData(src))
	moves, size, stride := t.moves, t.Size, t.Stride
	for range n {
		for _, m := range moves {
			block := *(*[moveSize]byte)(unsafe.Add(from, m.from))
			*(*[moveSize]byte)(unsafe.Add(to, m.to)) = block
		}
		to, from = unsafe.Add(to, size), unsafe.Add(from, stride)
	}
}

// convert copies between canonical bytes and memory, field by field.
func (t *Type) convert(canonical, memory []byte, pack bool) {
	for ; len(canonical) > 0; memory = memory[t.Stride:] {
		for _, r := range t.runs {
			n := r.width * r.count
			dst, src := memory[r.offset:r.offset+n], canonical[:n]
			if pack {
				dst, src = src, dst
			}
			copy(dst, src)
			for i := 0; !littleEndian && r.width > 1 && i < n; i += r.width {
				slices.Reverse(dst[i : i+r.width])
			}
			canonical = canonical[n:]
		}
	}
}

// Unpack writes the values in canonical, which has passed Validate, to memory.
func (t *Type) Unpack(memory, canonical []byte) {
	if t.dense {
		copy(memory, canonical)
		return
	}
	t.clearAbsent(memory)
	t.convert(canonical, memory, false)
}

// Validate checks that canonical, a whole number of values, holds only bit
// patterns that the type can have.
func (t *Type) Validate(canonical []byte) error {
	for ; t.checked && len(canonical) > 0; canonical = canonical[t.Size:] {
		if err := t.validate(canonical[:t.Size]); err != nil {
			return err
		}
	}
	return nil
}

var (
	errBool   = errors.New("a bool is neither 0 nor 1")
	errDouble = errors.New("a double is NaN, infinite or negative zero")
	errText   = errors.New("a text is not UTF-8 followed by zeros")
)

func (t *Type) validate(data []byte) error {
	switch t.kind {
	case kindBool:
		if data[0] > 1 {
			return errBool
		}
	case kindDouble:
		if _, ok := double.FromBits(binary.LittleEndian.Uint64(data)); !ok {
			return errDouble
		}
	case kindText:
		if text := bytes.TrimRight(data, "\x00"); !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
			return errText
		}
	case kindArray:
		for ; len(data) > 0; data = data[t.elem.Size:] {
			if err := t.elem.validate(data[:t.elem.Size]); err != nil {
				return err
			}
		}
	case kindStruct:
		for _, f := range t.fields {
			if err := f.typ.validate(data[f.at : f.at+f.typ.Size]); err != nil {
				return err
			}
		}
		if t.slice {
			return t.validateSlice(data)
		}
	}
	return nil
}

// Encode appends the canonical bytes of *v, whose layout is t, to dst.
func Encode[T any](t *Type, dst []byte, v *T) []byte {
	return t.Append(dst, unsafe.Pointer(v), 1)
}

// Decode sets *v, whose layout is t, from canonical bytes of any origin.
func Decode[T any](t *Type, v *T, canonical []byte) error {
	if err := t.check(canonical); err != nil {
		return err
	}
	t.Unpack(t.Memory(unsafe.Pointer(v), 1), canonical)
	return nil
}

// IsDense reports whether the type's memory is its canonical bytes.
func (t *Type) IsDense() bool { return t.dense }
