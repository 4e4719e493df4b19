package trace

import (
	"iter"
	"maps"
	"slices"

	"github.com/isotick/isotick/internal/wire"
)

// A textPart is a part of format 1: each item's fields, by its key.
type textPart map[key]string

func (p textPart) fields(k key) string { return p[k] }
func (p textPart) has(k key) bool      { return p[k] != "" }
func (p textPart) keys() iter.Seq[key] { return maps.Keys(p) }

// text returns a part of format 1, which it makes if need be.
func (s *state) text(name string) textPart {
	if s.parts[name] == nil {
		s.parts[name] = textPart{}
	}
	return s.parts[name].(textPart)
}

// setText writes an item, or removes it if it has no fields.
func (s *state) setText(name string, p textPart, k key, fields string) {
	s.note(name, k)
	s.items, s.bytes = s.items-len(p), s.bytes-len(p[k])
	if fields == "" {
		delete(p, k)
	} else {
		p[k] = fields
	}
	s.items, s.bytes = s.items+len(p), s.bytes+len(fields)
}

// A textChange says which items of a part to write, as they are in the state.
type textChange struct {
	name  string
	whole bool
	keys  []key
}

func encodeTextTick(e *wire.Encoder, t *tick, changes []textChange, s *state) {
	e.Uint(uint64(t.index))
	e.Text(t.hash)
	e.Bool(t.hasDraws)
	e.Count(len(t.draws))
	for _, d := range t.draws {
		for _, text := range [...]string{d.Kind, d.Result, d.State, d.Site, d.System} {
			e.Text(text)
		}
	}
	e.Count(len(changes))
	for _, change := range changes {
		p := s.text(change.name)
		if change.whole {
			change.keys = slices.AppendSeq(change.keys[:0], p.keys())
		}
		slices.SortFunc(change.keys, compareKeys)
		e.Text(change.name)
		e.Bool(change.whole)
		e.Count(len(change.keys))
		for _, k := range change.keys {
			e.Text(k.String())
			e.Text(p[k])
		}
	}
}

// decodeTextTick reads what follows a tick's number.
func decodeTextTick(d *wire.Decoder, t *tick, s *state) {
	t.hash, t.hasDraws = d.Text(), d.Bool()
	t.readDraws(d, func() Draw {
		return Draw{Kind: d.Text(), Result: d.Text(), State: d.Text(), Site: d.Text(), System: d.Text()}
	})
	for n := d.Count("the number of parts", maxParts); n > 0 && d.Err() == nil; n-- {
		name := d.Text()
		p := s.text(name)
		if d.Bool() {
			for k := range p {
				s.setText(name, p, k, "")
			}
		}
		for n := d.Count("the number of items", maxItems); n > 0 && d.Err() == nil && s.items <= maxItems; n-- {
			k, err := parseKey(d.Text())
			d.Fail(err)
			s.setText(name, p, k, d.Text())
		}
		t.parts = append(t.parts, name)
	}
	// Format 1 limits the text of a tick, but not that of the state.
	if s.items > maxItems || len(s.parts) > maxParts {
		d.Fail(errTooLarge)
	}
}

func (t *tick) readDraws(d *wire.Decoder, read func() Draw) {
	const leastSize = 3
	n := d.Count("the number of draws", maxDraws)
	if n > d.Len()/leastSize {
		d.Failf("it has no room for its %d draws", n)
		return
	}
	for t.draws = slices.Grow(t.draws, n); n > 0 && d.Err() == nil; n-- {
		t.draws = append(t.draws, read())
	}
}
