package ecs

import (
	"slices"
	"unsafe"
)

// An edit is one write to a grid, as the bits it flipped. Applying it again
// undoes it, and edits apply in any order. A unit is a cell, or half of a cell
// of 8 bytes.
type edit struct{ unit, flipped uint32 }

// A journal holds a grid's latest edits. A stamp is a place in the endless
// series of all edits.
type journal struct {
	edits []edit
	first uint64 // the stamp before edits[0]
	limit int
}

func newJournal(cells int) journal { return journal{first: 1, limit: max(cells/8, 256)} }

func (j *journal) now() uint64 { return j.first + uint64(len(j.edits)) }

func (j *journal) since(stamp uint64) ([]edit, bool) {
	if stamp < j.first || stamp > j.now() {
		return nil, false
	}
	return j.edits[stamp-j.first:], true
}

func (j *journal) note(index, cellSize int, flipped uint64) {
	if len(j.edits)+2 > cap(j.edits) {
		j.makeRoom()
	}
	if cellSize < 8 {
		j.edits = append(j.edits, edit{uint32(index), uint32(flipped)})
		return
	}
	halves := (*[2]uint32)(unsafe.Pointer(&flipped))
	j.edits = append(j.edits, edit{uint32(2 * index), halves[0]}, edit{uint32(2*index + 1), halves[1]})
}

// makeRoom forgets the older half of a full journal.
func (j *journal) makeRoom() {
	half := len(j.edits) / 2
	j.first += uint64(half)
	j.edits = slices.Grow(slices.Delete(j.edits, 0, half), j.limit-(len(j.edits)-half))
}

// forget makes every earlier stamp too old.
func (j *journal) forget() { j.first, j.edits = j.now()+1, j.edits[:0] }

// undo reverts the journal's last edits. Doing so is a write like any other,
// so they enter the journal a second time.
func (g *grid) undo(edits []edit) {
	g.flip(edits)
	j := &g.journal
	if extra := len(j.edits) + len(edits) - cap(j.edits); extra > 0 {
		drop := min(max(extra, len(j.edits)/2), len(j.edits)-len(edits))
		j.first += uint64(drop)
		j.edits = slices.Delete(j.edits, 0, drop)
	}
	j.edits = append(j.edits, j.edits[len(j.edits)-len(edits):]...)
}

func (g *grid) flip(edits []edit) {
	switch g.typ.Size {
	case 1:
		flipUnits[uint8](g.memory(), edits)
	case 2:
		flipUnits[uint16](g.memory(), edits)
	default:
		flipUnits[uint32](g.memory(), edits)
	}
}

func flipUnits[U uint8 | uint16 | uint32](memory []byte, edits []edit) {
	units := unsafe.Slice((*U)(pointerTo(memory)), uintptr(len(memory))/unsafe.Sizeof(U(0)))
	for _, e := range edits {
		units[e.unit] ^= U(e.flipped)
	}
}
