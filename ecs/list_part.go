package ecs

import (
	"bytes"
	"iter"

	"github.com/isotick/isotick/internal/plain"
)

var listHeadType = plain.MustFor[listHead]()

func (s *listStore) unused() bool { return len(s.heads) == 0 }

func (s *listStore) itemsHash(index int) uint64 {
	return s.hashValues(s.bodies[index].data, int(s.heads[index].length))
}

func (s *listStore) hash() uint64 {
	for i := range s.heads {
		if head := &s.heads[i]; head.sum == 0 && head.length > 0 {
			head.sum = s.itemsHash(i)
		}
	}
	buffers := &s.world.scratch
	heads := hashBytes(listHeadType.Canonical(pointerTo(s.heads), len(s.heads), &buffers.packed))
	free := hashBytes(entityType.Canonical(pointerTo(s.free), len(s.free), &buffers.packed))
	buffers.hashes = appendUint64(appendUint64(buffers.hashes[:0], heads), free)
	return hashBytes(buffers.hashes)
}

// hasStaleHash reports whether items were written to after they were hashed,
// through a slice from before. It looks only once.
func (s *listStore) hasStaleHash() bool {
	stale := false
	for i := range s.heads {
		if head := &s.heads[i]; s.bodies[i].lent && head.sum != 0 && head.sum != s.itemsHash(i) {
			head.sum, stale = 0, true
		}
	}
	return stale
}

// listCounts opens a store's memory in a snapshot.
type listCounts [2]uint32 // heads, free handles

func saveLists(to *Snapshot, heads []listHead, free []Entity) {
	counts := listCounts{uint32(len(heads)), uint32(len(free))}
	to.write(memoryOf(counts[:]))
	to.write(memoryOf(heads))
	to.write(memoryOf(free))
}

func (s *listStore) save(to *Snapshot) {
	saveLists(to, s.heads, s.free)
	for i := range s.heads {
		to.write(s.memory(i))
	}
}

func (s *listStore) restore(r *restorer) {
	for i := range s.heads {
		if s.hasOwned(s.heads[i].owner) {
			s.firstOwned[s.heads[i].owner.entityIndex] = 0
		}
		s.dropBlock(i)
	}
	var counts listCounts
	r.read(memoryOf(counts[:]))
	s.heads, s.bodies, s.free = resized(s.heads, int(counts[0])), resized(s.bodies, int(counts[0])), resized(s.free, int(counts[1]))
	clear(s.bodies)
	r.read(memoryOf(s.heads))
	r.read(memoryOf(s.free))
	for i := range s.heads {
		if n := int(s.heads[i].length); n > 0 {
			s.moveBlock(i, n*s.typ.Stride)
			r.read(s.memory(i))
		}
	}
	for i := len(s.heads) - 1; i >= 0; i-- { // each then goes to the front of its chain
		s.link(uint32(i))
	}
}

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
	out = appendHandles(appendHandles(out, living), s.free)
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
	saveLists(&d.out, heads, free)
	for _, head := range heads {
		d.values(s.typ, int(head.length))
	}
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
