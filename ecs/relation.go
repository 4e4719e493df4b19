package ecs

import (
	"errors"
	"fmt"
)

// Errors of [Relation.Link], for use with errors.Is.
var (
	ErrCycle = errors.New("a hierarchy cannot have a cycle")
	ErrGone  = errors.New("the entity does not exist")
)

// RelationOptions describe a kind of relation. With the zero value, a source may
// have many targets, and destroying either end only removes the link.
type RelationOptions struct {
	// OneTarget has a new link replace the one that its source had.
	OneTarget bool
	// Hierarchy is OneTarget, and refuses a link that would close a cycle.
	Hierarchy bool
	// DestroySources destroys a target's sources with it, and theirs in turn.
	DestroySources bool
}

// A Relation is one kind of link from a source entity to a target, such as from a
// child to its parent or from a passenger to a ship. In a query's filter it stands
// for "has a target".
//
// Its state is ordinary parts, so hashes, snapshots and the inspector cover it:
// sources have a component of its name, and targets one of its name and ".sources".
type Relation struct {
	RelationReader
	options RelationOptions
}

// A link is kept by its source, and chained to the others that have its target.
type link struct {
	Target         Entity
	Previous, Next Entity // sources
	Order          uint64 // rises along the chain
}

// links is the component of a source. Most have one target, and need no list.
type links struct {
	link
	More List[link]
}

// chain is the component of a target.
type chain struct {
	First, Last Entity
	Count       uint64
	Made        uint64 // the next link's order
}

// RegisterRelation adds a kind of relation. It panics if the name is taken, or on
// engine revision 1.
func RegisterRelation(w *World, name string, options RelationOptions) *Relation {
	w.mustHaveRevision2("relation", name)
	options.OneTarget = options.OneTarget || options.Hierarchy
	r := &Relation{RelationReader{
		first:    Register[links](w, name),
		more:     registerLists[link](w, name+".more"),
		chains:   Register[chain](w, name+".sources"),
		restarts: new([]uint32),
	}, options}
	r.first.handle = r
	w.relations = append(w.relations, r)
	return r
}

// RegisterHierarchy adds a relation from children to their parents, in which
// destroying an entity destroys all below it.
func RegisterHierarchy(w *World, name string) *Relation {
	return RegisterRelation(w, name, RelationOptions{Hierarchy: true, DestroySources: true})
}

func (r *Relation) untyped() *component { return &r.first.component }

func (r *Relation) addTo(d *derivation) {
	r.first.addTo(d)
	r.more.addTo(d)
	r.chains.addTo(d)
}

// Link makes a target the source's last, and the source the target's last. It is
// a structural change. A link that exists already keeps its place.
func (r *Relation) Link(source, target Entity) error {
	w := r.first.world
	w.mustOwnStructure()
	switch {
	case !w.Alive(source) || !w.Alive(target):
		return fmt.Errorf("ecs: relation %q from %s to %s: %w", r.Name(), source, target, ErrGone)
	case r.Linked(source, target):
		return nil
	case r.options.Hierarchy && r.isAbove(source, target):
		return fmt.Errorf("ecs: relation %q from %s to %s: %w", r.Name(), source, target, ErrCycle)
	case r.options.OneTarget:
		r.Unlink(source, r.Target(source))
	}
	r.link(source, target)
	return nil
}

// isAbove reports whether one entity is another, or is reached from it through targets.
func (r *Relation) isAbove(upper, lower Entity) bool {
	if !r.chains.Has(upper) { // so that adding leaves to a deep hierarchy takes constant time
		return upper == lower
	}
	for !lower.IsZero() && lower != upper {
		lower = r.Target(lower)
	}
	return lower == upper
}

func (r *Relation) link(source, target Entity) {
	c, _ := r.chains.Read(target)
	added := link{Target: target, Previous: c.Last, Order: c.Made}
	if own, ok := r.first.Read(source); !ok || own.Target.IsZero() {
		r.first.Add(source, links{link: added})
	} else {
		if own.More.IsZero() {
			own.More = r.more.New(source)
			r.first.Set(source, own)
		}
		r.more.Append(own.More, added)
	}
	if c.Count == 0 {
		c.First = source
	} else {
		r.setNext(c.Last, target, source)
	}
	c.Last, c.Count, c.Made = source, c.Count+1, c.Made+1
	r.chains.Add(target, c)
}

// Unlink removes a link. It returns false if there is none.
func (r *Relation) Unlink(source, target Entity) bool {
	r.first.world.mustOwnStructure()
	l, at := r.find(source, target)
	if at < 0 {
		return false
	}
	c, _ := r.chains.Read(target)
	if l.Previous.IsZero() {
		c.First = l.Next
	} else {
		r.setNext(l.Previous, target, l.Next)
	}
	if l.Next.IsZero() {
		c.Last = l.Previous
	} else {
		following, at := r.find(l.Next, target)
		following.Previous = l.Previous
		r.store(l.Next, at, following)
	}
	if c.Count--; c.Count == 0 {
		r.chains.Remove(target)
		*r.restarts = extended(*r.restarts, int(target.entityIndex)+1)
		(*r.restarts)[target.entityIndex]++
	} else {
		r.chains.Set(target, c)
	}
	r.forget(source, at)
	return true
}

func (r *Relation) setNext(source, target, next Entity) {
	l, at := r.find(source, target)
	l.Next = next
	r.store(source, at, l)
}

// store overwrites one of a source's links.
func (r *Relation) store(source Entity, at int, l link) {
	if own, _ := r.first.Read(source); at == 0 {
		r.first.Set(source, links{l, own.More})
	} else {
		r.more.Set(own.More, at-1, l)
	}
}

// forget takes one of a source's links from it, and keeps the order of the others.
func (r *Relation) forget(source Entity, at int) {
	own, _ := r.first.Read(source)
	if own.More.IsZero() {
		r.first.Remove(source)
		return
	}
	more := r.more.Items(own.More)
	if at == 0 {
		own.link, at = more[0], 1
	}
	copy(more[at-1:], more[at:])
	if r.more.Resize(own.More, len(more)-1); len(more) == 1 {
		r.more.Free(own.More)
		own.More = List[link]{}
	}
	r.first.Set(source, own)
}

// destroyRelated destroys an entity, and then those that its relations doom,
// nearest first. It keeps a queue, since a hierarchy may be very deep.
func (w *World) destroyRelated(e Entity) {
	w.doomed = append(w.doomed[:0], e)
	for i := 0; i < len(w.doomed); i++ {
		if e := w.doomed[i]; w.Alive(e) {
			for _, r := range w.relations {
				r.detach(e)
			}
			w.destroy(e, w.locate(e))
		}
	}
}

func (r *Relation) detach(e Entity) {
	for n := r.TargetCount(e); n > 0; n-- {
		r.Unlink(e, r.linkAt(e, n-1).Target)
	}
	for c, ok := r.chains.Read(e); ok; c, ok = r.chains.Read(e) {
		if r.Unlink(c.First, e); r.options.DestroySources {
			r.first.world.doomed = append(r.first.world.doomed, c.First)
		}
	}
}
