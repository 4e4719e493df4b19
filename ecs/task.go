package ecs

import (
	"bytes"
	"errors"
)

// tasks says how long pointers are good. A task is a simulation's setup, or one
// system, command or hook. While one runs, no cell that was handed out moves or
// is used again. Outside one, a structural change ends the life of pointers.
type tasks struct {
	holding  bool     // a task is running
	stepping bool     // it is part of a tick
	task     uint64   // counts those that have ended, from 1
	touched  []*table // those that changed, or were handed out, since the world last settled
}

// strict reports whether check mode should move memory at every structural
// change, to find a pointer that is used past the life that its revision gave it.
func (w *World) strict() bool { return w.checker != nil && (w.revision == 1 || !w.holding) }

// takeBack notes that no pointer into a table is held any more.
func (w *World) takeBack(t *table) {
	w.lent[t.id], t.exposed = 0, true
	t.touch()
}

// eachLent calls f with each table into which a pointer may be held, but may pass
// over those that are disturbed.
func (w *World) eachLent(f func(*table)) {
	for place := 0; place < len(w.lent); place++ {
		skipped := bytes.IndexByte(w.lent[place:], 1)
		if skipped < 0 {
			return
		}
		place += skipped
		if w.frames[place] == nil { // the table of a frame's place is disturbed
			f(w.tables[place])
		}
	}
}

// endTask ends the life of all pointers but those to resources.
func (w *World) endTask() {
	if w.loops > 0 {
		w.abandonLoops()
	}
	evicted := w.nextEvicted()
	if len(w.loose.tables) > 0 {
		for _, t := range w.loose.tables {
			t.endWatchedWrites()
		}
		w.compact(false)
	}
	w.eachLent(func(t *table) {
		t.endWatchedWrites()
		w.takeBack(t)
	})
	if evicted != nil {
		evicted.evict()
	}
	w.evictions.reshaped = false
	for _, store := range w.lists {
		if len(store.freed) > 0 {
			store.shelveFreed()
		}
	}
	w.guard.inspectRecent()
	w.task++
}

// endWatchedWrites spares watchers from looking at rows that nobody holds any more.
func (t *table) endWatchedWrites() {
	for i := range t.columns {
		if c := &t.columns[i]; c.watched {
			t.noteRows()
			c.noteWrites(marked, markedEarlier)
		}
	}
}

// collect tells the ledgers of all that may have been written. The marks stay,
// since the pointers do.
func (w *World) collect() {
	w.eachLent((*table).touch)
	for _, t := range w.loose.tables {
		t.touch()
		t.forgetHashes()
	}
	for _, t := range w.touched {
		t.noteAll(marked, markedEarlier)
	}
}

// noteAll tells a table's ledgers what has changed, and says what its marks become.
func (t *table) noteAll(markedBecomes, earlierBecomes uint8) {
	t.noteRows()
	for i := range t.columns {
		c := &t.columns[i]
		if c.noteWrites(marked, markedBecomes); c.watched {
			c.noteWrites(markedEarlier, earlierBecomes)
		}
	}
}

// settle ends the task, and then takes all as unchanged until it is handed out again.
func (w *World) settle() {
	w.endTask()
	for _, t := range w.touched {
		t.noteAll(unmarked, unmarked)
		if t.touched = false; len(t.entities) == 0 {
			w.tidyAt--
		}
	}
	w.touched = w.touched[:0]
	for _, store := range w.lists {
		store.noteChanges(true)
	}
	if len(w.ordered) > w.tidyAt {
		w.tidy()
	}
}

var errLoopLeftOpen = errors.New("ecs: a query loop was left open, by a recovered panic or an iter.Pull that was not stopped, " +
	"and on engine revision 1 the changes made since then wait for its end")

// Settle ends the life of every pointer and slice that the world has handed out,
// except those to resources. From then on, a hash or a snapshot visits only what
// is handed out again. It also checks a little of what should be unchanged, and
// returns the first mistake that the world has found since it was last asked.
//
// A simulation settles its world after each tick. Call it only for a world that
// you step yourself, and never from a loop or a system.
func (w *World) Settle() error {
	w.settle()
	w.audit()
	w.evictions.ticks++
	return w.guard.takeFault()
}
