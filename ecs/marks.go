package ecs

import (
	"bytes"
	"unsafe"
)

// A mark stands for 64 adjacent rows. Setting one is all that handing out a
// pointer costs. It is a whole byte, so that workers may set it at the same time.
const (
	markShift = 6
	markRows  = 1 << markShift
)

const (
	unmarked uint8 = iota
	marked         // the rows may be written, now or later
	// markedEarlier is for rows that a finished task of this tick was given. Only
	// a watched column tells the two apart.
	markedEarlier
)

// A markArray is some marks without their length, which spares Get a check.
type markArray [1 << (32 - markShift)]uint8

//go:nocheckptr
func marksFrom(first *uint8) *markArray { return (*markArray)(unsafe.Pointer(first)) }

func marksFor(rows int) int { return (rows + markRows - 1) >> markShift }

// eachMarked calls f with each run of rows that have a mark, and leaves another
// mark in its place. The last run may reach past the last row.
func eachMarked(marks []uint8, mark, then uint8, f func(from, to int)) {
	const short = 16 // for fewer, a call costs more than a loop
	for i := 0; i < len(marks); i++ {
		if marks[i] != mark {
			if len(marks)-i < short {
				continue
			}
			skipped := bytes.IndexByte(marks[i:], mark)
			if skipped < 0 {
				return
			}
			i += skipped
		}
		from := i
		for ; i < len(marks) && marks[i] == mark; i++ {
			if then != mark { // a mere look must not race with workers that set marks
				marks[i] = then
			}
		}
		f(from<<markShift, i<<markShift)
	}
}
