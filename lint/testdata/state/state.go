//isotick:deterministic
package state

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"game/helper"
	"game/marked"
)

type counter struct {
	n    int
	seen map[int]bool
}

func (c *counter) next()     { c.add(1) }
func (c *counter) add(n int) { c.n += n }
func (c counter) see(n int)  { c.seen[n] = true }

func zero(_ int, xs []int) { clear(xs[1:]) }

var (
	total   int
	ids     counter
	all     []*counter
	list    []int
	table   [4]int
	cache   = map[int]int{}
	scratch [8]byte
	buffer  bytes.Buffer
	hits    atomic.Int64
	stack   marked.Stack[int]
	later   func()
)

func direct() {
	total++                 // want `^package variable total is written outside initialization.*keep the state in the world`
	ids.n = 1               // want `variable ids`
	table[0] += 2           // want `variable table`
	cache[1] = 1            // want `variable cache`
	list = append(list, 1)  // want `variable list`
	_ = append(list[:0], 1) // want `variable list`
	delete(cache, 1)        // want `variable cache`
	copy(table[:], list)    // want `variable table`
	helper.Setting = 1      // want `variable Setting`
	for total = range 3 {   // want `variable total`
	}
}

func byCall() {
	ids.next()                                   // want `variable ids`
	ids.see(1)                                   // want `variable ids`
	(*counter).next(&ids)                        // want `variable ids`
	_ = ids.next                                 // want `variable ids`
	zero(total, list)                            // want `variable list`
	stack.Push(1)                                // want `variable stack`
	slices.Sort(list)                            // want `variable list`
	buffer.WriteByte(1)                          // want `variable buffer`
	hits.Add(1)                                  // want `variable hits`
	binary.LittleEndian.PutUint64(scratch[:], 1) // want `variable scratch`
	_ = hits.Load() + int64(stack.Len()+buffer.Len())
}

func byAlias() {
	p := &ids
	p.n++ // want `variable ids`
	m := cache
	m[1]++ // want `variable cache`
	for _, c := range all {
		c.next() // want `variable all`
	}
	var once sync.Once
	once.Do(func() { total++ }) // want `variable total`
}

var (
	tableOnce sync.Once
	costs     []int
	shared    lazyTable
)

type lazyTable struct {
	once sync.Once
	rows []int
}

func (l *lazyTable) get(size int) []int {
	l.once.Do(func() { l.rows = make([]int, size) })
	return l.rows
}

func (l *lazyTable) publish() { costs = l.rows } // want `variable costs`

func setUp(size int, own *lazyTable) {
	tableOnce.Do(func() { costs = make([]int, size) }) // want `costs is filled once from its first caller's arguments`
	doubled := 2 * size
	fill := func() { costs = make([]int, doubled) } // want `variable costs`
	tableOnce.Do(fill)
	tableOnce.Do(own.publish)
	shared.get(size) // want `variable shared`
	constant := 8
	tableOnce.Do(func() { costs = make([]int, constant) })
}

func init() {
	later = func() { total++ } // want `variable total`
	reset()
}

func reset() { total = 0 } // want `variable total`

func restart() { reset() }
