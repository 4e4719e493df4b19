package view

import (
	"slices"

	"github.com/isotick/isotick/sim"
)

// news remembers the latest things that are told only once, such as sounds: so
// that a tick run again after a rollback does not repeat them, and so that an
// encoder that skips ticks misses none.
type news[T any] struct {
	told  []T
	ticks []sim.Tick // of each
	count uint64     // of all ever told
	fresh int        // how many the latest tick told
	seen  uint64     // the count when somebody last looked at the scene
}

// tell takes a tick's news, and keeps what was not told of that tick before.
func (n *news[T]) tell(tick sim.Tick, all []T, same func(a, b T) bool) {
	if extra := len(n.told) - maxNews; extra > maxNews {
		n.told, n.ticks = slices.Delete(n.told, 0, extra), slices.Delete(n.ticks, 0, extra)
	}
	before := len(n.told)
	var repeated []int
next:
	for _, item := range all[:min(len(all), maxNews)] {
		for i := range before {
			if n.ticks[i] == tick && same(n.told[i], item) && !slices.Contains(repeated, i) {
				repeated = append(repeated, i)
				continue next
			}
		}
		n.told, n.ticks = append(n.told, item), append(n.ticks, tick)
		n.count++
	}
	n.fresh = len(n.told) - before
}

// since returns what was told after the count had some value.
func (n *news[T]) since(count uint64) []T {
	return n.told[len(n.told)-int(min(n.count-count, maxNews, uint64(len(n.told)))):]
}

// current returns the news for a scene: in a loop with frames all that nobody has
// seen, and otherwise the latest tick's.
func (n *news[T]) current(framed bool) []T {
	if framed {
		return n.since(n.seen)
	}
	return n.since(n.count - uint64(n.fresh))
}

func (n *news[T]) see() {
	if n.seen != n.count { // so that several goroutines may look at one scene
		n.seen = n.count
	}
}

func (n *news[T]) forget() { n.told, n.ticks = n.told[:0], n.ticks[:0] }
