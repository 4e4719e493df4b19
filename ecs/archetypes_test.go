package ecs

import (
	"fmt"
	"testing"

	"github.com/isotick/isotick/rng"
)

func registerMany[T any](w *World, n int) (all []*Component[T]) {
	for i := range n {
		all = append(all, Register[T](w, fmt.Sprint("c", i)))
	}
	return all
}

func TestEmptyArchetypesAreReclaimed(t *testing.T) {
	w, random := NewWorld(), rng.New(1)
	tags := registerMany[struct{}](w, 16)
	number := Register[int32](w, "number")
	numbered, watcher := NewQuery1(number), Watch(number)
	NewSpawner1(number).SpawnMany(200, func(i int) int32 { return int32(i) })
	var first Snapshot
	w.Save(&first)
	hash, ticks := w.Hash(), 120
	if testing.Short() {
		ticks = 60
	}
	for range ticks {
		for e := range numbered.All() {
			if tag := tags[random.IntN(len(tags))]; !tag.Remove(e) {
				tag.Add(e, struct{}{})
			}
		}
		if err := w.Settle(); err != nil {
			t.Fatal(err)
		}
		if watcher.Changed(); len(w.tables) > 2000 || len(numbered.matches) > 1000 || len(watcher.mirrors) > 1000 {
			t.Fatalf("200 entities take %d places, %d matches and %d mirrors", len(w.tables), len(numbered.matches), len(watcher.mirrors))
		}
	}
	visited := 0
	for e, row := range numbered.All() {
		if visited++; *row.Get() != int32(e.Index()) {
			t.Errorf("%s has the number %d", e, *row.Get())
		}
	}
	if err := w.Restore(&first); err != nil || w.Hash() != hash || visited != 200 {
		t.Errorf("%d were visited, and a restore gives %v and %s for %s", visited, err, w.Hash(), hash)
	}
}

func TestEveryEntityMayHaveAnArchetypeOfItsOwn(t *testing.T) {
	entities := 5000
	if testing.Short() {
		entities = 500
	}
	w, random := NewWorld(), rng.New(1)
	all := registerMany[int32](w, 100)
	for range entities {
		e := w.Spawn()
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		for _, c := range all[:8] {
			c.Add(e, int32(e.Index()))
		}
	}
	values := 0
	for _, c := range all {
		for e, row := range NewQuery1(c).All() {
			if values++; *row.Get() != int32(e.Index()) {
				t.Fatalf("%s has %d", e, *row.Get())
			}
		}
	}
	data, _ := w.MarshalBinary()
	other := NewWorld()
	registerMany[int32](other, 100)
	if err := other.UnmarshalBinary(data); err != nil || other.Hash() != w.Hash() || values != 8*entities || len(w.ordered) > 3*entities {
		t.Errorf("%d values in %d archetypes; loading gives %v", values, len(w.ordered), err)
	}
}
