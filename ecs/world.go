package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/isotick/isotick/internal/plain"
)

// A World holds entities and every part of the state. It is not safe for
// concurrent use.
type World struct {
	slots []slot // where each entity index lives; derived from the tables
	free  freeStack

	// A place is where a slot points: a table's own columns, or a frame seen as
	// rows of some table. Nothing observable may depend on its number.
	tables     []*table // by place
	frames     []*frame // by place; nil for a table's own
	lent       []uint8  // by place: 1 if a pointer into it may be held
	freePlaces []uint32

	ordered []*table // by their component names
	tidyAt  int      // see tidy
	queries []*query

	parts      []part // the structure, then the others by name
	structure  structure
	components []*component
	lists      []*listStore
	audited    []audited
	relations  []*Relation
	prefabs    []*Prefab // by name
	derived    []*derivation
	deriving   int // how many of them are being built
	tickBegins []func()
	layout     uint64 // a digest of the parts' names and types, as they lie in memory

	revision  int
	rules     int // the version that fields' tags refer to; 0 for the latest
	tasks         // when pointers are good
	loose     looseRows
	guard     guard
	evictions evictions

	loops     int // query loops in progress
	cursors   []*cursor
	pending   Buffer   // on revision 1: the changes that wait for a loop's end
	shared    bool     // the structure is fixed
	splitting bool     // a split loop is running
	together  *attempt // nil unless systems run side by side
	attempt   attempt
	workers   int
	reversed  bool     // split loops run last span first
	checker   *checker // nil outside check mode

	identity      *identity
	epoch         uint64
	scratch       scratch
	batch, doomed []Entity
	batchTables   []*table
	nodes         nodePool
	saver         saver // here, like the restorer, so that neither allocates
	restorer      restorer
}

// An identity marks a world's own snapshots without keeping the world alive.
type identity struct{ _ byte }

// scratch holds buffers that hashing reuses.
type scratch struct {
	packed, hashes, root []byte
	gathered             []uint64
}

// LatestRevision is the newest engine revision, which fixes the hash and what
// changes in a loop mean.
const LatestRevision = 2

// NewWorld returns an empty world on the latest engine revision.
func NewWorld() *World { return NewWorldOn(LatestRevision) }

// NewWorldOn returns an empty world on an engine revision from 1 to [LatestRevision].
func NewWorldOn(revision int) *World {
	if revision < 1 || revision > LatestRevision {
		panic(fmt.Errorf("ecs: there is no engine revision %d; the latest is %d", revision, LatestRevision))
	}
	w := &World{identity: new(identity), workers: 1, revision: revision, layout: uint64(revision), free: newFreeStack()}
	w.pending.world, w.task = w, 1
	w.structure.described = describe(w, structureName, KindEntities, entityType)
	w.parts = []part{&w.structure}
	w.tableFor(nil).kept = true
	return w
}

// SetWorkers sets how many goroutines split queries, and a simulation's systems,
// may use. It changes no result. The default is 1.
func (w *World) SetWorkers(n int) { w.workers = max(n, 1) }

// Revision returns the engine revision that the world runs on.
func (w *World) Revision() int { return w.revision }

// Workers returns what [World.SetWorkers] set, for a system that spreads work of its own.
func (w *World) Workers() int { return w.workers }

// Epoch counts restores, for a display that must not animate across one. For a
// cache, [Derive] and [Watch] say what has changed.
func (w *World) Epoch() uint64 { return w.epoch }

// share calls f with the structure fixed, so that goroutines may run queries.
func (w *World) share(f func()) {
	was := w.shared
	w.shared = true
	w.loops++
	defer func() {
		w.loops--
		w.shared = was
	}()
	f()
}

// A Kind says what a part of the world holds.
type Kind uint8

// The kinds of part. Their numbers appear in portable snapshots.
const (
	KindEntities Kind = iota // which entities exist, with which components, in which order
	KindComponent
	KindResource
	KindLists
	KindGrid
	KindAsset
)

func (k Kind) String() string {
	if names := [...]string{"entities", "component", "resource", "lists", "grid", "asset"}; int(k) < len(names) {
		return names[k]
	}
	return fmt.Sprintf("kind %d", uint8(k))
}

// A part is a named piece of state. Everything generic that the world does,
// it does part by part.
type part interface {
	about() *described
	// unused parts are left out of the hash and of portable snapshots, so
	// that registering a new type changes neither.
	unused() bool
	hash() uint64

	save(*saver)
	restore(*restorer)
	encode([]byte) []byte
	decode(*decoder)

	values() iter.Seq2[Key, Value]
	value(Key) (Value, bool)
}

// described is what every part has.
type described struct {
	world    *World
	name     string
	nameHash uint64
	kind     Kind
	typ      *plain.Type
	shape    string // what a snapshot must agree on: the type's signature and any fixed size
	handle   any    // the typed handle, for readers
	claimed  bool   // by one of the systems that run side by side
	portable portable
}

func describe(w *World, name string, kind Kind, typ *plain.Type) described {
	return described{world: w, name: name, nameHash: hashString(name), kind: kind, typ: typ, shape: typ.Signature()}
}

// describeNew checks a part that is being registered.
//
// Generic code is compiled again for each type, in each package that uses it. So this
// package keeps what does not need the type in plain functions, and forbids inlining
// those that would otherwise be copied into every handle's type.
func (w *World) describeNew(goType reflect.Type, name string, kind Kind) described {
	typ, err := plain.ForRules(goType, w.rules)
	if err == nil {
		err = plain.CheckName(name)
	}
	switch {
	case err != nil:
	case w.part(name) != nil:
		err = fmt.Errorf("the name is taken by %s", w.part(name).about())
	case w.loops > 0 || w.stepping:
		err = fmt.Errorf("register it at set-up, not in a loop or a system")
	}
	if err != nil {
		panic(fmt.Errorf("ecs: %s %q: %w", kind, name, err))
	}
	return describe(w, name, kind, typ)
}

func (w *World) mustBeSetUp(what string) {
	if w.loops > 0 || w.stepping {
		panic(fmt.Errorf("ecs: make %s at set-up, not in a loop or a system", what))
	}
}

func (w *World) mustHaveRevision2(kind, name string) {
	if w.revision == 1 {
		panic(fmt.Errorf("ecs: %s %q needs engine revision 2; add a version of the rules that runs on it", kind, name))
	}
}

func (d *described) about() *described { return d }

// Name returns the name it was registered under.
func (d *described) Name() string { return d.name }

//go:noinline
func (d *described) String() string { return fmt.Sprintf("%s %q", d.kind, d.name) }

func (w *World) addPart(p part, handle any) {
	d := p.about()
	d.handle = handle
	at, _ := w.searchParts(d.name)
	w.parts = slices.Insert(w.parts, at, p)
	w.guard.at = auditPlace{}
	w.layout += hashString(d.String() + d.shape + d.typ.Placement())
}

func (w *World) searchParts(name string) (int, bool) {
	if name == structureName {
		return 0, true
	}
	at, found := slices.BinarySearchFunc(w.parts[1:], name, func(p part, name string) int {
		return strings.Compare(p.about().name, name)
	})
	return at + 1, found
}

// part returns the part with a name, or nil.
func (w *World) part(name string) part {
	if at, found := w.searchParts(name); found {
		return w.parts[at]
	}
	return nil
}
