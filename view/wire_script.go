package view

// A script turns the list that a decoder has into the next one, in runs of
// these operations.
const (
	opKeep = iota
	opDrop
	opChange
	opInsert
	opBits = 2
)

// A codec says how one kind of list travels.
type codec[T any] struct {
	name    string
	limit   int
	compare func(a, b *T) int // the list's order; 0 for one thing at two times
	equal   func(a, b *T) bool
	// own returns a copy of now that shares no slice with it, but may with old.
	own func(old, now *T) T
	// fields tells now against base. For reading, now starts as a copy of base.
	fields func(c *coder, base, now *T)
	zero   T
}

// A list is an encoder's or a decoder's copy of one list of the scene.
type list[T any] struct {
	now, spare []T
	run        coder // the elements of the run being written
}

// base is what an inserted element is told against: the one before it.
func (c *codec[T]) base(made []T) *T {
	if len(made) == 0 {
		return &c.zero
	}
	return &made[len(made)-1]
}

// writeScript writes the script that leads to a list, unless nothing changed.
func (l *list[T]) writeScript(w *coder, c *codec[T], to []T) (changed bool) {
	made := l.spare[:0]
	running, length := opKeep, 0
	endRun := func() {
		if length > 0 {
			w.Out.Count(length<<opBits | running)
			w.Out, l.run.Out, length, changed = append(w.Out, l.run.Out...), l.run.Out[:0], 0, true
		}
	}
	begin := func(op int) {
		if op != running {
			endRun()
		}
		running, length = op, length+1
	}
	for old, now := range pairs(l.now, to, c.compare) {
		switch {
		case now == nil:
			begin(opDrop)
		case old == nil:
			begin(opInsert)
			c.fields(&l.run, c.base(made), now)
			made = append(made, c.own(c.base(made), now))
		case c.equal(old, now):
			begin(opKeep)
			made = append(made, *old)
		default:
			begin(opChange)
			c.fields(&l.run, old, now)
			made = append(made, c.own(old, now))
		}
	}
	if running != opKeep {
		endRun()
	}
	if changed {
		w.Out.Count(0)
	}
	l.now, l.spare = made, l.now
	return changed
}

// readScript applies a script. Afterwards spare is the list as it was.
func (l *list[T]) readScript(r *coder, c *codec[T]) {
	old, made := l.now, l.spare[:0]
	for {
		head := int(r.In.Uint(c.name, uint64(c.limit<<opBits|opInsert)))
		if head == 0 {
			break
		}
		op, length := head&(1<<opBits-1), head>>opBits
		if op != opInsert && length > len(old) || op != opDrop && len(made)+length > c.limit {
			r.In.Failf("a run of %d %s does not fit the list", length, c.name)
			break
		}
		for ; length > 0 && r.In.Err() == nil; length-- {
			switch op {
			case opKeep:
				made = append(made, old[0])
			case opChange:
				made = c.read(r, made, &old[0])
			case opInsert:
				made = c.read(r, made, c.base(made))
				continue
			}
			old = old[1:]
		}
	}
	r.In.Fail(within(c.name, len(made)+len(old), c.limit))
	l.now, l.spare = append(made, old...), l.now
}

func (c *codec[T]) read(r *coder, made []T, base *T) []T {
	made = append(made, *base)
	c.fields(r, base, &made[len(made)-1])
	return made
}
