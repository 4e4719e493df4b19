package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// maxListBytes is the most memory that one list's items may take.
const maxListBytes = 1 << 30

// A List is a handle to a variable number of items, and is plain data. Copies
// of it refer to the same items. The zero List names none.
type List[T any] struct {
	listIndex  uint32 `plain:"list"`
	generation uint32
}

// IsZero reports whether l names no list.
func (l List[T]) IsZero() bool { return l == List[T]{} }

func (l List[T]) String() string { return plain.FormatHandle(l.listIndex, l.generation) }

// Lists is the typed handle to a set of lists with one type of item. To a
// stale handle, a list is empty and refuses changes.
type Lists[T any] struct{ listStore }

// RegisterLists adds a set of lists to the world. It panics if T is not plain
// data or is empty, or if the name is taken. Several sets may have one type of
// item; a handle that is given to the wrong one of them panics.
func RegisterLists[T any](w *World, name string) *Lists[T] {
	s := registerLists[T](w, name)
	s.publish()
	return s
}

// registerLists adds a set whose handles no user sees.
func registerLists[T any](w *World, name string) *Lists[T] {
	s := new(Lists[T])
	s.register(w, reflect.TypeFor[T](), name, s)
	return s
}

func (s *listStore) register(w *World, item reflect.Type, name string, handle any) {
	*s = newListStore(w.describeNew(item, name, KindLists))
	if s.typ.Size == 0 {
		panic(fmt.Errorf("ecs: %s: its items hold no data; keep a count instead", &s.described))
	}
	w.lists, w.audited = append(w.lists, s), append(w.audited, s)
	w.addPart(s, handle)
}

// publish makes the set known to others whose handles a user could confuse with its own.
func (s *listStore) publish() {
	for _, other := range s.world.lists {
		if other.public && other.typ.Go() == s.typ.Go() {
			s.siblings, other.siblings = append(s.siblings, other), append(other.siblings, s)
		}
	}
	s.public = true
}

// New makes an empty list that is freed when its owner is destroyed. With the
// zero Entity as owner it lasts until Free. For a stale owner, New returns the
// zero List.
func (s *Lists[T]) New(owner Entity) List[T] {
	handle := s.create(owner)
	return List[T]{handle.entityIndex, handle.generation}
}

// Free frees a list ahead of its owner. It returns false for a stale handle.
func (s *Lists[T]) Free(l List[T]) bool { return s.destroy(l.listIndex, l.generation) }

// Alive reports whether l exists.
func (s *Lists[T]) Alive(l List[T]) bool { return s.alive(l.listIndex, l.generation) }

// Len returns how many items l has.
func (s *Lists[T]) Len(l List[T]) int { return s.length(l.listIndex, l.generation) }

// At returns a copy of one item. Like a slice, it panics out of range.
func (s *Lists[T]) At(l List[T], i int) T { return s.view(l)[i] }

// Set overwrites one item. Like a slice, it panics out of range. Unlike a write
// through Items, it leaves the rest of a long list unchanged for hashes and snapshots.
func (s *Lists[T]) Set(l List[T], i int, item T) {
	s.view(l)[i] = item
	s.wrote(l.listIndex, i)
}

// All yields a copy of each item. The loop may change the list, and goes on to
// its current end.
func (s *Lists[T]) All(l List[T]) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := 0; i < s.Len(l); i++ {
			if !yield(i, s.At(l, i)) {
				return
			}
		}
	}
}

// Items returns the items for reading and writing. The slice is good until the
// system or command returns. If this list grows meanwhile, call Items again: a
// write through the older slice lands or fails the step.
func (s *Lists[T]) Items(l List[T]) []T {
	items, n := s.lend(l.listIndex, l.generation, true)
	return unsafe.Slice((*T)(items), n)
}

// View is Items for reading only, so that the world need not hash and save the
// list again. A write through the slice fails a step soon after.
func (s *Lists[T]) View(l List[T]) []T {
	items, n := s.lend(l.listIndex, l.generation, false)
	return unsafe.Slice((*T)(items), n)
}

// Append adds items at the end. It returns false for a stale handle.
func (s *Lists[T]) Append(l List[T], items ...T) bool {
	old := s.Len(l)
	data, ok := s.resize(l.listIndex, l.generation, old+len(items))
	if ok {
		copy(unsafe.Slice((*T)(data), old+len(items))[old:], items)
	}
	return ok
}

// Resize cuts the list or extends it with zeros, and returns what Items would.
func (s *Lists[T]) Resize(l List[T], n int) []T {
	old := s.Len(l)
	s.resize(l.listIndex, l.generation, n)
	items := s.Items(l)
	clear(items[min(old, len(items)):])
	return items
}

// view returns the items to a caller that does not keep them.
func (s *Lists[T]) view(l List[T]) []T {
	if !s.alive(l.listIndex, l.generation) {
		return nil
	}
	return unsafe.Slice((*T)(s.bodies[l.listIndex].data), s.heads[l.listIndex].length)
}
