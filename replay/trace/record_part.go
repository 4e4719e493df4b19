package trace

import (
	"bytes"
	"slices"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/wire"
)

// followed is what a recorder last saw of a part.
type followed struct {
	*layout
	world                ecs.Reader
	changes              changeEncoder
	itemCount, byteCount int // that a reader holds for it

	seen, spare rowSet
	places      []int32 // in seen, by the index of a handle; may be stale
	kept        []bool  // by place in seen

	stamp uint64 // of a grid
	cells []int
}

// A rowSet is a copy of a part's rows.
type rowSet struct {
	runs   []ecs.Run
	data   []byte
	starts []int
}

func (s *rowSet) row(i int) []byte { return s.data[s.starts[i]:][:s.runs[i].Size] }

func newFollowed(world ecs.Reader, p ecs.Part) (*followed, error) {
	l, types, err := layoutOf(p)
	if err != nil {
		return nil, err
	}
	if p.Width*p.Height > maxTickSize/max(l.size, 1) {
		return nil, errTooLarge
	}
	return &followed{layout: l, world: world, changes: changeEncoder{layout: l, types: types}}, nil
}

// catchUp gives changes what has happened since the last time, or all that there is.
func (f *followed) catchUp(whole bool) {
	if whole {
		f.changes.named = map[enumValue]bool{}
		f.seen.runs, f.seen.data, f.itemCount, f.byteCount = f.seen.runs[:0], f.seen.data[:0], 0, 0
	}
	if f.paged {
		f.catchUpGrid(whole)
	} else {
		f.catchUpRows()
	}
}

func (f *followed) catchUpRows() {
	old, now := &f.seen, &f.spare
	now.runs, now.data = f.world.AppendValues(f.name, now.runs[:0], now.data[:0])
	if slices.Equal(old.runs, now.runs) { // as in most ticks
		if !bytes.Equal(old.data, now.data) {
			for i, run := range old.runs {
				f.changes.compare(run, old.row(i), now.data[old.starts[i]:][:run.Size])
			}
			old.data, now.data = now.data, old.data
		}
		return
	}
	f.kept = append(f.kept[:0], make([]bool, len(old.runs))...)
	now.starts, f.itemCount, f.byteCount = now.starts[:0], 0, 0
	for i, run := range now.runs {
		now.starts, f.itemCount, f.byteCount = append(now.starts, f.byteCount), f.itemCount+f.items(run.Size), f.byteCount+run.Size
		if was, ok := f.find(run); ok {
			f.kept[was] = true
			f.changes.compare(run, old.row(was), now.row(i))
		} else {
			f.changes.write(run, nil, now.row(i))
		}
		f.places[run.Index] = int32(i)
	}
	for i, kept := range f.kept {
		if !kept {
			f.changes.remove(old.runs[i])
		}
	}
	f.seen, f.spare = f.spare, f.seen
}

// find returns where a handle's row was, and makes room to note where it is.
func (f *followed) find(run ecs.Run) (int, bool) {
	if more := int(run.Index) + 1 - len(f.places); more > 0 {
		f.places = append(f.places, make([]int32, more)...)
	}
	i := int(f.places[run.Index])
	return i, i < len(f.seen.runs) && f.seen.runs[i].Index == run.Index && f.seen.runs[i].Generation == run.Generation
}

// catchUpGrid looks only at the cells that were written, if the grid remembers them.
func (f *followed) catchUpGrid(whole bool) {
	var known bool
	f.cells, known = f.world.ChangedSince(f.name, f.stamp, f.cells[:0])
	f.stamp = f.world.Stamp(f.name)
	pageSize := pageCells * f.size
	page := func(data []byte, n int) []byte {
		return data[min(n*pageSize, len(data)):min((n+1)*pageSize, len(data))]
	}
	if whole || !known {
		old := f.seen.data
		if whole {
			old = nil
		} else {
			f.seen.data = nil
		}
		_, f.seen.data = f.world.AppendValues(f.name, nil, f.seen.data)
		for n := 0; n*pageSize < len(f.seen.data); n++ {
			f.comparePage(n, page(old, n), page(f.seen.data, n))
		}
		return
	}
	slices.Sort(f.cells)
	for cells := slices.Compact(f.cells); len(cells) > 0; {
		n := cells[0] / pageCells
		f.spare.data = append(f.spare.data[:0], page(f.seen.data, n)...)
		for ; len(cells) > 0 && cells[0]/pageCells == n; cells = cells[1:] {
			value, _ := f.world.Value(f.name, ecs.Key{Index: cells[0]})
			copy(f.seen.data[cells[0]*f.size:], plain.Bytes(value))
		}
		f.comparePage(n, f.spare.data, page(f.seen.data, n))
	}
}

// comparePage keeps a row only for a page that is not all zero.
func (f *followed) comparePage(n int, old, now []byte) {
	run, sign := ecs.Run{Index: uint32(n)}, 0
	switch was, is := !allZero(old), !allZero(now); {
	case was && is:
		f.changes.compare(run, old, now)
	case is:
		f.changes.write(run, nil, now)
		sign = 1
	case was:
		f.changes.remove(run)
		sign = -1
	}
	f.itemCount, f.byteCount = f.itemCount+sign*f.items(len(now)), f.byteCount+sign*len(now)
}

// A changeEncoder gathers the changes to one part in one tick.
type changeEncoder struct {
	*layout
	types               []*plain.Type      // by field
	named               map[enumValue]bool // in this block
	rows, names         wire.Encoder
	rowCount, nameCount int
}

func (c *changeEncoder) compare(run ecs.Run, old, now []byte) {
	if !bytes.Equal(old, now) {
		c.write(run, old, now)
	}
}

func (c *changeEncoder) remove(run ecs.Run) { c.startRow(run, 0) }

func (c *changeEncoder) startRow(run ecs.Run, sizeAndOne int) {
	c.rowCount++
	c.rows.Uint(uint64(run.Index))
	c.rows.Uint(uint64(run.Generation))
	c.rows.Count(sizeAndOne)
}

func (c *changeEncoder) write(run ecs.Run, old, now []byte) {
	c.startRow(run, len(now)+1)
	c.rows = appendDelta(c.rows, old, now)
	for _, i := range c.enums {
		f := &c.fields[i]
		for at := 0; at < len(now); at += c.size {
			if bits := f.bits(now[at:]); at >= len(old) || bits != f.bits(old[at:]) {
				c.nameOnce(enumValue{i, bits}, now[at+f.at:][:f.size])
			}
		}
	}
}

// nameOnce asks the game only about values that occur, since another may make it panic.
func (c *changeEncoder) nameOnce(value enumValue, canonical []byte) {
	if c.named[value] {
		return
	}
	c.named[value] = true
	if text, _ := c.types[value.field].Trusted(canonical).MarshalJSON(); text[0] == '"' { // a Value always marshals
		c.nameCount++
		c.names.Count(value.field)
		c.names.Uint(value.bits)
		c.names.Text(string(text))
	}
}

// flush appends the changes, if there are any, as those of the part with a number.
func (c *changeEncoder) flush(to *wire.Encoder, number int) {
	if c.rowCount == 0 {
		return
	}
	to.Count(number)
	to.Count(c.rowCount)
	to.Bytes(c.rows)
	to.Count(c.nameCount)
	to.Bytes(c.names)
	c.rows, c.names, c.rowCount, c.nameCount = c.rows[:0], c.names[:0], 0, 0
}
