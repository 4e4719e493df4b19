package ecs

import (
	"bytes"
	"iter"
)

func (s *listStore) unused() bool { return len(s.heads) == 0 }

// living returns the handles of all lists, by index.
func (s *listStore) living() []Entity {
	var handles []Entity
	for i, head := range s.heads {
		if head.generation != 0 {
			handles = append(handles, Entity{uint32(i), head.generation})
		}
	}
	return handles
}

func (s *listStore) values() iter.Seq2[Key, Value] { return s.valuesUnlike(nil) }

// valuesUnlike leaves out the lists that another set, if there is one, has too.
//
//go:noinline
func (s *listStore) valuesUnlike(other *listStore) iter.Seq2[Key, Value] {
	return func(yield func(Key, Value) bool) {
		for _, l := range s.living() {
			i := int(l.entityIndex)
			if other != nil && other.typ.Go() == s.typ.Go() && other.alive(l.entityIndex, l.generation) && bytes.Equal(s.memory(i), other.memory(i)) {
				continue
			}
			head := s.heads[l.entityIndex]
			for key, value := range s.indexedValues(s.bodies[l.entityIndex].data, int(head.length)) {
				key.Entity, key.List = head.owner, List[any]{l.entityIndex, l.generation}
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

func (s *listStore) value(k Key) (Value, bool) {
	if !s.alive(k.List.listIndex, k.List.generation) {
		return Value{}, false
	}
	return s.indexedValue(s.bodies[k.List.listIndex].data, int(s.heads[k.List.listIndex].length), k.Index)
}
