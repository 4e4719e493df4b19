// Package trace holds the state and the random draws of a run, tick by tick, so
// that it can be compared with another run or another implementation.
//
// A trace knows no Go types: a part of the state is a set of items, and an item
// is a list of named scalars. A recorded trace holds them as bytes with a layout
// (format 2), and an imported one as text (format 1). docs/spec/trace-format.md specifies both.
package trace

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/isotick/isotick/internal/draws"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/sim"
)

// Limits of a trace. They are checked before anything is allocated for them.
const (
	maxParts     = 4096
	maxItems     = 1 << 24 // in the whole state
	maxDraws     = 1 << 22 // in one tick
	maxTickSize  = 1 << 27 // of one tick, and of the whole state
	maxBlockSize = 1 << 28 // after decompression
)

var errTooLarge = fmt.Errorf("a trace holds at most %d parts, %d items, %d draws a tick and %d MiB of state; keep fewer parts",
	maxParts, maxItems, maxDraws, maxTickSize>>20)

// A Header says where a trace came from.
type Header struct {
	Source string
	// Foreign traces were imported, and may leave out anything.
	Foreign bool
	// Sampled traces hold only some entities of the parts they name.
	Sampled bool
	// Grids are the parts in which a cell that is left out is zero.
	Grids []string
}

// A tick is what a trace holds of one step, beside the changes to its state.
type tick struct {
	index    sim.Tick
	hash     string // empty if unknown
	hasDraws bool
	draws    []Draw
	parts    []string // those that the trace knows at this tick
}

// A Draw is one use of the random stream. Its fields are the strings Kind, Result,
// State, Site and System, each empty where the trace does not know it.
type Draw = draws.Draw

// A part is the latest items of one part of the state. An item is a resource, an
// entity's component, an element of a list or a cell.
type part interface {
	// fields has a line for each scalar of an item: its path, a tab, and its value
	// as JSON. It is empty if there is no such item.
	fields(key) string
	has(key) bool
	keys() iter.Seq[key]
}

// A state is the latest of each part, by name.
type state struct {
	parts        map[string]part
	items, bytes int
	// changed, if not nil, hears of each item that is about to be written or removed.
	changed func(name string, k key)
}

func newState() *state { return &state{parts: map[string]part{}} }

func (s *state) note(name string, k key) {
	if s.changed != nil {
		s.changed(name, k)
	}
}

func (s *state) tooLarge() bool {
	return s.items > maxItems || s.bytes > maxTickSize || len(s.parts) > maxParts
}

// tagFields are the fields of an item that exists and holds nothing.
const tagFields = "\t{}\n"

func fieldsOf(fields string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(fields) {
			if path, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t"); !yield(path, value) {
				return
			}
		}
	}
}

// A key names an item within its part. As text it is "", "5:1", "5:1[2]" or "[1042]".
type key struct {
	handle         uint64 // its index in the high half, and its generation in the low
	index          int32
	owned, indexed bool // whether it has each
}

func handleOf(index, generation uint32) uint64 { return uint64(index)<<32 | uint64(generation) }

func (k key) handleText() string {
	if !k.owned {
		return ""
	}
	return plain.FormatHandle(uint32(k.handle>>32), uint32(k.handle))
}

func (k key) indexText() string {
	if !k.indexed {
		return ""
	}
	return "[" + strconv.Itoa(int(k.index)) + "]"
}

func (k key) String() string { return k.handleText() + k.indexText() }

func parseKey(text string) (k key, err error) {
	handle, index, indexed := strings.Cut(text, "[")
	if k.owned, k.indexed = handle != "", indexed; k.owned {
		i, generation, err := plain.ParseHandle(handle)
		if k.handle = handleOf(i, generation); err != nil {
			return k, err
		}
	}
	if indexed {
		digits, closed := strings.CutSuffix(index, "]")
		n, err := strconv.ParseUint(digits, 10, 31)
		if k.index = int32(n); err != nil || !closed {
			return k, fmt.Errorf("%.40q is not the key of an item", text)
		}
	}
	return k, nil
}

// compareKeys orders keys by their numbers.
func compareKeys(a, b key) int {
	if a.handle != b.handle {
		return cmp.Compare(a.handle, b.handle)
	}
	return cmp.Compare(a.rank(), b.rank())
}

func (k key) rank() int64 {
	rank := int64(k.index) << 2
	if k.indexed {
		rank |= 2
	}
	if k.owned {
		rank |= 1
	}
	return rank
}
