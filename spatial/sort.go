package spatial

import (
	"math"
	"math/bits"
	"slices"
)

const (
	fewEntries = 16 // the most that an insertion sort orders faster on its own
	bucketBits = 7
)

// sortFrom orders the entries from start on by ID. It uses the room beyond them.
func sortFrom(found []Entry, start int) []Entry {
	if n := len(found) - start; n > fewEntries {
		found = slices.Grow(found, n)
		distribute(found[start:], found[len(found):len(found)+n])
	}
	entries := found[start:]
	for i := 1; i < len(entries); i++ {
		if entries[i-1].Entity.ID() < entries[i].Entity.ID() {
			continue
		}
		entry, at := entries[i], i
		for ; at > 0 && entries[at-1].Entity.ID() > entry.Entity.ID(); at-- {
			entries[at] = entries[at-1]
		}
		entries[at] = entry
	}
	return found
}

// distribute is a radix sort that stops once each entry is among a few that belong
// side by side. Unlike comparing IDs, that takes no branches which are coin tosses.
func distribute(entries, spare []Entry) {
	lowest, highest, indexes := uint64(math.MaxUint64), uint64(0), uint32(0)
	for i := range entries {
		e := entries[i].Entity
		lowest, highest, indexes = min(lowest, e.ID()), max(highest, e.ID()), indexes|e.Index()
	}
	// A key is an ID without the unused bits between its generation and its index.
	indexBits := bits.Len32(indexes) & 63
	key := func(id uint64) uint64 { return id>>32<<indexBits | id&math.MaxUint32 }
	first := key(lowest)
	shift := max(bits.Len64(key(highest)-first)-bucketBits, 0) & 63

	var ends [1 << bucketBits]int32
	bucket := func(e *Entry) *int32 { return &ends[(key(e.Entity.ID())-first)>>shift%(1<<bucketBits)] }
	for i := range entries {
		*bucket(&entries[i])++
	}
	sum, fullest := int32(0), int32(0) // fullest is no less than any count
	for i, n := range &ends {
		ends[i], sum, fullest = sum, sum+n, fullest|n
	}
	copy(spare, entries)
	for i := range spare {
		end := bucket(&spare[i])
		entries[*end] = spare[i]
		*end++
	}
	if fullest <= fewEntries {
		return
	}
	start := int32(0)
	for _, end := range &ends {
		if end-start > fewEntries {
			distribute(entries[start:end], spare[start:end])
		}
		start = end
	}
}
