package ecs_test

import (
	"testing"

	"github.com/isotick/isotick/ecs"
)

// In quadratic time, this would take several minutes.
func TestOneEntityMayOwnManyLists(t *testing.T) {
	n := 400_000
	if testing.Short() {
		n = 4000
	}
	f := newFixture(false)
	owner := f.Spawn()
	var last ecs.List[int16]
	for range n {
		last = f.lists.New(owner)
	}
	var saved ecs.Snapshot
	f.Save(&saved)
	f.Destroy(owner)
	freed := !f.lists.Alive(last)
	if next := f.lists.New(ecs.Entity{}); numbersOf(next) != [2]uint32{uint32(n - 1), 2} || !freed {
		t.Errorf("the lists were not freed by rising index: the next is %s", next)
	}
	if err := f.Restore(&saved); err != nil || !f.lists.Alive(last) || !f.Destroy(owner) || f.lists.Alive(last) {
		t.Errorf("after a restore (%v), the lists do not go with their owner", err)
	}
}

func TestAListGivenToTheWrongSetPanics(t *testing.T) {
	w := ecs.NewWorld()
	cargo, crew := ecs.RegisterLists[int32](w, "cargo"), ecs.RegisterLists[int32](w, "crew")
	hold, cabin := cargo.New(ecs.Entity{}), crew.New(ecs.Entity{})
	cargo.Append(hold, 1)
	crew.Append(cabin, 2, 3)
	for _, misuse := range []func(){func() { crew.Len(hold) }, func() { crew.Items(hold) }, func() { crew.Append(hold, 1) }, func() { crew.Free(hold) }} {
		wantPanic(t, `belongs to lists "cargo", but was given to lists "crew"`, misuse)
	}
	if cargo.Len(hold) != 1 || crew.Len(cabin) != 2 {
		t.Errorf("the lists have %d and %d items", cargo.Len(hold), crew.Len(cabin))
	}
}
