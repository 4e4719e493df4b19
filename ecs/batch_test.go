package ecs_test

import (
	"testing"

	"github.com/isotick/isotick/ecs"
	"github.com/isotick/isotick/rng"
)

// A twin gets each batch either as one call or as the loop that it stands for.
type twin struct {
	*fixture
	queries []*ecs.Query1[int64]
	saved   ecs.Snapshot
}

func newTwin(revision int) *twin {
	f := newFixtureOn(revision, false)
	return &twin{fixture: f, queries: []*ecs.Query1[int64]{
		ecs.NewQuery1(f.amount), ecs.NewQuery1(f.amount, ecs.With(f.tag)), ecs.NewQuery1(f.amount, ecs.Without(f.padded)),
	}}
}

func (f *twin) batch(kind, query int, value padded) int {
	switch q := f.queries[query]; kind {
	case 0:
		return f.padded.AddAll(q, value)
	case 1:
		return f.padded.RemoveAll(q)
	case 2:
		return f.tag.AddAll(q, struct{}{})
	case 3:
		return f.tag.RemoveAll(q)
	default:
		return q.DestroyAll()
	}
}

func (f *twin) loop(kind, query int, value padded) (count int) {
	for e := range f.queries[query].All() {
		if kind == 0 && f.padded.Add(e, value) || kind == 1 && f.padded.Remove(e) ||
			kind == 2 && f.tag.Add(e, struct{}{}) || kind == 3 && f.tag.Remove(e) || kind == 4 && f.Destroy(e) {
			count++
		}
	}
	return count
}

func TestABatchEqualsItsLoop(t *testing.T) {
	for seed := range uint64(8) {
		random, revision := rng.New(seed), 1+int(seed%2)
		batched, looped := newTwin(revision), newTwin(revision)
		for i := range 120 {
			kind, query, value, spawned := random.IntN(13)/3, random.IntN(3), padded{Small: uint8(i)}, random.IntN(1<<random.IntN(10))/2
			var last ecs.Entity
			for _, f := range []*twin{batched, looped} {
				f.spawner.SpawnMany(spawned, func(i int) (int64, padded) { return int64(i), padded{} })
				last = f.spawner.Spawn(0, padded{})
				f.Save(&f.saved)
			}
			before, held := batched.Hash(), new(int64)
			if ecs.Drive(batched.World).BeginTick(); random.IntN(2) == 0 {
				held = batched.amount.Get(last)
				looped.amount.Set(last, 5)
			}
			got, want := batched.batch(kind, query, value), looped.loop(kind, query, value)
			*held = 5
			if err := ecs.Drive(batched.World).EndTick(); err != nil || got != want || batched.Hash() != looped.Hash() {
				t.Fatalf("seed %d, batch %d of kind %d: it counts %d for %d, or has another hash (%v)", seed, i, kind, got, want, err)
			}
			if random.IntN(5) == 0 && (batched.Restore(&batched.saved) != nil || looped.Restore(&looped.saved) != nil || batched.Hash() != before) {
				t.Fatalf("seed %d: batch %d is not undone", seed, i)
			}
		}
	}
}
