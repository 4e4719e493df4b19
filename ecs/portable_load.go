package ecs

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// UnmarshalBinary replaces the state with a portable snapshot's, as [World.Load] does.
func (w *World) UnmarshalBinary(data []byte) error {
	saved, err := ParseSaved(data)
	if err != nil {
		return err
	}
	return w.Load(saved)
}

// Load replaces the state with a saved one. Parts and fields go by name, and those that
// are new get zero, or in a resource the value that setup gave. It refuses to lose data,
// except for the parts and fields in drop, such as "unit" or "unit.Cargo.Weight", which
// it treats as new. After an error the world is as it was.
func (w *World) Load(saved *Saved, drop ...string) error {
	d, err := w.decode(saved, drop)
	if err != nil {
		return fmt.Errorf("ecs: snapshot: %w", err)
	}
	return w.restoreValidated(&Snapshot{d.out.state})
}

// Fits reports whether a world would load the state unchanged, so that on the
// engine revision that saved it, it has the hash that it had.
func (s *Saved) Fits(w *World) bool {
	f, err := w.fit(s, nil)
	return err == nil && !f.changed
}

// decode turns a saved state into a snapshot in memory, without touching the world.
// What it returns is complete and not yet applied.
func (w *World) decode(saved *Saved, drop []string) (*decoder, error) {
	f, err := w.fit(saved, drop)
	if err != nil {
		return nil, err
	}
	d := &decoder{fitter: f, out: saver{&state{layout: w.layout}, new(nodePool)}, columns: map[string][][]stretch{}}
	for _, p := range w.parts {
		p.decode(d)
	}
	return d, nil
}

// A decoder lays fitted contents out as a snapshot in memory has them.
type decoder struct {
	*fitter
	out     saver
	scratch scratch
	columns map[string][][]stretch // by component and table: where its rows are among the values
}

// A stretch is some consecutive values.
type stretch struct{ first, count int }

// unpacked returns n values as they lie in memory, until the next call.
func (d *decoder) unpacked(typ *plain.Type, canonical []byte, n int) unsafe.Pointer {
	data := d.scratch.gathering(n * typ.Stride)
	typ.Unpack(typ.Memory(data, n), canonical)
	return data
}

func (s *structure) decode(d *decoder) {
	type source struct {
		*savedRows
		kept []string
	}
	sources := make([]source, len(d.saved.tables))
	for i := range sources {
		t := &d.saved.tables[i]
		sources[i] = source{t, slices.DeleteFunc(slices.Clone(t.names), func(name string) bool { return d.kept(name) == nil })}
	}
	// Tables that differed only in dropped components become one.
	slices.SortStableFunc(sources, func(a, b source) int { return slices.Compare(a.kept, b.kept) })
	for len(sources) > 0 {
		names := sources[0].kept
		spans := make([][]stretch, len(names))
		var entities []Entity
		for ; len(sources) > 0 && slices.Equal(sources[0].kept, names); sources = sources[1:] {
			t := sources[0]
			entities = append(entities, t.entities...)
			for i, name := range names {
				at, _ := slices.BinarySearch(t.names, name)
				spans[i] = append(spans[i], stretch{t.first[at], len(t.entities)})
			}
		}
		for i, name := range names {
			d.columns[name] = append(d.columns[name], spans[i])
		}
		d.out.tables = append(d.out.tables, savedTable{names: names})
		d.out.values(entityType, pointerTo(entities), len(entities))
	}
	d.out.slots = len(d.saved.generations)
	d.out.values(entityType, pointerTo(d.saved.free), len(d.saved.free))
}

func (c *component) decode(d *decoder) {
	if c.typ.Stride == 0 {
		return
	}
	values, size := d.fitted[c.name].values, c.typ.Size
	for _, spans := range d.columns[c.name] {
		first := spans[0]
		canonical, rows := slices.Clip(values[first.first*size:][:first.count*size]), first.count
		for _, s := range spans[1:] {
			canonical, rows = append(canonical, values[s.first*size:][:s.count*size]...), rows+s.count
		}
		d.out.values(c.typ, d.unpacked(c.typ, canonical, rows), rows)
	}
}

func (r *resource) decode(d *decoder) {
	d.out.values(byteType, d.unpacked(r.typ, d.fitted[r.name].values, 1), r.typ.Stride)
}

func (s *listStore) decode(d *decoder) {
	fitted := d.fitted[s.name]
	var lists vector
	d.out.pool.resize(&lists, len(fitted.heads))
	values := fitted.values
	for i, head := range fitted.heads {
		if size := int(head.length) * s.typ.Size; head.generation != 0 {
			*d.out.pool.own(&lists, i) = s.decodeList(d, &head, values[:size])
			values = values[size:]
		}
	}
	d.out.arrays = append(d.out.arrays, savedArray{lists, len(fitted.heads)})
	d.out.values(entityType, pointerTo(fitted.free), len(fitted.free))
}

func (s *listStore) decodeList(d *decoder, head *listHead, canonical []byte) *node {
	items := d.unpacked(s.typ, canonical, int(head.length))
	if s.isLong(head.length) {
		return longListNode(d.out.pool, head, saveOnce(d.out.pool, s.typ, items, int(head.length)))
	}
	d.scratch.packed = append(append(d.scratch.packed[:0], head.saved()...), s.typ.Memory(items, int(head.length))...)
	return d.out.pool.page(d.scratch.packed)
}

func (g *grid) decode(d *decoder) {
	canonical, cells := d.fitted[g.name].values, g.width*g.height
	d.out.values(g.typ, d.unpacked(g.typ, canonical, cells), cells)
	d.out.values(editType, nil, 0)
	var saved savedGrid
	for i := range cells {
		var word [8]byte
		copy(word[:], canonical[i*g.typ.Size:(i+1)*g.typ.Size])
		if bits := binary.LittleEndian.Uint64(word[:]); bits != 0 {
			saved.sum += cellKey(i) * mix(bits)
		}
	}
	d.out.grids = append(d.out.grids, saved)
}

func (a *asset) decode(*decoder) {}
