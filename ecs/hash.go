package ecs

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/internal/plain"
)

// A Hash sums up state in 64 bits. It finds accidents; it does not resist
// someone who forges state on purpose. docs/spec/hash.md specifies it.
type Hash uint64

// String returns 16 hex digits.
func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText writes the hash as String does.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads 16 hex digits.
func (h *Hash) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != 16 {
		return fmt.Errorf("%.40q is not a hash of 16 hex digits", text)
	}
	*h = Hash(n)
	return nil
}

// Hash returns the root hash over all parts. It covers logical contents only,
// never capacity or the order of registration.
//
// It visits only the blocks that were handed out for writing since the last hash.
func (w *World) Hash() Hash {
	w.mustBeAlone()
	w.collect()
	root := w.scratch.root[:0]
	for _, p := range w.parts {
		if !p.unused() {
			root = appendUint64(appendUint64(root, p.about().nameHash), p.hash())
		}
	}
	w.scratch.root = root
	return Hash(hashBytes(root))
}

// hashValues hashes the canonical bytes of n values.
func (w *World) hashValues(typ *plain.Type, values unsafe.Pointer, n int) uint64 {
	if typ.HasAbsent() {
		w.guard.report(typ.CheckAbsent(values, n))
	}
	return hashBytes(typ.Canonical(values, n, &w.scratch.packed))
}

// hashArray is the plain twin of [ledger.hash]. Revision 1 hashes an array whole,
// and revision 2 sums the weighted hashes of its blocks.
func (w *World) hashArray(typ *plain.Type, values unsafe.Pointer, n int) (sum uint64) {
	rows := 1 << blockShift(typ)
	if w.revision == 1 || n <= rows || typ.Size == 0 {
		return w.hashValues(typ, values, n)
	}
	for from := 0; from < n; from += rows {
		sum += blockWeight(from/rows) * w.hashValues(typ, unsafe.Add(values, from*typ.Stride), min(rows, n-from))
	}
	return sum
}

// blockWeight is 1 for the first block, so that a short array needs no ledger.
func blockWeight(b int) uint64 {
	if b == 0 {
		return 1
	}
	return cellKey(b)
}

func hashBytes(b []byte) uint64  { return xxh3.Hash(b) }
func hashString(s string) uint64 { return xxh3.HashString(s) }

func appendUint32(out []byte, n uint32) []byte { return binary.LittleEndian.AppendUint32(out, n) }
func appendUint64(out []byte, n uint64) []byte { return binary.LittleEndian.AppendUint64(out, n) }
