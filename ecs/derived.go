package ecs

import (
	"errors"
	"fmt"

	"github.com/isotick/isotick/internal/parallel"
)

var errSharedWatcher = errors.New("ecs: a watcher reports each change once, so each derived value needs one of its own")

// A Source is what a derived value is made from: the handle of a component,
// resource, set of lists, grid or relation, or a [Watcher] or [GridWatcher].
type Source interface{ addTo(*derivation) }

// A Derived is a value that follows from some parts of the world, such as an
// index or a total. It is a cache and no part of the state, so it needs no
// care after a restore or for a player who joins late.
type Derived[T any] struct {
	derivation
	value T
}

type derivation struct {
	world    *World
	build    func()
	parts    []part
	sums     []summedPart
	own      []*Watcher // which only say whether there is a change
	borrowed []*Watcher // whose changes build takes
	grids    []*GridWatcher
	lent     []uint8 // the world's, before build
	built    bool
	building bool
	failure  *parallel.Panic // of the latest build that nobody had asked for
}

// A summedPart has changed if its hash has.
type summedPart struct {
	part
	sum uint64
}

// Derive returns a value that is built again whenever one of its sources has
// changed. Make it once, at setup. The function gets the previous value, to use
// its memory again. It must read nothing but the sources and constants, and change
// nothing in the world, since peers call it at different times.
//
// To update the value instead of building all of it, name a [Watcher] in place
// of its component or a [GridWatcher] in place of its grid, and call the watcher's
// Changed in the function.
func Derive[T any](build func(value *T), from ...Source) *Derived[T] {
	if len(from) == 0 {
		panic(errors.New("ecs: a derived value needs the parts that it is made from"))
	}
	d := new(Derived[T])
	d.build = func() { build(&d.value) }
	for _, source := range from {
		source.addTo(&d.derivation)
	}
	d.world.mustBeSetUp("a derived value")
	d.world.derived = append(d.world.derived, &d.derivation)
	return d
}

// Get returns the value for the world as it is now. In a split loop, that is the
// world as the loop found it. Call Get again after changing a source.
func (d *Derived[T]) Get() *T {
	d.refresh()
	return &d.value
}

func (d *derivation) add(p part) {
	about := p.about()
	if d.world != nil && d.world != about.world {
		panic(fmt.Errorf("ecs: a derived value mixes %s and %s, which belong to different worlds", d.parts[0].about(), about))
	}
	d.world, d.parts = about.world, append(d.parts, p)
}

func (d *derivation) addSummed(p part) {
	d.add(p)
	d.sums = append(d.sums, summedPart{part: p})
}

func (r *resource) addTo(d *derivation)  { d.addSummed(r) }
func (s *listStore) addTo(d *derivation) { d.addSummed(s) }
func (g *grid) addTo(d *derivation)      { d.addSummed(g) }

func (c *component) addTo(d *derivation) {
	d.add(c)
	d.own = append(d.own, Watch(c))
}

func (x *Watcher) addTo(d *derivation) {
	d.add(x.component)
	if x.named {
		panic(errSharedWatcher)
	}
	x.named = true
	d.borrowed = append(d.borrowed, x)
}

func (d *derivation) refresh() {
	switch w := d.world; {
	case w.together != nil:
		for _, p := range d.parts {
			p.about().mustNotBeClaimed()
		}
		fallthrough
	case w.splitting:
		if !d.built && !d.building {
			panic(d.failure)
		}
	case d.building:
	case d.hasChanged() || !d.built:
		d.rebuild()
	}
}

// rebuild leaves no trace in the world. Peers call it at different times, and
// which tables are lent decides where a loop over columns is cut.
func (d *derivation) rebuild() {
	w := d.world
	d.built, d.building = false, true // if build panics, the next use tries again
	d.lent = append(d.lent[:0], w.lent...)
	w.deriving++
	defer func() {
		d.building = false
		w.deriving--
		copy(w.lent, d.lent)
		for _, x := range d.borrowed {
			if !d.built { // the next try needs the same changes
				x.changed, x.handedOut = append(x.changed, x.handedOut...), x.handedOut[:0]
			}
		}
	}()
	d.build()
	d.built = true
}

// hasChanged takes in every source, and so does not stop at the first change.
func (d *derivation) hasChanged() (changed bool) {
	for i := range d.sums {
		s := &d.sums[i]
		if store, ok := s.part.(*listStore); ok {
			store.noteChanges(false)
			changed = s.update(store.notedHash()) || changed
		} else {
			changed = s.update(s.hash()) || changed
		}
	}
	for _, x := range d.own {
		changed = len(x.Changed()) > 0 || changed
	}
	for _, x := range d.borrowed {
		x.poll()
		changed = changed || len(x.changed) > 0
	}
	for _, x := range d.grids {
		changed = changed || x.seen != x.grid.journal.now()
	}
	return changed
}

func (s *summedPart) update(sum uint64) (changed bool) {
	changed, s.sum = sum != s.sum, sum
	return changed
}

// refreshDerived brings every derived value up to date, before goroutines share them.
func (w *World) refreshDerived() {
	for _, d := range w.derived {
		d.refreshUnasked()
	}
}

// refreshUnasked keeps a panic until the value is used. Otherwise a value that
// nobody uses would fail a step, and only with some numbers of workers.
func (d *derivation) refreshUnasked() {
	loops := d.world.loops
	defer func() {
		if value := recover(); value != nil {
			d.failure = parallel.Recovered(value)
			d.world.closeLoopsFrom(loops)
		}
	}()
	d.refresh()
}
