package ecs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/fixed"
)

func TestSetUpMistakesPanicWithTheRemedy(t *testing.T) {
	type ship struct{ Cargo [2]struct{ Weight float64 } }
	f, other := newFixture(false), newFixture(false)
	w := f.World
	for want, mistake := range map[string]func(){
		`component "ship": field Cargo[0].Weight is a float64, which differs between platforms; use fixed.Num`: func() { ecs.Register[ship](w, "ship") },

		"use int32 or int64":        func() { ecs.Register[struct{ n int }](w, "x") },
		"use ecs.Text":              func() { ecs.RegisterResource(w, "x", "") },
		"use an array or ecs.List":  func() { ecs.RegisterLists[[]byte](w, "x") },
		"field p is a pointer":      func() { ecs.Register[struct{ p *int8 }](w, "x") },
		"the type is a map":         func() { ecs.Register[map[int8]int8](w, "x") },
		`taken by grid "cells"`:     func() { ecs.Register[int8](w, "cells") },
		"a name has 1 to 64":        func() { ecs.Register[int8](w, "two words") },
		"no padding":                func() { ecs.RegisterGrid[padded](w, "x", 1, 1) },
		"is not from 1 to":          func() { ecs.RegisterGrid[int8](w, "x", 1<<20, 1<<20) },
		`names component "a" twice`: func() { ecs.NewQuery1(f.amount, ecs.Without(f.amount)) },
		"different worlds":          func() { ecs.NewSpawner2(f.amount, other.padded) },
		"that is not optional":      func() { ecs.NewQuery1(f.amount, ecs.Optional(f.amount)) },
		`did you mean "counter"?`:   func() { ecs.ReadResource[padded](w.Reader(), "countr") },
		"cannot be read as":         func() { ecs.ReadComponent[int32](w.Reader(), "a") },
		"cannot have -1 items":      func() { f.lists.Resize(f.lists.New(ecs.Entity{}), -1) },
		"the world is shared":       func() { ecs.Drive(other.World).Share(func() { other.Spawn() }) },
	} {
		wantPanic(t, want, mistake)
	}
}

func TestStaleHandlesAreRefused(t *testing.T) {
	f := newFixture(false)
	old := f.spawner.Spawn(1, padded{})
	l := f.lists.New(old)
	f.Destroy(old)
	fresh := f.spawner.Spawn(2, padded{})
	f.lists.Append(f.lists.New(fresh), 1)
	if old.String() != "0:1" || fresh.String() != "0:2" {
		t.Fatalf("handles are %s and %s", old, fresh)
	}
	hash := f.Hash()
	for _, e := range []ecs.Entity{old, {}, entity([2]uint32{0, 3}), entity([2]uint32{1 << 31, 1})} {
		if f.Alive(e) || f.Destroy(e) || f.amount.Get(e) != nil || f.amount.Has(e) || f.amount.Set(e, 1) || f.amount.Add(e, 1) || f.amount.Remove(e) {
			t.Errorf("%s was accepted", e)
		}
	}
	if f.lists.Append(l, 1) || f.lists.Free(l) || f.lists.Len(l) != 0 || f.lists.Items(l) != nil || f.lists.Resize(l, 3) != nil {
		t.Error("a stale list was accepted")
	}
	if f.Hash() != hash {
		t.Error("a stale handle changed the world")
	}
}

func TestSixteenMillionEntities(t *testing.T) {
	if testing.Short() {
		t.Skip("takes 500 MB")
	}
	const n = 1<<24 + 1
	w := ecs.NewWorld()
	number := ecs.Register[uint32](w, "number")
	ecs.NewSpawner1(number).SpawnMany(n, func(i int) uint32 { return uint32(i) })
	last := entity([2]uint32{n - 1, 1})
	if !w.Destroy(entity([2]uint32{0, 1})) || w.Count() != n-1 || *number.Get(last) != n-1 {
		t.Errorf("%d entities, and the last has %v", w.Count(), number.Get(last))
	}
}

func TestQueriesOfEveryArity(t *testing.T) {
	w := ecs.NewWorld()
	a, b, c := ecs.Register[int8](w, "a"), ecs.Register[[3]int8](w, "b"), ecs.Register[int16](w, "c")
	d, e, f := ecs.Register[[5]int32](w, "d"), ecs.Register[fixed.Vec2](w, "e"), ecs.Register[int64](w, "f")
	tag := ecs.Register[struct{}](w, "tag")
	vec := fixed.Vec2{Y: fixed.Int(5)}
	ecs.NewSpawner3(a, b, c).Spawn(-1, [3]int8{}, 0)
	ecs.NewSpawner4(a, b, c, d).Spawn(-1, [3]int8{}, 0, [5]int32{})
	short := ecs.NewSpawner5(a, b, c, d, e, tag).Spawn(1, [3]int8{2: 2}, 3, [5]int32{4: 4}, vec)
	full := ecs.NewSpawner6(a, b, c, d, e, f)
	for range ecs.NewQuery1(tag).All() { // so that the values pass through a buffer
		for i := range 2 {
			tag.Add(full.Spawn(1, [3]int8{2: 2}, 3, [5]int32{4: 4}, vec, int64(6+i)), struct{}{})
		}
	}
	var got []string
	note := func(values ...any) { got = append(got, fmt.Sprint(values...)) }
	for _, row := range ecs.NewQuery3(a, b, c, ecs.With(tag), ecs.Without(f)).All() {
		a, b, c := row.Get()
		note(*a, *b, *c)
	}
	for _, row := range ecs.NewQuery4(d, c, b, a, ecs.With(tag), ecs.Without(f)).All() {
		d, c, b, a := row.Get()
		note(*d, *c, *b, *a)
	}
	for _, columns := range ecs.NewQuery5(a, b, c, d, f, ecs.With(tag), ecs.Optional(f)).Columns() {
		a, _, _, _, f := columns.Get()
		note(a, f, f == nil)
	}
	for entity, row := range ecs.NewQuery6(a, b, c, d, e, f, ecs.Optional(f)).All() {
		if a, b, c, d, e, f := row.Get(); f != nil {
			note(*a, *b, *c, *d, e.Y, *f)
		} else {
			note(entity == short)
		}
	}
	want := []string{
		"1 [0 0 2] 3", "[0 0 0 0 4] 3 [0 0 2] 1", "[1 1] [6 7] false", "[1] [] true",
		"1 [0 0 2] 3 [0 0 0 0 4] 5 6", "1 [0 0 2] 3 [0 0 0 0 4] 5 7", "true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestCheckModeFindsMistakes(t *testing.T) {
	var saved ecs.Snapshot
	split := func(f *fixture, body func()) {
		f.untagged.Split(func(*ecs.Buffer, []ecs.Entity, ecs.Columns2[int64, padded]) { body() })
	}
	type mistake struct {
		fault error
		part  string
		make  func(*fixture, ecs.Entity, ecs.List[int16])
	}
	across := func(change func(*fixture, ecs.Entity)) mistake {
		return mistake{ecs.ErrStalePointer, `"a"`, func(f *fixture, e ecs.Entity, _ ecs.List[int16]) {
			f.Save(&saved)
			p := f.amount.Get(e)
			change(f, e)
			*p++
		}}
	}
	for name, m := range map[string]mistake{
		"spawn":   across(func(f *fixture, _ ecs.Entity) { f.spawner.Spawn(0, padded{}) }),
		"add":     across(func(f *fixture, e ecs.Entity) { f.tag.Add(e, struct{}{}) }),
		"destroy": across(func(f *fixture, e ecs.Entity) { f.Destroy(e) }),
		"restore": across(func(f *fixture, _ ecs.Entity) { _ = f.Restore(&saved) }),
		"pointer out of a loop": {ecs.ErrStalePointer, `"a"`, func(f *fixture, _ ecs.Entity, _ ecs.List[int16]) {
			var p *int64
			for _, row := range f.untagged.All() {
				p, _ = row.Get()
				f.spawner.Spawn(0, padded{})
			}
			*p++
		}},
		"append": {ecs.ErrStalePointer, `"lists"`, func(f *fixture, _ ecs.Entity, l ecs.List[int16]) {
			items := f.lists.Items(l)
			f.lists.Append(l, 1)
			items[0]++
		}},
		"slice past a hash": {ecs.ErrStalePointer, `"lists"`, func(f *fixture, _ ecs.Entity, l ecs.List[int16]) {
			items := f.lists.Items(l)
			f.Hash()
			items[0]++
		}},
		"split resource": {ecs.ErrRace, `"counter"`, func(f *fixture, _ ecs.Entity, _ ecs.List[int16]) {
			split(f, func() { f.counter.Get().Small++ })
		}},
		"split append": {ecs.ErrRace, `"lists"`, func(f *fixture, _ ecs.Entity, l ecs.List[int16]) {
			split(f, func() { f.lists.Append(l, 1) })
		}},
	} {
		f, e, l := populated()
		f.EnableChecks()
		m.make(f, e, l)
		err := f.Check()
		if wantError(t, err, m.part); !errors.Is(err, m.fault) || f.Check() != nil {
			t.Errorf("%s: got %v, and wanted %v once", name, err, m.fault)
		}
	}
}

func TestCheckModeFindsAChangedAsset(t *testing.T) {
	w, table := ecs.NewWorld(), []int8{1}
	ecs.RegisterAsset(w, "table", table)
	w.EnableChecks()
	table[0]++
	wantError(t, w.Check(), `asset "table" was changed`)
}

func TestRestoreRecoversFromAPanicInALoop(t *testing.T) {
	f, e, _ := populatedOn(1)
	var s ecs.Snapshot
	f.Save(&s)
	hash := f.Hash()
	wantPanic(t, "cannot be taken in a query loop", func() {
		for range f.untagged.All() {
			f.Destroy(e)
			f.Save(new(ecs.Snapshot))
		}
	})
	wantError(t, f.Check(), "left open")
	if err := errors.Join(f.Restore(&s), f.Check()); err != nil {
		t.Fatal(err)
	}
	for range f.untagged.All() {
		continue
	}
	if f.Hash() != hash {
		t.Error("a change from before the restore was applied")
	}
}

func TestReadersAndReadingByName(t *testing.T) {
	f, e, l := populated()
	r := f.Reader()
	amount, _ := ecs.ReadComponent[int64](r, "a").Get(e)
	asset := ecs.ReadAsset[int32](r, "rules")
	asset[0]++ // a copy
	typed := fmt.Sprint(amount, ecs.ReadResource[padded](r, "counter").Get().hidden, ecs.ReadLists[int16](r, "lists").At(l, 2),
		ecs.ReadGrid[uint16](r, "cells").Get(41), ruleTable[0])
	if typed != "7 9 300 513 3" {
		t.Errorf("typed readers give %s", typed)
	}
	for name, want := range map[string]string{
		"entities": `["1:1","2:1"]`,
		"p":        `[{"small":1,"hidden":-2,"on":true},{"small":0,"hidden":0,"on":false}]`,
		"counter":  `[{"small":0,"hidden":9,"on":false}]`,
		"lists":    `[1,-1,300]`,
		"rules":    `[3,-1]`,
	} {
		var values []ecs.Value
		all, _ := r.Values(name)
		for key, value := range all {
			if again, _ := r.Value(name, key); again.String() != value.String() {
				t.Errorf("%s at %v is %s and %s", name, key, value, again)
			}
			values = append(values, value)
		}
		if got, _ := json.Marshal(values); string(got) != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
	_, err := r.Values("cell")
	wantError(t, err, `did you mean "cells"?`)
}

func TestDiffFindsOrderAndMissingParts(t *testing.T) {
	build := func(swap bool) *fixture {
		f := newFixture(swap)
		entities := []ecs.Entity{f.Spawn(), f.Spawn()}
		if swap {
			slices.Reverse(entities)
		}
		f.amount.Add(entities[0], 1)
		f.amount.Add(entities[1], 1)
		return f
	}
	a, b := build(false), build(true)
	if got := placesOf(a.World, build(false).World); got != nil {
		t.Errorf("equal worlds differ at %q", got)
	}
	ecs.RegisterResource(b.World, "extra", true)
	want := []string{"extra (type)", "entity 0:1 entities (row)", "entity 1:1 entities (row)"}
	if got := placesOf(a.World, b.World); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGridConvertsPlacesAndIndices(t *testing.T) {
	w := ecs.NewWorld()
	ecs.RegisterGrid[uint8](w, "floor", 3, 2)
	floor, next := ecs.ReadGrid[uint8](w.Reader(), "floor"), 0
	for y := -1; y <= 2; y++ {
		for x := -1; x <= 3; x++ {
			if index, ok := floor.Index(x, y); ok {
				if backX, backY := floor.XY(index); index != next || backX != x || backY != y {
					t.Errorf("(%d, %d) has index %d, which is (%d, %d)", x, y, index, backX, backY)
				}
				next++
			}
		}
	}
	if next != 6 {
		t.Errorf("%d places are on the grid", next)
	}
}

func TestText(t *testing.T) {
	if text, err := ecs.NewText("Zürich"); err != nil || text.String() != "Zürich" {
		t.Errorf("got %q, %v", text, err)
	}
	for _, bad := range []string{"a name of well over thirty-two bytes", "\xff", "a\x00b"} {
		if _, err := ecs.NewText(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestItemsOutliveAChangeThatKeepsTheLength(t *testing.T) {
	f, _, l := populated()
	f.EnableChecks()
	items := f.lists.Items(l)
	f.lists.Append(l)
	f.lists.Resize(l, len(items))
	items[0] = 77
	if err := f.Check(); err != nil || f.lists.At(l, 0) != 77 {
		t.Errorf("got %v and the item %d", err, f.lists.At(l, 0))
	}
}

func TestAColumnTooLargeToAddressPanics(t *testing.T) {
	if bits.UintSize > 32 {
		t.Skip("no column is too large for 64 bits")
	}
	w := ecs.NewWorld()
	spawner := ecs.NewSpawner1(ecs.Register[[1 << 16]uint8](w, "big"))
	var empty ecs.Snapshot
	w.Save(&empty)
	wantPanic(t, "out of range", func() {
		spawner.SpawnMany(1<<16, func(int) [1 << 16]uint8 { panic("its size wrapped, and it was to be filled") })
	})
	if err := w.Restore(&empty); err != nil || !w.Alive(spawner.Spawn([1 << 16]uint8{})) {
		t.Errorf("the world is unusable afterwards: %v", err)
	}
}
