package ecs

import (
	"bytes"
	"iter"

	"github.com/isotick/isotick/internal/plain"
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

func (s *listStore) encode(out []byte) []byte {
	living := s.living()
	out = appendHandles(appendHandles(out, living), s.free.handles)
	for _, l := range living {
		head := &s.heads[l.entityIndex]
		out = appendUint32(plain.Encode(entityType, out, &head.owner), head.length)
	}
	for _, l := range living {
		out = s.typ.Append(out, s.bodies[l.entityIndex].data, int(s.heads[l.entityIndex].length))
	}
	return out
}

func (s *listStore) decode(d *decoder) {
	var living, free []Entity
	if d.listed {
		if living, free = d.handles(), d.handles(); len(living)+len(free) == 0 {
			d.fail("it is listed but unused")
		}
	}
	heads := make([]listHead, len(d.checkHandles(living, free)))
	for i, l := range living {
		owner, length := Entity{d.uint32(), d.uint32()}, d.count(MaxListBytes/s.typ.Stride, "items")
		ownerLives := uint(owner.entityIndex) < uint(len(d.generations)) &&
			owner.generation != 0 && d.generations[owner.entityIndex] == owner.generation
		if !owner.IsZero() && !ownerLives || i > 0 && living[i-1].entityIndex > l.entityIndex {
			d.fail("list %s is out of order or its owner %s is gone", l, owner)
		}
		if d.err != nil {
			return
		}
		heads[l.entityIndex] = listHead{generation: l.generation, length: uint32(length), owner: owner}
	}
	var lists vector
	d.out.pool.resize(&lists, len(heads))
	for i := range heads {
		if heads[i].generation != 0 {
			*d.out.pool.own(&lists, i) = s.decodeList(d, &heads[i])
		}
	}
	d.out.arrays = append(d.out.arrays, savedArray{lists, len(heads)})
	d.out.values(entityType, pointerTo(free), len(free))
}

func (s *listStore) decodeList(d *decoder, head *listHead) *node {
	items, ok := d.unpacked(s.typ, int(head.length))
	switch {
	case !ok:
		return nil
	case s.isLong(head.length):
		return longListNode(d.out.pool, head, saveOnce(d.out.pool, s.typ, items, int(head.length)))
	}
	d.scratch.packed = append(append(d.scratch.packed[:0], head.saved()...), s.typ.Memory(items, int(head.length))...)
	return d.out.pool.page(d.scratch.packed)
}

func (s *listStore) values() iter.Seq2[Key, Value] { return s.valuesUnlike(nil) }

// valuesUnlike leaves out the lists that another set, if there is one, has too.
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
