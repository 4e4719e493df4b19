package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/isotick/isotick/ecs"
)

func TestEachOrderOfAShuffledLoopIsEquallyLikely(t *testing.T) {
	f, r, seen := newFixture(false), rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for i := range int64(4) {
		if e := f.spawner.Spawn(i, padded{}); i%2 == 0 {
			f.tag.Add(e, struct{}{})
		}
	}
	f.amount.Add(f.Spawn(), 9) // which does not match
	all := ecs.NewQuery2(f.amount, f.padded)
	for range 24 * 200 {
		order := ""
		for _, row := range all.Shuffled(r) {
			amount, _ := row.Get()
			order += fmt.Sprint(*amount)
		}
		seen[order]++
	}
	for order, n := range seen {
		if len(seen) != 24 || len(order) != 4 || n < 150 || n > 250 {
			t.Fatalf("of %d orders, %s came %d times", len(seen), order, n)
		}
	}
	if n := testing.AllocsPerRun(10, func() {
		for range all.Shuffled(r) {
		}
	}); n > 0 {
		t.Errorf("a loop allocates %v times", n)
	}
}

// A shuffled loop must act like one over a shuffled list of handles, whatever it changes.
func TestAShuffledLoopEqualsOneOverHandles(t *testing.T) {
	for seed := range uint64(30) {
		var hashes [2]ecs.Hash
		for side := range hashes {
			f, r := newFixture(false), rand.New(rand.NewPCG(seed, 2))
			var entities []ecs.Entity
			visit := func(e ecs.Entity, amount *int64) {
				switch other := entities[r.IntN(len(entities))]; r.IntN(6) {
				case 0:
					f.Destroy(other)
				case 1:
					f.tag.Add(other, struct{}{})
				case 2:
					f.tag.Remove(other)
				case 3:
					entities = append(entities, f.spawner.Spawn(int64(e.Index()), padded{}))
				}
				*amount += r.Int64N(1000)
			}
			for i := range int64(300) {
				entities = append(entities, f.spawner.Spawn(i, padded{}))
			}
			for range 3 {
				for range f.untagged.All() { // which keeps pointers good, as a system does
					for range 2 {
						if side == 0 {
							for e, row := range f.untagged.Shuffled(r) {
								amount, _ := row.Get()
								visit(e, amount)
							}
							continue
						}
						var order []ecs.Entity
						for e := range f.untagged.All() {
							order = append(order, e)
						}
						r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
						for _, e := range order {
							if f.untagged.Matches(e) {
								visit(e, f.amount.Get(e))
							}
						}
					}
					break
				}
				if hashes[side] = f.Hash(); f.Settle() != nil {
					t.Fatal("the world found a fault")
				}
			}
		}
		if hashes[0] != hashes[1] {
			t.Fatalf("seed %d: the hashes are %v", seed, hashes)
		}
	}
}

func TestShuffledLoopsNestAndStop(t *testing.T) {
	for _, revision := range []int{1, 2} {
		f, r := newFixtureOn(revision, false), rand.New(rand.NewPCG(1, 2))
		f.spawner.SpawnMany(5, func(i int) (int64, padded) { return int64(i), padded{} })
		var outer []ecs.Entity
		for e := range f.untagged.Shuffled(r) {
			for range f.untagged.Shuffled(r) {
				break
			}
			if slices.Contains(outer, e) {
				t.Errorf("%s came twice", e)
			}
			outer = append(outer, e)
			f.Destroy(e)
		}
		if len(outer) != 5 || f.Count() != 0 {
			t.Errorf("revision %d: the loop visited %d of 5, and left %d", revision, len(outer), f.Count())
		}
	}
}
