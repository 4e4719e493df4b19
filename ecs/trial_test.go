package ecs_test

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// A trial applies the same random operations to a world and a model.
type trial struct {
	*testing.T
	random *rng.Rand
	world  *fixture
	model  *model
	seen   []ecs.Entity // stale ones too
	lists  []ecs.List[int16]
	saves  [4]save
	counts map[string]int

	revision         int
	checking, inTask bool
	held             []heldPointer
	slices           []heldSlice
	watcher          *ecs.Watcher
	watched          map[ecs.Entity]int64 // the amounts, as a cache that follows the watcher has them
}

// A heldPointer is kept until its task ends.
type heldPointer struct {
	entity ecs.Entity
	amount *int64
}

type heldSlice struct {
	list  ecs.List[int16]
	items []int16
}

type save struct {
	snapshot ecs.Snapshot
	portable []byte
	model    *model
	hash     ecs.Hash
}

func TestWorldAgreesWithPlainModel(t *testing.T) {
	seeds, operations := 36, 500
	if testing.Short() {
		seeds, operations = 6, 300
	}
	counts := map[string]int{}
	for seed := range seeds {
		r := &trial{T: t, random: rng.New(uint64(seed)), model: newModel(), counts: counts, revision: min(2, 1+seed%3)}
		r.freshWorld()
		for i := range operations {
			r.operate()
			if r.compare(); t.Failed() {
				t.Fatalf("seed %d, operation %d", seed, i)
			}
		}
	}
	for _, kind := range []string{"stale", "restore", "restore elsewhere", "load", "buffered", "owned list freed",
		"held write", "held past a move", "held past its death", "held slice", "skipped in a loop", "saved in a task"} {
		if counts[kind] == 0 {
			t.Errorf("no trial reached %q", kind)
		}
	}
}

// freshWorld starts with spare capacity of any size, which no result may show.
func (r *trial) freshWorld() {
	f := newFixtureOn(r.revision, r.random.IntN(2) == 0)
	if f.SetWorkers(1 + r.random.IntN(3)); r.random.IntN(4) == 0 {
		f.EnableChecks()
		r.checking = true
	} else {
		r.checking = false
	}
	var empty ecs.Snapshot
	f.Save(&empty)
	f.spawner.SpawnMany(r.random.IntN(1<<r.random.IntN(12)), func(int) (int64, padded) { return -1, padded{} })
	r.expect("restore", f.Restore(&empty), nil)
	r.world, r.watcher, r.watched = f, nil, map[ecs.Entity]int64{}
	if r.random.IntN(4) > 0 {
		r.watcher = ecs.Watch(f.amount)
	}
}

func (r *trial) expect(what string, got, want any) {
	if got != want {
		r.Helper()
		r.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// pick prefers the latest, which are mostly alive.
func pick[T any](random *rng.Rand, from []T) (zero T) {
	if len(from) == 0 {
		return zero
	}
	return from[len(from)-1-random.IntN(min(len(from), []int{8, 60, len(from)}[random.IntN(3)]))]
}

func (r *trial) somePadded() padded {
	return padded{uint8(r.random.Uint32()), int64(r.random.Uint64()), r.random.IntN(2) == 0}
}

func (r *trial) operate() {
	switch n := r.random.IntN(100); {
	case n < 36:
		r.changeStructure()()
	case n < 38:
		r.spawnMany()
	case n < 44:
		r.loop()
	case n < 45:
		r.splitLoop()
	case n < 47:
		r.columnLoop()
	case n < 62:
		r.changeList()
	case n < 66:
		r.writeCells()
	case n < 78:
		r.write()
	case n < 90:
		r.moveOn()
	default:
		r.saveOrRestore()
	}
	r.useHeld()
}

// moveOn begins or ends a task or a tick.
func (r *trial) moveOn() {
	world := ecs.Drive(r.world.World)
	r.held, r.slices = nil, nil
	switch {
	case !r.inTask:
		world.BeginTick()
		r.inTask = true
	case r.random.IntN(2) == 0:
		r.expect("end of a task", world.EndTask(), nil)
	default:
		r.expect("end of a tick", world.EndTick(), nil)
		r.inTask = false
	}
}

// mayHold is false where check mode holds a program to revision 1's shorter life of pointers.
func (r *trial) mayHold() bool { return r.inTask && (r.revision > 1 || !r.checking) }

func (r *trial) hold(e ecs.Entity, amount *int64) {
	if r.mayHold() && len(r.held) < 40 {
		r.held = append(r.held, heldPointer{e, amount})
	}
}

func (r *trial) write() {
	e, amount := pick(r.random, r.seen), int64(r.random.Uint64())
	has := strings.Contains(r.model.of[e].names, "a")
	if r.random.IntN(3) == 0 {
		r.expect("Set", r.world.amount.Set(e, amount), has)
	} else if p := r.world.amount.Get(e); p != nil {
		*p = amount
		r.hold(e, p)
	}
	if has {
		r.model.change(e, func(d *modelEntity) { d.amount = amount })
	}
}

// useHeld reads and writes through all that the task holds. A write to what has
// died must reach nothing else, which the next comparison shows.
func (r *trial) useHeld() {
	for _, h := range r.held {
		data, alive := r.model.of[h.entity]
		if strings.Contains(data.names, "a") {
			r.expect("through a held pointer", *h.amount, data.amount)
			r.model.change(h.entity, func(d *modelEntity) { d.amount++ })
			r.counts["held write"]++
		}
		if *h.amount++; !alive {
			r.counts["held past its death"]++
		} else if strings.Contains(data.names, "t") {
			r.counts["held past a move"]++
		}
	}
	for _, h := range r.slices {
		if list, alive := r.model.lists[h.list]; alive {
			r.expect("through a held slice", slices.Equal(h.items, list.items), true)
			list.items[len(h.items)/2]++
			r.counts["held slice"]++
		}
		h.items[len(h.items)/2]++
	}
}

// beginLoop forgets the pointers that a loop ends on revision 1.
func (r *trial) beginLoop() {
	if r.revision == 1 {
		r.held = nil
	}
}

func (r *trial) born(e ecs.Entity, data modelEntity) {
	r.expect("new handle", numbersOf(e), r.model.entities.next())
	r.model.put(e, data)
	r.seen = append(r.seen, e)
}

// changeStructure changes the world, and returns what changes the model.
func (r *trial) changeStructure() func() {
	w, m, e := r.world, r.model, pick(r.random, r.seen)
	old, alive := m.of[e]
	amount, value := int64(r.random.Uint64()), r.somePadded()
	if !alive {
		r.counts["stale"]++
	}
	// A refused change stays refused, even if the handle comes to life later.
	ifAlive := func(change func(*modelEntity)) func() {
		return func() { _ = alive && m.change(e, change) }
	}
	switch r.random.IntN(7) {
	case 0:
		r.born(w.Spawn(), modelEntity{})
		return func() {}
	case 1:
		e := w.spawner.Spawn(amount, value)
		if w.amount.Has(e) {
			r.born(e, modelEntity{"ap", amount, value})
			return func() {}
		}
		r.born(e, modelEntity{})
		return func() { m.put(e, modelEntity{"ap", amount, value}) }
	case 2:
		r.expect("Destroy", w.Destroy(e), alive)
		return func() {
			lists := len(m.lists)
			_ = alive && m.destroy(e)
			r.counts["owned list freed"] += lists - len(m.lists)
		}
	case 3:
		r.expect("Add", w.amount.Add(e, amount), alive)
		return ifAlive(func(d *modelEntity) { d.names, d.amount = d.names+"a", amount })
	case 4:
		r.expect("Add", w.padded.Add(e, value), alive)
		return ifAlive(func(d *modelEntity) { d.names, d.padded = d.names+"p", value })
	case 5:
		r.expect("Add", w.tag.Add(e, struct{}{}), alive)
		return ifAlive(func(d *modelEntity) { d.names += "t" })
	}
	i := r.random.IntN(3)
	name, remove := "apt"[i:i+1], []func(ecs.Entity) bool{w.amount.Remove, w.padded.Remove, w.tag.Remove}[i]
	r.expect("Remove", remove(e), strings.Contains(old.names, name))
	return ifAlive(func(d *modelEntity) { d.names = strings.ReplaceAll(d.names, name, "") })
}

func (r *trial) spawnMany() {
	n := r.random.IntN([]int{20, 80, 80, 700}[r.random.IntN(4)])
	r.world.spawner.SpawnMany(n, func(i int) (int64, padded) { return int64(i), padded{} })
	for i := range n {
		e := entity(r.model.entities.next())
		r.model.put(e, modelEntity{names: "ap", amount: int64(i)})
		r.seen = append(r.seen, e)
	}
}

// matches is the model's side of the fixture's query.
func (r *trial) matches(e ecs.Entity) bool {
	names := r.model.of[e].names
	return strings.Contains(names, "a") && !strings.Contains(names, "t")
}

// loop changes the structure inside nested loops, and may leave them early.
func (r *trial) loop() {
	r.beginLoop()
	var later []func()
	expected, often, stop := r.model.matching("a", "t"), 1+r.random.IntN(20), r.random.IntN(400)
	skip := func() {
		for ; len(expected) > 0 && !r.matches(expected[0]); expected = expected[1:] {
			r.counts["skipped in a loop"]++
		}
	}
	for e, row := range r.world.untagged.All() {
		if skip(); len(expected) == 0 || e != expected[0] {
			r.Errorf("the loop visits %s, but %v are left", e, expected)
			return
		}
		expected = expected[1:]
		amount, _ := row.Get()
		r.expect("amount in a loop", *amount, r.model.of[e].amount)
		for range r.world.untagged.Columns() {
			for r.random.IntN(1+often) == 0 {
				if apply := r.changeStructure(); r.revision == 1 {
					later = append(later, apply)
				} else {
					apply()
				}
			}
			break
		}
		if *amount++; strings.Contains(r.model.of[e].names, "a") { // the pointer outlives the change
			r.model.change(e, func(d *modelEntity) { d.amount++ })
		}
		if r.hold(e, amount); r.random.IntN(50) == 0 {
			r.compareWatched()
		}
		if stop--; stop < 0 {
			expected = nil
			break
		}
	}
	skip()
	r.expect("entities that the loop missed", len(expected), 0)
	for _, apply := range later {
		r.counts["buffered"]++
		apply()
	}
}

// columnLoop destroys some entities while it goes through the slices that name them.
func (r *trial) columnLoop() {
	r.beginLoop()
	var visited, destroyed []ecs.Entity
	for entities, columns := range r.world.untagged.Columns() {
		amounts, _ := columns.Get()
		for i, e := range entities {
			r.expect("amount in a column", amounts[i], r.model.of[e].amount)
			if visited = append(visited, e); r.random.IntN(5) == 0 {
				r.expect("Destroy", r.world.Destroy(e), true)
				destroyed = append(destroyed, e)
			}
		}
	}
	r.expect("order of columns", slices.Equal(visited, r.model.matching("a", "t")), true)
	for _, e := range destroyed {
		r.model.destroy(e)
	}
}

func (r *trial) splitLoop() {
	w, m := r.world, r.model
	r.beginLoop()
	w.untagged.Split(func(later *ecs.Buffer, entities []ecs.Entity, columns ecs.Columns2[int64, padded]) {
		amounts, _ := columns.Get()
		for i, e := range entities {
			switch amounts[i]++; amounts[i] & 7 {
			case 0, 1:
				later.Destroy(e)
			case 2:
				w.tag.AddLater(later, e, struct{}{})
			case 3:
				w.padded.RemoveLater(later, e)
			case 4:
				w.spawner.SpawnLater(later, amounts[i]/2, padded{})
			}
		}
	})
	for _, e := range m.matching("a", "t") {
		m.change(e, func(d *modelEntity) { d.amount++ })
		switch amount := m.of[e].amount; amount & 7 {
		case 0, 1:
			m.destroy(e)
		case 2:
			m.change(e, func(d *modelEntity) { d.names += "t" })
		case 3:
			m.change(e, func(d *modelEntity) { d.names = strings.ReplaceAll(d.names, "p", "") })
		case 4:
			m.put(entity(m.entities.next()), modelEntity{names: "ap", amount: amount / 2})
		}
	}
}

func (r *trial) changeList() {
	lists, m, l := r.world.lists, r.model, pick(r.random, r.lists)
	list, alive := m.lists[l]
	resized := func() { r.slices = slices.DeleteFunc(r.slices, func(h heldSlice) bool { return h.list == l }) }
	switch r.random.IntN(8) {
	case 0, 1:
		owner := pick(r.random, append([]ecs.Entity{{}}, r.seen...))
		l = lists.New(owner)
		if _, ok := m.of[owner]; !ok && !owner.IsZero() {
			r.expect("list of a stale owner", l.IsZero(), true)
			return
		}
		r.expect("new list", numbersOf(l), m.handles.next())
		m.lists[l], r.lists = modelList{owner: owner}, append(r.lists, l)
		return
	case 2:
		r.expect("Free", lists.Free(l), m.free(l))
		return
	case 3:
		items := slices.Repeat([]int16{int16(r.random.Uint32())}, r.random.IntN(30))
		r.expect("Append", lists.Append(l, items...), alive)
		list.items = append(list.items, items...)
		resized()
	case 4:
		n := r.random.IntN([]int{40, 40, 7000}[r.random.IntN(3)])
		lists.Resize(l, n)
		resized()
		list.items = append(list.items, make([]int16, n)...)[:n]
	case 5:
		items := lists.Items(l)
		slices.Reverse(items)
		slices.Reverse(list.items)
		if r.inTask && len(items) > 0 {
			r.slices = append(r.slices, heldSlice{l, items})
		}
	default:
		if n := len(list.items); n > 0 {
			i, item := r.random.IntN(n), int16(r.random.Uint32())
			lists.Set(l, i, item)
			list.items[i] = item
		}
	}
	if alive {
		m.lists[l] = list
	}
}

func (r *trial) writeCells() {
	for range r.random.IntN(1 << r.random.IntN(9)) {
		i, value := r.random.IntN(gridCells), r.random.Uint64()>>r.random.IntN(65)
		r.world.cells.Set(i, uint16(value))
		r.world.wide.Set(i, int64(value))
		r.model.cells[i], r.model.wide[i] = uint16(value), int64(value)
	}
	r.model.counter = r.somePadded()
	*r.world.counter.Get() = r.model.counter
}

func (r *trial) saveOrRestore() {
	s := &r.saves[r.random.IntN(len(r.saves))]
	if s.model == nil || r.random.IntN(2) == 0 {
		r.world.Save(&s.snapshot)
		s.portable, s.model, s.hash = nil, r.model.clone(), r.model.hash(r.revision)
		if r.random.IntN(2) == 0 { // that hashes all, which must not be what keeps a snapshot right
			s.portable = r.world.bytes(r.T)
		}
		if r.inTask {
			r.counts["saved in a task"]++
		}
		return
	}
	for r.inTask {
		r.moveOn()
	}
	kind := "restore"
	if r.random.IntN(4) == 0 {
		kind = "restore elsewhere"
		r.freshWorld()
	}
	if s.portable != nil && r.random.IntN(2) == 0 {
		kind = "load"
		r.expect(kind, r.world.UnmarshalBinary(s.portable), nil)
	} else {
		r.expect(kind, r.world.Restore(&s.snapshot), nil)
	}
	r.counts[kind]++
	r.model = s.model.clone()
	if r.random.IntN(2) == 0 {
		r.expect("hash after "+kind, r.world.Hash(), s.hash)
		r.expect("same bytes after "+kind, s.portable == nil || bytes.Equal(r.world.bytes(r.T), s.portable), true)
	}
}

func (r *trial) compare() {
	w, m := r.world, r.model
	r.expect("Check", w.Check(), nil)
	r.expect("Count", w.Count(), len(m.of))
	r.expect("resource", *w.counter.Get(), m.counter)
	// These only read, since handing all out for writing would hide a write that the world missed.
	if r.compareOrder(); r.random.IntN(3) == 0 {
		r.compareWatched()
	}
	for _, e := range r.seen[max(0, len(r.seen)-80):] {
		data, alive := m.of[e]
		r.expect("Alive", w.Alive(e), alive)
		r.expect("Has", w.tag.Has(e), strings.Contains(data.names, "t"))
		if p, ok := w.padded.Read(e); ok != strings.Contains(data.names, "p") || ok && p != data.padded {
			r.Errorf("Read(%s) = %v, want %+v", e, p, data)
		}
	}
	for _, l := range r.lists {
		list, alive := m.lists[l]
		r.expect("list alive", w.lists.Alive(l), alive)
		r.expect("Len", w.lists.Len(l), len(list.items))
		for i, item := range w.lists.All(l) {
			if item != list.items[i] {
				r.Errorf("list %s differs at %d", l, i)
			}
		}
	}
	for i := range gridCells {
		if w.cells.Get(i) != m.cells[i] || w.wide.Get(i) != m.wide[i] {
			r.Errorf("cell %d differs", i)
		}
	}
	if r.random.IntN(8) == 0 {
		r.expect("hash by the specification", w.Hash(), m.hash(r.revision))
	}
}

func (r *trial) compareOrder() {
	var order []ecs.Entity
	for e, amount := range ecs.ReadComponent[int64](r.world.Reader(), "a").All() {
		if order = append(order, e); amount != r.model.of[e].amount {
			r.Errorf("%s has %d, want %+v", e, amount, r.model.of[e])
		}
	}
	if want := r.model.matching("a", "x"); !slices.Equal(order, want) || r.world.untagged.Count() != len(r.model.matching("a", "t")) {
		r.Errorf("the order is %v, want %v", order, want)
	}
}

func (r *trial) compareWatched() {
	if r.watcher == nil {
		return
	}
	for _, e := range r.watcher.Changed() {
		if amount, ok := r.world.amount.Read(e); ok {
			r.watched[e] = amount
		} else {
			delete(r.watched, e)
		}
	}
	want := map[ecs.Entity]int64{}
	for _, e := range r.model.matching("a", "x") {
		want[e] = r.model.of[e].amount
	}
	r.expect("a cache that follows a watcher", maps.Equal(r.watched, want), true)
}
