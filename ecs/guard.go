package ecs

import (
	"errors"
	"fmt"
	"math/bits"
	"unsafe"
	"weak"
)

// ErrStalePointer is the cause of a write that the world was not told of, for
// use with errors.Is.
var ErrStalePointer = errors.New("write through a stale pointer")

// A guard finds writes that the world was not told of. Nothing can intercept one,
// so it remembers the hash of memory that nobody should write to, and looks again.
type guard struct {
	fault error

	recent      []retiredMemory // of the running task
	recentBytes int
	retired     []retiredMemory

	at           auditPlace
	credit       int // bytes that the audit may still read
	round, cycle int // the cost of the audit's present round so far, and of its last
}

// retiredMemory is memory that the world has left. It is watched for as long as
// something else keeps it from the garbage collector.
type retiredMemory struct {
	part   *described
	memory []byte             // until its task ends
	first  weak.Pointer[byte] // from then on
	size   int
	hash   uint64
}

// mostRecentBytes bounds what one task's retired memory keeps alive.
const mostRecentBytes = 32 << 20

// A spare is memory that waits to be used again.
type spare struct {
	data    unsafe.Pointer
	exposed int // how many of its bytes were handed out
	hash    uint64
}

func (g *guard) report(fault error) {
	if g.fault == nil {
		g.fault = fault
	}
}

func (g *guard) takeFault() error {
	fault := g.fault
	g.fault = nil
	return fault
}

func (g *guard) reportUnseen(part *described) {
	g.report(fmt.Errorf("ecs: %w into %s: it was kept past the end of its system, or was handed out read-only; "+
		"get it again where you write", ErrStalePointer, part))
}

func (g *guard) reportMoved(part *described) {
	g.report(fmt.Errorf("ecs: %w into %s: it was taken before a structural change, list growth or restore "+
		"that moved the values; get it again afterwards", ErrStalePointer, part))
}

// retire starts to watch memory that pointers were handed out to.
func (g *guard) retire(part *described, memory []byte) {
	if len(memory) == 0 {
		return
	}
	g.recent = append(g.recent, retiredMemory{part: part, memory: memory, size: len(memory), hash: hashBytes(memory)})
	if g.recentBytes += len(memory); g.recentBytes > mostRecentBytes {
		g.inspectRecent()
	}
}

//isotick:allow only memory that nobody can write to any more is collected
func (g *guard) inspectRecent() {
	for _, r := range g.recent {
		g.inspect(&r, r.memory)
		r.first, r.memory = weak.Make(&r.memory[0]), nil
		g.retired = append(g.retired, r)
	}
	clear(g.recent)
	g.recent, g.recentBytes = g.recent[:0], 0
}

func (g *guard) inspect(r *retiredMemory, memory []byte) {
	if hash := hashBytes(memory); hash != r.hash {
		r.hash = hash
		g.reportMoved(r.part)
	}
}

// shelve starts to watch the bytes of a spare that were handed out.
func (g *guard) shelve(s *spare, exposed int) {
	if s.exposed = exposed; exposed > 0 {
		s.hash = hashBytes(bytesAt(s.data, uintptr(exposed)))
	}
}

// inspectSpare returns how many bytes it read.
func (g *guard) inspectSpare(part *described, s *spare) int {
	was := s.hash
	if g.shelve(s, s.exposed); s.hash != was {
		g.reportUnseen(part)
	}
	return s.exposed
}

// reuse takes a last look at a spare.
func (g *guard) reuse(part *described, s *spare) {
	g.inspectSpare(part, s)
	s.exposed = 0
}

// An auditPlace is where the audit goes on: at a block of one of a part's arrays.
type auditPlace struct{ part, array, block int }

// An audited part hands out pointers.
type audited interface {
	// audit checks the memory at a place, moves the place on and returns how many
	// bytes it read. It returns false past the end of the part.
	audit(at *auditPlace) (int, bool)
}

// visitCost is what a step of the audit costs beyond its bytes.
const visitCost = 128

// audit looks at the next few blocks that were ever handed out. It reads about 16
// times the square root of their bytes, so a round takes 32 ticks for 256 KiB and
// 512 ticks for 64 MiB.
func (w *World) audit() {
	g := &w.guard
	allowance := max(blockBytes, 16<<(bits.Len(uint(max(g.round, g.cycle)))/2))
	for g.credit = min(g.credit, 0) + allowance; g.credit > 0; {
		cost, more := w.auditNext(&g.at)
		g.credit, g.round = g.credit-cost, g.round+cost
		if !more {
			g.at, g.round, g.cycle = auditPlace{}, 0, g.round
			return
		}
	}
}

// auditAll does a whole round at once.
func (w *World) auditAll() {
	w.collect()
	for at, more := (auditPlace{}), true; more; {
		_, more = w.auditNext(&at)
	}
}

func (w *World) auditNext(at *auditPlace) (cost int, more bool) {
	for ; at.part < len(w.audited); *at = (auditPlace{part: at.part + 1}) {
		if cost, ok := w.audited[at.part].audit(at); ok {
			return cost + visitCost, true
		}
	}
	return w.guard.auditRetired(at)
}

//isotick:allow only memory that nobody can write to any more is collected
func (g *guard) auditRetired(at *auditPlace) (cost int, more bool) {
	if at.array >= len(g.retired) {
		return 0, false
	}
	r := &g.retired[at.array]
	if first := r.first.Value(); first != nil {
		g.inspect(r, unsafe.Slice(first, r.size))
		at.array++
		return r.size + visitCost, true
	}
	last, _ := pop(&g.retired)
	if at.array < len(g.retired) {
		*r = last
	}
	return 0, true
}

// auditExposed checks an array's next block that was ever handed out, and moves
// on to the next array after the last.
func (l *ledger) auditExposed(part *described, data unsafe.Pointer, at *auditPlace) (cost int) {
	const mostSkipped = 64
	count := l.blocksFor(l.rows)
	for end := min(count, at.block+mostSkipped); at.block < end && cost == 0; at.block++ {
		if l.blocks[at.block].exposed {
			if cost = len(l.memory(data, at.block)); !l.audit(part.world, data, at.block) {
				part.world.guard.reportUnseen(part)
			}
		}
	}
	if at.block >= count {
		at.array, at.block = at.array+1, 0
	}
	return cost
}
