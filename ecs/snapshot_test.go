package ecs_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/isotick/isotick/ecs"
)

func TestMispredictedTablesLeaveNoTrace(t *testing.T) {
	truth := func(f *fixture) (order []ecs.Entity) {
		f.amount.Add(f.Spawn(), 1)
		f.spawner.Spawn(2, padded{})
		f.tag.Add(f.spawner.Spawn(3, padded{}), struct{}{})
		e := f.Spawn()
		f.tag.Add(e, struct{}{})
		f.amount.Add(e, 4)
		for e := range ecs.NewQuery1(f.amount).All() {
			order = append(order, e)
		}
		return order
	}
	straight, rolledBack, joiner := newFixture(false), newFixture(false), newFixture(true)
	var start ecs.Snapshot
	rolledBack.Save(&start)
	ecs.NewSpawner1(rolledBack.amount, rolledBack.tag).Spawn(9)
	ecs.NewSpawner1(rolledBack.padded, rolledBack.tag).Spawn(padded{})
	if err := rolledBack.Restore(&start); err != nil {
		t.Fatal(err)
	}
	if err := joiner.UnmarshalBinary(rolledBack.bytes(t)); err != nil {
		t.Fatal(err)
	}
	want := truth(straight)
	for _, f := range []*fixture{rolledBack, joiner} {
		if got := truth(f); len(got) != 4 || !slices.Equal(got, want) || f.Hash() != straight.Hash() {
			t.Errorf("order %v and hash %s, want %v and %s", got, f.Hash(), want, straight.Hash())
		}
	}
}

func TestUnexportedFieldsAndNextHandlesSurviveSnapshots(t *testing.T) {
	f, e, _ := populated()
	var saved ecs.Snapshot
	f.Save(&saved)
	portable := f.bytes(t)
	want := []ecs.Entity{f.Spawn(), f.Spawn()}
	for _, restore := range []func() error{
		func() error { return f.Restore(&saved) },
		func() error { return f.UnmarshalBinary(portable) },
	} {
		f.Destroy(e)
		if err := restore(); err != nil {
			t.Fatal(err)
		}
		if got := []ecs.Entity{f.Spawn(), f.Spawn()}; !slices.Equal(got, want) || f.padded.Get(e).hidden != -2 {
			t.Errorf("handles %v, want %v; component %+v", got, want, f.padded.Get(e))
		}
	}
}

func TestSteadySavesRestoresAndHashesAllocateNothing(t *testing.T) {
	f, e, l := populated()
	f.spawner.SpawnMany(1000, func(i int) (int64, padded) { return int64(i), padded{} })
	var ring [4]ecs.Snapshot
	var n uint16
	cycle := func() {
		for i := range ring {
			n++
			f.cells.Set(int(n)%gridCells, n)
			f.lists.Append(l, 1)
			f.lists.Append(f.lists.New(f.spawner.Spawn(1, padded{})), 1)
			for other := range f.untagged.All() {
				if other != e {
					f.Destroy(other)
					break
				}
			}
			f.Save(&ring[i])
			f.Hash()
		}
		if err := f.Restore(&ring[0]); err != nil {
			t.Fatal(err)
		}
	}
	cycle()
	var start ecs.Snapshot
	f.Save(&start)
	steady := func() {
		if cycle(); f.Restore(&start) != nil {
			t.Fatal("restore failed")
		}
	}
	for range 3 {
		steady()
	}
	if allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			steady()
		}
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestSnapshotHoldsLittleBeyondComponents(t *testing.T) {
	const n, components = 10_000, 48
	w := ecs.NewWorld()
	ecs.NewSpawner1(ecs.Register[[components]uint8](w, "c")).SpawnMany(n, func(int) (c [components]uint8) { return c })
	var s ecs.Snapshot
	w.Save(&s)
	portable, _ := w.MarshalBinary()
	for _, size := range []int{s.Size(), len(portable)} {
		if size < n*components || size > n*(components+9) {
			t.Errorf("%d bytes for %d entities of %d", size, n, components)
		}
	}
}

func TestDamagedSnapshotIsRefusedAndChangesNothing(t *testing.T) {
	source, _, _ := populated()
	good := source.bytes(t)
	f := newFixture(false)
	f.spawner.Spawn(1, padded{})
	before := f.bytes(t)
	for i := 0; i < len(good); i += 7 * stride() {
		flipped := slices.Clone(good)
		flipped[i] ^= 1 << (i % 8)
		if f.UnmarshalBinary(flipped) == nil || f.UnmarshalBinary(good[:i]) == nil {
			t.Fatalf("damage at byte %d went unseen", i)
		}
	}
	if !bytes.Equal(f.bytes(t), before) {
		t.Error("a refused snapshot changed the world")
	}
}

// loadForged mends the checksum, so that the rest of the validation is reached.
func loadForged(t *testing.T, body []byte) (accepted bool) {
	w := vectorWorld()
	before, _ := w.MarshalBinary()
	data := binary.LittleEndian.AppendUint64(slices.Clone(body), xxh3.Hash(body))
	err := w.UnmarshalBinary(data)
	after, _ := w.MarshalBinary()
	if err != nil && !bytes.Equal(after, before) {
		t.Fatalf("after refusing %x (%v) the world is %x", data, err, after)
	}
	again := vectorWorld()
	if err := again.UnmarshalBinary(after); err != nil || again.Hash() != w.Hash() {
		t.Fatalf("after loading %x the world is %x, which does not load as itself: %v", data, after, err)
	}
	entities, _ := w.Reader().Values("entities")
	var all []ecs.Entity
	for key := range entities {
		all = append(all, key.Entity)
	}
	for _, e := range all {
		w.Destroy(e)
	}
	w.Spawn()
	w.Hash()
	return err == nil
}

func TestForgedSnapshotCannotCorruptTheWorld(t *testing.T) {
	good, _ := vectorWorld().MarshalBinary()
	good = good[:len(good)-8]
	accepted := 0
	for bit := 0; bit < 8*len(good); bit += stride() {
		body := slices.Clone(good)
		if body[bit/8] ^= 1 << (bit % 8); loadForged(t, body) {
			accepted++
		}
		if loadForged(t, good[:bit/8]) {
			t.Errorf("accepted when cut to %d bytes", bit/8)
		}
	}
	if accepted == 0 {
		t.Error("no changed value was accepted, so the checksum was not mended")
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	for _, good := range documentedSnapshots(f) {
		f.Add(good[:len(good)-8])
	}
	f.Fuzz(func(t *testing.T, body []byte) { loadForged(t, body) })
}

func TestSnapshotOfAnotherLayoutIsRefusedByName(t *testing.T) {
	build := func(register func(*ecs.World)) *ecs.World {
		w := ecs.NewWorld()
		register(w)
		return w
	}
	resource := func(w *ecs.World) { ecs.RegisterResource(w, "x", int32(0)) }
	for want, pair := range map[string][2]func(*ecs.World){
		`needs resource "x", which this world lacks`:     {resource, func(*ecs.World) {}},
		`resource "x": its value was i32 and is now u32`: {resource, func(w *ecs.World) { ecs.RegisterResource(w, "x", uint32(0)) }},
		`asset "x": it has changed`: {
			func(w *ecs.World) { ecs.RegisterAsset(w, "x", []byte{1}) },
			func(w *ecs.World) { ecs.RegisterAsset(w, "x", []byte{2}) },
		},
	} {
		from, to := build(pair[0]), build(pair[1])
		data, _ := from.MarshalBinary()
		wantError(t, to.UnmarshalBinary(data), want)
		var s ecs.Snapshot
		wantError(t, to.Restore(&s), "nothing was saved")
		from.Save(&s)
		wantError(t, to.Restore(&s), "other parts")
	}
}

func TestChangedSinceCoversWritesAndRollbacks(t *testing.T) {
	f := newFixture(false)
	var s ecs.Snapshot
	f.wide.Set(1, 1)
	f.Save(&s)
	f.wide.Set(2, 5)
	f.wide.Set(3, 0) // no change
	stamp := f.wide.Stamp()
	if err := f.Restore(&s); err != nil {
		t.Fatal(err)
	}
	f.wide.Set(4, 1)
	changed, ok := f.wide.ChangedSince(stamp, nil)
	if !ok || !slices.Equal(slices.Compact(changed), []int{2, 4}) {
		t.Errorf("changed: %v, %v", changed, ok)
	}
	for i := range gridCells {
		f.wide.Set(i, 9)
	}
	for _, old := range []uint64{0, stamp} {
		if _, ok := f.wide.ChangedSince(old, nil); ok {
			t.Errorf("stamp %d is still answered", old)
		}
	}
}

func TestSnapshotInMemoryNeedsTheSamePadding(t *testing.T) {
	type early struct {
		A, B uint8
		_    uint16
		C    uint32
	}
	type late struct {
		A uint8
		_ uint16
		B uint8
		C uint32
	}
	type shifted struct {
		_    uint16
		A, B uint8
		C    uint32
	}
	from := ecs.NewWorld()
	ecs.RegisterResource(from, "x", early{A: 1, B: 2, C: 3})
	var saved ecs.Snapshot
	from.Save(&saved)
	portable, _ := from.MarshalBinary()

	longer, sameSize := ecs.NewWorld(), ecs.NewWorld()
	ecs.RegisterResource(longer, "x", late{})
	ecs.RegisterResource(sameSize, "x", shifted{})
	for _, to := range []*ecs.World{sameSize, longer} {
		wantError(t, to.Restore(&saved), "other parts")
		if err := to.UnmarshalBinary(portable); err != nil || to.Hash() != from.Hash() {
			t.Errorf("the portable form gave %v and the hash %s, not %s", err, to.Hash(), from.Hash())
		}
	}
}
