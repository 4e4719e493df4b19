package ecs

import (
	"errors"
	"math"
	"slices"
	"unsafe"
)

// A span is some entities whose cells are adjacent in memory.
type span struct {
	rows     int
	entities unsafe.Pointer
	data     [maxArity]unsafe.Pointer // nil for an optional component that they lack
}

func (s *span) handles() []Entity { return unsafe.Slice((*Entity)(s.entities), s.rows) }

// cellsOf returns a span's cells of one component, or nil if its entities lack that.
func cellsOf[T any](s *span, i int) []T {
	if s.data[i] == nil {
		return nil
	}
	return unsafe.Slice((*T)(s.data[i]), s.rows)
}

// A cursor is a loop's place. The loop visits the rows that its tables had when
// it began, and passes over each entity that has since died or stopped matching.
type cursor struct {
	span   // a structural change in its table sets rows to 0, so that the loop asks again
	stride [maxArity]uintptr

	query     *query
	match     *match
	row       int    // in the match's table, of the span's first entity
	given     int    // how many rows the span had at first
	reach     int    // the most rows in the next span
	serial    uint64 // of the last edit before the loop began
	number    int    // in the world's cursors, plus one; 0 while the world is shared
	depth     int    // how many loops were open before it
	abandoned bool

	pieces []piece // of a disturbed table, for a loop over columns
	piece  int     // the next of those
}

// A piece is some adjacent rows of a place.
type piece struct {
	place    uint32
	row      int
	entities []Entity
}

// A loop by entity takes spans of growing length, since all of a span counts as
// written, and the loop may stop early.
const (
	firstReach  = 256
	reachFactor = 8
	wholeTables = math.MaxInt
)

// begin opens a loop. Every way out of it must close the cursor, without defer,
// which would stop the loop from being inlined. While the world is shared, the
// cursor is the caller's own, since no change can interrupt it.
func (q *query) begin(own *cursor, reach int) *cursor {
	c, w := own, q.world
	if !w.shared {
		if w.revision == 1 && reach == wholeTables {
			q.makeWhole()
		}
		c = w.openCursor()
		c.depth, c.pieces, c.piece = w.loops-1, c.pieces[:0], 0
	} else if w.together != nil {
		q.claimLoop()
	}
	c.query, c.match, c.row, c.given, c.reach, c.serial = q, q.first, 0, 0, reach, w.loose.serial
	return c
}

// makeWhole serves revision 1, which promises each table in one piece. That moves
// cells, so it is done only where it is needed, and only if every pointer to them
// is older than a structural change, which is all the life that revision promised.
func (q *query) makeWhole() {
	w := q.world
	if w.loops == 0 && w.deriving == 0 && slices.ContainsFunc(w.loose.tables, q.admits) && !w.lentSinceEdits() {
		w.compact(true)
	}
}

func (w *World) openCursor() *cursor {
	w.loops++
	for _, c := range w.cursors {
		if c.query == nil {
			return c
		}
	}
	w.cursors = append(w.cursors, &cursor{number: len(w.cursors) + 1})
	return w.cursors[len(w.cursors)-1]
}

// close ends the loop.
func (c *cursor) close() {
	if c.number == 0 {
		return
	}
	w := c.query.world
	c.query, c.match = nil, nil
	if w.loops--; w.loops > 0 {
		return
	}
	if len(w.pending.changes) > 0 {
		w.pending.apply()
	}
	if !w.holding && len(w.loose.tables) > 0 {
		w.compact(w.checker != nil)
	}
}

var errAbandoned = errors.New("ecs: a query loop went on after its system had returned, or after a restore")

// abandonLoops closes the loops that a recovered panic or an iter.Pull left open.
func (w *World) abandonLoops() {
	for _, c := range w.cursors {
		c.rows, c.match, c.number, c.abandoned = 0, nil, 0, true
	}
	w.cursors, w.loops, w.shared = nil, 0, false
	w.pending.reset()
}

// closeLoopsFrom closes the loops that a panic left open inside some others.
func (w *World) closeLoopsFrom(depth int) {
	for _, c := range w.cursors {
		if c.query != nil && c.depth >= depth {
			c.close()
		}
	}
}

// isLoopedOver reports whether an open loop visits a table, which must then keep
// the rows that it had.
func (w *World) isLoopedOver(t *table) bool {
	for _, c := range w.cursors {
		if c.query != nil && c.query.admits(t) {
			return true
		}
	}
	return false
}

func (w *World) interruptLoops(t *table) {
	for _, c := range w.cursors {
		if c.match != nil && c.match.table == t {
			c.rows = 0
		}
	}
}

// next moves past the rows that were visited, and to the next span. At the end
// it closes the loop and returns false.
//
//go:norace
func (c *cursor) next(visited int) bool {
	// This is advance for a loop that goes on to a small table, where its cost would show.
	m := c.match
	if m != nil && c.given > 0 {
		if m.table.disturbed || c.row+visited < len(m.table.entities) {
			return c.advance(visited)
		}
		m = m.next
	}
	for m != nil && len(m.table.entities) == 0 && !m.table.disturbed {
		m = m.next
	}
	c.match, c.row = m, 0
	if m == nil || m.table.disturbed || len(m.table.entities) > markRows {
		c.given = 0
		return c.advance(0)
	}
	t := m.table
	c.entities, c.rows, c.given, t.world.lent[t.id] = pointerTo(t.entities), len(t.entities), len(t.entities), 1
	for i, col := range m.columns[:len(c.query.typed)] {
		c.data[i], c.stride[i] = col.data, col.stride
	}
	for _, col := range m.written {
		col.marks[0] = marked
	}
	return true
}

func (c *cursor) advance(visited int) bool {
	if visited < c.given {
		c.reach = 2 // more changes are likely, and finding a long span takes time
	} else if visited == c.reach {
		c.reach = min(visited, maxEntities/reachFactor) * reachFactor
	}
	c.row += visited
	for m := c.match; m != nil; m, c.row = m.next, 0 {
		t := m.table
		if c.match = m; t.disturbed {
			if c.seek(t) {
				return true
			}
		} else if rest := len(t.entities) - c.row; rest > 0 {
			c.enter(t.id, c.row, t.entities[c.row:][:min(rest, c.reach)])
			return true
		}
	}
	if c.abandoned {
		panic(errAbandoned)
	}
	c.close()
	return false
}

// seek enters the next span of a disturbed table.
func (c *cursor) seek(t *table) bool {
	var p piece
	if c.reach == wholeTables && c.number != 0 {
		p = c.nextPiece(t)
	} else {
		p = c.find(t)
	}
	if len(p.entities) == 0 {
		return false
	}
	c.enter(p.place, p.row, p.entities)
	return true
}

// nextPiece finds all of a table's pieces when its turn comes. The loop then visits
// the entities that it would in one piece, so it does not matter that a cache may
// have held the table on one peer alone.
func (c *cursor) nextPiece(t *table) piece {
	if c.row == 0 {
		c.pieces, c.piece = c.pieces[:0], 0
		for p := c.find(t); len(p.entities) > 0; p = c.find(t) {
			c.pieces, c.row = append(c.pieces, p), c.row+len(p.entities)
		}
	}
	if c.piece == len(c.pieces) {
		return piece{}
	}
	c.piece++
	return c.pieces[c.piece-1]
}

// find returns the rows from the cursor's on that form a span, or none at the table's end.
func (c *cursor) find(t *table) piece {
	w := t.world
	for ; ; c.row++ {
		if n := t.unedited(c.row, c.reach); n > 0 {
			return piece{t.id, c.row, t.entities[c.row:][:n]}
		}
		e := t.entityAt(c.row, c.serial)
		if e.IsZero() {
			return piece{}
		}
		if s := w.locate(e); s != nil && (w.tables[s.place] == t || c.query.admits(w.tables[s.place])) {
			entities := w.frames[s.place].entities[s.row:]
			return piece{s.place, int(s.row), entities[:c.adjacent(t, s.place, entities)]}
		}
	}
}

// adjacent returns how many of a frame's entities, from the next one on, form a
// span. For a loop by entity that is one, which no later change can outdate.
func (c *cursor) adjacent(t *table, place uint32, entities []Entity) int {
	n := 1
	for ; c.reach == wholeTables && n < len(entities) && t.entityAt(c.row+n, c.serial) == entities[n]; n++ {
		if s := t.world.locate(entities[n]); s == nil || s.place != place {
			break
		}
	}
	return n
}

// enter makes some rows of a place the span, and hands them out.
//
//go:norace
func (c *cursor) enter(place uint32, row int, entities []Entity) {
	q := c.query
	c.entities, c.rows, c.given = pointerTo(entities), len(entities), len(entities)
	q.world.lent[place] = 1
	first, last := row>>markShift, (row+len(entities)-1)>>markShift
	for i := range q.typed {
		term := &q.typed[i]
		cells := term.component.cells[place]
		if cells.data == nil {
			c.data[i], c.stride[i] = nil, 0
			continue
		}
		c.data[i], c.stride[i] = unsafe.Add(cells.data, uintptr(row)*term.stride), term.stride
		for mark := first; mark <= last && !term.readOnly; mark++ {
			cells.marks[uint32(mark)] = marked
		}
	}
}
