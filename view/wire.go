package view

import (
	"encoding/binary"
	"math/bits"

	"github.com/isotick/isotick/internal/wire"
)

// wireVersion opens a full update. docs/spec/view-updates.md specifies the format.
const wireVersion = 1

// The sections of an update, as bits of its mask.
const (
	hasItems = 1 << iota
	hasCamera
	hasEffects
	hasSounds
	hasHUD
	hasRecords
	hasTiles
	hasRefusals
	hasBackground
	keepsTiles  // only in a full update
	allSections = 1<<iota - 1
)

// A writer appends the format's primitives.
type writer []byte

func (w *writer) uint(n uint64)     { *w = binary.AppendUvarint(*w, n) }
func (w *writer) int(n int64)       { *w = binary.AppendVarint(*w, n) }
func (w *writer) count(n int)       { w.uint(uint64(n)) }
func (w *writer) color(c Color)     { *w = binary.BigEndian.AppendUint32(*w, uint32(c)) }
func (w *writer) text(s string)     { w.count(len(s)); *w = append(*w, s...) }
func (w *writer) step(a, b float64) { w.int(toSteps(b) - toSteps(a)) }
func (w *writer) move(a, b Point)   { w.step(a.X, b.X); w.step(a.Y, b.Y) }

// A reader takes the format's primitives. After its first error it gives zeros.
type reader struct{ wire.Decoder }

func (r *reader) int() int64 {
	n := r.Uint("a difference", 1<<64-1)
	return int64(n>>1) ^ -int64(n&1)
}

// shift reads a difference, and returns its sum with a number.
func (r *reader) shift(what string, from, low, high int64) int64 {
	n := from + r.int()
	if n < low || n > high {
		r.Failf("%d is out of range for %s", n, what)
		return from
	}
	return n
}

// count reads how many things follow, each of at least one byte.
func (r *reader) count(what string, limit int) int {
	n := int(r.Uint(what, uint64(limit)))
	if n > r.Len() {
		r.Failf("the update ends before its %d %s", n, what)
		return 0
	}
	return n
}

func (r *reader) color() Color { return Color(bits.ReverseBytes32(uint32(r.Fixed(4)))) }

func (r *reader) text() string {
	text := r.Text()
	if len(text) > maxText {
		r.Failf("a text has %d bytes, over the limit of %d", len(text), maxText)
	}
	return text
}

func (r *reader) step(from float64) float64 {
	return fromSteps(r.shift("a length", toSteps(from), -maxSteps, maxSteps))
}

func (r *reader) move(from Point) Point { return Point{r.step(from.X), r.step(from.Y)} }

// readList reads a count and that many things.
func readList[T any](r *reader, what string, limit int, read func(before T) T) (list []T) {
	var last T
	for n := r.count(what, limit); n > 0 && r.Err() == nil; n-- {
		last = read(last)
		list = append(list, last)
	}
	return list
}

// bit returns a flag if a condition holds.
func bit(flag uint64, set bool) uint64 {
	if set {
		return flag
	}
	return 0
}
