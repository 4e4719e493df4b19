package ecs

// While pointers into a table may be held, a structural change moves no cell.
// The table is then disturbed: its memory stays as it is, a log says which entity
// each row has now, and an entity whose cells are not at its row is loose. The
// rows change exactly as they would have in memory, so no result depends on
// which way a change took. When the task ends, compact puts the cells in place.
//
// The invariant of the unsafe pointers here: every place's cells hold at least
// one more value than the highest row that a slot names in it.

import (
	"slices"
	"unsafe"
)

// A disturbance is the part of a table that lasts until it is compacted.
type disturbance struct {
	disturbed bool
	rows      int // as the rules see them
	edits     []rowEdit
	latest    []uint32 // by row: its last edit, as an index plus one
	frames    []*frame // by run of markRows rows in memory
	nursery   *frame   // for the next entity that is spawned
}

// A rowEdit gives a row to an entity, or with the zero Entity removes the row.
type rowEdit struct {
	entity   Entity
	serial   uint64 // among the edits of all tables
	row      uint32
	previous uint32 // the row's edit before this one, as in latest
}

// A frame holds the cells of loose entities: it is either some adjacent rows of
// a table's memory, or room for new entities. A component that this memory lacks
// is kept in an annex. The frame has a place for each table that its entities are in.
type frame struct {
	latest      *table // of the place that was last asked for
	latestPlace uint32
	first       uint32 // of the home's rows
	home        *table // nil for new entities
	entities    []Entity
	places      []uint32
	annexes     []*annex
	rows        [markRows]uint32 // of each loose entity, in the table that it is in now
	born        [markRows]Entity // the memory of entities, if there is no home
}

type annex struct {
	spare
	component *component
	frame     *frame
	mark      uint8
}

// looseRows is the world's share of the above, and buffers that are used again.
type looseRows struct {
	tables      []*table // the disturbed ones
	frames      []*frame
	spareFrames []*frame
	serial      uint64
	compactions uint64
	arrivals    []arrival
	staged      []uint64
}

// An arrival is a loose entity on its way to its row.
type arrival struct {
	entity Entity
	from   slot
	row    uint32
}

// keptSpares bounds the frames, and each component's annexes, that wait to be used again.
const keptSpares = 1024

// count returns how many entities the table has.
func (t *table) count() int {
	if t.disturbed {
		return t.rows
	}
	return len(t.entities)
}

// entityAt returns the entity that a row had after some number of edits, or the
// zero Entity if the table was shorter then.
func (t *table) entityAt(row int, serial uint64) Entity {
	if row < len(t.latest) {
		for i := t.latest[row]; i != 0; i = t.edits[i-1].previous {
			if edit := &t.edits[i-1]; edit.serial <= serial {
				return edit.entity
			}
		}
	}
	if row < len(t.entities) {
		return t.entities[row]
	}
	return Entity{}
}

// entityNow returns the entity that a row has.
func (t *table) entityNow(row int) Entity { return t.entityAt(row, t.world.loose.serial) }

// unedited returns how many rows from one on have kept their entities, up to a limit.
func (t *table) unedited(row, limit int) int {
	limit = min(limit, len(t.entities)-row)
	for n := 0; n < limit && row+n < len(t.latest); n++ {
		if t.latest[row+n] != 0 {
			return n
		}
	}
	return limit
}

func (t *table) disturb() {
	if w := t.world; !t.disturbed {
		t.disturbed, t.plain, t.rows = true, false, len(t.entities)
		w.loose.tables = append(w.loose.tables, t)
	}
}

func (t *table) edit(row uint32, e Entity) {
	if int(row) >= len(t.latest) {
		t.latest = extended(t.latest, max(int(row)+markRows, len(t.entities)))
	}
	t.world.loose.serial++
	t.edits = append(t.edits, rowEdit{e, t.world.loose.serial, row, t.latest[row]})
	t.latest[row], t.world.lent[t.id] = uint32(len(t.edits)), lentBeforeEdit
}

// lentBeforeEdit stands in [World.lent] for a disturbed table until it is handed
// out again. It shares no bit with a mark, so Get replaces it.
const lentBeforeEdit = 4

// lentSinceEdits reports whether a pointer into a disturbed table may be younger
// than that table's last edit.
func (w *World) lentSinceEdits() bool {
	isLent := func(place uint32) bool { return w.lent[place] == 1 }
	return slices.ContainsFunc(w.loose.tables, func(t *table) bool { return isLent(t.id) }) ||
		slices.ContainsFunc(w.loose.frames, func(f *frame) bool { return slices.ContainsFunc(f.places, isLent) })
}

// enter gives a loose entity a new last row.
func (t *table) enter(e Entity, s *slot) {
	t.disturb()
	t.world.frames[s.place].rows[s.row] = uint32(t.rows)
	t.edit(uint32(t.rows), e)
	t.rows++
}

// leave takes an entity from a table that is held, and gives its row to the last one.
func (w *World) leave(t *table, s *slot) {
	t.disturb()
	row := s.row
	if s.place != t.id {
		row = w.frames[s.place].rows[s.row]
	}
	t.rows, t.eviction.wanted = t.rows-1, true
	if last := uint32(t.rows); last != row {
		e := t.entityNow(t.rows)
		filler := &w.slots[e.entityIndex]
		w.loosen(filler, t, t).rows[filler.row] = row
		t.edit(row, e)
	}
	t.edit(uint32(t.rows), Entity{})
	w.interruptLoops(t)
}

func (w *World) moveLoose(e Entity, s *slot, from, to *table) {
	w.leave(from, s)
	w.loosen(s, from, to)
	to.enter(e, s)
}

func (w *World) createLoose(e Entity, t *table) (place, row uint32) {
	if t.nursery == nil || len(t.nursery.entities) == markRows {
		t.nursery = w.newFrame(nil, 0)
	}
	f, s := t.nursery, &w.slots[e.entityIndex]
	*s = slot{e.generation, uint32(len(f.entities)), w.placeFor(f, t)}
	f.entities = append(f.entities, e)
	t.enter(e, s)
	return s.place, s.row
}

// loosen has a slot name the same cells as before, as those of a loose entity
// of some table.
func (w *World) loosen(s *slot, from, to *table) *frame {
	f := w.frames[s.place]
	if f == nil {
		run := int(s.row >> markShift)
		if run >= len(from.frames) {
			from.frames = extended(from.frames, marksFor(len(from.entities)))
		}
		if from.frames[run] == nil {
			from.frames[run] = w.newFrame(from, run<<markShift)
		}
		f, s.row = from.frames[run], s.row%markRows
	}
	s.place = w.placeFor(f, to)
	return f
}

func (w *World) newFrame(home *table, first int) *frame {
	f, ok := pop(&w.loose.spareFrames)
	if !ok {
		f = new(frame)
	}
	f.home, f.first, f.entities = home, uint32(first), f.born[:0]
	if home != nil {
		f.entities = home.entities[first:min(first+markRows, len(home.entities))]
	}
	w.loose.frames = append(w.loose.frames, f)
	return f
}

// placeFor returns the place at which a frame's rows have the components of a table.
func (w *World) placeFor(f *frame, t *table) uint32 {
	if f.latest != t {
		f.latest, f.latestPlace = t, w.findPlace(f, t)
	}
	return f.latestPlace
}

func (w *World) findPlace(f *frame, t *table) uint32 {
	for _, place := range f.places {
		if w.tables[place] == t {
			return place
		}
	}
	place := w.newPlace(t, f)
	f.places = append(f.places, place)
	for _, c := range t.components {
		data, marks := f.cellsOf(c)
		c.cells[place] = cells{data, marksFrom(marks), &w.lent[place], &w.lent[place]}
	}
	return place
}

func (f *frame) cellsOf(c *component) (data unsafe.Pointer, mark *uint8) {
	if f.home != nil {
		if col := c.byTable[f.home.id]; col != nil {
			return col.at(f.first), &col.marks[f.first>>markShift]
		}
	}
	a := f.annexOf(c)
	return a.data, &a.mark
}

func (f *frame) annexOf(c *component) *annex {
	for _, a := range f.annexes {
		if a.component == c {
			return a
		}
	}
	a, ok := pop(&c.spareAnnexes)
	if ok {
		c.world.guard.reuse(&c.described, &a.spare)
	} else {
		a = &annex{spare: spare{data: allocate(max(1, (markRows+1)*uint64(c.typ.Stride)))}, component: c}
	}
	a.frame, f.annexes, c.annexes = f, append(f.annexes, a), append(c.annexes, a)
	return a
}

// gather returns the table's handles in the order of their rows. Those of a
// disturbed table are good until the next call of either gather.
func (t *table) gather() []Entity {
	if !t.disturbed {
		return t.entities
	}
	entities := unsafe.Slice((*Entity)(t.world.scratch.gathering(t.rows*entityType.Stride)), t.rows)
	for row := range entities {
		entities[row] = t.entityNow(row)
	}
	return entities
}

// gather returns the column's cells in the order of their rows, like [table.gather].
func (c *column) gather() unsafe.Pointer {
	t := c.table
	if !t.disturbed || c.stride == 0 {
		return c.data
	}
	data := t.world.scratch.gathering(t.rows * int(c.stride))
	for row := range t.rows {
		copyCell(unsafe.Add(data, uintptr(row)*c.stride), c.component.find(t.entityNow(row)), c.stride)
	}
	return data
}

func (s *scratch) gathering(size int) unsafe.Pointer {
	s.gathered = resized(s.gathered[:0], size/8+1)
	return pointerTo(s.gathered)
}
