package ecs

import (
	"math/bits"
	"unsafe"
)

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

// audit checks a column's next block that was ever handed out, and moves on
// to the next column after the last.
func (c *column) audit(at *auditPlace) (cost int) {
	const mostSkipped = 64
	l, part := &c.ledger, c.component
	count := l.blocksFor(l.rows)
	for end := min(count, at.block+mostSkipped); at.block < end && cost == 0; at.block++ {
		if l.blocks[at.block].exposed || part.viewed {
			if cost = len(l.memory(c.data, at.block)); !l.audit(part.world, c.data, at.block) {
				part.hashed = false
				part.world.guard.reportUnseen(&part.described)
			}
		}
	}
	if at.block >= count {
		at.array, at.block = at.array+1, 0
		cost += part.world.guard.inspectSpare(&part.described, &c.twin)
	}
	return cost
}
