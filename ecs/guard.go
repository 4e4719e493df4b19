package ecs

import (
	"errors"
	"fmt"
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
