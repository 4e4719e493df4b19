package ecs

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/isotick/isotick/internal/parallel"
)

// A split loop is cut by its number of rows alone, never by the number of
// workers, so that even a body that wrongly depends on the cuts repeats.
const (
	spansPerSplit = 64
	minSpanRows   = 16
)

// A splitter runs a query's spans on the world's workers.
type splitter struct {
	// running is held for a whole split, since two systems that only read may
	// split one query at the same time.
	running sync.Mutex
	body    func(*Buffer, *span)
	spans   []span
	buffers []paddedBuffer // one a span
	group   parallel.Group
	job     func(int)
}

// paddedBuffer keeps two workers' buffers off one cache line.
type paddedBuffer struct {
	Buffer
	_ [64]byte
}

func (s *splitter) run(q *query) {
	w := q.world
	outermost := w.together == nil && !w.splitting
	if outermost {
		w.refreshDerived()
	}
	var own cursor
	loop := q.begin(&own, wholeTables)
	cutter := *loop
	cutter.number = 0 // so that its end does not close the loop
	s.cut(&cutter, q.Count())
	if s.job == nil {
		s.job = func(i int) { s.body(&s.buffers[i].Buffer, &s.spans[i]) }
	}
	if outermost {
		w.share(func() { s.workAlone(w) })
	} else {
		s.work(w)
	}
	for i := range s.spans {
		if b := &s.buffers[i].Buffer; len(b.changes) > 0 {
			w.mustOwnStructure()
			w.pending.take(b)
		}
	}
	if w.revision > 1 && !w.shared && w.loops > 1 {
		w.pending.apply()
	}
	loop.close()
}

// workAlone is work for a split that nothing else runs beside.
func (s *splitter) workAlone(w *World) {
	w.splitting = true
	defer func() { w.splitting = false }()
	s.work(w)
}

func (s *splitter) work(w *World) {
	switch {
	case w.checker != nil:
		w.checker.runSplit(len(s.spans), s.job)
	case w.reversed:
		for i := range slices.Backward(s.spans) {
			s.job(i)
		}
	default:
		s.group.Run(w.workers, len(s.spans), s.job)
	}
}

func (s *splitter) cut(c *cursor, rows int) {
	size := max(minSpanRows, (rows+spansPerSplit-1)/spansPerSplit)
	s.spans = s.spans[:0]
	for c.next(c.given) {
		for from := 0; from < c.rows; from += size {
			piece := span{rows: min(size, c.rows-from), entities: unsafe.Add(c.entities, from*entitySize)}
			for i := range c.query.typed {
				piece.data[i] = unsafe.Add(c.data[i], uintptr(from)*c.stride[i])
			}
			s.spans = append(s.spans, piece)
		}
	}
	for len(s.buffers) < len(s.spans) {
		s.buffers = append(s.buffers, paddedBuffer{})
	}
	for i := range s.spans {
		s.buffers[i].reset() // a loop that panicked may have left changes
	}
}
