package trace

import (
	"bytes"
	"errors"
	"iter"
	"math"
	"strings"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/wire"
)

// What a tick of format 2 holds of the state.
const (
	noState = iota
	changedState
	wholeState
)

// maxNames is the most values of enumerations that one block names.
const maxNames = 1 << 20

// An enumValue is one value of one field.
type enumValue struct {
	field int
	bits  uint64
}

// A binaryPart is a part of format 2. It makes an item's text only when asked.
type binaryPart struct {
	*layout
	rows  map[uint64][]byte
	names map[enumValue]string // as JSON
}

// item returns an item's bytes. A grid has no item for a cell that is zero.
func (p *binaryPart) item(k key) ([]byte, bool) {
	handle, i, ok := p.place(k)
	row, there := p.rows[handle]
	if !ok || !there || i >= p.items(len(row)) {
		return nil, false
	}
	item := row[i*p.size : (i+1)*p.size]
	return item, !p.paged || !allZero(item)
}

func (p *binaryPart) has(k key) bool {
	_, ok := p.item(k)
	return ok
}

func (p *binaryPart) keys() iter.Seq[key] {
	return func(yield func(key) bool) {
		for handle, row := range p.rows {
			for i := range p.items(len(row)) {
				if (!p.paged || !allZero(row[i*p.size:(i+1)*p.size])) && !yield(p.key(handle, i)) {
					return
				}
			}
		}
	}
}

func (p *binaryPart) fields(k key) string {
	item, ok := p.item(k)
	switch {
	case !ok:
		return ""
	case p.size == 0:
		return tagFields
	}
	var text strings.Builder
	for i, f := range p.layout.fields {
		value := p.nameIn(item, i)
		if value == "" {
			printed, _ := scalarTypes[f.kind].Trusted(item[f.at : f.at+f.size]).MarshalJSON() // a Value always marshals
			value = string(printed)
		}
		text.WriteString(f.path + "\t" + value + "\n")
	}
	return text.String()
}

func (p *binaryPart) nameIn(item []byte, i int) string {
	if f := &p.layout.fields[i]; f.enum {
		return p.names[enumValue{i, f.bits(item)}]
	}
	return ""
}

// sameItem reports, without making their text, whether two parts of one layout
// have an item with the same.
func (p *binaryPart) sameItem(other *binaryPart, k key) bool {
	a, inA := p.item(k)
	b, inB := other.item(k)
	same := inA && inB && bytes.Equal(a, b)
	for _, i := range p.enums {
		same = same && p.nameIn(a, i) == other.nameIn(b, i)
	}
	return same
}

// A binaryDecoder reads the ticks of format 2.
type binaryDecoder struct {
	parts []*binaryPart
	names []string // of those
	draws drawDecoder
	named int // values of enumerations, since the state was whole
}

func newBinaryDecoder(layouts []*layout) *binaryDecoder {
	b := &binaryDecoder{}
	for _, l := range layouts {
		b.parts, b.names = append(b.parts, &binaryPart{layout: l}), append(b.names, l.name)
	}
	return b
}

func (b *binaryDecoder) startBlock() { b.draws = drawDecoder{} }

// decodeTick reads what follows a tick's number.
func (b *binaryDecoder) decodeTick(d *wire.Decoder, t *tick, s *state) {
	if t.hasDraws = true; d.Bool() {
		t.hash = ecs.Hash(d.Uint64()).String()
	}
	t.readDraws(d, func() Draw { return b.draws.read(d) })
	switch d.Count("the kind of its state", wholeState) {
	case noState:
		return
	case wholeState:
		b.forget(s)
	}
	if t.parts = b.names; len(s.parts) != len(b.parts) {
		d.Fail(errors.New("it has changes before a whole state"))
	}
	for d.Err() == nil {
		number := d.Count("the number of a part", len(b.parts))
		if number == 0 {
			break
		}
		p := b.parts[number-1]
		for n := d.Count("the number of rows", d.Len()); n > 0 && d.Err() == nil; n-- {
			p.readRow(d, s)
		}
		for n := d.Count("the number of names", maxNames-b.named); n > 0 && d.Err() == nil; n, b.named = n-1, b.named+1 {
			value := enumValue{d.Count("a field", len(p.layout.fields)), d.Uint("a value", math.MaxUint64)}
			if p.names[value] = d.Text(); strings.Contains(p.names[value], "\n") {
				d.Fail(errors.New("a name is not JSON on one line"))
			}
		}
	}
	if s.tooLarge() {
		d.Fail(errTooLarge)
	}
}

func (b *binaryDecoder) forget(s *state) {
	for _, p := range b.parts {
		for k := range p.keys() {
			s.note(p.name, k)
		}
		p.rows, p.names, s.parts[p.name] = map[uint64][]byte{}, map[enumValue]string{}, p
	}
	s.items, s.bytes, b.named = 0, 0, 0
}

func (p *binaryPart) readRow(d *wire.Decoder, s *state) {
	handle := handleOf(uint32(d.Uint("an index", math.MaxUint32)), uint32(d.Uint("a generation", math.MaxUint32)))
	size := d.Count("the size of a row", maxTickSize+1) - 1 // or -1 for one that is gone
	row, was := p.rows[handle]
	before, after := 0, 0
	if was {
		before = p.items(len(row))
	}
	if size >= 0 {
		if after = p.items(size); !p.fits(handle, size) || size/8 > d.Len() {
			d.Fail(errors.New("a row does not fit its part"))
		}
	}
	// Rows that grow may come before those that shrink, so a tick may pass the limits on its way.
	if s.items, s.bytes = s.items+after-before, s.bytes+max(size, 0)-len(row); s.items > 2*maxItems || s.bytes > 2*maxTickSize {
		d.Fail(errTooLarge)
	}
	if d.Err() != nil {
		return
	}
	for i := min(before, after); i < max(before, after); i++ {
		if !p.paged || i < before { // a new cell that stays zero is no item
			s.note(p.name, p.key(handle, i))
		}
	}
	if size < 0 {
		delete(p.rows, handle)
		return
	}
	if size != len(row) || !was {
		row = append(make([]byte, 0, size), row[:min(size, len(row))]...)[:size]
		p.rows[handle] = row
	}
	last := -1
	applyDelta(d, row, func(at int) {
		if i := at / p.size; i != last && (i < before || p.paged) {
			s.note(p.name, p.key(handle, i))
			last = i
		}
	})
}
