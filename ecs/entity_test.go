package ecs

import "testing"

func TestAnIndexRetiresWhenItsGenerationsRunOut(t *testing.T) {
	w := NewWorld()
	other, old := w.Spawn(), w.Spawn()
	w.Destroy(old)
	w.free.handles[0].generation = 1<<32 - 1
	w.Destroy(w.Spawn())
	w.Destroy(other)
	data, _ := w.MarshalBinary()
	if err := w.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if a, b := w.Spawn(), w.Spawn(); a.String() != "0:2" || b.String() != "2:1" || w.Count() != 2 || w.Alive(old) {
		t.Errorf("got %s and %s, of %d", a, b, w.Count())
	}
}
