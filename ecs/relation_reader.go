package ecs

import (
	"fmt"
	"iter"
)

// A RelationReader reads one relation.
type RelationReader struct {
	first  *Component[links]
	more   *Lists[link]
	chains *Component[chain]
	// restarts counts, by a target's index, how often it has lost all its sources,
	// after which the order of links begins again. It is no state.
	restarts *[]uint32
}

// ReadRelation looks up a relation.
func ReadRelation(r Reader, name string) RelationReader {
	return Handle[*Relation](r.world, name).RelationReader
}

// Name returns the name it was registered under.
func (r RelationReader) Name() string { return r.first.name }

// Target returns a source's first target, such as a child's parent, or the zero
// Entity if it has none.
func (r RelationReader) Target(source Entity) Entity {
	own, _ := r.first.Read(source)
	return own.Target
}

// TargetCount returns how many targets a source has.
func (r RelationReader) TargetCount(source Entity) int {
	own, _ := r.first.Read(source)
	if own.Target.IsZero() {
		return 0
	}
	return 1 + r.more.Len(own.More)
}

// SourceCount returns how many sources a target has.
func (r RelationReader) SourceCount(target Entity) int {
	c, _ := r.chains.Read(target)
	return int(c.Count)
}

// Linked reports whether there is a link. It takes time in proportion to the source's targets.
func (r RelationReader) Linked(source, target Entity) bool {
	_, at := r.find(source, target)
	return at >= 0
}

// find returns a link and its place among its source's, or -1.
func (r RelationReader) find(source, target Entity) (link, int) {
	own, _ := r.first.Read(source)
	switch {
	case target.IsZero():
	case own.Target == target:
		return own.link, 0
	default:
		for i, l := range r.more.view(own.More) {
			if l.Target == target {
				return l, i + 1
			}
		}
	}
	return link{}, -1
}

func (r RelationReader) linkAt(source Entity, at int) link {
	own, _ := r.first.Read(source)
	if at == 0 {
		return own.link
	}
	return r.more.At(own.More, at-1)
}

// Targets yields a source's targets in the order they were linked. The loop may
// change the relation: it visits those that were linked when it began and still are.
func (r RelationReader) Targets(source Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		targets := make([]Entity, 0, 32)
		for at := range r.TargetCount(source) {
			targets = append(targets, r.linkAt(source, at).Target)
		}
		for at, target := range targets {
			unmoved := at < r.TargetCount(source) && r.linkAt(source, at).Target == target
			if (unmoved || r.Linked(source, target)) && !yield(target) {
				return
			}
		}
	}
}

// Sources yields a target's sources, such as a parent's children, in the order they
// were linked. The loop may change the relation, like that of Targets.
func (r RelationReader) Sources(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		c, _ := r.chains.Read(target)
		source, restarts := c.First, r.restartsOf(target)
		for l, at := r.find(source, target); at >= 0 && l.Order < c.Made; l, at = r.find(source, target) {
			next, _ := r.find(l.Next, target)
			if !yield(source) || r.restartsOf(target) != restarts {
				return
			}
			source = r.after(target, l, next)
		}
	}
}

func (r RelationReader) restartsOf(target Entity) uint32 {
	if all := *r.restarts; uint(target.entityIndex) < uint(len(all)) {
		return all[target.entityIndex]
	}
	return 0
}

// after returns the source that now follows a link, which with the one after it
// may have been removed meanwhile.
func (r RelationReader) after(target Entity, l, next link) Entity {
	if now, at := r.find(l.Next, target); l.Next.IsZero() || at >= 0 && now.Order == next.Order {
		return l.Next
	}
	c, _ := r.chains.Read(target)
	for source := c.First; ; {
		other, at := r.find(source, target)
		if at < 0 || other.Order > l.Order {
			return source
		}
		source = other.Next
	}
}

// validate checks links that came from a file, since walking false ones might never end.
func (r *Relation) validate() error {
	inChains, inSources := 0, 0
	for target, cell := range r.chains.all() {
		c := *(*chain)(cell)
		if !r.isSound(target, c) {
			return fmt.Errorf("relation %q: the sources of %s do not agree with it", r.Name(), target)
		}
		inChains += int(c.Count)
	}
	for source, cell := range r.first.all() {
		more, n := (*links)(cell).More, r.TargetCount(source)
		if !more.IsZero() && (n < 2 || r.options.OneTarget || r.more.heads[more.listIndex].owner != source) {
			return fmt.Errorf("relation %q: %s has a list of targets that it cannot have", r.Name(), source)
		}
		inSources += n
	}
	switch {
	case inSources != inChains:
		return fmt.Errorf("relation %q: its sources have %d links, and its targets %d", r.Name(), inSources, inChains)
	case r.options.Hierarchy && r.belowRoots() != inSources:
		return fmt.Errorf("relation %q: %w", r.Name(), ErrCycle)
	}
	return nil
}

func (r *Relation) isSound(target Entity, c chain) bool {
	var previous Entity
	var count, lowest uint64
	for source := c.First; !source.IsZero(); count++ {
		l, at := r.find(source, target)
		if at < 0 || l.Previous != previous || l.Order < lowest || l.Order >= c.Made {
			return false
		}
		previous, source, lowest = source, l.Next, l.Order+1
	}
	return count > 0 && count == c.Count && previous == c.Last
}

// belowRoots counts the entities that are reached from those without a target.
func (r *Relation) belowRoots() int {
	var reached []Entity
	for e := range r.chains.all() {
		if r.Target(e).IsZero() {
			reached = append(reached, e)
		}
	}
	roots := len(reached)
	for i := 0; i < len(reached); i++ {
		for source := range r.Sources(reached[i]) {
			reached = append(reached, source)
		}
	}
	return len(reached) - roots
}

// restoreValidated is Restore for a state that came from a file.
func (w *World) restoreValidated(s *Snapshot) error {
	if len(w.relations) == 0 {
		return w.Restore(s)
	}
	var before Snapshot
	w.settle()
	w.Save(&before)
	if err := w.Restore(s); err != nil {
		return err
	}
	for _, r := range w.relations {
		if err := r.validate(); err != nil {
			_ = w.Restore(&before) // it is this world's own
			return fmt.Errorf("ecs: snapshot: %w", err)
		}
	}
	return nil
}
