package ecs

import (
	"bytes"
	"math/bits"
	"unsafe"

	"github.com/isotick/isotick/internal/plain"
)

// blockBytes is the most canonical bytes in a block of several values. It is
// part of the hash's specification.
const blockBytes = 4096

// A ledger knows which blocks of an array have been written since they were last
// hashed and last saved, so that only those are visited again. It does not hold
// the array: its methods take the first value's address.
type ledger struct {
	typ   *plain.Type
	shift uint8 // a block has 1<<shift values
	rows  int

	blocks            []block  // as many as the array ever had
	unhashed, unsaved []uint32 // the blocks with that flag
	version           uint64   // counts the calls that touched any block
	sum               uint64   // of the blocks' terms
	saved             vector   // a page for each block, good unless the block is unsaved
}

type block struct {
	term              uint64 // its share of the array's hash
	version           uint64 // the ledger's, when it was last touched
	unhashed, unsaved bool
	exposed           bool // a pointer into it was handed out at some time
}

func blockShift(typ *plain.Type) uint8 {
	return uint8(bits.Len(uint(max(blockBytes/max(typ.Size, 1), 1))) - 1)
}

func newLedger(typ *plain.Type) ledger { return ledger{typ: typ, shift: blockShift(typ)} }

func (l *ledger) blocksFor(rows int) int { return (rows + 1<<l.shift - 1) >> l.shift }

// span returns the rows of a block.
func (l *ledger) span(b int) (from, to int) { return b << l.shift, min((b+1)<<l.shift, l.rows) }

func (l *ledger) memory(data unsafe.Pointer, b int) []byte {
	from, to := l.span(b)
	return l.typ.Memory(unsafe.Add(data, from*l.typ.Stride), to-from)
}

// touch notes that some rows may have been written.
func (l *ledger) touch(from, to int, exposed bool) {
	if from >= to {
		return
	}
	l.version++
	for b, end := from>>l.shift, min(l.blocksFor(to), len(l.blocks)); b < end; b++ {
		block := &l.blocks[b]
		block.version, block.exposed = l.version, block.exposed || exposed
		if !block.unhashed {
			block.unhashed, l.unhashed = true, append(l.unhashed, uint32(b))
		}
		if !block.unsaved {
			block.unsaved, l.unsaved = true, append(l.unsaved, uint32(b))
		}
	}
}

// resize notes that the array now has some rows, of which those from the
// lowest length that it had in between are new.
func (l *ledger) resize(rows, lowest int) {
	for len(l.blocks) < l.blocksFor(rows) {
		l.blocks = append(l.blocks, block{})
	}
	l.touch(min(lowest, l.rows, rows), max(l.rows, rows), false)
	l.rows = rows
}

// drainUnhashed calls f with each block that was touched since the last call,
// also with those that the array no longer has.
func (l *ledger) drainUnhashed(f func(b int)) {
	for _, b := range l.unhashed {
		if block := &l.blocks[b]; block.unhashed {
			block.unhashed = false
			f(int(b))
		}
	}
	l.unhashed = l.unhashed[:0]
}

// hash returns the hash of the array.
func (l *ledger) hash(w *World, data unsafe.Pointer) uint64 {
	if w.revision == 1 || l.rows == 0 {
		return w.hashArray(l.typ, data, l.rows)
	}
	l.rehash(w, data)
	return l.sum
}

func (l *ledger) rehash(w *World, data unsafe.Pointer) {
	l.drainUnhashed(func(b int) { l.setTerm(b, l.term(w, data, b)) })
}

func (l *ledger) term(w *World, data unsafe.Pointer, b int) uint64 {
	from, to := l.span(b)
	if from >= to {
		return 0
	}
	return blockWeight(b) * w.hashValues(l.typ, unsafe.Add(data, from*l.typ.Stride), to-from)
}

func (l *ledger) setTerm(b int, term uint64) {
	l.sum += term - l.blocks[b].term
	l.blocks[b].term = term
}

// drainUnsaved calls f with each of the array's blocks that was touched since the last call.
func (l *ledger) drainUnsaved(f func(b int)) {
	count := l.blocksFor(l.rows)
	for _, b := range l.unsaved {
		if int(b) < count {
			f(int(b))
		}
		l.blocks[b].unsaved = false
	}
	l.unsaved = l.unsaved[:0]
}

// A savedArray is an array in a snapshot.
type savedArray struct {
	vector
	rows int
}

// save returns the array as pages, for the caller to hold and release. A block
// that was handed out for writing, and only read, keeps the page that it had.
func (l *ledger) save(pool *nodePool, data unsafe.Pointer) savedArray {
	if len(l.unsaved) > 0 {
		pool.resize(&l.saved, l.blocksFor(l.rows))
		l.drainUnsaved(func(b int) {
			if old, memory := l.saved.at(b), l.memory(data, b); old == nil || !bytes.Equal(old.data, memory) {
				pool.overwrite(pool.own(&l.saved, b), memory)
			}
		})
	}
	l.saved.root.retain()
	return savedArray{l.saved, l.rows}
}

// saveOnce is save for an array that has no ledger.
func saveOnce(pool *nodePool, typ *plain.Type, data unsafe.Pointer, rows int) savedArray {
	l := newLedger(typ)
	l.resize(rows, 0)
	saved := l.save(pool, data)
	l.drop(pool)
	return saved
}

// adopt starts a restore of the world's own snapshot. Afterwards, the blocks
// that have to be copied from it are the unsaved ones.
func (l *ledger) adopt(pool *nodePool, from savedArray) {
	l.resize(from.rows, from.rows)
	l.saved.unlike(from.vector, func(b int) { l.touch(b<<l.shift, b<<l.shift+1, false) })
	pool.replace(&l.saved.root, from.root.retain())
	l.saved.length = from.length
}

// restore calls write with each page that may differ from its block. The array
// must have room for the saved rows.
func (l *ledger) restore(r *restorer, from savedArray, data unsafe.Pointer, write func(row int, page []byte)) {
	if r.own {
		l.adopt(r.pool, from)
		l.drainUnsaved(func(b int) {
			write(b<<l.shift, from.at(b).data)
			l.touch(b<<l.shift, b<<l.shift+1, false) // while it is still flagged as unsaved
		})
		return
	}
	had := l.rows
	l.resize(from.rows, from.rows)
	for b := range from.length {
		first, end := l.span(b)
		if page := from.at(b).data; end > had || !bytes.Equal(page, l.memory(data, b)) {
			write(first, page)
			l.touch(first, end, false)
		}
	}
}

// restoreCopy is restore for an array that needs only its bytes.
func (l *ledger) restoreCopy(r *restorer, from savedArray, data unsafe.Pointer) {
	l.restore(r, from, data, func(row int, page []byte) {
		copy(unsafe.Slice((*byte)(unsafe.Add(data, row*l.typ.Stride)), len(page)), page)
	})
}

// drop lets go of the saved pages of an array that is no more.
func (l *ledger) drop(pool *nodePool) { pool.replace(&l.saved.root, nil) }

// audit reports whether a block holds what the ledger believes. A block that has
// not been hashed yet is hashed now, for the next audit to compare with.
func (l *ledger) audit(w *World, data unsafe.Pointer, b int) bool {
	block, term := &l.blocks[b], l.term(w, data, b)
	intact := block.term == term
	if block.unhashed {
		intact = block.unsaved || bytes.Equal(l.saved.at(b).data, l.memory(data, b))
		l.hashedEarly(b)
	}
	l.setTerm(b, term)
	if !intact {
		l.touch(b<<l.shift, b<<l.shift+1, false)
	}
	return intact
}

// hashedEarly takes a block's flag. Its entry in the list stays behind, so the
// list is cleaned before it can grow without bound in a run that never hashes.
func (l *ledger) hashedEarly(b int) {
	l.blocks[b].unhashed = false
	if len(l.unhashed) <= 2*len(l.blocks) {
		return
	}
	l.unhashed = l.unhashed[:0]
	for i := range l.blocks {
		if l.blocks[i].unhashed {
			l.unhashed = append(l.unhashed, uint32(i))
		}
	}
}
