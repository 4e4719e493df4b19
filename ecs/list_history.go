package ecs

// A set of lists hashes and saves only the lists that have changed, and of a
// long one only the blocks. A snapshot has a node for each list: its head and
// its items, or its head over the pages of a long list.

import (
	"bytes"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

var listHeadType = plain.MustFor[listHead]()

// savedHeadSize is what a snapshot holds of a head: all after the sum.
const savedHeadSize = 16

func (h *listHead) saved() []byte { return bytesAt(unsafe.Pointer(&h.generation), savedHeadSize) }

func (s *listStore) isLong(length uint32) bool { return length > 1<<blockShift(s.typ) }

// noteChanges tells the ledgers of all that may have been written. With done,
// the slices that were handed out are taken to be dead.
func (s *listStore) noteChanges(done bool) {
	if !s.changed {
		return
	}
	s.each.resize(len(s.heads), len(s.heads))
	then := marked
	if done {
		then, s.changed = unmarked, false
	}
	eachMarked(s.marks, marked, then, func(from, to int) {
		for i := from; i < min(to, len(s.heads)); i++ {
			if body := &s.bodies[i]; body.changed {
				s.noteList(i)
				body.writable = body.writable && !done
				body.changed = body.writable
			}
		}
	})
}

func (s *listStore) noteList(index int) {
	body, length := &s.bodies[index], s.heads[index].length
	s.each.touch(index, index+1, false)
	if long := s.ledgerFor(body, length); long != nil {
		if long.resize(int(length), int(body.lowest)); body.writable {
			long.touch(0, int(length), false)
		}
	}
	body.lowest = length
}

// ledgerFor returns the ledger of a list that is long, and else nil. A list that
// has been long keeps it until it is freed, since it is likely to be long again.
func (s *listStore) ledgerFor(body *listBody, length uint32) *ledger {
	switch {
	case s.isLong(length):
		if body.long == nil {
			body.long = new(newLedger(s.typ))
		}
		return body.long
	case body.long == nil:
	case body.data == nil:
		body.long.drop(&s.world.nodes)
		body.long = nil
	default:
		body.long.resize(0, 0)
	}
	return nil
}

func (s *listStore) itemsHash(index int) uint64 {
	switch body, length := &s.bodies[index], s.heads[index].length; {
	case length == 0:
		return 0
	case s.isLong(length):
		return body.long.hash(s.world, body.data)
	default:
		return s.world.hashValues(s.typ, body.data, int(length))
	}
}

func (s *listStore) setSum(index int, sum uint64) {
	s.heads[index].sum = sum
	s.summed.touch(index, index+1, false)
}

func (s *listStore) hash() uint64 {
	s.noteChanges(!s.world.holding && s.world.loops == 0)
	return s.notedHash()
}

// notedHash returns the hash of what the ledgers have been told.
func (s *listStore) notedHash() uint64 {
	w := s.world
	s.summed.resize(len(s.heads), len(s.heads))
	s.each.drainUnhashed(func(i int) {
		if i < len(s.heads) {
			s.setSum(i, s.itemsHash(i))
		}
	})
	var sums [16]byte
	return hashBytes(appendUint64(appendUint64(sums[:0], s.summed.hash(w, pointerTo(s.heads))), s.free.hash(w)))
}

func (s *listStore) save(to *saver) {
	s.noteChanges(false)
	to.pool.resize(&s.each.saved, len(s.heads))
	s.each.drainUnsaved(func(i int) { s.saveList(to.pool, i) })
	s.each.saved.root.retain()
	to.arrays, to.size = append(to.arrays, savedArray{s.each.saved, len(s.heads)}), to.size+s.size+len(s.heads)*savedHeadSize
	s.free.save(to)
}

func (s *listStore) saveList(pool *nodePool, index int) {
	head, body := &s.heads[index], &s.bodies[index]
	s.account(index)
	switch {
	case head.generation == 0:
		pool.replace(pool.own(&s.each.saved, index), nil)
	case s.isLong(head.length):
		pool.replace(pool.own(&s.each.saved, index), longListNode(pool, head, body.long.save(pool, body.data)))
	case !s.isSavedIn(s.each.saved.at(index), index):
		packed := &s.world.scratch.packed
		*packed = append(append((*packed)[:0], head.saved()...), s.memory(index)...)
		pool.overwrite(pool.own(&s.each.saved, index), *packed)
	}
}

func (s *listStore) account(index int) {
	body, length := &s.bodies[index], s.heads[index].length
	s.size, body.savedLength = s.size+(int(length)-int(body.savedLength))*s.typ.Stride, length
}

func longListNode(pool *nodePool, head *listHead, items savedArray) *node {
	n := pool.branch()
	n.data, n.kids[0] = append(n.data, head.saved()...), items.root
	return n
}

// isSavedIn reports whether a node holds exactly a list that is not long.
func (s *listStore) isSavedIn(n *node, index int) bool {
	if n == nil {
		return s.heads[index].generation == 0
	}
	return n.kids == nil && bytes.Equal(n.data[:savedHeadSize], s.heads[index].saved()) && bytes.Equal(n.data[savedHeadSize:], s.memory(index))
}

func (s *listStore) restore(r *restorer) {
	saved := r.next()
	for i := saved.rows; i < len(s.heads); i++ {
		s.restoreList(r, i, nil)
	}
	s.extend(saved.rows)
	s.heads, s.bodies = s.heads[:saved.rows], s.bodies[:saved.rows]
	s.summed.resize(saved.rows, saved.rows)
	if r.own {
		s.each.adopt(r.pool, saved)
		s.each.drainUnsaved(func(i int) { s.restoreList(r, i, saved.at(i)) })
	} else {
		s.each.resize(saved.rows, saved.rows)
		for i := range saved.rows {
			if n := saved.at(i); !s.isSavedIn(n, i) {
				s.restoreList(r, i, n)
			}
		}
	}
	s.free.restore(r)
}

func (s *listStore) restoreList(r *restorer, index int, from *node) {
	var head listHead
	body := &s.bodies[index]
	if from == nil {
		s.dropBlock(index, false)
	} else {
		copy(head.saved(), from.data)
	}
	if head.length > 0 && (body.data == nil || s.classFor(int(head.length)) > body.class) {
		s.moveBlock(index, int(head.length))
	}
	s.setHead(uint32(index), head)
	if long := s.ledgerFor(body, head.length); long != nil {
		rows := int(head.length)
		long.restoreCopy(r, savedArray{vector{from.kids[0], long.blocksFor(rows)}, rows}, body.data)
	} else if from != nil {
		copy(s.memory(index), from.data[savedHeadSize:])
	}
	body.lowest = head.length
	s.account(index)
	s.each.touch(index, index+1, false)
}

// audit visits each list, and then the spare blocks of each class.
func (s *listStore) audit(at *auditPlace) (int, bool) {
	if !s.exposed {
		return 0, false
	}
	s.noteChanges(false)
	if at.array < len(s.heads) {
		return s.auditList(at), true
	}
	for class := at.array - len(s.heads); class < len(s.spares); class++ {
		if at.block < len(s.spares[class]) {
			at.block++
			return s.world.guard.inspectSpare(&s.described, &s.spares[class][at.block-1]), true
		}
		at.array, at.block = at.array+1, 0
	}
	return 0, false
}

func (s *listStore) auditList(at *auditPlace) (cost int) {
	index, body, intact := at.array, &s.bodies[at.array], true
	blocks := 1
	if !s.isLong(s.heads[index].length) {
		cost, intact = len(s.memory(index)), s.auditShort(index)
	} else if blocks = body.long.blocksFor(body.long.rows); at.block < blocks {
		cost, intact = blockBytes, body.long.audit(s.world, body.data, at.block)
	}
	if !intact {
		s.each.touch(index, index+1, false)
		s.world.guard.reportUnseen(&s.described)
	}
	if at.block++; at.block >= blocks {
		at.array, at.block = at.array+1, 0
	}
	return cost
}

// auditShort is [ledger.audit] for a list of one block.
func (s *listStore) auditShort(index int) bool {
	block, sum := &s.each.blocks[index], s.itemsHash(index)
	if !block.unhashed {
		return sum == s.heads[index].sum
	}
	s.each.hashedEarly(index)
	s.setSum(index, sum)
	return block.unsaved || s.isSavedIn(s.each.saved.at(index), index)
}
