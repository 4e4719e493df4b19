package netplay

import "slices"

// Each bool of an input is a button, and going from false to true is a press. On its
// way to the relay a button's byte holds how often it has changed, modulo 256, so its
// lowest bit is still its value. Any later input therefore makes up for a lost one.

// maxUnheardChanges is how far a count may run ahead of the one that the relay has.
const maxUnheardChanges = 255

// A button counts the changes of one bool. They are passed on one in each tick.
type button struct {
	at           int // in the input
	made, passed int64
}

type buttons []button

func newButtons(offsets []int) (all buttons) {
	for _, at := range offsets {
		all = append(all, button{at: at})
	}
	return all
}

// follow counts the changes that lead to an input.
func (all buttons) follow(input []byte) {
	for i := range all {
		b := &all[i]
		b.made += (b.made ^ int64(input[b.at])) & 1
	}
}

// followCounts is follow for an input that holds counts.
func (all buttons) followCounts(input []byte) {
	for i := range all {
		b := &all[i]
		b.made += int64(input[b.at] - byte(b.made))
	}
}

// pass lets the next change of each button through, and reports whether there was any.
func (all buttons) pass() (changed bool) {
	for i := range all {
		if b := &all[i]; b.passed < b.made {
			b.passed, changed = b.passed+1, true
		}
	}
	return changed
}

// The masks with which write gives a button's value or its count.
const asValue, asCount = 1, 0xff

func (all buttons) write(input []byte, mask byte) {
	for _, b := range all {
		input[b.at] = byte(b.passed) & mask
	}
}

// busy reports whether a button is down, or has a change that waits.
func (all buttons) busy() bool {
	return slices.ContainsFunc(all, func(b button) bool { return b.passed&1 == 1 || b.passed < b.made })
}

// counts returns how many changes of each button have been passed on.
func (all buttons) counts() (counts []int64) {
	for _, b := range all {
		counts = append(counts, b.passed)
	}
	return counts
}

// rewind has a client go on from the changes that the relay has put into ticks.
func (all buttons) rewind(counts []int64, held []byte) {
	for i, count := range counts {
		all[i].made, all[i].passed = max(all[i].made, count), count
	}
	all.follow(held)
}

// discard drops the changes that wait at the relay. Their client sends them again.
func (all buttons) discard() {
	for i := range all {
		all[i].made = all[i].passed
	}
}
