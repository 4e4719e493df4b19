package ecs

// This file keeps list items behind unsafe pointers. Its invariant: a body's
// data is nil or holds 1<<class bytes, which cover the head's length.

import (
	"fmt"
	"math/bits"
	"slices"
	"unsafe"
)

// smallestClass is the log of the smallest block of items, in bytes.
const smallestClass = 5

// A listStore allocates lists as the world allocates entities.
type listStore struct {
	described
	heads    []listHead
	bodies   []listBody
	free     freeStack
	siblings []*listStore // the other sets with this type of item
	public   bool         // a user registered it
	resizes  uint64

	// firstOwned chains each entity's lists, in any order. Links are an index plus one.
	firstOwned []uint32
	doomed     []uint32

	spares [31][]spare // unused blocks by class
	freed  []freedBlock

	marks   []uint8 // for the lists that have changed, or been handed out
	changed bool    // some mark is set
	exposed bool    // a slice was handed out at some time
	each    ledger  // with a block for each list
	summed  ledger  // of the heads
	size    int     // of all items, as last saved or restored
}

// A listHead is the state of one index, all zero while it is free.
type listHead struct {
	sum        uint64 // of the items, when they were last hashed
	generation uint32
	length     uint32
	owner      Entity
}

type listBody struct {
	data           unsafe.Pointer
	long           *ledger // of a list that has more than one block
	lentIn         uint64  // the last task that got a slice of data, or 0
	next, previous uint32  // in its owner's chain
	lowest         uint32  // the items from here on are new to the ledgers
	savedLength    uint32
	class          uint8
	room           uint8 // the class that its length needed when lentIn began
	changed        bool  // since the ledgers were told
	writable       bool  // a slice through which any item may be written is out
}

// A freedBlock may still be pointed to by the running task.
type freedBlock struct {
	spare
	class   uint8
	watched bool // its list has moved on, so a write to it would be lost
}

func newListStore(d described) listStore {
	return listStore{described: d, free: newFreeStack(), summed: newLedger(listHeadType), each: ledger{typ: d.typ}}
}

func (s *listStore) alive(index, generation uint32) bool {
	return uint(index) < uint(len(s.heads)) && s.heads[index].generation == generation && generation != 0
}

// mustNotBeForeign is for a handle that names none of this set's lists.
func (s *listStore) mustNotBeForeign(index, generation uint32) {
	for _, other := range s.siblings {
		if other.alive(index, generation) {
			panic(fmt.Errorf("ecs: list %s belongs to %s, but was given to %s", Entity{index, generation}, other, s))
		}
	}
}

// firstGeneration keeps apart the handles of sets that have one type of item.
func (s *listStore) firstGeneration() uint32 {
	if len(s.siblings) == 0 {
		return 1
	}
	return 1 + uint32(s.nameHash>>33)
}

func (s *listStore) length(index, generation uint32) int {
	if s.alive(index, generation) {
		return int(s.heads[index].length)
	}
	s.mustNotBeForeign(index, generation)
	return 0
}

// memory returns a list's items.
func (s *listStore) memory(index int) []byte {
	return s.typ.Memory(s.bodies[index].data, int(s.heads[index].length))
}

// mark notes that a list has changed. Workers may do so at the same time.
//
//go:norace
func (s *listStore) mark(index uint32) {
	if body := &s.bodies[index]; !body.changed {
		body.changed, s.marks[index>>markShift], s.changed = true, marked, true
	}
}

func (s *listStore) create(owner Entity) Entity {
	s.world.mustBeAlone()
	if !owner.IsZero() && !s.world.Alive(owner) {
		return Entity{}
	}
	handle, ok := s.free.take()
	if !ok {
		if len(s.heads) == maxEntities {
			panic(fmt.Errorf("ecs: %s holds at most %d lists", s, maxEntities))
		}
		handle = Entity{uint32(len(s.heads)), s.firstGeneration()}
		s.extend(len(s.heads) + 1)
	}
	s.setHead(handle.entityIndex, listHead{generation: handle.generation, owner: owner})
	s.mark(handle.entityIndex)
	s.resizes++
	return handle
}

func (s *listStore) extend(n int) {
	s.heads, s.bodies, s.marks = extended(s.heads, n), extended(s.bodies, n), extended(s.marks, marksFor(n))
}

func (s *listStore) destroy(index, generation uint32) bool {
	if !s.alive(index, generation) {
		s.mustNotBeForeign(index, generation)
		return false
	}
	s.world.mustBeAlone()
	s.dropBlock(int(index), false)
	s.setHead(index, listHead{})
	s.bodies[index].lowest = 0
	s.mark(index)
	s.free.release(Entity{index, generation})
	s.resizes++
	return true
}

// setHead moves a list from the chain of its old owner to that of its new one.
func (s *listStore) setHead(index uint32, head listHead) {
	body, old := &s.bodies[index], s.heads[index].owner
	if s.heads[index] = head; old == head.owner {
		return
	}
	if !old.IsZero() {
		if body.previous == 0 {
			s.firstOwned[old.entityIndex] = body.next
		} else {
			s.bodies[body.previous-1].next = body.next
		}
		if body.next != 0 {
			s.bodies[body.next-1].previous = body.previous
		}
	}
	if !head.owner.IsZero() {
		s.firstOwned = extended(s.firstOwned, int(head.owner.entityIndex)+1)
		first := &s.firstOwned[head.owner.entityIndex]
		if *first != 0 {
			s.bodies[*first-1].previous = index + 1
		}
		body.next, body.previous, *first = *first, 0, index+1
	}
}

func (s *listStore) hasOwned(owner Entity) bool {
	return int(owner.entityIndex) < len(s.firstOwned) && s.firstOwned[owner.entityIndex] != 0
}

// freeOwned frees an entity's lists by rising index.
func (s *listStore) freeOwned(owner Entity) {
	s.doomed = s.doomed[:0]
	for link := s.firstOwned[owner.entityIndex]; link != 0; link = s.bodies[link-1].next {
		s.doomed = append(s.doomed, link-1)
	}
	slices.Sort(s.doomed)
	for _, index := range s.doomed {
		s.destroy(index, s.heads[index].generation)
	}
}

// lend returns a list's items for the user to hold. Workers may take the same
// slice at the same time, and then all write the same values here.
//
//go:norace
func (s *listStore) lend(index, generation uint32, writable bool) (unsafe.Pointer, uint32) {
	if !s.alive(index, generation) {
		s.mustNotBeForeign(index, generation)
		return nil, 0
	}
	head, body := &s.heads[index], &s.bodies[index]
	if body.lentIn != s.world.task {
		body.room, body.lentIn = s.classFor(int(head.length)), s.world.task
	}
	if !s.exposed {
		s.exposed = true
	}
	if writable && !body.writable {
		body.writable = true
		s.mark(index)
	}
	return body.data, head.length
}

// wrote notes a write to one item.
//
//go:norace
func (s *listStore) wrote(index uint32, item int) {
	switch body := &s.bodies[index]; {
	case body.long == nil:
	case s.world.shared:
		body.writable = true
	default:
		body.long.touch(item, min(item+1, body.long.rows), false) // a later item is new anyway
	}
	s.mark(index)
}

// classFor returns the class of a block for n items. Even an empty list's block
// is taken for a pointer to one whole item.
func (s *listStore) classFor(n int) uint8 {
	return uint8(max(smallestClass, bits.Len(uint(max(n, 1)*s.typ.Stride-1))))
}

// resize sets a list's length, leaving new items for the caller to fill.
func (s *listStore) resize(index, generation uint32, n int) (unsafe.Pointer, bool) {
	if !s.alive(index, generation) {
		s.mustNotBeForeign(index, generation)
		return nil, false
	}
	head, body := &s.heads[index], &s.bodies[index]
	if n == int(head.length) {
		return body.data, true
	}
	s.world.mustBeAlone()
	size := uint64(n) * uint64(s.typ.Stride)
	if uint(n) > maxListBytes || size > maxListBytes {
		panic(fmt.Errorf("ecs: %s: a list cannot have %d items; the limit is %d bytes", s, n, maxListBytes))
	}
	// A list that is held moves when its length says so, whatever room it has, so
	// that a write through an older slice has the same result on every peer.
	held := body.lentIn == s.world.task
	if body.data == nil || size > 1<<body.class || held && (size > 1<<body.room || s.world.strict()) {
		s.moveBlock(int(index), n)
	}
	head.length, body.lowest = uint32(n), min(body.lowest, uint32(n))
	s.mark(index)
	s.resizes++
	return body.data, true
}

// moveBlock gives a list a new block for n items, with those that fit.
func (s *listStore) moveBlock(index, n int) {
	class := s.classFor(n)
	block, ok := pop(&s.spares[class])
	if ok {
		s.world.guard.reuse(&s.described, &block)
	} else {
		block.data = allocate(1 << class)
	}
	if s.bodies[index].data != nil {
		copy(s.typ.Memory(block.data, n), s.memory(index))
	}
	s.dropBlock(index, true)
	s.bodies[index].data, s.bodies[index].class = block.data, class
}

// dropBlock takes a list's memory away. If the list lives on, a write to that is a fault.
func (s *listStore) dropBlock(index int, livesOn bool) {
	w, body := s.world, &s.bodies[index]
	if body.data == nil {
		body.lentIn = 0
		return
	}
	block, held := freedBlock{spare{data: body.data}, body.class, livesOn}, body.lentIn == w.task
	if body.lentIn != 0 {
		w.guard.shelve(&block.spare, len(s.memory(index)))
	}
	switch {
	case held && w.holding:
		s.freed = append(s.freed, block)
	case held && w.checker != nil:
		w.guard.retire(&s.described, s.memory(index))
	default:
		if held && !livesOn { // outside a task, nothing says when the last write comes
			block.exposed = 0
		}
		s.spares[block.class] = append(s.spares[block.class], block.spare)
	}
	body.data, body.lentIn = nil, 0
}

// shelveFreed makes the blocks that a task has left free for other lists.
func (s *listStore) shelveFreed() {
	for _, block := range s.freed {
		was := block.hash
		if s.world.guard.shelve(&block.spare, block.exposed); block.watched && block.hash != was {
			s.world.guard.reportMoved(&s.described)
		}
		s.spares[block.class] = append(s.spares[block.class], block.spare)
	}
	s.freed = s.freed[:0]
}
