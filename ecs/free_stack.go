package ecs

// A freeStack holds the handles to give out next, last first. An index whose
// generations have run out lies at the bottom for good, with generation 0.
type freeStack struct {
	handles []Entity
	lowest  int // the length below which nothing has changed since the ledger was told
	ledger  ledger
}

func newFreeStack() freeStack { return freeStack{ledger: newLedger(entityType)} }

func (s *freeStack) release(e Entity) {
	e.generation++
	s.handles = append(s.handles, e)
	if e.generation == 0 {
		copy(s.handles[1:], s.handles)
		s.handles[0], s.lowest = e, 0
	}
}

func (s *freeStack) take() (Entity, bool) {
	top := len(s.handles) - 1
	if top < 0 || s.handles[top].generation == 0 {
		return Entity{}, false
	}
	e := s.handles[top]
	s.handles, s.lowest = s.handles[:top], min(s.lowest, top)
	return e, true
}

// current returns the ledger, after telling it what has changed.
func (s *freeStack) current() *ledger {
	s.ledger.resize(len(s.handles), s.lowest)
	s.lowest = len(s.handles)
	return &s.ledger
}

func (s *freeStack) hash(w *World) uint64 { return s.current().hash(w, pointerTo(s.handles)) }

func (s *freeStack) save(to *saver) { to.array(s.current(), pointerTo(s.handles)) }

func (s *freeStack) restore(r *restorer) {
	ledger, saved := s.current(), r.next()
	s.handles, s.lowest = resized(s.handles, saved.rows), saved.rows
	ledger.restoreCopy(r, saved, pointerTo(s.handles))
}
