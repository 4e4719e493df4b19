package ecs

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/isotick/isotick/internal/plain"
	"github.com/isotick/isotick/internal/suggest"
)

// A Saved is the state in a portable snapshot, as the build that wrote it had it.
// [World.Load] loads it, and a migration reads it with [SavedComponent] and the like.
//
// Those functions fill a type T by name, so T needs only the fields of interest. They
// panic if T has a field that the snapshot lacks, or one that is too narrow. A
// snapshot of format 1 has no names, so there T must be the whole type as it was.
type Saved struct {
	named  bool
	parts  []*savedPart // in a world's order
	byName map[string]*savedPart

	tables      []savedRows
	free        []Entity
	generations []uint32 // of the living entities by index, else 0
}

// savedRows is one table.
type savedRows struct {
	names    []string
	first    []int // for each name, where the rows start among that component's values
	entities []Entity
}

type savedPart struct {
	name   string
	kind   Kind
	layout *plain.Layout
	extent string

	count  int
	values []byte // canonical; not yet validated

	heads []listHead // of lists, by index
	free  []Entity   // of lists
	width int        // of a grid
}

func (p *savedPart) String() string { return fmt.Sprintf("%s %q", p.kind, p.name) }

// Alive reports whether e existed.
func (s *Saved) Alive(e Entity) bool {
	return uint(e.entityIndex) < uint(len(s.generations)) && e.generation != 0 && s.generations[e.entityIndex] == e.generation
}

// Names lists the parts of one kind. A component that no entity had is left out.
func (s *Saved) Names(kind Kind) []string {
	var names []string
	for _, p := range s.parts {
		if p.kind == kind {
			names = append(names, p.name)
		}
	}
	return names
}

// SavedResource returns the value that a resource had.
func SavedResource[T any](s *Saved, name string) T {
	return savedValues[T](s, s.mustHave(name, KindResource))[0]
}

// SavedGrid returns the cells that a grid had, row by row, and its width.
func SavedGrid[T any](s *Saved, name string) (cells []T, width int) {
	p := s.mustHave(name, KindGrid)
	return savedValues[T](s, p), p.width
}

// SavedComponent yields every entity that had a component, in the order of iteration.
func SavedComponent[T any](s *Saved, name string) iter.Seq2[Entity, T] {
	return func(yield func(Entity, T) bool) {
		if s.byName[name] == nil {
			return
		}
		values := savedValues[T](s, s.mustHave(name, KindComponent))
		for _, t := range s.tables {
			if at, found := slices.BinarySearch(t.names, name); found {
				for row, e := range t.entities {
					if !yield(e, values[t.first[at]+row]) {
						return
					}
				}
			}
		}
	}
}

// SavedLists yields the handle of every list in a set, and the items that it had.
// Old is the type that the items are read as, and Item the one that they have now.
func SavedLists[Item, Old any](s *Saved, name string) iter.Seq2[List[Item], []Old] {
	return func(yield func(List[Item], []Old) bool) {
		if s.byName[name] == nil && !s.named {
			return
		}
		p := s.mustHave(name, KindLists)
		items := savedValues[Old](s, p)
		for i, head := range p.heads {
			if head.generation != 0 && !yield(List[Item]{uint32(i), head.generation}, items[:head.length:head.length]) {
				return
			}
			items = items[head.length:]
		}
	}
}

func (s *Saved) mustHave(name string, kind Kind) *savedPart {
	p := s.byName[name]
	if p == nil || p.kind != kind {
		panic(fmt.Errorf("ecs: the snapshot has no %s %q; %s", kind, name, suggest.Hint(name, s.Names(kind))))
	}
	return p
}

func savedValues[T any](s *Saved, p *savedPart) []T {
	typ, err := plain.For[T]()
	var canonical []byte
	if err == nil {
		canonical, err = s.read(p, typ)
	}
	if err != nil {
		panic(fmt.Errorf("ecs: reading the saved %s: %w", p, err))
	}
	values := make([]T, p.count)
	typ.Unpack(memoryOf(values), canonical)
	return values
}

// read returns a part's values as canonical bytes of a type that has some of their fields.
func (s *Saved) read(p *savedPart, typ *plain.Type) ([]byte, error) {
	if !s.named {
		if was := p.layout.Signature(); was != typ.Signature() {
			return nil, fmt.Errorf("format 1 names no fields, so read it as the whole type, %.200q", was)
		}
		return p.values, typ.Validate(p.values)
	}
	conversion := plain.MatchNames(p.layout, typ.Layout())
	for _, change := range conversion.Changes {
		if change.Added {
			return nil, fmt.Errorf("it has no field %s, since it is %.400s", cmp.Or(change.Path, "of this type"), p.layout)
		}
		if change.Lossy && !change.Removed {
			return nil, fmt.Errorf("%s", change)
		}
	}
	return convertValues(conversion, p, typ, nil)
}

// maxGrowth bounds what a part may gain from new fields, which a small file could
// otherwise make vast.
const maxGrowth = 1 << 30

func convertValues(conversion *plain.Conversion, p *savedPart, typ *plain.Type, base []byte) ([]byte, error) {
	if growth := int64(p.count) * int64(typ.Size-p.layout.Size); growth > maxGrowth {
		return nil, fmt.Errorf("its new fields would take %d bytes, over the limit of %d", growth, maxGrowth)
	}
	canonical, err := conversion.Apply(p.values, p.count, base)
	if err != nil {
		return nil, err
	}
	return canonical, typ.Validate(canonical)
}
