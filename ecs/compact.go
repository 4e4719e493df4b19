package ecs

import "unsafe"

// keptStaging is the most words that compaction keeps for its next run.
const keptStaging = 1 << 20

// compact moves the cells of all loose entities to their rows. They go through a
// buffer, since a row may still hold the cells of another. If pointers may still
// be in use, the tables move to new memory first, so that a write is found out.
func (w *World) compact(inUse bool) {
	l := &w.loose
	l.arrivals, l.staged = l.arrivals[:0], l.staged[:0]
	for _, t := range l.tables {
		w.stage(t)
	}
	for _, f := range l.frames {
		w.dropFrame(f)
	}
	arrivals, staged := l.arrivals, pointerTo(l.staged)
	for _, t := range l.tables {
		if w.takeBack(t); inUse {
			t.relocate(cap(t.entities))
		}
		arrivals, staged = t.unstage(arrivals, staged)
	}
	l.tables, l.frames = l.tables[:0], l.frames[:0]
	l.compactions++
	if cap(l.staged) > keptStaging {
		l.staged, l.arrivals = nil, nil
	}
}

// stage buffers a table's loose entities. A zero arrival ends them.
func (w *World) stage(t *table) {
	l := &w.loose
	first := len(l.arrivals)
	for i := range t.edits {
		if edit := &t.edits[i]; t.latest[edit.row] == uint32(i+1) {
			if t.latest[edit.row] = 0; !edit.entity.IsZero() {
				l.arrivals = append(l.arrivals, arrival{edit.entity, w.slots[edit.entity.entityIndex], edit.row})
			}
		}
	}
	arrivals := l.arrivals[first:]
	for i := range t.columns {
		c, start := &t.columns[i], len(l.staged)
		words := wordsFor(len(arrivals), c.stride)
		l.staged = resized(l.staged, start+words+1)[:start+words] // a pointer may step past the last word
		to := unsafe.Add(pointerTo(l.staged), 8*start)
		for j := range arrivals {
			from := &arrivals[j].from
			copyCell(unsafe.Add(to, uintptr(j)*c.stride), c.component.cell(from.place, from.row), c.stride)
		}
	}
	l.arrivals = append(l.arrivals, arrival{})
}

func wordsFor(cells int, stride uintptr) int { return int((uintptr(cells)*stride + 7) / 8) }

// unstage puts the table's arrivals in their rows, and returns those of the next.
func (t *table) unstage(arrivals []arrival, staged unsafe.Pointer) ([]arrival, unsafe.Pointer) {
	t.reserve(t.rows)
	had := len(t.entities)
	t.entities, t.lowest = t.entities[:t.rows], min(t.lowest, t.rows)
	n := 0
	for ; !arrivals[n].entity.IsZero(); n++ {
		a := &arrivals[n]
		t.entities[a.row], t.world.slots[a.entity.entityIndex] = a.entity, slot{a.entity.generation, a.row, t.id}
		if int(a.row) < had {
			t.refilled[a.row>>markShift] = marked
		}
	}
	for i := range t.columns {
		c := &t.columns[i]
		for j := range arrivals[:n] {
			copyCell(c.at(arrivals[j].row), unsafe.Add(staged, uintptr(j)*c.stride), c.stride)
		}
		staged = unsafe.Add(staged, 8*wordsFor(n, c.stride))
	}
	t.disturbed, t.edits, t.nursery = false, t.edits[:0], nil
	t.reshape()
	return arrivals[n+1:], staged
}

func (w *World) dropFrame(f *frame) {
	for _, place := range f.places {
		w.freePlace(place)
	}
	for _, a := range f.annexes {
		c, exposed := a.component, 0
		if a.mark != unmarked {
			exposed = len(f.entities) * c.typ.Stride
		}
		a.mark, a.frame, c.annexes = unmarked, nil, c.annexes[:0]
		if len(c.spareAnnexes) < keptSpares {
			w.guard.shelve(&a.spare, exposed)
			c.spareAnnexes = append(c.spareAnnexes, a)
		} else {
			w.guard.retire(&c.described, bytesAt(a.data, uintptr(exposed)))
		}
	}
	if f.home != nil {
		f.home.frames[f.first>>markShift] = nil
	}
	f.home, f.latest, f.entities, f.places, f.annexes = nil, nil, nil, f.places[:0], f.annexes[:0]
	if len(w.loose.spareFrames) < keptSpares {
		w.loose.spareFrames = append(w.loose.spareFrames, f)
	}
}
